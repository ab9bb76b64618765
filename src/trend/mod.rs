//! Size and effort over a repository's history, with no checkout.

mod moments;

pub use moments::{Choice, Step};

use crate::count::Counter;
use crate::estimate::{Estimate, Estimator};
use crate::history::Log;
use crate::measure::Project;
use crate::progress::{Progress, Silent};
use crate::settings::Settings;
use crate::source::Source;
use crate::{Error, Result};
use jiff::civil::Date;
use moments::{Moment, Moments};
use schemars::JsonSchema;
use serde::Serialize;

/// The estimates of one source at several revisions.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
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
}

/// One revision.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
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
pub struct Skipped {
    /// Its month or tag.
    pub label: String,
    /// Its commit.
    pub commit: String,
    /// Why.
    pub error: String,
}

impl Trend {
    /// Estimates the chosen revisions of `source`. `settings` gives each one's, and `estimator` applies them.
    pub fn of(
        source: &Source,
        choice: &Choice,
        settings: impl Fn(&Source) -> Result<Settings>,
        estimator: impl Fn(Settings) -> Result<Estimator>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let Moments { log, chosen, available, tags_elsewhere } = Moments::find(source, choice)?;
        let mut walk = Walk { log, tools: None };
        let (mut points, mut skipped) = (Vec::new(), Vec::new());
        progress.start("Estimating", chosen.len() as u64);
        for moment in chosen {
            let revision = source.at(moment.commit)?;
            match settings(&revision).and_then(|found| walk.point(&moment, &revision, found, &estimator)) {
                Ok(point) => points.push(point),
                Err(cause) => skipped.push(Skipped {
                    label: moment.label,
                    commit: moment.commit.to_string(),
                    error: cause.to_string(),
                }),
            }
            progress.advance(1);
        }
        if let (true, Some(last)) = (points.is_empty(), skipped.last()) {
            return Err(Error::Invalid(last.error.clone()));
        }
        Ok(Self { name: source.name().to_owned(), by: choice.by, available, tags_elsewhere, points, skipped })
    }

    /// Whether `source` is a work tree whose settings are not those of the last point.
    pub fn misses_settings_of(&self, source: &Source) -> bool {
        let last = || source.at(self.points.last()?.estimate.commit.as_ref()?.parse().ok()?).ok();
        source.directory().is_some()
            && last().is_some_and(|last| Settings::load(&last).ok() != Settings::load(source).ok())
    }

    /// Whether every chosen revision could be read in full.
    pub fn is_complete(&self) -> bool {
        self.skipped.is_empty() && self.points.iter().all(|point| point.estimate.is_complete())
    }
}

/// What one point hands on to the next.
struct Walk {
    log: Log,
    /// The counter remembers the blobs that it has scanned, and the estimator what it has trained.
    tools: Option<(Counter, Estimator)>,
}

impl Walk {
    fn point(
        &mut self,
        moment: &Moment,
        revision: &Source,
        settings: Settings,
        estimator: impl Fn(Settings) -> Result<Estimator>,
    ) -> Result<Point> {
        let settings_changed = self.tools.as_ref().is_some_and(|(_, old)| *old.settings() != settings);
        let (counter, estimator) = match &mut self.tools {
            Some(tools) if !settings_changed => tools,
            tools => {
                let (options, estimator) = (settings.count_options(), estimator(settings)?);
                let kept = tools.take().filter(|(_, old)| old.settings().count_options() == options);
                let counter = kept.map_or_else(|| Counter::new(&options), |(counter, _)| counter);
                tools.insert((counter, estimator))
            }
        };
        let history = || self.log.history(revision, counter);
        let project = Project::measure_with(revision, estimator.settings(), counter, &Silent, history)?;
        let estimate = estimator.assess(&project)?;
        Ok(Point { label: moment.label.clone(), date: moment.date, settings_changed, estimate })
    }
}
