//! Excel's .xlsx, read cell by cell so that a limit stops it early.

use super::markup::{self, Archive, Markup};
use super::{Fault, Parsed, layout, limits, list};
use crate::table::cell::Cell;
use crate::table::columns::names_effort;
use crate::table::names::key;
use crate::table::{Overrides, Row, Sheet};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::collections::BTreeMap;
use std::io::Cursor;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// In all the worksheets that are looked at, each as wide as its farthest cell makes it.
const MOST_CELLS: usize = 5 * limits::CELLS;

/// A zip archive, or the container of .xls files and of workbooks with a password.
pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn read(bytes: &[u8], overrides: &Overrides, list: Option<&[&str]>) -> Parsed<Sheet> {
    let archive = Archive::new(Cursor::new(bytes));
    archive.iter().try_for_each(check_unpacked_size)?;
    // Calamine words the faults of an archive, and knows one with a password.
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut archive = archive.map_err(unreadable)?;
    let parts = markup::sheet_parts(&mut archive).unwrap_or_default();
    let parts: BTreeMap<_, _> = book.sheet_names().into_iter().zip(parts).collect();
    let names = candidates(&book, overrides.sheet.as_deref())?;
    let (mut best, mut faults) = (None::<(&String, Sheet)>, Vec::new());
    let mut room = MOST_CELLS;
    for name in &names {
        let named = |fault: Fault| fault.at(format!("worksheet `{name}`"));
        let mut rows = rows(&mut book, name).map_err(named)?;
        let markup = parts.get(name).and_then(|part| markup::read(&mut archive, part));
        let Markup { hidden, merged } = markup.ok_or_else(|| named(unreadable("its XML is damaged")))?;
        fill_merged(&mut rows, &merged).map_err(named)?;
        let filled = rows.len();
        room = (room.checked_sub(rows.iter().map(|row| row.cells.len()).sum())).ok_or(Fault(
            format!("the worksheets have more than the limit of {MOST_CELLS} cells: pick one"),
            Some("sheet"),
        ))?;
        let table = match list {
            Some(names) => list::from_rows(rows, names, overrides),
            None => layout::arrange(rows, overrides),
        };
        match table.map(|table| name_hidden(table, &hidden)) {
            Ok(table)
                if best.as_ref().is_some_and(|(_, best)| promise(best, list) >= promise(&table, list)) => {}
            Ok(table) => best = Some((name, table)),
            Err(fault) => faults.push((filled, named(fault))),
        }
    }
    let Some((name, mut table)) = best else {
        let fullest = faults.into_iter().max_by_key(|(filled, _)| *filled).map(|(_, fault)| fault);
        return Err(fullest.unwrap_or_else(|| "the workbook is empty".into()));
    };
    if names.len() > 1 {
        table.notes.insert(
            0,
            format!("Read worksheet `{name}` of {}; the option `sheet` picks another.", quoted(&names)),
        );
    }
    Ok(table)
}

/// Calamine loads all shared text and styles at once. `zip` unpacks no part past the size that it declares.
fn check_unpacked_size(archive: &Archive) -> Parsed<()> {
    let sizes = (0..archive.len()).filter_map(|index| Some(archive.by_index_data(index).ok()?.size()));
    if sizes.fold(0, u64::saturating_add) > limits::UNPACKED_BYTES as u64 {
        return Err(format!(
            "the workbook unpacks to more than the limit of {} MiB: save the table alone, or as CSV",
            limits::UNPACKED_BYTES >> 20
        )
        .into());
    }
    Ok(())
}

/// Repeats each merged cell in those of its rows that hold anything else.
fn fill_merged(rows: &mut [Row], merged: &[(usize, usize, usize)]) -> Parsed<()> {
    let mut bytes = 0;
    for &(column, top, bottom) in merged {
        let Ok(first) = rows.binary_search_by_key(&top, |row| row.number) else { continue };
        let Some(cell) = rows[first].cells.get(column).filter(|cell| !cell.is_empty()).cloned() else {
            continue;
        };
        let covered = |row: &&mut Row| row.number <= bottom && !row.cells[column].merged;
        for row in rows[first + 1..].iter_mut().take_while(covered) {
            bytes += cell.text.len();
            limits::check_bytes(bytes)?;
            row.cells[column] = Cell { merged: true, ..cell.clone() };
        }
    }
    Ok(())
}

