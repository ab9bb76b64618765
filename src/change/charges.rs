//! The changed statements of each file, and the sort of work that each is.

use super::compare::Fate;
use super::files::File;
use super::writing::{Writing, is_changelog};
use super::{Amount, Status};
use crate::count::{Language, Role};
use crate::syntax::Class;
use rustc_hash::FxHashSet;

/// What was done to a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    pub writing: Writing,
    /// Whether a tool does it unasked: an import, or an edit made before, as in renaming a symbol. In docs and
    /// configuration, also a line written before, a new version number, an entry in a changelog, and
    /// a deleted sentence.
    pub is_mechanical: bool,
    /// Whether it adds to the size of the change. Moving a statement does not, nor does deleting a whole file.
    pub is_sized: bool,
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

/// Each file with its charges.
pub fn charged(files: Vec<File>) -> Vec<(Vec<Charge>, File)> {
    let mut done = FxHashSet::default();
    files.into_iter().map(|file| (in_file(&file, &mut done), file)).collect()
}

/// `done` holds a hash of each edit, and of each line of docs and configuration, that has been charged.
fn in_file(file: &File, done: &mut FxHashSet<(Act, u64)>) -> Vec<Charge> {
    let (Some(count), Ok(writing)) = (&file.count, file.writing) else { return Vec::new() };
    let (old, new) = (&file.pair.old, &file.pair.new);
    let is_log = writing == Writing::Prose && is_changelog(&file.entry.path);
    let edited =
        (0..old.fates.len()).filter(|&unit| !writing.is_code() && matches!(old.fates[unit], Fate::Edited(_)));
    let wordings: FxHashSet<_> = edited.map(|unit| old.code.wording(unit)).collect();

    let written = new.fates.iter().enumerate().filter_map(|(index, fate)| match *fate {
        Fate::Kept(_) | Fate::Recut => None,
        Fate::Unmatched => Some((new, index, Act::Added)),
        Fate::Edited(_) | Fate::Displaced => Some((new, index, Act::Modified)),
        Fate::Moved => Some((new, index, Act::Moved)),
    });
    let changed = written.chain(old.unmatched().map(|index| (old, index, Act::Deleted)));
    let charges =
        changed.filter(|(side, index, _)| side.code.units[*index].counts).map(|(side, index, act)| {
            let unit = &side.code.units[index];
            let role = count.role_of(unit.language, unit.test);
            let is_sized = act != Act::Moved && file.entry.status != Status::Deleted;
            let is_routine = match side.fates[index] {
                Fate::Edited(_) if !wordings.is_empty() && wordings.contains(&new.code.wording(index)) => {
                    true
                }
                Fate::Edited(edit) => edit != 0 && !done.insert((act, edit)),
                _ => !writing.is_code() && is_sized && !done.insert((act, unit.fingerprint)),
            };
            let is_cut = writing == Writing::Prose && act == Act::Deleted;
            let is_mechanical = is_routine || is_log || is_cut || unit.class == Class::Import;
            Charge {
                unit: index,
                act,
                language: unit.language,
                role,
                writing: writing.of_line(role),
                is_mechanical,
                is_sized,
            }
        });
    charges.collect()
}
