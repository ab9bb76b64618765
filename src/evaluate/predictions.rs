//! Out-of-fold predictions.

use super::Folds;
use crate::model::{Dataset, Learner};
use crate::progress::{Progress, Silent};
use rayon::prelude::*;

/// Each project's effort as predicted by a model that never saw its group; NaN where `folds` tests none.
pub fn out_of_fold(learner: Learner, data: &Dataset, folds: &Folds) -> Vec<f64> {
    out_of_fold_reporting(learner, data, folds, &Silent)
}

/// The same, with each fold as one step of `progress`.
pub(crate) fn out_of_fold_reporting(
    learner: Learner,
    data: &Dataset,
    folds: &Folds,
    progress: &dyn Progress,
) -> Vec<f64> {
    out_of_fold_with(data, folds, progress, |train| {
        let model = learner.fit(train);
        move |row| model.predict(row)
    })
}

/// The same for any way to `fit`. Folds run in parallel, and each is one step of `progress`.
pub fn out_of_fold_with<Predict: Fn(&[f64]) -> f64>(
    data: &Dataset,
    folds: &Folds,
    progress: &dyn Progress,
    fit: impl Fn(&Dataset) -> Predict + Sync,
) -> Vec<f64> {
    let per_fold = folds.splits.par_iter().map(|split| {
        let predict = fit(&data.select(&split.train));
        let found: Vec<_> = split.test.iter().map(|&row| (row, predict(&data.rows[row]))).collect();
        progress.advance(1);
        found
    });
    let mut predicted = vec![f64::NAN; data.len()];
    per_fold.collect::<Vec<_>>().into_iter().flatten().for_each(|(row, effort)| predicted[row] = effort);
    predicted
}
