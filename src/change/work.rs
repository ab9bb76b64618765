//! A change as the few numbers that its effort is fitted to.

use super::Status;
use super::charges::{Act, Charge, is_sized};
use super::files::File;
use crate::count::Role;

/// How much of each sort of work a change holds.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Work {
    /// Logical lines added or modified: outside tests, and in them.
    pub written: [u64; 2],
    /// Logical lines deleted from files that stay: outside tests, and in them.
    pub deleted: [u64; 2],
    /// Imports, repeats of an edit, and files that were deleted or left production.
    pub chores: u64,
    /// The files in which anything but tests was written or deleted.
    pub files: u64,
}

impl Work {
    /// Whether it is more than chores.
    pub fn has_code(&self) -> bool {
        self.written != [0; 2] || self.deleted != [0; 2]
    }

    pub(super) fn of_file(file: &File, charges: &[Charge]) -> Self {
        let mut work =
            charges.iter().filter(|charge| is_sized(file, charge)).map(Self::of_charge).sum::<Self>();
        work.files = u64::from(work.written[0] + work.deleted[0] > 0);
        let is_deleted =
            file.status == Status::Deleted && charges.iter().any(|charge| charge.act == Act::Deleted);
        work.chores += u64::from(file.free.is_none() && (is_deleted || file.left_production.is_some()));
        work
    }

    pub(super) fn of_charge(charge: &Charge) -> Self {
        let mut work = Self::default();
        let kind = usize::from(charge.role == Role::Test);
        match charge.act {
            Act::Moved => {}
            _ if charge.is_mechanical => work.chores = 1,
            Act::Added | Act::Modified => work.written[kind] = 1,
            Act::Deleted => work.deleted[kind] = 1,
        }
        work
    }
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            written: [0, 1].map(|kind| a.written[kind] + b.written[kind]),
            deleted: [0, 1].map(|kind| a.deleted[kind] + b.deleted[kind]),
            chores: a.chores + b.chores,
            files: a.files + b.files,
        })
    }
}
