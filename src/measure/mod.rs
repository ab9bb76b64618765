//! One description of a project, which every later stage reads.
//!
//! ```no_run
//! use see_estimate::{measure::Project, progress::Silent, settings::Settings, source::Source};
//!
//! let source = Source::open(".".as_ref(), None)?;
//! let project = Project::measure(&source, &Settings::load(&source)?, &Silent)?;
//! println!("{:?} people commit in a month", project.team.contributors.value);
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod code;
mod paperwork;
mod team;

pub use crate::history::{History, Opening, Unusable};
pub use code::{Code, Unrecognised};
pub use paperwork::Paperwork;
pub use team::{Attribute, Provenance, Team};

use crate::Result;
use crate::cocomo::{Driver, Rating};
use crate::count::{Count, Counter, Language};
use crate::progress::Progress;
use crate::settings::{Settings, Value};
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What is known of a project, be it built, planned, or a row of a calibration. Any of it may be unknown.
///
/// Its serialised form is what a calibration stores: the size, and the team's values.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Project {
    /// What a report calls it.
    #[serde(skip)]
    pub name: String,
    /// Its code, as we measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Code>,
    /// Its function points, as the user counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_points: Option<f64>,
    /// Its lines, as the user counts them.
    #[serde(skip)]
    pub lines: Option<f64>,
    /// The logical lines that are planned in each language, where it has no code yet.
    #[serde(skip)]
    pub planned: BTreeMap<Language, u64>,
    /// Its team.
    #[serde(flatten, with = "team::stored")]
    pub team: Team,
    /// The team's COCOMO II ratings.
    #[serde(skip)]
    pub ratings: BTreeMap<Driver, Rating>,
    /// Its values for other columns of the user's own calibration.
    #[serde(skip)]
    pub attributes: BTreeMap<String, Value>,
    /// Its commit: for a work tree, the one that it is checked out from.
    #[serde(skip)]
    pub commit: Option<String>,
    /// Whether it was read from disk, and so with any uncommitted edits.
    #[serde(skip)]
    pub on_disk: bool,
    /// Whether it has a repository that could not be opened.
    #[serde(skip)]
    pub damaged: bool,
    /// The lines of each file.
    #[serde(skip)]
    pub count: Arc<Count>,
    /// The text files that may be code in a language that we do not know.
    #[serde(skip)]
    pub unrecognised: Vec<Unrecognised>,
    /// What git recorded, or why that cannot be used. `None` where there is no source to read.
    #[serde(skip)]
    pub history: Option<Result<History, Unusable>>,
}

impl Project {
    /// Counts `source` while its history is read. What `settings` state of the team overrides that history.
    pub fn measure(source: &Source, settings: &Settings, progress: &dyn Progress) -> Result<Self> {
        let options = settings.count_options();
        let history = || History::read(source, &options, &settings.exclude_authors, progress);
        Self::measure_with(source, settings, &Counter::new(&options), progress, history)
    }

    /// The same with a counter that is at hand. `history` is called unless the settings turn it off.
    pub(crate) fn measure_with(
        source: &Source,
        settings: &Settings,
        counter: &Counter,
        progress: &dyn Progress,
        history: impl FnOnce() -> Result<History, Unusable> + Send,
    ) -> Result<Self> {
        let history = || if settings.history == Some(false) { Err(Unusable::Skipped) } else { history() };
        let (history, count) = rayon::join(history, || counter.count(source, progress));
        if progress.cancelled() {
            return Err(crate::progress::Cancelled.into());
        }
        let (project, count) = (Self::stated(source.name(), settings), count?);
        let code = Code::measure(source, &count);
        let history = history.and_then(|it| it.unless_imported(code.code, code.paperwork.first_year()));
        Ok(project.counted(source, count, code, history))
    }

    /// The same project, with what was read of `source`.
    pub(crate) fn counted(
        self,
        source: &Source,
        count: Count,
        code: Code,
        history: Result<History, Unusable>,
    ) -> Self {
        Self {
            commit: source.git().and_then(|git| git.commit).map(|commit| commit.to_string()),
            on_disk: source.directory().is_some(),
            damaged: source.git_fault().is_some(),
            unrecognised: Unrecognised::find(&count, code.files),
            team: self.team.or_recorded(history.as_ref().ok()),
            code: Some(code),
            count: count.into(),
            history: Some(history),
            ..self
        }
    }

    /// A project of which only `settings` speak.
    pub(crate) fn stated(name: &str, settings: &Settings) -> Self {
        Self {
            name: name.to_owned(),
            team: Team::stated(settings),
            ratings: settings.ratings.clone(),
            attributes: settings.attributes.clone(),
            ..Self::default()
        }
    }

    /// What git recorded, if that can be used.
    pub fn recorded(&self) -> Option<&History> {
        self.history.as_ref()?.as_ref().ok()
    }

    /// The logical lines of production code in each language, measured or planned, if there are any.
    pub fn logical(&self) -> Option<&BTreeMap<Language, u64>> {
        Some(self.code.as_ref().map_or(&self.planned, |code| &code.logical)).filter(|lines| !lines.is_empty())
    }
}
