//! What a page shows above a report's document, as data. A file per result chooses it, and the HTML format draws it.

pub mod estimate;
pub mod evaluation;
mod folders;
pub mod portfolio;
pub mod trend;

use super::number::{percent, range, rough};
use crate::quantity::Forecast;

/// A report's main numbers and charts. All strings are plain text.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figures {
    /// A few numbers in large type.
    pub headline: Vec<Stat>,
    /// In reading order.
    pub charts: Vec<Chart>,
}

/// One number in large type.
#[derive(Debug, Clone, PartialEq)]
pub struct Stat {
    /// What it is.
    pub label: String,
    /// The number.
    pub value: String,
    /// Its unit.
    pub unit: String,
    /// Its range, or what it rests on.
    pub note: String,
}

/// A titled drawing.
#[derive(Debug, Clone, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// How to read it.
    pub caption: String,
    /// The drawing.
    pub shape: Shape,
}

/// The kinds of drawing.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    /// Rows on one scale from zero.
    Bars(Vec<Bar>),
    /// Series over two axes.
    Plot(Plot),
    /// Areas, in groups.
    Treemap(Vec<(Tile, Vec<Tile>)>),
}

/// A colour, by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// What was estimated or counted.
    Main,
    /// What was recorded.
    Recorded,
    /// What is only there for comparison.
    Muted,
}

/// One row of a bar chart.
#[derive(Debug, Clone, PartialEq)]
pub struct Bar {
    /// Its name.
    pub label: String,
    /// Its value, as written beside it.
    pub text: String,
    /// Its length, or its place within the range.
    pub value: f64,
    /// If it has one, it is drawn as this band with a line at the value.
    pub range: Option<[f64; 2]>,
    /// Its colour.
    pub tone: Tone,
}

/// One area of a treemap.
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// Its name.
    pub label: String,
    /// Its size, as written in it.
    pub text: String,
    /// Its size.
    pub value: f64,
}

/// Series over two axes.
#[derive(Debug, Clone, PartialEq)]
pub struct Plot {
    /// The scale across, and its title.
    pub x: (Scale, String),
    /// The scale upward, and its title.
    pub y: (Scale, String),
    /// From back to front.
    pub series: Vec<Series>,
}

/// How values become places.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// In proportion, from zero.
    Linear,
    /// By their logarithm. A value of zero is not drawn.
    Log,
    /// Days since 1970.
    Days,
}

/// Points that are drawn alike.
#[derive(Debug, Clone, PartialEq)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// How it is drawn.
    pub mark: Mark,
    /// Its colour.
    pub tone: Tone,
    /// Its points.
    pub points: Vec<Dot>,
}

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A dot at each point.
    Dots,
    /// A large dot at each point.
    Spot,
    /// A line through the points.
    Line,
    /// The area inside the points.
    Band,
}

/// One point of a series.
#[derive(Debug, Clone, PartialEq)]
pub struct Dot {
    /// Across.
    pub x: f64,
    /// Upward.
    pub y: f64,
    /// Its tooltip. A point of a line is marked only if it has one.
    pub title: String,
}

/// Day 0 of [`Scale::Days`].
pub const EPOCH: jiff::civil::Date = jiff::civil::date(1970, 1, 1);
/// The most rows of a bar chart.
const MOST_BARS: usize = 8;

impl Stat {
    fn new(label: &str, value: String, unit: &str, note: impl Into<String>) -> Self {
        Self { label: label.into(), value, unit: unit.into(), note: note.into() }
    }

    fn ranged(label: &str, forecast: Forecast, unit: &str) -> Self {
        Self::new(
            label,
            rough(forecast.estimate),
            unit,
            format!("80% range {}", range(forecast.low, forecast.high)),
        )
    }
}

impl Chart {
    fn new(title: &str, caption: impl Into<String>, shape: Shape) -> Self {
        Self { title: title.into(), caption: caption.into(), shape }
    }
}

impl Bar {
    fn new(label: impl Into<String>, value: f64, write: impl FnOnce(f64) -> String, tone: Tone) -> Self {
        Self { label: label.into(), text: write(value), value, range: None, tone }
    }

    fn ranged(label: impl Into<String>, Forecast { low, estimate, high, .. }: Forecast) -> Self {
        let write = |median| format!("{} ({})", rough(median), range(low, high));
        Self { range: Some([low, high]), ..Self::new(label, estimate, write, Tone::Main) }
    }
}

impl Series {
    fn new(name: &str, mark: Mark, tone: Tone, points: impl IntoIterator<Item = Dot>) -> Self {
        Self { name: name.into(), mark, tone, points: points.into_iter().collect() }
    }
}

impl Dot {
    fn at(x: f64, y: f64) -> Self {
        Self { x, y, title: String::new() }
    }
}

/// A bar for each share of a whole, which come largest first, with the smallest summed.
fn shares(parts: Vec<(String, f64)>) -> Shape {
    let whole: f64 = parts.iter().map(|(_, value)| value).sum();
    let is_slight = |value: f64| value < 0.005 * whole;
    let write = |value: f64| if is_slight(value) { "under 1%".into() } else { percent(value / whole) };
    let notable = parts.partition_point(|(_, value)| !is_slight(*value)).min(MOST_BARS - 1);
    let (named, others) = parts.split_at(if parts.len() > notable + 1 { notable } else { parts.len() });
    let rest = others.iter().map(|(_, value)| value).sum();
    let rest =
        (!others.is_empty()).then(|| Bar::new(format!("{} others", others.len()), rest, write, Tone::Muted));
    let bars = named.iter().map(|(name, value)| Bar::new(name, *value, write, Tone::Main)).chain(rest);
    Shape::Bars(bars.filter(|bar| bar.value > 0.0).collect())
}

/// Each project's estimate over its recorded effort, with the line where the two agree.
fn agreement(unit: &str, projects: impl Iterator<Item = (String, f64, f64)>) -> Shape {
    let dot = |(name, x, y): (String, f64, f64)| {
        (x > 0.0 && y > 0.0).then(|| Dot {
            x,
            y,
            title: format!("{name}: {} estimated, {} recorded", rough(y), rough(x)),
        })
    };
    let dots: Vec<_> = projects.filter_map(dot).collect();
    let values = || dots.iter().flat_map(|dot| [dot.x, dot.y]);
    let ends = values().reduce(f64::min).zip(values().reduce(f64::max));
    let ends = ends.map(|(least, most)| (least / 2.0, most * 2.0));
    let band = ends
        .into_iter()
        .flat_map(|(a, b)| [(a, a), (a, a * 2.0), (b / 2.0, b), (b, b), (b, b / 2.0), (a * 2.0, a)]);
    let line = ends.into_iter().flat_map(|(a, b)| [Dot::at(a, a), Dot::at(b, b)]);
    Shape::Plot(Plot {
        x: (Scale::Log, format!("Recorded {unit}")),
        y: (Scale::Log, format!("Estimated {unit}")),
        series: vec![
            Series::new("Within a factor of 2", Mark::Band, Tone::Muted, band.map(|(x, y)| Dot::at(x, y))),
            Series::new("Equal", Mark::Line, Tone::Muted, line),
            Series::new("A project", Mark::Dots, Tone::Main, dots),
        ],
    })
}
