//! Each project's out-of-fold predictions, for a spreadsheet.

use crate::backtest::Backtest;
use crate::report::number::rough;
use crate::report::{Cell, Table};

/// A row per tested project and model: among all the projects, and then in each subset.
pub fn table(backtest: &Backtest) -> Table {
    let mut table = Table::new(["subset", "project", "model", "actual", "predicted", "low", "high"], []);
    let all: Vec<_> = (0..backtest.labels.len()).collect();
    let subsets = backtest.subsets.iter().map(|part| (part.value.as_str(), &part.rows, &part.evaluation));
    for (subset, rows, evaluation) in [("", &all, &backtest.evaluation)].into_iter().chain(subsets) {
        for (at, &row) in rows.iter().enumerate() {
            let tested = evaluation.models.iter().filter(|(_, score)| !score.predicted[at].is_nan());
            table.rows.extend(tested.map(|(learner, score)| {
                let names = [subset, &backtest.labels[row], learner.name()].map(Cell::from);
                let (low, high) = score.ranges[at].map(|range| (range.low, range.high)).unzip();
                let numbers = [Some(backtest.efforts[row]), Some(score.predicted[at]), low, high]
                    .map(|value| value.map_or_else(Cell::default, |value| Cell::number(value, rough)));
                names.into_iter().chain(numbers).collect()
            }));
        }
    }
    table
}
