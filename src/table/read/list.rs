//! A list with one item a line and no header, where a table would do as well.

use super::{Parsed, delimited, layout, limits};
use crate::table::cell::Cell;
use crate::table::{Overrides, Row, Sheet};

pub fn from_text(text: &str, names: &[&str], overrides: &Overrides) -> Parsed<Sheet> {
    let mut rows = Vec::new();
    for (number, item) in (1..).zip(text.lines().map(item)).filter(|(_, item)| !item.is_empty()) {
        limits::check_growth(rows.len(), 1)?;
        rows.push(Row { number, cells: vec![Cell::new(item)] });
    }
    // A path may hold a comma, but hardly most paths of a list.
    let is_table = delimited::separator(text).filter(|found| *found != b' ').is_some_and(|separator| {
        let split = rows.iter().filter(|row| row.raw(0).contains(char::from(separator))).count();
        split > 1 && 2 * split > rows.len()
    });
    match delimited::read(text, overrides) {
        Ok(table) if table.header.len() > 1 && table.find(names).is_some() => Ok(table),
        table if is_table => table,
        _ => bare(rows, names),
    }
}

pub fn from_rows(rows: Vec<Row>, names: &[&str], overrides: &Overrides) -> Parsed<Sheet> {
    if rows.iter().any(|row| row.cells.len() > 1) {
        layout::arrange(rows, overrides)
    } else {
        bare(rows, names)
    }
}

fn bare(mut rows: Vec<Row>, names: &[&str]) -> Parsed<Sheet> {
    rows.retain(|row| !row.raw(0).starts_with('#'));
    let first =
        Sheet { header: rows.iter().take(1).map(|row| row.raw(0).into()).collect(), ..Sheet::default() };
    // `./repo` is a path, though its letters spell a header.
    if first.find(names).is_some() && !first.header[0].contains(['/', '\\', '.']) {
        rows.remove(0);
    }
    if rows.is_empty() {
        return Err("the list is empty".into());
    }
    Ok(Sheet { header: vec![names.first().unwrap_or(&"item").to_string()], rows, ..Sheet::default() })
}

/// A line without its comment or quotes. A `#` inside a word, as in `C#`, is part of it.
fn item(line: &str) -> &str {
    let starts_comment = |at: &usize| *at == 0 || line[..*at].ends_with(char::is_whitespace);
    let end = line.match_indices('#').map(|(at, _)| at).find(starts_comment).unwrap_or(line.len());
    let item = line[..end].trim();
    let unquoted = item.strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
    unquoted.filter(|inner| !inner.contains('"')).unwrap_or(item)
}
