//! The figures of a trend.

use super::{Chart, Dot, Figures, Mark, Plot, Scale, Series, Shape, Tone, estimate};
use crate::report::number::{rough, whole};
use crate::report::trend::comparable;
use crate::trend::{Point, Trend};

/// Effort and size over time, and the make-up of the last point.
pub fn of(trend: &Trend) -> Figures {
    let Some(last) = trend.points.last() else { return Figures::default() };
    let line = |name, tone, write: fn(f64) -> String, value: fn(&Point) -> Option<f64>| {
        let dot = |point: &Point| {
            value(point).map(|y| Dot { x: day(point), y, title: format!("{}: {}", point.label, write(y)) })
        };
        Series::new(name, Mark::Line, tone, trend.points.iter().filter_map(dot))
    };
    let ranges =
        || trend.points.iter().filter_map(|point| Some((day(point), point.estimate.effort?.person_days)));
    let highs = ranges().map(|(x, days)| Dot::at(x, days.high));
    let effort = vec![
        Series::new(
            "80% range",
            Mark::Band,
            Tone::Main,
            highs.chain(ranges().rev().map(|(x, days)| Dot::at(x, days.low))),
        ),
        line("Estimated", Tone::Main, rough, |point| Some(point.estimate.effort?.person_days.estimate)),
        line("Recorded in git", Tone::Recorded, whole, comparable),
    ];
    let points = line("", Tone::Main, rough, |point| Some(point.estimate.size.function_points.estimate));
    let lines = line("", Tone::Main, whole, |point| Some(point.estimate.size.code as f64));
    let over_time = |title, caption: &str, unit: &str, series| {
        let plot = Plot { x: (Scale::Days, String::new()), y: (Scale::Linear, unit.into()), series };
        Chart::new(title, caption, Shape::Plot(plot))
    };
    let mut charts = vec![
        over_time(
            "Effort over time",
            "Each point is estimated from what was known at that commit.",
            "Person-days",
            effort,
        ),
        over_time("Size over time", "What the production code does.", "Function points", vec![points]),
        over_time(
            "Code over time",
            "Production code, without comments and blank lines.",
            "Lines",
            vec![lines],
        ),
    ];
    charts.extend(estimate::make_up(&last.estimate));
    Figures { headline: estimate::headline(&last.estimate), charts }
}

fn day(point: &Point) -> f64 {
    (point.date.duration_since(super::EPOCH).as_hours() / 24) as f64
}
