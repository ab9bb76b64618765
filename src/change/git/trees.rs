//! Comparing a tree with another, or with the index, without entering the folders that they share.

use super::{Content, Differences, Versions};
use crate::source::{path, path_text};
use crate::{Error, Result};
use gix::index::{Entry, State, extension};
use gix::objs::tree::EntryMode;
use gix::{ObjectId, Repository};
use std::collections::BTreeMap;

/// A tree may name the same subtree many times over, so a small repository can list billions of paths.
const MOST_PATHS: usize = 1_000_000;

/// What lies at a path.
#[derive(Clone, Copy, Default)]
pub enum Node<'a> {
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

impl<'a> Node<'a> {
    /// The folder `prefix` of a commit.
    pub fn of_commit(repo: &Repository, commit: Option<ObjectId>, prefix: &str) -> Result<Self> {
        let Some(id) = commit else { return Ok(Self::Nothing) };
        let commit = repo.find_commit(id).map_err(Error::git(format!("cannot read commit {id}")))?;
        let tree = commit.tree_id().map_err(Error::git(format!("cannot read commit {id}")))?;
        Self::Tree(tree.detach()).folder(repo, prefix)
    }

    /// The folder `prefix` of the index.
    pub fn of_index(repo: &Repository, index: &'a State, prefix: &str) -> Result<Self> {
        Self::Staged { index, entries: index.entries(), depth: 0, cache: index.tree() }.folder(repo, prefix)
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
                let doing = || format!("cannot read tree {id}");
                let tree = repo.find_tree(id).map_err(|cause| Error::git(doing())(cause))?;
                for entry in gix::objs::TreeRefIter::from_bytes(&tree.data, id.kind()) {
                    let entry = entry.map_err(|cause| Error::git(doing())(cause))?;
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
pub fn differences(repo: &Repository, old: Node, new: Node) -> Result<Differences> {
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
            return Err(Error::Invalid(format!("the change is past the limit of {MOST_PATHS} paths")));
        }
        pending.extend(
            children.into_iter().map(|(name, (old, new))| (path::join(&folder, &path_text(&name)), old, new)),
        );
    }
    Ok(found)
}
