//! Complete rows of numbers, stored by column so that the hot loops vectorise.

use super::dataset::pick;
use serde::{Deserialize, Serialize};

/// Rows with no missing values. There may be no columns.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    pub len: usize,
    pub columns: Vec<Vec<f64>>,
}

impl Matrix {
    pub fn from_rows(rows: &[Vec<f64>]) -> Self {
        let column = |index: usize| rows.iter().map(|row| row[index]).collect();
        Self { len: rows.len(), columns: (0..rows.first().map_or(0, Vec::len)).map(column).collect() }
    }

    pub fn column(values: Vec<f64>) -> Self {
        Self { len: values.len(), columns: vec![values] }
    }

    pub fn row(&self, index: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column[index]).collect()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self { len: rows.len(), columns: self.columns.iter().map(|column| pick(column, rows)).collect() }
    }

    /// The squared Euclidean distance from `point` to each row.
    pub fn distances(&self, point: &[f64]) -> Vec<f64> {
        self.distances_to_first(self.len, point)
    }

    /// The same, to the first `count` rows only.
    pub fn distances_to_first(&self, count: usize, point: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; count];
        for (column, at) in self.columns.iter().zip(point) {
            sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += (value - at) * (value - at));
        }
        sums
    }

    /// Each row's weighted sum.
    pub fn times(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.len];
        for (column, weight) in self.columns.iter().zip(weights) {
            sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += value * weight);
        }
        sums
    }
}

/// The sum of products.
pub(crate) fn dot(left: &[f64], right: &[f64]) -> f64 {
    // Four running sums, since one would make each addition wait for the last.
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in left.iter().zip(right) {
        sums = [sums[0] + a[0] * b[0], sums[1] + a[1] * b[1], sums[2] + a[2] * b[2], sums[3] + a[3] * b[3]];
    }
    sums.iter().sum::<f64>() + left_rest.iter().zip(right_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// `left − right`, item by item.
pub(crate) fn minus(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(a, b)| a - b).collect()
}
