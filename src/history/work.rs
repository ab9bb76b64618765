//! From commits to the days on which people worked.

use super::commits::{Changes, Commit, Log};
use super::identity::{Actor, Identity};
use super::{aliases, clock};
use crate::count::is_translated;
use gix::bstr::ByteSlice;
use gix::glob::wildmatch;
use rustc_hash::{FxHashMap, FxHashSet};

/// A few commits this many days away from all the others have wrong dates.
const STRAY_GAP: i64 = 8 * 365;

/// One person's part in one commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Work {
    /// The author's local date, in days since 1970.
    pub day: i64,
    /// The same number for all of a person's aliases. `None` is the unnamed operator of an agent.
    pub person: Option<usize>,
    pub by_agent: bool,
    pub commit: gix::ObjectId,
}

/// The work up to `tip`, by date. Merges, bots' commits and those outside the source's folder are none. Nor are those
/// that only translate, if `changes` shows them, or the part of any of the `excluded` authors.
pub fn up_to(
    log: &Log,
    tip: gix::ObjectId,
    changes: Option<&Changes>,
    mailmap: &str,
    excluded: &[String],
) -> Vec<Work> {
    let commits: Vec<_> =
        log.ancestry(tip).filter(|commit| commit.parents.len() < 2 && log.touches(commit)).collect();
    let roster = roster(log, &commits, mailmap, excluded);
    let translated: Vec<_> =
        changes.iter().flat_map(|changes| &changes.paths).map(|path| is_translated(path)).collect();
    let only_translates = |commit: &Commit| {
        let mut files = changes.into_iter().flat_map(|changes| log.files(changes, commit)).peekable();
        files.peek().is_some() && files.all(|file| translated[file.path])
    };
    let mut work = Vec::new();
    for commit in commits.into_iter().filter(|commit| !only_translates(commit)) {
        let credited: Vec<_> = commit.credited.iter().map(|who| roster[who]).collect();
        let [author, co_authors @ .., committer] = &credited[..] else { continue };
        let Some(day) = day_of(commit).filter(|_| *author != Credit::Bot) else { continue };
        let by_agent = commit.marked_by_agent || credited.contains(&Credit::Agent);
        let is_human = |credit: &&Credit| matches!(credit, Credit::Person(_) | Credit::Excluded);
        let mut people: Vec<_> = [author].into_iter().chain(co_authors).filter(is_human).collect();
        people.extend(Some(committer).filter(|it| people.is_empty() && is_human(it)));
        let part = |person| Work { day, person, by_agent, commit: commit.id.0 };
        work.extend(people.is_empty().then(|| part(None)));
        work.extend(
            people
                .iter()
                .filter_map(|it| if let Credit::Person(who) = it { Some(part(Some(*who))) } else { None }),
        );
    }
    work.sort_unstable();
    drop_strays(&mut work);
    work
}

/// One entry per person and day, marked if any of its commits is.
pub fn person_days(work: &[Work]) -> Vec<Work> {
    // Within a person's day, marked commits sort last.
    work.chunk_by(|a, b| (a.day, a.person) == (b.day, b.person)).filter_map(<[_]>::last).copied().collect()
}

/// The commits that have any of `work`.
pub fn commits<'a>(work: impl IntoIterator<Item = &'a Work>) -> u64 {
    work.into_iter().map(|work| work.commit).collect::<FxHashSet<_>>().len() as u64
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

/// Whom a commit's naming of an identity counts for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Credit {
    Person(usize),
    /// A person whom the settings leave out.
    Excluded,
    Agent,
    Bot,
}

/// Each identity that `commits` name, as it is after `.mailmap`.
fn roster(log: &Log, commits: &[&Commit], mailmap: &str, excluded: &[String]) -> FxHashMap<usize, Credit> {
    let mailmap = gix::mailmap::Snapshot::from_bytes(mailmap.as_bytes());
    // Only `*` and `?` are special, since a bot's name has brackets.
    let patterns: Vec<_> =
        excluded.iter().map(|it| it.trim().to_lowercase().replace('\\', r"\\").replace('[', r"\[")).collect();
    let is_excluded = |Identity { name, email }: &Identity| {
        let matches = |pattern: &String| {
            let texts = [name, email, &format!("{name} <{email}>")].map(|text| text.to_lowercase());
            texts.iter().any(|text| {
                wildmatch(pattern.as_str().into(), text.as_str().into(), wildmatch::Mode::empty())
            })
        };
        patterns.iter().any(matches)
    };
    let (mut roster, mut humans, mut identities) = (FxHashMap::default(), Vec::new(), Vec::new());
    for who in commits.iter().flat_map(|commit| &commit.credited).copied().collect::<FxHashSet<_>>() {
        let signed @ Identity { name, email } = &log.identities[who];
        let mapped = mailmap.resolve(gix::actor::SignatureRef {
            name: name.as_str().into(),
            email: email.as_str().into(),
            time: "",
        });
        let mapped =
            Identity { name: mapped.name.to_str_lossy().into(), email: mapped.email.to_str_lossy().into() };
        let (actor, is_excluded) = (mapped.actor(), is_excluded(signed) || is_excluded(&mapped));
        roster.insert(who, if actor == Actor::Agent && !is_excluded { Credit::Agent } else { Credit::Bot });
        if matches!(actor, Actor::Person | Actor::LikelyBot) {
            humans.push((who, actor, is_excluded));
            identities.push(mapped);
        }
    }
    let humans: Vec<_> = humans.into_iter().zip(aliases::merge(&identities)).collect();
    // A person is excluded by any alias, and a likely bot is a person by any.
    let mut people = FxHashMap::<usize, (bool, bool)>::default();
    for &((_, actor, is_excluded), person) in &humans {
        let (any_excluded, any_person) = people.entry(person).or_default();
        (*any_excluded, *any_person) = (*any_excluded || is_excluded, *any_person || actor == Actor::Person);
    }
    roster.extend(humans.iter().map(|&((who, ..), person)| match people[&person] {
        (_, false) => (who, Credit::Bot),
        (true, _) => (who, Credit::Excluded),
        _ => (who, Credit::Person(person)),
    }));
    roster
}