/// A filter hides real projects too, so hidden rows are read, as Excel's own sums read them.
fn name_hidden(mut table: Sheet, hidden: &[usize]) -> Sheet {
    let rows = table.rows.iter().filter(|row| hidden.binary_search(&row.number).is_ok());
    let rows = table.describe(rows);
    table.notes.extend(rows.map(|rows| format!("Read hidden {rows}: delete a row to leave it out.")));
    table
}

/// Ranks worksheets, so that a cover or a page of notes is passed over. The first of the best is read.
fn promise(table: &Sheet, list: Option<&[&str]>) -> [bool; 4] {
    let wanted = list.is_some_and(|names| table.header.len() > 1 && table.find(names).is_some());
    let numbers = table.rows.iter().any(|row| row.cells.iter().any(Cell::is_number));
    [
        wanted,
        table.header.iter().any(|name| names_effort(name)),
        table.header.len() > 1 && numbers,
        table.rows.len() > 1,
    ]
}

fn candidates(book: &Book, wanted: Option<&str>) -> Parsed<Vec<String>> {
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let chosen = |sheet: &&calamine::Sheet| {
        wanted.map_or(sheet.visible == SheetVisible::Visible, |name| key(name) == key(&sheet.name))
    };
    let names: Vec<_> = sheets.filter(chosen).map(|sheet| sheet.name.clone()).collect();
    match wanted {
        Some(name) if names.is_empty() => {
            Err(format!("no worksheet is named `{name}`; the worksheets are {}", quoted(&book.sheet_names()))
                .into())
        }
        _ => Ok(names),
    }
}

fn rows(book: &mut Book, name: &str) -> Parsed<Vec<Row>> {
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    let (mut rows, mut width, mut bytes) = (Vec::<Row>::new(), 0, 0);
    while let Some(found) = reader.next_cell().map_err(unreadable)? {
        let (row, column) = found.get_position();
        let (number, column, cell) = (row as usize + 1, column as usize, cell(found.get_value()));
        if cell.is_empty() {
            continue;
        }
        (width, bytes) = (width.max(column + 1), bytes + cell.text.len());
        // A stray cell far from the table is hard to find by eye.
        (limits::check_growth(rows.len(), width).and_then(|()| limits::check_bytes(bytes)))
            .map_err(|fault| format!("{fault}, with cell {}{number}", letters(column)))?;
        let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row { number, cells: Vec::new() });
        row.cells.resize(width, Cell::default());
        row.cells[column] = cell;
        rows.push(row);
    }
    rows.iter_mut().for_each(|row| row.cells.resize(width, Cell::default()));
    Ok(rows)
}

fn cell(value: &DataRef) -> Cell {
    match value {
        DataRef::Int(number) => Cell { typed: true, ..Cell::new(&number.to_string()) },
        DataRef::Float(number) => Cell { typed: number.is_finite(), ..Cell::new(&number.to_string()) },
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::new(text),
        DataRef::SharedString(text) => Cell::new(text),
        DataRef::Bool(truth) => Cell::new(&truth.to_string()),
        // Excel keeps `[h]:mm` as a number of days.
        DataRef::DateTime(time) if time.is_duration() => Cell::clock(time.as_f64() * 86_400.0),
        // Excel's calendar ends on day 2,958,465, the last of the year 9999.
        DataRef::DateTime(time) if !(0.0..2_958_466.0).contains(&time.as_f64()) => Cell::new("#NUM!"),
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            Cell::new(&format!("{year:04}-{month:02}-{day:02}"))
        }
        DataRef::Error(error) => Cell::new(&error.to_string()),
        DataRef::Empty => Cell::default(),
    }
}

/// A column as Excel names it, from 0 for `A`.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn quoted(names: &[String]) -> String {
    format!("`{}`", names.join("`, `"))
}

fn unreadable(cause: impl std::fmt::Display) -> Fault {
    format!("cannot read the workbook ({cause}): save it as .xlsx with no password, or as CSV").into()
}
