//! The size of work that has no code yet.

use super::Refusal;
use crate::Result;
use crate::count::Language;
use std::collections::BTreeMap;

/// Far above any real system, and low enough that sums of them cannot overflow.
const MOST_LINES: f64 = 1e12;

/// The size of work that has no code yet.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Planned {
    /// Only the team is known.
    Unknown,
    /// Function points.
    Points(f64),
    /// Logical lines in each language.
    Lines(BTreeMap<Language, u64>),
    /// Lines in no stated language, counted as in the user's own calibration.
    OwnLines(f64),
}

impl Planned {
    /// Counts of lines, each with its language. A single count may have none.
    pub fn lines(parts: impl IntoIterator<Item = (Option<Language>, f64)>) -> Result<Self> {
        let parts: Vec<_> = parts.into_iter().collect();
        let mut logical = BTreeMap::new();
        for &(language, lines) in &parts {
            if !(1.0..=MOST_LINES).contains(&lines) || (lines - lines.round()).abs() > 1e-6 {
                return Err(Refusal::Lines(lines).into());
            }
            match language {
                Some(language) => *logical.entry(language).or_default() += lines.round() as u64,
                None if parts.len() == 1 => return Ok(Self::OwnLines(lines)),
                None => return Err(Refusal::SeveralCounts.into()),
            }
        }
        Ok(if logical.is_empty() { Self::Unknown } else { Self::Lines(logical) })
    }
}
