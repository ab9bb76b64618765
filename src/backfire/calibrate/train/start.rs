//! The ratios that training starts from.

use crate::backfire::family::{PAGES, STYLES};
use crate::backfire::fuzzy::{self, AVERAGES};
use crate::backfire::{Entry, Ratios, published};
use once_cell::sync::Lazy;

/// The level of a typical language. The fuzzy levels are densest here, and reach 3.5 times more
/// lines on one side and 6 times fewer on the other.
pub const TYPICAL_LEVEL: f64 = 9.0;

/// A judgement, until measurements move it: markup and styles describe a function's look and not
/// the function, so a point takes twice the typical lines.
const MARKUP_LEVEL: f64 = TYPICAL_LEVEL / 2.0;

/// A published ratio above this, that of SPR's "3rd generation", marks a low-level language.
const LOW_LEVEL_RATIO: f64 = 80.0;

/// What training starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// The bundled ratios, which a few projects adjust and many override.
    Calibrated,
    /// The paper's untrained network. Only the projects set the scale.
    Scratch,
}

impl Start {
    pub(in crate::backfire) fn ratios(self) -> &'static Ratios {
        static UNTRAINED: Lazy<Ratios> = Lazy::new(untrained);
        match self {
            Self::Calibrated => Ratios::calibrated(),
            Self::Scratch => &UNTRAINED,
        }
    }
}

/// The published levels of modern languages say little, so those start at the typical level. The low-level
/// ones (assembly, C, COBOL, Fortran) start halfway to their published place, in logs.
fn untrained() -> Ratios {
    let verbosity = |ratio: f64| if ratio > LOW_LEVEL_RATIO { ratio / published::UNLISTED } else { 1.0 };
    let listed =
        published::table().map(|(name, ratio)| (name, TYPICAL_LEVEL / verbosity(ratio).sqrt(), true));
    let markup = [PAGES, STYLES].map(|name| (name, MARKUP_LEVEL, false));
    let entry = |(name, level, evidence): (&str, f64, bool)| {
        (
            name.to_owned(),
            Entry { lines_per_point: fuzzy::infer(level, &AVERAGES), level: Some(level), evidence },
        )
    };
    Ratios {
        range_factor: Ratios::classic().range_factor,
        other_languages: fuzzy::infer(TYPICAL_LEVEL, &AVERAGES),
        weights: Some(AVERAGES),
        languages: listed.chain(markup).map(entry).collect(),
    }
}
