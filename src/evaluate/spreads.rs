//! Errors whose width depends on the estimate: in a large project, many people's habits average out.

use super::{Spread, log_errors};
use crate::model::least_squares::Linear;
use crate::model::stats::{mean, quantile};
use serde::{Deserialize, Serialize};

/// With fewer errors, a trend in their width is more likely chance than real.
const TREND_FROM: usize = 200;
/// Added to each error's size before its log is taken, so that a lucky hit does not decide the trend.
const FLOOR: f64 = 0.1;

/// A [`Spread`] for an estimate of any size.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spreads {
    /// That of a project of the usual size.
    pub usual: Spread,
    trend: Trend,
}

/// The width as a power of the estimate, held level beyond the 2nd and 98th percentiles of those seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Trend {
    power: f64,
    /// The least, usual and greatest log estimate.
    logs: [f64; 3],
}

impl Spreads {
    /// From out-of-fold predictions; NaN ones are skipped. `None` if none is left.
    pub fn of(actual: &[f64], predicted: &[f64]) -> Option<Self> {
        let errors = log_errors(actual, predicted);
        let estimates: Vec<_> = predicted.iter().copied().filter(|estimate| !estimate.is_nan()).collect();
        let trend = if errors.len() < TREND_FROM { Trend::default() } else { Trend::of(&errors, &estimates) };
        let levelled: Vec<_> =
            errors.iter().zip(&estimates).map(|(error, &estimate)| error / trend.width(estimate)).collect();
        Some(Self { usual: Spread::from_log_errors(&levelled)?, trend })
    }

    /// The spread around `estimate`, which is in the unit of the predictions.
    pub fn at(&self, estimate: f64) -> Spread {
        self.usual.stretched(self.trend.width(estimate))
    }
}

impl From<Spread> for Spreads {
    fn from(usual: Spread) -> Self {
        Self { usual, trend: Trend::default() }
    }
}

impl Trend {
    fn of(errors: &[f64], estimates: &[f64]) -> Self {
        let logs: Vec<_> = estimates.iter().map(|estimate| estimate.ln()).collect();
        let sizes: Vec<_> = errors.iter().map(|error| (error.abs() + FLOOR).ln()).collect();
        let line = Linear::fit(&logs.iter().map(|&log| vec![log]).collect::<Vec<_>>(), &sizes, 1e-9);
        // The floor flattens the line by about this much, which is undone.
        let flattening =
            mean(&errors.iter().map(|error| error.abs() / (error.abs() + FLOOR)).collect::<Vec<_>>());
        let power = (line.predict(&[1.0]) - line.predict(&[0.0])) / flattening.max(0.5);
        Self { power, logs: [quantile(&logs, 0.02), mean(&logs), quantile(&logs, 0.98)] }
    }

    fn width(&self, estimate: f64) -> f64 {
        let [least, usual, greatest] = self.logs;
        (self.power * (estimate.ln().max(least).min(greatest) - usual)).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_range_narrows_where_the_errors_do() {
        // Errors are uniform within ±1 around estimates of 10, and within ±0.5 around 1,000.
        let mut random = fastrand::Rng::with_seed(3);
        let cases = (0..4000).map(|at| if at % 2 == 0 { (10.0, 1.0) } else { (1000.0, 0.5) });
        let (actual, predicted): (Vec<_>, Vec<_>) = cases
            .map(|(estimate, width): (f64, f64)| {
                (estimate * (width * (2.0 * random.f64() - 1.0)).exp(), estimate)
            })
            .unzip();
        let spreads = Spreads::of(&actual, &predicted).unwrap();
        for (estimate, expected) in [(10.0, 0.8), (1000.0, 0.4), (1e9, 0.4)] {
            let high = spreads.at(estimate).factor_at(0.9).ln();
            assert!((high - expected).abs() < 0.05, "{estimate}: {high}");
        }
    }
}
