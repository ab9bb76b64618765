//! A header and its rows, from any format.

use super::cell::{Cell, is_missing};
use super::names::{PROJECT, key, stem};
use super::{Decimal, Overrides, read};
use crate::error::Cause;
use crate::remote::Address;
use crate::{Error, Result};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A table with a header and at least one row. Methods take rows and columns by index, from 0.
#[derive(Debug, Clone, Default)]
pub struct Sheet {
    /// The file, for messages.
    pub path: PathBuf,
    /// The name of each column, trimmed. No two are the same.
    pub header: Vec<String>,
    /// The rows of data, each as wide as the header.
    pub rows: Vec<Row>,
    /// What was skipped, such as a title or a totals row, as sentences for the user.
    pub notes: Vec<String>,
    /// The columns that an ARFF header declares as a set of names.
    pub(super) nominal: Vec<usize>,
    pub(super) separator: Option<u8>,
    /// The decimal mark that the user or the format gives.
    pub(super) decimal: Option<Decimal>,
    /// Whether any column shows a decimal point, and whether any shows a comma.
    pub(super) marks: OnceLock<[bool; 2]>,
}

/// A table that can be read only once the user says more of it. [`Error::option`] names what.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", path.display())]
#[non_exhaustive]
pub struct UnclearTable {
    /// The file.
    pub path: PathBuf,
    /// What is in doubt, and where.
    pub message: String,
    option: &'static str,
}

impl Cause for UnclearTable {
    fn option(&self) -> Option<&'static str> {
        Some(self.option)
    }
}

impl Error {
    /// This fault of a table, as one that the field `option` of [`Overrides`] would mend.
    pub(super) fn mended_by(self, option: &'static str) -> Self {
        let Self::File { path, source } = self else { return self };
        UnclearTable { path, message: source.to_string(), option }.into()
    }
}

/// One row of a [`Sheet`].
#[derive(Debug, Clone, Default)]
pub struct Row {
    /// Its line in a text file or its row in a worksheet, from 1.
    pub number: usize,
    pub(super) cells: Vec<Cell>,
}

impl Row {
    /// The trimmed text of a cell, or `None` if it is empty or marked as missing.
    pub fn get(&self, column: usize) -> Option<&str> {
        Some(self.raw(column)).filter(|text| !is_missing(text))
    }

    /// The same for a path, where `.` is no mark of a missing value.
    pub(super) fn path(&self, column: usize) -> Option<&str> {
        self.get(column).or(Some(self.raw(column)).filter(|path| matches!(*path, "." | "..")))
    }

    /// The path or URL in a cell, with the credentials that its text lacks.
    pub fn address(&self, column: usize) -> Option<Address> {
        let text = self.path(column)?;
        Some(self.cells[column].address.as_deref().cloned().unwrap_or_else(|| text.into()))
    }

    /// The trimmed text of a cell, even if it is a mark such as `NA`.
    pub fn raw(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    /// `row 3` or `rows 3, 8`, for a message.
    pub(crate) fn list(numbers: &[impl ToString]) -> String {
        format!("row{} {}", if numbers.len() == 1 { "" } else { "s" }, crate::listing::some_of(numbers))
    }
}

impl Sheet {
    /// Reads a CSV, TSV, ARFF or Excel file. Of `overrides`, only `sheet`, `header_row` and `decimal` apply.
    pub fn read(path: &Path, overrides: &Overrides) -> Result<Self> {
        read::File::open(path)?.sheet(overrides, None)
    }

    /// Reads a table that has a column with one of `names`, or else a bare list, one item a line with `#`
    /// comments, which becomes a column called `names[0]`.
    pub fn read_list(path: &Path, names: &[&str], overrides: &Overrides) -> Result<Self> {
        read::File::open(path)?.sheet(overrides, Some(names))
    }

    /// Reads a table whose decimal mark is a point. `name` stands for it in messages.
    #[cfg(test)]
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let overrides = Overrides { decimal: Some(Decimal::Point), ..Overrides::default() };
        read::text(text, Path::new(name), &overrides, None)
    }

    /// The column with the earliest of `names`, whatever its case, spacing, punctuation or remark in brackets.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        let by = |form: fn(&str) -> String| {
            let forms: Vec<_> = self.header.iter().map(|name| form(name)).collect();
            names.iter().find_map(|name| forms.iter().position(|found| *found == key(name)))
        };
        let exact = names.first().and_then(|name| self.header.iter().position(|found| found == name));
        exact.or_else(|| by(key)).or_else(|| by(|name| key(stem(name))))
    }

    /// [`Self::find`], or an error that lists the columns.
    pub fn require(&self, names: &[&str]) -> Result<usize> {
        self.find(names).ok_or_else(|| {
            let columns = self.list(0..self.header.len());
            self.error(format!("no column is named `{}`; the columns are {columns}", names.join("` or `")))
        })
    }

    /// A column as text, with `None` for a missing value.
    pub fn texts(&self, column: usize) -> Vec<Option<&str>> {
        self.rows.iter().map(|row| row.get(column)).collect()
    }

    /// Some rows with the names of their projects, for a message: ``rows 3 (`Atlas`), 8 (`Birch`)``.
    pub(crate) fn describe<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Option<String> {
        let column = self.name_column();
        let named = |row: &Row| match row.cells.get(column).filter(|cell| cell.is_word()) {
            Some(cell) => format!("{} (`{:.40}`)", row.number, cell.text),
            None => row.number.to_string(),
        };
        let rows: Vec<_> = rows.map(named).collect();
        (!rows.is_empty()).then(|| Row::list(&rows))
    }

    /// The column that names the projects, or else the first.
    pub(super) fn name_column(&self) -> usize {
        self.find(PROJECT).unwrap_or(0)
    }

    /// Takes out the rows that pass `test`, and notes them with the `reason`.
    pub(super) fn skip(&mut self, reason: &str, test: impl Fn(&Row) -> bool) {
        let numbers: Vec<_> = self.rows.extract_if(.., |row| test(row)).map(|row| row.number).collect();
        self.notes
            .extend((!numbers.is_empty()).then(|| format!("Skipped {}: {reason}.", Row::list(&numbers))));
    }

    /// Skips the rows that share their name and all their numbers with the row above, by merged cells.
    pub(crate) fn skip_continued(&mut self) {
        let name = self.name_column();
        self.skip("part of the project above, by its merged cells", |row| {
            let mut numbers = row.cells.iter().filter(|cell| cell.is_number()).peekable();
            row.cells[name].merged && numbers.peek().is_some() && numbers.all(|cell| cell.merged)
        });
    }

    /// A fault of the whole table.
    pub fn error(&self, message: impl Display) -> Error {
        Error::file(&self.path, message.to_string())
    }

    /// A fault in one cell, naming the file, the row as the user sees it, and the column.
    pub fn error_at(&self, row: usize, column: usize, message: impl Display) -> Error {
        self.error(format!("row {}, column `{}`: {message}", self.rows[row].number, self.header[column]))
    }

    /// The names of `columns`, for a message.
    pub(super) fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let names: Vec<_> = columns.into_iter().map(|column| format!("`{}`", self.header[column])).collect();
        names.join(", ")
    }
}
