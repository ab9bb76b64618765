//! Which revisions a trend shows.

use super::{Request, Step, TrendError};
use crate::history::{self, Log, Unusable, possible_date};
use crate::source::{Git, Source, path_text};
use crate::{Error, Result, progress::Progress};
use gix::ObjectId;
use jiff::civil::Date;
use std::num::NonZeroUsize;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub date: Date,
    /// Its place on its first-parent line, which orders the commits of one day.
    depth: usize,
    pub label: String,
    pub commit: ObjectId,
}

/// A log, the revisions that `request` takes in, oldest first, and how many tags are left out as on other branches.
pub fn find(
    source: &Source,
    request: &Request,
    progress: &dyn Progress,
) -> Result<(Log, Vec<Moment>, usize)> {
    let (name, top) = (source.name().to_owned(), source.top());
    let unusable = |why: Unusable| {
        TrendError::NoHistory(name.clone(), source.git_fault().map_or(why.to_string(), String::from))
    };
    let (git, tip) = history::tip(&top).map_err(unusable)?;
    let tags = if request.by == Step::Tag { tags(git, request.tags.as_ref())? } else { Vec::new() };
    let tips: Vec<_> =
        tags.iter().filter(|_| request.tags.is_some()).map(|(_, commit)| *commit).chain([tip]).collect();
    let log = Log::read_with_progress(source.git().unwrap_or(git), &tips, progress).map_err(unusable)?;
    let (mut all, elsewhere) =
        if request.by == Step::Tag { tagged(&log, tags) } else { (months(&log.mainline(tip)), 0) };
    let too_late = request.since.filter(|_| !all.is_empty());
    all.retain(|moment| Some(moment.date) >= request.since);
    Err(Error::from(match (too_late, request.by, &request.tags) {
        _ if !all.is_empty() => return Ok((log, all, elsewhere)),
        (Some(since), ..) => TrendError::NothingSince(name, since),
        (_, Step::Month, _) => TrendError::NoMonths(name),
        (.., Some(pattern)) => TrendError::NoMatch(name, pattern.clone()),
        _ if elsewhere == 0 => TrendError::NoTags(name),
        _ => TrendError::TagsElsewhere(name),
    }))
}

/// The last commit of each month on a first-parent line. The tip is always the last, whatever its date.
fn months(line: &[(ObjectId, i64)]) -> Vec<Moment> {
    let dated: Vec<_> =
        line.iter().zip(0..).filter_map(|(&(_, time), depth)| Some((possible_date(time)?, depth))).collect();
    let mut steady = longest_in_order(&dated, |(date, _)| date.first_of_month());
    if let Some((_, depth)) = steady.last_mut() {
        *depth = line.len() - 1;
    }
    let ends = steady.chunk_by(|a, b| a.0.first_of_month() == b.0.first_of_month()).filter_map(<[_]>::last);
    ends.map(|&(date, depth)| Moment {
        date,
        depth,
        label: date.strftime("%Y-%m").to_string(),
        commit: line[depth].0,
    })
    .collect()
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
fn tagged(log: &Log, tags: Vec<(String, ObjectId)>) -> (Vec<Moment>, usize) {
    let (mut moments, mut elsewhere) = (Vec::new(), 0);
    for (label, commit) in tags {
        let line = log.mainline(commit);
        elsewhere += usize::from(line.is_empty());
        let date = line.last().filter(|(last, _)| *last == commit).and_then(|&(_, time)| possible_date(time));
        moments.extend(date.map(|date| Moment { date, depth: line.len(), label, commit }));
    }
    moments.sort();
    moments.dedup_by_key(|moment| moment.commit);
    (moments, elsewhere)
}

/// At most `most` of `all`: the last, the first, and others evenly between.
pub fn spread<T: Clone>(all: Vec<T>, most: Option<NonZeroUsize>) -> Vec<T> {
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
