//! Telling a list of repositories, whose effort is in git, from a table that gives the effort.

use crate::Result;
use crate::calibration::measure::{LABELS, LOGGED_HOURS, REPOSITORY, REVISION};
use crate::table::{self, Overrides, Projects, Sheet, names_effort};
use std::path::Path;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// A file of past projects.
#[derive(Debug, Clone)]
pub enum Past {
    /// Repositories, and no effort.
    List(Sheet),
    /// Projects with their effort.
    Table(Box<Projects>),
}

impl Past {
    /// Reads a file of either kind. It is a list if it names repositories and has no column of effort.
    pub fn read(path: &Path, overrides: &Overrides) -> Result<Self> {
        let list = Sheet::read_list(path, REPOSITORY, overrides)?;
        // A short table, or one whose values stand apart by spaces, also reads as a list of its lines.
        let as_table = (list.header.len() == 1).then(|| Sheet::read(path, overrides).ok()).flatten();
        let is_table = match &as_table {
            Some(sheet) => efforts(sheet, overrides).any(|column| has_number(sheet, column)),
            // A header with no rows, such as `FP,Hours`.
            None if list.header.len() == 1 => {
                let first = list.rows.first().map_or("", |row| row.raw(0));
                first.contains(SEPARATORS) && first.split(SEPARATORS).any(names_effort)
            }
            None => {
                overrides.effort.is_some()
                    || list.find(REPOSITORY).is_none()
                    || efforts(&list, overrides).next().is_some()
            }
        };
        if !is_table {
            return Ok(Self::List(list));
        }
        table::import(path, overrides).map(|table| Self::Table(Box::new(table)))
    }
}

/// The columns of a list that play no part in the calibration.
pub fn unused_columns(list: &Sheet) -> Vec<String> {
    let labels = LABELS.iter().map(|label| list.find(&[label]));
    let used: Vec<_> = labels.chain([list.find(REPOSITORY), list.find(REVISION)]).flatten().collect();
    (0..list.header.len()).filter(|at| !used.contains(at)).map(|at| list.header[at].clone()).collect()
}

/// The columns that could be the effort. A list's logged hours are not, unless the user says so.
fn efforts<'a>(sheet: &'a Sheet, overrides: &Overrides) -> impl Iterator<Item = usize> + use<'a> {
    let logged = sheet.find(&[LOGGED_HOURS]).filter(|_| sheet.find(REPOSITORY).is_some());
    let stated = overrides.effort.as_deref().and_then(|name| sheet.find(&[name]));
    (0..sheet.header.len())
        .filter(move |&at| Some(at) != logged && names_effort(&sheet.header[at]))
        .chain(stated)
}

fn has_number(sheet: &Sheet, column: usize) -> bool {
    sheet.rows.iter().any(|row| row.raw(column).starts_with(|first: char| first.is_ascii_digit()))
}
