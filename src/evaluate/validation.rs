//! Splits the projects, cross-validates each model on them, and says which to use.

use super::measures::is_clearly_better;
use super::{Folds, Measures, Record, Spreads};
use crate::model::stats::least;
use crate::model::{Dataset, Learner, TooLarge, pick, renumber};
use crate::progress::Progress;
use crate::quantity::Forecast;
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The fewest independent projects that can be cross-validated.
pub const FEWEST_PROJECTS: usize = 3;
/// With fewer groups than this, the default is to leave one out.
const LEAVE_ONE_OUT_BELOW: usize = 40;
const FOLDS: usize = 10;
/// The most folds times projects: every model is tuned afresh in each fold.
const MOST_WORK: usize = 250_000;

/// An evaluation to run.
#[derive(Debug, Clone, PartialEq)]
pub struct Plan {
    /// The models to try. The median is always added, as the baseline.
    pub learners: Vec<Learner>,
    /// How to split the projects.
    pub validation: Validation,
    /// Shuffles the groups into folds. Without it they are dealt in turn.
    pub seed: Option<u64>,
}

/// How to split the projects.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Validation {
    /// Ten folds, or leave-one-out under 40 groups.
    #[default]
    Automatic,
    /// This many folds.
    Folds(usize),
    /// A fold per group.
    LeaveOneOut,
    /// Each project is predicted from earlier ones. There is a finite time for each, in any unit.
    TimeOrder(Vec<f64>),
}

/// How the projects were split.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Several groups in each fold.
    KFold,
    /// One group in each fold.
    LeaveOneOut,
    /// Later projects predicted from earlier ones.
    TimeOrder,
}

/// Why some projects cannot be cross-validated.
#[derive(Debug, thiserror::Error)]
pub enum Untestable {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("cross-validation needs at least {FEWEST_PROJECTS} independent projects, and there are {0}")]
    TooFew(usize),
    #[error("{0} projects can be split into at most {most} folds, as each fold trains every model", most = MOST_WORK / .0)]
    TooManyFolds(usize),
    #[error("no project has an earlier one, outside its own group, to learn from")]
    NoPast,
}

impl crate::error::Cause for Untestable {}

impl Default for Plan {
    fn default() -> Self {
        Self { learners: Learner::ALL.to_vec(), validation: Validation::Automatic, seed: None }
    }
}

impl Plan {
    /// The splits of `data`, and their kind.
    pub fn folds(&self, data: &Dataset) -> (Folds, Method) {
        if let Validation::TimeOrder(times) = &self.validation {
            return (Folds::in_time_order(&data.groups, times, FOLDS), Method::TimeOrder);
        }
        let count = self.fold_count(data);
        match count == renumber(&data.groups).1 {
            true => (Folds::interleaved(&data.groups, count), Method::LeaveOneOut),
            false => (Folds::dealt(&data.groups, count, self.seed), Method::KFold),
        }
    }

    /// Refuses data that is too little to evaluate, or too much.
    pub fn check(&self, data: &Dataset) -> Result<(), Untestable> {
        data.check_limits()?;
        match renumber(&data.groups).1 {
            groups if groups < FEWEST_PROJECTS => Err(Untestable::TooFew(groups)),
            _ if self.fold_count(data) * data.len() > MOST_WORK => Err(Untestable::TooManyFolds(data.len())),
            _ if self.folds(data).0.splits.is_empty() => Err(Untestable::NoPast),
            _ => Ok(()),
        }
    }

    /// The same plan for the projects at `rows`.
    pub fn select(&self, rows: &[usize]) -> Self {
        let mut plan = self.clone();
        if let Validation::TimeOrder(times) = &mut plan.validation {
            *times = pick(times, rows);
        }
        plan
    }

    fn fold_count(&self, data: &Dataset) -> usize {
        let groups = renumber(&data.groups).1;
        match self.validation {
            Validation::Folds(count) => count.max(2).min(groups),
            Validation::LeaveOneOut => groups,
            Validation::Automatic if groups < LEAVE_ONE_OUT_BELOW && groups * data.len() <= MOST_WORK => {
                groups
            }
            Validation::Automatic | Validation::TimeOrder(_) => FOLDS,
        }
    }
}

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
    let predict = |&learner| (learner, out_of_fold(learner, data, &folds, progress));
    let predictions: BTreeMap<_, _> = learners.par_iter().map(predict).collect();
    let score = |(&learner, predicted): (&Learner, &Vec<f64>)| {
        let rivals = predictions.iter().filter(|(rival, _)| **rival != learner);
        let ranges = ranges(&data.effort, predicted, &folds, validation);
        let score = Score {
            measures: Measures::of(&data.effort, predicted),
            record: Record::against(&data.effort, predicted, rivals.map(|(_, theirs)| theirs)),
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
        let spreads = Spreads::of(&pick(actual, &others), &pick(predicted, &others));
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

/// Each project's effort as predicted by a model that never saw its group; NaN where `folds` tests none.
pub fn out_of_fold(learner: Learner, data: &Dataset, folds: &Folds, progress: &dyn Progress) -> Vec<f64> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Feature;
    use crate::progress::Silent;

    #[test]
    fn a_test_row_shapes_neither_its_prediction_nor_its_groups() {
        let mut random = fastrand::Rng::with_seed(4);
        let rows: Vec<_> = (0..24).map(|_| vec![1.0 + 99.0 * random.f64(), random.f64()]).collect();
        let effort = rows.iter().map(|row| row[0] * (1.0 + row[1] + random.f64())).collect();
        let features = vec![Feature::size("size"), Feature::number("skill")];
        let mut data = Dataset { features, rows, effort, groups: (0..24).map(|row| row / 4).collect() };
        let before = run(&data, &Plan::default(), &Silent);
        data.effort[0] *= 1000.0;
        let after = run(&data, &Plan::default(), &Silent);
        for learner in Learner::ALL {
            assert_eq!(
                before.models[&learner].predicted[..4],
                after.models[&learner].predicted[..4],
                "{learner}"
            );
        }
        assert_ne!(before.models[&Learner::Ensemble].predicted, after.models[&Learner::Ensemble].predicted);
    }
}
