//! Bayesian linear regression, in which the data sets both the slopes and how far to shrink them (MacKay's evidence
//! updates).

use super::least_squares::Quadratic;
use super::matrix::{Matrix, dot, minus};
use nalgebra::DMatrix;

/// How many observations the first guess at the size of a family's slopes is worth.
const GUESS_WEIGHT: f64 = 2.0;

/// What is believed before any row is seen.
pub struct Prior<'a> {
    /// Each slope's family, if it has one, and the least that it may be. Those of a family are shrunk alike toward 0.
    pub slopes: Vec<(Option<usize>, f64)>,
    /// A first guess at the standard deviation of each family's slopes.
    pub guesses: &'a [f64],
    /// Adds beliefs that the data does not revise.
    pub fixed: &'a dyn Fn(&mut Quadratic),
    /// A first guess at the standard deviation of the noise, and how many observations it is worth.
    pub noise: (f64, f64),
    /// Huber's bound: past this many standard deviations, a row pulls no harder on the fit.
    pub bound: f64,
}

/// What is believed afterwards.
#[derive(Debug, Clone)]
pub struct Posterior {
    pub slopes: Vec<f64>,
    pub covariance: DMatrix<f64>,
    pub noise_variance: f64,
    /// The degrees of freedom of the noise.
    pub freedom: f64,
}

impl Prior<'_> {
    /// Learns `targets` from `inputs` in this many `rounds`. Each row counts for its share of an observation.
    pub fn update(&self, inputs: &Matrix, targets: &[f64], shares: &[f64], rounds: usize) -> Posterior {
        let (families, floors): (Vec<_>, Vec<_>) = self.slopes.iter().copied().unzip();
        let ((noise, noise_weight), width) = (self.noise, floors.len());
        let mut variances: Vec<_> = self.guesses.iter().map(|guess| guess * guess).collect();
        let mut weights = shares.to_vec();
        let mut found = Posterior {
            slopes: vec![0.0; width],
            covariance: DMatrix::zeros(width, width),
            noise_variance: noise * noise,
            freedom: noise_weight,
        };
        for _ in 0..rounds * usize::from(inputs.len > 0) {
            let precisions: Vec<_> = weights.iter().map(|weight| weight / found.noise_variance).collect();
            let evidence = Quadratic::of(inputs, targets, Some(&precisions));
            let mut problem = evidence.clone();
            (0..width).for_each(|at| {
                problem.curvature[(at, at)] += families[at].map_or(0.0, |it| 1.0 / variances[it])
            });
            (self.fixed)(&mut problem);
            (found.slopes, found.covariance) = (problem.minimum_above(&floors), problem.covariance());
            // How far the data, not the prior, set each slope: from 0 to 1.
            let learned = |at| found.covariance.column(at).dot(&evidence.curvature.column(at));
            for (family, (variance, guess)) in variances.iter_mut().zip(self.guesses).enumerate() {
                let members = (0..width).filter(|&at| families[at] == Some(family));
                let squares: f64 = members.clone().map(|at| found.slopes[at].powi(2)).sum();
                *variance = (GUESS_WEIGHT * guess * guess + squares)
                    / (GUESS_WEIGHT + members.map(learned).sum::<f64>().max(0.0));
            }
            let squares: Vec<_> =
                minus(targets, &inputs.times(&found.slopes)).iter().map(|rest| rest * rest).collect();
            found.freedom =
                noise_weight + (shares.iter().sum::<f64>() - (0..width).map(learned).sum::<f64>()).max(0.0);
            found.noise_variance = (noise_weight * noise * noise + dot(&squares, &weights)) / found.freedom;
            let credence = |square: &f64| (self.bound * (found.noise_variance / square).sqrt()).min(1.0);
            weights = shares.iter().zip(&squares).map(|(share, square)| share * credence(square)).collect();
        }
        found
    }
}
