//! Finds the table among a title, comments, rules, totals and footnotes, and says what it skipped.

use super::{Fault, Parsed, ragged, totals};
use crate::table::cell::{Cell, duration, is_missing};
use crate::table::names::{key, stem};
use crate::table::{Overrides, Row, Sheet, Unit, Units};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// How many of a table's last rows may be totals or footnotes.
const FOOT: usize = 8;

/// The numbers of the skipped rows, by what they were.
#[derive(Default)]
struct Skipped(BTreeMap<&'static str, Vec<usize>>);

pub fn arrange(mut rows: Vec<Row>, overrides: &Overrides) -> Parsed<Sheet> {
    rows.retain(|row| filled(row) > 0);
    if rows.is_empty() {
        return Err("the table is empty".into());
    }
    let mut skipped = Skipped::default();
    let has_durations = spell_durations(&mut rows);
    let at = find_header(&rows, overrides.header_row)?;
    let mut body = rows.split_off(at + 1);
    let mut names = rows.remove(at);
    rows.iter()
        .filter(|row| !row.raw(0).starts_with('#'))
        .for_each(|row| skipped.add("above the header", row.number));

    let mut last = names.clone();
    if body.get(1).is_some_and(|below| is_units(&body[0], below)) {
        last = body.remove(0);
        skipped.add("units, which were added to the column names", last.number);
        add_units(&mut names, &last);
    }
    if let Some(above) = rows.last().filter(|above| above.number + 1 == names.number && filled(above) > 1) {
        fill_from(&mut names, above);
    }
    let rows = data(body, &names, end_of(&last), &mut skipped);
    let doubt = totals::doubt(&rows);
    let mut sheet = square(&names, rows)?;
    sheet.notes = skipped.notes();
    sheet.notes.extend(doubt);
    sheet.notes.extend(
        has_durations.then(|| "Read times like `1d 4h` with 8 hours a day and 5 days a week.".into()),
    );
    Ok(sheet)
}

/// Rewrites each column of an issue tracker's times in hours, and says whether there was one.
fn spell_durations(rows: &mut [Row]) -> bool {
    let cells = || rows.iter().flat_map(|row| row.cells.iter().enumerate());
    let times = cells().filter(|(_, cell)| cell.text.ends_with(char::is_alphabetic));
    // Whether each column has hours, and whether it has other units.
    let mut seen = BTreeMap::<usize, [bool; 2]>::new();
    for (column, cell) in times {
        let Some(parts) = duration(&cell.text) else { continue };
        let is_short =
            |units: &[char]| cell.text.strip_suffix(units).is_some_and(|it| it.parse::<f64>().is_ok());
        let [hours, others] = seen.entry(column).or_default();
        *hours |= parts.len() > 1 || is_short(&['h']);
        *others |= parts.len() > 1 || is_short(&['w', 'd', 'm']);
    }
    seen.retain(|_, units| *units == [true; 2]);
    let cells = rows.iter_mut().flat_map(|row| row.cells.iter_mut().enumerate());
    for (_, cell) in cells.filter(|(column, _)| seen.contains_key(column)) {
        if let Some(parts) = duration(&cell.text) {
            *cell = Cell { merged: cell.merged, ..Cell::clock(parts.iter().sum()) };
        }
    }
    !seen.is_empty()
}

fn add_units(names: &mut Row, units: &Row) {
    for (name, unit) in
        names.cells.iter_mut().zip(&units.cells).filter(|(_, unit)| unit.is_word() && !unit.merged)
    {
        *name = Cell::new(&format!("{} ({})", name.text, unit.text.trim_matches(['(', ')', '[', ']'])));
    }
}

/// In an export, a name that was merged down over two header rows stands in the upper one. A unit there, as
/// in `Effort (days)` over `Planned` and `Actual`, holds for the names under it.
fn fill_from(names: &mut Row, above: &Row) {
    // Only then does each column have a heading, so that a gap is a part of the one before it.
    let is_two_rows = names
        .cells
        .iter()
        .zip(&above.cells)
        .any(|(name, upper)| name.merged || name.is_empty() && !upper.is_empty());
    let mut unit = "";
    for (name, upper) in names.cells.iter_mut().zip(&above.cells) {
        if !upper.is_empty() || !is_two_rows {
            unit = &upper.text[stem(&upper.text).len()..];
        }
        let units = Units::read(unit);
        if name.is_empty() {
            name.clone_from(upper);
        } else if *stem(&name.text) == *name.text && (units.time.is_some() || units.scale != 1.0) {
            *name = Cell::new(&format!("{} {unit}", name.text));
        }
    }
}

/// The last line of a row, whose cells may hold line breaks.
fn end_of(row: &Row) -> usize {
    row.number + row.cells.iter().map(|cell| cell.text.matches('\n').count()).sum::<usize>()
}

/// The rows that hold data. `previous` is the last line of the header.
fn data(body: Vec<Row>, names: &Row, mut previous: usize, skipped: &mut Skipped) -> Vec<Row> {
    let count = body.len();
    let last_full = body.iter().rposition(|row| filled(row) > 1).unwrap_or(count);
    let hashes_are_data =
        2 * body.iter().filter(|row| row.raw(0).starts_with('#') && filled(row) > 1).count() > count;
    let (mut rows, mut ended) = (Vec::with_capacity(count), false);
    let (mut body, mut after_totals) = (body.into_iter(), false);
    while let Some(row) = body.next() {
        let index = count - body.len() - 1;
        let at_end = index.abs_diff(last_full) < FOOT;
        let place = totals::Place { above: &rows, below: body.as_slice(), at_end, after_totals };
        after_totals = false;
        (previous + 1..row.number).take(1000).for_each(|number| skipped.add("empty", number));
        ended |= index > last_full && row.number > previous + 1;
        previous = end_of(&row);
        let is_prose = row.cells.len() == 1 && row.raw(0).split(' ').count() > 2;
        let reason = if is_comment(&row) && !(hashes_are_data && filled(&row) > 1) {
            "a comment"
        } else if is_rule(&row) {
            "a ruled line"
        } else if row.cells.len() > 1
            && row.cells.iter().all(|cell| is_missing(&cell.text))
            && row.raw(0) != "."
        {
            "empty"
        } else if row.cells == names.cells {
            "the header again"
        } else if totals::is_summary(&row, &place) {
            after_totals = true;
            ended |= index >= last_full;
            "totals"
        } else if index > last_full && (ended || is_prose) {
            "a note under the table"
        } else {
            rows.push(row);
            continue;
        };
        skipped.add(reason, row.number);
    }
    rows
}

/// `#12` is an id, and `#N/A` and `#REF!` are a spreadsheet's errors.
fn is_comment(row: &Row) -> bool {
    let Some(rest) = row.raw(0).strip_prefix('#') else { return false };
    !(rest.starts_with(|c: char| c.is_ascii_digit())
        || rest == "N/A"
        || rest.ends_with('!') && !rest.contains(' '))
}

fn is_rule(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.text.chars().all(|c| "-=_:+*`".contains(c)))
        && row.cells.iter().any(|cell| cell.text.len() > 2)
}

