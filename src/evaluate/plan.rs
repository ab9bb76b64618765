//! What to evaluate, and how to split the projects.

use super::Folds;
use crate::model::folds::renumber;
use crate::model::{Dataset, Learner};
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The fewest independent projects that can be cross-validated.
pub const FEWEST_PROJECTS: usize = 3;
/// With fewer groups than this, the default is to leave one out.
const LEAVE_ONE_OUT_BELOW: usize = 40;
const FOLDS: usize = 10;
/// The most folds times projects: every model is tuned afresh in each fold.
const MOST_WORK: usize = 250_000;

/// An evaluation to run.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    /// The models to try. The median is always added, as the baseline.
    pub learners: Vec<Learner>,
    /// How to split the projects.
    pub validation: Validation,
    /// Shuffles the groups into folds. Without it they are dealt in turn.
    pub seed: Option<u64>,
}

/// How to split the projects.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Validation {
    /// Ten folds, or leave-one-out under 40 groups.
    #[default]
    Automatic,
    /// This many folds.
    Folds(usize),
    /// A fold per group.
    LeaveOneOut,
    /// Each project is predicted from earlier ones. There is a finite time for each, in any unit.
    TimeOrder(Vec<f64>),
}

/// How the projects were split.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Several groups in each fold.
    KFold,
    /// One group in each fold.
    LeaveOneOut,
    /// Later projects predicted from earlier ones.
    TimeOrder,
}

impl Default for Plan {
    fn default() -> Self {
        Self { learners: Learner::ALL.to_vec(), validation: Validation::Automatic, seed: None }
    }
}

impl Plan {
    /// The splits of `data`, and their kind.
    pub fn folds(&self, data: &Dataset) -> (Folds, Method) {
        if let Validation::TimeOrder(times) = &self.validation {
            return (Folds::in_time_order(&data.groups, times, FOLDS), Method::TimeOrder);
        }
        let count = self.fold_count(data);
        match self.seed {
            _ if count == renumber(&data.groups).1 => {
                (Folds::leave_one_out(&data.groups), Method::LeaveOneOut)
            }
            Some(seed) => (Folds::shuffled(&data.groups, count, seed), Method::KFold),
            None => (Folds::interleaved(&data.groups, count), Method::KFold),
        }
    }

    /// Refuses data that is too little to evaluate, or too much.
    pub fn check(&self, data: &Dataset) -> Result<()> {
        data.check_limits()?;
        let groups = renumber(&data.groups).1;
        let fault = if groups < FEWEST_PROJECTS {
            format!(
                "cross-validation needs at least {FEWEST_PROJECTS} independent projects, and there are {groups}"
            )
        } else if self.fold_count(data) * data.len() > MOST_WORK {
            let most = MOST_WORK / data.len();
            format!(
                "{} projects can be split into at most {most} folds, as each fold trains every model",
                data.len()
            )
        } else if self.folds(data).0.splits.is_empty() {
            "no project has an earlier one, outside its own group, to learn from".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::Invalid(fault))
    }

    /// The same plan for the projects at `rows`.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut plan = self.clone();
        if let Validation::TimeOrder(times) = &mut plan.validation {
            *times = rows.iter().map(|&row| times[row]).collect();
        }
        plan
    }

    fn fold_count(&self, data: &Dataset) -> usize {
        let groups = renumber(&data.groups).1;
        match self.validation {
            Validation::Folds(count) => count.max(2).min(groups),
            Validation::LeaveOneOut => groups,
            Validation::Automatic if groups < LEAVE_ONE_OUT_BELOW && groups * data.len() <= MOST_WORK => {
                groups
            }
            Validation::Automatic | Validation::TimeOrder(_) => FOLDS,
        }
    }
}
