//! From a file of past projects to a calibration.

use super::input::{Past, unused_columns};
use super::{Choice, Own, from_table};
use crate::calibration::bundled::FULL_TIME_HOURS_PER_DAY;
use crate::calibration::repositories::{self, Measuring};
use crate::calibration::{Calibration, LeftOut};
use crate::progress::Progress;
use crate::table::{Projects, Sheet, Summary, Unit};
use crate::{Error, Result};
use std::path::Path;

/// A calibration, and how it was read.
#[derive(Debug, Clone)]
pub struct Built {
    /// It has at least one project.
    pub calibration: Calibration,
    /// What was understood, if the file was a table of effort.
    pub table: Option<Summary>,
    /// The columns that were not used, if it was a list.
    pub unused_columns: Vec<String>,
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
        Ok(Self { calibration, table: None, unused_columns: unused_columns(list), faults })
    }

    fn of_table(table: &Projects, measuring: &Measuring, progress: &dyn Progress) -> Result<Self> {
        let unit = table.require_unit()?;
        table.dataset().check_limits().map_err(|cause| table.sheet().error(cause))?;
        // A day on a timesheet is a full one.
        let day = measuring.user.settings.hours_per_day.map_or(FULL_TIME_HOURS_PER_DAY, |hours| hours.get());
        let (mut calibration, faults) = from_table(table, unit.hours(day), measuring, progress);
        calibration.hours_per_day = matches!(unit, Unit::Days | Unit::Weeks).then_some(day);
        let is_measured = calibration.projects.iter().any(|project| project.facts.code.is_some());
        let has_size = calibration.columns.iter().any(|column| column.feature().is_size());
        if !faults.is_empty() && !is_measured && !has_size {
            return Err(nothing_measured(table.sheet(), faults.into_iter()));
        }
        Ok(Self { calibration, table: Some(table.summary()), unused_columns: Vec::new(), faults })
    }
}

fn nothing_measured(sheet: &Sheet, reasons: impl Iterator<Item = String>) -> Error {
    const SHOWN: usize = 5;
    let reasons: Vec<_> = reasons.take(SHOWN).collect();
    sheet.error(format!("no repository could be used, so nothing was written:\n  {}", reasons.join("\n  ")))
}
