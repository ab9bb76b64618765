//! Units of effort, and the words for them.

use super::names::words;
use crate::quantity::HOURS_PER_MONTH;
use serde::{Deserialize, Serialize};

/// The time of one person, in which a table gives effort.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "the names say it all, and comments would lengthen --help")]
pub enum Unit {
    #[serde(alias = "person-hours")]
    #[cfg_attr(feature = "cli", value(aliases = ["hour", "h", "person-hours"]))]
    Hours,
    #[serde(alias = "person-days")]
    #[cfg_attr(feature = "cli", value(aliases = ["day", "d", "person-days"]))]
    Days,
    #[serde(alias = "person-weeks")]
    #[cfg_attr(feature = "cli", value(aliases = ["week", "person-weeks"]))]
    Weeks,
    #[serde(alias = "person-months")]
    #[cfg_attr(feature = "cli", value(aliases = ["month", "pm", "person-months"]))]
    Months,
    #[serde(alias = "person-years")]
    #[cfg_attr(feature = "cli", value(aliases = ["year", "person-years"]))]
    Years,
}

impl Unit {
    /// The hours in one of these. A week is five days, and a year twelve of COCOMO's months.
    pub fn hours(self, hours_per_day: f64) -> f64 {
        match self {
            Self::Hours => 1.0,
            Self::Days => hours_per_day,
            Self::Weeks => 5.0 * hours_per_day,
            Self::Months => HOURS_PER_MONTH,
            Self::Years => 12.0 * HOURS_PER_MONTH,
        }
    }

    /// The plural, as `--effort-unit` takes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hours => "hours",
            Self::Days => "days",
            Self::Weeks => "weeks",
            Self::Months => "months",
            Self::Years => "years",
        }
    }

    /// The unit that `text` names, unless it names none or several.
    pub(super) fn named_in(text: &str) -> Option<Self> {
        let words = words(text);
        // An abbreviation is a unit only at the end: `R&D effort` is not in days, nor `PM effort` in months.
        let telling = words.iter().enumerate().filter(|(at, word)| word.len() > 2 || at + 1 == words.len());
        let mut units = telling.filter_map(|(_, word)| Self::of_word(word));
        let first = units.next()?;
        units.all(|unit| unit == first).then_some(first)
    }

    pub(super) fn of_word(word: &str) -> Option<Self> {
        let bare = ["personen", "person", "staff", "mann", "man", "work"]
            .iter()
            .find_map(|who| word.strip_prefix(who));
        Some(match bare.unwrap_or(word) {
            "h" | "hr" | "hrs" | "hour" | "hours" | "ph" | "mh" => Self::Hours,
            "std" | "stunden" | "heures" | "horas" | "ore" | "uren" => Self::Hours,
            "d" | "day" | "days" | "pd" | "md" | "pt" | "tage" | "jours" | "dias" | "días" => Self::Days,
            "w" | "wk" | "wks" | "week" | "weeks" | "pw" | "wochen" => Self::Weeks,
            "mo" | "mos" | "month" | "months" | "pm" | "mm" | "monate" | "mois" | "meses" => Self::Months,
            "yr" | "yrs" | "year" | "years" | "jahre" => Self::Years,
            _ => return None,
        })
    }
}
