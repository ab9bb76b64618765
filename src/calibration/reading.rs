//! The code and the history of a source, read in one way for past projects and for new ones.

use super::Profile;
use crate::Result;
use crate::count::{Count, Counter};
use crate::history::{History, Unusable};
use crate::progress::Progress;
use crate::source::Source;

/// A source's count, what the models see of it, and its history unless that began with an import.
pub(crate) struct Reading {
    pub count: Count,
    pub profile: Profile,
    pub history: Result<History, Unusable>,
}

impl Reading {
    /// Counts `source` while `history` runs.
    pub fn take(
        source: &Source,
        counter: &Counter,
        progress: &dyn Progress,
        history: impl FnOnce() -> Result<History, Unusable> + Send,
    ) -> Result<Self> {
        let (history, count) = rayon::join(history, || counter.count(source, progress));
        let count = count?;
        let profile = Profile::of(source, &count);
        let history = history.and_then(|it| it.unless_imported(profile.code, profile.upkeep.first_year()));
        Ok(Self { count, profile, history })
    }
}
