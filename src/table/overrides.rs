//! What a user says about a table.

use super::{Decimal, Unit};
use serde::{Deserialize, Serialize};

/// What a user says about a table, over what we would guess. Columns are named as in [`super::Sheet::find`].
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    /// The worksheet to read.
    pub sheet: Option<String>,
    /// The row that holds the column names, counted from 1.
    pub header_row: Option<usize>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// The column of effort.
    pub effort: Option<String>,
    /// The unit of effort.
    pub effort_unit: Option<Unit>,
    /// The columns of size, the main one first. No other column is then a size.
    pub size: Vec<String>,
    /// The only columns to learn from, beside those in `size`, `numbers` and `categories`.
    pub features: Vec<String>,
    /// Columns to use as numbers.
    pub numbers: Vec<String>,
    /// Columns to use as categories.
    pub categories: Vec<String>,
    /// Columns of ordered ratings, each written `COLUMN=lowest<…<highest`.
    pub ratings: Vec<String>,
    /// Columns to leave out.
    pub ignore: Vec<String>,
    /// The column that names each project.
    pub id: Option<String>,
    /// The column that puts the projects in time order.
    pub date: Option<String>,
    /// The column of repository paths or URLs.
    pub repository: Option<String>,
    /// The column of revisions of those repositories.
    pub revision: Option<String>,
}
