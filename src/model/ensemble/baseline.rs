//! A Bayesian regression of log effort on log sizes and attributes, which outliers barely move.
//!
//! The exponent of size may differ between small and large projects, and settles to a constant at each end.
//! With a handful of projects the priors make effort proportional to size.

use crate::model::Dataset;
use crate::model::bayes::Prior;
use crate::model::encoding::{Encoding, Scale};
use crate::model::least_squares::Quadratic;
use crate::model::matrix::{Matrix, dot, minus};
use crate::model::stats::{extent, ratio_or_zero};
use serde::{Deserialize, Serialize};

const ROUNDS: usize = 12;
/// The prior mean and standard deviation of the exponent of size.
const EXPONENT: (f64, f64) = (1.0, 0.3);
/// The prior standard deviation of the exponent for large projects less that for small ones.
const BEND: f64 = 0.3;
/// More code never means less work.
const LEAST_EXPONENT: f64 = 0.02;
/// A number's slope holds for about this share of its training range beyond either end.
const REACH: f64 = 0.25;
/// The first guess at the standard deviation of log effort around the fit, and how many observations it is worth.
const NOISE: (f64, f64) = (0.5, 2.0);
/// Huber's bound: past this many standard deviations, a project pulls no harder on the fit.
const HUBER: f64 = 2.0;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Baseline {
    features: usize,
    encoding: Encoding,
    /// One per column.
    terms: Vec<Term>,
    intercept: f64,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Term {
    part: Part,
    slope: f64,
}

/// What a column is to the regression. Columns of one kind are shrunk alike.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Part {
    /// The main size below the typical one (−1) or above it (1). The two blend smoothly and add up to it.
    MainSize(f64),
    /// Another size, and the power of the main size that it typically grows with.
    Size(f64),
    /// A number, with its least and greatest training values.
    Number(f64, f64),
    Level,
}

/// First guesses at the size of a slope: for another size, a standardised number and a level.
const SLOPES: [f64; 3] = [0.2, 0.1, 0.25];

impl Part {
    /// Its index in [`SLOPES`], and the least that its slope may be.
    fn prior(self) -> (Option<usize>, f64) {
        match self {
            Self::MainSize(_) => (None, LEAST_EXPONENT),
            Self::Size(_) => (Some(0), 0.0),
            Self::Number(..) => (Some(1), f64::NEG_INFINITY),
            Self::Level => (Some(2), f64::NEG_INFINITY),
        }
    }

    /// How much the column typically moves with the log of the main size, as far as the baseline counts it.
    fn growth(self) -> f64 {
        match self {
            Self::MainSize(_) => 0.5,
            Self::Size(growth) => growth,
            _ => 0.0,
        }
    }

    /// −1 or 1 for the two sides of the main size, and 0 for the rest.
    fn side(self) -> f64 {
        if let Self::MainSize(side) = self { side } else { 0.0 }
    }
}

impl Baseline {
    pub fn fit(data: &Dataset) -> Self {
        let mut encoding = Encoding::fit(data, Scale::Exponents);
        // The main size has a column for each side.
        let main = encoding.columns.iter().find(|column| Some(column.feature) == data.main_size()).cloned();
        encoding.columns.extend(main);
        let parts = parts(data, &encoding);
        let terms = parts.iter().map(|&part| Term { part, slope: 0.0 }).collect();
        let mut baseline = Self { features: data.features.len(), encoding, terms, intercept: 0.0 };
        let rows: Vec<_> = data.rows.iter().map(|row| [baseline.inputs(row), vec![1.0]].concat()).collect();
        let slopes = regress(&Matrix::from_rows(&rows), &data.log_effort(), &parts);
        baseline.terms.iter_mut().zip(&slopes).for_each(|(term, slope)| term.slope = *slope);
        Self { intercept: slopes.last().copied().unwrap_or(0.0), ..baseline }
    }

