//! The table of commits: who made each and when, and on demand the files that it changed and by how much.
//!
//! Each column is cached by itself, so that a run pays only for the columns that it needs and the commits that are
//! new to it. A row holds only what git's objects say, under their hashes. What `.mailmap`, the settings and today's
//! date make of it is worked out afterwards, so a stored row cannot go stale.

mod changes;
mod column;
mod folder;
mod parse;
mod recent;
#[cfg(test)]
mod tests;

pub use changes::Changes;
pub use column::object_state;

use super::identity::Identity;
use super::{Unusable, clock};
use crate::progress::{Progress, Silent};
use crate::source::Git;
use column::{Column, Id};
use folder::Place;
use gix::ObjectId;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// One row of the table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Commit {
    pub id: Id,
    /// The tree of the whole repository.
    pub root: Id,
    /// The tree of the source's folder, if this commit has that folder.
    #[serde(skip)]
    pub tree: Option<Id>,
    /// Where it has that folder, as an index into [`Log::places`].
    #[serde(skip)]
    place: usize,
    /// Stands for what the source holds there, if that is only a part of the tree.
    #[serde(skip)]
    digest: u64,
    /// Indexes into [`Log::commits`].
    pub parents: Vec<usize>,
    /// The author, the co-authors, then the committer, as indexes into [`Log::identities`].
    pub credited: Vec<usize>,
    pub marked_by_agent: bool,
    /// The author's local date, in days since 1970.
    pub authored: i64,
    /// In seconds since 1970.
    pub committed: i64,
}

/// Every commit that some revisions can reach.
#[derive(Debug)]
pub struct Log {
    git: Git,
    /// These include the commits that only earlier runs could reach.
    commits: Vec<Commit>,
    pub(super) identities: Vec<Identity>,
    /// The index of each commit that this run can reach.
    positions: FxHashMap<ObjectId, usize>,
    /// Where the source's folder is, and then where it was before each move.
    places: Vec<Place>,
    changes: std::sync::OnceLock<Changes>,
}

impl Log {
    /// Reads all the ancestors of `tips`. Those of a shallow clone end at its boundary.
    pub fn read(git: &Git, tips: &[ObjectId]) -> Result<Self, Unusable> {
        Self::read_with_progress(git, tips, &Silent)
    }

    /// The same, for a user who is waiting.
    pub fn read_with_progress(
        git: &Git,
        tips: &[ObjectId],
        progress: &dyn Progress,
    ) -> Result<Self, Unusable> {
        let stored = Column::new(git, "commits", &());
        let (commits, identities): (Vec<Commit>, _) = stored.load();
        let known = commits.len();
        let positions = commits.iter().enumerate().map(|(index, commit)| (commit.id.0, index)).collect();
        let mut log = Self {
            git: git.clone(),
            commits,
            identities,
            positions,
            places: Vec::new(),
            changes: Default::default(),
        };
        parse::add_ancestors(&mut log, tips, progress)?;
        if log.commits.len() > known {
            stored.store(&(&log.commits, &log.identities));
        }
        let reached = log.reached(tips);
        log.positions.retain(|_, index| reached[*index]);
        log.find_folder(progress)?;
        Ok(log)
    }

    /// The first-parent line that ends at `tip`, oldest first, each with its commit time in seconds since 1970.
    /// Commits that lack the source's folder, or have it elsewhere, are left out. One with an impossible time takes
    /// its parent's.
    pub fn mainline(&self, tip: ObjectId) -> Vec<(ObjectId, i64)> {
        let mut line = self.line(tip, |commit| self.parent(commit));
        line.retain(|commit| commit.place == 0);
        let time =
            |commit: &Commit| Some(commit.committed).filter(|&time| clock::is_possible(clock::day(time)));
        let mut last = line.iter().find_map(|commit| time(commit)).unwrap_or_default();
        let dated = line.iter().map(|commit| {
            last = time(commit).unwrap_or(last);
            (commit.id.0, last)
        });
        dated.collect()
    }

    /// The commits that changed the source on its way to `tip`, oldest first. They are first parents, unless a merge
    /// brought the folder in.
    pub(super) fn lineage(&self, tip: ObjectId) -> Vec<&Commit> {
        let mut line = self.line(tip, |commit| {
            let mut parents = commit.parents.iter().map(|&parent| &self.commits[parent]);
            parents
                .find(|parent| commit.tree.is_some() && parent.tree.is_some())
                .or_else(|| self.parent(commit))
        });
        line.dedup_by_key(|commit| self.state(commit));
        line
    }

    /// Where `commit` has the source's folder.
    pub(super) fn place(&self, commit: &Commit) -> &Place {
        &self.places[commit.place]
    }

    fn line<'a>(
        &'a self,
        tip: ObjectId,
        next: impl FnMut(&&'a Commit) -> Option<&'a Commit>,
    ) -> Vec<&'a Commit> {
        let tip = self.positions.get(&tip).map(|&index| &self.commits[index]);
        // `git replace` can make a commit its own ancestor.
        let line = std::iter::successors(tip, next).take(self.positions.len());
        let mut line: Vec<_> = line.filter(|commit| commit.tree.is_some()).collect();
        line.reverse();
        line
    }

    /// `tip` and its ancestors, in no particular order.
    pub(super) fn ancestry(&self, tip: ObjectId) -> impl Iterator<Item = &Commit> {
        self.commits
            .iter()
            .zip(self.reached(&[tip]))
            .filter_map(|(commit, reached)| reached.then_some(commit))
    }

    /// The first parent.
    pub(super) fn parent(&self, commit: &Commit) -> Option<&Commit> {
        commit.parents.first().map(|&index| &self.commits[index])
    }

    /// Whether the commit, which must not be a merge, is work on the source.
    pub(super) fn touches(&self, commit: &Commit) -> bool {
        self.git.prefix.is_empty()
            || self.state(commit) != self.parent(commit).and_then(|parent| self.state(parent))
    }

    /// What changes when the source's folder is edited or moved.
    fn state(&self, commit: &Commit) -> Option<(usize, u64, Option<Id>)> {
        commit
            .tree
            .map(|tree| (commit.place, commit.digest, self.place(commit).names.is_none().then_some(tree)))
    }

    /// For each row, whether it is one of `tips` or an ancestor of one.
    fn reached(&self, tips: &[ObjectId]) -> Vec<bool> {
        let mut reached = vec![false; self.commits.len()];
        let mut pending: Vec<usize> =
            tips.iter().filter_map(|tip| self.positions.get(tip)).copied().collect();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut reached[index], true) {
                pending.extend(&self.commits[index].parents);
            }
        }
        reached
    }

    /// The rows in the order in which packs are quickest to read.
    fn newest_first(&self) -> Vec<usize> {
        let mut rows: Vec<_> = self.positions.values().copied().collect();
        rows.sort_unstable_by_key(|&row| {
            std::cmp::Reverse((self.commits[row].committed, self.commits[row].id.0))
        });
        rows
    }
}
