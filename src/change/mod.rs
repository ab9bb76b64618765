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
mod summary;
mod work;

pub use git::revisions::Revisions;
pub use options::{Options, SizeClass, Sizes};
pub use result::*;
pub use work::Work;

use crate::Result;
use crate::count::{Counter, Problem};
use crate::estimate::Estimator;
use crate::quantity::Effort;
use crate::settings;
use crate::source::{Source, path};
use rayon::prelude::*;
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

/// Measures the change between `revisions`. The estimator's settings should be the base's.
pub fn measure(revisions: &Revisions, estimator: &Estimator) -> Result<Change> {
    let (settings, head) = (estimator.settings(), &revisions.head);
    let git = git::repository_of(head)?;
    let counter = Counter::new(&settings.count_options())?;
    let comparison = Comparison::new(&revisions.base, Some(revisions.merge_base), head, &counter)?;
    let mut totals = summary::Totals::default();
    let charged = comparison.files.iter().zip(&comparison.charges);
    let files: Vec<_> = charged.map(|(file, charges)| totals.add(file, charges, &git.prefix, estimator.ratios())).collect();

    let (level, hours_per_day) = (estimator.level()?, estimator.hours_per_day());
    let hours = Model::bundled()?.hours(&comparison.work()).scaled(level);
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
        gates: settings.diff.gates(totals.lines, totals.points.total, hours.estimate),
        waiver: None,
        languages: totals.groups(),
        roles: totals.roles,
        regions: comparison.regions(&git.prefix),
        warnings: warnings(revisions, &files),
        files,
        problems: comparison.problems,
        shows_hours: settings.diff.show_hours.unwrap_or(true),
        lists_every_file: false,
    })
}

fn warnings(revisions: &Revisions, files: &[FileChange]) -> Vec<String> {
    let is_rule = |file: &&FileChange| matches!(path::split(&file.path).1, settings::FILE_NAME | ".gitattributes");
    let rules = files.iter().find(is_rule).map(|file| format!("the change edits {}, but is measured by the base's rules", file.path));
    let shallow = "this shallow clone may hide a later merge base: run `git fetch --unshallow`";
    rules.into_iter().chain(revisions.is_cut_short.then(|| shallow.to_owned())).collect()
}
impl Comparison {
    fn work(&self) -> Work { Work::of(&self.files, &self.charges) }

    /// The regions of all files, the heaviest first.
    fn regions(&self, prefix: &str) -> Vec<Region> {
        let charged = self.files.par_iter().zip(&self.charges);
        let mut regions: Vec<_> = charged.flat_map_iter(|(file, charges)| regions::of(file, charges, |_| 1.0)).collect();
        let total = regions.iter().map(|region| region.share).sum::<f64>().max(f64::MIN_POSITIVE);
        for region in &mut regions {
            (region.path, region.share) = (path::join(prefix, &region.path), region.share / total);
        }
        regions.sort_by(|a, b| b.share.total_cmp(&a.share));
        regions
    }
}
struct Model;
impl Model { fn bundled() -> Result<Self> { Ok(Model) } fn hours(&self, _: &Work) -> crate::quantity::Forecast { Default::default() } }
