//! How much of a project's work was done with AI assistance.

use super::work::Work;

/// Marked commits speak for the days around them too, since most tools mark few commits or none.
const NEARBY_DAYS: i64 = 30;
/// The share of nearby person-days that must be marked for a day to count as fully assisted.
const FULLY_MARKED: f64 = 0.25;
/// The level of a day in a project that has instructions for agents, but no marked commits nearby.
const WITH_INSTRUCTIONS: f64 = 0.7;

/// The level of a day with no sign of an agent, in a year with its fraction: unmarked use grew from nothing in
/// 2023 to this ceiling in 2026.
pub fn unmarked_level(year: f64) -> f64 {
    0.4 * ((year - 2023.5) / 2.5).clamp(0.0, 1.0)
}

/// A day since 1970 as a year with its fraction.
pub fn year(day: i64) -> f64 {
    1970.0 + day as f64 / super::DAYS_PER_YEAR
}

/// The mean level of the person-days, which are in order. `instructed` is the day that instructions appeared.
pub(super) fn level(person_days: &[Work], instructed: Option<i64>) -> f64 {
    let marked_before: Vec<usize> = std::iter::once(0)
        .chain(person_days.iter().scan(0, |sum, work| {
            *sum += usize::from(work.by_agent);
            Some(*sum)
        }))
        .collect();
    let level_on = |day: i64| {
        let from = person_days.partition_point(|work| work.day < day - NEARBY_DAYS);
        let to = person_days.partition_point(|work| work.day <= day + NEARBY_DAYS);
        let marked = (marked_before[to] - marked_before[from]) as f64 / (to - from) as f64;
        let floor = if instructed.is_some_and(|since| day >= since - NEARBY_DAYS) {
            WITH_INSTRUCTIONS
        } else {
            unmarked_level(year(day))
        };
        floor + (1.0 - floor) * (marked / FULLY_MARKED).min(1.0)
    };
    person_days.iter().map(|work| level_on(work.day)).sum::<f64>() / person_days.len().max(1) as f64
}
