//! Columns that stand for something that a repository or a flag can supply.

use super::names::Name;
use super::ratings::{COCOMO, Scale, YES_NO};
use super::{Encoding, Unit};
use crate::cocomo::Driver;
use crate::history::DAYS_PER_YEAR;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a column measures. A value in the column, times [`super::Input::factor`], is in the unit named here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Meaning {
    /// Function points, as the table's owner counts them.
    FunctionPoints,
    /// Lines of code.
    LinesOfCode,
    /// Full-time people.
    TeamSize,
    /// People who commit in an active month.
    Contributors,
    /// The project's age in years.
    AgeYears,
    /// The share of the work done with AI assistance, from 0 to 1.
    AiAssistance,
    /// A COCOMO personnel rating, from 0 (very low) through 2 (nominal) to 5 (extra high).
    Rating(Driver),
    /// A COCOMO personnel effort multiplier, where 1 is nominal and lower is better.
    Multiplier(Driver),
}

const COUNTING: &str = "number num no nr n of count avg average mean size";
const PEOPLE: &str =
    "team teamsize teamgröße people persons staff headcount fte ftes developers devs engineers members";

/// Whether the values look like effort multipliers or an adjustment factor, which all lie near 1.
pub(super) fn are_multipliers(values: &[f64]) -> bool {
    values.iter().filter(|value| !value.is_nan()).all(|value| (0.5..1.8).contains(value))
}

/// The attribute of a team that `name` shows, if any.
pub(super) fn of_team(name: &Name) -> Option<Meaning> {
    if name.has(PEOPLE) && name.only(&[PEOPLE, COUNTING, "full time"]) {
        Some(Meaning::TeamSize)
    } else if name.has("contributors committers")
        && name.only(&["contributors committers active monthly", COUNTING])
    {
        Some(Meaning::Contributors)
    } else if name.has("age") && name.only(&["age project in years yrs months weeks days"]) {
        Some(Meaning::AgeYears)
    } else if name.has("ai") && name.only(&["ai assistance assisted share use usage percent pct"]) {
        Some(Meaning::AiAssistance)
    } else {
        None
    }
}

/// The meaning of a column that is not a size, and the factor to that meaning's unit.
pub(super) fn of_attribute(name: &Name, encoding: &Encoding, values: &[f64]) -> Option<(Meaning, f64)> {
    let driver = Driver::ALL.into_iter().find(|driver| driver.column_names().contains(&&*name.key));
    let within = |top: f64| !values.iter().any(|value| *value < 0.0 || *value > top);
    match (encoding, of_team(name)) {
        (Encoding::Rating { levels }, team) => match (Scale::with(levels)?, team) {
            (scale, Some(meaning @ Meaning::AiAssistance)) if *scale == YES_NO => Some((meaning, 1.0)),
            (scale, _) if *scale == COCOMO => Some((Meaning::Rating(driver?), 1.0)),
            _ => None,
        },
        (Encoding::Number, Some(meaning @ Meaning::AiAssistance)) => {
            // Beside a share such as 0.5, 50 is a slip.
            let has_share = values.iter().any(|value| *value > 0.0 && *value < 1.0);
            let is_percent =
                name.text.contains('%') || name.has("percent pct") || !within(10.0) && !has_share;
            if within(1.0) {
                Some((meaning, 1.0))
            } else {
                (is_percent && within(100.0)).then_some((meaning, 0.01))
            }
        }
        (Encoding::Number, Some(meaning @ Meaning::AgeYears)) => match Unit::named_in(&name.text)? {
            Unit::Days => Some((meaning, 1.0 / DAYS_PER_YEAR)),
            Unit::Weeks => Some((meaning, 7.0 / DAYS_PER_YEAR)),
            Unit::Months => Some((meaning, 1.0 / 12.0)),
            _ => Some((meaning, 1.0)),
        },
        // With fractions, a bare `TEAM` is COCOMO's scale factor for cohesion.
        (Encoding::Number, _) if name.is("team") && values.iter().any(|value| value.fract() > 0.0) => None,
        (Encoding::Number, Some(meaning)) => Some((meaning, 1.0)),
        (Encoding::Number, None) if are_multipliers(values) => Some((Meaning::Multiplier(driver?), 1.0)),
        _ => None,
    }
}
