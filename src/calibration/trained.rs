//! A model together with its out-of-fold errors.

use crate::evaluate::{Measures, Plan, Spread, Spreads, out_of_fold_reporting};
use crate::model::{Dataset, Learner};
use crate::progress::Progress;
use serde::{Deserialize, Serialize};

/// The log deviation of a guess, for data too small to have any out-of-fold error: a factor of 3.6 at 80%.
const UNTESTED_DEVIATION: f64 = 1.0;

/// How a learner did on projects that it had not seen.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Errors {
    /// Their distribution.
    pub spreads: Spreads,
    /// Their measures.
    pub measures: Measures,
}

impl Errors {
    /// Cross-validates `learner` on `data`.
    pub fn of(learner: Learner, data: &Dataset, progress: &dyn Progress) -> Self {
        let predicted = out_of_fold(learner, data, progress);
        Self {
            spreads: Spreads::of(&data.effort, &predicted)
                .unwrap_or_else(|| Spread::log_normal(UNTESTED_DEVIATION).into()),
            measures: Measures::of(&data.effort, &predicted),
        }
    }
}

/// Each project's effort by a model that saw nothing of its group, in the default folds.
pub fn out_of_fold(learner: Learner, data: &Dataset, progress: &dyn Progress) -> Vec<f64> {
    out_of_fold_reporting(learner, data, &Plan::default().folds(data).0, progress)
}
