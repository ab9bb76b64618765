//! Settings: flags first, then `see-estimate.toml`, then Cargo metadata.

pub mod diff;
pub(crate) mod functions;
mod linked;
mod load;

pub use crate::model::Learner;
pub use crate::table::{BadValue, Decimal, Overrides, UnclearTable, Unit};
pub use linked::Linked;
pub use load::{FILE_NAME, UserSettings};

pub use crate::cocomo::{Driver, Rating};
use crate::count::{self, Language, Role};
use crate::quantity::{Confidence, Contributors, DayLength, Fraction, Positive, TeamSize, Years};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The commented file that `init` writes.
pub const TEMPLATE: &str = include_str!("template.toml");

/// Why a file that the settings name cannot be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// A project's own settings may name only its own files.
    #[error("the settings name `{0}`, which is outside the project: move it in, or name it with a flag")]
    Outside(String),
    /// It is not on the disk.
    #[error("the settings name `{0}`, which is not there")]
    Missing(String),
    /// It is not in the revision. The second field is the setting.
    #[error(
        "the settings name `{0}`, which is not committed in the revision being read: commit it, or give it yourself"
    )]
    NotCommitted(String, &'static str),
    /// It is a link that leaves the project.
    #[error(
        "this link is absolute or leads outside the project, so it is not followed: copy the file in, or name it with \
         a flag and ignore the project's settings"
    )]
    LeadsOutside,
    /// It is a link that never reaches a file.
    #[error("this link leads in a circle")]
    Circle,
    /// Reading it failed, for this reason.
    #[error("{0}")]
    Unreadable(String),
}

impl crate::error::Cause for LinkError {
    fn option(&self) -> Option<&'static str> {
        if let Self::NotCommitted(_, setting) = self { Some(setting) } else { None }
    }
}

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
    /// Authors whose commits are no work, by name or address. `*` stands for any text.
    #[serde(alias = "exclude-authors", skip_serializing_if = "Vec::is_empty")]
    pub exclude_authors: Vec<String>,
    /// The mean number of people who commit in an active month.
    pub contributors: Option<Contributors>,
    /// Full-time people.
    #[serde(alias = "team-size")]
    pub team_size: Option<TeamSize>,
    /// From the first commit to the last.
    #[serde(alias = "age-years")]
    pub age_years: Option<Years>,
    /// The share of the work done with AI assistance.
    #[serde(alias = "ai-assistance")]
    pub ai_assistance: Option<Fraction>,
    /// COCOMO II's personnel ratings.
    pub ratings: BTreeMap<Driver, Rating>,
    /// This project's values for other columns of the user's own calibration.
    pub attributes: BTreeMap<String, Value>,
    /// The model that gives the estimate.
    pub model: Option<Learner>,
    /// A file that `calibrate effort` wrote.
    pub calibration: Option<Linked>,
    /// `calibrated`, `classic`, or a file that `calibrate ratios` wrote.
    pub ratios: Option<Linked>,
    /// The hours in a person-day.
    #[serde(alias = "hours-per-day")]
    pub hours_per_day: Option<DayLength>,
    /// The share of their working time that the team gives to this project.
    pub availability: Option<Fraction>,
    /// The cost of an hour.
    pub rate: Option<Positive>,
    /// The currency of `rate` and `budget`.
    pub currency: Option<String>,
    /// Also report the effort that suffices with this confidence, in percent.
    pub confidence: Option<Confidence>,
    /// Also report the chance of staying within this sum of money.
    pub budget: Option<Positive>,
    /// Also report the chance of staying within these hours.
    #[serde(alias = "budget-hours")]
    pub budget_hours: Option<Positive>,
    /// How to read a table of past projects.
    pub import: Overrides,
    /// Sizes and gates for changes.
    pub diff: diff::Options,
    /// Corrections to the itemised count.
    pub functions: functions::Corrections,
}

/// An attribute's value, as a user types it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number or text")]
pub enum Value {
    /// A number.
    Number(f64),
    /// A rating, a category, or a number as text.
    Text(String),
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

impl Settings {
    /// These settings, with `weaker` filling in what they leave out. Lists and maps are joined.
    pub fn or(self, weaker: Self) -> Self {
        fn joined<K: Ord, V>(stronger: BTreeMap<K, V>, weaker: BTreeMap<K, V>) -> BTreeMap<K, V> {
            weaker.into_iter().chain(stronger).collect()
        }
        Self {
            // In gitignore syntax the last match wins.
            exclude: [weaker.exclude, self.exclude].concat(),
            languages: joined(self.languages, weaker.languages),
            roles: joined(self.roles, weaker.roles),
            history: self.history.or(weaker.history),
            exclude_authors: [weaker.exclude_authors, self.exclude_authors].concat(),
            contributors: self.contributors.or(weaker.contributors),
            team_size: self.team_size.or(weaker.team_size),
            age_years: self.age_years.or(weaker.age_years),
            ai_assistance: self.ai_assistance.or(weaker.ai_assistance),
            ratings: joined(self.ratings, weaker.ratings),
            attributes: joined(self.attributes, weaker.attributes),
            model: self.model.or(weaker.model),
            calibration: self.calibration.or(weaker.calibration),
            ratios: self.ratios.or(weaker.ratios),
            hours_per_day: self.hours_per_day.or(weaker.hours_per_day),
            availability: self.availability.or(weaker.availability),
            rate: self.rate.or(weaker.rate),
            currency: self.currency.or(weaker.currency),
            confidence: self.confidence.or(weaker.confidence),
            budget: self.budget.or(weaker.budget),
            budget_hours: self.budget_hours.or(weaker.budget_hours),
            import: self.import.over(&weaker.import),
            diff: self.diff.or(weaker.diff),
            functions: self.functions.or(weaker.functions),
        }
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
