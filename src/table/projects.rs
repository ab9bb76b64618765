//! A table of past projects, understood.

use super::cell::is_missing_number;
use super::columns::{self, Profile, Stated, effort, guess};
use super::{Column, Input, Overrides, Role, Row, Sheet, Unit, dates};
use crate::Result;
use crate::history::DAYS_PER_YEAR;
use crate::model::Dataset;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Past projects, at least one. Every list of rows that it gives is in the same order.
#[derive(Debug, Clone)]
pub struct Projects {
    /// The table itself, with a row for each project.
    pub sheet: Sheet,
    pub summary: Summary,
    /// The projects as models take them, with effort in the table's own unit. Rows of one repository are a group.
    pub dataset: Dataset,
    /// A name for each project: its id, else its repository, else its row.
    pub labels: Vec<String>,
    /// The repository that each row names, if it names one.
    pub repositories: Vec<Option<Repository>>,
    /// The column that puts them in time order.
    date: Option<usize>,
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
    /// Works out what each column of `sheet` is. Unfinished projects and rows with no effort are skipped.
    pub fn new(mut sheet: Sheet, overrides: &Overrides) -> Result<Self> {
        let stated = Stated::new(&sheet, overrides)?;
        let at = stated.effort.map_or_else(|| effort::find(&sheet, |column| !stated.is_taken(column)), Ok)?;
        let name = sheet.header[at].clone();
        sheet.skip_continued();
        sheet.skip(&format!("no effort in `{name}`"), |row| is_missing_number(row.raw(at)));
        if sheet.rows.is_empty() {
            return Err(sheet.error(format!("the effort column `{name}` is empty")));
        }
        sheet.skip_unfinished(|column| stated.roles.get(&column) == Some(&Role::Unused))?;
        let efforts = effort::values(&sheet, at)?;
        let effort_unit =
            overrides.effort_unit.map_or_else(|| effort::unit(&sheet, at), |unit| Ok(Some(unit)))?;

        let profiles: Vec<_> = (0..sheet.header.len()).map(|column| Profile::new(&sheet, column)).collect();
        let mut notes = sheet.notes.clone();
        let (columns, features) =
            columns::understand(&sheet, &profiles, &stated, (at, &efforts), &mut notes)?;
        let with =
            |role| profiles.iter().zip(&columns).filter(move |(_, it)| it.role == role).map(|(it, _)| it);
        let ids = with(Role::Id).filter(|id| 10 * id.distinct.len() >= 9 * efforts.len());
        let id = ids.min_by_key(|id| (id.is_numeric(), !id.name.ends("name title")));
        let date = with(Role::Date).min_by_key(|date| guess::date_rank(&date.name));
        let [location, revision] = [Role::Repository, Role::Revision].map(|role| with(role).next());
        let start = location.and(with(Role::Date).find(|date| guess::is_start(&date.name)));
        let end = location.and(with(Role::Date).rfind(|date| guess::is_end(&date.name)));
        notes.extend(end.map(|end| {
            format!(
                "Measured each repository as it stood at `{}`, unless its row has a revision; \
                 ignore that column to measure today's code.",
                end.name.text
            )
        }));
        notes.extend(start.map(|start| {
            format!(
                "Measured only the code written since `{}`; ignore that column to measure all of it.",
                start.name.text
            )
        }));
        let [id, date, location, revision, start, end] =
            [id, date, location, revision, start, end].map(|column| column.map(|column| column.index));
        let label = |row: &Row| {
            let named = [stated.id.or(id), location].into_iter().flatten().find_map(|column| row.get(column));
            named.map_or_else(|| format!("row {}", row.number), str::to_owned)
        };
        let repositories = repositories(&sheet, [location, revision, start, end])?;
        let (inputs, values): (Vec<_>, Vec<_>) = features.into_iter().unzip();
        let features = inputs.iter().map(|input| input.name.clone()).collect();
        Ok(Self {
            labels: sheet.rows.iter().map(label).collect(),
            dataset: dataset(&inputs, &values, efforts, &repositories),
            summary: Summary {
                rows: sheet.rows.len(),
                effort: name,
                effort_unit,
                features,
                inputs,
                columns,
                notes,
            },
            date: stated.date.or(date),
            repositories,
            sheet,
        })
    }

