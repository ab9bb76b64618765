//! Effort as a power of the main size, by least squares on their logs.

use super::encoding::{log_size, zero_offset};
use super::least_squares::Linear;
use super::stats::{antilog, extent, mean};
use super::{Dataset, Matrix};
use serde::{Deserialize, Serialize};

/// effort = `factor` × size ^ `exponent`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PowerLaw {
    /// The effort at size 1. With no size, it is the geometric mean.
    pub factor: f64,
    /// 1 where the projects all have one size, and 0 where they have none.
    pub exponent: f64,
    size: Option<Size>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Size {
    feature: usize,
    /// Stands in for a missing size.
    mean_log: f64,
    offset: f64,
}

impl Size {
    fn of(data: &Dataset) -> Option<Self> {
        let feature = data.main_size()?;
        let known: Vec<_> = data.column(feature).filter(|size| size.is_finite()).collect();
        let offset = zero_offset(&known);
        let logs: Vec<_> = known.iter().map(|size| log_size(size + offset)).collect();
        known.iter().any(|&size| size > 0.0).then(|| Self { feature, mean_log: mean(&logs), offset })
    }

    fn log(self, row: &[f64]) -> f64 {
        let known = row.get(self.feature).filter(|size| size.is_finite());
        known.map_or(self.mean_log, |size| log_size(size + self.offset))
    }
}

impl PowerLaw {
    pub(super) fn fit(data: &Dataset) -> Self {
        let efforts = data.log_effort();
        let Some(size) = Size::of(data) else {
            return Self { factor: antilog(mean(&efforts)), exponent: 0.0, size: None };
        };
        let sizes: Vec<_> = data.rows.iter().map(|row| size.log(row)).collect();
        let (low, high) = extent(&sizes);
        let fitted = if high - low < 1e-9 {
            1.0
        } else {
            Linear::fit(&Matrix::column(sizes.clone()), &efforts, 0.0).slopes[0]
        };
        // Two projects of nearly one size can imply any exponent; the bound keeps `factor` a number.
        let exponent = fitted.clamp(-5.0, 5.0);
        Self { factor: antilog(mean(&efforts) - exponent * mean(&sizes)), exponent, size: Some(size) }
    }

    pub(super) fn predict(&self, row: &[f64]) -> f64 {
        antilog(self.factor.ln() + self.size.map_or(0.0, |size| self.exponent * size.log(row)))
    }
}
