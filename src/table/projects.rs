//! A table of past projects, understood.

use super::columns::{self, Understood};
use super::{Column, Input, Overrides, Role, Sheet, Unit, dates};
use crate::Result;
use crate::model::Dataset;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Reads a table of past projects, and works out what each column is.
pub fn import(path: &Path, overrides: &Overrides) -> Result<Projects> {
    Projects::new(Sheet::read(path, overrides)?, overrides)
}

/// Past projects, at least one. Every list of rows that it gives is in the same order.
#[derive(Debug, Clone)]
pub struct Projects {
    sheet: Sheet,
    understood: Understood,
}

/// The repository that a row names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Repository {
    /// A path or a URL, as written.
    pub location: crate::remote::Address,
    /// The revision to measure, if the row gives one.
    pub revision: Option<String>,
    /// Or else the last day of its project, if the row gives that.
    pub until: Option<jiff::civil::Date>,
    /// The first day of its project, if the row gives that. Older code is not the project's.
    pub since: Option<jiff::civil::Date>,
}

/// What was understood of a table, for a report.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Summary {
    /// The number of projects.
    pub rows: usize,
    /// The column of effort.
    pub effort: String,
    /// Its unit, if that is known.
    pub effort_unit: Option<Unit>,
    /// The names of the columns that models learn from, the main size first.
    pub features: Vec<String>,
    /// How each of those is read.
    pub inputs: Vec<Input>,
    /// Every column, in the table's order.
    pub columns: Vec<Column>,
    /// The rows that were skipped, and anything else that the user should check.
    pub notes: Vec<String>,
}

impl Projects {
    /// Works out what each column of `sheet` is.
    pub fn new(mut sheet: Sheet, overrides: &Overrides) -> Result<Self> {
        let understood = columns::understand(&mut sheet, overrides)?;
        Ok(Self { sheet, understood })
    }

    /// The table itself, with a row for each project, for any column's raw values and for errors that name a row.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The projects as models take them, with effort in the table's own unit. Rows of one repository are a group.
    pub fn dataset(&self) -> Dataset {
        let Understood { features, effort, .. } = &self.understood;
        let rows = (0..effort.len()).map(|row| features.iter().map(|feature| feature.values[row]).collect());
        let described = features.iter().map(|feature| feature.input.feature());
        let mut dataset = Dataset::new(described.collect(), rows.collect(), effort.clone());
        let mut first_rows = BTreeMap::new();
        for (row, repository) in self.repositories().into_iter().enumerate() {
            if let Some(repository) = repository {
                dataset.groups[row] = *first_rows.entry(repository.location.to_string()).or_insert(row);
            }
        }
        dataset
    }

    /// How each feature of [`Self::dataset`] is read, in the same order.
    pub fn inputs(&self) -> Vec<Input> {
        self.understood.features.iter().map(|feature| feature.input.clone()).collect()
    }

    /// The unit of effort, if the table or the user gives it.
    pub fn unit(&self) -> Option<Unit> {
        self.understood.unit
    }

    /// The unit of effort, or an error that asks for it.
    pub fn require_unit(&self) -> Result<Unit> {
        self.unit().ok_or_else(|| {
            let name = &self.sheet.header[self.understood.effort_column];
            self.sheet.error(format!(
                "the unit of the effort column `{name}` is not stated: \
                 pass --effort-unit seconds, minutes, hours, days, weeks, months or years"
            ))
        })
    }

    /// A name for each project: its id, else its repository, else its row.
    pub fn labels(&self) -> Vec<String> {
        let columns = [self.understood.id, self.column(Role::Repository)];
        let label = |row: &super::Row| match columns.iter().flatten().find_map(|column| row.get(*column)) {
            Some(label) => label.to_owned(),
            None => format!("row {}", row.number),
        };
        self.sheet.rows.iter().map(label).collect()
    }

    /// The text of any column, used or not, with `None` for a missing value.
    pub fn raw(&self, name: &str) -> Result<Vec<Option<&str>>> {
        Ok(self.sheet.texts(self.sheet.require(&[name])?))
    }

    /// A number for each project that grows with its date: from the column `name`, or else from the best date.
    pub fn times(&self, name: Option<&str>) -> Result<Vec<f64>> {
        let column = name.map(|name| self.sheet.require(&[name])).transpose()?.or(self.understood.date);
        let absent = || self.sheet.error("no column holds dates or years: name one with --date COLUMN");
        self.sheet.times(column.ok_or_else(absent)?)
    }

    /// The repository that each row names, if it names one.
    pub fn repositories(&self) -> Vec<Option<Repository>> {
        let (location, revision) = (self.column(Role::Repository), self.column(Role::Revision));
        let orders = dates::orders(&self.sheet, [self.understood.start, self.understood.end]);
        let named = |row: &super::Row| {
            let location = row.address(location?)?;
            let revision = revision.and_then(|column| row.get(column)).map(str::to_owned);
            let end = self.understood.end.filter(|_| revision.is_none());
            let span = |column: Option<usize>| dates::span(row.raw(column?), &orders);
            let (since, until) = (span(self.understood.start).map(|it| it.0), span(end).map(|it| it.1));
            Some(Repository { location, revision, until, since })
        };
        self.sheet.rows.iter().map(named).collect()
    }

    /// What was understood, for a report.
    pub fn summary(&self) -> Summary {
        let inputs = self.inputs();
        Summary {
            rows: self.sheet.rows.len(),
            effort: self.sheet.header[self.understood.effort_column].clone(),
            effort_unit: self.unit(),
            features: inputs.iter().map(|input| input.name.clone()).collect(),
            inputs,
            columns: self.understood.columns.clone(),
            notes: self.sheet.notes.clone(),
        }
    }

    fn column(&self, role: Role) -> Option<usize> {
        self.understood.columns.iter().position(|column| column.role == role)
    }
}
