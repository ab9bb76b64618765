//! The words for a region of a change.

use super::{amount, name};
use crate::change::{Change, Region};
use crate::count::Role;
use crate::report::number::percent;

/// How many regions a report or comment points to.
pub const SHOWN: usize = 5;

/// The regions that hold any work, the heaviest first.
pub fn heaviest(change: &Change) -> impl Iterator<Item = &Region> {
    change.regions.iter().filter(|region| region.share > 0.0)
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
    let role = if region.role == Role::Production {
        String::new()
    } else {
        format!(" in {} code", region.role.name())
    };
    format!("{share} of the work: {}{role}", amount(region.lines))
}

/// What follows a region's location in a list.
pub(super) fn detail(region: &Region) -> String {
    let item = region.item.as_deref().map(|item| format!("{} ", name(item))).unwrap_or_default();
    format!("{item}({})", weight(region))
}
