//! Adding forecasts whose errors are partly shared.
//!
//! Means add. Were every error the same, bounds and medians would add too. As it is, the errors partly cancel,
//! so the total's log deviation is a share of what it would then be, which follows to first order from the
//! correlations. The range narrows by that share, and the median moves toward the mean as the variance falls.

use super::Estimate;
use crate::quantity::{Effort, Forecast};
use std::collections::BTreeMap;

/// How alike the log errors of two projects are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Correlation {
    /// For projects of different owners.
    pub unrelated: f64,
    /// For projects of one owner.
    pub same_owner: f64,
    /// The log deviation of an error that all share beside that, since a portfolio is no random sample: its
    /// projects are all a company's, say, or all a government's.
    pub common: f64,
}

impl Correlation {
    /// That of these estimates' errors.
    pub fn of<'a>(estimates: impl IntoIterator<Item = &'a Estimate>) -> Self {
        let own = estimates.into_iter().map(|estimate| &estimate.calibration).filter(|it| it.file.is_some());
        own.map(|origin| origin.projects).min().map_or(BUNDLED, |projects| BUNDLED.learned_from(projects))
    }

    /// The same for estimates from a user's calibration of `projects`, whose level is itself in doubt for all.
    ///
    /// The mean of n projects is off by the noise ÷ √n, so that is 1 part in n + 1 of each error's variance.
    fn learned_from(self, projects: usize) -> Self {
        let shared = 1.0 / (projects + 1) as f64;
        Self { unrelated: self.unrelated.max(shared), same_owner: self.same_owner.max(shared), ..self }
    }
}

/// For the bundled calibration. The first two are as the portfolio study measures them.
///
/// `common` is chosen. It measures 0.06 with history, on only six kinds of backing, and is held lower so that the range
/// of sets drawn at random, which share none of it, does not cover over 90%.
pub const BUNDLED: Correlation = Correlation { unrelated: 0.0, same_owner: 0.33, common: 0.05 };

/// The correlation of the error in turning days into hours. It is assumed: how long a day is comes mostly
/// from the organisation, and no public time logs span many projects of one.
pub const HOURS_CORRELATION: f64 = 0.8;

/// The width of an 80% range in standard deviations.
const WIDTH: f64 = 2.563_103;

/// One project's part in a sum.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    /// Its effort or cost.
    pub forecast: Forecast,
    /// The log deviation of its person-days. What the forecast has beyond that is from the length of a day.
    pub own_deviation: f64,
    /// Its organisation.
    pub owner: &'a str,
}

impl<'a> Part<'a> {
    /// `forecast`, which is `effort` in some unit.
    pub fn new(forecast: Forecast, effort: &Effort, owner: &'a str) -> Self {
        Self { forecast, own_deviation: deviation(effort.person_days), owner }
    }
}

/// The standard deviation of log-normal errors that have as wide a range.
pub fn deviation(forecast: Forecast) -> f64 {
    if forecast.low > 0.0 { (forecast.high / forecast.low).ln() / WIDTH } else { 0.0 }
}

/// The forecast of the sum of `parts`.
pub fn total(parts: &[Part], correlation: Correlation) -> Forecast {
    let sum = |figure: fn(&Forecast) -> f64| parts.iter().map(|part| figure(&part.forecast)).sum::<f64>();
    let (low, middle, high, mean) =
        (sum(|it| it.low), sum(|it| it.estimate), sum(|it| it.high), sum(|it| it.mean));
    if parts.len() < 2 || low <= 0.0 || low == high {
        return Forecast { low, estimate: middle, high, mean };
    }
    let share = remaining_share(parts, correlation);
    let estimate = middle * (mean / middle).powf(1.0 - share * share);
    let bound = |sum: f64| estimate * (sum / middle).powf(share);
    Forecast { low: bound(low), estimate, high: bound(high), mean }
}

