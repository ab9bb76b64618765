//! The files of a commit, from the object store.

use super::listing::{Listing, Origin, Reason, too_deep};
use super::{Child, Entry, Git, path, path_text};
use crate::{Error, Result};
use gix::ObjectId;
use gix::objs::tree::{EntryKind, EntryMode};
use once_cell::sync::OnceCell;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// A commit with more files and folders is refused: trees that share subtrees can spell billions.
const MAX_ENTRIES: usize = 10_000_000;

/// The names in a tree, each with its kind and object.
type Entries = Vec<(String, EntryMode, ObjectId)>;

/// The trees that look-ups in one commit have passed through.
#[derive(Debug, Default)]
pub struct Trees {
    root: OnceCell<ObjectId>,
    known: Mutex<FxHashMap<ObjectId, Arc<Entries>>>,
}

fn remembered(git: &Git, id: ObjectId) -> Result<Arc<Entries>, String> {
    let trees = || git.trees.known.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = trees().get(&id) {
        return Ok(known.clone());
    }
    let found = Arc::new(entries(&git.repo.to_thread_local(), id)?);
    trees().insert(id, found.clone());
    Ok(found)
}

/// What lies at `path` from the source's root.
pub fn find(git: &Git, path: &str) -> Result<Option<(EntryMode, ObjectId)>> {
    let Some(commit) = git.commit else { return Ok(None) };
    let root = git.trees.root.get_or_try_init(|| {
        let repo = git.repo.to_thread_local();
        let root = repo.find_commit(commit).and_then(|commit| Ok(commit.tree_id()?.detach()));
        root.map_err(Error::git(format!("cannot read commit {commit}")))
    })?;
    let (mut mode, mut id) = (EntryMode::from(EntryKind::Tree), *root);
    for name in path::join(&git.prefix, path).split('/').filter(|name| !name.is_empty()) {
        if !mode.is_tree() {
            return Ok(None);
        }
        let inside =
            remembered(git, id).map_err(Error::git(format!("cannot read the folder that holds {name}")))?;
        let Some(found) = inside.iter().find(|entry| entry.0 == name) else { return Ok(None) };
        (mode, id) = (found.1, found.2);
    }
    Ok(Some((mode, id)))
}

/// The regular file at `path`.
pub fn blob(git: &Git, path: &str) -> Result<Option<ObjectId>> {
    Ok(find(git, path)?.filter(|(mode, _)| mode.is_blob()).map(|(_, id)| id))
}

pub fn children(git: &Git, folder: &str) -> Vec<Child> {
    let tree = find(git, folder).ok().flatten().filter(|(mode, _)| mode.is_tree());
    let found = tree.and_then(|(_, id)| remembered(git, id).ok()).unwrap_or_default();
    let regular = found.iter().filter(|(_, mode, _)| mode.is_tree() || mode.is_blob());
    regular.map(|(name, mode, _)| Child { name: name.clone(), is_folder: mode.is_tree() }).collect()
}

/// The files at or under each of `only`, or else all.
pub fn list(git: &Git, only: &[String], prune: &dyn Fn(&str) -> bool) -> Result<Listing> {
    let mut starts = Vec::new();
    for path in if only.is_empty() { vec![String::new()] } else { only.to_vec() } {
        starts.extend(find(git, &path)?.map(|(mode, id)| (path, mode, id)));
    }
    list_from(&git.repo.to_thread_local(), starts, prune)
}

/// The files at or under the given paths, whose objects are known.
pub fn list_from(
    repo: &gix::Repository,
    mut pending: Entries,
    prune: &dyn Fn(&str) -> bool,
) -> Result<Listing> {
    let mut listing = Listing::default();
    for _ in 0..MAX_ENTRIES {
        let Some((path, mode, id)) = pending.pop() else { return Ok(listing) };
        if mode.is_blob() {
            listing.files.push(Entry { path, origin: Origin::Blob(id) });
        } else if mode.is_link() || (!path.is_empty() && prune(&path)) {
            continue;
        } else if mode.is_commit() {
            listing = listing.merged(Listing::leaving_out(&path, Reason::Submodule));
        } else if let Some(refusal) = too_deep(&path) {
            listing = listing.merged(refusal);
        } else {
            match entries(repo, id) {
                Ok(inside) => pending.extend(
                    inside.into_iter().rev().map(|(name, mode, id)| (path::join(&path, &name), mode, id)),
                ),
                Err(cause) => listing = listing.merged(Listing::problem(&path, cause)),
            }
        }
    }
    Err(Error::Invalid(format!("the commit holds more than the limit of {MAX_ENTRIES} files and folders")))
}

fn entries(repo: &gix::Repository, id: ObjectId) -> Result<Entries, String> {
    let object =
        repo.try_find_object(id).map_err(|cause| unreadable(id, &cause))?.ok_or_else(|| missing(id))?;
    let tree =
        gix::objs::TreeRef::from_bytes(&object.data, id.kind()).map_err(|cause| unreadable(id, &cause))?;
    // Git refuses to check out such names, and they would lead out of the source.
    let sound = tree.entries.iter().filter(|entry| {
        !matches!(&**entry.filename, b"" | b"." | b".." | b".git") && !entry.filename.contains(&b'/')
    });
    Ok(sound
        .map(|entry| (path_text(entry.filename).into_owned(), entry.mode, entry.oid.to_owned()))
        .collect())
}

pub fn missing(id: ObjectId) -> String {
    format!("object {} is missing, as in a partial clone", id.to_hex_with_len(12))
}

pub fn unreadable(id: ObjectId, cause: &gix::Error) -> String {
    format!("object {} is unreadable: {}", id.to_hex_with_len(12), cause.probable_cause())
}
