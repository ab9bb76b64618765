//! A trend, as a document.

use super::document::Sketch;
use super::estimate::{COLUMNS, question, row};
use super::figures::{self, Figures};
use super::listing::first_few;
use super::number::{counted, range, rough, whole};
use super::{Block, Cell, Document, Report, Table};
use crate::history::Unusable;
use crate::trend::{Point, Step, Trend};

impl Report for Trend {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("{} by {}", self.name, noun(self.by)));
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else { return document };
        document.push(Block::Lead(lead(last)));
        let days = |point: &Point| point.estimate.effort.map_or(0.0, |effort| effort.person_days.estimate);
        document.push(Block::Sketch(Sketch {
            bars: ("estimated person-days".into(), self.points.iter().map(days).collect()),
            marks: ("recorded in git".into(), self.points.iter().map(comparable).collect()),
            ends: [first.label.clone(), last.label.clone()],
        }));
        document.push(Block::Table(table(self)));
        document.push(Block::Text(notes(self, last)));
        document
    }

    fn rows(&self) -> Option<Table> {
        let header = ["label", "date"].into_iter().chain(COLUMNS.iter().map(|(name, _)| *name));
        let cells = |point: &Point| {
            [vec![point.label.as_str().into(), point.date.to_string().into()], row(&point.estimate)].concat()
        };
        Some(Table::new(header, self.points.iter().map(cells)))
    }

    /// The last point's own, and of the earlier ones only what makes a figure incomplete or the line jump.
    fn warnings(&self) -> Vec<String> {
        let skipped = self.skipped.iter().map(|it| format!("{} is left out: {}", it.label, it.error));
        let mut warnings = first_few(skipped, "are left out");
        let Some((last, earlier)) = self.points.split_last() else { return warnings };
        let incomplete = earlier.iter().filter(|point| !point.estimate.is_complete());
        let incomplete = incomplete.filter_map(|point| {
            Some(format!("{} is incomplete: {}", point.label, point.estimate.warnings().first()?))
        });
        warnings.extend(first_few(incomplete, "are incomplete"));
        let changed: Vec<_> = self
            .points
            .iter()
            .filter(|point| point.settings_changed)
            .map(|point| point.label.as_str())
            .collect();
        warnings.extend((!changed.is_empty()).then(|| {
            format!(
                "the project's settings changed at {}; --no-project-settings --settings FILE holds them fixed",
                changed.join(", ")
            )
        }));
        warnings.extend(last.estimate.warnings().iter().map(|warning| format!("{}: {warning}", last.label)));
        warnings
    }

    fn figures(&self) -> Figures {
        figures::trend::of(self)
    }
}

/// The person-days that git had recorded by then.
fn recorded(point: &Point) -> Option<f64> {
    point.estimate.history.as_ref().map(|history| history.person_days as f64)
}

fn noun(step: Step) -> &'static str {
    match step {
        Step::Month => "month",
        Step::Tag => "tag",
    }
}

fn lead(last: &Point) -> String {
    let Some(effort) = last.estimate.effort else {
        return format!("At {} there is no production code, so no effort is estimated.", last.label);
    };
    format!(
        "{}, at {}: about {} (80% range {})",
        question(last.estimate.question).0,
        last.label,
        counted(rough(effort.hours.estimate), "hour"),
        range(effort.hours.low, effort.hours.high)
    )
}

fn table(trend: &Trend) -> Table {
    let cells = |point: &Point| {
        let (size, effort) = (&point.estimate.size, point.estimate.effort);
        let mut cells = vec![point.label.as_str().into()];
        cells.extend((trend.by == Step::Tag).then(|| point.date.to_string().into()));
        cells.extend([size.code.into(), Cell::number(size.function_points.estimate, rough)]);
        let figures = [
            effort.map(|effort| Cell::number(effort.hours.estimate, rough)),
            effort.map(|effort| Cell::number(effort.person_days.estimate, rough)),
            effort.map(|effort| {
                Cell::number(effort.person_days.low, |low| range(low, effort.person_days.high))
            }),
            recorded(point).map(|days| Cell::number(days, whole)),
        ];
        cells.extend(figures.map(Option::unwrap_or_default));
        cells
    };
    let names: &[_] = if trend.by == Step::Tag { &["Tag", "Date"] } else { &["Month"] };
    let figures = ["Lines", "Points", "Hours", "Person-days", "80% range", "Recorded in git"];
    Table::new(names.iter().copied().chain(figures), trend.points.iter().map(cells))
}

fn notes(trend: &Trend, last: &Point) -> String {
    let mut notes = vec![format!("Effort is {}.", question(last.estimate.question).1)];
    let chosen = trend.points.len() + trend.skipped.len();
    if chosen < trend.available {
        let all = counted(whole(trend.available as f64), noun(trend.by));
        notes.push(format!("These are {chosen} of {all} (--points all shows each)."));
    }
    if trend.tags_elsewhere > 0 {
        let tags = counted(whole(trend.tags_elsewhere as f64), "tag");
        notes.push(format!("Left out: {tags} outside this history (--tags '*' takes in other branches)."));
    }
    let unrecorded = trend.points.iter().filter_map(|point| point.estimate.no_history.as_ref());
    if let Some(why) = unrecorded.rev().find(|why| **why != Unusable::NoCommits) {
        notes.push(format!("A point with no recorded effort is estimated without history, because {why}."));
    }
    notes.join(" ")
}

/// The days in git, where they can be drawn beside the estimate's.
pub(super) fn comparable(point: &Point) -> Option<f64> {
    recorded(point).filter(|_| point.estimate.is_comparable_with_git())
}
