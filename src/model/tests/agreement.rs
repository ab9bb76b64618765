//! CART and SVR against scikit-learn, and Mann-Whitney against SciPy.
//!
//! `.ci/checks/models/agreement.py` writes the cases; `AGREEMENT_CASES` names a file of others.

use crate::model::cart::{Limits, Tree};
use crate::model::svr::{Machine, Parameters};
use crate::model::{Dataset, Feature, Matrix, stats};
use serde::Deserialize;

#[derive(Deserialize)]
struct Cases {
    regressions: Vec<Regression>,
    ranks: Vec<Ranks>,
}

#[derive(Deserialize)]
struct Regression {
    rows: Vec<Vec<f64>>,
    targets: Vec<f64>,
    trees: Vec<TreeCase>,
    machines: Vec<MachineCase>,
}

#[derive(Deserialize)]
struct TreeCase {
    split: usize,
    leaf: usize,
    penalty: f64,
    /// Each row's predictions, over scikit-learn's ways of breaking ties.
    allowed: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct MachineCase {
    parameters: Parameters,
    predicted: Vec<f64>,
}

#[derive(Deserialize)]
struct Ranks {
    first: Vec<f64>,
    second: Vec<f64>,
    u: f64,
    p: f64,
}

fn cases() -> Cases {
    let named = std::env::var("AGREEMENT_CASES").map(|path| std::fs::read_to_string(path).unwrap());
    serde_json::from_str(named.as_deref().unwrap_or(include_str!("agreement.json"))).unwrap()
}

impl Regression {
    fn training(&self) -> Dataset {
        let features = vec![Feature::number("x"); self.rows[0].len()];
        let rows: Vec<_> = (0..self.rows.len()).filter(|row| row % 5 != 0).collect();
        Dataset::new(features, self.rows.clone(), self.targets.clone()).select(&rows)
    }
}

#[test]
fn cart_agrees_with_scikit_learn() {
    for (index, case) in cases().regressions.iter().enumerate() {
        let train = case.training();
        for &TreeCase { split, leaf, penalty, ref allowed } in &case.trees {
            let tree = Tree::grown(&train, &train.effort, Limits { split, leaf }, Some(penalty));
            for (row, allowed) in allowed.iter().enumerate() {
                let found = tree.predict(&case.rows[row]);
                let agrees = allowed.iter().any(|value| (value - found).abs() < 1e-5);
                assert!(agrees, "case {index}, limits {split} and {leaf}: {found} is not in {allowed:?}");
            }
        }
    }
}

#[test]
fn svr_agrees_with_scikit_learn() {
    for (index, case) in cases().regressions.iter().enumerate() {
        let train = case.training();
        for MachineCase { parameters, predicted } in &case.machines {
            let machine = Machine::fit(&Matrix::from_rows(&train.rows), &train.effort, *parameters);
            for (row, expected) in case.rows.iter().zip(predicted) {
                let found = machine.predict(row);
                assert!(
                    (found - expected).abs() < 0.01,
                    "case {index}, {parameters:?}: {found} is not {expected}"
                );
            }
        }
    }
}

#[test]
fn mann_whitney_agrees_with_scipy() {
    for Ranks { first, second, u, p } in cases().ranks {
        let found = stats::mann_whitney(&first, &second);
        assert!(found.0 == u && (found.1 - p).abs() < 1e-9, "{found:?} is not U {u}, p {p}");
    }
}
