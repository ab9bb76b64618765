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

use super::cell::is_missing_number;
use super::{Overrides, Row, Sheet, Unit};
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
}

/// Rows with no effort are taken out of `sheet`, and its notes say so.
pub(super) fn understand(sheet: &mut Sheet, overrides: &Overrides) -> Result<Understood> {
    let stated = Stated::new(sheet, overrides)?;
    let effort_column =
        stated.effort.map_or_else(|| effort::find(sheet, |column| !stated.is_taken(column)), Ok)?;
    drop_unfinished(sheet, effort_column)?;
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
    if let Some((main, &column)) =
        features.first().zip(order.first()).filter(|(_, at)| columns[**at].role == Role::Size)
        && let Some(row) = main.values.iter().position(|size| *size == 0.0)
    {
        return Err(sheet.error_at(
            row,
            column,
            "the main size cannot be 0: leave the cell empty if it is not known",
        ));
    }
    let with =
        |role: Role| profiles.iter().filter(|column| columns[column.index].role == role).collect::<Vec<_>>();
    let ids = with(Role::Id).into_iter().filter(|id| 10 * id.distinct.len() >= 9 * effort.len());
    let id =
        stated.id.or(ids.min_by_key(|id| (id.is_numeric(), !id.name.ends("name title"))).map(|id| id.index));
    let date = stated
        .date
        .or(with(Role::Date).iter().min_by_key(|date| guess::date_rank(&date.name)).map(|date| date.index));
    sheet.notes.extend(notes);
    Ok(Understood { columns, effort_column, effort, unit, features, id, date })
}

fn drop_unfinished(sheet: &mut Sheet, effort: usize) -> Result<()> {
    let dropped: Vec<_> =
        sheet.rows.extract_if(.., |row| is_missing_number(row.raw(effort))).map(|row| row.number).collect();
    let name = &sheet.header[effort];
    if sheet.rows.is_empty() {
        return Err(sheet.error(format!("the effort column `{name}` is empty")));
    }
    if !dropped.is_empty() {
        sheet.notes.push(format!("Skipped {}: no effort in `{name}`.", Row::list(&dropped)));
    }
    Ok(())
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
