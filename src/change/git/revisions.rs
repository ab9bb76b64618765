//! The commits that a change lies between.

use super::repository_of;
use crate::source::Source;
use crate::{Error, Result};
use gix::{ObjectId, Repository};

/// Where the default branch is looked for, in order. A fork's changes are meant for its upstream.
const REMOTES: [&str; 2] = ["upstream", "origin"];
const BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];

/// The two ends of a change.
#[derive(Debug, Clone)]
pub struct Revisions {
    /// The base as the user or the repository names it.
    pub base_name: String,
    /// The tip of the base. Settings and attributes come from here, so that a change cannot alter its own measure.
    pub base: Source,
    /// Where the head left the base.
    pub merge_base: ObjectId,
    /// A revision, or the work tree.
    pub head: Source,
    /// Whether a shallow clone may be hiding a later merge base.
    pub is_cut_short: bool,
}

impl Revisions {
    /// From `base`, or else the default branch, to `head`.
    pub fn find(head: Source, base: Option<&str>) -> Result<Self> {
        let git = repository_of(&head)?;
        let repo = git.repo.to_thread_local();
        let tip = git
            .commit
            .ok_or_else(|| Error::Git("this branch has no commit to compare with: commit first".into()))?;
        repo.find_commit(tip).map_err(Error::git(format!("cannot read commit {tip}")))?;
        let base_name = base.map_or_else(|| default_branch(&repo), |name| Ok(name.to_owned()))?;
        let base = resolve(&repo, &base_name)?;
        let merge_base = merge_base(&repo, base, tip)?.ok_or_else(|| unrelated(&repo, &base_name))?;
        let is_cut_short = is_cut_short(&repo, [base, tip], merge_base)?;
        Ok(Self { base_name, base: head.at(base)?, merge_base, head, is_cut_short })
    }

    /// Whether the head's commit is an ancestor of the base's.
    pub fn is_behind(&self) -> bool {
        let is_merge_base = |end: &Source| end.git().and_then(|git| git.commit) == Some(self.merge_base);
        is_merge_base(&self.head) && !is_merge_base(&self.base)
    }
}

fn commit(repo: &Repository, name: &str) -> Option<ObjectId> {
    Some(repo.rev_parse_single(name).ok()?.object().ok()?.peel_to_commit().ok()?.id)
}

/// A checkout in CI has the base only as a remote branch.
fn resolve(repo: &Repository, name: &str) -> Result<ObjectId> {
    commit(repo, name).or_else(|| commit(repo, &format!("refs/remotes/origin/{name}"))).ok_or_else(|| {
        if let Some((from, to)) = name.split_once("..") {
            let [from, to] = [from, to.trim_start_matches('.')].map(|end| if end.is_empty() { "HEAD" } else { end });
            return Error::Git(format!("the base `{name}` is a range: write `--base {from} --head {to}`"));
        }
        let fetch = if is_shallow(repo) { "git fetch --unshallow origin" } else { "git fetch origin" };
        Error::Git(format!(
            "the base `{name}` is not a commit of this repository: check its spelling, or fetch it with `{fetch}`. \
             If a force-push replaced it, give the branch's new tip as --base"
        ))
    })
}

fn default_branch(repo: &Repository) -> Result<String> {
    let declared = REMOTES.iter().find_map(|remote| {
        let head = repo.find_reference(format!("refs/remotes/{remote}/HEAD").as_str()).ok()?;
        Some(head.target().try_name()?.shorten().to_string())
    });
    let configured = repo.config_snapshot().string("init.defaultBranch").map(|name| name.to_string());
    let usual = || BRANCHES.map(String::from).into_iter().chain(configured.clone());
    let remote = REMOTES.iter().flat_map(|remote| usual().map(move |branch| format!("{remote}/{branch}")));
    let only_branch = || {
        let references = repo.references().ok()?;
        let names: Vec<_> = references
            .local_branches()
            .ok()?
            .flatten()
            .map(|branch| branch.name().shorten().to_string())
            .collect();
        <[String; 1]>::try_from(names).ok().filter(|_| !is_shallow(repo)).map(|[name]| name)
    };
    let mut candidates = declared.into_iter().chain(remote).chain(usual());
    candidates.find(|name| commit(repo, name).is_some()).or_else(only_branch).ok_or_else(|| {
        Error::Git(
            "cannot tell which is the default branch: name it with --base, after fetching it if need be"
                .into(),
        )
    })
}

fn merge_base(repo: &Repository, base: ObjectId, head: ObjectId) -> Result<Option<ObjectId>> {
    Ok(repo.merge_base(base, head).map_err(Error::git("cannot find the merge base"))?.map(|id| id.detach()))
}

fn is_shallow(repo: &Repository) -> bool {
    repo.is_shallow().unwrap_or_default()
}

/// Whether the history between the tips and their merge base runs into the edge of a shallow clone.
fn is_cut_short(repo: &Repository, tips: [ObjectId; 2], merge_base: ObjectId) -> Result<bool> {
    let doing = "cannot read the history";
    let edge = repo.shallow_commits().map_err(Error::git(doing))?;
    let Some(edge) = edge.filter(|_| !tips.contains(&merge_base)) else { return Ok(false) };
    let mut walk = repo.rev_walk(tips).with_hidden([merge_base]).all().map_err(Error::git(doing))?;
    Ok(walk.any(|commit| commit.is_err() || commit.is_ok_and(|commit| edge.contains(&commit.id))))
}

fn unrelated(repo: &Repository, base: &str) -> Error {
    Error::Git(if is_shallow(repo) {
        format!(
            "this shallow clone does not reach the commit where the change left `{base}`: \
             run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
        )
    } else {
        format!(
            "`{base}` and the head have unrelated histories, with no commit in common: \
             choose another base, or rebase the branch onto it"
        )
    })
}
