//! Turns features into complete, scaled columns, using only what the training rows show.

use super::matrix::Matrix;
use super::stats::{deviation, extent, mean, median, skewness};
use super::{Dataset, FeatureKind};
use serde::{Deserialize, Serialize};

/// No real measurement is larger, and sums of squares of this stay finite.
const LARGEST: f64 = 1e30;

/// A category's rarer levels, beyond this many, are treated as one.
pub(super) const MOST_LEVELS: usize = 40;

/// What a learner needs of its columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// As they are.
    Raw,
    /// From 0 to 1 over the training rows.
    Range,
    /// Logs of sizes and long-tailed numbers; numbers then have mean 0 and deviation 1.
    Standard,
    /// Like `Standard`, but sizes are only centred, so that their slopes are exponents.
    Exponents,
    /// Logs of whatever is skewed, and no scaling.
    Unskewed,
}

/// The columns made from a dataset's features. Constant ones are left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Encoding {
    pub columns: Vec<Column>,
}

/// A number, or one level of a category.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Column {
    pub feature: usize,
    /// The column is 1 for this level, and 0 for the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
    /// If set, the column is the log of the value plus this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    log_offset: Option<f64>,
    /// The training mean, which stands in for a missing value.
    mean: f64,
    origin: f64,
    unit: f64,
}

impl Encoding {
    pub fn fit(data: &Dataset, scale: Scale) -> Self {
        let mut columns = Vec::new();
        for (feature, about) in data.features.iter().enumerate() {
            let levels = match &about.kind {
                FeatureKind::Category { levels } => commonest(data.column(feature), levels.len()),
                _ => vec![None],
            };
            columns.extend(levels.into_iter().filter_map(|level| Column::fit(data, feature, level, scale)));
        }
        Self { columns }
    }

    pub fn row(&self, row: &[f64]) -> Vec<f64> {
        self.columns.iter().map(|column| column.value(row)).collect()
    }

    pub fn matrix(&self, data: &Dataset) -> Matrix {
        Matrix { len: data.len(), columns: self.columns.iter().map(|column| column.values(data)).collect() }
    }
}

impl Column {
    fn fit(data: &Dataset, feature: usize, level: Option<usize>, scale: Scale) -> Option<Self> {
        let is_size = data.features[feature].is_size();
        let is_main = data.main_size() == Some(feature);
        let raw: Vec<_> = data.column(feature).filter(|value| value.is_finite()).collect();
        let log_offset = match scale {
            _ if level.is_some() => None,
            Scale::Raw | Scale::Range => None,
            Scale::Unskewed => unskewing_offset(&raw),
            _ if is_main => Some(zero_offset(&raw)),
            _ if is_size || is_long_tailed(&raw) => Some(soft_offset(&raw)),
            _ => None,
        };
        let mut column = Self { feature, level, log_offset, mean: 0.0, origin: 0.0, unit: 1.0 };
        let known: Vec<_> = raw.iter().map(|&value| column.transform(value)).collect();
        let (low, high) = extent(&known);
        // Even where every project has one size, the baseline must know that size to scale from it.
        let is_needed = is_main && scale == Scale::Exponents && !known.is_empty();
        if high - low <= 1e-12 * high.abs().max(1e-18) && !is_needed {
            return None;
        }
        column.mean = mean(&known);
        (column.origin, column.unit) = match scale {
            Scale::Raw | Scale::Unskewed => (0.0, 1.0),
            Scale::Range => (low, high - low),
            _ if level.is_some() || (is_size && scale == Scale::Exponents) => (column.mean, 1.0),
            _ => (column.mean, deviation(&known)),
        };
        Some(column)
    }

    pub fn is_known(&self, row: &[f64]) -> bool {
        row.get(self.feature).is_some_and(|value| value.is_finite())
    }

    pub fn value(&self, row: &[f64]) -> f64 {
        let value = if self.is_known(row) { self.transform(row[self.feature]) } else { self.mean };
        (value - self.origin) / self.unit
    }

    pub fn values(&self, data: &Dataset) -> Vec<f64> {
        data.rows.iter().map(|row| self.value(row)).collect()
    }

    fn transform(&self, value: f64) -> f64 {
        let value = value.clamp(-LARGEST, LARGEST);
        match (self.level, self.log_offset) {
            (Some(level), _) => f64::from(value == level as f64),
            (None, Some(offset)) => log_size(value.max(0.0) + offset),
            (None, None) => value,
        }
    }
}

/// The levels that get a column, in their own order.
fn commonest(values: impl Iterator<Item = f64>, levels: usize) -> Vec<Option<usize>> {
    let mut counts = vec![0; levels];
    values.filter(|level| (0.0..levels as f64).contains(level)).for_each(|level| counts[level as usize] += 1);
    let mut order: Vec<_> = (0..levels).collect();
    order.sort_by_key(|&level| std::cmp::Reverse(counts[level]));
    order.truncate(MOST_LEVELS);
    order.sort_unstable();
    order.into_iter().map(Some).collect()
}

/// The log of a size. A size of 0 counts as a tiny one.
pub(crate) fn log_size(size: f64) -> f64 {
    size.max(1e-9).ln()
}

/// What keeps a training size of 0 off the far end of a log scale: 0, or else the least positive size.
pub(crate) fn zero_offset(sizes: &[f64]) -> f64 {
    if sizes.iter().all(|&size| size > 0.0) { 0.0 } else { extent(&positive(sizes)).0 }
}

/// For counts that may be 0 in a new project though they never were in training.
fn soft_offset(values: &[f64]) -> f64 {
    median(&positive(values)) / 10.0
}

/// The stepwise paper's rule: take the log of a highly skewed variable, plus 1 if it has zeros.
pub(crate) fn unskewing_offset(values: &[f64]) -> Option<f64> {
    let low = extent(values).0;
    (low >= 0.0 && skewness(values) > 1.0).then_some(f64::from(low == 0.0))
}

/// Shares and ratings never pass 10. Fractions may be logs already, so they need more evidence than counts.
fn is_long_tailed(values: &[f64]) -> bool {
    let (low, high) = extent(values);
    let (skew, reach) = if values.iter().all(|value| value.fract() == 0.0) { (0.5, 2.0) } else { (2.0, 5.0) };
    low >= 0.0 && high > 10.0 && skewness(values) > skew && high > reach * median(&positive(values))
}

fn positive(values: &[f64]) -> Vec<f64> {
    values.iter().copied().filter(|&value| value > 0.0).collect()
}
