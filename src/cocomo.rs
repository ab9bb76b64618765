//! What we take from COCOMO: the formula of 1981, and COCOMO II's shortest schedule and personnel ratings.

use crate::quantity::HOURS_PER_MONTH;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// COCOMO II's D + 0.2 × (E − B), where nominal scale factors sum to 18.97.
const SCHEDULE_EXPONENT: f64 = 0.28 + 0.2 * 0.01 * 18.97;

/// The hours of Boehm's basic organic COCOMO for these physical lines of code, which is what scc reports.
pub fn basic_hours(lines: u64) -> f64 {
    2.4 * (lines as f64 / 1000.0).powf(1.05) * HOURS_PER_MONTH
}

/// COCOMO II.2000 expects 3.67 × person-months^exponent months, which cannot be compressed below 75%.
pub fn shortest_months(hours: f64) -> f64 {
    0.75 * 3.67 * (hours / HOURS_PER_MONTH).powf(SCHEDULE_EXPONENT)
}

/// What is rated. COCOMO's abbreviations work too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    /// ACAP.
    #[serde(alias = "acap", alias = "ACAP")]
    AnalystCapability,
    /// PCAP.
    #[serde(alias = "pcap", alias = "PCAP")]
    ProgrammerCapability,
    /// PCON.
    #[serde(alias = "pcon", alias = "PCON")]
    PersonnelContinuity,
    /// APEX.
    #[serde(alias = "apex", alias = "APEX")]
    ApplicationExperience,
    /// PLEX.
    #[serde(alias = "plex", alias = "PLEX")]
    PlatformExperience,
    /// LTEX.
    #[serde(alias = "ltex", alias = "LTEX")]
    LanguageExperience,
}

/// A step on COCOMO's scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Rating {
    /// Very low.
    #[serde(alias = "vl", alias = "very low", alias = "very_low")]
    VeryLow,
    /// Low.
    #[serde(alias = "l")]
    Low,
    /// Nominal.
    #[serde(alias = "n")]
    Nominal,
    /// High.
    #[serde(alias = "h")]
    High,
    /// Very high.
    #[serde(alias = "vh", alias = "very high", alias = "very_high")]
    VeryHigh,
}

impl Rating {
    /// The step nearest to `rank`, which counts from 0 for very low.
    pub fn nearest(rank: f64) -> Self {
        let steps = [Self::VeryLow, Self::Low, Self::Nominal, Self::High, Self::VeryHigh];
        steps[(rank.round() as usize).min(steps.len() - 1)]
    }
}

impl Driver {
    /// Every driver.
    pub const ALL: [Self; 6] = [
        Self::AnalystCapability,
        Self::ProgrammerCapability,
        Self::PersonnelContinuity,
        Self::ApplicationExperience,
        Self::PlatformExperience,
        Self::LanguageExperience,
    ];

    /// The names of a column that holds it, in lower case and without spaces. COCOMO 81's are among them.
    pub(crate) fn column_names(self) -> &'static [&'static str] {
        DRIVERS[self as usize].2
    }

    /// In plain words.
    pub fn name(self) -> &'static str {
        DRIVERS[self as usize].0
    }

    /// The effort multiplier of COCOMO II.2000 (Boehm et al., Model Definition Manual 2.1, table 62).
    pub fn multiplier(self, rating: Rating) -> f64 {
        DRIVERS[self as usize].1[rating as usize]
    }
}

/// Each driver's name, its multipliers from very low to very high, and the names of its column.
const DRIVERS: [(&str, [f64; 5], &[&str]); 6] = [
    (
        "analyst capability",
        [1.42, 1.19, 1.0, 0.85, 0.71],
        &["acap", "analystcapability", "analystscapability"],
    ),
    (
        "programmer capability",
        [1.34, 1.15, 1.0, 0.88, 0.76],
        &["pcap", "programmercapability", "programmerscapability"],
    ),
    ("personnel continuity", [1.29, 1.12, 1.0, 0.90, 0.81], &["pcon", "personnelcontinuity"]),
    (
        "application experience",
        [1.22, 1.10, 1.0, 0.88, 0.81],
        &["apex", "aexp", "applicationexperience", "applicationsexperience"],
    ),
    ("platform experience", [1.19, 1.09, 1.0, 0.91, 0.85], &["plex", "pexp", "vexp", "platformexperience"]),
    (
        "language experience",
        [1.20, 1.09, 1.0, 0.91, 0.84],
        &["ltex", "lexp", "languageexperience", "languageandtoolexperience"],
    ),
];
