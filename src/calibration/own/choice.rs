//! Which method serves the user's projects best, and how well.

use super::adjusted::Adjusted;
use super::comparison::{Comparison, Overlap};
use super::trained::Trained;
use super::{FEW_PROJECTS, Own};
use crate::calibration::{BadCalibration, Evidence, Method};
use crate::evaluate::{self, Measures, Plan, log_errors};
use crate::model::stats::mean;
use crate::model::{Dataset, Learner};
use crate::progress::Progress;
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

/// The method for a calibration, and the evidence for it. No error is from a project that the method had seen.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    /// The method.
    pub method: Method,
    /// How many unrelated projects it learns from.
    pub independent: usize,
    /// The projects that have no size, and so count only where a new one has none either.
    pub without_size: Vec<String>,
    /// How many times the bundled model's effort the projects take, where the two can be compared.
    pub level: Option<f64>,
    /// The method's errors, where there are enough projects to measure them.
    pub measures: Option<Measures>,
    /// Its errors where none of the table's other columns is given.
    pub without_columns: Option<Measures>,
    /// The errors of the bundled model as it is.
    pub bundled: Option<Measures>,
    /// The errors of each method that was tried.
    pub candidates: Vec<Candidate>,
    /// Whether any model clearly beats the median project, where there are enough projects to tell.
    pub beats_median: Option<bool>,
}

/// A method that was tried.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Candidate {
    /// Which.
    pub method: Method,
    /// Its errors.
    pub measures: Measures,
    /// The factor that it is typically off by: a geometric mean, which weighs large and small projects alike.
    pub factor: f64,
}

impl Candidate {
    fn new(method: Method, measures: Measures, data: &Dataset, predicted: &[f64]) -> Self {
        let errors: Vec<_> = log_errors(&data.effort, predicted).iter().map(|error| error.abs()).collect();
        Self { method, measures, factor: mean(&errors).exp() }
    }
}

impl Own {
    /// Cross-validates the methods that suit this many projects, knowing every column.
    pub fn choose(&self, progress: &dyn Progress) -> Result<Choice> {
        let overlap = Overlap::everything(self);
        if overlap.is_nothing() {
            return Err(Error::file(self.name.as_ref(), BadCalibration::OnlyEffort));
        }
        let comparison = self.compare(&overlap)?;
        let adjusted = overlap.is_comparable().then(|| self.adjusted(&comparison));
        let unused =
            (0..self.calibration.projects.len()).filter(|at| comparison.projects.binary_search(at).is_err());
        let mut choice = Choice {
            method: if adjusted.is_some() { Method::Adjusted } else { Method::Trained(Learner::Ensemble) },
            independent: comparison.independent(),
            without_size: unused.map(|at| self.calibration.projects[at].name.clone()).collect(),
            level: overlap.is_comparable().then(|| self.level()).transpose()?.map(|(level, _)| level),
            measures: None,
            without_columns: None,
            bundled: adjusted.as_ref().map(|tested| unadjusted(&tested.model)),
            candidates: Vec::new(),
            beats_median: None,
        };
        choice.candidates.extend(adjusted.and_then(|tested| {
            Some(Candidate::new(Method::Adjusted, tested.measures?, &tested.model.data, &tested.predicted))
        }));
        if choice.independent > FEW_PROJECTS {
            try_learners(&mut choice, &comparison, progress);
        }
        let listed = choice.candidates.iter().find(|candidate| candidate.method == choice.method);
        choice.measures = match listed {
            Some(candidate) => Some(candidate.measures),
            None => self.measures(&overlap, choice.method)?,
        };
        let bare = overlap.without_columns();
        if bare != overlap && !bare.is_nothing() {
            choice.without_columns = self.measures(&bare, choice.method)?;
        }
        Ok(choice)
    }

    fn measures(&self, overlap: &Overlap, method: Method) -> Result<Option<Measures>> {
        let comparison = self.compare(overlap)?;
        Ok(match method {
            Method::Adjusted => self.adjusted(&comparison).measures,
            Method::Trained(learner) => Trained::fit(&comparison, learner).measures,
        })
    }
}

/// The learner that `evaluate` would recommend takes over if it beats the adjusted model's error.
fn try_learners(choice: &mut Choice, comparison: &Comparison, progress: &dyn Progress) {
    let to_beat = choice.candidates.first().map(|adjusted| adjusted.factor);
    let evaluation = evaluate::run(&comparison.data, &Plan::default(), progress);
    for (&learner, score) in &evaluation.models {
        let candidate =
            Candidate::new(Method::Trained(learner), score.measures, &comparison.data, &score.predicted);
        if learner == evaluation.recommended && to_beat.is_none_or(|factor| candidate.factor < factor) {
            choice.method = candidate.method;
        }
        choice.candidates.push(candidate);
    }
    choice.beats_median = Some(evaluation.recommended != Learner::Median);
}

fn unadjusted(model: &Adjusted) -> Measures {
    Measures::of(&model.data.effort, &model.data.column(0).collect::<Vec<_>>())
}
