//! The files that differ between a commit and a revision or work tree. Folders that they share are not entered.

use super::ChangeError;
use crate::source::{Git, Problem, Source, path, path_text};
use crate::{Error, Result};
use gix::index::entry::{Flags, Mode, Stage, Stat, stat};
use gix::index::{Entry, State, extension};
use gix::objs::tree::EntryMode;
use gix::{ObjectId, Repository};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::Path;

/// A tree may name the same subtree many times over, so a small repository can list billions of paths.
pub const MOST_PATHS: usize = 1_000_000;

/// Where one version of a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Blob(ObjectId),
    /// In the work tree.
    Disk,
}

/// The two versions of a path. A link or a submodule is as good as absent.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Versions {
    pub old: Option<ObjectId>,
    pub new: Option<Content>,
}

/// The files that differ, by their path from the source's root.
pub type Differences = BTreeMap<String, Versions>;

/// Compares the commit `old` with `new`, which lies in `git`. No file is read that did not change.
pub fn find(git: &Git, old: ObjectId, new: &Source, problems: &mut Vec<Problem>) -> Result<Differences> {
    let (repo, prefix) = (&git.repo.to_thread_local(), &git.prefix);
    let old = Node::of_commit(repo, old)?.folder(repo, prefix)?;
    let Some(root) = new.directory() else {
        let new = git.commit.map_or(Ok(Node::Nothing), |commit| Node::of_commit(repo, commit))?;
        return between(repo, old, new.folder(repo, prefix)?);
    };

    // Uncommitted work is what is staged, what differs from the index, and what is not tracked yet.
    let index = repo.index_or_load_from_head_or_empty().map_err(Error::git("cannot read git's index"))?;
    let index: &State = &index;
    let staged = Node::Staged { index, entries: index.entries(), depth: 0, cache: index.tree() };
    let mut found = between(repo, old, staged.folder(repo, prefix)?)?;
    let (listing, touched) = rayon::join(|| new.list(&|_| false), || touched(index, prefix, root));
    let listing = listing?;
    problems.extend(listing.problems);

    let is_listed = |path: &str| listing.files.binary_search_by(|file| file.path.as_str().cmp(path)).is_ok();
    for (path, entry) in touched {
        let new = is_listed(&path).then_some(Content::Disk);
        found.entry(path).or_insert(Versions { old: Some(entry.id), new }).new = new;
    }
    let is_tracked =
        |path: &str| index.entry_index_by_path((*path::bytes(&path::join(prefix, path))).into()).is_ok();
    let is_new = |file: &&crate::source::Entry| file.blob().is_none() && !is_tracked(&file.path);
    for file in listing.files.par_iter().filter(is_new).collect::<Vec<_>>() {
        found.entry(file.path.clone()).or_default().new = Some(Content::Disk);
    }
    found.retain(|_, versions| versions.old.is_some() || versions.new.is_some());
    Ok(found)
}

/// The tracked files whose size or times say that they may differ from the index.
fn touched<'a>(index: &'a State, prefix: &str, root: &Path) -> Vec<(String, &'a Entry)> {
    let is_on_disk = |entry: &&Entry| {
        matches!(entry.mode, Mode::FILE | Mode::FILE_EXECUTABLE)
            && !entry.flags.contains(Flags::SKIP_WORKTREE)
    };
    let entries = index.entries().par_iter().filter(is_on_disk).filter_map(|entry| {
        let path = path_text(entry.path(index));
        let path = path::below(&path, prefix)?;
        (!is_untouched(index, entry, &root.join(path::native(path)))).then(|| (path.to_owned(), entry))
    });
    entries.collect()
}

fn is_untouched(index: &State, entry: &Entry, file: &Path) -> bool {
    let options = stat::Options::default();
    let found =
        gix::index::fs::Metadata::from_path_no_follow(file).ok().and_then(|found| Stat::from_fs(&found).ok());
    entry.stage() == Stage::Unconflicted
        && found.is_some_and(|found| found.matches(&entry.stat, options))
        // A file written in the same second as the index may have changed with no trace.
        && !entry.stat.is_racy(index.timestamp(), options)
}

/// What lies at a path.
#[derive(Clone, Copy, Default)]
enum Node<'a> {
    #[default]
    Nothing,
    File(ObjectId),
    Tree(ObjectId),
    /// A folder of the index: its entries, whose paths share their first `depth` bytes.
    Staged {
        index: &'a State,
        entries: &'a [Entry],
        depth: usize,
        cache: Option<&'a extension::Tree>,
    },
}

