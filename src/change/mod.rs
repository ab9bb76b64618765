//! The size and effort of one change.
//!
//! `git` finds the files that differ, `versions` reads them, and `files` and `matter` say what each is charged as.
//! `syntax` cuts a version into fingerprinted statements, `compare` matches those, `charges` says what was done
//! to each, and `effort` turns that into hours.

mod charges;
mod compare;
mod comparison;
mod effort;
mod files;
mod gates;
mod git;
mod items;
mod matter;
mod regions;
mod renames;
mod result;
mod summary;
mod versions;
mod work;

pub use effort::{Curve, Model};
pub use git::revisions::Revisions;
pub use result::*;
pub use work::Work;

use crate::backfire::Ratios;
use crate::count::Counter;
use crate::estimate::Estimator;
use crate::quantity::Effort;
use crate::source::{Source, path};
use crate::{Error, Result, settings};
use comparison::Comparison;

/// Starts on what every measurement needs, so that it is ready by the time that git's packs are open.
pub fn prepare() {
    rayon::spawn(|| _ = Ratios::calibrated());
}

/// Measures the change between `revisions`. The estimator's settings should be the base's.
pub fn measure(revisions: &Revisions, estimator: &Estimator) -> Result<Change> {
    let (settings, head) = (estimator.settings(), &revisions.head);
    let git = git::repository_of(head)?;
    let counter = Counter::new(&settings.count_options());
    let comparison = Comparison::new(&revisions.base, Some(revisions.merge_base), head, &counter)?;
    let mut totals = summary::Totals::default();
    let charged = comparison.files.iter().zip(&comparison.charges);
    let files: Vec<_> =
        charged.map(|(file, charges)| totals.add(file, charges, &git.prefix, &estimator.ratios)).collect();

    let ((level, level_caveat), hours_per_day) = (estimator.evidence.level()?, estimator.hours_per_day());
    let model = Model::bundled()?;
    let hours = model.hours(&comparison.work()).scaled(level);
    Ok(Change {
        name: head.name().to_owned(),
        base: revisions.base_name.clone(),
        merge_base: revisions.merge_base.to_string(),
        head: git.commit.filter(|_| head.directory().is_none()).map(|id| id.to_string()),
        size: settings.diff.sizes.class(totals.lines),
        lines: totals.lines,
        change: totals.change,
        function_points: totals.points,
        effort: Effort { hours, person_days: hours.scaled(hours_per_day.recip()), hours_per_day },
        level,
        level_caveat,
        gates: gates::of(&settings.diff, totals.lines, totals.points.total, hours.estimate),
        waiver: None,
        languages: totals.groups(),
        roles: totals.roles,
        regions: comparison.regions(&git.prefix, &model.curve),
        warnings: warnings(revisions, &files),
        files,
        problems: comparison.problems,
        shows_hours: settings.diff.show_hours.unwrap_or(true),
        lists_every_file: false,
    })
}

fn warnings(revisions: &Revisions, files: &[FileChange]) -> Vec<String> {
    let is_rule =
        |file: &&FileChange| matches!(path::split(&file.path).1, settings::FILE_NAME | ".gitattributes");
    let rules = files
        .iter()
        .find(is_rule)
        .map(|file| format!("the change edits {}, but is measured by the base's rules", file.path));
    let shallow = "this shallow clone may hide a later merge base: run `git fetch --unshallow`";
    let merged = (files.is_empty() && revisions.is_behind()).then(|| {
        format!(
            "the head is already part of the base `{}`, so it adds nothing: --base names the older revision",
            revisions.base_name
        )
    });
    rules.into_iter().chain(merged).chain(revisions.is_cut_short.then(|| shallow.to_owned())).collect()
}

/// The work between a commit of `source` and its first parent.
pub fn work_of_commit(source: &Source, commit: gix::ObjectId, counter: &Counter) -> Result<Work> {
    let repo = git::repository_of(source)?.repo.to_thread_local();
    let found = repo.find_commit(commit).map_err(Error::git(format!("cannot read commit {commit}")))?;
    let parent = found.parent_ids().next().map(|id| id.detach());
    Ok(Comparison::new(&source.at(parent.unwrap_or(commit))?, parent, &source.at(commit)?, counter)?.work())
}
