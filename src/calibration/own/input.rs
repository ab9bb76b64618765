//! Telling a list of repositories, whose effort is in git, from a table that gives the effort.

use crate::Result;
use crate::calibration::repositories::{LABELS, LOGGED_HOURS};
use crate::table::{File, Overrides, Picker, Projects, REPOSITORY, REVISION, Sheet, names_effort};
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
        let file = File::open(path)?;
        let table = file.sheet(overrides, None);
        let has_effort = |sheet: &Sheet| efforts(sheet, overrides).any(|column| has_number(sheet, column));
        if !table.as_ref().is_ok_and(has_effort) {
            let list = file.sheet(overrides, Some(REPOSITORY))?;
            if is_list(&list, overrides) {
                return Ok(Self::List(list));
            }
        }
        Ok(Self::Table(Box::new(Projects::new(table?, overrides)?)))
    }
}

/// Whether a file that gives no effort is meant as a list, and is not a table with a fault.
fn is_list(list: &Sheet, overrides: &Overrides) -> bool {
    if list.header.len() > 1 {
        return overrides.effort.is_none()
            && list.find(REPOSITORY).is_some()
            && efforts(list, overrides).next().is_none();
    }
    // A header with no rows, such as `FP,Hours`, also reads as a list of one line.
    let first = list.rows.first().map_or("", |row| row.raw(0));
    !(first.contains(SEPARATORS) && first.split(SEPARATORS).any(names_effort))
}

/// The columns of a list that play no part in the calibration.
pub fn unused_columns(list: &Sheet) -> Vec<String> {
    let mut columns = Picker::new(list);
    for names in LABELS.chunks(1).chain([REPOSITORY, REVISION]) {
        columns.take(names);
    }
    columns.unused()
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
