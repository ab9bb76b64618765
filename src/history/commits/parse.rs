//! From commit objects to rows.

use super::{Commit, Id, Log};
use crate::history::identity::Identity;
use crate::history::{Unusable, agent, clock};
use gix::ObjectId;
use gix::actor::SignatureRef;
use gix::bstr::ByteSlice;
use gix::objs::FindExt;
use gix::objs::commit::ref_iter::Token;
use rustc_hash::FxHashMap;
use std::fmt::Display;

/// Adds the ancestors of `tips` that `log` lacks. It has all the ancestors of those that it has.
pub fn add_ancestors(
    log: &mut Log,
    tips: &[ObjectId],
    progress: &dyn crate::progress::Progress,
) -> Result<(), Unusable> {
    let repo = log.git.repo.to_thread_local();
    let boundary = repo.shallow_commits().map_err(|cause| Unusable::Damaged(cause.to_string()))?;
    let known = log.identities.iter().cloned().zip(0..).collect();
    let mut signers =
        Signers { identities: &mut log.identities, known, spelt: Default::default(), spelling: vec![] };
    let mut pending = tips.to_vec();
    // Each new commit's index with each of its parents, in order.
    let mut parents = Vec::new();
    let mut buffer = Vec::new();
    while let Some(id) = pending.pop() {
        if progress.cancelled() {
            return Err(Unusable::Skipped);
        } else if log.positions.contains_key(&id) {
            continue;
        }
        let unreadable = |cause: &dyn Display| Unusable::Damaged(format!("cannot read commit {id}: {cause}"));
        let object = repo.objects.find(&id, &mut buffer).map_err(|cause| unreadable(&cause))?;
        let waiting = pending.len();
        let commit =
            row(id, object, &mut pending, &mut signers).ok_or_else(|| unreadable(&"it is malformed"))?;
        if boundary.as_ref().is_some_and(|ids| ids.contains(&id)) {
            pending.truncate(waiting);
        }
        parents.extend(pending[waiting..].iter().map(|&parent| (log.commits.len(), parent)));
        log.positions.insert(id, log.commits.len());
        log.commits.push(commit);
    }
    for (child, parent) in parents {
        log.commits[child].parents.extend(log.positions.get(&parent));
    }
    Ok(())
}

/// Adds the commit's parents to `parents`. It stops at the committer, since a signature is most of a commit.
fn row(
    id: ObjectId,
    object: gix::objs::Data,
    parents: &mut Vec<ObjectId>,
    signers: &mut Signers,
) -> Option<Commit> {
    let message = object.data.find(b"\n\n").map_or(&[][..], |end| &object.data[end + 2..]);
    let (mut tokens, mut root, mut author) = (object.try_into_commit_iter()?, None, None);
    let (author, committer) = loop {
        match tokens.next()?.ok()? {
            Token::Tree { id } => root = Some(Id(id)),
            Token::Parent { id } => parents.push(id),
            Token::Author { signature } => author = Some(signature),
            Token::Committer { signature } => break (author?, signature),
            _ => return None,
        }
    };
    let credits = agent::credits(message);
    let mut credited = Vec::with_capacity(credits.co_authors.len() + 2);
    credited.push(signers.index(author));
    credited.extend(credits.co_authors.into_iter().map(|who| signers.intern(who)));
    credited.push(signers.index(committer));
    let time = author.time().unwrap_or_else(|_| gix::date::Time { seconds: author.seconds(), offset: 0 });
    Some(Commit {
        id: Id(id),
        root: root?,
        tree: None,
        place: 0,
        digest: 0,
        parents: Vec::new(),
        credited,
        marked_by_agent: credits.marked_by_agent || author.name.trim_end().ends_with(b"(aider)"),
        authored: clock::day(time.seconds.saturating_add(time.offset.into())),
        committed: committer.seconds(),
    })
}

/// Gives each identity an index.
struct Signers<'log> {
    identities: &'log mut Vec<Identity>,
    known: FxHashMap<Identity, usize>,
    /// The same by name and address as commits spell them, which spares most commits from making an identity.
    spelt: FxHashMap<Vec<u8>, usize>,
    spelling: Vec<u8>,
}

impl Signers<'_> {
    fn index(&mut self, who: SignatureRef<'_>) -> usize {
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
        *self.known.entry(identity).or_insert_with_key(|identity| {
            self.identities.push(identity.clone());
            self.identities.len() - 1
        })
    }
}
