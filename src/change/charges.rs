//! The changed statements of each file, and the sort of work that each is.

use super::code::Class;
use super::compare::Fate;
use super::files::{File, is_work};
use super::{Amount, Status};
use crate::count::{Language, Role};
use rustc_hash::FxHashSet;

/// What was done to a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Act {
    Added,
    Modified,
    Deleted,
    Moved,
}

/// One changed statement.
#[derive(Debug, Clone, Copy)]
pub struct Charge {
    /// Its unit: in the old version if it was deleted, else in the new.
    pub unit: usize,
    pub act: Act,
    pub language: Language,
    pub role: Role,
    /// Whether an editor does it unasked: an import, or an edit made before, as in renaming a symbol.
    pub is_mechanical: bool,
}

impl Charge {
    pub fn amount(&self) -> Amount {
        let is = |act| u64::from(self.act == act);
        Amount {
            added: is(Act::Added),
            modified: is(Act::Modified),
            deleted: is(Act::Deleted),
            moved: is(Act::Moved),
        }
    }
}

/// The charges of each file.
pub fn of(files: &[File]) -> Vec<Vec<Charge>> {
    let mut edits = FxHashSet::default();
    files.iter().map(|file| of_file(file, &mut edits)).collect()
}

fn of_file(file: &File, edits: &mut FxHashSet<u64>) -> Vec<Charge> {
    let Some(count) = &file.count else { return Vec::new() };
    let (old, new) = (&file.pair.old, &file.pair.new);
    let deleted = old.unmatched().map(|unit| (unit, &old.code.units[unit], Act::Deleted, None));
    let others =
        new.fates.iter().zip(&new.code.units).enumerate().filter_map(|(index, (fate, unit))| match *fate {
            Fate::Kept(_) | Fate::Recut => None,
            Fate::Unmatched => Some((index, unit, Act::Added, None)),
            Fate::Edited(edit) => Some((index, unit, Act::Modified, Some(edit))),
            Fate::Displaced => Some((index, unit, Act::Modified, None)),
            Fate::Moved => Some((index, unit, Act::Moved, None)),
        });
    let statements = others.chain(deleted).filter(|(_, unit, ..)| unit.counts);
    let charges = statements.map(|(index, unit, act, edit)| {
        let role = count.role_of(unit.language, unit.test);
        let is_repeat = is_work(role) && edit.is_some_and(|edit| edit != 0 && !edits.insert(edit));
        Charge {
            unit: index,
            act,
            language: unit.language,
            role,
            is_mechanical: is_repeat || unit.class == Class::Import,
        }
    });
    charges.collect()
}

/// Whether the charge adds to the size of the change. Deleting a whole file does not.
pub fn is_sized(file: &File, charge: &Charge) -> bool {
    is_work(charge.role) && charge.act != Act::Moved && file.status != Status::Deleted
}
