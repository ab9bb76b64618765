//! Cross-validation: folds, error measures, ranges and significance tests.

mod evaluation;
mod measures;
mod plan;
mod predictions;
pub mod replication;
mod significance;
mod spread;
mod spreads;

pub use crate::model::folds::{Folds, Split};
pub use crate::model::stats::{median, quantile};
pub use evaluation::{Evaluation, Score, coverage, ranges, run};
pub use measures::{Measures, log_errors};
pub use plan::{FEWEST_PROJECTS, Method, Plan, Validation};
pub(crate) use predictions::out_of_fold_reporting;
pub use predictions::{out_of_fold, out_of_fold_with};
pub use significance::{MannWhitney, Record};
pub use spread::Spread;
pub use spreads::Spreads;
