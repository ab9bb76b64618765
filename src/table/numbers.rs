//! A column as numbers. The decimal mark is decided by the column, then by the table.

use super::cell::{Written, is_missing_number};
use super::names::key;
use super::{Sheet, Unit};
use crate::Result;
use serde::{Deserialize, Serialize};

/// The mark between a number's whole part and its fraction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Decimal {
    /// 1,234.5
    #[serde(alias = ".")]
    #[cfg_attr(feature = "cli", value(aliases = [".", "dot"]))]
    Point,
    /// 1.234,5
    #[serde(alias = ",")]
    #[cfg_attr(feature = "cli", value(alias = ","))]
    Comma,
}

impl Sheet {
    /// A column as numbers, with `None` for a missing value. `50%` is 0.5.
    pub fn numbers(&self, column: usize) -> Result<Vec<Option<f64>>> {
        self.check_units(column)?;
        let mut decimal = self.decimal;
        let mut values = Vec::with_capacity(self.rows.len());
        for (row, cell) in self.rows.iter().map(|row| &row.cells[column]).enumerate() {
            if cell.typed || is_missing_number(&cell.text) {
                values.push(cell.text.parse().ok().filter(|_| cell.typed));
                continue;
            }
            // Most cells are plain whole numbers, which need no locale.
            if let Ok(whole) = cell.text.parse::<u32>() {
                values.push(Some(whole.into()));
                continue;
            }
            let written = Written::parse(&cell.text).ok_or_else(|| self.not_a_number(row, column))?;
            values.push(match (written.value(Decimal::Point), written.value(Decimal::Comma)) {
                (Some(point), Some(comma)) if point != comma => {
                    decimal = decimal.or_else(|| self.decimal_of(column));
                    let fix = "write it with no thousands separator and other than three decimals, \
                               or pass --decimal point or --decimal comma";
                    let doubt = || format!("`{}` may be {point} or {comma}: {fix}", cell.text);
                    written.value(decimal.ok_or_else(|| self.error_at(row, column, doubt()))?)
                }
                (point, comma) => point.or(comma),
            });
        }
        Ok(values)
    }

    /// A column as numbers, none of which may be missing.
    pub fn required_numbers(&self, column: usize) -> Result<Vec<f64>> {
        let present = |(row, value): (usize, Option<f64>)| {
            value.ok_or_else(|| self.error_at(row, column, "the value is missing"))
        };
        self.numbers(column)?.into_iter().enumerate().map(present).collect()
    }

    /// The first unit that is written after a number in the column, with its row.
    pub(super) fn unit_in_cells(&self, column: usize) -> Option<(usize, &str)> {
        let cells = self.rows.iter().map(|row| row.raw(column)).enumerate();
        let worded = cells.filter(|(_, text)| text.contains(|c: char| c.is_alphabetic() || c == ':'));
        worded
            .filter_map(|(row, text)| Some((row, Written::parse(text)?.unit)))
            .find(|(_, unit)| !unit.is_empty())
    }

    fn written(&self, column: usize) -> impl Iterator<Item = (usize, Written<'_>)> {
        let cells = self.rows.iter().map(move |row| &row.cells[column]).enumerate();
        cells
            .filter(|(_, cell)| !cell.typed)
            .filter_map(|(row, cell)| Some((row, Written::parse(&cell.text)?)))
    }

    fn not_a_number(&self, row: usize, column: usize) -> crate::Error {
        let text: String = self.rows[row].cells[column].text.chars().take(60).collect();
        self.error_at(row, column, format!("`{text}` is not a number: correct it, or leave the cell empty"))
    }

    /// A word after a number is a unit if every number has it, or the header does.
    fn check_units(&self, column: usize) -> Result<()> {
        let Some((first, unit)) = self.unit_in_cells(column) else { return Ok(()) };
        let time = Unit::named_in(unit);
        let header = &self.header[column];
        let in_header = time.map_or_else(
            || unit.len() > 1 && key(header).contains(&key(unit)),
            |time| Unit::named_in(header) == Some(time),
        );
        let singular = |unit: &str| key(unit).trim_end_matches('s').to_owned();
        let differs = |other: &str| match other {
            "" => !in_header,
            _ if time.is_some() => Unit::named_in(other) != time,
            _ => singular(other) != singular(unit),
        };
        let odd = self.rows.iter().position(|row| {
            Written::parse(&row.cells[column].text).is_some_and(|written| differs(written.unit))
        });
        let Some(odd) = odd else { return Ok(()) };
        if time.is_none() {
            return Err(self.not_a_number(first, column));
        }
        let [this, that] = [first, odd].map(|row| &self.rows[row].cells[column].text);
        let place = self.rows[odd].number;
        let message =
            format!("`{this}` is not in the unit of `{that}` in row {place}: use one unit in a column");
        Err(self.error_at(first, column, message))
    }

    /// How to read `1,234` or `1.234` in this column, if anything shows it.
    fn decimal_of(&self, column: usize) -> Option<Decimal> {
        match self.marks_shown(column) {
            [false, false] => {}
            marks => return only(marks),
        }
        let table = self.marks.get_or_init(|| {
            let numeric = |column: &usize| !self.rows.iter().any(|row| row.cells[*column].is_word());
            let marks = (0..self.header.len()).filter(numeric).map(|column| self.marks_shown(column));
            marks.fold([false; 2], |all, one| [all[0] || one[0], all[1] || one[1]])
        });
        only(*table).or_else(|| self.decimal_by_habit(column))
    }

    /// Whether the column has a number that only a decimal point fits, and one that only a comma fits.
    fn marks_shown(&self, column: usize) -> [bool; 2] {
        self.written(column).fold([false; 2], |[point, comma], (_, written)| {
            [
                point || written.value(Decimal::Comma).is_none(),
                comma || written.value(Decimal::Point).is_none(),
            ]
        })
    }

    /// A program that writes `850` would write 1.2 as `1.2`, so `1.200` beside it is likely thousands. That
    /// settles it only where the separator, which follows the locale, agrees.
    fn decimal_by_habit(&self, column: usize) -> Option<Decimal> {
        let any = |test: &dyn Fn(&str) -> bool| self.written(column).any(|(_, written)| test(written.digits));
        let grouped = any(&|digits| !digits.contains(['.', ',']))
            && any(&|digits| digits.contains(['.', ',']) && digits.ends_with('0'));
        match (self.separator?, any(&|digits| digits.contains('.')), any(&|digits| digits.contains(','))) {
            (b',', true, false) if !grouped => Some(Decimal::Point),
            (b',', false, true) if grouped => Some(Decimal::Point),
            (b';', true, false) if grouped => Some(Decimal::Comma),
            _ => None,
        }
    }
}

fn only([point, comma]: [bool; 2]) -> Option<Decimal> {
    (point != comma).then_some(if point { Decimal::Point } else { Decimal::Comma })
}