impl Node<'_> {
    fn of_commit(repo: &Repository, id: ObjectId) -> Result<Self> {
        let tree = repo.find_object(id).and_then(gix::Object::peel_to_tree);
        Ok(Self::Tree(tree.map_err(Error::git(format_args!("cannot read commit {id}")))?.id))
    }

    fn of_entry(mode: EntryMode, id: ObjectId) -> Self {
        match mode {
            _ if mode.is_tree() => Self::Tree(id),
            _ if mode.is_blob() => Self::File(id),
            _ => Self::Nothing,
        }
    }

    fn folder(self, repo: &Repository, prefix: &str) -> Result<Self> {
        prefix.split('/').filter(|name| !name.is_empty()).try_fold(self, |folder, name| {
            let mut found = Self::Nothing;
            folder.each_child(repo, |other, child| {
                found = if *other == *path::bytes(name) { child } else { found }
            })?;
            Ok(if found.file().is_some() { Self::Nothing } else { found })
        })
    }

    fn file(self) -> Option<ObjectId> {
        if let Self::File(id) = self { Some(id) } else { None }
    }

    /// The object that it is, where that is known.
    fn id(self) -> Option<ObjectId> {
        match self {
            Self::Nothing => None,
            Self::File(id) | Self::Tree(id) => Some(id),
            Self::Staged { cache, .. } => cache.filter(|tree| tree.num_entries.is_some()).map(|tree| tree.id),
        }
    }

    fn each_child(self, repo: &Repository, mut visit: impl FnMut(&[u8], Self)) -> Result<()> {
        match self {
            Self::Nothing | Self::File(_) => {}
            Self::Tree(id) => {
                let tree = repo.find_tree(id).map_err(Error::git(format_args!("cannot read tree {id}")))?;
                for entry in gix::objs::TreeRefIter::from_bytes(&tree.data, id.kind()) {
                    let entry = entry.map_err(Error::git(format_args!("cannot read tree {id}")))?;
                    visit(entry.filename, Self::of_entry(entry.mode, entry.oid.to_owned()));
                }
            }
            Self::Staged { index, mut entries, depth, cache } => {
                while let Some(first) = entries.first() {
                    let rest = &first.path(index)[depth..];
                    let name = rest.split(|&byte| byte == b'/').next().unwrap_or_default();
                    // A sparse index holds a whole folder as one entry, which ends with a slash.
                    let (child, length) = if rest.len() <= name.len() + 1 {
                        (
                            first
                                .mode
                                .to_tree_entry_mode()
                                .map_or(Self::Nothing, |mode| Self::of_entry(mode, first.id)),
                            1,
                        )
                    } else {
                        let length = entries
                            .partition_point(|entry| {
                                entry.path(index)[depth..].starts_with(&rest[..=name.len()])
                            })
                            .max(1);
                        let cache = cache.and_then(|tree| {
                            tree.children.iter().find(|child| child.name.as_slice() == name)
                        });
                        (
                            Self::Staged {
                                index,
                                entries: &entries[..length],
                                depth: depth + name.len() + 1,
                                cache,
                            },
                            length,
                        )
                    };
                    visit(name, child);
                    entries = &entries[length..];
                }
            }
        }
        Ok(())
    }
}

/// The files that differ between two folders.
fn between(repo: &Repository, old: Node, new: Node) -> Result<Differences> {
    let mut found = Differences::new();
    let mut pending = vec![(String::new(), old, new)];
    let mut paths = 0;
    while let Some((folder, old, new)) = pending.pop() {
        if old.file() != new.file() {
            found.insert(folder.clone(), Versions { old: old.file(), new: new.file().map(Content::Blob) });
        }
        let mut children: BTreeMap<Vec<u8>, (Node, Node)> = BTreeMap::new();
        old.each_child(repo, |name, child| children.entry(name.to_vec()).or_default().0 = child)?;
        new.each_child(repo, |name, child| children.entry(name.to_vec()).or_default().1 = child)?;
        children.retain(|_, (old, new)| old.id().is_none() || old.id() != new.id());
        paths += children.len();
        if paths > MOST_PATHS {
            return Err(ChangeError::TooManyPaths.into());
        }
        pending.extend(
            children.into_iter().map(|(name, (old, new))| (path::join(&folder, &path_text(&name)), old, new)),
        );
    }
    Ok(found)
}
