//! A scanned portfolio.

use crate::calibration::Question;
use crate::count::Language;
use crate::estimate::Estimate;
use crate::quantity::{Effort, Forecast};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Many projects, each with its estimate, and their totals.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Portfolio {
    /// What the effort answers.
    pub question: Question,
    /// Of all the rows, less the duplicates.
    pub total: Total,
    /// The same for each group, the largest first. Empty if no row has a group.
    pub groups: Vec<GroupTotal>,
    /// The production code in each language, the largest first.
    pub languages: Vec<LanguageTotal>,
    /// The rows whose recorded effort lies far outside their range, the farthest first.
    pub outliers: Vec<Outlier>,
    /// In the order of the list, or by path.
    pub repositories: Vec<Row>,
    /// What lay in the scanned folders and is in no row.
    #[serde(flatten)]
    pub leftovers: Leftovers,
    /// The version and build of the program, which fixes the bundled calibration too.
    pub version: String,
    /// What the user set for every row.
    pub settings: BTreeMap<String, String>,
    /// Whether the projects' own settings counted.
    pub project_settings: bool,
}

/// One project.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Row {
    /// Its name, and its estimate or why there is none.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// Its path, or its URL without credentials.
    pub location: String,
    /// The revision that the list asked for.
    pub revision: Option<String>,
    /// The group that it is totalled in.
    pub group: Option<String>,
    /// Its organisation. The errors of one owner's projects are correlated.
    pub owner: String,
    /// What its list entry and its own settings changed.
    pub overrides: BTreeMap<String, String>,
    /// The row that stands for it in the totals, if another does.
    pub duplicate: Option<Duplicate>,
}

/// What became of a project.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Outcome {
    /// It could not be estimated.
    Failed {
        /// Its name.
        name: String,
        /// Why.
        error: String,
    },
    /// The estimate that it would get alone, under its name in the portfolio.
    Estimated(Box<Estimate>),
}

/// Why a row is left out of the totals.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Duplicate {
    /// The name of the row that is counted.
    pub of: String,
    /// How the two are related.
    pub kind: Kinship,
}

/// How a row is related to the one that stands for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kinship {
    /// It is at the same commit: a mirror, another clone or a second work tree.
    Mirror,
    /// Its whole history is in the other's.
    Earlier,
    /// It shares most of its history and its code.
    Fork,
    /// It has the same code.
    Copy,
    /// It is a folder of the other.
    Part,
}

/// The sum of some rows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Total {
    /// The rows that are in it.
    pub counted: usize,
    /// The rows that others stand for.
    pub duplicates: usize,
    /// The rows that have an error.
    pub failed: usize,
    /// Whether every row could be read in full.
    pub complete: bool,
    /// The effort, or null if no row has production code. `hours_per_day` is the rows' weighted mean.
    pub effort: Option<Effort>,
    /// The cost in each currency, of the rows that have a rate.
    pub costs: Vec<CostTotal>,
    /// Function points.
    pub function_points: f64,
    /// Physical lines of production code.
    pub code: u64,
    /// What git recorded, or null if no row has both production code and a usable history.
    pub recorded: Option<Recorded>,
}

/// The cost of the rows in one currency.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CostTotal {
    /// In capitals, or null for rates that name none.
    pub currency: Option<String>,
    /// The sum.
    #[serde(flatten)]
    pub amount: Forecast,
    /// The rows that are in it.
    pub repositories: usize,
}

/// The effort in git, beside the estimate of the same rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Recorded {
    /// The rows that have a usable history.
    pub repositories: usize,
    /// Their person-days. A person who commits to two of them on one day counts in both.
    pub person_days: u64,
    /// Their estimated person-days.
    pub estimated: Forecast,
}

/// The total of one group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GroupTotal {
    /// Its name, or null for the rows that have no group.
    pub name: Option<String>,
    /// Its total.
    #[serde(flatten)]
    pub total: Total,
}

/// The production code in one language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LanguageTotal {
    /// The language.
    #[schemars(with = "String")]
    pub language: Language,
    /// The counted rows that use it.
    pub repositories: usize,
    /// Physical lines of code.
    pub code: u64,
    /// Function points.
    pub function_points: f64,
    /// Each row's mean hours, shared out by function points. These add up to the total's mean.
    pub mean_hours: f64,
}

/// A row whose recorded effort is far from its estimate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Outlier {
    /// The row's name.
    pub name: String,
    /// The person-days in git.
    pub recorded: u64,
    /// The days that git was expected to record.
    pub estimated: Forecast,
}

/// Paths in the scanned folders that belong to no project.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Leftovers {
    /// Archives, which are never opened.
    pub archives: Vec<String>,
    /// Loose files, and folders with no code, which end in `/`.
    pub unassigned: Vec<String>,
}

impl Portfolio {
    /// The rows that are in the totals, each with its estimate.
    pub fn counted(&self) -> impl Iterator<Item = (&Row, &Estimate)> {
        self.repositories.iter().filter_map(|row| Some((row, row.counted()?)))
    }

    /// Whether every estimate can be set beside the days in git.
    pub fn is_comparable_with_git(&self) -> bool {
        self.counted().all(|(_, estimate)| estimate.is_comparable_with_git())
    }

    /// Whether any estimate is of time booked, which the days in git cannot confirm or refute.
    pub fn is_from_timesheets(&self) -> bool {
        self.counted().any(|(_, estimate)| estimate.calibration.is_from_timesheets())
    }
}

impl Row {
    /// Its name, which no other row has.
    pub fn name(&self) -> &str {
        match &self.outcome {
            Outcome::Failed { name, .. } => name,
            Outcome::Estimated(estimate) => &estimate.name,
        }
    }

    /// Its estimate, unless it failed.
    pub fn estimate(&self) -> Option<&Estimate> {
        match &self.outcome {
            Outcome::Failed { .. } => None,
            Outcome::Estimated(estimate) => Some(estimate),
        }
    }

    /// Why it failed, if it did.
    pub fn error(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Failed { error, .. } => Some(error),
            Outcome::Estimated(_) => None,
        }
    }

    /// Whether the totals lack nothing on its account.
    pub fn is_complete(&self) -> bool {
        self.duplicate.is_some() || self.estimate().is_some_and(Estimate::is_complete)
    }

    /// Its estimate, if that is in the totals.
    pub fn counted(&self) -> Option<&Estimate> {
        self.estimate().filter(|_| self.duplicate.is_none())
    }
}
