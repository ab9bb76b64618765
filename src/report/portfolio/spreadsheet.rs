//! A portfolio, or the list of its projects, for a spreadsheet.

use super::{appendix, shortfall};
use crate::estimate::Estimate;
use crate::portfolio::{Portfolio, Row};
use crate::report::estimate::{COLUMNS, Column};
use crate::report::number::ratio;
use crate::report::{Cell, Table};

/// What a portfolio shows of an estimate beside the usual columns.
const FURTHER: [Column; 6] = [
    ("currency", |e| text(e.cost.as_ref().and_then(|cost| cost.currency.as_deref()))),
    ("cost_mean", |e| e.cost.as_ref().map(|cost| rounded(cost.amount.mean)).unwrap_or_default()),
    ("language", |e| text(e.size.languages.first().map(|part| part.language.name()))),
    ("recorded_last_year", |e| {
        e.history.as_ref().map(|it| it.person_days_last_year.into()).unwrap_or_default()
    }),
    ("last_commit", |e| e.history.as_ref().map(|it| it.last_commit.to_string().into()).unwrap_or_default()),
    ("top_person_share", |e| e.history.as_ref().map(|it| rounded(it.top_person_share)).unwrap_or_default()),
];

type RowColumn = (&'static str, fn(&Row) -> Cell);

const OF_ROW: [RowColumn; 9] = [
    ("status", |row| status(row).into()),
    ("duplicate_of", |row| text(row.duplicate.as_ref().map(|duplicate| duplicate.of.as_str()))),
    ("error", |row| text(shortfall(row).as_deref())),
    ("group", |row| text(row.group.as_deref())),
    ("owner", |row| row.owner.as_str().into()),
    ("location", |row| row.location.as_str().into()),
    ("revision", |row| text(row.revision.as_deref())),
    ("overrides", |row| appendix::settings(&row.overrides).into()),
    ("notes", |row| appendix::notes(row).collect::<Vec<_>>().join("; ").into()),
];

/// A row for each project. A duplicate has no figures, so that a sum of a column counts it once.
pub fn rows(portfolio: &Portfolio) -> Table {
    let of_estimate = || COLUMNS.iter().chain(&FURTHER);
    let cell = |row: &Row, (name, cell): &Column| match (*name, row.estimate()) {
        ("name", _) => row.name().into(),
        ("commit", Some(estimate)) => cell(estimate),
        _ => row.counted().map(|estimate: &Estimate| cell(estimate)).unwrap_or_default(),
    };
    let cells = |row| {
        of_estimate().map(|column| cell(row, column)).chain(OF_ROW.iter().map(|it| it.1(row))).collect()
    };
    let header = of_estimate().map(|column| column.0).chain(OF_ROW.map(|column| column.0));
    Table::new(header, portfolio.repositories.iter().map(cells))
}

/// The table of [`crate::portfolio::Inventory::into_list`].
pub fn list(header: Vec<String>, rows: Vec<Vec<String>>) -> Table {
    Table::new(header, rows.into_iter().map(|row| row.into_iter().map(Cell::from).collect()))
}

fn status(row: &Row) -> &'static str {
    match row.estimate() {
        None => "failed",
        Some(_) if row.duplicate.is_some() => "duplicate",
        Some(estimate) if estimate.is_complete() => "counted",
        Some(_) => "incomplete",
    }
}

fn text(text: Option<&str>) -> Cell {
    text.unwrap_or_default().into()
}

fn rounded(value: f64) -> Cell {
    Cell::number((value * 100.0).round() / 100.0, ratio)
}
