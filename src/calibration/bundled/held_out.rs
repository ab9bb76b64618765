//! The bundled models on repositories that played no part in their training or the choice of their inputs.
//!
//! `cargo test --lib held_out -- --nocapture` prints the table of `docs/accuracy.md`.

use crate::calibration::{Calibration, PastProject, View, bundled};
use crate::cocomo;
use crate::evaluate::{Measures, coverage};
use crate::measure::Project;
use crate::model::Learner;
use crate::quantity::Forecast;
use std::collections::BTreeSet;

fn projects() -> Vec<PastProject> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/calibration/effort/held-out.json");
    Calibration::parse(&std::fs::read_to_string(path).unwrap(), path.as_ref()).unwrap().projects
}

fn forecast(view: View, facts: &Project) -> Forecast {
    let prediction = bundled::predict(view, Learner::Ensemble, facts).unwrap();
    prediction.spread.forecast(prediction.effort())
}

fn with_history(project: &PastProject) -> (f64, Option<Forecast>) {
    let days = forecast(View::FULL, &project.facts);
    (days.estimate, Some(days))
}

fn code_alone(project: &PastProject) -> (f64, Option<Forecast>) {
    let days =
        forecast(View::CODE_ALONE, &Project { code: project.facts.code.clone(), ..Project::default() });
    (days.estimate, Some(days))
}

fn as_scc(project: &PastProject) -> (f64, Option<Forecast>) {
    (cocomo::basic_hours(project.facts.code.as_ref().unwrap().all_code) / 8.0, None)
}

/// The MdMRE and the coverage, after printing the row.
fn score(
    case: &str,
    projects: &[PastProject],
    estimator: fn(&PastProject) -> (f64, Option<Forecast>),
) -> (f64, f64) {
    let actual: Vec<_> = projects.iter().map(|project| project.effort).collect();
    let (predicted, ranges): (Vec<_>, Vec<_>) = projects.iter().map(estimator).unzip();
    let Measures { mdmre, median_ratio, within_2x, .. } = Measures::of(&actual, &predicted);
    let covered = coverage(&actual, &ranges);
    let inside = covered.map(|share| format!("{share:.0}%")).unwrap_or_default();
    println!("| {case} | {} | {mdmre:.3} | {median_ratio:.2} | {within_2x:.0}% | {inside} |", actual.len());
    (mdmre, covered.unwrap_or_default())
}

#[test]
fn no_owner_is_in_the_calibration() {
    let owners = |projects: &[PastProject]| -> BTreeSet<_> {
        projects.iter().map(|project| project.owner().to_lowercase()).collect()
    };
    assert!(owners(&projects()).is_disjoint(&owners(&bundled::calibration().projects)));
}

#[test]
fn the_error_is_under_half_of_cocomos_and_the_ranges_hold() {
    let all = projects();
    let latest: Vec<_> = all.iter().filter(|project| project.is_latest()).cloned().collect();
    // Three standard errors either side of 80%, for about 130 repositories.
    let (honest, stated_miss) = (69.5..=90.5, 67.0..=90.5);
    let ours = [
        (score("Code and history (the default)", &all, with_history), &honest),
        (score("The same, listed revisions only", &latest, with_history), &honest),
        (score("Code alone", &all, code_alone), &honest),
        // This range is too narrow, as `docs/accuracy.md` says. It must not get worse.
        (score("The same, listed revisions only", &latest, code_alone), &stated_miss),
    ];
    let (cocomo, _) = score("COCOMO as in scc, 8 hours a day", &all, as_scc);
    for ((error, covered), allowed) in ours {
        assert!(error <= cocomo / 2.0, "{error} against {cocomo}");
        assert!(allowed.contains(&covered), "{covered}");
    }
}
