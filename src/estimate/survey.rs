//! Everything that an estimate reads from a source.

use super::Unrecognised;
use crate::Result;
use crate::calibration::Profile;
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
        let counter = Counter::new(&options)?;
        let history = || {
            if settings.history == Some(false) {
                Err(Unusable::Skipped)
            } else {
                History::read(source, &options)
            }
        };
        let (history, count) = rayon::join(history, || counter.count(source, progress));
        Ok(Self::new(source, count?, history))
    }

    /// From a count and a history that are at hand.
    pub fn new(source: &Source, count: Count, history: Result<History, Unusable>) -> Self {
        let profile = Profile::of(source, &count);
        Self {
            name: source.name().to_owned(),
            commit: source.git().and_then(|git| git.commit).map(|commit| commit.to_string()),
            on_disk: source.directory().is_some(),
            history: history
                .and_then(|history| history.unless_imported(profile.code, profile.upkeep.first_year())),
            unrecognised: Unrecognised::of(source, &count, profile.files),
            count,
            profile,
        }
    }
}
