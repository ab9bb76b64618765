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

mod answer;
pub mod breakdown;
mod check;
mod estimator;
mod explanation;
mod planned;
mod planning;
mod plans;
mod result;
mod size;
pub mod sum;
mod survey;
mod team;

pub use estimator::Estimator;
pub use explanation::{CrossChecks, Explanation, Narrowing};
pub use planned::Planned;
pub use planning::{AtConfidence, Budget, Cost, Schedule};
pub use plans::{Expected, Plans};
pub use result::{AiAlternatives, Estimate, ModelEstimate};
pub use size::{LanguageSize, LeftOutLines, Rewrite, Size, Unrecognised};
pub use survey::Survey;
pub use team::{Attribute, Provenance, Team};
