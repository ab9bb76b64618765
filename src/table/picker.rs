//! Taking the columns of a table one by one, and naming those that are left.

use super::meaning::of_team;
use super::names::{Name, key, stem, words};
use super::{Input, Meaning, Sheet, Unit, Units, columns};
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

    /// A column's numbers in the unit of what it measures, so KLOC as lines and a percentage as a share. A remark or
    /// a cell that makes it a time, a rate or money is refused, unless the name itself does.
    pub fn quantities(&self, column: usize) -> Result<Vec<Option<f64>>> {
        let (name, units) = (&self.sheet.header[column], self.sheet.units(column));
        self.sheet.check_remark(column)?;
        let plain = Units::read(stem(name));
        let is_age = matches!(self.meanings[column], Some((Meaning::AgeYears, _)));
        let is_monthly_team =
            units.is_rate && units.time == Some(Unit::Months) && of_team(&Name::new(stem(name))).is_some();
        let times = |text| words(text).iter().filter(|word| Unit::of_word(word).is_some()).count();
        let is_timed = units.time.is_some() && units.time != plain.time
            || units.is_rate && times(name) > times(stem(name));
        if is_timed && !is_age && !is_monthly_team || units.currency != plain.currency {
            return Err(self.sheet.wrong_unit(column, "is in a unit that does not fit it"));
        }
        let values = self.sheet.numbers(column)?;
        let is_percent = name.contains('%') && values.iter().flatten().any(|value| *value > 1.0);
        let scale = if is_percent { 0.01 } else { units.scale };
        let factor = self.meanings[column].map_or(scale, |(_, factor)| factor);
        Ok(values.into_iter().map(|value| Some(value? * factor)).collect())
    }

    /// A column's numbers in the unit of `input`, a column of past projects with about the same name.
    pub fn quantities_as(&self, column: usize, input: &Input) -> Result<Vec<f64>> {
        let (own, past) = (self.sheet.units(column), Units::read(&input.name));
        let is_same = key(&self.sheet.header[column]) == key(&input.name);
        if !is_same && input.meaning.is_some() && self.meanings[column].map(|it| it.0) == input.meaning {
            let encode = |value: Option<f64>| value.map_or(f64::NAN, |it| input.encode_quantity(it));
            return Ok(self.quantities(column)?.into_iter().map(encode).collect());
        }
        let differs = own.time.zip(past.time).is_some_and(|(own, past)| own != past)
            || !is_same && (own.scale != past.scale || own.time.is_some() && past.time.is_none());
        if differs {
            return Err(self
                .sheet
                .wrong_unit(column, &format!("is not in the unit of the calibration's `{}`", input.name)));
        }
        input.encoding.encode_column(self.sheet, column)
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
