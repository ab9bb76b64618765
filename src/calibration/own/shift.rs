//! How the user's projects lie from an outside estimate: a Bayesian regression of the log of their ratio.
//!
//! It has a level, a slope on the outside estimate, and a small effect for each column. Each is shrunk toward
//! 0, by less as the projects show that it is real.

use crate::model::stats::{deviation, mean, ratio_or_zero};
use crate::model::{Dataset, FeatureKind, Matrix, bayes};
use nalgebra::DVector;
use std::collections::BTreeMap;

const ROUNDS: usize = 8;
/// How many observations the first guess at the noise is worth.
pub const NOISE_WEIGHT: f64 = 4.0;
/// The first guess at the standard deviation of the slope.
const SLOPE: f64 = 0.25;
/// The same for all the standardised numbers together, so that a lone column may matter more than one of twenty.
const NUMBERS: f64 = 0.3;
/// The same for the effect of a category's level.
const CATEGORY: f64 = 0.2;
/// Effort keeps rising with the outside estimate, and so with size.
const LEAST_SLOPE: f64 = -0.8;
/// The commonest levels of a category get an effect each.
const MOST_LEVELS: usize = 30;

/// Standard deviations of log effort, before any project is seen.
#[derive(Debug, Clone, Copy)]
pub struct Prior {
    /// Between one organisation's level and the outside estimate.
    pub level: f64,
    /// Between an organisation's projects and its level.
    pub noise: f64,
}

#[derive(Debug, Clone)]
pub struct Shift {
    /// The level, the slope, and then the columns' terms.
    terms: Vec<Term>,
    pub posterior: bayes::Posterior,
}

#[derive(Debug, Clone, Copy)]
enum Term {
    Level,
    Slope { centre: f64 },
    Number { feature: usize, is_size: bool, centre: f64, width: f64 },
    Category { feature: usize, level: f64, share: f64 },
}

impl Term {
    fn value(self, row: &[f64]) -> f64 {
        match self {
            Self::Level => 1.0,
            Self::Slope { centre } => row[0].ln() - centre,
            Self::Number { feature, .. } | Self::Category { feature, .. } if row[feature].is_nan() => 0.0,
            // The inverse sinh keeps a value far outside the others from taking the estimate with it.
            Self::Number { feature, is_size, centre, width } => {
                ratio_or_zero(scaled(row[feature], is_size) - centre, width).asinh()
            }
            Self::Category { feature, level, share } => f64::from(row[feature] == level) - share,
        }
    }

    /// The terms of one family share a prior.
    fn family(self) -> usize {
        match self {
            Self::Level => 0,
            Self::Slope { .. } => 1,
            Self::Number { .. } => 2,
            Self::Category { .. } => 3,
        }
    }

    fn feature(self) -> usize {
        match self {
            Self::Level | Self::Slope { .. } => 0,
            Self::Number { feature, .. } | Self::Category { feature, .. } => feature,
        }
    }
}

impl Shift {
    /// The first feature of `data` is the outside estimate. The rows of a group count as one project.
    pub fn fit(data: &Dataset, prior: Prior) -> Self {
        let terms = terms(data);
        let sizes = tally(data.groups.iter().copied());
        let shares: Vec<_> = data.groups.iter().map(|group| (sizes[group] as f64).recip()).collect();
        let columns =
            terms.iter().map(|term| data.rows.iter().map(|row| term.value(row)).collect()).collect();
        let targets: Vec<_> =
            data.effort.iter().zip(data.column(0)).map(|(ours, theirs)| (ours / theirs).ln()).collect();
        let numbers = terms.iter().filter(|term| matches!(term, Term::Number { .. })).count().max(1) as f64;
        let prior = bayes::Prior {
            slopes: terms.iter().map(|term| (Some(term.family()), f64::NEG_INFINITY)).collect(),
            guesses: &[prior.level, SLOPE, NUMBERS / numbers.sqrt(), CATEGORY],
            fixed: &|_| (),
            noise: (prior.noise, NOISE_WEIGHT),
            bound: f64::INFINITY,
        };
        let mut posterior = prior.update(&Matrix { len: data.len(), columns }, &targets, &shares, ROUNDS);
        posterior.slopes[1] = posterior.slopes[1].max(LEAST_SLOPE);
        Self { terms, posterior }
    }

