//! Telling a list of repositories, whose effort is in git, from a table that gives the effort.

use crate::Result;
use crate::calibration::measure::{LABELS, LOGGED_HOURS, REPOSITORY, REVISION};
use crate::table::{self, Overrides, Projects, Sheet, names_effort};
use std::path::Path;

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
        let table = || table::import(path, overrides).map(|table| Self::Table(Box::new(table)));
        let list = Sheet::read_list(path, REPOSITORY, overrides)?;
        let logged = list.find(&[LOGGED_HOURS]);
        let has_effort = match list.header.len() {
            // A table of one column, or one whose values stand apart by spaces, reads as a list of its lines.
            1 => {
                list.rows.iter().skip(1).any(|row| row.raw(0).split_whitespace().any(is_number))
                    && list.rows[0].raw(0).split_whitespace().any(names_effort)
            }
            _ => (0..list.header.len()).any(|at| Some(at) != logged && names_effort(&list.header[at])),
        };
        let is_stated = overrides.effort.is_some() && list.header.len() > 1;
        if has_effort || is_stated || list.find(REPOSITORY).is_none() {
            table()
        } else {
            Ok(Self::List(list))
        }
    }
}

/// The columns of a list that play no part in the calibration.
pub fn unused_columns(list: &Sheet) -> Vec<String> {
    let labels = LABELS.iter().map(|label| list.find(&[label]));
    let used: Vec<_> = labels.chain([list.find(REPOSITORY), list.find(REVISION)]).flatten().collect();
    (0..list.header.len()).filter(|at| !used.contains(at)).map(|at| list.header[at].clone()).collect()
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}
