//! What each column of a table of past projects is: the user's word first, then its name, then its values.

mod effort;
mod encode;
mod guess;
mod leaks;
mod profile;
mod review;
mod sizes;
mod stated;

pub use effort::names_effort;
pub(super) use encode::Encoded;
pub(super) use guess::is_end;

use super::cell::is_missing_number;
use super::{Encoding, Meaning, Overrides, Sheet, Unit};
use crate::Result;
use profile::Profile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use stated::Stated;

/// What a column was taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// What models predict.
    Effort,
    /// A size.
    Size,
    /// Any other number to learn from.
    Number,
    /// Words with an order.
    Rating,
    /// Names or codes with no order.
    Category,
    /// The path or URL of a project's repository.
    Repository,
    /// The revision of that repository.
    Revision,
    /// A name or number that identifies something.
    Id,
    /// A date or a year.
    Date,
    /// Left out because it gives the effort away.
    Leak,
    /// Left out for another reason.
    Unused,
}

/// One column of the table, as it was understood.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Column {
    /// Its name in the table.
    pub name: String,
    /// What it was taken for.
    pub role: Role,
    /// Why it is left out. Empty if it is not.
    pub reason: String,
    /// How many rows have no value in it.
    pub missing: usize,
}

impl Role {
    /// Whether models learn from such a column.
    pub fn is_feature(self) -> bool {
        matches!(self, Self::Size | Self::Number | Self::Rating | Self::Category)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Effort => "the effort",
            Self::Size => "a size",
            Self::Number => "a number",
            Self::Rating => "a rating",
            Self::Category => "a category",
            Self::Repository => "the repository",
            Self::Revision => "the revision",
            Self::Id => "an id",
            Self::Date => "a date",
            Self::Leak | Self::Unused => "a column to ignore",
        }
    }
}

/// Everything that was worked out about a table.
#[derive(Debug, Clone)]
pub(super) struct Understood {
    pub columns: Vec<Column>,
    pub effort_column: usize,
    pub effort: Vec<f64>,
    pub unit: Option<Unit>,
    /// The sizes, the main one first, then the other features in the table's order.
    pub features: Vec<Encoded>,
    pub id: Option<usize>,
    pub date: Option<usize>,
    /// The day on which each project ended, which decides how much of its repository is measured.
    pub end: Option<usize>,
    /// The same for the day on which it began.
    pub start: Option<usize>,
}

/// Unfinished projects and rows with no effort are taken out of `sheet`, and its notes say so.
pub(super) fn understand(sheet: &mut Sheet, overrides: &Overrides) -> Result<Understood> {
    let stated = Stated::new(sheet, overrides)?;
    let effort_column =
        stated.effort.map_or_else(|| effort::find(sheet, |column| !stated.is_taken(column)), Ok)?;
    sheet.skip_continued();
    let name = sheet.header[effort_column].clone();
    sheet.skip(&format!("no effort in `{name}`"), |row| is_missing_number(row.raw(effort_column)));
    if sheet.rows.is_empty() {
        return Err(sheet.error(format!("the effort column `{name}` is empty")));
    }
    sheet.skip_unfinished(|column| stated.roles.get(&column) == Some(&Role::Unused))?;
    let effort = effort::values(sheet, effort_column)?;
    let unit =
        overrides.effort_unit.map_or_else(|| effort::unit(sheet, effort_column), |unit| Ok(Some(unit)))?;
    let profiles: Vec<_> = (0..sheet.header.len()).map(|column| Profile::new(sheet, column)).collect();
    let mut columns: Vec<_> =
        profiles.iter().map(|column| first_look(sheet, column, &stated, effort_column)).collect();
    let order = review::review(&mut columns, &profiles, &stated, &effort);
    let mut notes = kept_leaks(&columns, &profiles, &stated);
    let encode = |&at: &usize| {
        encode::encode(sheet, &profiles[at], columns[at].role, stated.levels.get(&at), &mut notes)
    };
    let features = order.iter().map(encode).collect::<Result<Vec<_>>>()?;
    if let Some((main, &column)) = features.first().zip(order.first()) {
        check_main_size(sheet, column, main)?;
    }
    let with = |role: Role| {
        let columns = &columns;
        profiles.iter().filter(move |column| columns[column.index].role == role)
    };
    let ids = with(Role::Id).filter(|id| 10 * id.distinct.len() >= 9 * effort.len());
    let id = ids.min_by_key(|id| (id.is_numeric(), !id.name.ends("name title")));
    let date = with(Role::Date).min_by_key(|date| guess::date_rank(&date.name));
    let end = with(Role::Repository).next().and(with(Role::Date).rfind(|date| guess::is_end(&date.name)));
    notes.extend(end.map(|end| {
        format!(
            "Measured each repository as it stood in the month of `{}`, unless its row has a revision; \
             --ignore that column to measure today's code.",
            end.name.text
        )
    }));
    let start = with(Role::Repository).next().and(with(Role::Date).find(|date| guess::is_start(&date.name)));
    notes.extend(start.map(|start| {
        format!(
            "Measured only the code written since `{}`; --ignore that column to measure all of it.",
            start.name.text
        )
    }));
    let [id, date, start, end] = [id, date, start, end].map(|column| column.map(|column| column.index));
    sheet.notes.extend(notes);
    let (id, date) = (stated.id.or(id), stated.date.or(date));
    Ok(Understood { columns, effort_column, effort, unit, features, id, date, end, start })
}

