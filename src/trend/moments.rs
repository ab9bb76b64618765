//! Which revisions a trend shows.

use crate::history::{Log, Unusable};
use crate::source::{Git, Source, path_text};
use crate::{Error, Result};
use gix::ObjectId;
use jiff::civil::Date;
use std::num::NonZeroUsize;

/// A commit dated outside these years was made with an unset clock.
const POSSIBLE_YEARS: std::ops::Range<i16> = 1980..2100;

/// What a point stands for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// The last commit of each month
    #[default]
    Month,
    /// Each tag
    Tag,
}

/// Which revisions are wanted.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// Months or tags.
    pub by: Step,
    /// The tags whose names match, on any branch. Without it, all those that the source's commit contains.
    pub tags: Option<globset::Glob>,
    /// None before this date.
    pub since: Option<Date>,
    /// At most this many, spread evenly from the first to the last.
    pub most: Option<NonZeroUsize>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub date: Date,
    /// Its place on its first-parent line, which orders the commits of one day.
    depth: usize,
    pub label: String,
    pub commit: ObjectId,
}

/// The chosen revisions, oldest first, and a log that reaches them all.
pub struct Moments {
    pub log: Log,
    pub chosen: Vec<Moment>,
    pub available: usize,
    pub tags_elsewhere: usize,
}

impl Moments {
    pub fn find(source: &Source, choice: &Choice) -> Result<Self> {
        let name = source.name();
        let refuse = |why: &dyn std::fmt::Display| Error::Invalid(format!("{name} has no trend: {why}"));
        let git = source
            .git()
            .ok_or_else(|| refuse(&source.git_fault().unwrap_or(&Unusable::NoGit.to_string())))?;
        let tip = git.commit.ok_or_else(|| refuse(&Unusable::NoCommits))?;
        if git.repo.to_thread_local().is_shallow().map_err(Error::git("cannot read the shallow boundary"))? {
            return Err(refuse(&Unusable::Shallow));
        }
        let tags = if choice.by == Step::Tag { tags(git, choice.tags.as_ref())? } else { Vec::new() };
        let named = tags.iter().filter(|_| choice.tags.is_some()).map(|(_, commit)| *commit);
        let log = Log::read(git, &named.chain([tip]).collect::<Vec<_>>())?;
        let (mut all, tags_elsewhere) = match choice.by {
            Step::Month => (months(&log.mainline(tip)), 0),
            Step::Tag => tagged(&log, &tags),
        };
        if all.is_empty() {
            return Err(refuse(&match (choice.by, &choice.tags, tags_elsewhere) {
                (Step::Month, ..) => "no commit with a possible date has this folder".into(),
                (_, Some(pattern), _) => format!("no tag of this project matches `{pattern}`"),
                (.., 0) => "it has no tags (`git fetch --tags` brings any that are missing)".into(),
                _ => "all its tags are on other branches (--tags '*' takes them)".to_owned(),
            }));
        }
        if let Some(since) = choice.since {
            all.retain(|moment| moment.date >= since);
            all.first().ok_or_else(|| refuse(&format_args!("there is nothing from {since} on")))?;
        }
        let available = all.len();
        Ok(Self { log, chosen: spread(all, choice.most), available, tags_elsewhere })
    }
}

fn date(seconds: i64) -> Option<Date> {
    let date = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::from_second(seconds).ok()?).date();
    POSSIBLE_YEARS.contains(&date.year()).then_some(date)
}

/// The last commit of each month on a first-parent line. The tip is always the last, whatever its date.
fn months(line: &[(ObjectId, i64)]) -> Vec<Moment> {
    let dated: Vec<_> =
        line.iter().enumerate().filter_map(|(depth, &(_, time))| Some((date(time)?, depth))).collect();
    let mut steady = longest_in_order(&dated, |(date, _)| date.first_of_month());
    if let Some((_, depth)) = steady.last_mut() {
        *depth = line.len() - 1;
    }
    let by_month = steady.chunk_by(|a, b| a.0.first_of_month() == b.0.first_of_month());
    let moment = |&(date, depth): &(Date, usize)| Moment {
        date,
        depth,
        label: date.strftime("%Y-%m").to_string(),
        commit: line[depth].0,
    };
    by_month.filter_map(<[_]>::last).map(moment).collect()
}

/// The longest subsequence whose keys never fall. It drops the commits of a wrong clock, early or late.
fn longest_in_order<T: Copy, K: Ord>(items: &[T], key: impl Fn(&T) -> K) -> Vec<T> {
    // `ends[n]` ends the run of length n + 1 whose last key is lowest.
    let mut ends: Vec<usize> = Vec::new();
    let mut before = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let length = ends.partition_point(|&end| key(&items[end]) <= key(item));
        before.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let mut run: Vec<_> =
        std::iter::successors(ends.last().copied(), |&at| before[at]).map(|at| items[at]).collect();
    run.reverse();
    run
}

/// The tags that name a commit, and that match `pattern` if there is one.
fn tags(git: &Git, pattern: Option<&globset::Glob>) -> Result<Vec<(String, ObjectId)>> {
    let repo = git.repo.to_thread_local();
    let matcher = pattern.map(globset::Glob::compile_matcher);
    let references = repo.references().map_err(Error::git("cannot read the tags"))?;
    let mut found = Vec::new();
    for reference in references.tags().map_err(Error::git("cannot read the tags"))? {
        let mut reference = reference.map_err(Error::git("cannot read a tag"))?;
        let name = path_text(reference.name().shorten()).into_owned();
        if matcher.as_ref().is_none_or(|matcher| matcher.is_match(&name)) {
            found.extend(reference.peel_to_commit().ok().map(|commit| (name, commit.id)));
        }
    }
    Ok(found)
}

/// The tags in `log` by date, one for each commit, and how many are not in it or predate the source's folder.
fn tagged(log: &Log, tags: &[(String, ObjectId)]) -> (Vec<Moment>, usize) {
    let (mut moments, mut elsewhere) = (Vec::new(), 0);
    for (label, commit) in tags {
        let line = log.mainline(*commit);
        elsewhere += usize::from(line.is_empty());
        if line.last().is_some_and(|(last, _)| last == commit) {
            let date = line.iter().rev().find_map(|&(_, time)| date(time));
            let (depth, label, commit) = (line.len(), label.clone(), *commit);
            moments.extend(date.map(|date| Moment { date, depth, label, commit }));
        }
    }
    moments.sort();
    moments.dedup_by_key(|moment| moment.commit);
    (moments, elsewhere)
}

/// At most `most` of `all`: the last, the first, and others evenly between.
fn spread<T: Clone>(all: Vec<T>, most: Option<NonZeroUsize>) -> Vec<T> {
    let Some(most) = most.map(NonZeroUsize::get).filter(|&most| most < all.len()) else { return all };
    let (last, gaps) = (all.len() - 1, (most - 1).max(1));
    (0..most).rev().map(|back| all[last - (back * last + gaps / 2) / gaps].clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_date_costs_only_its_own_commit() {
        assert_eq!(longest_in_order(&[2, 3, 99, 3, 4, 0, 5], |&n| n), [2, 3, 3, 4, 5]);
    }

    #[test]
    fn points_are_spread_from_end_to_end() {
        let of_ten = |most| spread((0..10).collect(), NonZeroUsize::new(most));
        assert_eq!([of_ten(1), of_ten(2), of_ten(4)], [vec![9], vec![0, 9], vec![0, 3, 6, 9]]);
        assert_eq!(of_ten(11).len(), 10);
    }
}
