//! Cost-complexity pruning. A penalty is the price of a leaf, as a share of the root's squared error.

use super::Node;
use super::grow::{Grower, Grown};
use crate::model::folds::Folds;
use crate::model::stats::least;

const INNER_FOLDS: usize = 10;
/// Penalties fall from 1 by steps of √2, to about one part in 10⁵.
const PENALTIES: usize = 34;

/// The penalty with the least held-out squared error. The harsher wins a tie.
pub fn best_penalty(grower: &Grower, groups: &[usize]) -> f64 {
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

/// The subtree with the least error plus penalties.
pub fn cut(nodes: &[Grown], penalty: f64) -> Vec<Node> {
    let mut tree = Vec::new();
    copy(nodes, &kept_forks(nodes, penalty), 0, &mut tree);
    tree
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

fn copy(nodes: &[Grown], kept: &[bool], at: usize, tree: &mut Vec<Node>) {
    let place = tree.len();
    tree.push(Node::Leaf { value: nodes[at].mean, projects: nodes[at].projects });
    if let Some(fork) = nodes[at].fork.filter(|_| kept[at]) {
        copy(nodes, kept, at + 1, tree);
        tree[place] = Node::Fork { column: fork.column, threshold: fork.threshold, above: tree.len() };
        copy(nodes, kept, fork.above, tree);
    }
}
