//! The size, effort and gates of a change, in words.

use super::ChangeReport;
use super::names::name;
use crate::change::{Amount, Change, Gate, Measure, Status};
use crate::count::Role;
use crate::report::number::{counted, range, rough, whole};

/// Fewer hours than this are only chores, which have no range to speak of.
const LEAST_HOURS: f64 = 0.1;

pub fn headline(change: &Change) -> String {
    let size = change.size.name();
    match (change.lines, change.files.len()) {
        (_, 0) => format!("Size {size}: nothing has changed"),
        (0, _) => format!("Size {size}: no logical lines to review"),
        (lines, _) => format!("Size {size}: {}", counted(whole(lines as f64), "logical line")),
    }
}

/// Labels with their values.
pub fn facts(change: &ChangeReport) -> Vec<(String, String)> {
    let facts = [
        ("Code", lines(change, &[Role::Production, Role::Test, Role::Example])),
        ("Docs", lines(change, &[Role::Docs])),
        ("Configuration", lines(change, &[Role::Data])),
        ("Function points", points(change)),
        ("Effort", effort(change)),
        ("Gate", gate(change)),
    ];
    facts
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| (label.into(), value))
        .collect()
}

/// The lines in `roles`, with those that add nothing to the size told apart.
fn lines(change: &Change, roles: &[Role]) -> String {
    let mut sum = Amount::default();
    roles.iter().filter_map(|role| change.roles.get(role)).for_each(|&lines| sum += lines);
    let gone = change.files.iter().filter(|file| file.status == Status::Deleted);
    let gone: u64 = gone
        .filter(|file| file.role.is_some_and(|role| roles.contains(&role)))
        .map(|file| file.lines.deleted)
        .sum();
    let gone = gone.min(sum.deleted);
    let sized = amount(Amount { deleted: sum.deleted - gone, ..sum });
    match parts([(sum.moved as f64, "moved"), (gone as f64, "in deleted files")], whole) {
        free if free.is_empty() => sized,
        free if sized.is_empty() => format!("only {free}"),
        free => format!("{sized}; also {free}"),
    }
}

/// The lines added, modified and deleted.
pub fn amount(lines: Amount) -> String {
    acts([lines.added, lines.modified, lines.deleted].map(|lines| lines as f64), whole)
}

fn points(change: &Change) -> String {
    let points = change.function_points;
    acts([points.added, points.modified, points.deleted], rough)
}

fn acts([added, modified, deleted]: [f64; 3], number: fn(f64) -> String) -> String {
    parts([(added, "added"), (modified, "modified"), (deleted, "deleted")], number)
}

fn parts<const N: usize>(parts: [(f64, &str); N], number: fn(f64) -> String) -> String {
    let present = parts.into_iter().filter(|(value, _)| *value > 0.0);
    present.map(|(value, label)| format!("{} {label}", number(value))).collect::<Vec<_>>().join(", ")
}

fn effort(change: &ChangeReport) -> String {
    let hours = change.effort.hours;
    let basis = match change.level {
        1.0 => String::new(),
        level => format!(", after × {} for your calibration", rough(level)),
    };
    match hours.estimate {
        _ if !change.shows_hours => String::new(),
        0.0 => "none".to_owned(),
        ..LEAST_HOURS => "next to none".to_owned(),
        median => format!("{} (80% range; median {}){basis}", span(hours.low, hours.high), time(median)),
    }
}

fn span(low: f64, high: f64) -> String {
    if low >= 1.0 {
        format!("{} hours", range(low, high))
    } else {
        format!("{} to {}", time(low), time(high))
    }
}

fn time(hours: f64) -> String {
    match (hours * 60.0).round() {
        minutes @ ..60.0 => counted(whole(minutes.max(1.0)), "minute"),
        _ => counted(rough(hours.max(1.0)), "hour"),
    }
}

fn gate(change: &ChangeReport) -> String {
    match &change.waiver {
        _ if change.gates.is_empty() => String::new(),
        Some(waiver) if waiver.applies => format!("waived by the label “{}”", name(&waiver.label)),
        _ if change.fails() => format!("failed: {}", excesses(change)),
        _ => "passed".to_owned(),
    }
}

/// The limits that it is past, and the way out.
pub fn excesses(change: &ChangeReport) -> String {
    let excess = |gate: &Gate| match gate.on {
        Measure::Lines => format!("{} logical lines, where the limit is {}", whole(gate.value), gate.limit),
        Measure::Points => format!("{:.1} function points, where the limit is {}", gate.value, gate.limit),
        Measure::Hours if change.shows_hours => {
            format!("{:.1} hours, where the limit is {}", gate.value, gate.limit)
        }
        Measure::Hours => "more effort than the limit".to_owned(),
    };
    let excesses: Vec<_> = change.gates.iter().filter(|gate| !gate.passed).map(excess).collect();
    let way_out = change
        .waiver
        .as_ref()
        .map(|waiver| format!(". Split it, or add the label “{}”", name(&waiver.label)));
    excesses.join("; ") + &way_out.unwrap_or_default()
}
