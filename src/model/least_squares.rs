//! Linear fits: plain, ridge, and with lower bounds on the coefficients.

use super::matrix::{Matrix, dot};
use super::stats::mean;
use nalgebra::{Cholesky, DMatrix, DVector, Dyn};
use serde::{Deserialize, Serialize};

/// A fitted line or plane.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Linear {
    /// The value where every input is 0.
    pub intercept: f64,
    /// The change per unit of each input.
    pub slopes: Vec<f64>,
}

impl Linear {
    /// Minimises the squared error plus `penalty` times the squared slopes; 0 gives least squares.
    ///
    /// A constant input gets no slope, and duplicates share theirs.
    pub fn fit(inputs: &Matrix, targets: &[f64], penalty: f64) -> Self {
        let mut problem = Quadratic::of(&centred(inputs), &centre(targets), None);
        (0..inputs.columns.len()).for_each(|input| problem.curvature[(input, input)] += penalty);
        let slopes = problem.minimum();
        let means: Vec<_> = inputs.columns.iter().map(|column| mean(column)).collect();
        Self { intercept: mean(targets) - dot(&slopes, &means), slopes }
    }

    /// The value at `row`, which has a number per slope.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.intercept + self.slopes.iter().zip(row).map(|(slope, value)| slope * value).sum::<f64>()
    }
}

/// The same columns, each with mean 0.
pub(crate) fn centred(inputs: &Matrix) -> Matrix {
    Matrix { len: inputs.len, columns: inputs.columns.iter().map(|column| centre(column)).collect() }
}

fn centre(values: &[f64]) -> Vec<f64> {
    // Measuring from the first value makes a constant column exactly 0, whatever its mean rounds to.
    let shifted: Vec<_> = values.iter().map(|value| value - values[0]).collect();
    let middle = mean(&shifted);
    shifted.iter().map(|value| value - middle).collect()
}

/// The function ½ xᵀ `curvature` x − xᵀ `pull`, whose minimum is a least-squares fit.
#[derive(Debug, Clone)]
pub(crate) struct Quadratic {
    pub curvature: DMatrix<f64>,
    pub pull: DVector<f64>,
}

impl Quadratic {
    /// The normal equations, with a weight per row or else 1.
    pub fn of(inputs: &Matrix, targets: &[f64], weights: Option<&[f64]>) -> Self {
        let width = inputs.columns.len();
        let mut problem = Self { curvature: DMatrix::zeros(width, width), pull: DVector::zeros(width) };
        for (i, column) in inputs.columns.iter().enumerate() {
            let mut weighted = column.clone();
            weighted.iter_mut().zip(weights.unwrap_or_default()).for_each(|(value, weight)| *value *= weight);
            problem.pull[i] = dot(&weighted, targets);
            for (j, other) in inputs.columns[..=i].iter().enumerate() {
                let product = dot(&weighted, other);
                (problem.curvature[(i, j)], problem.curvature[(j, i)]) = (product, product);
            }
        }
        problem
    }

    pub fn minimum(&self) -> Vec<f64> {
        let solved = self.factors().map(|factors| factors.solve(&self.pull).as_slice().to_vec());
        solved.unwrap_or_else(|| vec![0.0; self.pull.len()])
    }

    /// The inverse of the curvature: the coefficients' covariance, in units of the noise variance.
    pub fn covariance(&self) -> DMatrix<f64> {
        self.factors().map_or_else(|| self.curvature.map(|_| 0.0), |factors| factors.inverse())
    }

    /// The minimum with no coefficient below its floor, which may be −∞.
    ///
    /// This is Murty's pivoting: fix or free the first coefficient that is in the wrong state, and solve again.
    pub fn minimum_above(&self, floors: &[f64]) -> Vec<f64> {
        let mut fixed = vec![false; floors.len()];
        let mut best = self.minimum();
        for _ in 0..10 * floors.len() {
            let slope = &self.curvature * DVector::from_column_slice(&best) - &self.pull;
            let is_wrong = |&i: &usize| if fixed[i] { slope[i] < -1e-9 } else { best[i] < floors[i] - 1e-12 };
            let Some(wrong) = (0..floors.len()).find(is_wrong) else { break };
            fixed[wrong] = !fixed[wrong];
            best = self.fixing(&fixed, floors).minimum();
        }
        (0..floors.len()).map(|i| if fixed[i] { floors[i] } else { best[i].max(floors[i]) }).collect()
    }

    /// The same problem with the `fixed` coefficients held at `values`.
    fn fixing(&self, fixed: &[bool], values: &[f64]) -> Self {
        let mut problem = self.clone();
        for i in (0..fixed.len()).filter(|&i| fixed[i]) {
            problem.pull -= problem.curvature.column(i) * values[i];
            problem.curvature.column_mut(i).fill(0.0);
            problem.curvature.row_mut(i).fill(0.0);
            (problem.curvature[(i, i)], problem.pull[i]) = (1.0, values[i]);
        }
        problem
    }

    fn factors(&self) -> Option<Cholesky<f64, Dyn>> {
        // A trace of ridge keeps constant and duplicate columns solvable.
        let mut curvature = self.curvature.clone();
        (0..self.pull.len()).for_each(|i| curvature[(i, i)] = curvature[(i, i)] * (1.0 + 1e-11) + 1e-100);
        curvature.cholesky()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ridge_shrinks_the_slope() {
        // Sxy = 4 and Sxx = 2, so the slope is 4 ÷ (2 + penalty), through the means (1, 3).
        let rows = [vec![0.0], vec![1.0], vec![2.0]];
        for (penalty, at_three) in [(0.0, 7.0), (2.0, 5.0)] {
            assert!(
                (Linear::fit(&Matrix::from_rows(&rows), &[1.0, 3.0, 5.0], penalty).predict(&[3.0])
                    - at_three)
                    .abs()
                    < 1e-9
            );
        }
    }

    #[test]
    fn duplicates_share_a_slope_and_constants_get_none() {
        let rows = [vec![0.0, 0.0, 0.1], vec![1.0, 1.0, 0.1], vec![2.0, 2.0, 0.1]];
        let slopes = Linear::fit(&Matrix::from_rows(&rows), &[1.0, 3.0, 5.0], 0.0).slopes;
        assert!((slopes[0] - 1.0).abs() < 1e-3 && (slopes[1] - 1.0).abs() < 1e-3 && slopes[2] == 0.0);
    }

    #[test]
    fn a_floor_moves_the_other_coefficients() {
        // 2x + y = 0 and x + 2y = 3 give (−1, 2). With x held at 1, y is (3 − 1) ÷ 2.
        let problem = Quadratic {
            curvature: DMatrix::from_row_slice(2, 2, &[2.0, 1.0, 1.0, 2.0]),
            pull: DVector::from_column_slice(&[0.0, 3.0]),
        };
        let best = problem.minimum_above(&[1.0, f64::NEG_INFINITY]);
        assert!(best[0] == 1.0 && (best[1] - 1.0).abs() < 1e-9);
    }
}
