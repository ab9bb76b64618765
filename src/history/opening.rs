//! Whether a history shows how its code was built, or begins with code that was written elsewhere.

use super::{History, Log, commits::Commit};
use crate::count::{Counter, Role};
use crate::progress::Silent;
use crate::source::Source;
use gix::ObjectId;
use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An import often follows a scaffold, so this many commits with code are measured.
const OPENING_COMMITS: usize = 3;
/// They are sought among this many, since a README and a licence often come first.
const SEARCHED_COMMITS: usize = 10;
/// An agent seen within this many days of the start may well have written the opening commit.
const OPENING_DAYS: i64 = 30;
/// An opening commit of this many production lines is more than anyone writes between two commits.
const IMPORT_LINES: u64 = 5_000;
/// The same, where the history is one day long or the files are older than it.
const SQUASH_LINES: u64 = 1_000;
/// The share of today's production lines above which the rest of a history is only upkeep.
const IMPORT_SHARE: f64 = 0.8;
/// A history of this many years and commits shows most of the work, whatever it began with.
const LONG_YEARS: f64 = 3.0;
const LONG_COMMITS: u64 = 500;

/// The start of a history.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Opening {
    /// The most production lines that one of the first three commits with code added.
    pub lines: u64,
    /// Whether an AI agent left a sign in the first 30 days.
    pub by_agent: bool,
    /// Whether most of a folder's first files came from elsewhere in its repository.
    pub moved: bool,
    /// Whether files of the history were missing, as in a partial clone, so that a later run may see more.
    #[serde(skip)]
    pub(crate) incomplete: bool,
}

impl Opening {
    /// `agent_after` is the days from the first commit to the first sign of an agent.
    pub(super) fn of(
        source: &Source,
        log: &Log,
        mainline: &[&Commit],
        counter: &Counter,
        agent_after: Option<i64>,
    ) -> Self {
        let moved = mainline
            .first()
            .and_then(|first| was_moved(source, log.parent(first)?.root.0, first.tree?.0))
            .unwrap_or(false);
        let mut opening =
            Self { by_agent: agent_after.is_some_and(|days| days <= OPENING_DAYS), moved, ..Self::default() };
        let (mut before, mut with_code) = (0, 0);
        for commit in mainline.iter().take(SEARCHED_COMMITS) {
            let place = log.place(commit);
            let folder = source.top().at(commit.id.0).and_then(|top| top.within(&place.folder));
            let names = place.names.iter().flatten().cloned().collect();
            let count = folder.and_then(|folder| counter.count(&folder.limited_to(names), &Silent));
            opening.incomplete |= !count.as_ref().is_ok_and(|count| count.problems.is_empty());
            let lines = count.map_or(0, |count| {
                count.by_language(Role::Production).values().map(|total| total.lines.code).sum()
            });
            opening.lines = opening.lines.max(lines.saturating_sub(before));
            before = lines;
            with_code += usize::from(lines > 0);
            if with_code == OPENING_COMMITS {
                break;
            }
        }
        opening
    }
}

pub(super) fn is_import(history: &History, production_lines: u64, first_year: Option<u16>) -> bool {
    if history.age_years >= LONG_YEARS && history.commits >= LONG_COMMITS {
        return false;
    }
    let Opening { lines, by_agent, moved, .. } = history.opening;
    // A year is allowed for work that began in December, or a licence copied from last year's project.
    let is_older =
        first_year.is_some_and(|year| i32::from(year) + 1 < i32::from(history.first_commit.year()));
    let least = if moved && history.age_years < 1.0 {
        1
    } else if is_older {
        SQUASH_LINES
    } else if by_agent {
        u64::MAX
    } else if history.first_commit == history.last_commit {
        SQUASH_LINES
    } else {
        IMPORT_LINES
    };
    lines >= least && lines as f64 > IMPORT_SHARE * production_lines as f64
}

/// Whether over half of the files in a folder's first tree were in the repository `before` already.
fn was_moved(source: &Source, before: ObjectId, first: ObjectId) -> Option<bool> {
    let repo = source.git()?.repo.to_thread_local();
    let blobs = |tree: ObjectId| -> Option<FxHashSet<ObjectId>> {
        let entries = repo.find_tree(tree).ok()?.traverse().breadthfirst.files().ok()?;
        Some(entries.into_iter().filter(|entry| entry.mode.is_blob()).map(|entry| entry.oid).collect())
    };
    let (before, arrived) = (blobs(before)?, blobs(first)?);
    Some(2 * arrived.intersection(&before).count() > arrived.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_outweighs_the_import_that_began_it() {
        let is_used = |age_years: f64, commits: u64| {
            let history = serde_json::json!({
                "person_days": 4, "commits": commits, "people": 2, "contributors": 1.5, "age_years": age_years,
                "ai_assistance": 0.0, "agent_commits": 0, "first_commit": "2020-01-01", "last_commit": "2022-01-01",
                "person_days_last_year": 1, "top_person_share": 0.75, "root": "",
                "opening": {"lines": 10_000, "by_agent": false, "moved": false},
            });
            serde_json::from_value::<History>(history).unwrap().unless_imported(10_000, None).is_ok()
        };
        assert_eq!([is_used(3.0, 500), is_used(2.9, 5000), is_used(15.0, 499)], [true, false, false]);
    }
}
