//! What a user says about a table.

use super::names::key;
use super::{Decimal, Unit};
use serde::{Deserialize, Serialize};

/// What a user says about a table, over what we would guess. Case, spacing and punctuation in names do not matter.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "cli", group(id = "import-options"), command(next_help_heading = "Reading the table"))]
#[allow(rustdoc::invalid_html_tags, reason = "these comments are also the help")]
pub struct Overrides {
    /// The column of effort
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub effort: Option<String>,
    /// The unit of effort, for one person
    #[cfg_attr(feature = "cli", arg(long, value_name = "UNIT", value_enum, ignore_case = true))]
    pub effort_unit: Option<Unit>,
    /// The columns of size, the main one first
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    pub size: Vec<String>,
    /// Learn only from these columns, and those named by other flags
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    pub features: Vec<String>,
    /// Use these columns as numbers
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    pub numbers: Vec<String>,
    /// Use these columns as categories
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    pub categories: Vec<String>,
    /// Use a column as ordered ratings, such as 'Risk=green<amber<red'
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN=LEVELS"))]
    pub ratings: Vec<String>,
    /// Leave these columns out
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMNS"))]
    pub ignore: Vec<String>,
    /// The column that names each project
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub id: Option<String>,
    /// The column that puts the projects in time order
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub date: Option<String>,
    /// The column of repository paths or URLs
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub repository: Option<String>,
    /// The column of those repositories' revisions
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLUMN"))]
    pub revision: Option<String>,
    /// The worksheet to read [default: the first that holds a table]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub sheet: Option<String>,
    /// The row that holds the column names
    #[cfg_attr(feature = "cli", arg(long, value_name = "ROW"))]
    pub header_row: Option<usize>,
    /// The decimal mark, where 1,234 or 1.234 could be read both ways
    #[cfg_attr(feature = "cli", arg(long, value_name = "MARK", value_enum, ignore_case = true))]
    pub decimal: Option<Decimal>,
}

impl Overrides {
    /// These, with `base` for what they leave unsaid. A column that these name loses the part that `base` gives it.
    pub fn over(self, base: &Self) -> Self {
        let lists = [&self.size, &self.numbers, &self.categories, &self.ratings, &self.ignore];
        let singles = [&self.effort, &self.repository, &self.revision];
        let column = |entry: &str| key(entry.split('=').next().unwrap_or(entry));
        let named = lists.into_iter().flatten().chain(singles.into_iter().flatten());
        let named: Vec<_> = named.flat_map(|entry| entry.split(',').chain([&**entry])).map(column).collect();
        let is_free = |entry: &String| !named.contains(&column(entry));
        let rest = |list: &[String]| list.iter().filter(|entry| is_free(entry)).cloned().collect::<Vec<_>>();
        let either = |own: Vec<String>, base: Vec<String>| if own.is_empty() { base } else { own };
        // The unit in `base` is that of its own effort column.
        let same_effort =
            self.effort.as_ref().zip(base.effort.as_ref()).is_none_or(|(a, b)| key(a) == key(b));
        let mut ignored = rest(&base.ignore);
        ignored.retain(|entry| {
            !self.features.iter().flat_map(|list| list.split(',')).any(|used| key(used) == key(entry))
        });
        Self {
            sheet: self.sheet.or_else(|| base.sheet.clone()),
            header_row: self.header_row.or(base.header_row),
            decimal: self.decimal.or(base.decimal),
            effort: self.effort.or_else(|| base.effort.clone().filter(is_free)),
            effort_unit: self.effort_unit.or(base.effort_unit.filter(|_| same_effort)),
            size: either(self.size, rest(&base.size)),
            features: either(self.features, base.features.clone()),
            numbers: [self.numbers, rest(&base.numbers)].concat(),
            categories: [self.categories, rest(&base.categories)].concat(),
            ratings: [self.ratings, rest(&base.ratings)].concat(),
            ignore: [self.ignore, ignored].concat(),
            id: self.id.or_else(|| base.id.clone()),
            date: self.date.or_else(|| base.date.clone()),
            repository: self.repository.or_else(|| base.repository.clone().filter(is_free)),
            revision: self.revision.or_else(|| base.revision.clone().filter(is_free)),
        }
    }
}
