//! Bars and ranges on one scale.

use super::axis::Axis;
use super::{Share, class};
use crate::report::figures::{Bar, Scale};

#[derive(askama::Template)]
#[template(path = "bars.html")]
pub struct Bars<'a> {
    rows: Vec<Row<'a>>,
    /// None for plain bars, which have their values beside them.
    ticks: Vec<(Share, String)>,
}

struct Row<'a> {
    bar: &'a Bar,
    class: &'static str,
    value: Share,
    /// The start and length of its range.
    band: Option<(Share, Share)>,
}

impl<'a> Bars<'a> {
    pub fn of(bars: &'a [Bar]) -> Option<Self> {
        let ends = bars.iter().map(|bar| bar.range.map_or(bar.value, |[_, high]| high));
        let most = ends.clone().reduce(f64::max).filter(|&most| most > 0.0)?;
        let axis = Axis::over(Scale::Linear, ends).filter(|_| bars.iter().any(|bar| bar.range.is_some()));
        let place = |value: f64| axis.as_ref().map_or(Share(value / most), |axis| axis.place(value));
        let row = |bar: &'a Bar| Row {
            bar,
            class: class(bar.tone),
            value: place(bar.value),
            band: bar.range.map(|[low, high]| (place(low), place(high - low))),
        };
        let rows = bars.iter().map(row).collect();
        Some(Self { rows, ticks: axis.map(|axis| axis.ticks).unwrap_or_default() })
    }
}
