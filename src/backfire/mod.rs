//! Function points from logical lines.

pub mod calibrate;
pub(crate) mod family;
mod file;
mod fuzzy;
mod published;

use crate::count::{Kind, Language};
use crate::quantity::Interval;
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The further doubt in a ratio with no evidence, as an 80% factor: about how far measured languages
/// lie from the typical one.
const UNKNOWN_LANGUAGE_FACTOR: f64 = 1.6;

/// Logical lines per function point, for every language.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Ratios {
    /// The 80% range is the estimate divided and multiplied by this.
    range_factor: f64,
    /// The ratio of a programming language with no entry.
    other_languages: f64,
    /// The network that inferred the entries, if one did.
    weights: Option<fuzzy::Weights>,
    /// By language name. A dialect with no entry takes its family's.
    languages: BTreeMap<String, Entry>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    lines_per_point: f64,
    level: Option<f64>,
    #[serde(default = "stated_by_the_user")]
    evidence: bool,
}

fn stated_by_the_user() -> bool {
    true
}

/// One language's ratio.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ratio {
    /// Logical lines per function point.
    pub lines_per_point: f64,
    /// Whether any table or measurement covers this language.
    pub has_evidence: bool,
}

impl Ratios {
    /// The default, trained on measured implementations.
    pub fn calibrated() -> &'static Self {
        static CALIBRATED: Lazy<Ratios> = Lazy::new(|| {
            let text = include_str!("../../calibration/ratios/calibrated.toml");
            Ratios::parse(text, "calibrated.toml".as_ref()).expect("the tests read the bundled ratios")
        });
        &CALIBRATED
    }

    /// The published tables.
    pub fn classic() -> &'static Self {
        static CLASSIC: Lazy<Ratios> = Lazy::new(published::ratios);
        &CLASSIC
    }

    /// The ratio for `language`.
    pub fn ratio(&self, language: Language) -> Ratio {
        match self.entry(language) {
            Some(entry) => Ratio { lines_per_point: entry.lines_per_point, has_evidence: entry.evidence },
            None => {
                let stand_in = self.stand_in(language).map(|entry| entry.lines_per_point);
                Ratio { lines_per_point: stand_in.unwrap_or(self.other_languages), has_evidence: false }
            }
        }
    }

    /// The points of these logical lines. The estimate is the sum of lines ÷ ratio.
    pub fn points(&self, logical: &BTreeMap<Language, u64>) -> Interval {
        let (mut estimate, mut doubtful) = (0.0, 0.0);
        for (&language, &lines) in logical {
            let ratio = self.ratio(language);
            let points = lines as f64 / ratio.lines_per_point;
            estimate += points;
            doubtful += if ratio.has_evidence { 0.0 } else { points };
        }
        if estimate == 0.0 {
            return Interval::default();
        }
        let factor = self.range_factor.ln().hypot(doubtful / estimate * UNKNOWN_LANGUAGE_FACTOR.ln()).exp();
        Interval { low: estimate / factor, estimate, high: estimate * factor }
    }

    fn entry(&self, language: Language) -> Option<&Entry> {
        self.languages.get(language.name()).or_else(|| self.languages.get(family::family(language).name()))
    }

    /// For a language with no entry: markup, and data that a user calls production, are most like pages.
    fn stand_in(&self, language: Language) -> Option<&Entry> {
        self.languages.get(family::PAGES).filter(|_| language.kind() != Kind::Programming)
    }
}
