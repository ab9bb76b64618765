//! The error measures of the effort estimation literature, and whether two models really differ in them.

use crate::model::stats::{deviation, mann_whitney, mean, median, ratio_or_zero, sorted, t_tail};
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

/// Each project's error: as it is, and over the actual, the predicted, the smaller and the larger of the two.
fn errors(actual: &[f64], predicted: &[f64]) -> [Vec<f64>; 5] {
    let bases: [fn(f64, f64) -> f64; 5] =
        [|_, _| 1.0, |actual, _| actual, |_, predicted| predicted, f64::min, f64::max];
    bases.map(|base| tested(actual, predicted).map(|(a, p)| (a - p).abs() / base(a, p)).collect())
}

impl Measures {
    /// Measures each prediction against its actual effort. A NaN prediction is an untested row, and is skipped.
    pub fn of(actual: &[f64], predicted: &[f64]) -> Self {
        let [absolute, relative, to_estimate, balanced, inverted] = errors(actual, predicted);
        let (actual, ratios): (Vec<_>, Vec<_>) = tested(actual, predicted).map(|(a, p)| (a, p / a)).unzip();
        let (mar, guessing) = (mean(&absolute), mean_difference(&actual));
        Self {
            sa: 100.0 * ratio_or_zero(guessing - mar, guessing),
            mar,
            mmre: mean(&relative),
            mdmre: median(&relative),
            mmer: mean(&to_estimate),
            mbre: mean(&balanced),
            mibre: mean(&inverted),
            pred25: percent_within(&relative, 0.25),
            within_2x: percent_within(&balanced, 1.0),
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

const LEVEL: f64 = 0.05;

/// The outcomes of comparisons on each of seven measures: MAR, MMRE, MdMRE, PRED(25), MMER, MBRE and MIBRE.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    /// The errors differ at 95% by Mann-Whitney's test, and this model's measure is the better.
    pub wins: usize,
    /// The errors do not differ.
    pub ties: usize,
    /// The errors differ, and this model's measure is the worse.
    pub losses: usize,
}

impl Record {
    /// How the predictions `ours` fare against each of `rivals`, in all.
    pub fn against<'a>(actual: &[f64], ours: &[f64], rivals: impl IntoIterator<Item = &'a Vec<f64>>) -> Self {
        let (mut record, ours) = (Self::default(), contests(actual, ours));
        for rival in rivals {
            for ((our_errors, ours), (their_errors, theirs)) in ours.iter().zip(&contests(actual, rival)) {
                match mann_whitney(our_errors, their_errors).1 >= LEVEL || ours == theirs {
                    true => record.ties += 1,
                    false if ours < theirs => record.wins += 1,
                    false => record.losses += 1,
                }
            }
        }
        record
    }
}

/// Each measure, lower being better, after the errors that it sums up.
fn contests(actual: &[f64], predicted: &[f64]) -> [(Vec<f64>, f64); 7] {
    let ([absolute, relative, to_estimate, balanced, inverted], measures) =
        (errors(actual, predicted), Measures::of(actual, predicted));
    [
        (absolute, measures.mar),
        (relative.clone(), measures.mmre),
        (relative.clone(), measures.mdmre),
        (relative, -measures.pred25),
        (to_estimate, measures.mmer),
        (balanced, measures.mbre),
        (inverted, measures.mibre),
    ]
}

/// Whether `ours` has the lower MAR, and is closer by ratio in a one-sided paired t-test at 95%.
///
/// Mann-Whitney ignores that both models met the same projects, and so sees little in a small table.
pub(super) fn is_clearly_better(actual: &[f64], ours: &[f64], theirs: &[f64]) -> bool {
    let [our_errors, their_errors] = [ours, theirs].map(|predicted| log_errors(actual, predicted));
    let gains: Vec<_> =
        our_errors.iter().zip(their_errors).map(|(ours, theirs)| theirs.abs() - ours.abs()).collect();
    let freedom = gains.len().saturating_sub(1);
    let t = mean(&gains) * (freedom as f64).sqrt() / deviation(&gains).max(1e-6);
    t_tail(t, freedom) < LEVEL && Measures::of(actual, ours).mar < Measures::of(actual, theirs).mar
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

    #[test]
    fn a_close_model_wins_all_seven_and_ties_with_itself() {
        let actual: Vec<_> = (100..112).map(f64::from).collect();
        let [close, far] =
            [1.1, 3.0].map(|factor| actual.iter().map(|effort| effort * factor).collect::<Vec<_>>());
        assert_eq!(Record::against(&actual, &close, [&far]), Record { wins: 7, ties: 0, losses: 0 });
        assert_eq!(Record::against(&actual, &far, [&close]), Record { wins: 0, ties: 0, losses: 7 });
        assert_eq!(Record::against(&actual, &far, [&far]), Record { wins: 0, ties: 7, losses: 0 });
    }
}