    /// The log effort of a typical project of this main size, and what each feature adds to it.
    pub fn terms(&self, row: &[f64]) -> (f64, Vec<f64>) {
        let size = self.main_size(row);
        let (mut typical, mut added) = (self.intercept, vec![0.0; self.features]);
        for ((column, term), input) in self.encoding.columns.iter().zip(&self.terms).zip(self.inputs(row)) {
            let usual = if term.part.side() == 0.0 { term.part.growth() * size } else { input };
            typical += term.slope * usual;
            added[column.feature] += term.slope * (input - usual);
        }
        (typical, added)
    }

    /// Each project's log effort less the baseline's.
    pub fn residuals(&self, data: &Dataset) -> Vec<f64> {
        let slopes: Vec<_> = self.terms.iter().map(|term| term.slope).collect();
        let fitted: Vec<_> =
            data.rows.iter().map(|row| self.intercept + dot(&self.inputs(row), &slopes)).collect();
        minus(&data.log_effort(), &fitted)
    }

    fn main_size(&self, row: &[f64]) -> f64 {
        let main = self.terms.iter().position(|term| term.part.side() != 0.0);
        main.map_or(0.0, |at| self.encoding.columns[at].value(row))
    }

    fn inputs(&self, row: &[f64]) -> Vec<f64> {
        let size = self.main_size(row);
        let inputs = self.encoding.columns.iter().zip(&self.terms).map(|(column, term)| match term.part {
            Part::MainSize(side) => (size + side * (size.hypot(1.0) - 1.0)) / 2.0,
            Part::Size(growth) if !column.is_known(row) => growth * size,
            Part::Number(low, high) => damped(column.value(row), low, high),
            _ => column.value(row),
        });
        inputs.collect()
    }
}

/// Linear up to and just past the training range, and logarithmic far outside it, so that effort cannot explode.
fn damped(value: f64, low: f64, high: f64) -> f64 {
    let (inside, width) = (value.max(low).min(high), REACH * (high - low));
    if inside == value { value } else { inside + width * ratio_or_zero(value - inside, width).asinh() }
}

fn parts(data: &Dataset, encoding: &Encoding) -> Vec<Part> {
    let main = encoding.columns.iter().find(|column| Some(column.feature) == data.main_size());
    let sizes = main.map_or_else(|| vec![0.0; data.len()], |column| column.values(data));
    let parts = encoding.columns.iter().enumerate().map(|(at, column)| {
        let values = column.values(data);
        if Some(column) == main {
            Part::MainSize(if at + 1 == encoding.columns.len() { 1.0 } else { -1.0 })
        } else if data.features[column.feature].is_size() {
            Part::Size(ratio_or_zero(dot(&values, &sizes), dot(&sizes, &sizes) + 1e-9).clamp(0.0, 2.0))
        } else if column.level.is_some() {
            Part::Level
        } else {
            let (low, high) = extent(&values);
            Part::Number(low, high)
        }
    });
    parts.collect()
}

/// A slope per part, and then the intercept, whose column is the last of `inputs`.
fn regress(inputs: &Matrix, targets: &[f64], parts: &[Part]) -> Vec<f64> {
    let (exponent, precision) = (EXPONENT.0, EXPONENT.1.powi(-2));
    // The prior on the exponent is on what all the sizes add up to.
    let fixed = |problem: &mut Quadratic| {
        for (at, part) in parts.iter().enumerate() {
            problem.pull[at] += precision * exponent * part.growth();
            for (other, theirs) in parts.iter().enumerate() {
                problem.curvature[(at, other)] += precision * part.growth() * theirs.growth();
                problem.curvature[(at, other)] += part.side() * theirs.side() / BEND.powi(2);
            }
        }
    };
    let slopes = parts.iter().map(|part| part.prior()).chain([(None, f64::NEG_INFINITY)]).collect();
    let prior = Prior { slopes, guesses: &SLOPES, fixed: &fixed, noise: NOISE, bound: HUBER };
    prior.update(inputs, targets, &vec![1.0; inputs.len], ROUNDS).slopes
}
