//! Cross-validates each model, and says which to use.

use super::significance::is_clearly_better;
use super::{Folds, Measures, Method, Plan, Record, Spreads, predictions::out_of_fold_reporting};
use crate::model::stats::least;
use crate::model::{Dataset, Learner};
use crate::progress::Progress;
use crate::quantity::Forecast;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// How each model did on projects that it had not seen.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Evaluation {
    /// How many projects there are.
    pub projects: usize,
    /// How many were predicted: all, except in time order.
    pub tested: usize,
    /// How they were split.
    pub validation: Method,
    /// Into how many folds.
    pub folds: usize,
    /// What shuffled them, if anything did.
    pub seed: Option<u64>,
    /// Each model's results.
    pub models: BTreeMap<Learner, Score>,
    /// The ensemble, unless another model clearly beats it; the median, if none clearly beats that.
    pub recommended: Learner,
}

/// One model's results.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Score {
    /// Its errors.
    #[serde(flatten)]
    pub measures: Measures,
    /// Its record against all the other models.
    #[serde(flatten)]
    pub record: Record,
    /// The percentage of actual efforts inside their 80% range; null if no project had a range.
    pub coverage: Option<f64>,
    /// Whether it beats the median by more than chance would.
    pub beats_median: bool,
    /// Each project's prediction, or NaN if it was not tested.
    #[serde(skip)]
    pub predicted: Vec<f64>,
    /// Each project's range, made from the errors in other folds only.
    #[serde(skip)]
    pub ranges: Vec<Option<Forecast>>,
}

/// Carries out `plan`. [`Plan::check`] says beforehand whether `data` is enough, and not too much.
pub fn run(data: &Dataset, plan: &Plan, progress: &dyn Progress) -> Evaluation {
    let (folds, validation) = plan.folds(data);
    let learners: BTreeSet<_> = plan.learners.iter().copied().chain([Learner::Median]).collect();
    progress.start("Cross-validating", (learners.len() * folds.splits.len()) as u64);
    let predict = |&learner| (learner, out_of_fold_reporting(learner, data, &folds, progress));
    let predictions: BTreeMap<_, _> = learners.par_iter().map(predict).collect();
    let score = |(&learner, predicted): (&Learner, &Vec<f64>)| {
        let rivals = predictions.iter().filter(|(rival, _)| **rival != learner);
        let ranges = ranges(&data.effort, predicted, &folds, validation);
        let score = Score {
            measures: Measures::of(&data.effort, predicted),
            record: rivals.map(|(_, theirs)| Record::of(&data.effort, predicted, theirs)).sum(),
            coverage: coverage(&data.effort, &ranges),
            beats_median: is_clearly_better(&data.effort, predicted, &predictions[&Learner::Median]),
            predicted: predicted.clone(),
            ranges,
        };
        (learner, score)
    };
    let models = predictions.par_iter().map(score).collect();
    Evaluation {
        projects: data.len(),
        tested: folds.splits.iter().map(|split| split.test.len()).sum(),
        validation,
        folds: folds.splits.len(),
        seed: plan.seed.filter(|_| validation == Method::KFold),
        recommended: recommend(&data.effort, &models),
        models,
    }
}

/// Each tested project's range, from the errors in the other folds or, in time order, the earlier ones.
pub fn ranges(actual: &[f64], predicted: &[f64], folds: &Folds, method: Method) -> Vec<Option<Forecast>> {
    let tests: Vec<_> = folds.splits.iter().map(|split| split.test.as_slice()).collect();
    let mut ranges = vec![None; actual.len()];
    for (fold, test) in tests.iter().enumerate() {
        let later = if method == Method::TimeOrder { &[] } else { &tests[fold + 1..] };
        let others = [&tests[..fold], later].concat().concat();
        let pick = |values: &[f64]| others.iter().map(|&row| values[row]).collect::<Vec<_>>();
        let spreads = Spreads::of(&pick(actual), &pick(predicted));
        for &row in *test {
            ranges[row] = spreads.map(|spreads| spreads.at(predicted[row]).forecast(predicted[row]));
        }
    }
    ranges
}

/// The percentage of the projects with a range whose actual effort lies in it.
pub fn coverage(actual: &[f64], ranges: &[Option<Forecast>]) -> Option<f64> {
    let judged = ranges
        .iter()
        .zip(actual)
        .filter_map(|(range, actual)| range.map(|range| (range.low..=range.high).contains(actual)));
    let count = judged.clone().count();
    (count > 0).then(|| 100.0 * judged.filter(|&is_inside| is_inside).count() as f64 / count as f64)
}

/// The best of nine in hindsight is partly luck, so the default stands unless it is clearly beaten.
fn recommend(actual: &[f64], models: &BTreeMap<Learner, Score>) -> Learner {
    let useful: Vec<_> = models.iter().filter(|(_, score)| score.beats_median).collect();
    if useful.is_empty() {
        return Learner::Median;
    }
    let median = &models[&Learner::Median];
    let default = models.get(&Learner::Ensemble).filter(|score| score.measures.mar < median.measures.mar);
    let is_contender = |score: &Score| {
        default.is_none_or(|default| is_clearly_better(actual, &score.predicted, &default.predicted))
    };
    let contenders: Vec<_> = useful.into_iter().filter(|(_, score)| is_contender(score)).collect();
    let best = least(contenders.iter().map(|(_, score)| score.measures.mar));
    contenders.get(best).map_or(Learner::Ensemble, |(learner, _)| **learner)
}
