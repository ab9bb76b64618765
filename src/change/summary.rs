//! Adding up the charges by file, language and role.

use super::charges::{Charge, is_sized};
use super::files::File;
use super::{Amount, FileChange, Free, Group, Points, Status};
use crate::backfire::Ratios;
use crate::count::{Language, Role};
use crate::source::path;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The running totals of a change.
#[derive(Default)]
pub struct Totals {
    /// The lines that make its size.
    pub lines: u64,
    pub change: Amount,
    pub points: Points,
    pub roles: BTreeMap<Role, Amount>,
    groups: BTreeMap<(Language, Role), (Amount, Points)>,
}

impl Totals {
    /// Adds a file of the folder `prefix`, and returns its own entry.
    pub fn add(&mut self, file: &File, charges: &[Charge], prefix: &str, ratios: &Ratios) -> FileChange {
        let (mut lines, mut function_points) = (Amount::default(), Points::default());
        for charge in charges {
            let (amount, is_sized) = (charge.amount(), is_sized(file, charge.act));
            let each = if charge.role == Role::Production {
                ratios.ratio(charge.language).lines_per_point.recip()
            } else {
                0.0
            };
            let [added, modified, deleted] =
                [amount.added, amount.modified, amount.deleted].map(|lines| lines as f64 * each);
            let points = Points { added, modified, deleted, total: if is_sized { each } else { 0.0 } };
            lines += amount;
            function_points += points;
            let group = self.groups.entry((charge.language, charge.role)).or_default();
            group.0 += amount;
            group.1 += points;
            *self.roles.entry(charge.role).or_default() += amount;
            self.change += if is_of_code(charge.role) { amount } else { Amount::default() };
            self.lines += u64::from(is_sized);
        }
        self.points += function_points;
        FileChange {
            path: path::join(prefix, &file.path),
            from: file.from.as_ref().map(|from| path::join(prefix, from)),
            status: file.status,
            language: file.count.as_ref().map(|count| count.language),
            role: file.count.as_ref().map(|count| count.role),
            lines,
            function_points,
            free: file.matter.err().or_else(|| why_free(file, lines)),
            left_production: file.left_production.clone(),
        }
    }

    /// Code first, and then the most lines first.
    pub fn groups(&self) -> Vec<Group> {
        let group =
            |(&(language, role), &(lines, function_points))| Group { language, role, lines, function_points };
        let mut groups: Vec<_> = self.groups.iter().map(group).collect();
        groups.sort_by_key(|group| (!is_of_code(group.role), Reverse(group.lines.changed())));
        groups
    }
}

fn is_of_code(role: Role) -> bool {
    matches!(role, Role::Production | Role::Test | Role::Example)
}

/// Why a compared file costs nothing, if it does not.
fn why_free(file: &File, lines: Amount) -> Option<Free> {
    let (old, new) = (&file.pair.old, &file.pair.new);
    Some(match file.status {
        _ if lines.changed() > 0 || file.left_production.is_some() => return None,
        Status::Renamed => Free::Renamed,
        _ if old.has_moves() || new.has_moves() => Free::Moved,
        Status::Added | Status::Deleted => Free::Empty,
        Status::Modified if old.code.comments != new.code.comments => Free::Comments,
        Status::Modified => Free::Reformatted,
    })
}
