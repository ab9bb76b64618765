//! Folds, error measures and significance tests.

mod measures;
mod predictions;
mod spread;

pub use crate::model::folds::{Folds, Split};
pub use crate::model::stats::{median, quantile};
pub use measures::{Measures, log_errors};
pub use predictions::{out_of_fold, out_of_fold_with};
pub use spread::Spread;
