//! A learner trained on the user's projects alone, and ranges for so few projects that their errors would not give one.

use super::FEW_PROJECTS;
use super::comparison::Comparison;
use super::shift::NOISE_WEIGHT;
use crate::cache;
use crate::calibration::prediction::Term;
use crate::calibration::{EffortUnit, Prediction};
use crate::evaluate::{FEWEST_PROJECTS, Measures, Plan, Spread, log_errors, out_of_fold};
use crate::model::{Learner, Model};
use crate::progress::Silent;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use std::sync::Arc;

/// A fit to fewer rows and columns than this, multiplied, is made sooner than it is read from the disk.
const WORTH_CACHING: usize = 50;
/// The standard deviation of log effort that is expected among one organisation's projects of one size.
pub const NOISE: f64 = 0.55;
/// With 49 evenly spaced errors, the percentiles that a [`Spread`] keeps fall on or between them.
const STEPS: u32 = 50;

#[derive(Debug, Serialize, Deserialize)]
pub struct Trained {
    model: Model,
    spread: Spread,
    pub measures: Option<Measures>,
}

impl Trained {
    /// The fit that is at hand or cached, or else a new one.
    pub fn fit(comparison: &Comparison, learner: Learner) -> Arc<Self> {
        let (data, afresh) = (&comparison.data, || Self::afresh(comparison, learner));
        let is_quick = data.len() * data.features.len() < WORTH_CACHING;
        comparison.trained.get(learner, || {
            if is_quick { afresh() } else { cache::made("own-fits", &(learner, data), afresh) }
        })
    }

    fn afresh(comparison: &Comparison, learner: Learner) -> Self {
        let (data, independent) = (&comparison.data, comparison.independent());
        let test = || out_of_fold(learner, data, &Plan::default().folds(data).0, &Silent);
        let (model, predicted) = rayon::join(|| learner.fit(data), test);
        // Only these two scale a handful of projects to another size. The rest repeat efforts that they saw.
        let scales = data.main_size().is_some() && matches!(learner, Learner::Ensemble | Learner::PowerLaw);
        let expected = if scales { NOISE } else { 2.0 * NOISE };
        Self {
            model,
            spread: from_errors(&data.effort, &predicted, independent, expected),
            measures: (independent >= FEWEST_PROJECTS).then(|| Measures::of(&data.effort, &predicted)),
        }
    }

    pub fn predict(&self, row: &[f64], terms: &[Term], unit: EffortUnit) -> Prediction {
        let mut prediction = Prediction::new(&self.model, row, terms, unit, self.spread);
        // Each of its factors is from one input, which its name already gives.
        prediction.factors.iter_mut().for_each(|factor| factor.chiefly = None);
        Prediction { measures: self.measures, ..prediction }
    }
}

/// Student's t, as evenly spaced quantiles of its upper half. They are slow to find and quick to scale.
#[derive(Debug)]
pub struct Student(Vec<f64>);

impl Student {
    pub fn new(freedom: f64) -> Self {
        let law = StudentsT::new(0.0, 1.0, freedom).ok();
        let chances = (1..STEPS).map(|step| 0.5 + 0.5 * f64::from(step) / f64::from(STEPS));
        Self(chances.filter_map(|chance| Some(law.as_ref()?.inverse_cdf(chance))).collect())
    }

    /// Log errors that follow it, at this scale.
    pub fn spread(&self, scale: f64) -> Spread {
        let errors: Vec<_> = self.0.iter().map(|quantile| quantile * scale).collect();
        Spread::from_log_errors(&errors).unwrap_or_else(|| Spread::log_normal(scale))
    }
}

/// The range from out-of-fold predictions. With few, they are pooled with what `expected` noise would give.
fn from_errors(actual: &[f64], predicted: &[f64], independent: usize, expected: f64) -> Spread {
    if let Some(spread) = Spread::of(actual, predicted).filter(|_| independent > FEW_PROJECTS) {
        return spread;
    }
    let errors = log_errors(actual, predicted);
    let count = errors.len().min(independent) as f64;
    let squares = errors.iter().map(|error| error * error).sum::<f64>() * count / errors.len().max(1) as f64;
    // The mean of n projects is itself off by the noise ÷ √n.
    let guess = expected * expected * (1.0 + 1.0 / independent as f64);
    let freedom = NOISE_WEIGHT + count;
    Student::new(freedom).spread(((NOISE_WEIGHT * guess + squares) / freedom).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_follows_the_table_of_t() {
        // With 4 degrees of freedom, the 90th percentile of t is 1.533 and the 95th 2.132.
        let spread = Student::new(4.0).spread(0.5);
        assert!((spread.forecast(1.0).high.ln() - 0.5 * 1.533).abs() < 1e-3);
        assert!((spread.factor_at(0.05).ln() + 0.5 * 2.132).abs() < 1e-3);
    }

    #[test]
    fn two_projects_that_agree_do_not_give_a_point() {
        let range = from_errors(&[10.0, 20.0], &[10.0, 20.0], 2, NOISE).forecast(1.0);
        assert!(range.high > 2.0);
    }
}
