//! The classic table: SPR 2006, else Jones 2017, else level 6.

use super::{Entry, Ratios};
use std::collections::BTreeMap;

/// A language's level is this ÷ its ratio: basic assembly, at level 1, takes 320 statements a point.
const LEVEL_ONE: f64 = 320.0;

/// The ratio of a language that no table lists: level 6, where the tables put most modern ones.
pub const UNLISTED: f64 = LEVEL_ONE / 6.0;

/// SPR's low and high ratios for Java, C++ and COBOL lie about this factor either side of the mean.
const RANGE_FACTOR: f64 = 1.75;

/// Each listed language with its lines per point.
pub fn table() -> impl Iterator<Item = (&'static str, f64)> {
    include_str!("../../calibration/ratios/published.tsv").lines().skip(1).filter_map(|row| {
        let mut cells = row.split('\t');
        Some((cells.next()?, cells.next()?.parse().ok()?))
    })
}

/// The table as ratios.
pub fn ratios() -> Ratios {
    let entry = |lines_per_point| Entry { lines_per_point, level: None, evidence: true };
    let languages: BTreeMap<_, _> = table().map(|(name, ratio)| (name.to_owned(), entry(ratio))).collect();
    Ratios { range_factor: RANGE_FACTOR, other_languages: UNLISTED, weights: None, languages }
}
