//! The report on a change. Its lists are bounded, so that any change fits a screen and GitHub's limits.

pub mod code_quality;
pub mod comment;
pub mod outputs;
pub mod places;
mod tables;

use super::number::{counted, range, rough, whole};
use super::{Block, Document, Report, Table};
use crate::change::{Amount, Change, FileChange, Free, Gate, Measure};
use std::collections::BTreeMap;

/// What every report of hours says of them.
const CAUTION: &str =
    "This sizes the change, by what changes like it have taken. It does not time its author.";
/// The most names in a sentence, and in a list.
const FEW: usize = 3;
const MANY: usize = 20;
/// A longer name is cut at its start, since a path's end tells most.
const LONGEST_NAME: usize = 160;

impl Report for Change {
    fn document(&self) -> Document {
        let head = self.head.as_deref().map_or("the work tree", short);
        let mut document =
            Document::new(format!("{}: from {} to {head}", name(&self.name), short(&self.base)));
        document.push(Block::Lead(headline(self)));
        document.push(Block::Facts(facts(self)));
        let mut section = |title: &str, block: Block| {
            if !matches!(&block, Block::List(items) if items.is_empty())
                && !matches!(&block, Block::Table(table) if table.rows.is_empty())
            {
                document.blocks.extend([Block::Heading(title.into()), block]);
            }
        };
        let places = places::heaviest(self).take(places::SHOWN);
        section(
            "Where to look",
            Block::List(
                places
                    .map(|place| format!("{} {}", places::location(place), places::detail(place)))
                    .collect(),
            ),
        );
        section("No longer production code, and charged as such this once", Block::List(departures(self)));
        section("Logical lines by language", Block::Table(tables::languages(self)));
        section("Logical lines by file", Block::Table(tables::files(self)));
        section(
            "Costs nothing",
            Block::List(free(self, if self.lists_every_file { usize::MAX } else { FEW })),
        );
        if self.shows_hours && self.effort.hours.estimate > 0.0 {
            document.push(Block::Text(CAUTION.into()));
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        Some(tables::rows(self))
    }

    fn warnings(&self) -> Vec<String> {
        let problems = self
            .problems
            .iter()
            .map(|problem| format!("{} is left out: {}", name(&problem.path), problem.cause));
        let caveat = self.level_caveat.iter().map(super::estimate::caveat);
        self.warnings.iter().cloned().chain(caveat).chain(bounded(problems.collect(), MANY)).collect()
    }
}

/// Why the change fails its gates, if it does.
pub fn failure(change: &Change) -> Option<String> {
    change.fails().then(|| format!("the change is too large: {}", verdict(change)))
}

fn headline(change: &Change) -> String {
    let size = change.size.name();
    match (change.lines, change.files.len()) {
        (_, 0) => format!("Size {size}: nothing has changed"),
        (0, _) => format!("Size {size}: no logical lines to review"),
        (lines, _) => format!("Size {size}: {}", counted(whole(lines as f64), "logical line")),
    }
}

fn facts(change: &Change) -> Vec<(String, String)> {
    let points = change.function_points;
    let facts = [
        ("Lines", (change.change != Amount::default()).then(|| amount(change.change))),
        (
            "Function points",
            (points != Default::default()).then(|| {
                format!(
                    "{} added, {} modified, {} deleted",
                    rough(points.added),
                    rough(points.modified),
                    rough(points.deleted)
                )
            }),
        ),
        ("Effort", effort(change)),
        ("Gate", (!change.gates.is_empty()).then(|| gate(change))),
    ];
    facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect()
}

fn amount(lines: Amount) -> String {
    let parts = [
        (lines.added, "added"),
        (lines.modified, "modified"),
        (lines.deleted, "deleted"),
        (lines.moved, "moved"),
    ];
    let parts = parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, act)| format!("{} {act}", whole(*count as f64)));
    parts.collect::<Vec<_>>().join(", ")
}

fn effort(change: &Change) -> Option<String> {
    let hours = change.effort.hours;
    let basis = if change.level == 1.0 {
        String::new()
    } else {
        format!(", after × {} for your calibration", rough(change.level))
    };
    change.shows_hours.then(|| match hours.estimate {
        0.0 => "none".to_owned(),
        ..0.1 => "next to none".to_owned(),
        median => {
            format!("{} hours (80% range; median {}){basis}", range(hours.low, hours.high), rough(median))
        }
    })
}

fn gate(change: &Change) -> String {
    match &change.waiver {
        Some(waiver) if waiver.applies => format!("waived by the label “{}”", name(&waiver.label)),
        _ if change.fails() => format!("failed: {}", verdict(change)),
        _ => "passed".to_owned(),
    }
}

fn verdict(change: &Change) -> String {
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

fn departures(change: &Change) -> Vec<String> {
    let departure =
        |file: &FileChange| Some(format!("{}: now {}", file_name(file), file.left_production.as_ref()?));
    bounded(change.files.iter().filter_map(departure).collect(), MANY)
}

/// A line for each reason that files cost nothing, with up to `most` of their names.
fn free(change: &Change, most: usize) -> Vec<String> {
    let mut groups: BTreeMap<Free, Vec<String>> = BTreeMap::new();
    for (reason, file) in change.files.iter().filter_map(|file| Some((file.free?, file))) {
        groups.entry(reason).or_default().push(file_name(file));
    }
    groups
        .into_iter()
        .map(|(why, names)| format!("{}: {}", reason(why), bounded(names, most).join(", ")))
        .collect()
}

fn reason(free: Free) -> &'static str {
    match free {
        Free::Renamed => "renamed",
        Free::Moved => "moved code",
        Free::Reformatted => "reformatted",
        Free::Comments => "only comments",
        Free::Empty => "no statements",
        Free::Duplicate => "copies",
        Free::Generated => "generated or lock files",
        Free::Vendored => "vendored",
        Free::Docs => "docs",
        Free::Data => "data and configuration",
        Free::Excluded => "excluded",
        Free::NotSource => "not source",
    }
}

fn file_name(file: &FileChange) -> String {
    file.from
        .as_ref()
        .map_or_else(|| name(&file.path), |from| format!("{} → {}", name(from), name(&file.path)))
}

fn name(text: &str) -> String {
    match text.len().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => format!("…{}", &text[text.ceil_char_boundary(excess)..]),
        _ => text.to_owned(),
    }
}

/// A full hash cut short. Any other name is left whole.
fn short(revision: &str) -> &str {
    if revision.len() >= 40 && revision.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        &revision[..10]
    } else {
        revision
    }
}

/// The first `most` items, and then how many are left.
fn bounded(mut items: Vec<String>, most: usize) -> Vec<String> {
    if let Some(left @ 1..) = items.len().checked_sub(most) {
        items.truncate(most);
        items.push(format!("and {} more", whole(left as f64)));
    }
    items
}
