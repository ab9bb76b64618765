//! The size of planned work, from a list of functions or from a specification.

use super::{Corrections, Type, itemise};
use crate::Result;
use crate::backfire::Ratios;
use crate::count::Counter;
use crate::progress::Silent;
use crate::source::Source;
use crate::table::{Overrides, Row, Sheet};
use std::path::{Path, PathBuf};

/// How the files of spreadsheets end. Any other file is a specification.
const TABLES: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];

/// The sum of a list of functions.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    /// Its function points.
    pub points: f64,
    /// What was skipped or read otherwise than it stands, as sentences for the user.
    pub notes: Vec<String>,
    /// Whether every file of a specification parsed.
    pub is_complete: bool,
}

/// A file that shows no function.
#[derive(Debug, thiserror::Error)]
#[error(
    "{}: no function is recognised{}. Give a table with a `type` column, or an OpenAPI, GraphQL, protobuf or SQL file",
    path.display(),
    cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default()
)]
#[non_exhaustive]
pub struct NoFunctions {
    /// The file.
    pub path: PathBuf,
    /// Why it does not parse, if it does not.
    pub cause: Option<String>,
}

impl crate::error::Cause for NoFunctions {}

impl Listed {
    /// Reads a table with a row for each function, or else counts a specification or a folder of them.
    pub fn read(path: &Path, layout: &Overrides, corrections: &Corrections) -> Result<Self> {
        if path
            .extension()
            .is_some_and(|ending| TABLES.iter().any(|table| ending.eq_ignore_ascii_case(table)))
        {
            return Self::from_sheet(&Sheet::read(path, layout)?);
        }
        let source = Source::open(path, None)?;
        let lines = Counter::new(&Default::default()).count(&source, &Silent)?;
        let counted = itemise(&source, &lines, Ratios::calibrated(), corrections);
        let Some(points) = counted.points else {
            let cause = counted.problems.into_iter().next().map(|problem| problem.cause);
            return Err(NoFunctions { path: path.to_owned(), cause }.into());
        };
        Ok(Self { points: points.into(), notes: counted.faults(), is_complete: counted.problems.is_empty() })
    }

    /// A row's type gives its points, since a spreadsheet leaves the old ones beside a new type. Points that no type has
    /// were typed on purpose, and stand.
    fn from_sheet(sheet: &Sheet) -> Result<Self> {
        let (types, weights) = (sheet.require(&["type"])?, sheet.find(&["points", "function points", "fp"]));
        let (mut points, mut stale) = (0.0, Vec::new());
        for (index, row) in sheet.rows.iter().enumerate() {
            let Some(kind) =
                Type::ALL.into_iter().find(|kind| kind.code().eq_ignore_ascii_case(row.raw(types)))
            else {
                return Err(sheet.error_at(index, types, "a type is one of ILF, EIF, EI, EO and EQ"));
            };
            let cell = weights.and_then(|column| Some((column, row.get(column)?)));
            let typed = cell.map(|(column, text)| match text.replace(',', ".").parse::<f64>() {
                Ok(points) if (0.0..=100.0).contains(&points) => Ok(points),
                _ => Err(sheet.error_at(index, column, "a function has from 0 to 100 points")),
            });
            let own = f64::from(kind.points());
            points += match typed.transpose()? {
                Some(typed) if Type::ALL.iter().all(|kind| f64::from(kind.points()) != typed) => typed,
                typed => {
                    stale.extend(typed.filter(|&typed| typed != own).map(|_| row.number));
                    own
                }
            };
        }
        if points == 0.0 {
            return Err(sheet.error("its functions have no points"));
        }
        let mut notes = sheet.notes.clone();
        notes.extend((!stale.is_empty()).then(|| {
            format!(
                "the points in {} are another type's, so those of the row's type are used",
                Row::list(&stale)
            )
        }));
        Ok(Self { points, notes, is_complete: true })
    }
}
