//! Size and effort over a repository's history, with no checkout.
//!
//! ```no_run
//! use see_estimate::{progress::Silent, source::Source, trend};
//!
//! let source = Source::open("path/to/project".as_ref(), None)?;
//! let request = trend::Request { most: std::num::NonZeroUsize::new(12), ..Default::default() };
//! for point in request.run(&source, &Silent)?.points {
//!     println!("{}: {} lines", point.label, point.estimate.size.code);
//! }
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod moments;

use crate::estimate::{Estimate, Estimator};
use crate::progress::{Progress, Silent};
use crate::settings::{Settings, UserSettings};
use crate::{Result, count::Counter, measure::Project, source::Source};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;

/// What a point stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// The last commit of each month
    #[default]
    Month,
    /// Each tag
    Tag,
}

/// Which revisions are wanted, and how they are estimated.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Months or tags.
    pub by: Step,
    /// The tags whose names match, on any branch. Without it, all those that the source's commit contains.
    pub tags: Option<globset::Glob>,
    /// None before this date.
    pub since: Option<Date>,
    /// At most this many, spread evenly from the first to the last.
    pub most: Option<std::num::NonZeroUsize>,
    /// Whether to ask what a new team would take to build each point's functions.
    pub rebuild: bool,
    /// These override each revision's own.
    pub settings: UserSettings,
}

/// Why a source has no trend.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TrendError {
    /// The source that is named has no history, for the reason given.
    #[error("{0} has no trend: {1}")]
    NoHistory(String, String),
    /// No commit can be put in a month.
    #[error("{0} has no trend: no commit with a possible date has this folder")]
    NoMonths(String),
    /// The repository has no tags.
    #[error("{0} has no trend: it has no tags (`git fetch --tags` brings any that are missing)")]
    NoTags(String),
    /// None of its tags matches the pattern.
    #[error("{0} has no trend: no tag of this project matches `{1}`")]
    NoMatch(String, globset::Glob),
    /// The source's commit contains none of its tags.
    #[error("{0} has no trend: all its tags are on other branches, which the pattern `*` takes in")]
    TagsElsewhere(String),
    /// All its revisions are before the date.
    #[error("{0} has no trend: there is nothing from {1} on")]
    NothingSince(String, Date),
}

impl crate::error::Cause for TrendError {
    fn option(&self) -> Option<&'static str> {
        matches!(self, Self::TagsElsewhere(_)).then_some("tags")
    }
}

/// The estimates of one source at several revisions.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Trend {
    /// The project's name.
    pub name: String,
    /// What a point stands for.
    pub by: Step,
    /// The months with commits, or the tags, that the points were chosen from.
    pub available: usize,
    /// Tags that are left out because they are on other branches.
    pub tags_elsewhere: usize,
    /// Oldest first.
    pub points: Vec<Point>,
    /// The revisions that could not be estimated.
    pub skipped: Vec<Skipped>,
    /// Whether the source is a work tree whose own settings no point has read, as they are not the last point's.
    #[serde(skip)]
    pub misses_settings: bool,
}

/// One revision.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Point {
    /// Its month, as `2024-03`, or its tag.
    pub label: String,
    /// The date of its commit, in UTC.
    #[schemars(with = "String")]
    pub date: Date,
    /// Whether its settings differ from those of the point before.
    pub settings_changed: bool,
    /// The estimate that its commit gets alone.
    #[serde(flatten)]
    pub estimate: Estimate,
}

/// A revision that has no point.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Skipped {
    /// Its month or tag.
    pub label: String,
    /// Its commit.
    pub commit: String,
    /// Why.
    pub error: String,
}

impl Request {
    /// Estimates the chosen revisions of `source`. It fails only if none of them can be estimated.
    pub fn run(&self, source: &Source, progress: &dyn Progress) -> Result<Trend> {
        let (log, all, tags_elsewhere) = moments::find(source, self, progress)?;
        // The counter remembers the blobs that it has scanned, and the estimator what it has trained.
        let mut tools: Option<(Counter, Estimator)> = None;
        let mut estimate = |revision: &Source| -> Result<_> {
            let settings = self.settings.resolve(revision)?;
            let changed = tools.as_ref().is_some_and(|(_, old)| *old.settings() != settings);
            let (counter, estimator) = match &mut tools {
                Some(tools) if !changed => tools,
                tools => tools.insert((Counter::new(&settings.count_options()), self.estimator(settings)?)),
            };
            let history = || log.history(revision, counter, &estimator.settings().exclude_authors);
            Ok((
                estimator.assess(&Project::measure_with(
                    revision,
                    estimator.settings(),
                    counter,
                    &Silent,
                    history,
                )?)?,
                changed,
            ))
        };
        let (available, chosen) = (all.len(), moments::spread(all, self.most));
        let (mut points, mut skipped, mut last, mut failure) = (Vec::new(), Vec::new(), None, None);
        progress.start("Estimating", chosen.len() as u64);
        for moments::Moment { date, label, commit, .. } in chosen {
            let revision = source.at(commit)?;
            match estimate(&revision) {
                Ok((estimate, settings_changed)) => {
                    points.push(Point { label, date, settings_changed, estimate });
                    last = Some(revision);
                }
                Err(cause) => skipped.push(Skipped {
                    label,
                    commit: commit.to_string(),
                    error: failure.insert(cause).to_string(),
                }),
            }
            progress.advance(1);
        }
        failure.filter(|_| points.is_empty()).map_or(Ok(()), Err)?;
        let misses_settings = source.directory().is_some()
            && last.is_some_and(|last| Settings::load(&last).ok() != Settings::load(source).ok());
        Ok(Trend {
            name: source.name().into(),
            by: self.by,
            available,
            tags_elsewhere,
            points,
            skipped,
            misses_settings,
        })
    }

    fn estimator(&self, settings: Settings) -> Result<Estimator> {
        Estimator::new(settings).map(|plain| if self.rebuild { plain.rebuilding(None) } else { plain })
    }
}

impl Trend {
    /// Whether every chosen revision could be read in full.
    pub fn is_complete(&self) -> bool {
        self.skipped.is_empty() && self.points.iter().all(|point| point.estimate.is_complete())
    }
}
