//! How right the default model is on the bundled calibration: by what is known, by slice, and against logged hours.
//!
//! Every figure is out of fold, with each owner's repositories and snapshots in one fold.

use super::{FULL_TIME_HOURS_PER_DAY, HOURS_PER_DAY, projects};
use crate::calibration::view::Size;
use crate::calibration::{PastProject, Question, View};
use crate::cocomo::basic_hours;
use crate::evaluate::{Measures, Plan, coverage, median, out_of_fold, quantile, ranges};
use crate::model::{Dataset, Feature, Learner};
use crate::progress::Progress;
use crate::quantity::{Forecast, Interval};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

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
        Self { cases, slices: slices(&full, &alone), logs: Logs::of(&full, &alone, &cocomo) }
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
        let predicted = out_of_fold(learner, data, &folds, progress);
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

/// A slice with fewer repositories shows little but chance.
const FEWEST_REPOSITORIES: usize = 15;
const RESAMPLES: usize = 1000;

/// The projects of one kind.
#[derive(Debug, Clone, Serialize)]
pub struct Slice {
    /// What they have in common.
    pub name: String,
    /// How many repositories they come from.
    pub repositories: usize,
    /// The errors with code and history.
    pub with_history: Measures,
    /// The 90% bootstrap interval, over owners, of that median estimate ÷ recorded.
    pub median_ratio_interval: [f64; 2],
    /// The errors from the code alone.
    pub code_alone: Measures,
}

/// A band's place among its fellows, and its name.
type Band = Option<(usize, String)>;

fn band(value: Option<f64>, bands: &[(f64, &str)]) -> Band {
    let at = bands.iter().position(|&(top, _)| value.is_some_and(|value| value <= top))?;
    Some((at, bands[at].1.to_owned()))
}

fn labelled(project: &PastProject, label: &str) -> Band {
    project.labels.get(label).map(|value| (0, value.clone()))
}

