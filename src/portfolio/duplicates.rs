//! Rows that are the same project, and so count once.

use super::signature::{Lineage, Signature};
use super::{Duplicate, Kinship, Row};
use crate::estimate::Estimate;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BTreeSet;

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
/// The most rows that one clue leads to. A clue that more of them share comes from a template.
const CROWD: usize = 16;

#[derive(Clone, Copy)]
struct Project<'a> {
    estimate: &'a Estimate,
    signature: &'a Signature,
}

#[derive(PartialEq, Eq, Hash)]
enum Clue<'a> {
    /// A commit, and a folder in it.
    Place(&'a str, &'a str),
    Line(u32),
}

/// The rows that stay, by their rank, arranged so that a row meets only a few that may be its kin.
#[derive(Default)]
struct Staying<'a> {
    by_clue: FxHashMap<Clue<'a>, Vec<usize>>,
    /// In this order, a row's neighbours are those that share the most commits with it.
    by_history: BTreeSet<(Lineage<'a>, usize)>,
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

    let mut users = FxHashMap::<u32, u32>::default();
    signatures
        .iter()
        .flat_map(|signature| &signature.lines)
        .for_each(|&line| *users.entry(line).or_default() += 1);

    let (mut found, mut staying) = (vec![None; rows.len()], Staying::default());
    for (rank, &(at, project)) in projects.iter().enumerate() {
        let lines = project.rarest_lines(&users);
        found[at] = staying.near(project, &lines).into_iter().find_map(|other| {
            let other = projects[other].1;
            Some(Duplicate { kind: project.kinship(other)?, of: other.estimate.name.clone() })
        });
        if found[at].is_none() {
            staying.add(project, &lines, rank);
        }
    }
    found
}

impl<'a> Staying<'a> {
    fn add(&mut self, project: Project<'a>, lines: &[u32], rank: usize) {
        for clue in project.clues([project.signature.prefix.as_str()], lines) {
            self.by_clue.entry(clue).or_default().push(rank);
        }
        self.by_history.extend(project.signature.lineage().map(|lineage| (lineage, rank)));
    }

    fn near(&self, project: Project<'a>, lines: &[u32]) -> BTreeSet<usize> {
        let folder = project.signature.prefix.as_str();
        let folders = folder.match_indices('/').map(|(end, _)| &folder[..end]).chain(["", folder]);
        let crowds = project.clues(folders, lines).filter_map(|clue| self.by_clue.get(&clue));
        let mut near: BTreeSet<_> = crowds.flat_map(|crowd| crowd.iter().take(CROWD)).copied().collect();
        if let Some(lineage) = project.signature.lineage() {
            let before = self.by_history.range(..(lineage, 0)).rev().take(CROWD);
            let neighbours = before.chain(self.by_history.range((lineage, 0)..).take(CROWD));
            near.extend(neighbours.filter(|(other, _)| other.0 == lineage.0).map(|(_, rank)| rank));
        }
        near
    }
}

impl<'a> Project<'a> {
    /// A whole repository comes before its folders, and the row with more work before the one with less.
    fn rank(self) -> impl Ord {
        let days = self.estimate.history.as_ref().map(|history| history.person_days);
        let depth = self.signature.prefix.split('/').filter(|name| !name.is_empty()).count();
        let has_git = self.estimate.commit.is_some();
        (!has_git, depth, Reverse((days, self.signature.commits(), self.estimate.size.code)))
    }

    /// Two rows with 85% of their lines in common share one of the rarest 15% of each (prefix filtering).
    /// `users` has the number of rows with each line, so a template's lines come last.
    fn rarest_lines(self, users: &FxHashMap<u32, u32>) -> Vec<u32> {
        let mut lines: Vec<_> = self.signature.lines.iter().map(|line| (users[line], *line)).collect();
        lines.sort_unstable();
        lines.truncate(lines.len() - (NO_HISTORY * lines.len() as f64) as usize + 1);
        lines.into_iter().filter(|&(users, _)| users > 1).map(|(_, line)| line).collect()
    }

    fn clues(
        self,
        folders: impl IntoIterator<Item = &'a str>,
        lines: &[u32],
    ) -> impl Iterator<Item = Clue<'a>> {
        let commit = self.estimate.commit.as_deref();
        let places = folders.into_iter().filter_map(move |folder| Some(Clue::Place(commit?, folder)));
        places.chain(lines.iter().map(|&line| Clue::Line(line)))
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