    /// The unit of effort, or an error that asks for it.
    pub fn require_unit(&self) -> Result<Unit> {
        let Summary { effort, effort_unit, .. } = &self.summary;
        let fault = format!(
            "the unit of the effort column `{effort}` is not stated: name one, from seconds to years"
        );
        effort_unit.ok_or_else(|| self.sheet.error(fault).mended_by("effort_unit"))
    }

    /// The text of any column, used or not, with `None` for a missing value.
    pub fn raw(&self, name: &str) -> Result<Vec<Option<&str>>> {
        Ok(self.sheet.texts(self.sheet.require(&[name])?))
    }

    /// A number for each project that grows with its date.
    pub fn times(&self) -> Result<Vec<f64>> {
        let absent = || self.sheet.error("no column holds dates or years: name one").mended_by("date");
        self.sheet.times(self.date.ok_or_else(absent)?)
    }
}

fn repositories(
    sheet: &Sheet,
    [location, revision, start, end]: [Option<usize>; 4],
) -> Result<Vec<Option<Repository>>> {
    let orders = dates::orders(sheet, [start, end]);
    // With no start, all the older code would be set against the project's hours.
    let is_unread = |row: &Row, column| {
        row.get(column).is_some_and(|text| dates::span(text, &orders).is_none())
            && location.and_then(|at| row.path(at)).is_some()
    };
    if let Some(column) = start
        && let Some(row) = sheet.rows.iter().position(|row| is_unread(row, column))
    {
        let text = sheet.rows[row].raw(column);
        return Err(sheet.error_at(row, column, format!("`{text}` is not a date like 2024-03-31")));
    }
    let lengths = lengths(sheet).filter(|_| end.is_none()).unwrap_or_default();
    let named = |(at, row): (usize, &Row)| {
        let revision = revision.and_then(|column| row.get(column)).map(str::to_owned);
        let span = |column: Option<usize>| dates::span(row.raw(column?), &orders);
        let since = span(start).map(|it| it.0);
        let after = || since?.checked_add(jiff::Span::new().try_days((*lengths.get(at)?)?).ok()?).ok();
        // Work that is set off by a start may be followed at once by the next row's.
        let last = |(_, day): (_, jiff::civil::Date)| if since.is_some() { day } else { day.last_of_month() };
        let until = span(end).map(last).or_else(after).filter(|_| revision.is_none());
        Some(Repository { location: row.address(location?)?, revision, until, since })
    };
    Ok(sheet.rows.iter().enumerate().map(named).collect())
}

/// The days that each project lasted, by a column such as `Duration (months)`.
fn lengths(sheet: &Sheet) -> Option<Vec<Option<i64>>> {
    let column = sheet.find(&["duration", "duration months", "duration weeks", "dauer", "durée"])?;
    let days = match sheet.units(column).time? {
        Unit::Weeks => 7.0,
        Unit::Months => DAYS_PER_YEAR / 12.0,
        Unit::Years => DAYS_PER_YEAR,
        // Days may be working days.
        _ => return None,
    };
    Some(sheet.numbers(column).ok()?.into_iter().map(|length| Some((length? * days) as i64)).collect())
}

fn dataset(
    inputs: &[Input],
    values: &[Vec<f64>],
    efforts: Vec<f64>,
    repositories: &[Option<Repository>],
) -> Dataset {
    let rows = (0..efforts.len()).map(|row| values.iter().map(|column| column[row]).collect()).collect();
    let mut first_rows = BTreeMap::new();
    let group = |(row, named): (usize, &Option<Repository>)| {
        named.as_ref().map_or(row, |named| *first_rows.entry(named.location.clone()).or_insert(row))
    };
    let groups = repositories.iter().enumerate().map(group).collect();
    Dataset { features: inputs.iter().map(Input::feature).collect(), rows, effort: efforts, groups }
}