/// The total's deviation, as a share of what it would be if no error cancelled.
fn remaining_share(parts: &[Part], correlation: Correlation) -> f64 {
    let (mut days, mut hours, mut whole) = (Sums::default(), Sums::default(), 0.0);
    let mut owners = BTreeMap::<&str, (f64, f64)>::new();
    for part in parts {
        let (weight, deviation) = (part.forecast.mean, deviation(part.forecast));
        let own = part.own_deviation.min(deviation);
        whole += weight * deviation;
        days.add(weight * own);
        hours.add(weight * (deviation * deviation - own * own).sqrt());
        let (deviations, weights) = owners.entry(part.owner).or_default();
        *deviations += weight * own;
        *weights += weight;
    }
    let within_owners = owners.values().map(|(sum, _)| sum * sum).sum::<f64>() - days.squares;
    let weights = || owners.values().map(|(_, weight)| weight);
    let across_owners = weights().sum::<f64>().powi(2) - weights().map(|weight| weight * weight).sum::<f64>();
    let variance = days.variance(correlation.unrelated)
        + (correlation.same_owner - correlation.unrelated) * within_owners
        + correlation.common.powi(2) * across_owners
        + hours.variance(HOURS_CORRELATION);
    (variance.max(0.0).sqrt() / whole).min(1.0)
}

/// Of standard deviations.
#[derive(Default)]
struct Sums {
    plain: f64,
    squares: f64,
}

impl Sums {
    fn add(&mut self, deviation: f64) {
        self.plain += deviation;
        self.squares += deviation * deviation;
    }

    /// The variance of the sum, if every pair has this correlation.
    fn variance(&self, correlation: f64) -> f64 {
        correlation * self.plain * self.plain + (1.0 - correlation) * self.squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::{Spread, quantile};
    use statrs::distribution::{ContinuousCDF, Normal};

    fn part(median: f64, own: f64, hours: f64, owner: &str) -> Part<'_> {
        Part { forecast: Spread::log_normal(own.hypot(hours)).forecast(median), own_deviation: own, owner }
    }

    #[test]
    fn errors_that_are_all_shared_add_bound_to_bound() {
        let parts = [part(100.0, 0.5, 0.0, "a"), part(300.0, 0.5, 0.0, "a")];
        let found = total(&parts, Correlation { unrelated: 0.0, same_owner: 1.0, common: 0.0 });
        assert!((found.high / (400.0 * (0.5 * 1.2816f64).exp()) - 1.0).abs() < 1e-3);
        assert!((found.estimate - 400.0).abs() < 0.1);
        assert_eq!(total(&parts[..1], BUNDLED), parts[0].forecast);
    }

    #[test]
    fn no_number_of_projects_cancels_what_they_all_share() {
        let owners: Vec<_> = (0..2000).map(|owner| owner.to_string()).collect();
        let parts: Vec<_> = owners.iter().map(|owner| part(100.0, 0.4, 0.0, owner)).collect();
        let correlation = Correlation { unrelated: 0.0, same_owner: 0.33, common: 0.1 };
        assert!((deviation(total(&parts, correlation)) - 0.1).abs() < 0.002);
        // Three past projects leave a quarter of the variance, so half of the deviation.
        let learned = Correlation { common: 0.0, ..correlation }.learned_from(3);
        assert!((deviation(total(&parts, learned)) - 0.2).abs() < 0.002);
    }

    #[test]
    fn the_total_agrees_with_a_simulation() {
        let correlation = Correlation { unrelated: 0.05, same_owner: 0.33, common: 0.0 };
        let mut random = fastrand::Rng::with_seed(3);
        let mut normal = || Normal::standard().inverse_cdf(random.f64().max(1e-12));
        for (count, own, hours) in [(3, 0.4, 0.0), (12, 0.4, 0.4), (40, 0.8, 0.0), (40, 0.3, 0.4)] {
            let parts: Vec<_> =
                (0..count).map(|at| part(1.1f64.powi(at), own, hours, ["a", "b"][at as usize % 2])).collect();
            let draw = |_| {
                let (all, owners, day) = (normal(), [normal(), normal()], normal());
                let actual = |(at, part): (usize, &Part)| {
                    let days = 0.05f64.sqrt() * all + 0.5 * owners[at % 2] + 0.7f64.sqrt() * normal();
                    let length = 0.8f64.sqrt() * day + 0.2f64.sqrt() * normal();
                    part.forecast.estimate * (own * days + hours * length).exp()
                };
                parts.iter().enumerate().map(actual).sum()
            };
            let sums: Vec<f64> = (0..4000).map(draw).collect();
            let found = total(&parts, correlation);
            for (share, figure) in [(0.1, found.low), (0.5, found.estimate), (0.9, found.high)] {
                let simulated = quantile(&sums, share);
                assert!(
                    (figure / simulated - 1.0).abs() < 0.05,
                    "{count} parts at {share}: {figure} and {simulated}"
                );
            }
        }
    }
}
