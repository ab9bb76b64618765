//! Whether the estimate runs high or low on any kind of project.

use super::Trial;
use crate::calibration::PastProject;
use crate::evaluate::{Measures, median, quantile};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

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
pub(super) fn of(full: &Trial, alone: &Trial) -> Vec<Slice> {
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
