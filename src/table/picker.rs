//! Taking the columns of a table one by one, and naming those that are left.

use super::{Meaning, Sheet, columns};
use crate::Result;

/// A sheet's columns, each of which serves once.
pub struct Picker<'a> {
    pub sheet: &'a Sheet,
    taken: Vec<bool>,
    /// What each column measures, as in a table of past projects, with the factor to that unit.
    meanings: Vec<Option<(Meaning, f64)>>,
}

impl<'a> Picker<'a> {
    pub fn new(sheet: &'a Sheet) -> Self {
        let meanings = (0..sheet.header.len()).map(|column| columns::meaning(sheet, column)).collect();
        Self { sheet, taken: vec![false; sheet.header.len()], meanings }
    }

    /// The free column with the earliest of `names`.
    pub fn take(&mut self, names: &[&str]) -> Option<usize> {
        let sheet = self.sheet;
        self.first_free(names.iter().filter_map(|name| sheet.find(&[name])))
    }

    /// The free column with the earliest of `names`, or else the first that measures `meaning`.
    pub fn take_or(&mut self, names: &[&str], meaning: Option<Meaning>) -> Option<usize> {
        let measures =
            |column: &usize| self.meanings[*column].is_some_and(|(found, _)| Some(found) == meaning);
        let columns: Vec<_> = (0..self.taken.len()).filter(measures).collect();
        self.take(names).or_else(|| self.first_free(columns))
    }

    /// A column's numbers in the unit of what it measures, so KLOC as lines and a percentage as a share.
    pub fn quantities(&self, column: usize) -> Result<Vec<Option<f64>>> {
        let factor = self.meanings[column].map_or(1.0, |(_, factor)| factor);
        Ok(self.sheet.numbers(column)?.into_iter().map(|value| Some(value? * factor)).collect())
    }

    /// The names of the columns that hold a value and were not taken, so that a misspelt one is noticed.
    pub fn unused(&self) -> Vec<String> {
        let is_filled = |column: &usize| self.sheet.rows.iter().any(|row| row.get(*column).is_some());
        let free = (0..self.taken.len()).filter(|column| !self.taken[*column]);
        free.filter(is_filled).map(|column| self.sheet.header[column].clone()).collect()
    }

    fn first_free(&mut self, columns: impl IntoIterator<Item = usize>) -> Option<usize> {
        columns.into_iter().find(|&column| !std::mem::replace(&mut self.taken[column], true))
    }
}
