//! From a column that models will learn from to its description and its numbers.

use super::profile::Profile;
use super::{Role, sizes};
use crate::Result;
use crate::table::input::level_key;
use crate::table::read::limits;
use crate::table::{Encoding, Input, Row, Sheet, meaning};

/// A column that models learn from, with each row's value or NaN.
pub type Encoded = (Input, Vec<f64>);

/// `levels` are a rating's, if the user gave them.
pub fn encode(
    sheet: &Sheet,
    column: &Profile,
    role: Role,
    levels: Option<&Vec<String>>,
    notes: &mut Vec<String>,
) -> Result<Encoded> {
    let encoding = match (role, levels.cloned().or_else(|| Some(column.scale()?.levels()))) {
        (Role::Size, _) => Encoding::Size,
        (Role::Rating, Some(levels)) => Encoding::Rating { levels },
        (Role::Category, _) => Encoding::Category { levels: category_levels(sheet, column)? },
        _ => Encoding::Number,
    };
    let values = encoding.encode_column(sheet, column.index);
    let mut values =
        values.map_err(|error| if role == Role::Size { error } else { error.mended_by("categories") })?;
    notes.extend(clear_minus_ones(sheet, column, &mut values));
    let low = if role == Role::Size { 0.0 } else { -1e15 };
    if let Some(row) = values.iter().position(|value| *value < low || *value > 1e15) {
        let text = sheet.rows[row].raw(column.index);
        return Err(sheet.error_at(row, column.index, format!("must be from {low} to 1e15, not `{text}`")));
    }
    let meaning = match role {
        Role::Size => sizes::meaning(sheet, column),
        _ => meaning::of_attribute(&column.name, &encoding, &values),
    };
    let (meaning, factor) = meaning.unzip();
    Ok((Input { name: column.name.text.clone(), encoding, meaning, factor: factor.unwrap_or(1.0) }, values))
}

fn category_levels(sheet: &Sheet, column: &Profile) -> Result<Vec<String>> {
    if column.distinct.len() > limits::LEVELS {
        let (name, limit) = (&column.name.text, limits::LEVELS);
        return Err(sheet.error(format!("`{name}` has more than the limit of {limit} levels for a category")));
    }
    let mut levels: Vec<_> = column.distinct.iter().map(|level| level.to_string()).collect();
    levels.sort_by_cached_key(|level| (level.parse::<i64>().ok(), level_key(level)));
    Ok(levels)
}

/// Older data writes -1 for a missing count. A scale of -1, 0 and 1 is left alone.
fn clear_minus_ones(sheet: &Sheet, column: &Profile, values: &mut [f64]) -> Option<String> {
    let is_count = values.iter().all(|value| *value >= 0.0 || *value == -1.0 || value.is_nan());
    if !is_count || !values.iter().any(|value| *value > 1.0) {
        return None;
    }
    let mut rows = Vec::new();
    for (value, row) in values.iter_mut().zip(&sheet.rows).filter(|(value, _)| **value == -1.0) {
        *value = f64::NAN;
        rows.push(row.number);
    }
    (!rows.is_empty()).then(|| format!("Read -1 as missing in `{}`, {}.", column.name.text, Row::list(&rows)))
}