    /// What a project typical of these takes, as a multiple of the outside estimate.
    pub fn level(&self) -> f64 {
        self.posterior.slopes[0].exp()
    }

    /// What each feature multiplies the outside estimate by. The first has the level and the slope.
    pub fn multipliers(&self, row: &[f64]) -> Vec<f64> {
        let mut multipliers = vec![1.0; row.len()];
        for (term, effect) in self.terms.iter().zip(&self.posterior.slopes) {
            multipliers[term.feature()] *= (effect * term.value(row)).clamp(-50.0, 50.0).exp();
        }
        multipliers
    }

    pub fn predict(&self, row: &[f64]) -> f64 {
        row[0] * self.multipliers(row).iter().product::<f64>()
    }

    /// The scale of the log error at `row`: the noise, and the doubt in what was learned.
    pub fn doubt(&self, row: &[f64]) -> f64 {
        let inputs = DVector::from_iterator(self.terms.len(), self.terms.iter().map(|term| term.value(row)));
        (self.posterior.noise_variance + inputs.dot(&(&self.posterior.covariance * &inputs))).sqrt()
    }
}

fn scaled(value: f64, is_size: bool) -> f64 {
    if is_size { value.max(0.0).ln_1p() } else { value }
}

fn terms(data: &Dataset) -> Vec<Term> {
    let centre = mean(&data.column(0).map(f64::ln).collect::<Vec<_>>());
    let mut terms = vec![Term::Level, Term::Slope { centre }];
    for (feature, described) in data.features.iter().enumerate().skip(1) {
        let is_size = described.is_size();
        let known = data.column(feature).filter(|value| !value.is_nan());
        let values: Vec<_> = known.map(|value| scaled(value, is_size)).collect();
        if matches!(described.kind, FeatureKind::Category { .. }) {
            let mut counts: Vec<_> = tally(values.iter().map(|level| *level as usize)).into_iter().collect();
            counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            terms.extend(counts.into_iter().take(MOST_LEVELS).map(|(level, count)| Term::Category {
                feature,
                level: level as f64,
                share: count as f64 / values.len() as f64,
            }));
        } else if values.iter().any(|value| *value != values[0]) {
            terms.push(Term::Number { feature, is_size, centre: mean(&values), width: deviation(&values) });
        }
    }
    terms
}

fn tally(items: impl Iterator<Item = usize>) -> BTreeMap<usize, usize> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Feature;

    const PRIOR: Prior = Prior { level: 0.6, noise: 0.6 };

    fn at_twice(count: usize) -> Dataset {
        Dataset::new(vec![Feature::size("outside")], vec![vec![100.0]; count], vec![200.0; count])
    }

    #[test]
    fn the_level_moves_further_with_more_projects() {
        // With equal variances, n projects move it n ÷ (n + 1) of the way; the updates change that a little.
        let moved = |count| Shift::fit(&at_twice(count), PRIOR).level().log2();
        assert!((moved(1) - 0.5).abs() < 0.06, "{}", moved(1));
        assert!(moved(5) > 5.0 / 6.0 && moved(5) < moved(20) && moved(20) < 1.0);
    }

    #[test]
    fn one_repository_at_three_ages_counts_once() {
        let related = Dataset { groups: vec![0; 3], ..at_twice(3) };
        assert!((Shift::fit(&related, PRIOR).level() - Shift::fit(&at_twice(1), PRIOR).level()).abs() < 1e-9);
    }

    #[test]
    fn doubt_grows_away_from_the_projects_and_effort_never_falls() {
        let rows = vec![vec![10.0], vec![100.0], vec![1000.0]];
        let falling = Dataset::new(vec![Feature::size("outside")], rows, vec![1e6, 1e3, 1.0]);
        let shift = Shift::fit(&falling, PRIOR);
        assert!(shift.doubt(&[1e6]) > shift.doubt(&[100.0]));
        assert!(shift.predict(&[200.0]) > shift.predict(&[100.0]));
    }
}
