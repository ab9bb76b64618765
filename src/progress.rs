//! How a long job tells its caller how far it has come.

/// A listener that jobs call from any thread. Only the command line draws anything.
pub trait Progress: Sync {
    /// A stage of `total` steps begins.
    fn start(&self, _stage: &str, _total: u64) {}
    /// `steps` more are done.
    fn advance(&self, _steps: u64) {}
}

/// Ignores progress.
#[derive(Debug, Clone, Copy)]
pub struct Silent;

impl Progress for Silent {}
