//! The default model: a log-linear baseline, corrected by models of what it leaves unexplained.
//!
//! The correctors see no size, so the estimate rises smoothly with it however they step.

mod baseline;
mod kernel;

use super::analogy::Analogies;
use super::cart::Tree;
use super::folds::Folds;
use super::least_squares::Quadratic;
use super::matrix::Matrix;
use super::stats::{antilog, mean, median};
use super::{Dataset, dataset::pick, pop1};
use baseline::Baseline;
use serde::{Deserialize, Serialize};

const INNER_FOLDS: usize = 5;
/// Residuals are cut off at this many median absolute residuals: about 2.7 standard deviations.
const OUTLIER: f64 = 4.0;
/// A corrector's weight is pulled toward 0 as if that had a prior with this standard deviation.
const WEIGHT_PRIOR: f64 = 0.25;
/// A corrector with less weight than this is not worth storing.
const LEAST_WEIGHT: f64 = 0.01;

/// A fitted ensemble.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ensemble {
    baseline: Baseline,
    /// The features that are not sizes.
    attributes: Vec<usize>,
    /// Each corrector that earned a weight, after that weight.
    corrections: Vec<(f64, Correction)>,
}

/// A model of the baseline's residuals.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corrector {
    /// The residual of the nearest popular project.
    Pop1,
    /// The mean residual in a leaf.
    Cart,
    /// A smooth surface through the residuals.
    Kernel,
}

/// A prediction as a product.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Explanation {
    /// The effort of a project of this main size that is typical in every other way.
    pub baseline: f64,
    /// A multiplier for each feature of the dataset, in order: 1 for the main size and for unknown values.
    pub features: Vec<f64>,
    /// A multiplier for each corrector that cross-validation gave a weight.
    pub corrections: Vec<(Corrector, f64)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Correction {
    Pop1(Analogies),
    Cart(Tree),
    Kernel(kernel::Surface),
}

impl Explanation {
    /// The prediction: the baseline times every multiplier.
    pub fn effort(&self) -> f64 {
        let multipliers = self.features.iter().chain(self.corrections.iter().map(|(_, factor)| factor));
        multipliers.fold(self.baseline, |effort, factor| (effort * factor).clamp(1e-100, 1e100))
    }
}

impl Ensemble {
    pub(super) fn fit(data: &Dataset) -> Self {
        let baseline = Baseline::fit(data);
        let residuals = residuals(&baseline, data);
        let earned =
            weights(data).into_iter().zip(Corrector::ALL).filter(|(weight, _)| *weight >= LEAST_WEIGHT);
        let corrections = earned.map(|(weight, corrector)| (weight, corrector.fit(&residuals))).collect();
        Self { baseline, attributes: data.attributes(), corrections }
    }

    pub(super) fn explain(&self, row: &[f64]) -> Explanation {
        let (baseline, features) = self.baseline.terms(row);
        let attributes: Vec<_> =
            self.attributes.iter().map(|&at| row.get(at).copied().unwrap_or(f64::NAN)).collect();
        // With nothing to compare, a corrector would only report whichever project lies nearest the mean.
        let is_known = attributes.iter().any(|value| value.is_finite());
        let correct = |(weight, model): &(f64, Correction)| {
            (model.corrector(), if is_known { antilog(weight * model.predict(&attributes)) } else { 1.0 })
        };
        Explanation {
            baseline: antilog(baseline),
            features: features.into_iter().map(antilog).collect(),
            corrections: self.corrections.iter().map(correct).collect(),
        }
    }
}

impl Corrector {
    const ALL: [Self; 3] = [Self::Pop1, Self::Cart, Self::Kernel];

    fn fit(self, residuals: &Dataset) -> Correction {
        match self {
            Self::Pop1 => Correction::Pop1(pop1::fit(residuals)),
            Self::Cart => Correction::Cart(Tree::pruned(residuals)),
            Self::Kernel => Correction::Kernel(kernel::Surface::fit(residuals)),
        }
    }
}

impl Correction {
    fn corrector(&self) -> Corrector {
        match self {
            Self::Pop1(_) => Corrector::Pop1,
            Self::Cart(_) => Corrector::Cart,
            Self::Kernel(_) => Corrector::Kernel,
        }
    }

    /// The log residual.
    fn predict(&self, attributes: &[f64]) -> f64 {
        match self {
            Self::Pop1(model) => model.predict(attributes).ln(),
            Self::Cart(model) => model.predict(attributes),
            Self::Kernel(model) => model.predict(attributes),
        }
    }
}

/// The attributes of `data`, with each effort as a multiple of the baseline's.
fn residuals(baseline: &Baseline, data: &Dataset) -> Dataset {
    let effort = without_outliers(baseline.residuals(data)).into_iter().map(antilog).collect();
    Dataset { effort, ..data.without_sizes() }
}

fn without_outliers(residuals: Vec<f64>) -> Vec<f64> {
    let limit = OUTLIER * median(&residuals.iter().map(|residual| residual.abs()).collect::<Vec<_>>());
    residuals.into_iter().map(|residual| residual.min(limit).max(-limit)).collect()
}

/// The weight of each corrector: the non-negative mix that best predicts held-out residuals.
fn weights(data: &Dataset) -> Vec<f64> {
    let attributes = data.attributes();
    if attributes.is_empty() {
        return Vec::new();
    }
    let (mut predictions, mut targets) = (Vec::new(), Vec::new());
    for split in Folds::interleaved(&data.groups, INNER_FOLDS).splits {
        let (train, test) = (data.select(&split.train), data.select(&split.test));
        let baseline = Baseline::fit(&train);
        let residuals = residuals(&baseline, &train);
        let models = Corrector::ALL.map(|corrector| corrector.fit(&residuals));
        let predict =
            |row: &Vec<f64>| models.each_ref().map(|model| model.predict(&pick(row, &attributes))).to_vec();
        predictions.extend(test.rows.iter().map(predict));
        targets.extend(baseline.residuals(&test));
    }
    let targets = without_outliers(targets);
    let noise = mean(&targets.iter().map(|target| target * target).collect::<Vec<_>>());
    let mut problem = Quadratic::of(&Matrix::from_rows(&predictions), &targets, None);
    let count = problem.pull.len();
    (0..count).for_each(|at| problem.curvature[(at, at)] += noise / WEIGHT_PRIOR.powi(2));
    problem.minimum_above(&vec![0.0; count]).into_iter().map(|weight| weight.min(1.0)).collect()
}
