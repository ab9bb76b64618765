//! What git's index says of a work tree.

use super::listing::{Listing, Reason};
use super::{Git, path, path_text, revision};
use crate::Result;
use gix::index::entry::{Flags, Mode};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// What git tracks at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A submodule, or a symbolic link, which some systems check out as a plain file.
    Other,
}

/// The index, or where it is damaged, the files of `HEAD`.
pub struct Index {
    file: Option<gix::index::File>,
    prefix: String,
    warning: Option<String>,
}

impl Index {
    pub fn load(git: &Git) -> Self {
        let repo = git.repo.to_thread_local();
        let of_head = || {
            let tree = repo.head_tree_id().ok()?.detach();
            revision::check_size(&repo, [tree].into_iter()).ok()?;
            repo.index_from_tree(&tree).ok()
        };
        let (file, warning) = match repo.open_index() {
            Ok(file) => (Some(file), None),
            Err(_) if !repo.index_path().exists() => (of_head(), None),
            Err(cause) => (of_head(), Some(format!("cannot read git's index: {}", cause.probable_cause()))),
        };
        Self { file, prefix: git.prefix.clone(), warning }
    }

    /// The entries at or under the source's root, with their paths from it.
    fn entries(&self) -> impl Iterator<Item = (Cow<'_, str>, &gix::index::Entry)> {
        let all =
            self.file.iter().flat_map(|file| file.entries().iter().map(|entry| (entry.path(file), entry)));
        all.filter_map(|(path, entry)| {
            // A folder that a sparse index holds whole ends with a slash.
            let path = match path_text(path.strip_suffix(b"/").unwrap_or(path)) {
                Cow::Borrowed(path) => path::below(path, &self.prefix)?.into(),
                Cow::Owned(path) => path::below(&path, &self.prefix)?.to_owned().into(),
            };
            Some((path, entry))
        })
    }

    /// Each tracked path, and each folder that holds one.
    pub fn paths(&self) -> FxHashMap<Cow<'_, str>, Kind> {
        let mut paths = FxHashMap::default();
        for (path, entry) in self.entries() {
            for folder in path::ancestors(&path) {
                if paths.contains_key(folder) {
                    break;
                }
                paths.insert(Cow::Owned(folder.to_owned()), Kind::Folder);
            }
            let kind = match entry.mode {
                Mode::FILE | Mode::FILE_EXECUTABLE => Kind::File,
                Mode::DIR => Kind::Folder,
                _ => Kind::Other,
            };
            paths.insert(path, kind);
        }
        paths
    }

    /// What no walk finds: submodules, and the files that a sparse checkout leaves in the object store.
    pub fn off_disk(&self, git: &Git, only: &[String], prune: &dyn Fn(&str) -> bool) -> Result<Listing> {
        let mut listing = Listing { warnings: self.warning.iter().cloned().collect(), ..Listing::default() };
        let mut sparse = Vec::new();
        let absent = |entry: &gix::index::Entry| {
            entry.mode.is_submodule() || entry.flags.contains(Flags::SKIP_WORKTREE)
        };
        for (path, entry) in self.entries().filter(|(_, entry)| absent(entry)) {
            let selected = only.is_empty() || only.iter().any(|start| path::below(&path, start).is_some());
            if !selected || path::ancestors(&path).any(|folder| !folder.is_empty() && prune(folder)) {
                continue;
            }
            if entry.mode.is_submodule() && !prune(&path) {
                listing = listing.merged(Listing::leaving_out(&path, Reason::Submodule));
            } else if let Some(mode) = entry.mode.to_tree_entry_mode() {
                sparse.push((path.into_owned(), mode, entry.id));
            }
        }
        Ok(listing.merged(revision::list_from(&git.repo.to_thread_local(), sparse, prune)?))
    }
}

/// Whether git tracks anything at or under the source's root.
pub fn has_any(git: &Git) -> bool {
    Index::load(git).entries().next().is_some()
}
