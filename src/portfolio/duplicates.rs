//! Rows that are the same project, and so count once.

use super::signature::Signature;
use super::{Duplicate, Kinship, Row};
use crate::estimate::Estimate;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

// The share of their lines that two rows must have in common, by what their histories say of them.
/// They are at one commit, or one has next to no commits of its own.
const SAME_HISTORY: f64 = 0.3;
/// One has fewer commits of its own than in common.
const MOSTLY_SAME_HISTORY: f64 = 0.75;
/// One has no history that shows work of its own.
const NO_HISTORY: f64 = 0.85;
/// Each has a history of its own, as projects from one template have.
const OWN_HISTORIES: f64 = 0.97;

/// Commits in common for each commit of its own, above which a fork has only been patched.
const PATCHED: usize = 50;
/// Rows with 85% of their lines in common share one of this many least hashes, all but 1 time in 80,000.
const PROBES: usize = 6;

#[derive(Clone, Copy)]
struct Project<'a> {
    estimate: &'a Estimate,
    signature: &'a Signature,
}

#[derive(PartialEq, Eq, Hash)]
enum Clue<'a> {
    Commit(&'a str),
    Line(u32),
}

/// For each row, the row that stands for it, if another does. The one with the most history stays.
///
/// A row is compared only with those that stay, so that a template cannot chain its projects together.
pub fn find(rows: &[Row], signatures: &[Signature]) -> Vec<Option<Duplicate>> {
    let known = rows.iter().zip(signatures).enumerate();
    let mut projects: Vec<_> = known
        .filter_map(|(at, (row, signature))| Some((at, Project { estimate: row.estimate()?, signature })))
        .collect();
    projects.sort_by_key(|(_, project)| project.rank());

    let mut found = vec![None; rows.len()];
    let mut staying = HashMap::<Clue, Vec<usize>>::new();
    for (rank, &(at, project)) in projects.iter().enumerate() {
        let near: BTreeSet<_> = project.clues().filter_map(|clue| staying.get(&clue)).flatten().collect();
        found[at] = near.into_iter().find_map(|&other| {
            let other = projects[other].1;
            Some(Duplicate { kind: project.kinship(other)?, of: other.estimate.name.clone() })
        });
        if found[at].is_none() {
            project.clues().for_each(|clue| staying.entry(clue).or_default().push(rank));
        }
    }
    found
}

impl<'a> Project<'a> {
    /// A whole repository comes before its folders, and the row with more work before the one with less.
    fn rank(self) -> impl Ord {
        let days = self.estimate.history.as_ref().map(|history| history.person_days);
        let depth = self.signature.prefix.split('/').filter(|name| !name.is_empty()).count();
        let has_git = self.estimate.commit.is_some();
        (!has_git, depth, Reverse((days, self.signature.commits(), self.estimate.size.code)))
    }

    fn clues(self) -> impl Iterator<Item = Clue<'a>> {
        let commits = self.estimate.commit.iter().chain(&self.signature.root).map(|hash| Clue::Commit(hash));
        commits.chain(self.signature.lines.iter().take(PROBES).map(|&line| Clue::Line(line)))
    }

    fn kinship(self, other: Self) -> Option<Kinship> {
        let (mine, theirs) = (self.signature, other.signature);
        let is_alike = |least: f64| mine.similarity(theirs) >= least;
        if self.estimate.commit.is_some() && self.estimate.commit == other.estimate.commit {
            if theirs.covers(mine) {
                return Some(Kinship::Part);
            }
            if mine.prefix == theirs.prefix {
                return (mine.lines == theirs.lines || is_alike(SAME_HISTORY)).then_some(Kinship::Mirror);
            }
        }
        let shared = mine.shared_commits(theirs);
        let own = mine.commits().min(theirs.commits()) - shared;
        let (kind, least) = match own {
            0 if shared > 0 && shared == mine.commits() => return Some(Kinship::Earlier),
            _ if shared > 0 && own * PATCHED <= shared => {
                return is_alike(SAME_HISTORY).then_some(Kinship::Fork);
            }
            _ if shared > own => (Kinship::Fork, MOSTLY_SAME_HISTORY),
            _ if shared > 0 => (Kinship::Fork, OWN_HISTORIES),
            0 | 1 => (Kinship::Copy, NO_HISTORY),
            _ => (Kinship::Copy, OWN_HISTORIES),
        };
        // The sample may miss a few large files that only one has.
        let sizes = [self, other].map(|project| project.estimate.size.code as f64);
        (sizes[0].min(sizes[1]) >= least * sizes[0].max(sizes[1]) && is_alike(least)).then_some(kind)
    }
}
