//! Past projects, and what they predict for a new one.
//!
//! A [`Calibration`] is a saved set of [`PastProject`]s. The [`bundled`] one is compiled in with its fits, and a
//! user's [`own`] is fitted when it is asked. Both are [`Evidence`].

pub mod bundled;
mod file;
pub mod inputs;
mod memo;
pub mod own;
mod past;
mod prediction;
pub mod repositories;
mod sample;
pub mod view;
mod written;

pub use file::{Calibration, EffortUnit, LeftOut, Method, SizeBasis};
pub use past::PastProject;
pub use prediction::{Aspect, Caveat, Clause, Factor, InputValue, Prediction, Rule, Similar};
pub use sample::Sample;
pub use view::{Question, View};

use crate::Result;
use crate::error::Cause;
use crate::measure::Project;
use crate::model::Learner;
use crate::table::Input;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Past projects that can be asked about a new one.
pub trait Evidence: std::fmt::Debug + Send + Sync {
    /// Which calibration this is.
    fn origin(&self) -> Origin;

    /// Its projects and their settings, whole.
    fn calibration(&self) -> &Calibration;

    /// The model that answers unless the user chooses another.
    fn default_learner(&self) -> Learner {
        Learner::Ensemble
    }

    /// The models that are shown beside the chosen one: the quick ones, and with `thorough` slower ones too.
    fn learners(&self, project: &Project, question: Question, thorough: bool) -> Vec<Learner>;

    /// One model's answer.
    fn predict(&self, project: &Project, question: Question, learner: Learner) -> Result<Prediction>;

    /// The `count` past projects that are most like `project`, and do not share its history.
    fn similar(&self, project: &Project, question: Question, count: usize) -> Vec<Similar>;

    /// How many times the bundled calibration's hours these projects took, and what weakens that figure.
    fn level(&self) -> Result<(f64, Option<Caveat>)> {
        Ok((1.0, None))
    }

    /// The hours in a day, if the projects call for another than the usual.
    fn hours_per_day(&self) -> Option<f64> {
        None
    }

    /// The columns that attributes can name.
    fn columns(&self) -> &[Input] {
        &[]
    }
}

/// A calibration, as a report names it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Origin {
    /// The file, or `None` for the bundled calibration.
    pub file: Option<String>,
    /// How many projects it has.
    pub projects: usize,
    /// How their size was measured.
    pub size: SizeBasis,
    /// What their effort is: days recorded in git, or hours from timesheets.
    pub unit: EffortUnit,
}

impl Origin {
    /// Whether its effort is time booked, which holds much that days with a commit do not.
    pub fn is_from_timesheets(&self) -> bool {
        self.unit == EffortUnit::Hours
    }
}

/// Why a file of past projects cannot be used as asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields are")]
pub enum BadCalibration {
    #[error("this is not a calibration: `calibrate effort` makes one from a table")]
    NotOne,
    #[error("this calibration is damaged: {0}")]
    Damaged(String),
    #[error(
        "its format is version {found}, which is newer than this program's {known}: upgrade cargo-see-estimate"
    )]
    Newer { found: u32, known: u32 },
    #[error(
        "there is nothing to learn from: it needs a size, a repository or an attribute beside the effort"
    )]
    OnlyEffort,
    #[error("no project in it was measured in its first two years, so it cannot say what new work takes")]
    NothingYoung,
    #[error("no project has the label `{0}`")]
    NoLabel(String),
    #[error("it holds no dates: evaluate its table in time order instead")]
    NoDates,
}

impl Cause for BadCalibration {}

/// Why a calibration cannot answer for a project.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields are")]
pub enum Mismatch {
    #[error("there is nothing to estimate from: give function points, lines or contributors")]
    NothingKnown,
    #[error("there is nothing to compare with the projects in {file}: give {wanted}")]
    NothingShared { file: String, wanted: String },
    #[error(
        "{file} measures size in `{column}`, which cannot be worked out from code, lines or function points: \
         give the attribute '{column}=VALUE'"
    )]
    OtherSize { file: String, column: String },
    #[error("the attribute `{0}` needs a calibration of your own that has that column")]
    NoColumns(String),
    #[error("the attribute `{name}` is not a column of the calibration, which has {columns}")]
    UnknownColumn { name: String, columns: String },
    #[error("the size {size} contradicts the attribute `{column}`, which makes it {stated}: give one")]
    TwoSizes { size: f64, column: String, stated: f64 },
    #[error("`{column}` cannot be {value}")]
    ImpossibleValue { column: String, value: String },
}

impl Cause for Mismatch {
    fn option(&self) -> Option<&'static str> {
        match self {
            Self::NothingKnown => Some("function_points"),
            Self::OtherSize { .. } => Some("attribute"),
            _ => None,
        }
    }
}
