//! How right the default model is on the bundled calibration: by what is known, by slice, and against logged hours.
//!
//! Every figure is out of fold, with each owner's repositories and snapshots in one fold.

mod hours;
mod slices;

pub use hours::Logs;
pub use slices::Slice;

use super::{FULL_TIME_HOURS_PER_DAY, projects};
use crate::calibration::view::Size;
use crate::calibration::{PastProject, Question, View};
use crate::cocomo::basic_hours;
use crate::evaluate::{Measures, Plan, coverage, out_of_fold_reporting, ranges};
use crate::model::{Dataset, Feature, Learner};
use crate::progress::Progress;
use crate::quantity::Forecast;
use serde::Serialize;

/// The first year in which agents wrote much of anybody's code.
const RECENT_YEAR: i16 = 2025;

/// The whole study.
#[derive(Debug, Clone, Serialize)]
pub struct Accuracy {
    /// The errors in person-days, for each thing that may be known.
    pub cases: Vec<Score>,
    /// The bias on each kind of project.
    pub slices: Vec<Slice>,
    /// The errors in hours.
    pub logs: Logs,
}

/// One estimator's errors on some projects.
#[derive(Debug, Clone, Serialize)]
pub struct Score {
    /// The estimator and the projects.
    pub case: String,
    /// How many snapshots there are.
    pub rows: usize,
    /// The errors.
    #[serde(flatten)]
    pub measures: Measures,
    /// The percentage inside their 80% range, if there is one.
    pub coverage: Option<f64>,
}

/// Projects with a prediction for each.
struct Trial {
    projects: Vec<&'static PastProject>,
    predicted: Vec<f64>,
    ranges: Vec<Option<Forecast>>,
}

impl Accuracy {
    /// Cross-validates afresh.
    pub fn study(progress: &dyn Progress) -> Self {
        let trial =
            |view: View| Trial::of(Learner::Ensemble, projects(view), &super::dataset(view), progress);
        progress.start("Cross-validating", 80);
        let (full, alone) = (trial(View::FULL), trial(View::CODE_ALONE));
        let stated = trial(View { ai: false, ..View::FULL });
        let no_code = trial(View { size: Size::Unknown, ..View::FULL });
        let plan = View { question: Question::NewProject, size: Size::Points, ai: true, ..View::CODE_ALONE };
        let (planned, rebuild) = (trial(plan), trial(View { question: Question::Rebuild, ..plan }));
        let (cocomo, rescaled) = cocomo(progress);

        let all = |_: &PastProject| true;
        let recent = |project: &PastProject| {
            project.snapshot.as_ref().is_some_and(|at| at.begun.year() >= RECENT_YEAR)
        };
        let latest_recent = |project: &PastProject| project.is_latest() && recent(project);
        let cases = vec![
            full.score("Code and history (the default)", all),
            full.score("The same, listed revisions only", PastProject::is_latest),
            stated.score("Code, stated contributors and age", all),
            alone.score("Code alone", all),
            alone.score("The same, listed revisions only", PastProject::is_latest),
            no_code.score("History, no code", all),
            cocomo.score("COCOMO as in scc, 8 hours a day", all),
            rescaled.score("The same, refitted", all),
            full.score("Begun since 2025: default", latest_recent),
            alone.score("Begun since 2025: code alone", latest_recent),
            cocomo.score("Begun since 2025: COCOMO", latest_recent),
            planned.score("predict: points, young projects", all),
            rebuild.score("--rebuild: points, young paid teams", all),
        ];
        Self { cases, slices: slices::of(&full, &alone), logs: Logs::of(&full, &alone, &cocomo) }
    }
}

/// COCOMO as it is, and with its constant and exponent refitted in each fold.
fn cocomo(progress: &dyn Progress) -> (Trial, Trial) {
    let projects = projects(View::FULL);
    let days = |project: &&PastProject| {
        basic_hours(project.facts.code.as_ref().map_or(0, |code| code.all_code)) / FULL_TIME_HOURS_PER_DAY
    };
    let predicted: Vec<_> = projects.iter().map(days).collect();
    let rows = predicted.iter().map(|&days| vec![days]).collect();
    let data = Dataset { features: vec![Feature::size("cocomo")], rows, ..super::dataset(View::FULL) };
    let refitted = Trial::of(Learner::PowerLaw, projects.clone(), &data, progress);
    (Trial { ranges: vec![None; projects.len()], projects, predicted }, refitted)
}

impl Trial {
    fn of(
        learner: Learner,
        projects: Vec<&'static PastProject>,
        data: &Dataset,
        progress: &dyn Progress,
    ) -> Self {
        let (folds, method) = Plan::default().folds(data);
        let predicted = out_of_fold_reporting(learner, data, &folds, progress);
        Self { ranges: ranges(&data.effort, &predicted, &folds, method), projects, predicted }
    }

    fn rows(&self, wanted: impl Fn(&PastProject) -> bool) -> Vec<usize> {
        (0..self.projects.len()).filter(|&row| wanted(self.projects[row])).collect()
    }

    fn score(&self, case: &str, wanted: impl Fn(&PastProject) -> bool) -> Score {
        let rows = self.rows(wanted);
        let actual: Vec<_> = rows.iter().map(|&row| self.projects[row].effort).collect();
        let predicted: Vec<_> = rows.iter().map(|&row| self.predicted[row]).collect();
        Score::of(case, &actual, &predicted, &rows.iter().map(|&row| self.ranges[row]).collect::<Vec<_>>())
    }
}

impl Score {
    fn of(case: &str, actual: &[f64], predicted: &[f64], ranges: &[Option<Forecast>]) -> Self {
        Self {
            case: case.to_owned(),
            rows: actual.len(),
            measures: Measures::of(actual, predicted),
            coverage: coverage(actual, ranges),
        }
    }
}
