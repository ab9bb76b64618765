//! The size and effort of one change.
#![allow(dead_code, missing_docs)]
mod charges;
mod code;
mod compare;
mod files;
mod git;
mod items;
mod options;
mod regions;
mod renames;
mod result;
mod work;

pub use git::revisions::Revisions;
pub use options::{Options, SizeClass, Sizes};
pub use result::*;
pub use work::Work;

use crate::Result;
use crate::count::{Counter, Problem};
use crate::source::Source;
use gix::ObjectId;

/// The changed files, with the fate of each statement.
struct Comparison {
    files: Vec<files::File>,
    charges: Vec<Vec<charges::Charge>>,
    problems: Vec<Problem>,
}

impl Comparison {
    /// From the commit `old` to `head`, by the attributes and layout of `base`.
    fn new(base: &Source, old: Option<ObjectId>, head: &Source, counter: &Counter) -> Result<Self> {
        let mut problems = Vec::new();
        let differences = git::differences(old, head, &mut problems)?;
        let loader = files::Loader { head, repo: &git::repository_of(head)?.repo, classifier: &counter.classifier(base) };
        let mut files = loader.load(differences, &mut problems);
        // Text that moves out of docs or data into code is new code.
        let (work, rest): (Vec<_>, Vec<_>) = files.iter_mut().partition(|file| file.free.is_none());
        for group in [work, rest] {
            compare::compare(&mut group.into_iter().map(|file| &mut file.pair).collect::<Vec<_>>());
        }
        problems.sort();
        Ok(Self { charges: charges::of(&files), files, problems })
    }
}

pub fn work_of(source: &Source, commit: ObjectId, counter: &Counter) -> Result<Work> {
    let repo = git::repository_of(source)?.repo.to_thread_local();
    let parent = repo.find_commit(commit).map_err(crate::Error::git("x"))?.parent_ids().next().map(|id| id.detach());
    let c = Comparison::new(&source.at(parent.unwrap_or(commit))?, parent, &source.at(commit)?, counter)?;
    Ok(Work::of(&c.files, &c.charges))
}
