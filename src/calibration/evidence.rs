//! What the bundled calibration and a user's own have in common.

use super::{Caveat, EffortUnit, Facts, Prediction, Question, Similar, SizeBasis};
use crate::Result;
use crate::model::Learner;
use crate::quantity::Interval;
use crate::settings::Settings;
use crate::table::Input;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A project whose effort is wanted.
#[derive(Debug, Clone)]
pub struct Case<'a> {
    /// What is asked.
    pub question: Question,
    /// Its size and team.
    pub facts: Facts,
    /// Its function points under the user's choice of ratios.
    pub reported_points: Option<Interval>,
    /// Its lines as the user gave them, where it has no code yet.
    pub planned_lines: Option<f64>,
    /// Its first commit, so that it is not compared with itself.
    pub root: Option<&'a str>,
    /// Its team size, ratings and other attributes.
    pub settings: &'a Settings,
    /// The hours in one of its person-days.
    pub hours_per_day: f64,
}

/// A calibration, as a report names it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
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

/// Past projects that can be asked about a new one.
pub trait Evidence: std::fmt::Debug + Send + Sync {
    /// Which calibration this is.
    fn origin(&self) -> Origin;

    /// The model that answers unless the user chooses another.
    fn default_learner(&self) -> Learner {
        Learner::Ensemble
    }

    /// The models that are shown beside the chosen one: the quick ones, and with `thorough` slower ones too.
    fn learners(&self, case: &Case<'_>, thorough: bool) -> Vec<Learner>;

    /// One model's answer.
    fn predict(&self, learner: Learner, case: &Case<'_>) -> Result<Prediction>;

    /// The `count` past projects that are most like the case.
    fn similar(&self, case: &Case<'_>, count: usize) -> Vec<Similar>;

    /// How many times the bundled calibration's hours these projects took.
    fn level(&self) -> Result<f64> {
        Ok(1.0)
    }

    /// What weakens that level, if anything does.
    fn level_caveat(&self) -> Option<Caveat> {
        None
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
