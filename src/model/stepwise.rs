//! Stepwise regression after Kitchenham (1998), with log transforms and Cook's distance.

use super::Dataset;
use super::dataset::pick;
use super::encoding::{Encoding, Scale, unskewing_offset};
use super::least_squares::{Linear, Quadratic, centred};
use super::matrix::{Matrix, dot, minus};
use super::stats::{antilog, correlation, deviation, extent, is_significant, least, ratio_or_zero};
use serde::{Deserialize, Serialize};

/// A slope that moves by less than this share when projects are removed counts as stable.
const STABLE: f64 = 0.25;

/// A regression on the variables that proved significant.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stepwise {
    encoding: Encoding,
    line: Linear,
    /// If set, the line gives effort itself, kept from falling below this; otherwise its log.
    floor: Option<f64>,
}

impl Stepwise {
    pub(super) fn fit(data: &Dataset) -> Self {
        let floor = unskewing_offset(&data.effort).is_none().then(|| extent(&data.effort).0);
        let targets = if floor.is_some() { data.effort.clone() } else { data.log_effort() };
        let mut encoding = Encoding::fit(data, Scale::Unskewed);
        encoding.columns = pick(&encoding.columns, &select(&encoding.matrix(data), &targets));
        let line = Sample { inputs: encoding.matrix(data), targets }.stable_line();
        Self { encoding, line, floor }
    }

    pub(super) fn predict(&self, row: &[f64]) -> f64 {
        let value = self.line.predict(&self.encoding.row(row));
        self.floor.map_or_else(|| antilog(value), |floor| value.max(floor))
    }
}

/// Adds the column most correlated with the residuals, for as long as that is significant.
fn select(inputs: &Matrix, targets: &[f64]) -> Vec<usize> {
    let mut sample =
        Sample { inputs: Matrix { len: inputs.len, columns: Vec::new() }, targets: targets.to_vec() };
    let (mut chosen, mut left) = (Vec::new(), (0..inputs.columns.len()).collect::<Vec<_>>());
    while !left.is_empty() {
        let residuals = sample.residuals(&sample.line());
        let strengths: Vec<_> =
            left.iter().map(|&at| correlation(&inputs.columns[at], &residuals).abs()).collect();
        let best = least(strengths.iter().map(|strength| -strength));
        let is_exact = deviation(&residuals) <= 1e-8 * deviation(targets);
        if is_exact || !is_significant(strengths[best], inputs.len.saturating_sub(chosen.len() + 2)) {
            break;
        }
        sample.inputs.columns.push(inputs.columns[left[best]].clone());
        chosen.push(left.remove(best));
    }
    chosen
}

struct Sample {
    inputs: Matrix,
    targets: Vec<f64>,
}

impl Sample {
    /// Drops projects with Cook's distance over 12/n. Those over 4/n stay only if the fit is stable without them.
    fn stable_line(&self) -> Linear {
        let distances = self.cooks_distances();
        let within = |limit: f64| {
            let rows: Vec<_> = (0..self.inputs.len)
                .filter(|&row| distances[row] <= limit / self.inputs.len as f64)
                .collect();
            let sample = Self { inputs: self.inputs.select(&rows), targets: pick(&self.targets, &rows) };
            (sample.freedom() > 0).then(|| (sample.line(), sample))
        };
        let Some((line, sample)) = within(12.0) else { return self.line() };
        let Some((strict_line, strict)) = within(4.0) else { return line };
        let is_stable =
            line.slopes.iter().zip(&strict_line.slopes).all(|(a, b)| (a - b).abs() <= STABLE * a.abs());
        if is_stable && strict.adjusted_r2(&strict_line) >= sample.adjusted_r2(&line) {
            line
        } else {
            strict_line
        }
    }

    fn cooks_distances(&self) -> Vec<f64> {
        let residuals = self.residuals(&self.line());
        let inputs = centred(&self.inputs);
        let covariance = Quadratic::of(&inputs, &self.targets, None).covariance();
        let scale = (inputs.columns.len() + 1) as f64 * self.error_variance(&residuals);
        let distance = |(row, residual): (usize, &f64)| {
            let point = nalgebra::DVector::from_vec(inputs.row(row));
            let leverage = 1.0 / inputs.len as f64 + point.dot(&(&covariance * &point));
            ratio_or_zero(residual * residual * leverage, scale * (1.0 - leverage).powi(2))
        };
        residuals.iter().enumerate().map(distance).collect()
    }

    fn line(&self) -> Linear {
        Linear::fit(&self.inputs, &self.targets, 0.0)
    }

    fn residuals(&self, line: &Linear) -> Vec<f64> {
        minus(&self.targets, &self.inputs.times(&line.slopes))
            .iter()
            .map(|rest| rest - line.intercept)
            .collect()
    }

    fn freedom(&self) -> usize {
        self.inputs.len.saturating_sub(self.inputs.columns.len() + 1)
    }

    fn error_variance(&self, residuals: &[f64]) -> f64 {
        ratio_or_zero(dot(residuals, residuals), self.freedom() as f64)
    }

    fn adjusted_r2(&self, line: &Linear) -> f64 {
        let count = self.inputs.len as f64;
        let variance = deviation(&self.targets).powi(2) * count / (count - 1.0);
        1.0 - ratio_or_zero(self.error_variance(&self.residuals(line)), variance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cooks_distance_matches_a_worked_example() {
        // The line is y = 0.9x + 0.9; residuals 0.1, 0.2, −0.7, 0.4; leverages 0.7, 0.3, 0.3, 0.7; s² = 0.35.
        let inputs = Matrix { len: 4, columns: vec![vec![0.0, 1.0, 2.0, 3.0]] };
        let found = Sample { inputs, targets: vec![1.0, 2.0, 2.0, 4.0] }.cooks_distances();
        for (found, expected) in found.iter().zip([1.0 / 9.0, 0.012 / 0.343, 3.0 / 7.0, 16.0 / 9.0]) {
            assert!((found - expected).abs() < 1e-8, "{found} is not {expected}");
        }
    }
}
