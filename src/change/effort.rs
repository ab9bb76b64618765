//! The hours of a change, and fitting them to hours that people logged.

use super::Work;
use crate::evaluate::{Spread, median};
use crate::model::least_squares::{Linear, Quadratic};
use crate::quantity::Forecast;
use crate::{Error, Result};
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

/// The least that hours grow with size: ten times the code is 2.6 times the hours. The logs alone would have
/// small changes flatter still, since few people log less than a quarter of an hour.
const LEAST_EXPONENT: f64 = 0.42;
/// What a chore weighs beside a written line. It is set, not fitted, so that tidying up after a move is nearly free.
const CHORE_WEIGHT: f64 = 0.02;
/// The weights and bends that a fit chooses among.
const WEIGHTS: [f64; 3] = [0.25, 0.5, 1.0];
const BENDS: [f64; 3] = [10.0, 20.0, 40.0];
/// Rounds of reweighting, and the log error below which a row's weight stops growing.
const ROUNDS: usize = 25;
const SMALLEST_ERROR: f64 = 0.05;

/// The median hours of a change: a power of its weighted lines, steeper past a bend, times a power of its files.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// What a line of a test weighs beside one of production code.
    pub test_weight: f64,
    /// What a sentence of docs or a line of configuration weighs. Few logs hold docs, so the two share a weight.
    pub text_weight: f64,
    /// What a deleted line weighs beside a written one.
    pub deleted_weight: f64,
    /// The hours of one line.
    pub first_line_hours: f64,
    /// The weighted lines past which hours grow faster.
    pub bend: f64,
    /// What the exponent gains there.
    pub steepening: f64,
    /// The exponent of the number of files.
    pub files_exponent: f64,
}

/// The curve, and how far logged hours lie from it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// The median.
    pub curve: Curve,
    /// The errors on projects that were left out of the fit.
    pub spread: Spread,
    /// The hours added to the mean of each change, so that sums match the effort recorded in git. That also holds
    /// reviews and merging, which a small change needs as a large one does.
    pub overhead_hours: f64,
}

impl Model {
    /// The one fitted to the bundled work logs.
    pub fn bundled() -> Result<Self> {
        serde_json::from_str(include_str!("../../calibration/change/model.json"))
            .map_err(|cause| Error::file("calibration/change/model.json".as_ref(), cause))
    }

    /// The hours of `work`, with their range.
    pub fn hours(&self, work: &Work) -> Forecast {
        let logged = self.spread.forecast(self.curve.hours(work));
        let overhead = if work.has_writing() { self.overhead_hours } else { 0.0 };
        Forecast { mean: logged.mean + overhead, ..logged }
    }

    /// The overhead for runs whose summed means, taken with none, fall short by these hours a change.
    ///
    /// It never lifts the mean out of the range, even for one line.
    pub fn overhead_for(&self, shortfalls: &[f64]) -> f64 {
        let least = self.spread.forecast(self.curve.first_line_hours);
        if shortfalls.is_empty() { 0.0 } else { median(shortfalls).min(least.high - least.mean).max(0.0) }
    }
}

