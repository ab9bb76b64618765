//! Past projects to cross-validate on: the bundled ones, a saved calibration, a table or a list.

use super::own::{self, Built, Past};
use super::repositories::Measuring;
use super::{BadCalibration, Calibration, EffortUnit, PastProject, View, bundled};
use crate::model::Dataset;
use crate::progress::Progress;
use crate::table::{Overrides, Projects};
use crate::{Error, Result, files};
use std::io::Read;
use std::path::Path;

/// A dataset, and what is known of its rows.
#[derive(Debug, Clone)]
pub struct Sample {
    /// What a report calls it.
    pub name: String,
    /// The projects as models see them.
    pub data: Dataset,
    /// A name for each.
    pub labels: Vec<String>,
    /// The unit of their effort, if it is known.
    pub unit: Option<String>,
    /// The table that they came from, if they did.
    pub table: Option<Projects>,
    /// The repositories that could not be measured.
    pub faults: Vec<String>,
    /// The projects, unless they came from a table.
    projects: Vec<PastProject>,
}

impl Sample {
    /// The bundled calibration, as `view` sees it.
    pub fn bundled(view: View) -> Self {
        Self::of_projects("the bundled calibration", bundled::calibration(), bundled::dataset(view))
    }

    /// The text of a saved calibration.
    pub fn saved(text: &str, path: &Path) -> Result<Self> {
        Ok(Self::of_calibration(path, &Calibration::parse(text, path)?))
    }

    /// Any file of past projects. The repositories that it names are measured.
    pub fn read(
        path: &Path,
        overrides: &Overrides,
        measuring: &Measuring,
        progress: &dyn Progress,
    ) -> Result<Self> {
        if starts_as_calibration(path) {
            return Self::saved(&files::read_text(path)?, path);
        }
        match Past::read(path, overrides)? {
            Past::Table(table) => Ok(Self::of_table(path, *table, measuring, progress)),
            list @ Past::List(_) => {
                let Built { calibration, faults, .. } = Built::of(&list, measuring, progress)?;
                Ok(Self { faults, ..Self::of_calibration(path, &calibration) })
            }
        }
    }

    /// Each project's value in a table's column, or of a label such as `language`.
    pub fn values(&self, column: &str) -> Result<Vec<Option<&str>>> {
        if let Some(table) = &self.table {
            return table.raw(column);
        }
        let values: Vec<_> =
            self.projects.iter().map(|project| project.labels.get(column).map(String::as_str)).collect();
        if values.iter().all(Option::is_none) {
            return Err(Error::file(self.name.as_ref(), BadCalibration::NoLabel(column.into())));
        }
        Ok(values)
    }

    /// A number for each project that grows with its date: for a repository, that of its first commit.
    pub fn times(&self) -> Result<Vec<f64>> {
        if let Some(table) = &self.table {
            return table.times();
        }
        let begun = |project: &PastProject| {
            project
                .snapshot
                .as_ref()
                .map(|at| f64::from(at.begun.year()) * 366.0 + f64::from(at.begun.day_of_year()))
        };
        let times: Option<_> = self.projects.iter().map(begun).collect();
        times.ok_or_else(|| Error::file(self.name.as_ref(), BadCalibration::NoDates))
    }

    fn of_table(path: &Path, table: Projects, measuring: &Measuring, progress: &dyn Progress) -> Self {
        let (data, faults) = if table.repositories.iter().any(Option::is_some) {
            let (calibration, faults) = own::from_table(&table, 1.0, measuring, progress);
            (own::dataset(&calibration), faults)
        } else {
            (table.dataset.clone(), Vec::new())
        };
        let unit = table.summary.effort_unit.map(|unit| format!("person-{}", unit.name()));
        Self {
            name: path.display().to_string(),
            data,
            labels: table.labels.clone(),
            unit,
            table: Some(table),
            faults,
            projects: Vec::new(),
        }
    }

    fn of_calibration(path: &Path, calibration: &Calibration) -> Self {
        Self::of_projects(&path.display().to_string(), calibration, own::dataset(calibration))
    }

    fn of_projects(name: &str, calibration: &Calibration, data: Dataset) -> Self {
        let label =
            |project: &PastProject| match project.snapshot.as_ref().and_then(|snapshot| snapshot.at_days) {
                Some(days) => format!("{} at {days} days", project.name),
                None => project.name.clone(),
            };
        let unit = match calibration.unit {
            EffortUnit::PersonDays => "person-days",
            EffortUnit::Hours => "person-hours",
        };
        Self {
            name: name.to_owned(),
            data,
            labels: calibration.projects.iter().map(label).collect(),
            unit: Some(unit.to_owned()),
            table: None,
            faults: Vec::new(),
            projects: calibration.projects.clone(),
        }
    }
}

/// Reads only the start, since a table's size is checked before it is read. A pipe is left unread.
fn starts_as_calibration(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && std::fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok()
        && Calibration::is_one(&files::decode(&start))
}
