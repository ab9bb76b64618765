//! The commit graph, read once, with only what history needs of each commit.

use super::agent;
use super::identity::Identity;
use crate::source::Git;
use crate::{Error, Result};
use gix::ObjectId;
use gix::bstr::ByteSlice;
use gix::objs::FindExt;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Git counts no leap seconds.
pub const SECONDS_PER_DAY: i64 = 86_400;

#[derive(Debug)]
pub struct Commit {
    pub id: ObjectId,
    /// The tree of the source's folder, if this commit has that folder.
    pub tree: Option<ObjectId>,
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
#[derive(Debug, Default)]
pub struct Log {
    pub(super) commits: Vec<Commit>,
    pub(super) identities: Vec<Identity>,
    positions: FxHashMap<ObjectId, usize>,
}

impl Log {
    /// Reads all the ancestors of `tips`. Those of a shallow clone end at its boundary.
    pub fn read(git: &Git, tips: &[ObjectId]) -> Result<Self> {
        let repo = git.repo.to_thread_local();
        let boundary = repo.shallow_commits().map_err(Error::git("cannot read the shallow boundary"))?;
        let mut reader = Reader::default();
        let mut pending: Vec<_> = tips.iter().rev().copied().collect();
        let mut parents = Vec::new();
        let mut buffer = Vec::new();
        while let Some(id) = pending.pop() {
            if reader.log.positions.contains_key(&id) {
                continue;
            }
            let unreadable =
                |cause: &dyn std::fmt::Display| Error::Git(format!("cannot read commit {id}: {cause}"));
            let commit = repo.objects.find_commit(&id, &mut buffer).map_err(|cause| unreadable(&cause))?;
            let cut = boundary.as_ref().is_some_and(|ids| ids.contains(&id));
            let ids: Vec<_> = commit.parents().filter(|_| !cut).collect();
            pending.extend(&ids);
            parents.push(ids);
            reader.add(id, &commit);
        }
        let mut log = reader.log;
        for (commit, ids) in log.commits.iter_mut().zip(parents) {
            commit.parents = ids.iter().filter_map(|id| log.positions.get(id).copied()).collect();
        }
        log.narrow(git)?;
        Ok(log)
    }

    /// The first-parent line that ends at `tip`, oldest first, each with its commit time in seconds since 1970.
    /// Commits that lack the source's folder are left out.
    pub fn mainline(&self, tip: ObjectId) -> Vec<(ObjectId, i64)> {
        self.first_parents(tip).iter().map(|commit| (commit.id, commit.committed)).collect()
    }

    pub(super) fn first_parents(&self, tip: ObjectId) -> Vec<&Commit> {
        let indexes = std::iter::successors(self.positions.get(&tip).copied(), |&index| {
            self.commits[index].parents.first().copied()
        });
        let mut line: Vec<_> =
            indexes.map(|index| &self.commits[index]).filter(|commit| commit.tree.is_some()).collect();
        line.reverse();
        line
    }

    /// `tip` and its ancestors.
    pub(super) fn ancestry(&self, tip: ObjectId) -> Vec<&Commit> {
        let mut seen = vec![false; self.commits.len()];
        let mut pending: Vec<_> = self.positions.get(&tip).copied().into_iter().collect();
        let mut found = Vec::new();
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut seen[index], true) {
                pending.extend(&self.commits[index].parents);
                found.push(&self.commits[index]);
            }
        }
        found
    }

    /// Whether the commit, which must not be a merge, changed the source's folder.
    pub(super) fn touches(&self, commit: &Commit) -> bool {
        commit.tree != commit.parents.first().and_then(|&parent| self.commits[parent].tree)
    }

    /// Replaces each commit's root tree by that of the source's folder.
    fn narrow(&mut self, git: &Git) -> Result<()> {
        if git.prefix.is_empty() {
            return Ok(());
        }
        // Neighbouring commits share delta bases, so each thread takes a long run of them.
        self.commits.par_chunks_mut(2048).try_for_each(|commits| {
            let repo = git.repo.to_thread_local();
            for commit in commits {
                let Some(root) = commit.tree else { continue };
                let entry = repo.find_tree(root).and_then(|tree| tree.lookup_entry(git.prefix.split('/')));
                let entry = entry
                    .map_err(Error::git(format_args!("cannot read the tree of commit {}", commit.id)))?;
                commit.tree = entry.filter(|entry| entry.mode().is_tree()).map(|entry| entry.object_id());
            }
            Ok(())
        })
    }
}

#[derive(Default)]
struct Reader {
    log: Log,
    known: FxHashMap<Identity, usize>,
}

impl Reader {
    fn add(&mut self, id: ObjectId, commit: &gix::objs::CommitRef<'_>) {
        let (author, committer) =
            (commit.author().unwrap_or_default(), commit.committer().unwrap_or_default());
        let identity = |who: gix::actor::SignatureRef<'_>| Identity {
            name: who.name.to_str_lossy().trim().trim_end_matches(" (aider)").into(),
            email: who.email.to_str_lossy().trim().into(),
        };
        let credits = agent::credits(commit.message);
        let everyone =
            std::iter::once(identity(author)).chain(credits.co_authors).chain([identity(committer)]);
        let credited = everyone.map(|who| self.intern(who)).collect();
        let time = author.time().unwrap_or(gix::date::Time { seconds: author.seconds(), offset: 0 });
        self.log.positions.insert(id, self.log.commits.len());
        self.log.commits.push(Commit {
            id,
            tree: Some(commit.tree()),
            parents: Vec::new(),
            credited,
            marked_by_agent: credits.marked_by_agent || author.name.trim_end().ends_with(b"(aider)"),
            authored: time.seconds.saturating_add(time.offset.into()).div_euclid(SECONDS_PER_DAY),
            committed: committer.seconds(),
        });
    }

    fn intern(&mut self, identity: Identity) -> usize {
        let identities = &mut self.log.identities;
        *self.known.entry(identity).or_insert_with_key(|identity| {
            identities.push(identity.clone());
            identities.len() - 1
        })
    }
}
