//! The files that each commit changed, and by how many lines.

use super::{Column, Commit, Id, Log};
use crate::progress::Progress;
use crate::source::{MAX_DEPTH, path};
use gix::Repository;
use gix::diff::blob::{Algorithm, Diff, InternedInput};
use gix::objs::{FindExt, TreeRefIter};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::sync::{Mutex, PoisonError};

/// A commit that changes more files and folders is not listed: trees that share subtrees can spell billions.
const MOST_PATHS: usize = 1_000_000;
/// The commits whose files stand for those of a whole history.
const SAMPLES: usize = 8;
/// Git takes a file for binary if it has a NUL this near its start.
const TEXT_PROBE: usize = 8_000;

/// A folder or a file before a commit and after it. `None` where it is not there.
pub type Versions = [Option<Id>; 2];

/// One file that a commit added, edited or deleted. A move is a deletion and an addition of the same blob.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct FileChange {
    /// An index into [`Changes::paths`].
    pub path: usize,
    pub blobs: Versions,
}

/// The size of a change to a file, as `git log --numstat` gives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    Lines { added: u32, removed: u32 },
    Binary,
}

/// What the commits of a log changed in the source's folder. Merges are not compared with their parents.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    /// From the source's root. Some are of commits that only earlier runs could reach.
    pub paths: Vec<String>,
    files: FxHashMap<Versions, Vec<FileChange>>,
    /// Whether some commit's trees were not read, so that a later run may see more.
    #[serde(skip)]
    pub incomplete: bool,
}

impl Log {
    /// Reads every commit's trees, but no blob.
    pub fn changes(&self, progress: &dyn Progress) -> &Changes {
        self.changes.get_or_init(|| self.read_changes(progress))
    }

    /// Whether a file that is `sought` may be in the folder at any of a few commits spread over `line`, the last
    /// included. It costs far less than [`Self::changes`].
    pub fn ever_has(&self, line: &[&Commit], sought: impl Fn(&str) -> bool) -> bool {
        let (repo, mut seen) = (self.git.repo.to_thread_local(), None);
        line.iter().rev().step_by(line.len() / SAMPLES + 1).any(|commit| {
            let files = changed_files(&repo, [std::mem::replace(&mut seen, commit.tree), commit.tree]);
            files.is_none_or(|files| files.iter().any(|(path, _)| sought(path)))
        })
    }

    fn read_changes(&self, progress: &dyn Progress) -> Changes {
        let column = Column::new(&self.git, "paths", &self.git.prefix);
        let Changes { paths, mut files, .. } = column.load();
        let indexes: Mutex<FxHashMap<_, _>> = Mutex::new(paths.into_iter().zip(0..).collect());
        let commits = self
            .newest_first()
            .into_iter()
            .map(|row| &self.commits[row])
            .filter(|commit| commit.parents.len() < 2);
        let trees: Vec<_> = commits.map(|commit| self.trees(commit)).collect();
        let grew = column.fill(&mut files, trees.iter().copied(), progress, |repo, trees| {
            let found = changed_files(repo, trees)?;
            let mut indexes = indexes.lock().unwrap_or_else(PoisonError::into_inner);
            let change = |(path, blobs)| {
                let next = indexes.len();
                FileChange { path: *indexes.entry(path).or_insert(next), blobs }
            };
            Some(found.into_iter().map(change).collect())
        });
        let mut paths = Vec::from_iter(indexes.into_inner().unwrap_or_else(PoisonError::into_inner));
        paths.sort_unstable_by_key(|(_, index)| *index);
        let incomplete = trees.iter().any(|trees| !files.contains_key(trees));
        let changes = Changes { paths: paths.into_iter().map(|(path, _)| path).collect(), files, incomplete };
        if grew {
            column.store(&changes);
        }
        changes
    }

