//! Everything that an estimate reads from a source.

use super::Unrecognised;
use crate::Result;
use crate::calibration::{Profile, Reading};
use crate::count::{Count, Counter};
use crate::history::{History, Unusable};
use crate::progress::Progress;
use crate::settings::Settings;
use crate::source::Source;

/// A source's count, profile and history.
#[derive(Debug, Clone)]
pub struct Survey {
    /// What a report calls it.
    pub name: String,
    /// Its commit: for a work tree, the one that it is checked out from.
    pub commit: Option<String>,
    /// Whether it was read from disk, and so with any uncommitted edits.
    pub on_disk: bool,
    /// Its lines.
    pub count: Count,
    /// What the models see of its files.
    pub profile: Profile,
    /// The text files that may be code in a language that we do not know.
    pub unrecognised: Vec<Unrecognised>,
    /// What git recorded.
    pub history: Result<History, Unusable>,
}

impl Survey {
    /// Counts `source` while its history is read.
    pub fn take(source: &Source, settings: &Settings, progress: &dyn Progress) -> Result<Self> {
        let options = settings.count_options();
        Self::take_with(source, settings, &Counter::new(&options), progress, || {
            History::read(source, &options)
        })
    }

    /// The same with a counter that is at hand. `history` is called unless the settings turn it off.
    pub fn take_with(
        source: &Source,
        settings: &Settings,
        counter: &Counter,
        progress: &dyn Progress,
        history: impl FnOnce() -> Result<History, Unusable> + Send,
    ) -> Result<Self> {
        let history = || if settings.history == Some(false) { Err(Unusable::Skipped) } else { history() };
        let Reading { count, profile, history } = Reading::take(source, counter, progress, history)?;
        Ok(Self {
            name: source.name().to_owned(),
            commit: source.git().and_then(|git| git.commit).map(|commit| commit.to_string()),
            on_disk: source.directory().is_some(),
            history,
            unrecognised: Unrecognised::of(source, &count, profile.files),
            count,
            profile,
        })
    }
}
