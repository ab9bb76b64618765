//! The commit graph, read once, with only what history needs of each commit.

use super::agent;
use super::identity::Identity;
use crate::source::{Git, path};
use crate::{Error, Result};
use gix::ObjectId;
use gix::actor::SignatureRef;
use gix::bstr::ByteSlice;
use gix::objs::FindExt;
use gix::objs::commit::ref_iter::Token;
use once_cell::sync::Lazy;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Git counts no leap seconds.
pub const SECONDS_PER_DAY: i64 = 86_400;

/// Whether a day since 1970 lies between 1980 and a year from now. Any other comes from a wrong clock.
pub fn is_possible(day: i64) -> bool {
    const YEAR_1980: i64 = 3652;
    static TODAY: Lazy<i64> = Lazy::new(|| jiff::Timestamp::now().as_second() / SECONDS_PER_DAY);
    (YEAR_1980..*TODAY + 366).contains(&day)
}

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
        // Each commit's index with each of its parents, in order.
        let mut parents = Vec::new();
        let mut buffer = Vec::new();
        while let Some(id) = pending.pop() {
            if reader.log.positions.contains_key(&id) {
                continue;
            }
            let unreadable =
                |cause: &dyn std::fmt::Display| Error::Git(format!("cannot read commit {id}: {cause}"));
            let object = repo.objects.find(&id, &mut buffer).map_err(|cause| unreadable(&cause))?;
            let known = pending.len();
            let head = Head::parse(object, &mut pending).ok_or_else(|| unreadable(&"it is malformed"))?;
            if boundary.as_ref().is_some_and(|ids| ids.contains(&id)) {
                pending.truncate(known);
            }
            parents.extend(pending[known..].iter().map(|&parent| (reader.log.commits.len(), parent)));
            reader.add(id, &head);
        }
        let mut log = reader.log;
        for (child, parent) in parents {
            log.commits[child].parents.extend(log.positions.get(&parent));
        }
        log.narrow(git)?;
        Ok(log)
    }

    /// The first-parent line that ends at `tip`, oldest first, each with its commit time in seconds since 1970.
    /// Commits that lack the source's folder are left out. One with an impossible time takes its parent's.
    pub fn mainline(&self, tip: ObjectId) -> Vec<(ObjectId, i64)> {
        let line = self.first_parents(tip);
        let time =
            |commit: &Commit| Some(commit.committed).filter(|time| is_possible(time / SECONDS_PER_DAY));
        let mut last = line.iter().find_map(|commit| time(commit)).unwrap_or_default();
        let dated = line.iter().map(|commit| {
            last = time(commit).unwrap_or(last);
            (commit.id, last)
        });
        dated.collect()
    }

    pub(super) fn first_parents(&self, tip: ObjectId) -> Vec<&Commit> {
        let indexes = std::iter::successors(self.positions.get(&tip).copied(), |&index| {
            self.commits[index].parents.first().copied()
        });
        // `git replace` can make a commit its own ancestor.
        let indexes = indexes.take(self.commits.len());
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
                let entry = repo.find_tree(root).and_then(|tree| {
                    tree.lookup_entry(git.prefix.split('/').map(|name| path::bytes(name).into_owned()))
                });
                let entry = entry
                    .map_err(Error::git(format_args!("cannot read the tree of commit {}", commit.id)))?;
                commit.tree = entry.filter(|entry| entry.mode().is_tree()).map(|entry| entry.object_id());
            }
            Ok(())
        })
    }
}

/// The parts of a commit that history needs.
struct Head<'a> {
    tree: ObjectId,
    author: SignatureRef<'a>,
    committer: SignatureRef<'a>,
    message: &'a [u8],
}

impl<'a> Head<'a> {
    /// Adds the commit's parents to `parents`. It stops at the committer, since a signature is most of a commit.
    fn parse(object: gix::objs::Data<'a>, parents: &mut Vec<ObjectId>) -> Option<Self> {
        let message = object.data.find(b"\n\n").map_or(&[][..], |end| &object.data[end + 2..]);
        let (mut tree, mut author) = (None, None);
        for token in object.try_into_commit_iter()? {
            match token.ok()? {
                Token::Tree { id } => tree = Some(id),
                Token::Parent { id } => parents.push(id),
                Token::Author { signature } => author = Some(signature),
                Token::Committer { signature } => {
                    return Some(Self { tree: tree?, author: author?, committer: signature, message });
                }
                _ => break,
            }
        }
        None
    }
}

#[derive(Default)]
struct Reader {
    log: Log,
    known: FxHashMap<Identity, usize>,
    /// The same by name and address as commits spell them, which spares most commits from making an identity.
    spelt: FxHashMap<Vec<u8>, usize>,
    spelling: Vec<u8>,
}

impl Reader {
    fn add(&mut self, id: ObjectId, &Head { tree, author, committer, message }: &Head<'_>) {
        let credits = agent::credits(message);
        let mut credited = Vec::with_capacity(credits.co_authors.len() + 2);
        credited.push(self.signer(author));
        credited.extend(credits.co_authors.into_iter().map(|who| self.intern(who)));
        credited.push(self.signer(committer));
        let time = author.time().unwrap_or_else(|_| gix::date::Time { seconds: author.seconds(), offset: 0 });
        self.log.positions.insert(id, self.log.commits.len());
        self.log.commits.push(Commit {
            id,
            tree: Some(tree),
            parents: Vec::new(),
            credited,
            marked_by_agent: credits.marked_by_agent || author.name.trim_end().ends_with(b"(aider)"),
            authored: time.seconds.saturating_add(time.offset.into()).div_euclid(SECONDS_PER_DAY),
            committed: committer.seconds(),
        });
    }

    fn signer(&mut self, who: SignatureRef<'_>) -> usize {
        self.spelling.clear();
        [&**who.name, b"\n", &**who.email].iter().for_each(|part| self.spelling.extend_from_slice(part));
        if let Some(&index) = self.spelt.get(&self.spelling) {
            return index;
        }
        let index = self.intern(Identity {
            name: who.name.to_str_lossy().trim().trim_end_matches(" (aider)").into(),
            email: who.email.to_str_lossy().trim().into(),
        });
        self.spelt.insert(self.spelling.clone(), index);
        index
    }

    fn intern(&mut self, identity: Identity) -> usize {
        let identities = &mut self.log.identities;
        *self.known.entry(identity).or_insert_with_key(|identity| {
            identities.push(identity.clone());
            identities.len() - 1
        })
    }
}
