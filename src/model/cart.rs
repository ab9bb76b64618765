//! CART: a regression tree that splits wherever the squared error falls most (Breiman et al., 1984).

use super::Dataset;
use super::encoding::{Encoding, Scale};
use super::folds::Folds;
use super::matrix::Matrix;
use super::stats::least;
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
    /// Grows a tree for log effort, and prunes it as far as cross-validation advises.
    pub fn pruned(data: &Dataset) -> Self {
        let limits = Limits { split: 2, leaf: (data.len() / 15).clamp(1, 5) };
        Self::grown(data, &data.log_effort(), limits, None)
    }

    /// Grows a tree for `targets`, and keeps the forks that each remove over `penalty` of the root's squared error.
    /// Without one, cross-validation sets it.
    pub fn grown(data: &Dataset, targets: &[f64], limits: Limits, penalty: Option<f64>) -> Self {
        let mut encoding = Encoding::fit(data, Scale::Raw);
        let inputs = encoding.matrix(data);
        let grower = Grower::new(&inputs, targets, limits);
        let penalty = penalty.unwrap_or_else(|| best_penalty(&grower, &data.groups));
        let full = grower.grow(&(0..data.len()).collect::<Vec<_>>());
        let (mut nodes, mut used) = (Vec::new(), Vec::new());
        copy(&full, &kept_forks(&full, penalty), 0, &mut nodes, &mut used);
        encoding.columns = super::pick(&encoding.columns, &used);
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

/// Bounds the recursion on data that peels off one project at a time.
const DEEPEST: usize = 64;

/// A node of an unpruned tree. A fork's lower branch is the next node.
#[derive(Debug, Clone, Copy)]
struct Grown {
    mean: f64,
    projects: usize,
    /// The squared error if this were a leaf.
    error: f64,
    fork: Option<Fork>,
}

#[derive(Debug, Clone, Copy)]
struct Fork {
    column: usize,
    threshold: f64,
    above: usize,
}

/// Each column is sorted once, and splits keep that order.
struct Grower<'a> {
    inputs: &'a Matrix,
    targets: &'a [f64],
    limits: Limits,
    /// Every row, in the order of each column.
    orders: Vec<Vec<usize>>,
}

impl<'a> Grower<'a> {
    fn new(inputs: &'a Matrix, targets: &'a [f64], limits: Limits) -> Self {
        let order = |column: &Vec<f64>| {
            let mut rows: Vec<_> = (0..inputs.len).collect();
            rows.sort_by(|&a, &b| column[a].total_cmp(&column[b]));
            rows
        };
        Self { inputs, targets, limits, orders: inputs.columns.iter().map(order).collect() }
    }

    /// The full tree for `rows`.
    fn grow(&self, rows: &[usize]) -> Vec<Grown> {
        let mut included = vec![false; self.inputs.len];
        rows.iter().for_each(|&row| included[row] = true);
        let orders: Vec<_> = self.orders.iter().flatten().copied().filter(|&row| included[row]).collect();
        let mut nodes = Vec::new();
        self.branch(rows, &orders, 0, &mut nodes);
        nodes
    }

    /// `orders` holds `rows` once per column, in that column's order.
    fn branch(&self, rows: &[usize], orders: &[usize], depth: usize, nodes: &mut Vec<Grown>) {
        let targets = || rows.iter().map(|&row| self.targets[row]);
        let mean = targets().sum::<f64>() / rows.len().max(1) as f64;
        let error: f64 = targets().map(|target| (target - mean).powi(2)).sum();
        let at = nodes.len();
        nodes.push(Grown { mean, projects: rows.len(), error, fork: None });
        let is_pure = error <= 1e-20 * mean * mean * rows.len() as f64;
        if is_pure || rows.len() < self.limits.split || depth == DEEPEST {
            return;
        }
        let Some((column, threshold)) = self.best_split(orders, &nodes[at]) else { return };
        let values = &self.inputs.columns[column];
        let (rows, orders) = (divide(rows, values, threshold), divide(orders, values, threshold));
        self.branch(&rows.0, &orders.0, depth + 1, nodes);
        nodes[at].fork = Some(Fork { column, threshold, above: nodes.len() });
        self.branch(&rows.1, &orders.1, depth + 1, nodes);
    }

