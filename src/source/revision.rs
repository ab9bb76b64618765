//! The files of a commit, from the object store.

use super::{Child, Entry, Git, Listing, MAX_DEPTH, Reason, SourceError, listing::too_deep, path, path_text};
use crate::{Error, Result, files};
use gix::ObjectId;
use gix::objs::{Find, TreeRef, tree::EntryKind, tree::EntryMode};
use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A commit with more files and folders is refused: trees that share subtrees can spell billions.
pub const MAX_ENTRIES: usize = 10_000_000;
/// A listing that grows past this, twice the size of Linux, stops to check that limit.
const MANY_ENTRIES: usize = 200_000;

/// The names in a tree, each with its kind and object.
type Entries = Vec<(String, EntryMode, ObjectId)>;

/// The trees that look-ups in one commit have passed through.
#[derive(Debug, Default)]
pub struct Trees {
    root: OnceCell<ObjectId>,
    known: Mutex<FxHashMap<ObjectId, Arc<Entries>>>,
}

impl Git {
    /// What lies at `path` from the source's root.
    pub(super) fn find(&self, path: &str) -> Result<Option<(EntryMode, ObjectId)>> {
        let Some(commit) = self.commit else { return Ok(None) };
        let root = self.trees.root.get_or_try_init(|| root_tree(&self.repo.to_thread_local(), commit))?;
        let mut found = Some((EntryMode::from(EntryKind::Tree), *root));
        for name in path::join(&self.prefix, path).split('/').filter(|name| !name.is_empty()) {
            let Some((_, tree)) = found.filter(|(mode, _)| mode.is_tree()) else { return Ok(None) };
            let doing = format_args!("cannot read a folder of commit {}", commit.to_hex_with_len(12));
            let inside = self.remembered(tree).map_err(Error::git(doing))?;
            found = inside
                .binary_search_by(|entry| entry.0.as_str().cmp(name))
                .ok()
                .map(|at| (inside[at].1, inside[at].2));
        }
        Ok(found)
    }

    pub(super) fn children(&self, tree: ObjectId) -> Option<Vec<Child>> {
        let inside = self.remembered(tree).ok()?;
        let regular = inside.iter().filter(|(_, mode, _)| mode.is_tree() || mode.is_blob());
        Some(regular.map(|(name, mode, _)| Child { name: name.clone(), is_folder: mode.is_tree() }).collect())
    }

    /// The files at or under each of `only`, or else all.
    pub(super) fn list(&self, only: &[String], prune: &dyn Fn(&str) -> bool) -> Result<Listing> {
        let mut starts = Vec::new();
        for path in if only.is_empty() { vec![String::new()] } else { only.to_vec() } {
            starts.extend(self.find(&path)?.map(|(mode, id)| (path, mode, id)));
        }
        list_from(&self.repo.to_thread_local(), starts, prune)
    }

    fn remembered(&self, id: ObjectId) -> Result<Arc<Entries>, String> {
        let trees = || self.trees.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = trees().get(&id) {
            return Ok(known.clone());
        }
        let mut found = entries(&self.repo.to_thread_local(), id)?;
        // Git sorts a folder as if its name ended with a slash.
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(trees().entry(id).or_insert(Arc::new(found)).clone())
    }
}

pub fn root_tree(repo: &gix::Repository, commit: ObjectId) -> Result<ObjectId> {
    let root = repo.find_commit(commit).and_then(|commit| Ok(commit.tree_id()?.detach()));
    root.map_err(Error::git(format_args!("cannot read commit {commit}")))
}

/// The files at or under the given paths, whose objects are known.
pub fn list_from(
    repo: &gix::Repository,
    mut pending: Entries,
    prune: &dyn Fn(&str) -> bool,
) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut taken = 0;
    while let Some((path, mode, id)) = pending.pop() {
        taken += 1;
        if taken == MANY_ENTRIES {
            let trees = pending.iter().map(|entry| (entry.1, entry.2)).chain([(mode, id)]);
            check_size(repo, trees.filter(|(mode, _)| mode.is_tree()).map(|(_, id)| id))?;
        }
        if mode.is_blob() {
            listing.files.push(Entry { path, blob: Some(id) });
        } else if mode.is_link() || (!path.is_empty() && prune(&path)) {
            continue;
        } else if mode.is_commit() {
            listing.add(Listing::leaving_out(&path, Reason::Submodule));
        } else if let Some(refusal) = too_deep(&path) {
            listing.add(refusal);
        } else {
            match entries(repo, id) {
                Ok(inside) => pending.extend(
                    inside.into_iter().rev().map(|(name, mode, id)| (path::join(&path, &name), mode, id)),
                ),
                Err(cause) => listing.add(Listing::problem(&path, cause)),
            }
        }
    }
    Ok(listing)
}

/// Refuses trees that hold too much, in the time that it takes to read each distinct one.
pub fn check_size(repo: &gix::Repository, trees: impl Iterator<Item = ObjectId>) -> Result<()> {
    let mut known = FxHashMap::default();
    let total = trees.map(|id| size(repo, id, 0, &mut known)).fold(0, usize::saturating_add);
    if total > MAX_ENTRIES { Err(SourceError::TooLarge.into()) } else { Ok(()) }
}

/// A tree is known by its depth too, since what lies too deep in one place may not in another.
fn size(
    repo: &gix::Repository,
    id: ObjectId,
    depth: usize,
    known: &mut FxHashMap<(ObjectId, usize), usize>,
) -> usize {
    if let Some(&size) = known.get(&(id, depth)) {
        return size;
    }
    let inside = if depth > MAX_DEPTH { Vec::new() } else { entries(repo, id).unwrap_or_default() };
    let trees = inside.iter().filter(|entry| entry.1.is_tree());
    let total =
        trees.map(|entry| size(repo, entry.2, depth + 1, known)).fold(inside.len(), usize::saturating_add);
    known.insert((id, depth), total);
    total
}

fn entries(repo: &gix::Repository, id: ObjectId) -> Result<Entries, String> {
    let mut buffer = repo.empty_reusable_buffer();
    let tree = TreeRef::from_bytes(object(repo, id, &mut buffer)?, id.kind())
        .map_err(|cause| unreadable(id, &cause))?;
    // Git refuses to check out such names, and they would lead out of the source.
    let sound = tree.entries.iter().filter(|entry| {
        !matches!(&**entry.filename, b"" | b"." | b".." | b".git") && !entry.filename.contains(&b'/')
    });
    Ok(sound
        .map(|entry| (path_text(entry.filename).into_owned(), entry.mode, entry.oid.to_owned()))
        .collect())
}

/// The bytes of an object, or why they cannot be read.
pub fn object<'a>(repo: &gix::Repository, id: ObjectId, buffer: &'a mut Vec<u8>) -> Result<&'a [u8], String> {
    match repo.objects.try_find(&id, buffer) {
        _ if id.is_empty_blob() || id.is_empty_tree() => Ok(&[]),
        Ok(Some(object)) => Ok(object.data),
        Ok(None) => Err(format!("object {} is missing, as in a partial clone", id.to_hex_with_len(12))),
        Err(cause) if cause.is_resource_exhausted() => Err(files::too_large(files::MAX_FILE_BYTES)),
        Err(cause) => Err(unreadable(id, &cause)),
    }
}

fn unreadable(id: ObjectId, cause: &gix::Error) -> String {
    format!("object {} is unreadable: {}", id.to_hex_with_len(12), cause.probable_cause())
}
