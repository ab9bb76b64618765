//! An estimate.

use super::{AtConfidence, Breakdown, Budget, Cost, Explanation, Schedule, Size};
use crate::calibration::{Caveat, Factor, Origin, Question, Similar};
use crate::count::Problem;
use crate::functions::Functions;
use crate::measure::{History, Team, Unusable};
use crate::model::Learner;
use crate::quantity::Effort;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The size of a project and its effort.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The project's name.
    pub name: String,
    /// Its commit: for a work tree, the one that it is checked out from.
    pub commit: Option<String>,
    /// What the effort answers.
    pub question: Question,
    /// The effort, or null if there is no production code.
    pub effort: Option<Effort>,
    /// The size of the production code.
    pub size: Size,
    /// The team.
    pub team: Team,
    /// COCOMO II's published multipliers for the personnel ratings, which the effort includes.
    pub ratings: Vec<Factor>,
    /// What git recorded, or null if there is no usable history.
    pub history: Option<History>,
    /// Why there is none.
    pub no_history: Option<Unusable>,
    /// The hours with and without AI assistance, where its use is uncertain.
    pub ai_alternatives: Option<AiAlternatives>,
    /// The cost, if there is a rate.
    pub cost: Option<Cost>,
    /// The schedule, if there is a team size and the project is not tiny.
    pub schedule: Option<Schedule>,
    /// The effort at the chosen confidence.
    pub at_confidence: Option<AtConfidence>,
    /// The chance of staying within the budget.
    pub budget: Option<Budget>,
    /// The past projects behind the estimate.
    pub calibration: Origin,
    /// The model that gave it.
    pub model: Learner,
    /// Each model's own estimate.
    pub models: BTreeMap<Learner, ModelEstimate>,
    /// The most similar past projects.
    pub similar: Vec<Similar>,
    /// How the estimate came about.
    pub explanation: Option<Explanation>,
    /// What weakens it.
    pub caveats: Vec<Caveat>,
    /// What the counter has to say of the tree.
    pub notes: Vec<String>,
    /// Files that could not be counted.
    pub problems: Vec<Problem>,
    /// Its parts, if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breakdown: Option<Breakdown>,
    /// The itemised count of what is in it, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub functions: Option<Functions>,
    /// Whether it is of a work tree, which may differ from its commit.
    #[serde(skip)]
    pub on_disk: bool,
    /// Whether it has a repository that could not be opened, whose history was wanted.
    #[serde(skip)]
    pub(crate) lost_history: bool,
}

/// One model's estimate.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ModelEstimate {
    /// Its median, in hours.
    pub hours: f64,
    /// Its median relative error on past projects that it had not seen, knowing as much as here.
    pub mdmre: Option<f64>,
}

/// The median hours at both ends of AI assistance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AiAlternatives {
    /// With none.
    pub without: f64,
    /// With it throughout.
    pub with: f64,
}

impl Estimate {
    /// Whether every file, and the history if there is one, could be read.
    pub fn is_complete(&self) -> bool {
        self.problems.is_empty()
            && !self.lost_history
            && !matches!(self.no_history, Some(Unusable::Damaged(_)))
    }

    /// Whether its person-days mean the same as those recorded in git. Timesheets hold much that days with a commit
    /// do not, and other questions are not about the work done so far.
    pub fn is_comparable_with_git(&self) -> bool {
        self.question == Question::EffortToDate && !self.calibration.is_from_timesheets()
    }
}
