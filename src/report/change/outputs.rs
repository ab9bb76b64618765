//! The action's outputs: plain numbers and words, for later steps.

use crate::change::Change;
use crate::estimate::Estimate;
use crate::quantity::Forecast;

/// The outputs for a change.
pub fn of_change(change: &Change) -> Vec<(&'static str, String)> {
    let gate = match &change.waiver {
        _ if change.gates.is_empty() => "none",
        Some(waiver) if waiver.applies => "waived",
        _ if change.fails() => "failed",
        _ => "passed",
    };
    let mut outputs = shared(change.lines, change.function_points.total, change.effort.hours);
    outputs.extend([
        ("size", change.size.name().to_owned()),
        ("added", change.change.added.to_string()),
        ("modified", change.change.modified.to_string()),
        ("deleted", change.change.deleted.to_string()),
        ("gate", gate.to_owned()),
    ]);
    outputs
}

/// The outputs for a whole repository.
pub fn of_estimate(estimate: &Estimate) -> Vec<(&'static str, String)> {
    let hours = estimate.effort.map(|effort| effort.hours).unwrap_or_default();
    shared(estimate.size.logical, estimate.size.function_points.estimate, hours)
}

fn shared(lines: u64, points: f64, hours: Forecast) -> Vec<(&'static str, String)> {
    let figures = [
        ("function-points", points),
        ("hours", hours.estimate),
        ("hours-low", hours.low),
        ("hours-high", hours.high),
    ];
    figures
        .into_iter()
        .map(|(name, value)| (name, format!("{value:.2}")))
        .chain([("lines", lines.to_string())])
        .collect()
}
