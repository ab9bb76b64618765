//! One value, and the ways in which people write a number or its absence. The decimal mark is decided by the column,
//! then by the table.

use super::names::{fold, key};
use super::{Sheet, Unit};
use crate::Result;
use crate::remote::Address;
use serde::{Deserialize, Serialize};

/// One value of a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// The text, trimmed, and without the credentials of any URL in it.
    pub text: Box<str>,
    /// The file stores it as a number, so no locale applies.
    pub typed: bool,
    /// It repeats the cell above, with which it is merged.
    pub merged: bool,
    /// The text as it was written, if that may hold credentials.
    pub address: Option<Box<Address>>,
}

impl Cell {
    pub fn new(text: &str) -> Self {
        let padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        let text = text.trim_matches(padding);
        if Address::may_be_in(text) {
            let address = Box::new(Address::from(text));
            return Self { text: address.to_string().into(), address: Some(address), ..Self::default() };
        }
        // Only numbers are respelled, since other text may be a path.
        let number = Some(fold(text)).filter(|folded| folded != text && Written::parse(folded).is_some());
        Self { text: number.as_deref().unwrap_or(text).into(), ..Self::default() }
    }

    /// A length of time, as a timesheet writes it.
    pub fn clock(seconds: f64) -> Self {
        let seconds = seconds.round() as i64;
        Self::new(&format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60))
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_number(&self) -> bool {
        self.typed || Written::parse(&self.text).is_some()
    }

    /// Whether it is neither a number nor missing.
    pub fn is_word(&self) -> bool {
        !is_missing_number(&self.text) && !self.is_number()
    }
}

/// Whether `text` says that the value is not known.
pub fn is_missing(text: &str) -> bool {
    const MARKS: &[&str] = &[
        "na", "n/a", "n.a.", "n.a", "#n/a", "#nv", "<na>", "null", "\\n", "nan", "unknown", "missing", "tbd",
        "tbc", "tba", "t.b.d.", "t.b.c.", "k.a.", "n/d", "(blank)",
    ];
    text.chars().all(|c| matches!(c, '?' | '-' | '–' | '—' | '.' | '…'))
        || MARKS.iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

/// The same among numbers, where `none` or `ongoing` cannot be the name of a level.
pub fn is_missing_number(text: &str) -> bool {
    const MARKS: &[&str] = &[
        "none",
        "nil",
        "ongoing",
        "in progress",
        "wip",
        "pending",
        "not started",
        "not tracked",
        "not known",
    ];
    is_missing(text) || MARKS.iter().any(|mark| text.eq_ignore_ascii_case(mark))
}

/// A number taken apart, before its decimal mark is known.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Written<'a> {
    /// The digits, with their marks.
    pub digits: &'a str,
    /// The word after the number, if any.
    pub unit: &'a str,
    negative: bool,
    /// The power of ten that an exponent, `%` or `k` adds.
    power: i32,
}

const CURRENCY: [char; 9] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺', ' '];
const MINUS: [char; 3] = ['-', '−', '–'];
/// Marks that only ever separate thousands.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

