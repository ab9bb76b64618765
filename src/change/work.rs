//! A change as the few numbers that its effort is fitted to.

use super::Status;
use super::charges::{Act, Charge, is_sized};
use super::files::File;
use super::matter::Matter;

/// How much of each sort of work a change holds. Each array has code, tests, prose and configuration.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Work {
    /// Logical lines added or modified.
    pub written: [u64; 4],
    /// Logical lines deleted from files that stay.
    pub deleted: [u64; 4],
    /// Mechanical lines, and files that were deleted or left production.
    pub chores: u64,
    /// The files in which code other than tests was written or deleted.
    pub files: u64,
}

impl Work {
    /// Whether it is more than chores.
    pub fn has_writing(&self) -> bool {
        self.written != [0; 4] || self.deleted != [0; 4]
    }

    pub(super) fn of_file(file: &File, charges: &[Charge]) -> Self {
        let mut work =
            charges.iter().filter(|charge| is_sized(file, charge.act)).map(Self::of_charge).sum::<Self>();
        let code = Matter::Code as usize;
        work.files = u64::from(work.written[code] + work.deleted[code] > 0);
        let is_deleted =
            file.status == Status::Deleted && charges.iter().any(|charge| charge.act == Act::Deleted);
        work.chores += u64::from(file.matter.is_ok() && (is_deleted || file.left_production.is_some()));
        work
    }

    pub(super) fn of_charge(charge: &Charge) -> Self {
        let mut work = Self::default();
        match charge.act {
            Act::Moved => {}
            _ if charge.is_mechanical => work.chores = 1,
            Act::Added | Act::Modified => work.written[charge.matter as usize] = 1,
            Act::Deleted => work.deleted[charge.matter as usize] = 1,
        }
        work
    }
}

impl std::iter::Sum for Work {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            written: std::array::from_fn(|matter| a.written[matter] + b.written[matter]),
            deleted: std::array::from_fn(|matter| a.deleted[matter] + b.deleted[matter]),
            chores: a.chores + b.chores,
            files: a.files + b.files,
        })
    }
}
