//! Growing a full tree. Each column is sorted once, and splits keep that order.

use super::Limits;
use crate::model::matrix::Matrix;

/// Bounds the recursion on data that peels off one project at a time.
const DEEPEST: usize = 64;

/// A node of an unpruned tree. A fork's lower branch is the next node.
#[derive(Debug, Clone, Copy)]
pub struct Grown {
    pub mean: f64,
    pub projects: usize,
    /// The squared error if this were a leaf.
    pub error: f64,
    pub fork: Option<Fork>,
}

#[derive(Debug, Clone, Copy)]
pub struct Fork {
    pub column: usize,
    pub threshold: f64,
    pub above: usize,
}

pub struct Grower<'a> {
    pub inputs: &'a Matrix,
    pub targets: &'a [f64],
    limits: Limits,
    /// Every row, in the order of each column.
    orders: Vec<Vec<usize>>,
}

impl<'a> Grower<'a> {
    pub fn new(inputs: &'a Matrix, targets: &'a [f64], limits: Limits) -> Self {
        let order = |column: &Vec<f64>| {
            let mut rows: Vec<_> = (0..inputs.len).collect();
            rows.sort_by(|&a, &b| column[a].total_cmp(&column[b]));
            rows
        };
        Self { inputs, targets, limits, orders: inputs.columns.iter().map(order).collect() }
    }

    /// The full tree for `rows`.
    pub fn grow(&self, rows: &[usize]) -> Vec<Grown> {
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
