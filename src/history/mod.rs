//! Who worked on a source, and on which days.

pub mod agent;
mod aliases;
pub mod assistance;
mod clock;
mod commits;
mod identity;
mod opening;
mod work;

pub use clock::{SECONDS_PER_DAY, possible_date};
pub use commits::{Log, object_state};
pub use opening::Opening;

use crate::count::{Counter, Options, is_translated};
use crate::source::{Git, Source};
use crate::{
    cache,
    progress::{Progress, Silent},
};
use commits::Commit;
use gix::ObjectId;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The mean length of a year.
pub const DAYS_PER_YEAR: f64 = 365.25;

/// What git recorded about the work on a source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// The clone has the commits, but not what each of them changed.
    #[error(
        "this clone lacks the earlier trees that a folder's history needs (a clone with `--filter=blob:none` has them)"
    )]
    Treeless,
    /// The code was written before the history began.
    #[error(
        "most of the code was imported or moved here in one commit, so git does not show how it was built"
    )]
    Import,
    /// A commit could not be read.
    #[error("the history is damaged ({0})")]
    Damaged(String),
}

impl crate::error::Cause for Unusable {}

impl History {
    /// The history of `source`, from the user's cache if it is there. Follow it with [`Self::unless_imported`].
    pub(crate) fn read(
        source: &Source,
        options: &Options,
        excluded: &[String],
        progress: &dyn Progress,
    ) -> Result<Self, Unusable> {
        let (git, tip) = tip(source)?;
        let key = (tip.to_string(), object_state(git), &git.prefix, mailmap(source), options, excluded);
        let entry = cache::Entry::new("history", &key);
        if let Some((history, _)) = entry.load().filter(|&(_, expiry): &(_, i64)| clock::horizon() < expiry) {
            return Ok(history);
        }
        let log = Log::read_with_progress(git, &[tip], progress)?;
        let history = log.history_since(source, &Counter::new(options), excluded, None, progress)?;
        if !history.opening.incomplete {
            // A date that is too far ahead to be believed today will be believed in time.
            let days = log.ancestry(tip).flat_map(|commit| [commit.authored, clock::day(commit.committed)]);
            entry.store(&(&history, days.filter(|&day| day > clock::horizon()).min().unwrap_or(i64::MAX)));
        }
        Ok(history)
    }

    /// Refuses the history if the code arrived in one piece. It has `production_lines` today, and the earliest
    /// year in its licence and changelog is `first_year`.
    pub(crate) fn unless_imported(
        self,
        production_lines: u64,
        first_year: Option<u16>,
    ) -> Result<Self, Unusable> {
        if opening::is_import(&self, production_lines, first_year) { Err(Unusable::Import) } else { Ok(self) }
    }
}

impl Log {
    /// The history of `source`, whose commit this log must reach. `counter` measures the opening commits, and
    /// `excluded` has the patterns of the authors to leave out.
    pub fn history(
        &self,
        source: &Source,
        counter: &Counter,
        excluded: &[String],
    ) -> Result<History, Unusable> {
        self.history_since(source, counter, excluded, None, &Silent)
    }

    /// The same, of only the commits that `earlier` lacks.
    pub fn history_since(
        &self,
        source: &Source,
        counter: &Counter,
        excluded: &[String],
        earlier: Option<ObjectId>,
        progress: &dyn Progress,
    ) -> Result<History, Unusable> {
        let (git, tip) = tip(source)?;
        let mainline = self.lineage(tip);
        // Paths cost ten times as much as the rest of a history, and only translations call for them.
        let changes = self.ever_has(&mainline, is_translated).then(|| self.changes(progress));
        let mut work = work::up_to(self, tip, changes, &mailmap(source), excluded);
        let old: BTreeSet<_> =
            earlier.iter().flat_map(|&id| self.ancestry(id)).map(|commit| commit.id.0).collect();
        work.retain(|work| !old.contains(&work.commit));
        let days = work::person_days(&work);
        let (first, last) = days.first().zip(days.last()).ok_or(Unusable::NoCommits)?;
        let instructed = instructed_since(git, &mainline).filter(|&day| day >= agent::FIRST_DAY);
        let first_sign =
            days.iter().find(|work| work.by_agent).map(|work| work.day).into_iter().chain(instructed).min();
        let mut opening =
            Opening::of(source, self, &mainline, counter, first_sign.map(|day| day - first.day));
        opening.incomplete |= changes.is_some_and(|changes| changes.incomplete);

        let mut by_person = BTreeMap::<_, u64>::new();
        let mut by_month = BTreeMap::<_, BTreeSet<_>>::new();
        for work in &days {
            *by_person.entry(work.person).or_default() += 1;
            by_month.entry(clock::date(work.day).first_of_month()).or_default().insert(work.person);
        }
        Ok(History {
            person_days: days.len() as u64,
            commits: work::commits(&work),
            people: by_person.len() as u64,
            contributors: by_month.values().map(BTreeSet::len).sum::<usize>() as f64 / by_month.len() as f64,
            age_years: (last.day - first.day) as f64 / DAYS_PER_YEAR,
            ai_assistance: assistance::level(&days, instructed),
            agent_commits: work::commits(work.iter().filter(|work| work.by_agent)),
            first_commit: clock::date(first.day),
            last_commit: clock::date(last.day),
            person_days_last_year: days.iter().filter(|work| work.day > last.day - 365).count() as u64,
            top_person_share: by_person.values().max().map_or(0.0, |&most| most as f64 / days.len() as f64),
            root: mainline.first().map_or(tip, |commit| commit.id.0).to_string(),
            opening,
        })
    }
}

/// The source's repository and commit, if it is a folder and all of its history is there.
pub fn tip(source: &Source) -> Result<(&Git, ObjectId), Unusable> {
    let git = source.git().ok_or(Unusable::NoGit)?;
    let tip = git.commit.ok_or(Unusable::NoCommits)?;
    match git.repo.to_thread_local().is_shallow() {
        _ if !source.only().is_empty() => Err(Unusable::File),
        Ok(false) => Ok((git, tip)),
        Ok(true) => Err(Unusable::Shallow),
        Err(cause) => Err(Unusable::Damaged(cause.to_string())),
    }
}

/// Only the tree's own `.mailmap`: one named by git's configuration would make results differ between machines.
fn mailmap(source: &Source) -> String {
    crate::files::decode(&source.top().read(".mailmap").ok().flatten().unwrap_or_default()).into_owned()
}

/// The day since which the repository has had instructions for agents, if it has them now.
fn instructed_since(git: &Git, mainline: &[&Commit]) -> Option<i64> {
    let repo = git.repo.to_thread_local();
    let instructed = |commit: &Commit| {
        let mut trees = commit.tree.iter().chain([&commit.root]).filter_map(|id| repo.find_tree(id.0).ok());
        trees.any(|tree| agent::has_instructions(&tree))
    };
    mainline.last().filter(|commit| instructed(commit))?;
    mainline
        .get(mainline.partition_point(|commit| !instructed(commit)))
        .map(|commit| clock::day(commit.committed))
}
