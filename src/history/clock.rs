//! Days since 1970, and the rule for commits that a wrong clock has dated.

use jiff::civil::Date;
use std::sync::LazyLock;

/// Git counts no leap seconds.
pub const SECONDS_PER_DAY: i64 = 86_400;
/// 1 January 1980. An unset clock reads earlier.
const FIRST_DAY: i64 = 3652;

/// The last day that a clock can be believed to show: a year from now.
pub fn horizon() -> i64 {
    static TODAY: LazyLock<i64> = LazyLock::new(|| day(jiff::Timestamp::now().as_second()));
    *TODAY + 365
}

/// Whether a day lies between 1980 and the [`horizon`]. Any other comes from a wrong clock.
pub fn is_possible(day: i64) -> bool {
    (FIRST_DAY..=horizon()).contains(&day)
}

/// The day of a time in seconds since 1970.
pub fn day(seconds: i64) -> i64 {
    seconds.div_euclid(SECONDS_PER_DAY)
}

/// The date of a possible day.
pub fn date(day: i64) -> Date {
    jiff::civil::date(1970, 1, 1).saturating_add(jiff::SignedDuration::from_hours(24 * day))
}

/// The date in UTC of a time in seconds since 1970, unless it is impossible.
pub fn possible_date(seconds: i64) -> Option<Date> {
    is_possible(day(seconds)).then(|| date(day(seconds)))
}
