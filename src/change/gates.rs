//! The limits of the settings, set beside what a change has.

use super::{Gate, Measure};
use crate::quantity::Positive;
use crate::settings::diff::Options;

/// A gate for each limit that is set.
pub fn of(options: &Options, lines: u64, points: f64, hours: f64) -> Vec<Gate> {
    let measures = [
        (Measure::Lines, options.max_lines, lines as f64),
        (Measure::Points, options.max_points, points),
        (Measure::Hours, options.max_hours, hours),
    ];
    let gate = |(on, limit, value): (_, Option<Positive>, f64)| {
        limit.map(Positive::get).map(|limit| Gate { on, limit, value, passed: value <= limit })
    };
    measures.into_iter().filter_map(gate).collect()
}
