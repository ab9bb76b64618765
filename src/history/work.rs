//! From commits to the days on which people worked.

use super::identity::{self, Actor, Identity};
use super::{Log, clock, commits::Commit};
use gix::bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

/// A few commits this many days away from all the others have wrong dates.
const STRAY_GAP: i64 = 8 * 365;

/// One commit, as somebody's work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work {
    /// The author's local date, in days since 1970.
    pub day: i64,
    /// The same number for all of a person's aliases. `None` is the unnamed operator of an agent.
    pub person: Option<usize>,
    pub by_agent: bool,
    pub commit: gix::ObjectId,
}

/// The work in the commits that `tip` has and `earlier` lacks, by date. Merges, bots' commits and those outside the
/// source's folder are none.
pub fn between(log: &Log, earlier: Option<gix::ObjectId>, tip: gix::ObjectId, mailmap: &str) -> Vec<Work> {
    let mailmap = gix::mailmap::Snapshot::from_bytes(mailmap.as_bytes());
    let mut roster = Roster { log, mailmap, actors: FxHashMap::default(), people: Vec::new() };
    let mut work = Vec::new();
    for commit in log.ancestry(tip).filter(|commit| commit.parents.len() < 2 && log.touches(commit)) {
        let author = roster.actor(commit.credited[0]);
        let Some(day) = day_of(commit).filter(|_| author != Actor::Bot) else { continue };
        let by_agent =
            commit.marked_by_agent || commit.credited.iter().any(|&who| roster.actor(who) == Actor::Agent);
        let named = commit.credited.iter().copied().find(|&who| roster.actor(who) == Actor::Person);
        work.push(Work { day, person: named.map(|who| roster.enrol(who)), by_agent, commit: commit.id.0 });
    }
    let leaders = identity::merge(&roster.people);
    for piece in &mut work {
        piece.person = piece.person.map(|index| leaders[index]);
    }
    work.sort_unstable();
    drop_strays(&mut work);
    let old: FxHashSet<_> =
        earlier.iter().flat_map(|&id| log.ancestry(id)).map(|commit| commit.id.0).collect();
    work.retain(|work| !old.contains(&work.commit));
    work
}

/// One entry per person and day, marked if any of its commits is.
pub fn person_days(work: &[Work]) -> Vec<Work> {
    // Within a person's day, marked commits sort last.
    work.chunk_by(|a, b| (a.day, a.person) == (b.day, b.person)).filter_map(<[_]>::last).copied().collect()
}

/// The author's date, or the committer's where that one is impossible or a year later than the commit.
fn day_of(commit: &Commit) -> Option<i64> {
    let committed = Some(clock::day(commit.committed)).filter(|&day| clock::is_possible(day));
    Some(commit.authored)
        .filter(|&day| clock::is_possible(day) && committed.is_none_or(|latest| day < latest + 365))
        .or(committed)
}

/// One commit dated by a reset clock must not add decades to a project's age.
fn drop_strays(work: &mut Vec<Work>) {
    let few = (work.len() / 20).min(3);
    let gap_before = |work: &[Work], index: usize| work[index].day - work[index - 1].day > STRAY_GAP;
    if let Some(first) = (1..=few).rev().find(|&index| gap_before(work, index)) {
        work.drain(..first);
    }
}

/// Identities after `.mailmap`, each resolved once.
struct Roster<'log> {
    log: &'log Log,
    mailmap: gix::mailmap::Snapshot,
    /// By index in the log: what it is, and its index in `people` once it has authored something.
    actors: FxHashMap<usize, (Actor, Option<usize>)>,
    people: Vec<Identity>,
}

impl Roster<'_> {
    fn actor(&mut self, who: usize) -> Actor {
        self.actors.entry(who).or_insert_with(|| (self.log.identities[who].actor(), None)).0
    }

    fn enrol(&mut self, who: usize) -> usize {
        let (_, index) = self.actors.entry(who).or_insert((Actor::Person, None));
        *index.get_or_insert_with(|| {
            let Identity { name, email } = &self.log.identities[who];
            let mapped = self.mailmap.resolve(gix::actor::SignatureRef {
                name: name.as_str().into(),
                email: email.as_str().into(),
                time: "",
            });
            self.people.push(Identity {
                name: mapped.name.to_str_lossy().into(),
                email: mapped.email.to_str_lossy().into(),
            });
            self.people.len() - 1
        })
    }
}
