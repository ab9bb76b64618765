//! CART: a regression tree that splits wherever the squared error falls most (Breiman et al., 1984).

mod grow;
mod prune;

use super::Dataset;
use super::encoding::{Encoding, Scale};
use serde::{Deserialize, Serialize};

/// A fitted tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    encoding: Encoding,
    /// The root comes first, and each fork before its branches.
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Node {
    /// Values up to `threshold` go to the next node, and others to the node at `above`.
    Fork {
        column: usize,
        threshold: f64,
        above: usize,
    },
    Leaf {
        value: f64,
        projects: usize,
    },
}

/// Where growth stops. The names in brackets are scikit-learn's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// A node with fewer projects is not split (`min_samples_split`).
    pub split: usize,
    /// No leaf has fewer projects (`min_samples_leaf`).
    pub leaf: usize,
}

/// The path to a leaf.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Rule {
    /// What the projects in the leaf have in common, with only the tightest bound on each side.
    pub conditions: Vec<Condition>,
    /// How many past projects are in the leaf.
    pub projects: usize,
}

/// One test on a feature.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Condition {
    /// The feature's index in the dataset.
    pub feature: usize,
    /// How the feature compares with `threshold`.
    pub side: Side,
    /// A value in the feature's own unit, or a category's level.
    pub threshold: f64,
}

/// A comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// Up to and including the threshold.
    AtMost,
    /// Over the threshold.
    Above,
    /// That level.
    Is,
    /// Any other level.
    IsNot,
}

impl Tree {
    /// Grows a tree for `targets`, one per project, and prunes it as far as cross-validation advises.
    pub fn pruned(data: &Dataset, targets: &[f64]) -> Self {
        let limits = Limits { split: 2, leaf: (data.len() / 15).clamp(1, 5) };
        Self::build(data, targets, limits, |grower| prune::best_penalty(grower, &data.groups))
    }

    /// Grows a tree, and keeps the forks that each remove over `penalty` of the root's squared error.
    pub fn with_penalty(data: &Dataset, targets: &[f64], limits: Limits, penalty: f64) -> Self {
        Self::build(data, targets, limits, |_| penalty)
    }

    fn build(
        data: &Dataset,
        targets: &[f64],
        limits: Limits,
        penalty: impl FnOnce(&grow::Grower) -> f64,
    ) -> Self {
        let mut encoding = Encoding::fit(data, Scale::Raw);
        let inputs = encoding.matrix(data);
        let grower = grow::Grower::new(&inputs, targets, limits);
        let mut nodes = prune::cut(&grower.grow(&(0..data.len()).collect::<Vec<_>>()), penalty(&grower));
        keep_used_columns(&mut encoding, &mut nodes);
        Self { encoding, nodes }
    }

    /// The mean target in the leaf that `row` falls in.
    pub fn predict(&self, row: &[f64]) -> f64 {
        self.descend(row, |_| ()).0
    }

    /// How `row` reaches its leaf.
    pub fn rule(&self, row: &[f64]) -> Rule {
        let mut conditions: Vec<Condition> = Vec::new();
        let (_, projects) = self.descend(row, |new| {
            let is_implied = |old: &Condition| match new.side {
                Side::Is => true,
                Side::IsNot => false,
                bound => old.side == bound,
            };
            conditions.retain(|old| old.feature != new.feature || !is_implied(old));
            conditions.push(new);
        });
        Rule { conditions, projects }
    }

    /// The leaf's value and size.
    fn descend(&self, row: &[f64], mut passed: impl FnMut(Condition)) -> (f64, usize) {
        let mut at = 0;
        loop {
            match self.nodes[at] {
                Node::Leaf { value, projects } => return (value, projects),
                Node::Fork { column, threshold, above } => {
                    let column = &self.encoding.columns[column];
                    let is_above = column.value(row) > threshold;
                    let (side, threshold) = match column.level {
                        Some(level) => (if is_above { Side::Is } else { Side::IsNot }, level as f64),
                        None => (if is_above { Side::Above } else { Side::AtMost }, threshold),
                    };
                    passed(Condition { feature: column.feature, side, threshold });
                    at = if is_above { above } else { at + 1 };
                }
            }
        }
    }
}

/// Drops the columns that no fork tests, to keep a stored tree small.
fn keep_used_columns(encoding: &mut Encoding, nodes: &mut [Node]) {
    let mut used = Vec::new();
    for node in nodes {
        if let Node::Fork { column, .. } = node {
            *column = used.iter().position(|known| known == column).unwrap_or_else(|| {
                used.push(*column);
                used.len() - 1
            });
        }
    }
    encoding.columns = super::dataset::pick(&encoding.columns, &used);
}
