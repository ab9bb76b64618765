//! The regions of a change that are worth pointing to, in words.

use super::facts::amount;
use super::names::{name, role};
use crate::change::{Change, Region};
use crate::count::Role;
use crate::report::number::percent;
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_128;

/// More findings than this would bury a merge request's real ones.
const MOST_FINDINGS: usize = 10;
/// How many regions a report or comment points to.
pub const SHOWN: usize = 5;
/// A region with less than this part of the heaviest one's work, such as an import, is not worth pointing to.
const LEAST_PART: f64 = 0.05;

/// The regions worth pointing to, the heaviest first.
pub fn heaviest(change: &Change) -> impl Iterator<Item = &Region> {
    let most = change.regions.first().map_or(0.0, |region| region.share);
    change.regions.iter().filter(move |region| region.share > LEAST_PART * most)
}

/// `path:first-last`.
pub fn location(region: &Region) -> String {
    let last =
        if region.last_line > region.first_line { format!("-{}", region.last_line) } else { String::new() };
    format!("{}:{}{last}", name(&region.path), region.first_line)
}

/// What a region is called.
pub fn title(region: &Region) -> String {
    format!("Work in {}", region.item.as_deref().map_or_else(|| "these lines".into(), name))
}

/// How much of the change a region holds.
pub fn weight(region: &Region) -> String {
    let share = if region.share < 0.01 { "under 1%".to_owned() } else { percent(region.share) };
    let role = match region.role {
        Role::Production => String::new(),
        Role::Test | Role::Example => format!(" in {}s", region.role.name()),
        other => format!(" in {}", role(other)),
    };
    format!("{share} of the work: {}{role}", amount(region.lines))
}

/// What follows a region's location in a list.
pub(super) fn detail(region: &Region) -> String {
    let item = region.item.as_deref().map(|item| format!("{} ", name(item))).unwrap_or_default();
    format!("{item}({})", weight(region))
}

/// The heaviest regions as a GitLab Code Quality report.
pub fn code_quality(change: &Change) -> String {
    let finding = |(rank, region): (usize, &Region)| {
        // GitLab hides a finding whose fingerprint the target branch's report has, so it holds the merge base.
        let identity = format!("{} {rank} {}", change.merge_base, region.path);
        json!({
            "description": format!("{}. {}", title(region), weight(region)),
            "check_name": "see-estimate",
            "fingerprint": format!("{:032x}", xxh3_128(identity.as_bytes())),
            "severity": if change.fails() { "major" } else { "info" },
            "location": { "path": region.path, "lines": { "begin": region.first_line, "end": region.last_line } },
        })
    };
    let findings: Value = heaviest(change).take(MOST_FINDINGS).enumerate().map(finding).collect();
    crate::report::format::json::printable(&format!("{findings:#}\n"))
}