    /// The files that `commit` changed. A merge has none, and nor has a commit whose trees a clone lacks.
    pub fn files<'a>(
        &'a self,
        changes: &'a Changes,
        commit: &Commit,
    ) -> impl Iterator<Item = &'a FileChange> + use<'a> {
        let files = changes.files.get(&self.trees(commit)).filter(|_| commit.parents.len() < 2);
        let place = self.place(self.parent(commit).filter(|parent| parent.tree.is_some()).unwrap_or(commit));
        files.into_iter().flatten().filter(|file| place.holds(&changes.paths[file.path]))
    }

    /// The size of each of `changes` that is `wanted`, by its blobs. One whose blobs a clone lacks has none.
    #[cfg_attr(not(test), expect(dead_code, reason = "no estimate reads sizes yet"))]
    pub fn sizes(
        &self,
        changes: &Changes,
        wanted: impl Fn(&Commit, &FileChange) -> bool,
        progress: &dyn Progress,
    ) -> FxHashMap<Versions, Size> {
        let of = |commit| self.files(changes, commit).map(move |file| (commit, file));
        let files = self.newest_first().into_iter().flat_map(|row| of(&self.commits[row]));
        let mut files: Vec<_> =
            files.filter_map(|(commit, file)| wanted(commit, file).then_some(file)).collect();
        // One file's versions are deltas of each other, so they are read together.
        files.sort_by_key(|file| file.path);
        Column::new(&self.git, "sizes", &()).cells(files.iter().map(|file| file.blobs), progress, size)
    }

    fn trees(&self, commit: &Commit) -> Versions {
        [self.parent(commit).and_then(|parent| parent.tree), commit.tree]
    }
}

/// The files that differ between two trees. Submodules and changes of mode alone are left out.
pub(super) fn changed_files(repo: &Repository, trees: Versions) -> Option<Vec<(String, Versions)>> {
    let (mut files, mut pending, mut seen) = (Vec::new(), vec![(String::new(), trees, 0)], 0);
    let mut buffers = [repo.empty_reusable_buffer(), repo.empty_reusable_buffer()];
    while let Some((folder, trees, depth)) = pending.pop() {
        let [before, after] = &mut buffers;
        let (mut old, mut new) = (entries(repo, trees[0], before)?, entries(repo, trees[1], after)?);
        let mut next = [old.next().transpose().ok()?, new.next().transpose().ok()?];
        loop {
            let order = match next {
                [None, None] => break,
                // Nearly every entry is the same on both sides.
                [Some(a), Some(b)] if a == b => {
                    next = [old.next().transpose().ok()?, new.next().transpose().ok()?];
                    continue;
                }
                [Some(old), Some(new)] => old.cmp(&new),
                [old, _] => {
                    if old.is_some() {
                        Ordering::Less
                    } else {
                        Ordering::Greater
                    }
                }
            };
            let mut pair = [None, None];
            if order.is_le() {
                pair[0] = std::mem::replace(&mut next[0], old.next().transpose().ok()?);
            }
            if order.is_ge() {
                pair[1] = std::mem::replace(&mut next[1], new.next().transpose().ok()?);
            }
            let ids = pair.map(|entry| entry.filter(|entry| !entry.mode.is_commit()).map(|entry| entry.oid));
            let Some(entry) = pair[0].or(pair[1]).filter(|_| ids[0] != ids[1]) else { continue };
            let (path, ids) =
                (path::join(&folder, &path::path_text(entry.filename)), ids.map(|id| Some(Id(id?.into()))));
            seen += 1;
            match entry.mode.is_tree() {
                _ if seen > MOST_PATHS || depth > MAX_DEPTH => return None,
                true => pending.push((path, ids, depth + 1)),
                false => files.push((path, ids)),
            }
        }
    }
    Some(files)
}

fn entries<'a>(repo: &Repository, tree: Option<Id>, buffer: &'a mut Vec<u8>) -> Option<TreeRefIter<'a>> {
    match tree.filter(|id| !id.0.is_empty_tree()) {
        Some(id) => repo.objects.find_tree_iter(&id.0, buffer).ok(),
        None => Some(TreeRefIter::from_bytes(&[], repo.object_hash())),
    }
}

fn size(repo: &Repository, blobs: Versions) -> Option<Size> {
    let [old, new] =
        blobs.map(|id| repo.find_blob(id.map_or(repo.object_hash().empty_blob(), |id| id.0)).ok());
    let (old, new) = (&old?.data[..], &new?.data[..]);
    if [old, new].iter().any(|bytes| bytes[..bytes.len().min(TEXT_PROBE)].contains(&0)) {
        return Some(Size::Binary);
    }
    let (old, new) = without_common_ends(old, new);
    let diff = Diff::compute(Algorithm::Myers, &InternedInput::new(old, new));
    Some(Size::Lines { added: diff.count_additions(), removed: diff.count_removals() })
}

/// Most of a file is the same before and after, and comparing bytes is far quicker than hashing lines.
fn without_common_ends<'a>(old: &'a [u8], new: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let start = memchr::memrchr(b'\n', &old[..same]).map_or(0, |at| at + 1);
    let (old, new) = (&old[start..], &new[start..]);
    let same = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let end = memchr::memchr(b'\n', &old[old.len() - same..]).map_or(0, |at| same - at - 1);
    (&old[..old.len() - end], &new[..new.len() - end])
}
