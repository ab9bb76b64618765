//! The effort behind one code base, or ahead of one that is only planned.
//!
//! ```no_run
//! use see_estimate::{estimate::Estimator, progress::Silent, settings::Settings, source::Source};
//!
//! let source = Source::open(".".as_ref(), None)?;
//! let estimate = Estimator::new(Settings::load(&source)?)?.estimate(&source, &Silent)?;
//! if let Some(effort) = estimate.effort {
//!     println!("{:.0} to {:.0} hours", effort.hours.low, effort.hours.high);
//! }
//! # Ok::<(), see_estimate::Error>(())
//! ```

pub(crate) mod breakdown;
mod cost;
mod estimator;
mod explanation;
mod planned;
mod plans;
mod result;
mod size;
pub(crate) mod sum;

pub use crate::backfire::{Ratio, Ratios};
pub use crate::calibration::{
    BadCalibration, Caveat, Clause, EffortUnit, Factor, InputValue, Mismatch, Origin, Question, Rule,
    Similar, SizeBasis,
};
pub use breakdown::{Breakdown, Part};
pub use cost::{AtConfidence, Budget, Cost, Schedule};
pub use estimator::Estimator;
pub use explanation::{CrossChecks, Explanation, Narrowing};
pub use planned::Planned;
pub use plans::{Expected, Plans};
pub use result::{AiAlternatives, Estimate, ModelEstimate};
pub use size::{LanguageSize, LeftOutLines, RatioSource, Rewrite, Size};

use crate::count::Language;
use crate::error::Cause;

/// Why a request for an estimate makes no sense.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields are")]
pub enum Refusal {
    #[error(
        "team_size {team} contradicts contributors {contributors}: full-time developers commit every month, so they \
         are all contributors"
    )]
    TeamSize { team: f64, contributors: f64 },
    #[error("availability must be at least 0.01")]
    Availability,
    #[error("budget and budget_hours are both set: give one")]
    TwoBudgets,
    #[error("budget is a sum of money, unlike budget_hours, so it needs a rate")]
    NoRate,
    #[error("lines need a language, such as Rust, to become function points")]
    NoLanguage,
    #[error("each of several counts of lines needs a language")]
    SeveralCounts,
    #[error("lines must be a whole number from 1 to 1e12, not {0}")]
    Lines(f64),
    #[error("{0} is not a language that programs are written in")]
    NotCode(Language),
}

impl Cause for Refusal {
    fn option(&self) -> Option<&'static str> {
        match self {
            Self::NoRate => Some("rate"),
            Self::NoLanguage => Some("language"),
            _ => None,
        }
    }
}
