//! What became of each statement: kept, moved, modified, added or deleted.
//!
//! The surest matches are made first: whole definitions, then each file's statements in order, then
//! functions and runs that moved, and last the statements that only resemble each other.

mod edits;
mod moves;
mod relocations;
mod sequence;
#[cfg(test)]
mod tests;

use crate::syntax::Code;
use rayon::prelude::*;

/// What became of a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    /// It has no counterpart: an old one is deleted, and a new one added.
    Unmatched,
    /// It is the same as this unit of the file's other version.
    Kept(usize),
    /// It says the same as before, though its statements are cut differently.
    Recut,
    /// It stands elsewhere, unchanged.
    Moved,
    /// It is edited. Edits that swap the same tokens have the same number.
    Edited(u64),
    /// It is unchanged, but runs at another point or in another block.
    Displaced,
}

/// One version of a file, with a fate for each unit.
#[derive(Debug, Default)]
pub struct Side {
    pub code: Code,
    pub fates: Vec<Fate>,
}

/// The two versions of a file. That of an added or deleted file has an empty side.
#[derive(Debug, Default)]
pub struct Pair {
    pub old: Side,
    pub new: Side,
    /// The stretches where the two differ.
    hunks: Vec<Hunk>,
}

/// Old units, and the new ones that stand in their place.
#[derive(Debug, Default)]
struct Hunk {
    old: Vec<usize>,
    new: Vec<usize>,
}

impl Side {
    fn new(code: Code) -> Self {
        Self { fates: vec![Fate::Unmatched; code.units.len()], code }
    }

    pub fn unmatched(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.fates.len()).filter(|&unit| self.is_unmatched(unit))
    }

    /// Whether any of its code has moved, between files or within this one.
    pub fn has_moves(&self) -> bool {
        let kept = self
            .fates
            .iter()
            .filter_map(|fate| if let Fate::Kept(other) = fate { Some(other) } else { None });
        self.fates.contains(&Fate::Moved) || !kept.is_sorted()
    }

    fn is_unmatched(&self, unit: usize) -> bool {
        self.fates.get(unit) == Some(&Fate::Unmatched)
    }

    fn settle(&mut self, units: &[usize], fate: Fate) {
        units.iter().for_each(|&unit| self.fates[unit] = fate);
    }
}

impl Pair {
    pub fn new(old: Code, new: Code) -> Self {
        Self { old: Side::new(old), new: Side::new(new), hunks: Vec::new() }
    }

    fn keep(&mut self, old: usize, new: usize) {
        (self.old.fates[old], self.new.fates[new]) = (Fate::Kept(new), Fate::Kept(old));
    }
}

/// Settles the fates in files between which code may have moved.
pub fn compare(pairs: &mut [&mut Pair]) {
    pairs.par_iter_mut().for_each(|pair| moves::definitions_within(pair));
    moves::definitions_between(pairs);
    pairs.par_iter_mut().for_each(|pair| sequence::align(pair));
    relocations::find(pairs);
    moves::runs(pairs);
    pairs.par_iter_mut().for_each(|pair| edits::find(pair));
}
