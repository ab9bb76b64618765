//! How far actual effort lies from an estimate: the source of every range, mean and chance.

use super::log_errors;
use crate::model::Matrix;
use crate::model::least_squares::Linear;
use crate::model::stats::{at_position, mean, quantile, sorted};
use crate::quantity::Forecast;
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The chances at which each side is stored. Between and beyond them it is linear in the normal score.
const LEVELS: [f64; 5] = [0.75, 0.9, 0.95, 0.975, 0.99];
/// With fewer errors, a lopsided range is more likely chance than real, so both sides are pooled.
const LOPSIDED_FROM: usize = 60;
/// Each level lies at least this far past the last, so that chances are defined even with no error.
const LEAST_STEP: f64 = 1e-4;

/// The distribution of log(actual ÷ estimate), with the estimate as its median.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// How far below 0 the 25th, 10th, 5th, 2.5th and 1st percentiles lie.
    below: [f64; 5],
    /// The 75th, 90th, 95th, 97.5th and 99th percentiles.
    above: [f64; 5],
    mean_factor: f64,
}

impl Spread {
    /// From out-of-fold predictions; NaN ones are skipped. `None` if none is left.
    pub fn of(actual: &[f64], predicted: &[f64]) -> Option<Self> {
        Self::from_log_errors(&log_errors(actual, predicted))
    }

    /// From out-of-fold values of log(actual ÷ estimate). `None` if there are none.
    ///
    /// A new error is as likely to fall in any of the n + 1 gaps among n old ones, so a quantile is taken at
    /// rank p(n + 1), which widens the range of a small sample. Past the last rank it follows Student's t.
    pub fn from_log_errors(errors: &[f64]) -> Option<Self> {
        let mut errors: Vec<_> = errors.iter().copied().filter(|error| error.is_finite()).collect();
        let tail = StudentsT::new(0.0, 1.0, errors.len() as f64).ok()?;
        let ordered = |turn: fn(f64) -> f64| sorted(&errors.iter().copied().map(turn).collect::<Vec<_>>());
        let (below, above);
        if errors.len() < LOPSIDED_FROM {
            above = side(&ordered(f64::abs), 0.5, &tail);
            below = above;
            errors = errors.iter().flat_map(|&error| [error, -error]).collect();
        } else {
            (below, above) =
                (side(&ordered(|error| -error), 0.0, &tail), side(&ordered(|error| error), 0.0, &tail));
        }
        // Duan's smearing estimate, with the wildest 1% on each side pulled in.
        let factors: Vec<_> = errors.iter().map(|error| error.clamp(-below[4], above[4]).exp()).collect();
        Some(Self { below, above, mean_factor: mean(&factors) })
    }

    /// Log-normal errors with this standard deviation.
    pub fn log_normal(deviation: f64) -> Self {
        Self { below: [0.0; 5], above: [0.0; 5], mean_factor: 1.0 }.widened(deviation)
    }

    /// With an independent log-normal error of this standard deviation on top, added in quadrature.
    pub fn widened(&self, deviation: f64) -> Self {
        let widen =
            |side: [f64; 5]| rising(std::array::from_fn(|at| side[at].hypot(deviation * score(LEVELS[at]))));
        let mean_factor = self.mean_factor * (deviation * deviation / 2.0).exp();
        Self { below: widen(self.below), above: widen(self.above), mean_factor }
    }

    /// With every log error multiplied by `factor`.
    pub fn stretched(&self, factor: f64) -> Self {
        let stretch = |side: [f64; 5]| rising(side.map(|error| error * factor));
        // Exact for log-normal errors, whose mean is exp(σ²/2).
        Self {
            below: stretch(self.below),
            above: stretch(self.above),
            mean_factor: self.mean_factor.powf(factor * factor),
        }
    }

    /// `estimate` with its 80% range and its mean.
    pub fn forecast(&self, estimate: f64) -> Forecast {
        let (low, high) = ((-self.below[1]).exp(), self.above[1].exp());
        Forecast { low, estimate: 1.0, high, mean: self.mean_factor }.scaled(estimate)
    }

    /// The standard deviation of the log-normal errors that have as wide an 80% range.
    pub fn log_deviation(&self) -> f64 {
        self.below[1].midpoint(self.above[1]) / score(LEVELS[1])
    }

    /// The multiple of the estimate that actual effort stays under with `chance`, from 0 to 1.
    pub fn factor_at(&self, chance: f64) -> f64 {
        let score = score(chance);
        interpolate(score.abs(), &LEVELS.map(self::score), self.side_of(score)).copysign(score).exp()
    }

