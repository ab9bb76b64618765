//! The calibration that is compiled in.

use crate::calibration::bundled::{self, fits, peers};
use crate::calibration::view::Size;
use crate::calibration::{Question, View};
use crate::count::Language;
use crate::measure::{Code, Project, Team};
use crate::model::Learner;
use rayon::prelude::*;
use serde_json::Value;

/// Every view that knows anything.
fn all_views() -> Vec<View> {
    let mut views = Vec::new();
    for question in [Question::EffortToDate, Question::Rebuild] {
        for size in [Size::Unknown, Size::Points, Size::Code] {
            let view = |bits: u8| View {
                question,
                size,
                contributors: bits & 1 > 0,
                age: bits & 2 > 0,
                ai: bits & 4 > 0,
            };
            views.extend((0..8).map(|bits| view(bits).settled()).filter(|view| !view.is_blind()));
        }
    }
    views.sort();
    views.dedup();
    views
}

/// The lines of `fits.jsonl`, trained afresh.
fn train_all() -> String {
    let pairs = all_views().into_iter().flat_map(|view| Learner::ALL.map(|learner| (view, learner)));
    let wanted: Vec<_> = pairs.filter(|&(view, learner)| fits::is_stored(view, learner)).collect();
    let fit = |&(view, learner): &(View, Learner)| fits::Fit::train(view, learner, &bundled::dataset(view));
    wanted.par_iter().map(|pair| serde_json::to_string(&fit(pair)).unwrap() + "\n").collect()
}

/// Equal but for the last digits, in which `exp` and `ln` differ between platforms.
fn agree(stored: &Value, fresh: &Value) -> bool {
    match (stored, fresh) {
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            (a - b).abs() <= 1e-6 * a.abs().max(1.0)
        }
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agree(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| agree(a, &b[key]))
        }
        _ => stored == fresh,
    }
}

#[test]
fn the_default_views_stored_models_equal_fresh_ones() {
    for view in [View::FULL, View::CODE_ALONE] {
        let data = bundled::dataset(view);
        for learner in fits::READY {
            let stored = serde_json::to_value(fits::get(view, learner).model()).unwrap();
            assert!(
                agree(&stored, &serde_json::to_value(learner.fit(&data)).unwrap()),
                "{learner} on {view:?}"
            );
        }
    }
}

#[test]
fn the_stored_peers_are_the_projects() {
    assert!(peers::STORED == peers::lines(&bundled::calibration().projects).unwrap());
}

/// With `SEE_ESTIMATE_REMAKE` set, it rewrites the stored fits and peers instead.
#[test]
#[ignore = "cross-validates every view, which needs a release build; .ci/run runs it"]
fn every_stored_fit_equals_a_fresh_one() {
    let fresh = train_all();
    if std::env::var_os("SEE_ESTIMATE_REMAKE").is_some() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("calibration/effort");
        std::fs::write(folder.join("fits.jsonl"), &fresh).unwrap();
        std::fs::write(folder.join("peers.jsonl"), peers::lines(&bundled::calibration().projects).unwrap())
            .unwrap();
        return;
    }
    assert_eq!(fits::STORED.lines().count(), fresh.lines().count());
    for (stored, fresh) in fits::STORED.lines().zip(fresh.lines()) {
        assert!(
            agree(&serde_json::from_str(stored).unwrap(), &serde_json::from_str(fresh).unwrap()),
            "{stored:.160}"
        );
    }
}

#[test]
#[ignore = "cross-validates, which needs a release build; .ci/run runs it"]
fn the_ranges_are_honest_and_the_constants_follow_the_time_logs() {
    let study = bundled::accuracy::Accuracy::study(&crate::progress::Silent);
    let score = |case: &str| study.cases.iter().find(|score| score.case.starts_with(case)).unwrap();
    for score in [score("Code and history"), score("Code alone"), &study.logs.cases[0]] {
        assert!((75.0..=85.0).contains(&score.coverage.unwrap()), "{score:?}");
    }
    assert!(score("Code and history").measures.mdmre <= 0.30);
    assert!(score("Code alone").measures.mdmre <= score("COCOMO").measures.mdmre / 2.0);
    assert!((study.logs.pooled_hours_per_day - bundled::HOURS_PER_DAY).abs() < 0.3, "{:?}", study.logs);
    assert!((study.logs.hours_deviation - bundled::HOURS_DEVIATION).abs() < 0.03, "{:?}", study.logs);
}

/// From a 50-line script to Linux, in steps of a tenth.
fn sizes() -> impl Iterator<Item = u64> {
    (0..135).map(|step| (40.0 * 1.1f64.powi(step)) as u64)
}

fn days(view: View, facts: &Project) -> f64 {
    bundled::predict(view, Learner::Ensemble, facts).unwrap().effort()
}

fn code(language: &str, lines: u64) -> Option<Code> {
    let logical = [(Language::from_name(language).unwrap(), lines)].into();
    Some(Code { logical, code: lines, files: 1 + lines / 300, tests: lines / 4, ..Code::default() })
}

#[test]
fn effort_rises_smoothly_with_size_whatever_is_known() {
    for view in
        all_views().into_iter().filter(|view| view.inputs().any(|input| input.name == "function points"))
    {
        for (contributors, age_years) in [(1.0, 0.1), (6.0, 8.0)] {
            let team = Project {
                team: Team::with([Some(contributors), Some(age_years), None]),
                ..Project::default()
            };
            let efforts: Vec<_> = sizes()
                .map(|lines| days(view, &Project { code: code("C", lines), ..team.clone() }))
                .collect();
            assert!(
                efforts.windows(2).all(|pair| pair[0] < pair[1] && pair[1] < 1.2 * pair[0]),
                "{view:?}: {efforts:?}"
            );
        }
    }
}

#[test]
fn more_people_and_more_years_mean_more_effort_and_ai_means_less() {
    for lines in [500, 20_000, 500_000] {
        let effort = |contributors, age_years, ai| {
            let team = Team::with([contributors, age_years, ai].map(Some));
            let facts = Project { code: code("Rust", lines), team, ..Project::default() };
            days(View::new(&facts, Question::EffortToDate), &facts)
        };
        for (people, years) in [(1.0, 0.1), (2.0, 1.0), (8.0, 5.0)] {
            let usual = effort(people, years, 0.0);
            assert!(effort(2.0 * people, years, 0.0) > usual, "{lines} lines, {people} people");
            assert!(effort(people, 2.0 * years, 0.0) > usual, "{lines} lines, {years} years");
            assert!(effort(people, years, 1.0) < usual, "{lines} lines, {people} people, {years} years");
        }
    }
}

#[test]
#[ignore = "needs ../shared; .ci/run runs it"]
fn nine_in_ten_recorded_efforts_are_within_5_percent_of_an_independent_count() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/reference/pilot-measurements.tsv");
    let pilot = crate::table::Sheet::read(path.as_ref(), &Default::default()).unwrap();
    let days = pilot.required_numbers(pilot.require(&["person_days"]).unwrap()).unwrap();
    let agrees = |(row, days): &(&crate::table::Row, &f64)| {
        let ours = bundled::calibration()
            .projects
            .iter()
            .find(|project| project.is_latest() && project.name == row.raw(0));
        ours.is_some_and(|project| (project.effort / *days - 1.0).abs() <= 0.05)
    };
    assert!(pilot.rows.iter().zip(&days).filter(agrees).count() * 10 >= days.len() * 9);
}
