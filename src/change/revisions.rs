//! The commits that a change lies between.

use super::ChangeError;
use crate::source::{Git, Source, SourceError};
use crate::{Error, Result};
use gix::{ObjectId, Repository};
use std::path::Path;

/// Where the default branch is looked for, in order. A fork's changes are meant for its upstream.
const REMOTES: [&str; 2] = ["upstream", "origin"];
const BRANCHES: [&str; 4] = ["main", "master", "trunk", "develop"];

/// The two ends of a change.
#[derive(Debug, Clone)]
pub struct Revisions {
    /// The base as the user or the repository names it.
    pub(super) base_name: String,
    /// The tip of the base. Settings and attributes come from here, so that a change cannot alter its own measure.
    pub(super) base: Source,
    /// Where the head left the base.
    pub(crate) merge_base: ObjectId,
    /// A revision, or the work tree.
    pub(super) head: Source,
    /// Where the head lies in its repository.
    pub(crate) git: Git,
    /// Whether a shallow clone may be hiding a later merge base.
    pub(crate) is_cut_short: bool,
    /// Whether the head's commit is an ancestor of the base's.
    pub(super) is_behind: bool,
}

impl Revisions {
    /// In the folder at `path`: from `base` or else the default branch, to `head` or else the work tree.
    pub fn find(path: &Path, base: Option<&str>, head: Option<&str>) -> Result<Self> {
        // Every measurement needs these, and they can be read while git's packs are opened.
        rayon::spawn(|| _ = crate::backfire::Ratios::calibrated());
        let head = open(path, head)?;
        let git = head.git().cloned().ok_or_else(|| match head.git_fault() {
            Some(fault) => Error::from(SourceError::Damaged(fault.into())),
            None => ChangeError::NoRepository(head.name().into()).into(),
        })?;
        let repo = git.repo.to_thread_local();
        let tip = git.commit.ok_or(ChangeError::NoCommit)?;
        repo.find_commit(tip).map_err(Error::git(format!("cannot read commit {tip}")))?;
        let base_name =
            base.map(String::from).or_else(|| default_branch(&repo)).ok_or(ChangeError::NoDefaultBranch)?;
        // A checkout in CI has the base only as a remote branch.
        let base = commit(&repo, &base_name)
            .or_else(|| commit(&repo, &format!("refs/remotes/origin/{base_name}")))
            .ok_or_else(|| ChangeError::UnknownBase {
                name: base_name.clone(),
                is_shallow: is_shallow(&repo),
            })?;
        let merge_base = match repo.merge_base(base, tip).map_err(Error::git("cannot find the merge base"))? {
            Some(id) => id.detach(),
            None if is_shallow(&repo) => return Err(ChangeError::TooShallow(base_name).into()),
            None => return Err(ChangeError::Unrelated(base_name).into()),
        };
        let is_cut_short = is_cut_short(&repo, [base, tip], merge_base)?;
        let is_behind = merge_base == tip && merge_base != base;
        Ok(Self { base_name, base: head.at(base)?, merge_base, head, git, is_cut_short, is_behind })
    }
}

/// A folder with nothing tracked in it yet is opened as having no git, but here it is part of a change.
fn open(path: &Path, head: Option<&str>) -> Result<Source> {
    let source = Source::open(path, head)?;
    if !source.only().is_empty() {
        return Err(ChangeError::NotAFolder(path.into()).into());
    }
    let Some(path) = path.canonicalize().ok().filter(|_| source.git().is_none()) else { return Ok(source) };
    let inside = |above: &Path| {
        let outer = Source::open(above, head).ok().filter(|outer| outer.git().is_some())?;
        outer.within(path.strip_prefix(above).ok()?.to_str()?).ok()
    };
    Ok(path.ancestors().skip(1).find_map(inside).unwrap_or(source))
}

fn commit(repo: &Repository, name: &str) -> Option<ObjectId> {
    Some(repo.rev_parse_single(name).ok()?.object().ok()?.peel_to_commit().ok()?.id)
}

fn default_branch(repo: &Repository) -> Option<String> {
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
    candidates.find(|name| commit(repo, name).is_some()).or_else(only_branch)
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