type Dimension = (&'static str, fn(&PastProject) -> Band);

const DIMENSIONS: [Dimension; 5] = [
    ("Age", |project| {
        let bands = [
            (0.083, "to 1 month"),
            (0.51, "to 6 months"),
            (2.05, "to 2 years"),
            (6.0, "to 6 years"),
            (f64::MAX, "over 6 years"),
        ];
        band(project.facts.team.age_years.value, &bands)
    }),
    ("Lines", |project| {
        let bands = [(1e3, "to 1,000"), (1e4, "to 10,000"), (1e5, "to 100,000"), (f64::MAX, "over 100,000")];
        band(project.facts.code.as_ref().map(|code| code.code as f64), &bands)
    }),
    ("AI assistance", |project| {
        band(project.facts.team.ai_assistance.value, &[(0.1, "to 0.1"), (0.6, "to 0.6"), (1.0, "over 0.6")])
    }),
    ("Backing", |project| labelled(project, "backing")),
    ("Language", |project| labelled(project, "language")),
];

/// Both trials must be of the same projects.
fn slices(full: &Trial, alone: &Trial) -> Vec<Slice> {
    let mut slices = Vec::new();
    for (dimension, band_of) in DIMENSIONS {
        for band in full.projects.iter().filter_map(|project| band_of(project)).collect::<BTreeSet<_>>() {
            let inside = |project: &PastProject| band_of(project).as_ref() == Some(&band);
            let rows = full.rows(inside);
            let repositories =
                rows.iter().map(|&row| &full.projects[row].name).collect::<BTreeSet<_>>().len();
            if repositories >= FEWEST_REPOSITORIES {
                slices.push(Slice {
                    name: format!("{dimension}: {}", band.1),
                    repositories,
                    with_history: full.score("", inside).measures,
                    median_ratio_interval: bootstrap(full, &rows),
                    code_alone: alone.score("", inside).measures,
                });
            }
        }
    }
    slices
}

fn bootstrap(trial: &Trial, rows: &[usize]) -> [f64; 2] {
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for &row in rows {
        by_owner
            .entry(trial.projects[row].owner())
            .or_default()
            .push(trial.predicted[row] / trial.projects[row].effort);
    }
    let owners: Vec<_> = by_owner.into_values().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut resample = || {
        median(
            &(0..owners.len())
                .flat_map(|_| &owners[random.usize(..owners.len())])
                .copied()
                .collect::<Vec<_>>(),
        )
    };
    let medians: Vec<_> = (0..RESAMPLES).map(|_| resample()).collect();
    [quantile(&medians, 0.05), quantile(&medians, 0.95)]
}

/// The standard normal score of the 90th percentile.
const SCORE_90: f64 = 1.281_551_6;

/// What the time logs show.
#[derive(Debug, Clone, Serialize)]
pub struct Logs {
    /// All the logged hours ÷ all the person-days in git.
    pub pooled_hours_per_day: f64,
    /// The 10th, 50th and 90th percentiles of each project's own ratio.
    pub hours_per_day: Interval,
    /// The log deviation that widens the range in person-days until it holds 80% of the logged hours.
    pub hours_deviation: f64,
    /// The errors in hours. Each range is widened by a deviation fitted to the other projects.
    pub cases: Vec<Score>,
}

impl Logs {
    fn of(full: &Trial, alone: &Trial, cocomo: &Trial) -> Self {
        let rows = full.rows(|project| project.logged_hours.is_some());
        let logged: Vec<_> = rows.iter().filter_map(|&row| full.projects[row].logged_hours).collect();
        let days: Vec<_> = rows.iter().map(|&row| full.projects[row].effort).collect();
        let ratios: Vec<_> = logged.iter().zip(&days).map(|(hours, days)| hours / days).collect();
        let ranges = |trial: &Trial| {
            rows.iter()
                .map(|&row| trial.ranges[row].map(|days| days.scaled(HOURS_PER_DAY)))
                .collect::<Vec<_>>()
        };
        let needed: Vec<_> = ranges(full)
            .iter()
            .zip(&logged)
            .map(|(range, &hours)| range.map_or(0.0, |range| reaching(range, hours)))
            .collect();
        let score = |case: &str, trial: &Trial, hours_per_day: f64| {
            let predicted: Vec<_> = rows.iter().map(|&row| trial.predicted[row] * hours_per_day).collect();
            let widen = |(at, range): (usize, &Option<Forecast>)| {
                range.map(|range| widened(range, quantile(&[&needed[..at], &needed[at + 1..]].concat(), 0.8)))
            };
            Score::of(
                case,
                &logged,
                &predicted,
                &ranges(trial).iter().enumerate().map(widen).collect::<Vec<_>>(),
            )
        };
        let recorded: Vec<_> = days.iter().map(|days| days * HOURS_PER_DAY).collect();
        Self {
            pooled_hours_per_day: logged.iter().sum::<f64>() / days.iter().sum::<f64>(),
            hours_per_day: Interval {
                low: quantile(&ratios, 0.1),
                estimate: quantile(&ratios, 0.5),
                high: quantile(&ratios, 0.9),
            },
            hours_deviation: quantile(&needed, 0.8),
            cases: vec![
                score("Code and history (the default)", full, HOURS_PER_DAY),
                score("Code alone", alone, HOURS_PER_DAY),
                Score::of("The days recorded in git themselves", &logged, &recorded, &[]),
                score("COCOMO as in scc", cocomo, FULL_TIME_HOURS_PER_DAY),
            ],
        }
    }
}

/// The least deviation that makes [`widened`] reach `hours`.
fn reaching(range: Forecast, hours: f64) -> f64 {
    let end = if hours < range.estimate { range.low } else { range.high };
    ((hours / range.estimate).ln().powi(2) - (end / range.estimate).ln().powi(2)).max(0.0).sqrt() / SCORE_90
}

/// Each end moved as [`crate::evaluate::Spread::widened`] moves it.
fn widened(range: Forecast, deviation: f64) -> Forecast {
    let stretch = |end: f64| (end / range.estimate).ln().hypot(deviation * SCORE_90).exp();
    Forecast { low: range.estimate / stretch(range.low), high: range.estimate * stretch(range.high), ..range }
}