/// What a column of numbers measures, and the factor to that unit.
pub(super) fn meaning(sheet: &Sheet, column: usize) -> Option<(Meaning, f64)> {
    let column = Some(Profile::new(sheet, column)).filter(|column| column.numbers > 0)?;
    sizes::meaning(sheet, &column)
        .or_else(|| super::meaning::of_attribute(&column.name, &Encoding::Number, &column.values))
}

fn check_main_size(sheet: &Sheet, column: usize, main: &Encoded) -> Result<()> {
    let zero =
        main.values.iter().position(|size| *size == 0.0).filter(|_| main.input.encoding == Encoding::Size);
    let fault = "the main size cannot be 0: leave the cell empty if it is not known";
    zero.map_or(Ok(()), |row| Err(sheet.error_at(row, column, fault)))
}

/// A column's role before it is compared with the others.
fn first_look(sheet: &Sheet, column: &Profile, stated: &Stated, effort: usize) -> Column {
    let (at, rows) = (column.index, sheet.rows.len());
    let nominal = sheet.nominal.contains(&at);
    let (role, reason) = match stated.roles.get(&at) {
        _ if at == effort => (Role::Effort, String::new()),
        Some(Role::Unused) => (Role::Unused, "you left it out".into()),
        Some(role) => (*role, String::new()),
        None if stated.features.contains(&at) => (guess::usable(column, nominal), String::new()),
        None if stated.id == Some(at) => (Role::Id, String::new()),
        None if stated.date == Some(at) => (Role::Date, String::new()),
        None => match guess::role(column, rows, nominal) {
            (role, _) if role.is_feature() && !stated.features.is_empty() => {
                (Role::Unused, "it is not among the features that you named".into())
            }
            guessed => guessed,
        },
    };
    Column { name: column.name.text.clone(), role, reason, missing: rows - column.filled }
}

/// A caution for each column that is used only because the user said so.
fn kept_leaks(columns: &[Column], profiles: &[Profile], stated: &Stated) -> Vec<String> {
    let kept = profiles
        .iter()
        .filter(|column| stated.is_taken(column.index) && columns[column.index].role.is_feature());
    let caution = |column: &Profile| match guess::role(column, column.filled, false) {
        (Role::Leak, reason) => {
            Some(format!("Used `{}` as you asked, though it looks like {reason}.", column.name.text))
        }
        _ => None,
    };
    kept.filter_map(caution).collect()
}
