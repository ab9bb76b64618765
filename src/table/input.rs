//! A column that models learn from, described so that a new project's value can be encoded the same way.

use super::cell::{Written, is_missing, is_missing_number};
use super::names::fold;
use super::ratings::Scale;
use super::{Meaning, Sheet};
use crate::Result;
use crate::model::Feature;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A column that models learn from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Input {
    /// Its name in the table.
    pub name: String,
    /// How its text becomes a number.
    #[serde(flatten)]
    pub encoding: Encoding,
    /// What it measures, where its name shows that.
    pub meaning: Option<Meaning>,
    /// A value in the column times this is in the unit of `meaning`: 1000 for KLOC.
    pub factor: f64,
}

/// How a column's text becomes a number.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Encoding {
    /// A size, as it stands.
    Size,
    /// A number, as it stands.
    Number,
    /// The index of a level.
    Rating {
        /// From lowest to highest.
        levels: Vec<String>,
    },
    /// The index of a level.
    Category {
        /// In alphabetical order.
        levels: Vec<String>,
    },
}

/// A value that a column of the calibration cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("`{column}`: {fault}")]
#[non_exhaustive]
pub struct BadValue {
    /// The column.
    pub column: String,
    /// What is wrong with the value.
    pub fault: String,
}

impl crate::error::Cause for BadValue {}

impl Input {
    /// The column as models know it.
    pub fn feature(&self) -> Feature {
        match &self.encoding {
            Encoding::Size => Feature::size(&self.name),
            Encoding::Number | Encoding::Rating { .. } => Feature::number(&self.name),
            Encoding::Category { levels } => Feature::category(&self.name, levels),
        }
    }

    /// A value that a user typed, as models know it. A missing value is NaN, and `1,234` is above a thousand.
    pub fn encode(&self, text: &str) -> Result<f64, BadValue> {
        self.encoding.encode(text.trim()).map_err(|fault| BadValue { column: self.name.clone(), fault })
    }

    /// A quantity in the unit of `meaning`, such as lines of code, as models know it.
    pub fn encode_quantity(&self, quantity: f64) -> f64 {
        quantity / self.factor
    }
}

impl Encoding {
    /// A column of any table, as models know it.
    pub fn encode_column(&self, sheet: &Sheet, column: usize) -> Result<Vec<f64>> {
        if matches!(self, Self::Size | Self::Number) {
            return Ok(sheet.numbers(column)?.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect());
        }
        let mut known = rustc_hash::FxHashMap::default();
        let encode = |(row, text)| {
            let value = known.entry(text).or_insert_with(|| self.encode(text));
            value.clone().map_err(|fault| sheet.error_at(row, column, fault))
        };
        sheet.rows.iter().map(|row| row.raw(column)).enumerate().map(encode).collect()
    }

    /// One value, or what is wrong with it.
    pub fn encode(&self, text: &str) -> Result<f64, String> {
        let (Self::Rating { levels } | Self::Category { levels }) = self else { return self.number(text) };
        let wanted = level_key(text);
        let by_scale = || Scale::with(levels).filter(|_| matches!(self, Self::Rating { .. }))?.rank(text);
        match levels.iter().position(|level| level_key(level) == wanted).or_else(by_scale) {
            Some(index) => Ok(index as f64),
            None if is_missing(text) => Ok(f64::NAN),
            None => Err(format!("`{text}` is not one of {}", levels.join(", "))),
        }
    }

    fn number(&self, text: &str) -> Result<f64, String> {
        if is_missing_number(text) {
            return Ok(f64::NAN);
        }
        let written = Written::parse(text).filter(|written| written.unit.is_empty());
        match written.and_then(|written| written.readings().next()) {
            Some(value) if value < 0.0 && *self == Self::Size => Err(format!("a size cannot be {value}")),
            value => value.ok_or_else(|| format!("`{text}` is not a number")),
        }
    }
}

/// What makes two spellings one level: case, spacing and a final point do not count, but `C`, `C#` and `C++` differ.
pub(super) fn level_key(text: &str) -> String {
    // Programs that hold codes as floats write 2 as `2.0`.
    let text = fold(text.strip_suffix(".0").filter(|code| code.parse::<u64>().is_ok()).unwrap_or(text));
    let letters = text.trim_end_matches('.').chars().filter(|c| !c.is_whitespace() && *c != '_');
    letters.flat_map(char::to_lowercase).collect()
}
