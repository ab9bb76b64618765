//! Past projects as numbers.

use super::encoding::MOST_LEVELS;
use serde::{Deserialize, Serialize};

/// The most projects to learn from: the analogy models compare every pair.
const MOST_PROJECTS: usize = 20_000;
/// The most columns to learn from, counting each level of a category: regression costs their cube.
const MOST_COLUMNS: usize = 300;

/// More than the learners can fit in reasonable time.
#[derive(Debug, thiserror::Error)]
pub enum TooLarge {
    #[error("there are {0} projects, and the models take at most {MOST_PROJECTS}")]
    Projects(usize),
    #[error(
        "there are {0} features, counting each level of a category, and the models take at most {MOST_COLUMNS}"
    )]
    Columns(usize),
}

impl crate::error::Cause for TooLarge {}

/// Past projects: a row of features and an effort for each.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Dataset {
    /// What each column of `rows` is.
    pub features: Vec<Feature>,
    /// A value per feature for each project. NaN is a missing value, stored as null.
    #[serde(deserialize_with = "null_as_missing")]
    pub rows: Vec<Vec<f64>>,
    /// Each project's effort, above 0, in any one unit.
    pub effort: Vec<f64>,
    /// Each project's group. Rows of one group stay in one fold, in inner folds too.
    pub groups: Vec<usize>,
}

/// A column of a [`Dataset`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feature {
    /// What its source calls it.
    pub name: String,
    /// How learners read it.
    pub kind: FeatureKind,
}

/// How learners read a column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FeatureKind {
    /// A raw size, never a logarithm. The first is the main one; the others may hold zeros.
    Size,
    /// Any other number, or an ordered rating.
    Number,
    /// One of several unordered levels. The value is the level's index.
    Category {
        /// The name of each level.
        levels: Vec<String>,
    },
}

impl Feature {
    /// A raw size.
    pub fn size(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: FeatureKind::Size }
    }

    /// A number or an ordered rating.
    pub fn number(name: impl Into<String>) -> Self {
        Self { name: name.into(), kind: FeatureKind::Number }
    }

    /// One of `levels`.
    pub fn category(name: impl Into<String>, levels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let levels = levels.into_iter().map(Into::into).collect();
        Self { name: name.into(), kind: FeatureKind::Category { levels } }
    }

    /// Whether it is a size.
    pub fn is_size(&self) -> bool {
        self.kind == FeatureKind::Size
    }
}

impl Dataset {
    /// Unrelated projects: each is a group of its own.
    #[cfg(test)]
    pub fn new(features: Vec<Feature>, rows: Vec<Vec<f64>>, effort: Vec<f64>) -> Self {
        Self { groups: (0..rows.len()).collect(), features, rows, effort }
    }

    /// The number of projects.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Refuses more projects or columns than the learners can fit in reasonable time.
    pub fn check_limits(&self) -> Result<(), TooLarge> {
        let width = |feature: &Feature| match &feature.kind {
            FeatureKind::Category { levels } => levels.len().min(MOST_LEVELS),
            _ => 1,
        };
        match self.features.iter().map(width).sum() {
            _ if self.len() > MOST_PROJECTS => Err(TooLarge::Projects(self.len())),
            columns if columns > MOST_COLUMNS => Err(TooLarge::Columns(columns)),
            _ => Ok(()),
        }
    }

    /// The index of the main size.
    pub fn main_size(&self) -> Option<usize> {
        self.features.iter().position(Feature::is_size)
    }

    /// Every project's value of one feature.
    pub fn column(&self, feature: usize) -> impl Iterator<Item = f64> + Clone {
        self.rows.iter().map(move |row| row[feature])
    }

    /// The natural logarithm of each project's effort.
    pub fn log_effort(&self) -> Vec<f64> {
        self.effort.iter().map(|effort| effort.ln()).collect()
    }

    /// The projects at `indices`, in that order.
    pub fn select(&self, indices: &[usize]) -> Self {
        Self {
            features: self.features.clone(),
            rows: pick(&self.rows, indices),
            effort: pick(&self.effort, indices),
            groups: pick(&self.groups, indices),
        }
    }

    /// The same projects with only the features at `indices`, in that order.
    pub fn with_features(&self, indices: &[usize]) -> Self {
        Self {
            features: pick(&self.features, indices),
            rows: self.rows.iter().map(|row| pick(row, indices)).collect(),
            effort: self.effort.clone(),
            groups: self.groups.clone(),
        }
    }

    /// Makes one group of all the groups that `rows` are in.
    pub fn join_groups(&mut self, rows: &[usize]) {
        let joined: std::collections::BTreeSet<_> = rows.iter().map(|&row| self.groups[row]).collect();
        let Some(&first) = joined.first() else { return };
        self.groups.iter_mut().filter(|group| joined.contains(group)).for_each(|group| *group = first);
    }

    /// The indices of the features that are not sizes.
    pub fn attributes(&self) -> Vec<usize> {
        (0..self.features.len()).filter(|&feature| !self.features[feature].is_size()).collect()
    }

    /// The same projects with no size.
    pub fn without_sizes(&self) -> Self {
        self.with_features(&self.attributes())
    }
}

/// The items at `indices`, in that order.
pub fn pick<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index].clone()).collect()
}

/// JSON has no NaN, and writes null for it.
fn null_as_missing<'de, D: serde::Deserializer<'de>>(source: D) -> Result<Vec<Vec<f64>>, D::Error> {
    let rows = Vec::<Vec<Option<f64>>>::deserialize(source)?;
    Ok(rows.into_iter().map(|row| row.into_iter().map(|value| value.unwrap_or(f64::NAN)).collect()).collect())
}
