//! How a long job tells its caller how far it has come, and learns that it should stop.
//!
//! ```no_run
//! use see_estimate::{measure::Project, progress::Progress, source::Source};
//! use std::time::Instant;
//!
//! struct OneMinute(Instant);
//!
//! impl Progress for OneMinute {
//!     fn cancelled(&self) -> bool {
//!         self.0.elapsed().as_secs() >= 60
//!     }
//! }
//!
//! let source = Source::open(".".as_ref(), None)?;
//! let project = Project::measure(&source, &Default::default(), &OneMinute(Instant::now()))?;
//! # Ok::<(), see_estimate::Error>(())
//! ```

/// A listener that jobs call from any thread. Only the command line draws anything.
pub trait Progress: Sync {
    /// A stage of `total` steps begins.
    fn start(&self, _stage: &str, _total: u64) {}
    /// `steps` more are done.
    fn advance(&self, _steps: u64) {}
    /// Whether the result is no longer wanted. A count, and the reading of a history, then stop with [`Cancelled`].
    fn cancelled(&self) -> bool {
        false
    }
}

/// The error of a job that its [`Progress`] cancelled.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

impl crate::error::Cause for Cancelled {}

/// Ignores progress.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Progress for Silent {}
