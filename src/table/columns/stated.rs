//! The columns that the user has named, by index.

use super::Role;
use crate::Result;
use crate::table::{Overrides, Sheet};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Stated {
    pub roles: BTreeMap<usize, Role>,
    /// The main one first.
    pub sizes: Vec<usize>,
    pub features: Vec<usize>,
    pub levels: BTreeMap<usize, Vec<String>>,
    pub effort: Option<usize>,
    /// These two may be features as well.
    pub id: Option<usize>,
    pub date: Option<usize>,
}

impl Stated {
    pub fn new(sheet: &Sheet, overrides: &Overrides) -> Result<Self> {
        let all = |names: &[String]| columns(sheet, names);
        let one = |name: &Option<String>| name.as_deref().map(|name| sheet.require(&[name])).transpose();
        let mut stated = Self {
            sizes: all(&overrides.size)?,
            features: all(&overrides.features)?,
            effort: one(&overrides.effort)?,
            id: one(&overrides.id)?,
            date: one(&overrides.date)?,
            ..Self::default()
        };
        for rating in &overrides.ratings {
            let (name, levels) = split_rating(rating).ok_or_else(|| {
                sheet.error(format!("the rating `{rating}` must be written like `Risk=low<medium<high`"))
            })?;
            stated.levels.insert(sheet.require(&[name])?, levels);
        }
        let named = [
            (Role::Effort, "the effort", Vec::from_iter(stated.effort)),
            (Role::Size, "a size", stated.sizes.clone()),
            (Role::Number, "a number", all(&overrides.numbers)?),
            (Role::Category, "a category", all(&overrides.categories)?),
            (Role::Rating, "a rating", stated.levels.keys().copied().collect()),
            (Role::Repository, "the repository", Vec::from_iter(one(&overrides.repository)?)),
            (Role::Revision, "the revision", Vec::from_iter(one(&overrides.revision)?)),
            (Role::Unused, "a column to ignore", all(&overrides.ignore)?),
        ];
        for (at, (role, this, columns)) in named.iter().enumerate() {
            for column in columns {
                if let Some((_, other, _)) = named[..at].iter().find(|(.., earlier)| earlier.contains(column))
                {
                    let name = &sheet.header[*column];
                    return Err(sheet.error(format!("`{name}` is named both as {other} and as {this}")));
                }
                stated.roles.insert(*column, *role);
            }
        }
        Ok(stated)
    }

    /// Whether the user has given the column a part, so that it cannot be the effort.
    pub fn is_taken(&self, column: usize) -> bool {
        self.roles.contains_key(&column)
            || self.features.contains(&column)
            || [self.id, self.date].contains(&Some(column))
    }
}

/// Each of `names` is a column, or else several apart by commas.
fn columns(sheet: &Sheet, names: &[String]) -> Result<Vec<usize>> {
    let mut columns = Vec::new();
    for name in names {
        let whole =
            !name.contains(',') || sheet.find(&[name]).is_some_and(|found| sheet.header[found].contains(','));
        for part in name.split(|c| c == ',' && !whole) {
            let column = sheet.require(&[part.trim()])?;
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
    }
    Ok(columns)
}

fn split_rating(text: &str) -> Option<(&str, Vec<String>)> {
    let (name, levels) = text.split_once('=')?;
    let levels: Vec<_> = levels.split(['<', ',']).map(|level| level.trim().to_owned()).collect();
    (levels.len() > 1 && !levels.iter().any(String::is_empty)).then_some((name.trim(), levels))
}
