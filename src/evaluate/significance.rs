//! Whether one model's errors really differ from another's.

use super::Measures;
use super::measures::Errors;
use crate::model::stats::{deviation, mean, t_tail};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

const LEVEL: f64 = 0.05;
/// As in SciPy: with no ties and a sample this small, the distribution of U is counted, not approximated.
const EXACT_UP_TO: usize = 8;

/// The result of a two-sided Mann-Whitney test.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MannWhitney {
    /// The pairs in which the first sample's value is the greater; a tie counts a half.
    pub u: f64,
    /// The chance of a difference as large if both samples came from one distribution.
    pub p: f64,
}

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

impl MannWhitney {
    /// Tests two samples, with corrections for ties and for continuity.
    pub fn of(first: &[f64], second: &[f64]) -> Self {
        let labelled =
            |sample: &[f64], is_first| sample.iter().map(|&value| (value, is_first)).collect::<Vec<_>>();
        let mut pooled = [labelled(first, true), labelled(second, false)].concat();
        pooled.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut u, mut ties, mut seconds_below) = (0.0, 0.0, 0.0);
        for run in pooled.chunk_by(|a, b| a.0 == b.0) {
            let (length, firsts) = (run.len() as f64, run.iter().filter(|item| item.1).count() as f64);
            u += firsts * (seconds_below + (length - firsts) / 2.0);
            seconds_below += length - firsts;
            ties += length.powi(3) - length;
        }
        let (pairs, count) = ((first.len() * second.len()) as f64, pooled.len() as f64);
        let (smaller, extreme) = (first.len().min(second.len()), u.min(pairs - u));
        let variance = pairs / 12.0 * (count + 1.0 - ties / (count * (count - 1.0)));
        let tail = if ties == 0.0 && smaller <= EXACT_UP_TO {
            exact_tail(smaller, pooled.len() - smaller, extreme as usize)
        } else if variance > 0.0 {
            Normal::standard().sf((pairs / 2.0 - extreme - 0.5) / variance.sqrt())
        } else {
            1.0
        };
        Self { u, p: (2.0 * tail).min(1.0) }
    }
}

/// The chance that U is at most `u`. The ways to reach each U are a Gaussian binomial's coefficients.
fn exact_tail(smaller: usize, larger: usize, u: usize) -> f64 {
    let mut ways = vec![0.0; smaller * larger + 1];
    ways[0] = 1.0;
    for step in 1..=smaller {
        (larger + step..ways.len()).rev().for_each(|at| ways[at] -= ways[at - larger - step]);
        (step..ways.len()).for_each(|at| ways[at] += ways[at - step]);
    }
    ways[..=u].iter().sum::<f64>() / ways.iter().sum::<f64>()
}

impl Record {
    /// How the predictions `ours` fare against `theirs`.
    pub fn of(actual: &[f64], ours: &[f64], theirs: &[f64]) -> Self {
        let mut record = Self::default();
        for ((our_errors, ours), (their_errors, theirs)) in
            contests(actual, ours).iter().zip(&contests(actual, theirs))
        {
            if MannWhitney::of(our_errors, their_errors).p >= LEVEL || ours == theirs {
                record.ties += 1;
            } else if ours < theirs {
                record.wins += 1;
            } else {
                record.losses += 1;
            }
        }
        record
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), |a, b| Self {
            wins: a.wins + b.wins,
            ties: a.ties + b.ties,
            losses: a.losses + b.losses,
        })
    }
}

/// Each measure, lower being better, after the errors that it sums up.
fn contests(actual: &[f64], predicted: &[f64]) -> [(Vec<f64>, f64); 7] {
    let (errors, measures) = (Errors::of(actual, predicted), Measures::of(actual, predicted));
    [
        (errors.absolute, measures.mar),
        (errors.relative.clone(), measures.mmre),
        (errors.relative.clone(), measures.mdmre),
        (errors.relative, -measures.pred25),
        (errors.to_estimate, measures.mmer),
        (errors.balanced, measures.mbre),
        (errors.inverted, measures.mibre),
    ]
}

/// Whether `ours` has the lower MAR, and is closer by ratio in a one-sided paired t-test at 95%.
///
/// Mann-Whitney ignores that both models met the same projects, and so sees little in a small table.
pub(super) fn is_clearly_better(actual: &[f64], ours: &[f64], theirs: &[f64]) -> bool {
    let [our_errors, their_errors] = [ours, theirs].map(|predicted| super::log_errors(actual, predicted));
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
    fn three_below_three_is_two_of_the_twenty_orders() {
        assert_eq!(MannWhitney::of(&[1.0, 2.0, 3.0], &[4.0, 5.0, 6.0]), MannWhitney { u: 0.0, p: 0.1 });
        assert_eq!(MannWhitney::of(&[2.0; 3], &[2.0; 3]), MannWhitney { u: 4.5, p: 1.0 });
    }

    #[test]
    fn a_close_model_wins_all_seven_and_ties_with_itself() {
        let actual: Vec<_> = (100..112).map(f64::from).collect();
        let [close, far] =
            [1.1, 3.0].map(|factor| actual.iter().map(|effort| effort * factor).collect::<Vec<_>>());
        assert_eq!(Record::of(&actual, &close, &far), Record { wins: 7, ties: 0, losses: 0 });
        assert_eq!(Record::of(&actual, &far, &close), Record { wins: 0, ties: 0, losses: 7 });
        assert_eq!(Record::of(&actual, &far, &far), Record { wins: 0, ties: 7, losses: 0 });
    }
}
