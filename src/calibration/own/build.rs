//! From a file of past projects to a calibration. The file is a list of repositories, whose effort is in git, or a
//! table that gives the effort. Whatever repositories it names are measured.

use super::comparison::Overlap;
use super::{Choice, Own};
use crate::calibration::bundled::FULL_TIME_HOURS_PER_DAY;
use crate::calibration::repositories::{self, LABELS, LOGGED_HOURS, Measuring};
use crate::calibration::{Calibration, EffortUnit, LeftOut, PastProject, SizeBasis};
use crate::progress::Progress;
use crate::remote::Location;
use crate::table::{
    File, Overrides, Picker, Projects, REPOSITORY, REVISION, Sheet, Summary, Unit, names_effort,
};
use crate::{Error, Result};
use rayon::prelude::*;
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
            let mut list = file.sheet(overrides, Some(REPOSITORY))?;
            if is_list(&list, overrides) {
                // The days in git are those of the code so far, so only work that was given up is left out.
                list.skip_cancelled()?;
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
fn unused_columns(list: &Sheet) -> Vec<String> {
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

/// A calibration, and how it was read.
#[derive(Debug, Clone)]
pub struct Built {
    /// It has at least one project.
    pub calibration: Calibration,
    /// What was understood, if the file was a table of effort.
    pub table: Option<Summary>,
    /// The columns that were not used, if it was a list.
    pub unused_columns: Vec<String>,
    /// The rows of a list that were skipped or hidden.
    pub notes: Vec<String>,
    /// The repositories that could not be read, which make the calibration incomplete.
    pub faults: Vec<String>,
}

impl Built {
    /// Measures whatever repositories `past` names.
    pub fn of(past: &Past, measuring: &Measuring, progress: &dyn Progress) -> Result<Self> {
        match past {
            Past::List(list) => Self::of_list(list, measuring, progress),
            Past::Table(table) => Self::of_table(table, measuring, progress),
        }
    }

    /// Chooses the method and records it. `source` is the file, for messages.
    pub fn choose(&mut self, source: &Path, progress: &dyn Progress) -> Result<Choice> {
        let own = Own::new(self.calibration.clone(), &source.to_string_lossy(), None)?;
        let choice = own.choose(progress)?;
        self.calibration.method = Some(choice.method);
        Ok(choice)
    }

    fn of_list(list: &Sheet, measuring: &Measuring, progress: &dyn Progress) -> Result<Self> {
        let entries = repositories::listed(list, list.path.parent().unwrap_or(Path::new("")))?;
        let (calibration, failed) = repositories::measure_all(&entries, measuring, progress);
        let said = |left: &LeftOut| format!("{}: {}", left.name, left.reason);
        if calibration.projects.is_empty() {
            let by_rule =
                calibration.left_out.iter().filter(|left| failed.iter().all(|it| it.name != left.name));
            return Err(nothing_measured(list, failed.iter().chain(by_rule).map(said)));
        }
        let faults = failed.iter().map(said).collect();
        Ok(Self {
            calibration,
            table: None,
            unused_columns: unused_columns(list),
            notes: list.notes.clone(),
            faults,
        })
    }

    fn of_table(table: &Projects, measuring: &Measuring, progress: &dyn Progress) -> Result<Self> {
        let unit = table.require_unit()?;
        table.dataset.check_limits().map_err(|cause| table.sheet.error(cause))?;
        // A day on a timesheet is a full one.
        let day = measuring.user.settings.hours_per_day.map_or(FULL_TIME_HOURS_PER_DAY, |hours| hours.get());
        let (mut calibration, faults) = from_table(table, unit.hours(day), measuring, progress);
        calibration.hours_per_day = matches!(unit, Unit::Days | Unit::Weeks).then_some(day);
        let is_measured = calibration.projects.iter().any(|project| project.facts.code.is_some());
        let has_size = calibration.columns.iter().any(|column| column.feature().is_size());
        if !faults.is_empty() && !is_measured && !has_size {
            return Err(nothing_measured(&table.sheet, faults.into_iter()));
        }
        Ok(Self {
            calibration,
            table: Some(table.summary.clone()),
            unused_columns: Vec::new(),
            notes: Vec::new(),
            faults,
        })
    }
}

fn nothing_measured(sheet: &Sheet, reasons: impl Iterator<Item = String>) -> Error {
    const SHOWN: usize = 5;
    let reasons: Vec<_> = reasons.take(SHOWN).collect();
    sheet.error(format!("no repository could be used, so nothing was written:\n  {}", reasons.join("\n  ")))
}

/// The calibration, with a project for each row, and what went wrong in measuring.
///
/// `hours` are those in one of the table's units of effort.
pub fn from_table(
    table: &Projects,
    hours: f64,
    measuring: &Measuring,
    progress: &dyn Progress,
) -> (Calibration, Vec<String>) {
    let data = table.dataset.clone();
    let project = |((name, row), effort): ((String, &Vec<f64>), &f64)| PastProject {
        name,
        effort: effort * hours,
        values: row.iter().map(|value| Some(*value).filter(|value| !value.is_nan())).collect(),
        ..PastProject::default()
    };
    let mut projects: Vec<_> =
        table.labels.clone().into_iter().zip(&data.rows).zip(&data.effort).map(project).collect();

    let (repositories, sheet) = (&table.repositories, &table.sheet);
    let folder = sheet.path.parent().unwrap_or(Path::new(""));
    progress.start("Measuring repositories", repositories.iter().flatten().count() as u64);
    let rows = projects.par_iter_mut().zip(repositories).zip(&sheet.rows).with_max_len(1);
    let faults = rows.filter_map(|((project, repository), row)| {
        let repository = repository.as_ref()?;
        let fault = repositories::measure_once(project, repository, folder, measuring).err();
        progress.advance(1);
        let what = if project.facts.code.is_some() { "was measured in part" } else { "was not measured" };
        let named = Location::parse(&repository.location, folder);
        fault.map(|cause| format!("row {}: {named} {what}: {cause}", row.number))
    });
    let faults = faults.collect();

    let mut calibration = Calibration {
        columns: table.summary.inputs.clone(),
        ..Calibration::new(SizeBasis::Other, EffortUnit::Hours, projects)
    };
    calibration.size =
        Overlap::everything(&Own::unchecked(calibration.clone(), "", None)).basis.unwrap_or(SizeBasis::Other);
    (calibration, faults)
}
