//! Series over two axes, as SVG.

use super::axis::{Axis, admits};
use super::{Share, class};
use crate::report::figures::{Dot, Mark, Plot, Series};

/// Beyond this many, the dots of a series are drawn small, and those on a line are not drawn.
const CROWD: usize = 100;

#[derive(askama::Template)]
#[template(path = "plot.html")]
pub struct Frame<'a> {
    title: &'a str,
    plot: &'a Plot,
    x: Axis,
    y: Axis,
    layers: Vec<Layer<'a>>,
}

struct Layer<'a> {
    name: &'a str,
    tone: &'static str,
    mark: &'static str,
    /// For a line or a band, its corners in a square of 1 by 1.
    outline: Option<String>,
    radius: f64,
    /// The points that have a tooltip.
    dots: Vec<(Share, Share, &'a str)>,
}

impl<'a> Frame<'a> {
    pub fn of(plot: &'a Plot, title: &'a str) -> Option<Self> {
        let drawable = |dot: &&Dot| admits(plot.x.0, dot.x) && admits(plot.y.0, dot.y);
        let all = plot.series.iter().flat_map(|series| &series.points).filter(drawable);
        let x = Axis::over(plot.x.0, all.clone().map(|dot| dot.x))?;
        let y = Axis::over(plot.y.0, all.map(|dot| dot.y))?;
        let layer = |series: &'a Series| {
            let place = |dot: &'a Dot| (x.place(dot.x), y.place(dot.y).flipped(), dot.title.as_str());
            Layer::of(series, series.points.iter().filter(drawable).map(place).collect())
        };
        let layers = plot.series.iter().filter_map(layer).collect();
        Some(Self { title, plot, x, y, layers })
    }
}

impl<'a> Layer<'a> {
    fn of(series: &'a Series, mut dots: Vec<(Share, Share, &'a str)>) -> Option<Self> {
        dots.first()?;
        let crowded = dots.len() > CROWD;
        let (mark, radius) = match series.mark {
            Mark::Dots => ("dots", if crowded { 3.0 } else { 4.0 }),
            Mark::Spot => ("spot", 6.5),
            Mark::Line => ("line", if crowded { 0.0 } else { 2.5 }),
            Mark::Band => ("band", 0.0),
        };
        let corners = dots.iter().map(|(x, y, _)| format!("{:.4},{:.4} ", x.0, y.0));
        let outline = matches!(series.mark, Mark::Line | Mark::Band).then(|| corners.collect());
        dots.retain(|(.., title)| !title.is_empty() && radius > 0.0);
        Some(Self { name: &series.name, tone: class(series.tone), mark, outline, radius, dots })
    }
}

impl Share {
    /// From the other end: SVG measures downward.
    fn flipped(self) -> Self {
        Self(1.0 - self.0)
    }
}
