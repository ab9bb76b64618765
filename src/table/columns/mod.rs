//! What each column of a table of past projects is: the user's word first, then its name, then its values.

pub(super) mod effort;
mod encode;
pub(super) mod guess;
mod leaks;
mod profile;
mod sizes;
mod stated;

pub use effort::names_effort;
pub(super) use {profile::Profile, stated::Stated};

use super::meaning::of_team;
use super::{Encoding, Meaning, Sheet};
use crate::Result;
use encode::Encoded;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sizes::Kind;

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
}

/// Each column's role, and those that models learn from: the sizes, the main one first, then the rest in the table's
/// order.
pub(super) fn understand(
    sheet: &Sheet,
    profiles: &[Profile],
    stated: &Stated,
    (effort_column, effort): (usize, &[f64]),
    notes: &mut Vec<String>,
) -> Result<(Vec<Column>, Vec<Encoded>)> {
    let mut columns: Vec<_> =
        profiles.iter().map(|column| first_look(sheet, column, stated, effort_column)).collect();
    let order = review(&mut columns, profiles, stated, effort);
    notes.extend(kept_leaks(&columns, profiles, stated));
    let encode =
        |&at: &usize| encode::encode(sheet, &profiles[at], columns[at].role, stated.levels.get(&at), notes);
    let features = order.iter().map(encode).collect::<Result<Vec<_>>>()?;
    let mut measured = order.iter().zip(&features).filter(|(_, (input, _))| input.meaning.is_some());
    measured.try_for_each(|(column, _)| sheet.check_remark(*column))?;
    let main = features.first().filter(|(input, _)| input.encoding == Encoding::Size);
    if let Some(row) = main.and_then(|(_, sizes)| sizes.iter().position(|size| *size == 0.0)) {
        return Err(sheet.error_at(
            row,
            order[0],
            "the main size cannot be 0: leave the cell empty if it is not known",
        ));
    }
    Ok((columns, features))
}

/// What a column of numbers measures, and the factor to that unit.
pub(super) fn meaning(sheet: &Sheet, column: usize) -> Option<(Meaning, f64)> {
    let column = Some(Profile::new(sheet, column)).filter(|column| column.numbers > 0)?;
    sizes::meaning(sheet, &column)
        .or_else(|| super::meaning::of_attribute(&column.name, &Encoding::Number, &column.values))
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

/// Amends the guessed roles, and returns the features in the order that models take them.
fn review(columns: &mut [Column], profiles: &[Profile], stated: &Stated, effort: &[f64]) -> Vec<usize> {
    let guessed: Vec<_> = profiles.iter().filter(|column| !stated.is_taken(column.index)).collect();
    settle_repository(columns, &guessed);
    for column in &guessed {
        if let Some(reason) = repeats(column, profiles, columns) {
            leave_out(&mut columns[column.index], Role::Unused, reason);
        }
    }
    let mut sizes = settle_sizes(columns, profiles, stated, effort.len());
    let leaking: Vec<_> = (0..columns.len()).filter(|at| columns[*at].role == Role::Leak).collect();
    for column in guessed.iter().filter(|column| sizes.first() != Some(&column.index)) {
        // Sizes and teams are what effort should follow from, however closely it does.
        let suspect = match columns[column.index].role {
            Role::Size => sizes::kind(&column.name) == Some(Kind::Narrowed),
            role => role == Role::Number && of_team(&column.name).is_none(),
        };
        if let Some(reason) = suspect.then(|| leaks::by_value(column, effort, profiles, &leaking)).flatten() {
            leave_out(&mut columns[column.index], Role::Leak, reason);
        }
    }
    sizes.retain(|at| columns[*at].role == Role::Size);
    sizes.extend(
        (0..columns.len()).filter(|at| columns[*at].role.is_feature() && columns[*at].role != Role::Size),
    );
    sizes
}

fn leave_out(column: &mut Column, role: Role, reason: String) {
    (column.role, column.reason) = (role, reason);
}

/// Keeps one column of repositories, and finds their revisions.
fn settle_repository(columns: &mut [Column], guessed: &[&Profile]) {
    let is_guessed = |at: &usize| guessed.iter().any(|column| column.index == *at);
    let mut found: Vec<_> = (0..columns.len()).filter(|at| columns[*at].role == Role::Repository).collect();
    found.sort_by_key(is_guessed);
    let Some((first, rest)) = found.split_first() else { return };
    let reason = format!("`{}` names the repository", columns[*first].name);
    rest.iter().for_each(|at| leave_out(&mut columns[*at], Role::Unused, reason.clone()));
    if !columns.iter().any(|column| column.role == Role::Revision)
        && let Some(revision) = guessed.iter().find(|column| guess::is_revision(&column.name))
    {
        leave_out(&mut columns[revision.index], Role::Revision, String::new());
    }
}

/// Says so if a column is only a year counted from another start, or the logarithm of a size.
fn repeats(column: &Profile, profiles: &[Profile], columns: &[Column]) -> Option<String> {
    if column.values.len() < 5
        || column.distinct.len() < 3
        || !matches!(columns[column.index].role, Role::Number | Role::Size | Role::Leak)
    {
        return None;
    }
    let others = profiles.iter().filter(|other| other.index != column.index && !other.values.is_empty());
    others.into_iter().find_map(|other| {
        let all = |same: &dyn Fn(f64, f64) -> bool| {
            column.values.iter().zip(&other.values).all(|(x, z)| same(*x, *z))
        };
        let name = &other.name.text;
        match columns[other.index].role {
            Role::Date if all(&|x, z| x - z == column.values[0] - other.values[0]) => {
                Some(format!("it repeats `{name}`"))
            }
            Role::Size
                if all(&|x, z| (x - z.ln()).abs() < 0.06) || all(&|x, z| (x - z.log10()).abs() < 0.06) =>
            {
                Some(format!("it is the logarithm of `{name}`"))
            }
            _ => None,
        }
    })
}

/// The sizes, the main one first.
fn settle_sizes(columns: &mut [Column], profiles: &[Profile], stated: &Stated, rows: usize) -> Vec<usize> {
    let mut found: Vec<_> =
        profiles.iter().filter(|column| columns[column.index].role == Role::Size).collect();
    if !stated.sizes.is_empty() {
        for other in found.iter().filter(|column| !stated.sizes.contains(&column.index)) {
            match stated.features.contains(&other.index) {
                true => columns[other.index].role = Role::Number,
                false => leave_out(&mut columns[other.index], Role::Unused, "you named other sizes".into()),
            }
        }
        return stated.sizes.clone();
    }
    let is_estimate = |column: &Profile| column.name.has(leaks::ESTIMATE) && !stated.is_taken(column.index);
    if !found.iter().all(|column| is_estimate(column)) {
        for estimate in found.extract_if(.., |column| is_estimate(column)) {
            leave_out(
                &mut columns[estimate.index],
                Role::Unused,
                "an estimate, where a measured size is given".into(),
            );
        }
    }
    sizes::sort(&mut found, rows);
    found.iter().map(|column| column.index).collect()
}
