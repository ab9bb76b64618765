//! Settings: flags first, then `see-estimate.toml`, then Cargo metadata.

use crate::count::{self, Language, Role};
use crate::model::Learner;
use crate::quantity::{Confidence, Contributors, DayLength, Fraction, Positive, TeamSize, Years};
use crate::source::Source;
use crate::{Result, change, table};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Everything that a settings file can say. What it leaves out is `None` or empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Paths to leave out, in gitignore syntax.
    pub exclude: Vec<String>,
    /// Extensions or file names, and the language that each stands for.
    pub languages: BTreeMap<String, Language>,
    /// Paths in gitignore syntax, by the role that they are to have.
    pub roles: BTreeMap<Role, Vec<String>>,
    /// `false` leaves git's history unread.
    pub history: Option<bool>,
    /// The mean number of people who commit in an active month.
    pub contributors: Option<Contributors>,
    /// Full-time people.
    pub team_size: Option<TeamSize>,
    /// From the first commit to the last.
    pub age_years: Option<Years>,
    /// The share of the work done with AI assistance.
    pub ai_assistance: Option<Fraction>,
    /// The model that gives the estimate.
    pub model: Option<Learner>,
    /// A file that `calibrate effort` wrote.
    pub calibration: Option<String>,
    /// `calibrated`, `classic`, or a file that `calibrate ratios` wrote.
    pub ratios: Option<String>,
    /// The hours in a person-day.
    pub hours_per_day: Option<DayLength>,
    /// The cost of an hour.
    pub rate: Option<Positive>,
    /// The currency of `rate` and `budget`.
    pub currency: Option<String>,
    /// Also report the effort that suffices with this confidence, in percent.
    pub confidence: Option<Confidence>,
    /// How to read a table of past projects.
    pub import: table::Overrides,
    /// Sizes and gates for changes.
    pub diff: change::Options,
}

impl Settings {
    /// The settings that `source` holds.
    pub fn load(_source: &Source) -> Result<Self> {
        Ok(Self::default())
    }

    /// The part that steers counting.
    pub fn count_options(&self) -> count::Options {
        count::Options {
            exclude: self.exclude.clone(),
            languages: self.languages.clone(),
            roles: self.roles.clone(),
        }
    }
}
