//! From a table of past projects to a calibration. A row that names a repository is measured.

use super::Own;
use super::comparison::Overlap;
use crate::calibration::repositories::{self, Measuring};
use crate::calibration::{Calibration, EffortUnit, PastProject, SizeBasis};
use crate::progress::Progress;
use crate::remote::Location;
use crate::table::Projects;
use rayon::prelude::*;
use std::path::Path;

/// The calibration, with a project for each row, and what went wrong in measuring.
///
/// `hours` are those in one of the table's units of effort.
pub fn from_table(
    table: &Projects,
    hours: f64,
    measuring: &Measuring,
    progress: &dyn Progress,
) -> (Calibration, Vec<String>) {
    let data = table.dataset();
    let project = |((name, row), effort): ((String, &Vec<f64>), &f64)| PastProject {
        name,
        effort: effort * hours,
        values: row.iter().map(|value| Some(*value).filter(|value| !value.is_nan())).collect(),
        ..PastProject::default()
    };
    let mut projects: Vec<_> =
        table.labels().into_iter().zip(&data.rows).zip(&data.effort).map(project).collect();

    let (repositories, sheet) = (table.repositories(), table.sheet());
    let folder = sheet.path.parent().unwrap_or(Path::new(""));
    progress.start("Measuring repositories", repositories.iter().flatten().count() as u64);
    let rows = projects.par_iter_mut().zip(&repositories).zip(&sheet.rows).with_max_len(1);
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
        columns: table.inputs(),
        ..Calibration::new(SizeBasis::Other, EffortUnit::Hours, projects)
    };
    calibration.size =
        Overlap::everything(&Own::unchecked(calibration.clone(), "", None)).basis.unwrap_or(SizeBasis::Other);
    (calibration, faults)
}