    /// The chance, from 0 to 1, that actual effort stays under `factor` times the estimate.
    pub fn chance_under(&self, factor: f64) -> f64 {
        let log = factor.max(f64::MIN_POSITIVE).ln();
        Normal::standard().cdf(interpolate(log.abs(), self.side_of(log), &LEVELS.map(score)).copysign(log))
    }

    fn side_of(&self, sign: f64) -> &[f64; 5] {
        if sign < 0.0 { &self.below } else { &self.above }
    }
}

/// The errors at [`LEVELS`], from ascending ones that cover the chances from `start` to 1.
fn side(errors: &[f64], start: f64, tail: &StudentsT) -> [f64; 5] {
    let count = errors.len() as f64;
    let gap = (1.0 - start) / (count + 1.0);
    rising(LEVELS.map(|level| {
        let rank = (level - start) / gap;
        let stretch = if rank > count { tail.inverse_cdf(level) / tail.inverse_cdf(1.0 - gap) } else { 1.0 };
        at_position(errors, rank - 1.0) * stretch
    }))
}

/// Strictly increasing from 0, and short enough to store and to keep its `exp` finite.
fn rising(side: [f64; 5]) -> [f64; 5] {
    let mut steps = 0.0;
    side.map(|value| {
        steps = (value.min(50.0) / LEAST_STEP).round().max(steps + 1.0);
        steps / LEAST_STEP.recip().round()
    })
}

/// The normal score of a chance.
fn score(chance: f64) -> f64 {
    Normal::standard().inverse_cdf(if chance.is_nan() { 0.5 } else { chance.clamp(1e-12, 1.0 - 1e-12) })
}

/// Piecewise linear from the origin through the points, and in proportion past the last.
fn interpolate(at: f64, from: &[f64; 5], to: &[f64; 5]) -> f64 {
    let Some(next) = from.iter().position(|&knot| at <= knot) else { return at * to[4] / from[4] };
    let (start, base) = next.checked_sub(1).map_or((0.0, 0.0), |last| (from[last], to[last]));
    base + (to[next] - base) * (at - start) / (from[next] - start)
}

/// With fewer errors, a trend in their width is more likely chance than real.
const TREND_FROM: usize = 200;
/// Added to each error's size before its log is taken, so that a lucky hit does not decide the trend.
const FLOOR: f64 = 0.1;

/// A [`Spread`] for an estimate of any size: in a large project, many people's habits average out.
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
        let line = Linear::fit(&Matrix::column(logs.clone()), &sizes, 1e-9);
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

    fn near(found: f64, expected: f64) -> bool {
        (found / expected - 1.0).abs() < 1e-3
    }

    #[test]
    fn a_log_normal_spread_matches_the_normal_table() {
        let spread = Spread::log_normal(0.3).widened(0.4);
        let forecast = spread.forecast(100.0);
        assert!(
            near(forecast.high, 100.0 * (0.5 * 1.2816f64).exp()) && near(forecast.low * forecast.high, 1e4)
        );
        assert!(near(forecast.mean, 100.0 * 0.125f64.exp()) && near(spread.log_deviation(), 0.5));
        assert!(
            near(spread.chance_under(0.5f64.exp()), 0.8413)
                && near(spread.factor_at(0.1587), (-0.5f64).exp())
        );
    }

    #[test]
    fn nine_errors_put_the_range_at_the_eighth() {
        let spread = Spread::from_log_errors(&[0.1, -0.2, 0.3, -0.4, 0.5, -0.6, 0.7, -0.8, 0.9]).unwrap();
        assert!(near(spread.forecast(1.0).high, 0.8f64.exp()));
        assert_eq!(Spread::from_log_errors(&[]), None);
    }

    #[test]
    fn chance_undoes_factor_even_for_lopsided_or_absent_errors() {
        let lopsided: Vec<_> = (1..100).map(|step| f64::from(step).ln() - 1.0).collect();
        for errors in [lopsided, vec![0.0; 3], vec![0.7]] {
            let spread = Spread::from_log_errors(&errors).unwrap();
            for chance in [0.005, 0.1, 0.3, 0.5, 0.8, 0.99] {
                assert!(near(spread.chance_under(spread.factor_at(chance)), chance));
            }
        }
    }

    #[test]
    fn the_range_covers_four_in_five_whatever_the_sample_size() {
        let mut random = fastrand::Rng::with_seed(5);
        for count in [1, 2, 3, 5, 10, 30, 80] {
            let covers = |_: &i32| {
                let errors: Vec<_> = (0..=count).map(|_| score(random.f64())).collect();
                let range = Spread::from_log_errors(&errors[1..]).unwrap().forecast(1.0);
                (range.low..=range.high).contains(&errors[0].exp())
            };
            let covered = (0..1500).filter(covers).count();
            assert!((1140..=1275).contains(&covered), "{covered} of 1500 with {count} errors");
        }
    }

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
