//! Who worked on a source, and on which days.

pub mod agent;
pub mod assistance;
mod identity;
mod log;
mod opening;
mod summary;
mod work;

pub use log::{Log, SECONDS_PER_DAY};
pub use opening::Opening;

use crate::cache;
use crate::count::{Counter, Options};
use crate::source::Source;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The mean length of a year.
pub const DAYS_PER_YEAR: f64 = 365.25;

/// What git recorded about the work on a source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct History {
    /// Distinct pairs of a person and their local date.
    pub person_days: u64,
    /// Commits, less merges and those of bots.
    pub commits: u64,
    /// Authors, with their aliases merged.
    pub people: u64,
    /// The mean number of people who commit in an active month.
    pub contributors: f64,
    /// From the first commit to the last.
    pub age_years: f64,
    /// The share of the work done with AI assistance, from 0 to 1.
    pub ai_assistance: f64,
    /// Commits that name an AI agent.
    pub agent_commits: u64,
    /// The date of the first commit.
    #[schemars(with = "String")]
    pub first_commit: Date,
    /// The date of the last commit.
    #[schemars(with = "String")]
    pub last_commit: Date,
    /// Person-days in the 365 days up to the last commit.
    pub person_days_last_year: u64,
    /// The share of the person-days that are the most active person's.
    pub top_person_share: f64,
    /// The hash of the oldest commit on the first-parent line, which forks and mirrors share.
    pub root: String,
    /// How the code arrived.
    pub opening: Opening,
}

/// Why a source has no usable history.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Unusable {
    /// The user said not to read it.
    #[error("the history was not read")]
    Skipped,
    /// There is no repository.
    #[error("no git repository was found")]
    NoGit,
    /// Nobody has committed to the source.
    #[error("no person has committed here")]
    NoCommits,
    /// Histories are read for folders only.
    #[error("history is read for a folder, not for a single file")]
    File,
    /// Most of the history is missing.
    #[error("this is a shallow clone (`git fetch --unshallow` completes it)")]
    Shallow,
    /// The code was written before the history began.
    #[error(
        "most of the code was imported or moved here in one commit, so git does not show how it was built"
    )]
    Import,
    /// A commit could not be read.
    #[error("the history is damaged ({0})")]
    Damaged(String),
}

impl History {
    /// The history of `source`, from the user's cache if it is there. Follow it with [`Self::unless_imported`].
    pub fn read(source: &Source, options: &Options) -> Result<Self, Unusable> {
        let git = source.git().ok_or(Unusable::NoGit)?;
        let tip = summary::tip(source)?;
        let replaced: Vec<_> =
            git.repo.objects.replacements().map(|(old, new)| format!("{old}{new}")).collect();
        let key = (tip.to_string(), replaced, &git.prefix, summary::mailmap(source), options);
        let entry = cache::Entry::new("history", &key);
        if let Some(history) = entry.load() {
            return Ok(history);
        }
        let history = Log::read(git, &[tip])?.history(source, &Counter::new(options))?;
        if !history.opening.incomplete {
            entry.store(&history);
        }
        Ok(history)
    }

    /// Refuses the history if the code arrived in one piece. It has `production_lines` today, and the earliest
    /// year in its licence and changelog is `first_year`.
    pub fn unless_imported(self, production_lines: u64, first_year: Option<u16>) -> Result<Self, Unusable> {
        if opening::is_import(&self, production_lines, first_year) { Err(Unusable::Import) } else { Ok(self) }
    }
}

impl From<crate::Error> for Unusable {
    fn from(error: crate::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
