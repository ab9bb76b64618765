//! What git says of a change: its revisions, and the files that differ.

pub mod revisions;
mod trees;
mod work_tree;

use crate::source::{Problem, Source};
use crate::{Error, Result};
use gix::ObjectId;
use std::collections::BTreeMap;

/// Where one version of a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Content {
    Blob(ObjectId),
    /// In the work tree.
    Disk,
}

/// The two versions of a path. A link or a submodule is as good as absent.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Versions {
    pub old: Option<ObjectId>,
    pub new: Option<Content>,
}

/// The files that differ, by their path from the source's root.
pub type Differences = BTreeMap<String, Versions>;

/// Compares the commit `old` with `new`, a revision or a work tree. No file is read that did not change.
pub fn differences(old: Option<ObjectId>, new: &Source, problems: &mut Vec<Problem>) -> Result<Differences> {
    let git = repository_of(new)?;
    let repo = git.repo.to_thread_local();
    let old = trees::Node::of_commit(&repo, old, &git.prefix)?;
    match new.directory() {
        Some(root) => work_tree::differences(&repo, old, new, root, problems),
        None => trees::differences(&repo, old, trees::Node::of_commit(&repo, git.commit, &git.prefix)?),
    }
}

/// The repository that a change must have.
pub fn repository_of(source: &Source) -> Result<&crate::source::Git> {
    source.git().ok_or_else(|| {
        let none =
            format!("{} is not in a git repository, so there is nothing to compare it with", source.name());
        Error::Invalid(source.git_fault().map_or(none, String::from))
    })
}
