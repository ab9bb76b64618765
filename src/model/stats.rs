//! Descriptive statistics. Each gives 0 for no values, so that no NaN enters a model.

use statrs::distribution::{ContinuousCDF, StudentsT};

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
    fn significance_follows_the_table_of_critical_r() {
        // With 8 degrees of freedom, the two-sided 5% value is 0.632.
        assert!(is_significant(0.64, 8) && is_significant(-1.0, 8));
        assert!(!is_significant(0.62, 8) && !is_significant(1.0, 0));
    }
}
