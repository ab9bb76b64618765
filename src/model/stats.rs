//! Statistics and tests. Each statistic is 0 for no values, so that no NaN enters a model.

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The arithmetic mean.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The middle value, or the mean of the middle two.
pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The value with `share` (0 to 1) of the others below it, interpolated as NumPy's default is.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    at_position(&sorted(values), share * values.len().saturating_sub(1) as f64)
}

/// A copy in ascending order.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

/// The value at a fractional index, which is kept within the slice.
pub(crate) fn at_position(values: &[f64], position: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let position = position.clamp(0.0, last as f64);
    let below = position as usize;
    values[below] + (values[(below + 1).min(last)] - values[below]) * position.fract()
}

/// The standard deviation of the values themselves, with no correction for sampling.
pub fn deviation(values: &[f64]) -> f64 {
    central_moment(values, 2).sqrt()
}

/// Above 0 where the long tail is on the right.
pub fn skewness(values: &[f64]) -> f64 {
    ratio_or_zero(central_moment(values, 3), deviation(values).powi(3))
}

fn central_moment(values: &[f64], order: i32) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(order)).sum::<f64>() / values.len().max(1) as f64
}

/// Pearson's r; 0 if either side is constant.
pub fn correlation(left: &[f64], right: &[f64]) -> f64 {
    let (left_mean, right_mean) = (mean(left), mean(right));
    let products: f64 = left.iter().zip(right).map(|(a, b)| (a - left_mean) * (b - right_mean)).sum();
    ratio_or_zero(products, deviation(left) * deviation(right) * left.len() as f64).clamp(-1.0, 1.0)
}

/// Whether Pearson's `r` differs from 0 at the two-sided 5% level.
pub(crate) fn is_significant(r: f64, freedom: usize) -> bool {
    freedom > 0 && t_tail(r.abs() * (freedom as f64 / (1.0 - r * r).max(1e-300)).sqrt(), freedom) < 0.025
}

/// The chance that Student's t lies above `t`.
pub(crate) fn t_tail(t: f64, freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).ok().filter(|_| !t.is_nan()).map_or(1.0, |law| law.sf(t))
}

/// A two-sided Mann-Whitney test, with corrections for ties and for continuity. It gives U, the pairs in which the
/// first sample's value is the greater, and the chance of as large a difference within one distribution.
pub fn mann_whitney(first: &[f64], second: &[f64]) -> (f64, f64) {
    /// As in SciPy: with no ties and a sample this small, the distribution of U is counted, not approximated.
    const EXACT_UP_TO: usize = 8;
    let labelled =
        |sample: &[f64], is_first| sample.iter().map(|&value| (value, is_first)).collect::<Vec<_>>();
    let mut pooled = [labelled(first, true), labelled(second, false)].concat();
    pooled.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut u, mut ties, mut seconds_below) = (0.0, 0.0, 0.0);
    for run in pooled.chunk_by(|a, b| a.0 == b.0) {
        let (length, firsts) = (run.len() as f64, run.iter().filter(|item| item.1).count() as f64);
        u += firsts * (seconds_below + (length - firsts) / 2.0);
        seconds_below += length - firsts;
        ties += length.powi(3) - length;
    }
    let (pairs, count) = ((first.len() * second.len()) as f64, pooled.len() as f64);
    let (smaller, extreme) = (first.len().min(second.len()), u.min(pairs - u));
    let variance = pairs / 12.0 * (count + 1.0 - ties / (count * (count - 1.0)));
    let tail = if ties == 0.0 && smaller <= EXACT_UP_TO {
        exact_tail(smaller, pooled.len() - smaller, extreme as usize)
    } else if variance > 0.0 {
        Normal::standard().sf((pairs / 2.0 - extreme - 0.5) / variance.sqrt())
    } else {
        1.0
    };
    (u, (2.0 * tail).min(1.0))
}

/// The chance that U is at most `u`. The ways to reach each U are a Gaussian binomial's coefficients.
fn exact_tail(smaller: usize, larger: usize, u: usize) -> f64 {
    let mut ways = vec![0.0; smaller * larger + 1];
    ways[0] = 1.0;
    for step in 1..=smaller {
        (larger + step..ways.len()).rev().for_each(|at| ways[at] -= ways[at - larger - step]);
        (step..ways.len()).for_each(|at| ways[at] += ways[at - step]);
    }
    ways[..=u].iter().sum::<f64>() / ways.iter().sum::<f64>()
}

/// The least and the greatest.
pub(crate) fn extent(values: &[f64]) -> (f64, f64) {
    let extreme = |keep| values.iter().copied().reduce(keep).unwrap_or(0.0);
    (extreme(f64::min as fn(f64, f64) -> f64), extreme(f64::max))
}

/// The index of the first of the least.
pub(crate) fn least(values: impl IntoIterator<Item = f64>) -> usize {
    values.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
}

/// `exp`, kept far enough from 0 and infinity that ratios of results stay finite.
pub(crate) fn antilog(log: f64) -> f64 {
    log.clamp(-200.0, 200.0).exp()
}

/// The quotient, or 0 where there is none.
pub(crate) fn ratio_or_zero(above: f64, below: f64) -> f64 {
    Some(above / below).filter(|ratio| ratio.is_finite()).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        let values = [40.0, 10.0, 30.0, 20.0];
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|share| quantile(&values, share)), [10.0, 17.5, 25.0, 40.0]);
    }

    #[test]
    fn three_below_three_is_two_of_the_twenty_orders() {
        assert_eq!(mann_whitney(&[1.0, 2.0, 3.0], &[4.0, 5.0, 6.0]), (0.0, 0.1));
        assert_eq!(mann_whitney(&[2.0; 3], &[2.0; 3]), (4.5, 1.0));
    }

    #[test]
    fn significance_follows_the_table_of_critical_r() {
        // With 8 degrees of freedom, the two-sided 5% value is 0.632.
        assert!(is_significant(0.64, 8) && is_significant(-1.0, 8));
        assert!(!is_significant(0.62, 8) && !is_significant(1.0, 0));
    }
}
