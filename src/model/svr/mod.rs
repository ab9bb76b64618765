//! ε-support vector regression with an RBF kernel, on standardised logs of effort and size.

mod search;
mod solver;

pub use search::Search;
pub use solver::Parameters;

use super::Dataset;
use super::dataset::pick;
use super::encoding::{Encoding, Scale};
use super::folds::{Folds, Split};
use super::matrix::{Matrix, dot};
use super::stats::{antilog, deviation, mean, ratio_or_zero};
use serde::{Deserialize, Serialize};

const INNER_FOLDS: usize = 3;
/// The search sees at most this many projects, as its cost grows faster than their square.
const TUNING_ROWS: usize = 500;

/// A support vector machine on numbers as they are given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    parameters: Parameters,
    support: Matrix,
    weights: Vec<f64>,
    bias: f64,
}

/// A tuned machine with the scaling of its inputs and output.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Svr {
    encoding: Encoding,
    machine: Machine,
    /// The mean and the standard deviation of log effort.
    scale: (f64, f64),
}

impl Machine {
    /// Fits `targets` at fixed parameters.
    pub fn fit(points: &Matrix, targets: &[f64], parameters: Parameters) -> Self {
        let row = |row| {
            points.distances(&points.row(row)).iter().map(|d| (-parameters.gamma * d).exp() as f32).collect()
        };
        let (weights, bias) = solver::solve(&row, targets, parameters, vec![0.0; points.len]);
        let support: Vec<_> = (0..points.len).filter(|&row| weights[row] != 0.0).collect();
        Self { parameters, support: points.select(&support), weights: pick(&weights, &support), bias }
    }

    /// The value at `point`.
    pub fn predict(&self, point: &[f64]) -> f64 {
        let kernel: Vec<_> =
            self.support.distances(point).iter().map(|d| (-self.parameters.gamma * d).exp()).collect();
        self.bias + dot(&kernel, &self.weights)
    }
}

impl Svr {
    /// Fits `data` at the parameters that `search` finds best in a cross-validation of it.
    pub fn tuned(data: &Dataset, search: Search) -> Self {
        let encoding = Encoding::fit(data, Scale::Standard);
        let points = encoding.matrix(data);
        let logs = data.log_effort();
        let scale = (mean(&logs), deviation(&logs));
        let targets: Vec<_> = logs.iter().map(|log| ratio_or_zero(log - scale.0, scale.1)).collect();
        // Every row, or evenly spaced ones.
        let count = data.len().min(TUNING_ROWS);
        let rows: Vec<_> = (0..count).map(|index| index * data.len() / count).collect();
        let mut trial = Trial::new(&points.select(&rows), pick(&targets, &rows), &pick(&data.groups, &rows));
        let parameters = search.run(points.columns.len(), |parameters| trial.error(parameters));
        Self { encoding, machine: Machine::fit(&points, &targets, parameters), scale }
    }

    /// The effort for `row`.
    pub fn predict(&self, row: &[f64]) -> f64 {
        antilog(self.scale.0 + self.scale.1 * self.machine.predict(&self.encoding.row(row)))
    }
}

/// Cross-validates one set of parameters after another, reusing what they share.
struct Trial {
    distances: Vec<Vec<f32>>,
    targets: Vec<f64>,
    /// Each split with its last weights, from which the next solution starts.
    splits: Vec<(Vec<f64>, Split)>,
    last: Option<Parameters>,
    kernel: Vec<Vec<f32>>,
}

impl Trial {
    fn new(points: &Matrix, targets: Vec<f64>, groups: &[usize]) -> Self {
        let row =
            |row| points.distances(&points.row(row)).into_iter().map(|distance| distance as f32).collect();
        let distances: Vec<_> = (0..points.len).map(row).collect();
        let splits = Folds::interleaved(groups, INNER_FOLDS).splits.into_iter();
        let splits = splits.map(|split| (vec![0.0; split.train.len()], split)).collect();
        Self { kernel: distances.clone(), distances, targets, splits, last: None }
    }

    /// The sum of held-out absolute errors.
    fn error(&mut self, parameters: Parameters) -> f64 {
        let last = self.last.replace(parameters);
        if last.is_none_or(|last| last.gamma != parameters.gamma) {
            self.set_kernel(parameters.gamma as f32);
        }
        // Scaling with C keeps the weights that were at a bound there, and their sum at 0.
        let growth = last.map_or(1.0, |last| parameters.cost / last.cost);
        let mut error = 0.0;
        for (weights, Split { train, test }) in &mut self.splits {
            let row = |row: usize| pick(&self.kernel[train[row]], train);
            let start = weights.iter().map(|weight| weight * growth).collect();
            let bias;
            (*weights, bias) = solver::solve(&row, &pick(&self.targets, train), parameters, start);
            for &held_out in test.iter() {
                let kernel: Vec<_> = train.iter().map(|&row| f64::from(self.kernel[held_out][row])).collect();
                error += (bias + dot(&kernel, weights) - self.targets[held_out]).abs();
            }
        }
        error
    }

    fn set_kernel(&mut self, gamma: f32) {
        for row in 0..self.distances.len() {
            for other in 0..=row {
                let value = (-gamma * self.distances[row][other]).exp();
                (self.kernel[row][other], self.kernel[other][row]) = (value, value);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_from_the_last_solution_changes_no_score() {
        let mut random = fastrand::Rng::with_seed(2);
        let rows: Vec<_> = (0..30).map(|_| vec![3.0 * random.f64(), 3.0 * random.f64()]).collect();
        let targets: Vec<_> = rows.iter().map(|row| row[0].sin() + random.f64()).collect();
        let fresh = || Trial::new(&Matrix::from_rows(&rows), targets.clone(), &(0..30).collect::<Vec<_>>());
        let mut reused = fresh();
        Search::Random.run(2, |parameters| {
            let (warm, cold) = (reused.error(parameters), fresh().error(parameters));
            assert!((warm / cold - 1.0).abs() < 0.01, "{warm} is not {cold} at {parameters:?}");
            cold
        });
    }
}
