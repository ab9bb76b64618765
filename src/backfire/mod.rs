//! Function points from logical lines.

use crate::Result;
use crate::count::Language;
use crate::quantity::Interval;
use std::collections::BTreeMap;

/// Logical lines per function point, for every language.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Ratios {}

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
        unimplemented!()
    }

    /// The published tables.
    pub fn classic() -> &'static Self {
        unimplemented!()
    }

    /// A team's own, from the text of a file that `calibrate ratios` wrote. `path` is for messages.
    pub fn parse(_text: &str, _path: &std::path::Path) -> Result<Self> {
        unimplemented!()
    }

    /// The ratio for `language`.
    pub fn ratio(&self, _language: Language) -> Ratio {
        unimplemented!()
    }

    /// The points of these logical lines. The estimate is the sum of lines ÷ ratio.
    pub fn points(&self, _logical: &BTreeMap<Language, u64>) -> Interval {
        unimplemented!()
    }
}
