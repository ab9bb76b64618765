//! The error measures of the effort estimation literature.

use crate::model::stats::{mean, median, ratio_or_zero, sorted};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far predictions lie from the truth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Measures {
    /// Standardised accuracy, in percent: how much of the error of random guessing is removed.
    pub sa: f64,
    /// The mean absolute residual, in the unit of effort.
    pub mar: f64,
    /// The mean of error ÷ actual.
    pub mmre: f64,
    /// The median of error ÷ actual.
    pub mdmre: f64,
    /// The mean of error ÷ predicted.
    pub mmer: f64,
    /// The mean of error ÷ the smaller of the two.
    pub mbre: f64,
    /// The mean of error ÷ the larger of the two.
    pub mibre: f64,
    /// The percentage of predictions within 25% of the actual.
    pub pred25: f64,
    /// The percentage of predictions within a factor of two.
    pub within_2x: f64,
    /// The median of predicted ÷ actual.
    pub median_ratio: f64,
}

/// Each project's errors, from which the measures are made.
#[derive(Debug, Clone)]
pub(super) struct Errors {
    pub absolute: Vec<f64>,
    pub relative: Vec<f64>,
    pub to_estimate: Vec<f64>,
    pub balanced: Vec<f64>,
    pub inverted: Vec<f64>,
}

impl Errors {
    pub fn of(actual: &[f64], predicted: &[f64]) -> Self {
        let over = |base: fn(f64, f64) -> f64| {
            tested(actual, predicted).map(|(a, p)| (a - p).abs() / base(a, p)).collect()
        };
        Self {
            absolute: over(|_, _| 1.0),
            relative: over(|actual, _| actual),
            to_estimate: over(|_, predicted| predicted),
            balanced: over(f64::min),
            inverted: over(f64::max),
        }
    }
}

impl Measures {
    /// Measures each prediction against its actual effort. A NaN prediction is an untested row, and is skipped.
    pub fn of(actual: &[f64], predicted: &[f64]) -> Self {
        let errors = Errors::of(actual, predicted);
        let (actual, ratios): (Vec<_>, Vec<_>) = tested(actual, predicted).map(|(a, p)| (a, p / a)).unzip();
        let (mar, guessing) = (mean(&errors.absolute), mean_difference(&actual));
        Self {
            sa: 100.0 * ratio_or_zero(guessing - mar, guessing),
            mar,
            mmre: mean(&errors.relative),
            mdmre: median(&errors.relative),
            mmer: mean(&errors.to_estimate),
            mbre: mean(&errors.balanced),
            mibre: mean(&errors.inverted),
            pred25: percent_within(&errors.relative, 0.25),
            within_2x: percent_within(&errors.balanced, 1.0),
            median_ratio: median(&ratios),
        }
    }
}

/// The log of actual ÷ predicted for each tested row.
pub fn log_errors(actual: &[f64], predicted: &[f64]) -> Vec<f64> {
    tested(actual, predicted).map(|(actual, predicted)| (actual / predicted).ln()).collect()
}

fn tested(actual: &[f64], predicted: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    actual.iter().copied().zip(predicted.iter().copied()).filter(|(_, predicted)| !predicted.is_nan())
}

fn percent_within(errors: &[f64], limit: f64) -> f64 {
    100.0 * ratio_or_zero(errors.iter().filter(|&&error| error <= limit).count() as f64, errors.len() as f64)
}

/// The mean of |a − b| over pairs of different projects: the exact error of guessing another's effort.
fn mean_difference(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let sorted = sorted(values);
    // Each gap between neighbours is crossed by every pair with one value on each side.
    let gaps = sorted
        .windows(2)
        .zip(1..)
        .map(|(pair, below)| (pair[1] - pair[0]) * f64::from(below) * (count - f64::from(below)));
    ratio_or_zero(2.0 * gaps.sum::<f64>(), count * (count - 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_match_a_worked_example() {
        // The errors are 25, 100 and 600. The pairs differ by 100, 300 and 200.
        let found = Measures::of(&[100.0, 200.0, 999.0, 400.0], &[125.0, 100.0, f64::NAN, 1000.0]);
        let pairs = [
            (found.mar, 725.0 / 3.0),
            (found.sa, 100.0 * (1.0 - 725.0 / 600.0)),
            (found.mmre, (0.25 + 0.5 + 1.5) / 3.0),
            (found.mdmre, 0.5),
            (found.mmer, (0.2 + 1.0 + 0.6) / 3.0),
            (found.mbre, (0.25 + 1.0 + 1.5) / 3.0),
            (found.mibre, (0.2 + 0.5 + 0.6) / 3.0),
            (found.pred25, 100.0 / 3.0),
            (found.within_2x, 200.0 / 3.0),
            (found.median_ratio, 1.25),
        ];
        for (found, expected) in pairs {
            assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
        }
    }
}
