//! Telling a row of totals from a project.

use crate::table::cell::{Cell, Written};
use crate::table::names::{key, stem, words};
use crate::table::{Decimal, Row};

const SUMS: [&str; 10] =
    ["total", "totals", "subtotal", "grandtotal", "sum", "summe", "gesamt", "totale", "totaal", "合計"];
/// Labels of a row of totals that are also common in the names of projects.
const WHOLES: [&str; 2] = ["overall", "all"];
const STATISTICS: [&str; 8] = ["average", "avg", "mean", "median", "min", "max", "count", "stdev"];

/// Whether `row` sums up the rows `above`. `at_end` says that it is among the table's last.
pub fn is_summary(row: &Row, above: &[Row], at_end: bool) -> bool {
    let mut texts = row.cells.iter().enumerate().filter(|(_, cell)| is_label(cell));
    let Some((column, label)) = texts.next() else {
        let unlabelled = || row.raw(0).is_empty() && above.iter().all(|other| !other.raw(0).is_empty());
        let all_sums =
            || row.cells.len() > 1 && (0..row.cells.len()).all(|column| is_sum(row, above, column));
        return at_end
            && above.len() > 2
            && (unlabelled() && adds_up(row, above) || above.len() > 4 && all_sums());
    };
    if above.is_empty() || row.cells.len() < 2 {
        return false;
    }
    let name = key(stem(&label.text));
    let alone = texts.next().is_none() && row.cells[..column].iter().all(Cell::is_empty);
    if SUMS.contains(&&*name) {
        return alone || at_end && adds_up(row, above);
    }
    if at_end && above.len() > 1 && says(&label.text, &WHOLES) && adds_up(row, above) {
        return true;
    }
    if STATISTICS.contains(&&*name) || ["overall", "allprojects"].contains(&&*name) {
        // `Average` is also a rating, which rows above would share.
        return at_end && alone && !above.iter().any(|other| key(other.raw(column)) == name);
    }
    // `Web total` and `Total 2024` may be names of projects, so their numbers must agree.
    says(&label.text, &SUMS) && above.len() > 1 && (at_end && adds_up(row, above) || closes_group(row, above))
}

/// A note on the last of `rows` if, whatever its label, all its numbers are the sums of their columns.
pub fn doubt(rows: &[Row]) -> Option<String> {
    let (last, above) = rows.split_last().filter(|(_, above)| above.len() > 2)?;
    let numbers = numbers(last);
    (!numbers.is_empty() && numbers.iter().all(|column| is_sum(last, above, *column))).then(|| {
        format!(
            "Row {} is read as a project, but its numbers are the sums of their columns: if it is a total, \
             label it `Total` or remove it.",
            last.number
        )
    })
}

/// `2023 total` has the form of a number with a unit, but is a label.
fn is_label(cell: &Cell) -> bool {
    let is_total = |unit: &str| !unit.is_empty() && (says(unit, &SUMS) || says(unit, &WHOLES));
    cell.is_word() || Written::parse(&cell.text).is_some_and(|number| is_total(number.unit))
}

fn says(text: &str, list: &[&str]) -> bool {
    words(text).iter().any(|word| list.contains(&&**word))
}

/// The columns in which the row has a number.
fn numbers(row: &Row) -> Vec<usize> {
    let cells = row.cells.iter().enumerate();
    cells.filter(|(_, cell)| cell.is_number() && !is_label(cell)).map(|(column, _)| column).collect()
}

/// Whether the row sums the rows just above it, as a subtotal does.
fn closes_group(row: &Row, above: &[Row]) -> bool {
    (1..=above.len().min(30)).any(|count| adds_up(row, &above[above.len() - count..]))
}

/// Whether at least half of the row's numbers are the sums of their columns.
fn adds_up(row: &Row, above: &[Row]) -> bool {
    let numbers = numbers(row);
    let sums = numbers.iter().filter(|column| is_sum(row, above, **column)).count();
    sums > 0 && 2 * sums >= numbers.len()
}

/// Under either decimal mark, and allowing for rounding.
fn is_sum(row: &Row, above: &[Row], column: usize) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| {
        let value = |row: &Row| Written::parse(row.raw(column))?.value(decimal);
        let sum: f64 = above.iter().filter_map(value).sum();
        value(row).is_some_and(|total| total != 0.0 && (total - sum).abs() <= 0.002 * total.abs())
    })
}
