//! Cross-validation: folds, error measures, ranges and significance tests.

mod measures;
mod spread;
mod validation;

pub use crate::model::Folds;
pub use crate::model::stats::{median, quantile};
pub use measures::{Measures, Record, log_errors};
pub use spread::{Spread, Spreads};
pub use validation::{
    Evaluation, FEWEST_PROJECTS, Method, Plan, Score, Validation, coverage, out_of_fold, out_of_fold_with,
    ranges, run,
};
