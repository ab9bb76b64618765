//! What a column's name and cells look like, gathered once for every rule.

use crate::table::dates::is_date;
use crate::table::input::level_key;
use crate::table::names::Name;
use crate::table::ratings::Scale;
use crate::table::{Row, Sheet};
use rustc_hash::FxHashSet;

/// How many different values are looked at to tell what a column of text holds.
const SAMPLE: usize = 200;

pub struct Profile<'a> {
    pub index: usize,
    pub name: Name,
    /// How many cells are not missing.
    pub filled: usize,
    /// How many cells are numbers.
    pub numbers: usize,
    /// The different values, each in its first spelling.
    pub distinct: Vec<&'a str>,
    /// Every row's number or NaN, if the column reads as numbers. Else empty.
    pub values: Vec<f64>,
}

impl<'a> Profile<'a> {
    pub fn new(sheet: &'a Sheet, index: usize) -> Self {
        let name = Name::new(&sheet.header[index]);
        let text = if name.has("repository repo path") { Row::path } else { Row::get };
        let texts: Vec<_> = sheet.rows.iter().filter_map(|row| text(row, index)).collect();
        let (mut spellings, mut seen) = (FxHashSet::default(), FxHashSet::default());
        let values = sheet.numbers(index).unwrap_or_default();
        let numbers = match values.len() {
            0 => sheet.rows.iter().filter(|row| row.cells[index].is_number()).count(),
            _ => values.iter().flatten().count(),
        };
        Self {
            index,
            name,
            filled: texts.len(),
            numbers,
            distinct: texts
                .into_iter()
                .filter(|text| spellings.insert(*text) && seen.insert(level_key(text)))
                .collect(),
            values: values.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect(),
        }
    }

    /// Whether it is meant to hold numbers. Any text in it is then a slip.
    pub fn is_numeric(&self) -> bool {
        self.numbers > 0 && 3 * self.numbers >= self.filled
    }

    pub fn known(&self) -> impl Iterator<Item = f64> {
        self.values.iter().copied().filter(|value| !value.is_nan())
    }

    /// Whether it holds whole numbers from `low` to `high`, and nothing else.
    pub fn is_whole(&self, low: f64, high: f64) -> bool {
        self.known().next().is_some()
            && self.known().all(|value| value.fract() == 0.0 && (low..=high).contains(&value))
    }

    /// Whether most of its different values pass `test`.
    pub fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        2 * self.sample().iter().filter(|text| test(text)).count() > self.sample().len()
    }

    pub fn holds_dates(&self) -> bool {
        self.mostly(is_date)
    }

    /// The scale of its words. A stray word among three or more ratings is taken for a slip, to be refused.
    pub fn scale(&self) -> Option<&'static Scale> {
        if self.is_numeric() {
            return None;
        }
        let (scale, held) = Scale::best(self.sample(), self.name.has("size"));
        let all = self.sample().len();
        (held > 0 && held == all || held > 2 && held + 1 == all).then_some(scale)
    }

    fn sample(&self) -> &[&'a str] {
        &self.distinct[..self.distinct.len().min(SAMPLE)]
    }
}