impl Curve {
    /// The curve with the least absolute error in the logarithm, which makes it a median.
    ///
    /// Changes with no line written or deleted say nothing of it. `None` if there are no others.
    pub fn fit(logs: &[(Work, f64)]) -> Option<Self> {
        let logs: Vec<_> = logs.iter().filter(|(work, _)| work.has_writing()).collect();
        let error = |curve: &Self| {
            logs.iter().map(|(work, hours)| (hours / curve.hours(work)).ln().abs()).sum::<f64>()
        };
        let curves = Self::shapes().filter(|_| !logs.is_empty()).map(|shape| shape.solved(&logs));
        curves.map(|curve| (error(&curve), curve)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, curve)| curve)
    }

    /// A flat curve for each choice of weights and bend.
    fn shapes() -> impl Iterator<Item = Self> {
        let weights = WEIGHTS.into_iter().flat_map(|test| WEIGHTS.map(|text| (test, text)));
        let weights = weights.flat_map(|(test, text)| WEIGHTS.map(|deleted| (test, text, deleted)));
        weights.flat_map(|(test_weight, text_weight, deleted_weight)| {
            BENDS.map(|bend| Self {
                test_weight,
                text_weight,
                deleted_weight,
                bend,
                first_line_hours: 1.0,
                steepening: 0.0,
                files_exponent: 0.0,
            })
        })
    }

    /// This flat curve with its level and exponents set, by iteratively reweighted least squares.
    fn solved(self, logs: &[&(Work, f64)]) -> Self {
        let rows: Vec<_> = logs.iter().map(|(work, _)| self.inputs(work).to_vec()).collect();
        let targets: Vec<_> = logs.iter().map(|(work, hours)| (hours / self.hours(work)).ln()).collect();
        let mut line = Linear::fit(&rows, &targets, 0.0);
        for _ in 0..ROUNDS {
            let errors = rows.iter().zip(&targets).map(|(row, target)| (target - line.predict(row)).abs());
            line = weighted_fit(
                &rows,
                &targets,
                &errors.map(|error| error.max(SMALLEST_ERROR).recip()).collect::<Vec<_>>(),
            );
        }
        Self {
            first_line_hours: line.intercept.exp(),
            steepening: line.slopes[0],
            files_exponent: line.slopes[1],
            ..self
        }
    }

    /// The lines of `work`, each at its weight.
    pub fn size(&self, work: &Work) -> f64 {
        let [code, tests, prose, configuration] = std::array::from_fn(|matter| {
            work.written[matter] as f64 + self.deleted_weight * work.deleted[matter] as f64
        });
        code + self.test_weight * tests
            + self.text_weight * (prose + configuration)
            + CHORE_WEIGHT * work.chores as f64
    }

    /// The median hours of `work`.
    pub fn hours(&self, work: &Work) -> f64 {
        // Any real edit is at least a line's worth. Chores alone fall straight to nothing.
        let size = if work.has_writing() { self.size(work).max(1.0) } else { self.size(work) };
        let [past_bend, files] = self.inputs(work);
        self.first_line_hours
            * size.powf(LEAST_EXPONENT).min(size)
            * (self.steepening * past_bend + self.files_exponent * files).exp()
    }

    fn inputs(&self, work: &Work) -> [f64; 2] {
        [self.size(work) / self.bend, work.files as f64].map(|ratio| ratio.max(1.0).ln())
    }
}

/// No slope is below 0, so that hours never fall as a change grows.
fn weighted_fit(rows: &[Vec<f64>], targets: &[f64], weights: &[f64]) -> Linear {
    let inputs =
        DMatrix::from_fn(rows.len(), 3, |row, column| if column == 0 { 1.0 } else { rows[row][column - 1] });
    let weighted = DMatrix::from_fn(3, rows.len(), |column, row| inputs[(row, column)] * weights[row]);
    let problem =
        Quadratic { curvature: &weighted * &inputs, pull: &weighted * DVector::from_column_slice(targets) };
    let mut slopes = problem.minimum_above(&[f64::NEG_INFINITY, 0.0, 0.0]);
    Linear { intercept: slopes.remove(0), slopes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fit_finds_the_curve_behind_its_logs_despite_wild_ones() {
        let logs: Vec<_> = (1..60u64)
            .map(|step| {
                let (lines, files) = ((step * step) as f64, step % 4 + 1);
                let hours =
                    0.3 * lines.powf(0.42) * (lines / 20.0).max(1.0).powf(0.35) * (files as f64).powf(0.2);
                (
                    Work { written: [step * step, 0, 0, 0], files, ..Work::default() },
                    if step % 9 == 0 { hours * 50.0 } else { hours },
                )
            })
            .collect();
        let curve = Curve::fit(&logs).unwrap();
        let misses = [
            curve.first_line_hours - 0.3,
            curve.bend - 20.0,
            curve.steepening - 0.35,
            curve.files_exponent - 0.2,
        ];
        assert!(misses.iter().all(|miss| miss.abs() < 0.02), "{curve:?}");
    }
}
