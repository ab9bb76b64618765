//! Each project's out-of-fold predictions, for a spreadsheet.

use crate::evaluate::Evaluation;
use crate::report::number::rough;
use crate::report::{Cell, Table};

/// One evaluation, and where its projects are in the whole table.
#[derive(Debug, Clone, Copy)]
pub struct Part<'a> {
    /// The value that its projects share; empty for the whole table.
    pub subset: &'a str,
    /// The index of each of its projects.
    pub rows: &'a [usize],
    /// Its results.
    pub evaluation: &'a Evaluation,
}

/// A row per tested project and model. `labels` and `actual` cover the whole table.
pub fn table(labels: &[String], actual: &[f64], parts: &[Part]) -> Table {
    let mut table = Table::new(["subset", "project", "model", "actual", "predicted", "low", "high"], []);
    for part in parts {
        for (at, &row) in part.rows.iter().enumerate() {
            for (learner, score) in
                part.evaluation.models.iter().filter(|(_, score)| !score.predicted[at].is_nan())
            {
                let range = score.ranges[at];
                let names = [part.subset, &labels[row], learner.name()].map(Cell::from);
                let numbers = [
                    Some(actual[row]),
                    Some(score.predicted[at]),
                    range.map(|range| range.low),
                    range.map(|range| range.high),
                ];
                let numbers =
                    numbers.map(|value| value.map_or_else(Cell::default, |value| Cell::number(value, rough)));
                table.rows.push(names.into_iter().chain(numbers).collect());
            }
        }
    }
    table
}
