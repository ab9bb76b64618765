//! A smooth surface through the residuals: kernel ridge regression on a few centres.
//!
//! It fades to 0 away from the training projects, and its stored size does not grow with them.

use crate::model::Dataset;
use crate::model::encoding::{Encoding, Scale};
use crate::model::least_squares::Quadratic;
use crate::model::matrix::{Matrix, dot};
use crate::model::stats::{deviation, least};
use serde::{Deserialize, Serialize};

const CENTRES: usize = 32;
/// The variance of the noise over that of the surface.
const PENALTY: f64 = 1.0;
/// Rounds of k-means that move the centres to where the projects are.
const ROUNDS: usize = 4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    encoding: Encoding,
    centres: Matrix,
    /// The kernel is exp(−`gamma` × distance²).
    gamma: f64,
    heights: Vec<f64>,
}

impl Surface {
    /// Fits the log of `data`'s effort.
    pub fn fit(data: &Dataset) -> Self {
        let encoding = Encoding::fit(data, Scale::Standard);
        let points = encoding.matrix(data);
        let variance: f64 = points.columns.iter().map(|column| deviation(column).powi(2)).sum();
        let mut surface = Self {
            encoding,
            centres: centres(&points),
            gamma: 0.5 / variance.max(1e-9),
            heights: Vec::new(),
        };
        let columns = |to: &Matrix| {
            (0..surface.centres.len).map(|at| surface.closeness(to, &surface.centres.row(at))).collect()
        };
        let mut problem =
            Quadratic::of(&Matrix { len: points.len, columns: columns(&points) }, &data.log_effort(), None);
        let between: Vec<Vec<f64>> = columns(&surface.centres);
        problem
            .curvature
            .iter_mut()
            .zip(between.concat())
            .for_each(|(value, prior)| *value += PENALTY * prior);
        // Centres that nearly coincide would otherwise get huge heights that cancel.
        (0..surface.centres.len).for_each(|at| problem.curvature[(at, at)] += 1e-4);
        surface.heights = problem.minimum();
        surface
    }

    pub fn predict(&self, row: &[f64]) -> f64 {
        dot(&self.closeness(&self.centres, &self.encoding.row(row)), &self.heights)
    }

    fn closeness(&self, points: &Matrix, point: &[f64]) -> Vec<f64> {
        points.distances(point).iter().map(|distance| (-self.gamma * distance).exp()).collect()
    }
}

/// Starts from projects that lie far apart, and moves each to the middle of those nearest it.
fn centres(points: &Matrix) -> Matrix {
    let mut centres = points.select(&far_apart(points));
    for _ in 0..ROUNDS {
        let owners: Vec<_> = (0..points.len).map(|row| least(centres.distances(&points.row(row)))).collect();
        for (centres, values) in centres.columns.iter_mut().zip(&points.columns) {
            let mut counts = vec![0.0; centres.len()];
            for (&owner, value) in owners.iter().zip(values) {
                counts[owner] += 1.0;
                centres[owner] += (value - centres[owner]) / counts[owner];
            }
        }
    }
    // Two decimals of a standard deviation lose nothing, and store in a quarter of the space.
    centres.columns.iter_mut().flatten().for_each(|value| *value = (*value * 100.0).round() / 100.0);
    centres
}

fn far_apart(points: &Matrix) -> Vec<usize> {
    let mut gaps = vec![f64::INFINITY; points.len];
    let mut chosen = Vec::new();
    while chosen.len() < CENTRES && gaps.iter().any(|&gap| gap > 0.0) {
        let furthest = least(gaps.iter().map(|gap| -gap));
        gaps.iter_mut()
            .zip(points.distances(&points.row(furthest)))
            .for_each(|(gap, new)| *gap = gap.min(new));
        chosen.push(furthest);
    }
    chosen
}