impl<'a> Written<'a> {
    /// `None` unless `text` is a number under one decimal mark or the other.
    pub fn parse(text: &'a str) -> Option<Self> {
        let bracketed = text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        let text = bracketed.unwrap_or(text).trim_start_matches(CURRENCY);
        let unsigned = text.strip_prefix(MINUS).or_else(|| text.strip_suffix(MINUS));
        let text = unsigned.unwrap_or(text).trim_start_matches('+').trim_matches(CURRENCY).trim();
        let in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | ':') || GAPS.contains(&c);
        let (digits, rest) = text.split_at(text.find(|c| !in_number(c)).unwrap_or(text.len()));
        let exponent = rest.strip_prefix(['e', 'E']).and_then(|power| power.parse::<i16>().ok());
        let (power, unit) = match (rest, exponent) {
            (_, Some(power)) => (power.into(), ""),
            ("%", _) => (-2, ""),
            ("k" | "K", _) => (3, ""),
            _ if digits.contains(':') && rest.is_empty() => (0, "h"),
            _ => (0, rest),
        };
        let negative = bracketed.is_some() || unsigned.is_some();
        let written = Self { digits: digits.trim_end(), unit, negative, power };
        let is_unit = unit.is_empty()
            || unit.starts_with(char::is_alphabetic)
                && unit.chars().all(|c| c.is_alphabetic() || "-. ".contains(c));
        (is_unit && written.readings().next().is_some()).then_some(written)
    }

    /// Its value under each decimal mark that fits.
    pub fn readings(self) -> impl Iterator<Item = f64> {
        [Decimal::Point, Decimal::Comma].into_iter().filter_map(move |decimal| self.value(decimal))
    }

    /// Its value, if it is well formed under `decimal`.
    pub fn value(self, decimal: Decimal) -> Option<f64> {
        let size = if self.digits.contains(':') { clock_hours(self.digits)? } else { self.size(decimal)? };
        size.is_finite().then_some(if self.negative { -size } else { size })
    }

    fn size(self, decimal: Decimal) -> Option<f64> {
        let (mark, other) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = self.digits.split_once(mark).unwrap_or((self.digits, ""));
        if !all_digits(fraction) {
            return None;
        }
        if all_digits(whole) && self.power == 0 && (mark == '.' || whole == self.digits) {
            return self.digits.parse().ok();
        }
        let groups: Vec<&str> = whole.split(|c| c == other || GAPS.contains(&c)).collect();
        let sound =
            groups.iter().all(|group| all_digits(group)) && well_grouped(&groups, whole.contains(','));
        sound.then(|| format!("{}.{fraction}e{}", groups.concat(), self.power).parse().ok())?
    }
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Threes, or with commas the pairs of India's `12,34,567`.
fn well_grouped(groups: &[&str], commas: bool) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && middle.iter().all(|group| group.len() == 3 || commas && group.len() == 2)
}

/// A timesheet's `37:30` or `37:30:00`.
fn clock_hours(text: &str) -> Option<f64> {
    let mut parts = text.split(':');
    let mut hours = f64::from(parts.next()?.parse::<u32>().ok()?);
    for (part, per_hour) in parts.zip([Some(60.0), Some(3600.0), None]) {
        let count = part.parse::<u8>().ok().filter(|count| part.len() == 2 && *count < 60)?;
        hours += f64::from(count) / per_hour?;
    }
    Some(hours)
}

/// An issue tracker's `1w 2d 4h 30m` or `1 day, 4 hours`, as its parts in seconds. A day is 8 hours and a week 5 days.
pub fn duration(text: &str) -> Option<Vec<f64>> {
    let (mut rest, mut parts) = (text, Vec::new());
    while !rest.is_empty() {
        let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let (count, after) = (count.parse::<f64>().ok()?, after.trim_start());
        let (word, after) = after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
        let unit = if word == "m" {
            Unit::Minutes
        } else {
            Unit::named_in(word).filter(|it| it.hours(8.0) <= 40.0)?
        };
        parts.push(count * unit.hours(8.0) * 3600.0);
        rest = after.trim_start_matches([' ', ',']);
    }
    (!parts.is_empty()).then_some(parts)
}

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
                    let doubt = || {
                        format!(
                            "`{}` may be {point} or {comma}: name the decimal mark, point or comma",
                            cell.text
                        )
                    };
                    written.value(
                        decimal.ok_or_else(|| self.error_at(row, column, doubt()).mended_by("decimal"))?,
                    )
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

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(text: &str) -> Vec<f64> {
        let mut values: Vec<_> = Written::parse(text).into_iter().flat_map(Written::readings).collect();
        values.dedup();
        values
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (text, value) in [
            ("1,234.5", 1234.5),
            ("1.234,5 €", 1234.5),
            ("1\u{202f}234", 1234.0),
            ("1'234'000", 1_234_000.0),
            ("12,34,567", 1_234_567.0),
            ("0,125", 0.125),
            ("-$5", -5.0),
            ("(5)", -5.0),
            ("−17 %", -0.17),
            ("1.5E+03", 1500.0),
            ("12k", 12000.0),
            ("37:30", 37.5),
            ("8 person-days", 8.0),
        ] {
            assert_eq!(readings(text), [value], "{text}");
        }
        assert_eq!(readings("1,234"), [1234.0, 1.234]);
    }

    #[test]
    fn near_numbers_are_not_numbers() {
        for text in
            ["", ".", "1.2.3", "01.02.2024", "2024-01-02", "10-20", "inf", "1e999", "12 34", "A1", "1:5"]
        {
            assert!(readings(text).is_empty(), "{text}");
        }
    }
}
