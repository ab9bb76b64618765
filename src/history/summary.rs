//! The figures of a history.

use super::log::{Commit, Log, SECONDS_PER_DAY};
use super::work::{self, Work};
use super::{DAYS_PER_YEAR, History, Opening, Unusable, agent, assistance};
use crate::count::Counter;
use crate::source::Source;
use jiff::civil::Date;
use std::collections::{BTreeMap, BTreeSet};

impl Log {
    /// The history of `source`, whose commit this log must reach. `counter` measures the opening commits.
    pub fn history(&self, source: &Source, counter: &Counter) -> Result<History, Unusable> {
        self.history_since(source, counter, None)
    }

    /// The same, of only the commits that `earlier` lacks.
    pub fn history_since(
        &self,
        source: &Source,
        counter: &Counter,
        earlier: Option<gix::ObjectId>,
    ) -> Result<History, Unusable> {
        let tip = tip(source)?;
        let work = self.work(source, tip, earlier);
        let days = person_days(&work);
        let (Some(first), Some(last)) = (days.first(), days.last()) else { return Err(Unusable::NoCommits) };
        let mut mainline = self.first_parents(tip);
        mainline.dedup_by_key(|commit| commit.tree);
        let instructed = instructed_since(source, &mainline).filter(|&day| day >= agent::FIRST_DAY);
        let first_sign =
            days.iter().find(|work| work.by_agent).map(|work| work.day).into_iter().chain(instructed).min();
        let opening = Opening::of(source, &mainline, counter, first_sign.map(|day| day - first.day));

        let mut by_person = BTreeMap::<_, u64>::new();
        let mut by_month = BTreeMap::<_, BTreeSet<_>>::new();
        for work in &days {
            *by_person.entry(work.person).or_default() += 1;
            by_month.entry(date(work.day).first_of_month()).or_default().insert(work.person);
        }
        Ok(History {
            person_days: days.len() as u64,
            commits: work.len() as u64,
            people: by_person.len() as u64,
            contributors: by_month.values().map(BTreeSet::len).sum::<usize>() as f64 / by_month.len() as f64,
            age_years: (last.day - first.day) as f64 / DAYS_PER_YEAR,
            ai_assistance: assistance::level(&days, instructed),
            agent_commits: work.iter().filter(|work| work.by_agent).count() as u64,
            first_commit: date(first.day),
            last_commit: date(last.day),
            person_days_last_year: days.iter().filter(|work| work.day > last.day - 365).count() as u64,
            top_person_share: by_person.values().max().map_or(0.0, |&most| most as f64 / days.len() as f64),
            root: mainline.first().map_or(tip, |commit| commit.id).to_string(),
            opening,
        })
    }

    /// The person-days recorded in the commits that `source` has and `earlier` lacks.
    pub fn person_days_since(&self, source: &Source, earlier: gix::ObjectId) -> Result<u64, Unusable> {
        Ok(person_days(&self.work(source, tip(source)?, Some(earlier))).len() as u64)
    }

    fn work(&self, source: &Source, tip: gix::ObjectId, earlier: Option<gix::ObjectId>) -> Vec<Work> {
        let whole_repository = source.git().is_none_or(|git| git.prefix.is_empty());
        let old: BTreeSet<_> =
            earlier.into_iter().flat_map(|it| self.ancestry(it)).map(|commit| commit.id).collect();
        let mut work = work::of(self, &self.ancestry(tip), mailmap(source).as_bytes(), whole_repository);
        work.retain(|work| !old.contains(&work.commit));
        work
    }
}

/// The source's commit, if it is a folder and all of its history is there.
pub fn tip(source: &Source) -> Result<gix::ObjectId, Unusable> {
    let git = source.git().ok_or(Unusable::NoGit)?;
    let tip = git.commit.ok_or(Unusable::NoCommits)?;
    if !source.only().is_empty() {
        return Err(Unusable::File);
    }
    let shallow =
        git.repo.to_thread_local().is_shallow().map_err(|cause| Unusable::Damaged(cause.to_string()))?;
    if shallow { Err(Unusable::Shallow) } else { Ok(tip) }
}

/// Only the tree's own `.mailmap`: one named by git's configuration would make results differ between machines.
pub fn mailmap(source: &Source) -> String {
    let bytes = source.top().read(".mailmap").ok().flatten().unwrap_or_default();
    crate::files::decode(&bytes).into_owned()
}

/// One entry per person and day, marked if any of its commits is.
fn person_days(work: &[Work]) -> Vec<Work> {
    let same_day = |a: &Work, b: &Work| (a.day, a.person) == (b.day, b.person);
    // Within a person's day, marked commits sort last.
    work.chunk_by(same_day).filter_map(|commits| commits.last().copied()).collect()
}

fn date(day: i64) -> Date {
    jiff::civil::date(1970, 1, 1).saturating_add(jiff::SignedDuration::from_hours(24 * day))
}

/// The day since which the repository has had instructions for agents, if it has them now.
fn instructed_since(source: &Source, mainline: &[&Commit]) -> Option<i64> {
    let repo = source.git()?.repo.to_thread_local();
    let instructed = |commit: &Commit| {
        let folder = commit.tree.and_then(|id| repo.find_tree(id).ok());
        let top = repo.find_commit(commit.id).and_then(|commit| commit.tree()).ok();
        folder.iter().chain(&top).any(agent::has_instructions)
    };
    mainline.last().filter(|commit| instructed(commit))?;
    mainline
        .get(mainline.partition_point(|commit| !instructed(commit)))
        .map(|commit| commit.committed.div_euclid(SECONDS_PER_DAY))
}
