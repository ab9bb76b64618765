//! How well ratios size projects that they were not trained on.

use super::folds::{Size, Split, by_job};
use super::train::{self, Start};
use crate::backfire::Ratios;
use crate::backfire::WIDEST_RANGE;
use crate::evaluate::Measures;
use crate::model::stats::mean;
use rayon::prelude::*;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The start's range counts for this many specifications, so that a few lucky projects cannot close it.
const START_RANGE_WEIGHT: f64 = 3.0;

/// The error of one set of ratios, in function points.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Scores {
    /// The median of error ÷ counted.
    pub mdmre: f64,
    /// The mean of error ÷ counted.
    pub mmre: f64,
    /// The mean of error ÷ backfired.
    pub mmer: f64,
    /// The percentage within 25% of the count.
    pub pred25: f64,
    /// The percentage within 50% of the count.
    pub pred50: f64,
    /// The median of backfired ÷ counted.
    pub median_ratio: f64,
}

/// Trained ratios beside the ones that they would replace, on the same unseen projects.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Comparison {
    /// How many projects were tested.
    pub projects: usize,
    /// The ratios trained without them.
    pub trained: Scores,
    /// The bundled ratios, if training started from them.
    pub calibrated: Option<Scores>,
    /// The published tables.
    pub classic: Scores,
}

impl Scores {
    fn of(sizes: &[Size]) -> Self {
        let (counted, backfired): (Vec<_>, Vec<_>) =
            sizes.iter().map(|size| (size.counted, size.backfired)).unzip();
        let Measures { mdmre, mmre, mmer, pred25, median_ratio, .. } = Measures::of(&counted, &backfired);
        let pred50 = 100.0 * share(sizes, |size| (size.backfired - size.counted).abs() <= size.counted / 2.0);
        Self { mdmre, mmre, mmer, pred25, pred50, median_ratio }
    }
}

impl Comparison {
    /// `None` if no project was tested.
    pub(super) fn of(sizes: &[Size], start: Start) -> Option<Self> {
        let under = |ratios: &Ratios| {
            Scores::of(&sizes.iter().filter_map(|size| Size::of(size.project, ratios)).collect::<Vec<_>>())
        };
        (!sizes.is_empty()).then(|| Self {
            projects: sizes.len(),
            trained: Scores::of(sizes),
            calibrated: (start == Start::Calibrated).then(|| under(Ratios::calibrated())),
            classic: under(Ratios::classic()),
        })
    }
}

/// Each test project's size under ratios trained, and tuned, on its split's other projects.
pub fn held_out<'a>(splits: &[Split<'a>], start: Start) -> Vec<Size<'a>> {
    let sizes = |split: &Split<'a>| {
        let ratios = train::train(&split.train, start);
        split.test.iter().filter_map(|project| Size::of(project, &ratios)).collect::<Vec<_>>()
    };
    splits.par_iter().filter(|split| !split.train.is_empty()).flat_map_iter(sizes).collect()
}

/// The factor of an 80% range for software of an unseen kind, from `sizes` that had their whole
/// specification held out. Each specification counts once, and Student's t allows for how few they are.
pub fn range_factor(sizes: &[Size], start: Start) -> f64 {
    let before = start.ratios().range_factor;
    if sizes.is_empty() {
        return before;
    }
    let mean_square =
        |sizes: &Vec<Size>| mean(&sizes.iter().map(|s| s.log_error().powi(2)).collect::<Vec<_>>());
    let squares: Vec<_> = by_job(sizes).values().map(mean_square).collect();
    let start_square = (before.ln() / Normal::standard().inverse_cdf(0.9)).powi(2);
    let count = squares.len() as f64 + START_RANGE_WEIGHT;
    let deviation = ((squares.iter().sum::<f64>() + START_RANGE_WEIGHT * start_square) / count).sqrt();
    let factor = StudentsT::new(0.0, deviation, count).map_or(before, |t| t.inverse_cdf(0.9).exp());
    // Errors need not be normal, so widen until the range does hold four in five of those seen.
    let mut steps = std::iter::successors(Some(factor), |factor| Some(factor * 1.02)).map(train::rounded);
    let enough = steps.find(|&factor| factor >= WIDEST_RANGE || coverage(sizes, factor) >= Some(80.0 - 1e-9));
    enough.unwrap_or(factor).min(WIDEST_RANGE)
}

/// The percentage of `sizes` within `factor` of their count, each specification counting once.
pub fn coverage(sizes: &[Size], factor: f64) -> Option<f64> {
    let covered = |sizes: &Vec<Size>| share(sizes, |size| size.log_error().abs() <= factor.ln());
    (!sizes.is_empty()).then(|| 100.0 * mean(&by_job(sizes).values().map(covered).collect::<Vec<_>>()))
}

fn share(sizes: &[Size], holds: impl Fn(&Size) -> bool) -> f64 {
    sizes.iter().filter(|size| holds(size)).count() as f64 / sizes.len() as f64
}
