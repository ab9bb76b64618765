//! What git's index says of a work tree.

use super::{Git, Kind, Listing, path, path_text, revision};
use crate::Result;
use gix::index::entry::{Flags, Mode};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The index, or where it is damaged, the files of `HEAD`.
pub struct Index<'git> {
    git: &'git Git,
    file: Option<gix::index::File>,
    warning: Option<String>,
}

impl<'git> Index<'git> {
    pub fn load(git: &'git Git) -> Self {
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
        Self { git, file, warning }
    }

    /// The entries at or under the source's root, with their paths from it.
    fn entries(&self) -> impl Iterator<Item = (Cow<'_, str>, &gix::index::Entry)> {
        let all =
            self.file.iter().flat_map(|file| file.entries().iter().map(|entry| (entry.path(file), entry)));
        all.filter_map(|(path, entry)| {
            // A folder that a sparse index holds whole ends with a slash.
            let path = match path_text(path.strip_suffix(b"/").unwrap_or(path)) {
                Cow::Borrowed(path) => path::below(path, &self.git.prefix)?.into(),
                Cow::Owned(path) => path::below(&path, &self.git.prefix)?.to_owned().into(),
            };
            Some((path, entry))
        })
    }

    /// Whether git tracks anything at or under the source's root.
    pub fn has_any(&self) -> bool {
        self.entries().next().is_some()
    }

    /// Each tracked path, and each folder that holds one. A symbolic link is no file, though some systems check it
    /// out as one.
    pub(super) fn paths(&self) -> FxHashMap<Cow<'_, str>, Kind> {
        let mut paths = FxHashMap::default();
        for (path, entry) in self.entries() {
            for folder in path::ancestors(&path) {
                if paths.contains_key(folder) {
                    break;
                }
                paths.insert(Cow::Owned(folder.to_owned()), Kind::Folder);
            }
            paths.insert(
                path,
                Kind::new(matches!(entry.mode, Mode::FILE | Mode::FILE_EXECUTABLE), entry.mode == Mode::DIR),
            );
        }
        paths
    }

    /// What no walk finds: submodules, and the files that a sparse checkout leaves in the object store.
    pub fn off_disk(&self, only: &[String], prune: &dyn Fn(&str) -> bool) -> Result<Listing> {
        let absent = self.entries().filter(|(path, entry)| {
            (entry.mode.is_submodule() || entry.flags.contains(Flags::SKIP_WORKTREE))
                && (only.is_empty() || only.iter().any(|start| path::below(path, start).is_some()))
                && !path::ancestors(path).any(|folder| !folder.is_empty() && prune(folder))
        });
        let absent = absent
            .filter_map(|(path, entry)| Some((path.into(), entry.mode.to_tree_entry_mode()?, entry.id)));
        let listing = revision::list_from(&self.git.repo.to_thread_local(), absent.collect(), prune)?;
        Ok(Listing { warnings: self.warning.iter().cloned().collect(), ..listing })
    }
}
