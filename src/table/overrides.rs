//! What a user says about a table.

use super::names::key;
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
