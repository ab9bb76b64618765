//! Projects as the trainers see them: numbers, indexed by language family and by specification.

use crate::backfire::calibrate::Project;
use crate::backfire::family::family;
use crate::count::Language;
use std::collections::BTreeMap;

/// A log error beyond this pulls no harder than this, so one odd project or typing slip moves little.
/// It is about the standard deviation among implementations of one specification.
const ORDINARY_ERROR: f64 = 0.4;

/// A training set.
pub struct Samples {
    /// The head of each family that occurs.
    pub families: Vec<Language>,
    /// Whether each specification has a function point count.
    pub counted: Vec<bool>,
    pub rows: Vec<Sample>,
}

/// One project.
pub struct Sample {
    /// Logical lines, by index into `families`.
    pub lines: Vec<(usize, f64)>,
    /// The log of its function points, or 0 where they are not known.
    pub log_points: f64,
    /// An index into `counted`.
    pub specification: usize,
}

impl Samples {
    pub fn new(projects: &[&Project]) -> Self {
        let (mut families, mut specifications) = (Numbering::default(), Numbering::default());
        let sample = |project: &&Project| Sample {
            lines: (project.lines.iter())
                .map(|(&language, &lines)| (families.index(family(language)), lines as f64))
                .collect(),
            log_points: project.function_points.map_or(0.0, f64::ln),
            specification: specifications
                .index((project.job().to_owned(), project.function_points.is_some())),
        };
        let rows = projects.iter().map(sample).collect();
        let counted = specifications.keys.into_iter().map(|(_, counted)| counted).collect();
        Self { families: families.keys, counted, rows }
    }
}

impl Sample {
    /// Its function points under these ratios, which are by family.
    pub fn backfire(&self, ratios: &[f64]) -> f64 {
        self.lines.iter().map(|&(family, lines)| lines / ratios[family]).sum()
    }

    /// Each family's share of `points`, which [`Self::backfire`] gave for the same ratios.
    pub fn shares(&self, ratios: &[f64], points: f64) -> impl Iterator<Item = (usize, f64)> {
        self.lines.iter().map(move |&(family, lines)| (family, lines / ratios[family] / points))
    }
}

/// Huber's weight: how much a project with this log error counts.
pub fn credence(error: f64) -> f64 {
    ORDINARY_ERROR / error.abs().max(ORDINARY_ERROR)
}

/// Numbers keys in the order in which they first come.
struct Numbering<K> {
    keys: Vec<K>,
    indexes: BTreeMap<K, usize>,
}

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), indexes: BTreeMap::new() }
    }
}

impl<K: Ord + Clone> Numbering<K> {
    fn index(&mut self, key: K) -> usize {
        *self.indexes.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        })
    }
}