/// Refuses ragged rows, and drops the columns that have neither a name nor a value.
fn square(names: &Row, mut rows: Vec<Row>) -> Parsed<Sheet> {
    let used = |row: &Row| row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let (named, width) = (used(names), names.cells.len());
    let usual = commonest(rows.iter().map(|row| row.cells.len())).unwrap_or(width);
    for row in &rows {
        // A separator at the end of every row is harmless. On one row alone it shows that values have shifted.
        let length = row.cells.len();
        if length < named || used(row) > width || length > width && length != usual {
            return Err(ragged(row.number, length, named));
        }
    }
    let kept: Vec<bool> = (0..width)
        .map(|column| !names.raw(column).is_empty() || rows.iter().any(|row| !row.raw(column).is_empty()))
        .collect();
    let narrow = |cells: &mut Vec<Cell>| {
        cells.resize(width, Cell::default());
        let mut keep = kept.iter();
        cells.retain(|_| keep.next() == Some(&true));
    };
    let mut header = names.cells.clone();
    narrow(&mut header);
    rows.iter_mut().for_each(|row| narrow(&mut row.cells));
    Ok(Sheet { header: header.into_iter().map(|name| name.text.into()).collect(), rows, ..Sheet::default() })
}

/// The value that occurs most, and the largest of those.
pub fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::<usize, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}

impl Skipped {
    fn add(&mut self, reason: &'static str, row: usize) {
        self.0.entry(reason).or_default().push(row);
    }

    fn notes(self) -> Vec<String> {
        let mut reasons: Vec<_> = self.0.into_iter().collect();
        reasons.sort_by_key(|(_, rows)| rows[0]);
        reasons.iter().map(|(reason, rows)| format!("Skipped {}: {reason}.", Row::list(rows))).collect()
    }
}

/// How many rows are searched for the header.
const SAMPLE: usize = 100;

/// The index of the header: the fullest row of words above the first full row with a number.
fn find_header(rows: &[Row], given: Option<usize>) -> Parsed<usize> {
    if let Some(number) = given {
        let found = rows.iter().position(|row| row.number == number);
        return found.ok_or_else(|| {
            format!("the header cannot be in row {number}, which is empty or past the end").into()
        });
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
        None => Err(Fault(
            format!(
                "row {} holds numbers where column names are expected: add a header, or name its row",
                row.number
            ),
            Some("header_row"),
        )),
    }
}

/// Whether a row under the header only gives units, such as `hours` or `(FP)`.
fn is_units(row: &Row, below: &Row) -> bool {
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

fn filled(row: &Row) -> usize {
    row.cells.iter().filter(|cell| !cell.is_empty()).count()
}
