//! An estimate, as a document that fits one screen.

mod breakdown;
mod effort;
mod explanation;
mod subject;
mod warnings;

pub use effort::{money, question};
pub use warnings::caveat;

use super::figures;
use super::{Badge, Block, Cell, Document, Figures, Report, Table};
use crate::estimate::Estimate;

impl Report for Estimate {
    fn document(&self) -> Document {
        document(self, false)
    }

    fn detailed(&self) -> Document {
        document(self, true)
    }

    fn rows(&self) -> Option<Table> {
        Some(
            self.breakdown
                .as_ref()
                .map_or_else(|| Table::new(COLUMNS.map(|(name, _)| name), [row(self)]), breakdown::rows),
        )
    }

    fn warnings(&self) -> Vec<String> {
        warnings::of(self)
    }

    fn figures(&self) -> Figures {
        figures::estimate::of(self, None)
    }

    fn badge(&self) -> Option<Badge> {
        Some(Badge::of(self, super::badge::Topic::Effort))
    }
}

fn document(estimate: &Estimate, explained: bool) -> Document {
    let at = estimate
        .commit
        .as_ref()
        .map(|commit| format!("{} {commit:.10}", if estimate.on_disk { ", work tree at" } else { " at" }))
        .unwrap_or_default();
    let mut document = Document::new(format!("{}{at}", estimate.name));
    if estimate.size.mostly_unread {
        document.push(Block::Lead(
            "Most of the source may be in no known language. What follows leaves it out.".into(),
        ));
    }
    match &estimate.effort {
        Some(effort) => document.blocks.extend(effort::blocks(estimate, effort, explained)),
        None => document.push(Block::Lead(
            "There is no production code here, so no effort is estimated. `count --by-file` shows why."
                .into(),
        )),
    }
    document.blocks.extend(subject::blocks(estimate, explained));
    if let (Some(explanation), Some(effort), true) = (&estimate.explanation, &estimate.effort, explained) {
        document.blocks.extend(explanation::blocks(estimate, explanation, effort));
    }
    document.blocks.extend(breakdown::blocks(estimate));
    document.blocks.extend(estimate.functions.iter().flat_map(super::functions::section));
    document
}

/// A spreadsheet's column: its name, and an estimate's value in it.
pub type Column = (&'static str, fn(&Estimate) -> Cell);

/// The columns that every spreadsheet of estimates has.
pub const COLUMNS: [Column; 19] = [
    ("name", |e| e.name.as_str().into()),
    ("commit", |e| e.commit.as_deref().unwrap_or_default().into()),
    ("code_lines", |e| e.size.code.into()),
    ("logical_lines", |e| e.size.logical.into()),
    ("function_points", |e| exact(Some(e.size.function_points.estimate))),
    ("hours_low", |e| exact(e.effort.map(|effort| effort.hours.low))),
    ("hours", |e| exact(e.effort.map(|effort| effort.hours.estimate))),
    ("hours_high", |e| exact(e.effort.map(|effort| effort.hours.high))),
    ("hours_mean", |e| exact(e.effort.map(|effort| effort.hours.mean))),
    ("person_days_low", |e| exact(e.effort.map(|effort| effort.person_days.low))),
    ("person_days", |e| exact(e.effort.map(|effort| effort.person_days.estimate))),
    ("person_days_high", |e| exact(e.effort.map(|effort| effort.person_days.high))),
    ("recorded_person_days", |e| exact(e.history.as_ref().map(|history| history.person_days as f64))),
    ("cost", |e| exact(e.cost.as_ref().map(|cost| cost.amount.estimate))),
    ("months", |e| exact(e.schedule.as_ref().map(|schedule| schedule.months.estimate))),
    ("contributors", |e| exact(e.team.contributors.value)),
    ("team_size", |e| exact(e.team.team_size.value)),
    ("age_years", |e| exact(e.team.age_years.value)),
    ("ai_assistance", |e| exact(e.team.ai_assistance.value)),
];

/// An estimate's cell in each of the [`COLUMNS`].
pub fn row(estimate: &Estimate) -> Vec<Cell> {
    COLUMNS.iter().map(|(_, cell)| cell(estimate)).collect()
}

/// To two decimals, or empty.
fn exact(value: Option<f64>) -> Cell {
    value.map(|value| Cell::number((value * 100.0).round() / 100.0, super::number::ratio)).unwrap_or_default()
}