    /// The column and threshold that remove the most error. The first wins a tie.
    fn best_split(&self, orders: &[usize], node: &Grown) -> Option<(usize, f64)> {
        let count = node.projects;
        let (mut best, mut bar) = (None, -1.0);
        for (column, (order, values)) in orders.chunks(count).zip(&self.inputs.columns).enumerate() {
            let mut sum = 0.0;
            for (index, pair) in order.windows(2).enumerate() {
                sum += self.targets[pair[0]] - node.mean;
                let (below, above) = (index + 1, count - index - 1);
                let (low, high) = (values[pair[0]], values[pair[1]]);
                // The error removed is sum² × count ÷ (below × above).
                let (gain, pairs) = (sum * sum, (below * above) as f64);
                if gain > bar * pairs && low < high && below.min(above) >= self.limits.leaf {
                    let middle = low.midpoint(high);
                    best = Some((column, if middle < high { middle } else { low }));
                    bar = gain / pairs * (1.0 + 1e-10);
                }
            }
        }
        best
    }
}

/// The rows with values up to `threshold`, and the rest, each in the order given.
fn divide(rows: &[usize], values: &[f64], threshold: f64) -> (Vec<usize>, Vec<usize>) {
    let (mut low, mut high) = (vec![0; rows.len()], vec![0; rows.len()]);
    let mut lows = 0;
    // Writing to both sides avoids a branch that cannot be predicted.
    for (seen, &row) in rows.iter().enumerate() {
        (low[lows], high[seen - lows]) = (row, row);
        lows += usize::from(values[row] <= threshold);
    }
    low.truncate(lows);
    high.truncate(rows.len() - lows);
    (low, high)
}

const INNER_FOLDS: usize = 10;
/// Penalties fall from 1 by steps of √2, to about one part in 10⁵.
const PENALTIES: usize = 34;

/// A penalty is the price of a leaf, as a share of the root's squared error. This is the one with the least held-out
/// squared error. The harsher wins a tie.
fn best_penalty(grower: &Grower, groups: &[usize]) -> f64 {
    let penalty = |step: usize| 0.5f64.powf(step as f64 / 2.0);
    let mut errors = [0.0; PENALTIES];
    for split in Folds::interleaved(groups, INNER_FOLDS).splits {
        let nodes = grower.grow(&split.train);
        let as_leaves = held_out_errors(grower, &nodes, &split.test);
        for (step, error) in errors.iter_mut().enumerate() {
            *error += total(&nodes, &kept_forks(&nodes, penalty(step)), &as_leaves, 0);
        }
    }
    penalty(least(errors))
}

/// Whether each node is worth splitting, if it is reached.
fn kept_forks(nodes: &[Grown], penalty: f64) -> Vec<bool> {
    let price = penalty * nodes[0].error;
    let mut costs: Vec<_> = nodes.iter().map(|node| node.error + price).collect();
    let mut kept = vec![false; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        if let Some(fork) = node.fork {
            let branches = costs[at + 1] + costs[fork.above];
            kept[at] = branches < costs[at];
            costs[at] = costs[at].min(branches);
        }
    }
    kept
}

/// The squared error that each node would have, as a leaf, on those of `rows` that reach it.
fn held_out_errors(grower: &Grower, nodes: &[Grown], rows: &[usize]) -> Vec<f64> {
    let mut errors = vec![0.0; nodes.len()];
    for &row in rows {
        let next = |&at: &usize| {
            let fork = nodes[at].fork?;
            Some(if grower.inputs.columns[fork.column][row] > fork.threshold { fork.above } else { at + 1 })
        };
        for at in std::iter::successors(Some(0), next) {
            errors[at] += (grower.targets[row] - nodes[at].mean).powi(2);
        }
    }
    errors
}

/// The sum of `values` over the leaves under `at`.
fn total(nodes: &[Grown], kept: &[bool], values: &[f64], at: usize) -> f64 {
    match nodes[at].fork.filter(|_| kept[at]) {
        Some(fork) => total(nodes, kept, values, at + 1) + total(nodes, kept, values, fork.above),
        None => values[at],
    }
}

/// Adds the kept nodes under `at` to `tree`. Only the columns in `used` are stored, so that a tree stays small.
fn copy(nodes: &[Grown], kept: &[bool], at: usize, tree: &mut Vec<Node>, used: &mut Vec<usize>) {
    let place = tree.len();
    tree.push(Node::Leaf { value: nodes[at].mean, projects: nodes[at].projects });
    if let Some(fork) = nodes[at].fork.filter(|_| kept[at]) {
        let column = used.iter().position(|known| *known == fork.column).unwrap_or(used.len());
        used.extend((column == used.len()).then_some(fork.column));
        copy(nodes, kept, at + 1, tree, used);
        tree[place] = Node::Fork { column, threshold: fork.threshold, above: tree.len() };
        copy(nodes, kept, fork.above, tree, used);
    }
}
