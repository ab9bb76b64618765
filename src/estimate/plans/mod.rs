//! A table of planned projects, estimated row by row.

mod rows;

use super::sum::{self, Correlation, Part};
use super::{Estimate, Estimator};
use crate::Result;
use crate::count::Language;
use crate::quantity::Forecast;
use crate::table::{Overrides, Sheet};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Each estimate takes a few kilobytes and milliseconds.
const MOST_PLANS: usize = 10_000;

/// The estimates of planned projects.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Plans {
    /// The table's file.
    pub source: String,
    /// An estimate for each row.
    pub projects: Vec<Estimate>,
    /// The sum of their means.
    pub total: Expected,
    /// The hours of them all, as projects of one organisation whose errors partly cancel.
    pub together: Forecast,
    /// The columns that mean nothing to the calibration.
    pub unused_columns: Vec<String>,
    /// The rows that were skipped, such as a title or a total, and the values that were not used.
    pub notes: Vec<String>,
}

/// A sum of means, which unlike medians add up.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Expected {
    /// In hours.
    pub hours: f64,
    /// In person-days.
    pub person_days: f64,
    /// In money, if there is a rate.
    pub cost: Option<f64>,
}

impl Plans {
    /// A row's cells override the estimator's settings. `language` is that of lines in a row that names none.
    pub fn estimate(
        estimator: &Estimator,
        path: &Path,
        layout: &Overrides,
        language: Option<Language>,
    ) -> Result<Self> {
        let mut sheet = Sheet::read(path, layout)?;
        if sheet.rows.len() > MOST_PLANS {
            return Err(sheet.error(format!("it has more than the limit of {MOST_PLANS} planned projects")));
        }
        sheet.skip_continued();
        sheet.skip_cancelled()?;
        let rows::Rows { plans, unused_columns, notes } = rows::read(&sheet, estimator, language)?;
        let estimate = |(plan, row): (rows::Plan, &crate::table::Row)| {
            let found = estimator.stating(plan.stated).and_then(|it| it.predict(&plan.name, &plan.size));
            found.map_err(|cause| sheet.error(format!("row {}: {cause}", row.number)))
        };
        let mut rows = plans.into_iter().zip(&sheet.rows);
        // The first row fits the models that most of the others need too.
        let mut found: Vec<_> = rows.next().map(estimate).into_iter().collect();
        found.par_extend(rows.collect::<Vec<_>>().into_par_iter().map(estimate));
        let projects = found.into_iter().collect::<Result<Vec<_>>>()?;
        let efforts = projects.iter().filter_map(|project| project.effort);
        let total = Expected {
            hours: efforts.clone().map(|effort| effort.hours.mean).sum(),
            person_days: efforts.map(|effort| effort.person_days.mean).sum(),
            cost: projects.iter().map(|project| Some(project.cost.as_ref()?.amount.mean)).sum(),
        };
        let parts = projects.iter().filter_map(|project| project.effort.as_ref());
        let parts: Vec<_> = parts.map(|effort| Part::new(effort.hours, effort, "")).collect();
        let together = sum::total(&parts, Correlation::of(&projects));
        let source = sheet.path.display().to_string();
        Ok(Self {
            source,
            projects,
            total,
            together,
            unused_columns,
            notes: [sheet.notes.clone(), notes].concat(),
        })
    }
}
