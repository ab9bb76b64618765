//! Finding the row of column names.

use super::Parsed;
use crate::table::cell::{Cell, is_missing};
use crate::table::names::key;
use crate::table::{Row, Unit};
use rustc_hash::FxHashSet;

/// How many rows are searched for the header.
const SAMPLE: usize = 100;

/// The index of the header: the fullest row of words above the first full row with a number.
pub fn find(rows: &[Row], given: Option<usize>) -> Parsed<usize> {
    if let Some(number) = given {
        let found = rows.iter().position(|row| row.number == number);
        return found
            .ok_or_else(|| format!("--header-row {number} names a row that is empty or past the end"));
    }
    let plain = || rows.iter().enumerate().filter(|(_, row)| !row.raw(0).starts_with('#')).take(SAMPLE);
    let mut widths: Vec<_> = plain().map(|(_, row)| filled(row)).collect();
    widths.sort_unstable();
    let usual = widths.get(widths.len() / 2).copied().unwrap_or(1);
    let is_full = |row: &Row| 3 * filled(row) > 2 * usual && !row.raw(0).ends_with(':');
    let numbers = |row: &Row| row.cells.iter().filter(|cell| cell.is_number()).count();
    let is_names = |row: &Row| is_full(row) && 4 * numbers(row) < filled(row);
    let first = plain().find(|(_, row)| is_names(row) || is_full(row) && filled(row) > 2);
    let Some((first, row)) = first.or_else(|| plain().next()) else { return Ok(0) };
    // Names may start with `#`, as `#` and `# of screens` do, or be written as a comment.
    let above = first.checked_sub(1).filter(|above| rows[*above].cells.len() == row.cells.len());
    if let Some(above) = above.filter(|above| is_names(&rows[*above]) && numbers(row) > 0) {
        return Ok(above);
    }
    let words =
        plain().skip_while(|(index, _)| *index < first).take_while(|(_, row)| numbers(row) == 0).take(3);
    let above_data = words.filter(|(index, _)| rows.get(index + 1).is_some_and(|next| numbers(next) > 0));
    // A title as wide as the table is told from the header by the empty row under it.
    let set_apart = |lower: &Row| {
        usize::from(lower.number > row.number + 1 && !lower.cells.iter().any(|cell| is_missing(&cell.text)))
    };
    let lower = above_data.filter(|(_, lower)| filled(lower) + set_apart(lower) > filled(row)).last();
    match lower {
        Some((index, _)) => Ok(index),
        None if 2 * numbers(row) < filled(row) => Ok(first),
        None => Err(format!(
            "row {} holds numbers where column names are expected: add a header, or pass --header-row",
            row.number
        )),
    }
}

/// Whether a row under the header only gives units, such as `hours` or `(FP)`.
pub fn is_units(row: &Row, below: &Row) -> bool {
    let is_unit = |cell: &Cell| {
        cell.text.starts_with(['(', '[', '%'])
            || cell.text.len() < 16 && Unit::named_in(&cell.text).is_some()
            || ["fp", "loc", "sloc", "kloc", "ksloc", "count", "unit", "units"].contains(&&*key(&cell.text))
    };
    !row.cells.iter().any(Cell::is_number)
        && row.cells.iter().zip(&below.cells).any(|(cell, value)| is_unit(cell) && value.is_number())
}

/// Names the columns that have no name, and numbers the repeats.
pub fn make_distinct(header: &mut [String]) {
    let mut seen = FxHashSet::default();
    for (index, name) in header.iter_mut().enumerate() {
        *name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() {
            *name = format!("column {}", index + 1);
        }
        while !seen.insert(name.clone()) {
            *name = format!("{name} ({})", index + 1);
        }
    }
}

pub fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}
