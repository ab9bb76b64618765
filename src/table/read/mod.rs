//! From a file to a [`Sheet`]: a reader per format gives rows of cells, and `layout` finds the table in them.

mod arff;
mod delimited;
mod layout;
pub mod limits;
mod list;
mod markup;
mod totals;
mod workbook;

use super::{Overrides, Sheet};
use crate::{Error, Result, files};
use std::path::Path;

type Parsed<T> = std::result::Result<T, Fault>;

/// An error that still lacks the file's name, with the option that would mend it.
struct Fault(String, Option<&'static str>);

impl<T: Into<String>> From<T> for Fault {
    fn from(message: T) -> Self {
        Self(message.into(), None)
    }
}

impl Fault {
    /// The same fault, in a worksheet or a row.
    fn at(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {}", self.0), self.1)
    }
}

/// A file's bytes. They are read once, since the file may be a pipe.
pub struct File<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> File<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let bytes = files::read(path, limits::BYTES)?;
        Ok(Self { path, bytes })
    }

    /// The content decides the format, since exports are often misnamed. `list` is as in [`Sheet::read_list`].
    pub fn sheet(&self, overrides: &Overrides, list: Option<&[&str]>) -> Result<Sheet> {
        if workbook::is_one(&self.bytes) {
            return finish(workbook::read(&self.bytes, overrides, list), self.path, overrides);
        }
        text(&files::decode(&self.bytes), self.path, overrides, list)
    }
}

pub fn text(text: &str, path: &Path, overrides: &Overrides, list: Option<&[&str]>) -> Result<Sheet> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let sheet = if text.chars().take(200).filter(|c| *c == '\0').count() > 2 {
        Err("this is not a table in text: save it as CSV in UTF-8, or as .xlsx".into())
    } else if arff::is_one(&text) {
        arff::read(&text)
    } else if let Some(names) = list {
        list::from_text(&text, names, overrides)
    } else {
        delimited::read(&text, overrides)
    };
    finish(sheet, path, overrides)
}

fn finish(sheet: Parsed<Sheet>, path: &Path, overrides: &Overrides) -> Result<Sheet> {
    let mut sheet = sheet.map_err(|Fault(message, option)| {
        option.into_iter().fold(Error::file(path, message), Error::mended_by)
    })?;
    sheet.path = path.to_owned();
    sheet.decimal = overrides.decimal;
    limits::check_names(&sheet.header).map_err(|message| sheet.error(message))?;
    layout::make_distinct(&mut sheet.header);
    limits::check(sheet.rows.len(), sheet.header.len()).map_err(|message| sheet.error(message))?;
    if sheet.rows.is_empty() {
        return Err(sheet.error("the table is empty: it has a header and no rows"));
    }
    Ok(sheet)
}

fn ragged(row: usize, cells: usize, columns: usize) -> Fault {
    let hint =
        if cells > columns { "quote any value that holds the separator" } else { "write empty values too" };
    format!("row {row} is ragged: the header has {columns} columns and the row has {cells}; {hint}").into()
}
