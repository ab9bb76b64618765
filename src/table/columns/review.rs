//! The rules that compare one column with the others.

use super::profile::Profile;
use super::sizes::{self, Kind};
use super::stated::Stated;
use super::{Column, Role, guess, leaks};
use crate::table::meaning::of_team;

/// Amends the guessed roles, and returns the features in the order that models take them.
pub fn review(columns: &mut [Column], profiles: &[Profile], stated: &Stated, effort: &[f64]) -> Vec<usize> {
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
