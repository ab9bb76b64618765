//! Sequential minimal optimisation of the ε-SVR dual, with second-order pair selection (Fan, Chen and Lin, 2005).
//!
//! A project has one signed weight, α − α*, from −C to C, which halves the work of the usual two.

use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The most kernel values kept at once: 64 MB.
const CACHE: usize = 16 << 20;
/// Steps per project after which a solution is taken as it is.
const PATIENCE: usize = 500;
/// The stopping tolerance of LIBSVM and scikit-learn.
const TOLERANCE: f64 = 1e-3;

/// What the search sets.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Parameters {
    /// C, the cost of a unit of error outside the tube.
    pub cost: f64,
    /// ε, the half-width of the tube within which errors are free.
    pub epsilon: f64,
    /// γ in the kernel exp(−γ × distance²).
    pub gamma: f64,
}

/// Rows of an RBF kernel, computed when first needed.
struct Kernel<'a> {
    compute: &'a dyn Fn(usize) -> Vec<f32>,
    rows: Vec<Option<Rc<Vec<f32>>>>,
    held: usize,
}

impl Kernel<'_> {
    fn row(&mut self, index: usize) -> Rc<Vec<f32>> {
        if self.rows[index].is_none() {
            self.held += self.rows.len();
            if self.held > CACHE {
                self.rows.fill(None);
                self.held = self.rows.len();
            }
        }
        Rc::clone(self.rows[index].get_or_insert_with(|| Rc::new((self.compute)(index))))
    }
}

/// The weights and the bias, from the weights `start`, which lie within ±C and sum to 0. `compute` gives a row of the
/// kernel.
pub fn solve(
    compute: &dyn Fn(usize) -> Vec<f32>,
    targets: &[f64],
    parameters: Parameters,
    start: Vec<f64>,
) -> (Vec<f64>, f64) {
    let mut kernel = Kernel { compute, rows: vec![None; targets.len()], held: 0 };
    let mut dual = Dual::new(&mut kernel, targets, parameters, start);
    let mut scores = vec![0.0; targets.len()];
    for _ in 0..PATIENCE * targets.len() {
        let (rising, gain) = dual.best_to_raise(&mut scores);
        if gain - dual.least_loss(&mut scores) < TOLERANCE as f32 {
            break;
        }
        let rising_row = kernel.row(rising);
        let falling = dual.best_to_lower(gain, &rising_row, &mut scores);
        dual.step(rising, falling, &rising_row, &kernel.row(falling));
    }
    // At the optimum these two bracket the bias, and meet if any project lies on the tube's edge.
    let bias = dual.best_to_raise(&mut scores).1.midpoint(dual.least_loss(&mut scores));
    (dual.weights, if bias.is_finite() { bias.into() } else { 0.0 })
}

/// Single precision doubles the speed of each pass, and is far finer than the tolerance.
struct Dual {
    parameters: Parameters,
    weights: Vec<f64>,
    /// Each target less its prediction without the bias.
    residuals: Vec<f32>,
    /// Added to a residual, the gain from raising that weight; −∞ at the bound.
    to_raise: Vec<f32>,
    /// Added to a residual, the loss from lowering that weight; ∞ at the bound.
    to_lower: Vec<f32>,
}

impl Dual {
    fn new(kernel: &mut Kernel, targets: &[f64], parameters: Parameters, weights: Vec<f64>) -> Self {
        let mut residuals: Vec<_> = targets.iter().map(|&target| target as f32).collect();
        for (row, &weight) in weights.iter().enumerate().filter(|(_, weight)| **weight != 0.0) {
            residuals.iter_mut().zip(kernel.row(row).iter()).for_each(|(rest, k)| *rest -= weight as f32 * k);
        }
        let blank = vec![0.0; targets.len()];
        let mut dual = Self { parameters, weights, residuals, to_raise: blank.clone(), to_lower: blank };
        (0..targets.len()).for_each(|row| dual.set(row, dual.weights[row]));
        dual
    }

    fn set(&mut self, row: usize, weight: f64) {
        let Parameters { cost, epsilon, .. } = self.parameters;
        let bound = cost * (1.0 - 1e-12);
        let toll = |weight: f64| match weight {
            _ if weight >= bound => f32::INFINITY,
            0.0.. => epsilon as f32,
            _ => -epsilon as f32,
        };
        (self.weights[row], self.to_raise[row], self.to_lower[row]) = (weight, -toll(weight), toll(-weight));
    }

    fn best_to_raise(&self, scores: &mut [f32]) -> (usize, f32) {
        for ((score, rest), toll) in scores.iter_mut().zip(&self.residuals).zip(&self.to_raise) {
            *score = rest + toll;
        }
        let best = greatest(scores);
        (position(scores, best), best)
    }

    fn least_loss(&self, scores: &mut [f32]) -> f32 {
        for ((score, rest), toll) in scores.iter_mut().zip(&self.residuals).zip(&self.to_lower) {
            *score = -(rest + toll);
        }
        -greatest(scores)
    }

    /// The partner that improves the objective most. `scores` come from [`Self::least_loss`].
    fn best_to_lower(&self, gain: f32, kernel: &[f32], scores: &mut [f32]) -> usize {
        for (score, k) in scores.iter_mut().zip(kernel) {
            let slope = larger(gain + *score, 0.0);
            *score = slope * slope / curvature(*k);
        }
        position(scores, greatest(scores))
    }

    /// Moves weight from `falling` to `rising`, as far as helps, but not past 0 or a bound.
    fn step(&mut self, rising: usize, falling: usize, rising_row: &[f32], falling_row: &[f32]) {
        let room = |weight: f64| if weight < 0.0 { -weight } else { self.parameters.cost - weight };
        let slope = (self.residuals[rising] + self.to_raise[rising])
            - (self.residuals[falling] + self.to_lower[falling]);
        let ideal = f64::from(slope / curvature(rising_row[falling]));
        let step = ideal.min(room(self.weights[rising])).min(room(-self.weights[falling]));
        self.set(rising, self.weights[rising] + step);
        self.set(falling, self.weights[falling] - step);
        for ((rest, up), down) in self.residuals.iter_mut().zip(rising_row).zip(falling_row) {
            *rest -= step as f32 * (up - down);
        }
    }
}

/// The objective's second derivative along a pair whose kernel value is `k`.
fn curvature(k: f32) -> f32 {
    larger(2.0 - 2.0 * k, 1e-9)
}

/// `max` without its care for NaN, which would stop it from being one instruction.
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

const LANES: usize = 16;

fn greatest(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut lanes = [f32::NEG_INFINITY; LANES];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, &value)| *lane = larger(*lane, value));
    }
    lanes.iter().chain(rest).copied().fold(f32::NEG_INFINITY, larger)
}

fn position(values: &[f32], wanted: f32) -> usize {
    let holds = |chunk: &[f32; LANES]| chunk.iter().fold(false, |found, &value| found | (value == wanted));
    let chunks = values.as_chunks::<LANES>().0;
    let start = LANES * chunks.iter().position(holds).unwrap_or(chunks.len());
    values[start..].iter().position(|&value| value == wanted).map_or(0, |offset| start + offset)
}
