//! Fetching what a shallow or partial checkout lacks. Only objects arrive: nothing is checked out.

use super::event::{Pull, Push};
use super::{ActionError, environment::TOKEN_VARIABLE};
use crate::change::Revisions;
use crate::remote::GitProgram;
use crate::source::Source;
use crate::{Error, Result};
use gix::ObjectId;
use std::path::Path;
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(1200);
/// The commits fetched beyond a change's own, at each try before the whole history is.
const DEPTHS: [u64; 3] = [20, 200, 2000];
/// Hashes in one command, which has at most 32,767 characters on Windows and a megabyte on macOS.
const BATCH: usize = if cfg!(windows) { 600 } else { 10_000 };
const FETCH: [&str; 4] = ["fetch", "--quiet", "--no-tags", "--recurse-submodules=no"];

/// The checkout that the action runs in.
pub struct Checkout<'a> {
    /// The folder to measure.
    pub directory: &'a Path,
    /// The one server that may be given the token, and the token.
    pub login: Option<(&'a str, &'a str)>,
}

impl Checkout<'_> {
    /// The ends of a pull request. `workflow` is the commit that the workflow runs on.
    pub fn pull(&self, pull: &Pull, workflow: Option<ObjectId>) -> Result<Revisions> {
        // The payload's base can be old, and with it the gates. The workflow's commit knows the present one.
        let present = if pull.runs_on_base {
            workflow
        } else {
            workflow.and_then(|merge| self.merged_onto(merge, pull.head))
        };
        self.range(present.unwrap_or(pull.base), pull.head, pull.commits)
    }

    /// The ends of a push: from the tip before, or where that is gone or never was, from the default branch.
    pub fn push(&self, push: &Push, warnings: &mut Vec<String>) -> Result<Revisions> {
        let direct = push.before.map(|before| self.range(before, push.after, 0));
        match (direct, &push.default_branch) {
            (Some(Ok(revisions)), _) => Ok(revisions),
            (direct, Some(branch)) => {
                let gone = "the tip before this push is gone, as after a force-push";
                warnings.extend(direct.map(|_| format!("{gone}, so it is measured against `{branch}`")));
                let tracking = format!("refs/remotes/origin/{branch}");
                self.fetch(Some(1), &[&format!("+refs/heads/{branch}:{tracking}")])?;
                let tip = Source::open(self.directory, Some(&tracking))?.git().and_then(|git| git.commit);
                self.range(tip.unwrap_or(push.after), push.after, 0)
            }
            (direct, None) => direct.unwrap_or_else(|| self.range(push.after, push.after, 0)),
        }
    }

    /// From `base` to `head`, fetching ever deeper until their merge base is certain.
    pub fn range(&self, base: ObjectId, head: ObjectId, commits: u64) -> Result<Revisions> {
        let hashes = [base, head].map(|id| id.to_string());
        let find = || Revisions::find(self.directory, Some(&hashes[0]), Some(&hashes[1]));
        let has_both = |repo: gix::Repository| repo.has_object(base) && repo.has_object(head);
        let mut found = find();
        for depth in DEPTHS.iter().map(|depth| Some(depth + commits.min(10_000))).chain([None]) {
            let is_certain = found.as_ref().is_ok_and(|found| !found.is_cut_short);
            if is_certain || (!self.is_shallow()? && self.repository().is_ok_and(has_both)) {
                break;
            }
            self.fetch(depth, &[&hashes[0], &hashes[1]])
                .map_err(|cause| ActionError::Unfetched(hashes[0].clone(), hashes[1].clone(), cause))?;
            found = find();
        }
        let found = found?;
        if self.fill_in(&[base, found.merge_base, head])? { find() } else { Ok(found) }
    }

    /// Fetches the whole history, from which an estimate learns about the team.
    pub fn unshallow(&self) -> Result<()> {
        let source = Source::open(self.directory, Some("HEAD"))?;
        let head = source.git().and_then(|git| git.commit).ok_or(ActionError::NoCheckout)?.to_string();
        if self.is_shallow()? { self.fetch(None, &[&head]) } else { Ok(()) }
    }

    /// The first parent of GitHub's test merge of `head`. A shallow commit still names its parents.
    fn merged_onto(&self, merge: ObjectId, head: ObjectId) -> Option<ObjectId> {
        let repo = self.repository().ok()?;
        let parents: Vec<_> = repo.find_commit(merge).ok()?.parent_ids().map(|id| id.detach()).collect();
        (parents.len() == 2 && parents[1] == head).then(|| parents[0])
    }

    /// Fetches the files of these commits that a sparse or filtered checkout left out. True if there were any.
    fn fill_in(&self, commits: &[ObjectId]) -> Result<bool> {
        if self.repository()?.config_snapshot().string("remote.origin.promisor").is_none() {
            return Ok(false);
        }
        let hashes: Vec<_> = commits.iter().map(ObjectId::to_string).collect();
        let list = ["rev-list", "--objects", "--no-walk", "--no-object-names", "--missing=print"];
        let objects =
            self.git(&list.into_iter().chain(hashes.iter().map(String::as_str)).collect::<Vec<_>>())?;
        let missing: Vec<_> = objects.lines().filter_map(|line| line.strip_prefix('?')).collect();
        // Negotiating would have the server take it that we hold these already.
        let fetch =
            [&["-c", "fetch.negotiationAlgorithm=noop"][..], &FETCH, &["--filter=blob:none", "origin"]]
                .concat();
        for batch in missing.chunks(BATCH) {
            self.git(&[&fetch, batch].concat())?;
        }
        Ok(!missing.is_empty())
    }

    /// With no `depth`, all of the history. A full clone is never made shallow.
    fn fetch(&self, depth: Option<u64>, wanted: &[&str]) -> Result<()> {
        let extent = depth.map_or("--unshallow".into(), |depth| format!("--depth={depth}"));
        let extent = self.is_shallow()?.then_some(extent.as_str());
        self.git(&[&FETCH, extent.as_slice(), &["origin"], wanted].concat()).map(drop)
    }

    /// Git asks the helper only if the server wants a login that the checkout did not leave behind.
    fn git(&self, args: &[&str]) -> Result<String> {
        let git = GitProgram::new(self.directory, TIMEOUT);
        let Some((server, token)) = self.login else { return Ok(git.run(args)?) };
        let helper = format!(
            "credential.{server}.helper=!f() {{ echo username=x-access-token; echo \"password=${TOKEN_VARIABLE}\"; }}; f"
        );
        // Emptying the list first keeps any other helper from storing the token.
        let no_helper = format!("credential.{server}.helper=");
        Ok(git.env(TOKEN_VARIABLE, token).run([&["-c", &no_helper, "-c", &helper], args].concat())?)
    }

    /// Opened anew each time, since git changes it under us.
    /// For its objects and configuration. Its refs may be gone with the source that opened it.
    fn repository(&self) -> Result<gix::Repository> {
        let source = Source::open(self.directory, None)?;
        Ok(source.git().ok_or(ActionError::NoCheckout)?.repo.to_thread_local())
    }

    fn is_shallow(&self) -> Result<bool> {
        self.repository()?.is_shallow().map_err(Error::git("cannot read the repository"))
    }
}
