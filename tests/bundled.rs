//! The calibration that is compiled in.

use see_estimate::calibration::bundled::{self, fits, peers};
use see_estimate::calibration::{Facts, Profile, Question, View};
use see_estimate::count::Language;
use see_estimate::model::Learner;
use serde_json::Value;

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

#[test]
#[ignore = "cross-validates every view, which needs a release build; .ci/run runs it"]
fn every_stored_fit_equals_a_fresh_one() {
    let fresh = fits::train_all(&bundled::calibration().projects, &see_estimate::progress::Silent).unwrap();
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
    let study = bundled::accuracy::Accuracy::study(&see_estimate::progress::Silent);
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

fn days(view: View, facts: &Facts) -> f64 {
    bundled::predict(view, Learner::Ensemble, facts).unwrap().effort()
}

fn code(language: &str, lines: u64) -> Option<Profile> {
    let logical = [(Language::from_name(language).unwrap(), lines)].into();
    Some(Profile { logical, code: lines, files: 1 + lines / 300, tests: lines / 4, ..Profile::default() })
}

#[test]
fn effort_rises_smoothly_with_size_whatever_is_known() {
    for view in
        View::all().into_iter().filter(|view| view.inputs().any(|input| input.name == "function points"))
    {
        for (contributors, age_years) in [(1.0, 0.1), (6.0, 8.0)] {
            let team =
                Facts { contributors: Some(contributors), age_years: Some(age_years), ..Facts::default() };
            let efforts: Vec<_> =
                sizes().map(|lines| days(view, &Facts { code: code("C", lines), ..team.clone() })).collect();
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
            let (contributors, age_years, ai_assistance) = (Some(contributors), Some(age_years), Some(ai));
            let facts = Facts {
                code: code("Rust", lines),
                contributors,
                age_years,
                ai_assistance,
                ..Facts::default()
            };
            days(View::of(&facts, Question::EffortToDate), &facts)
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
    let pilot = see_estimate::table::Sheet::read(path.as_ref(), &Default::default()).unwrap();
    let days = pilot.required_numbers(pilot.require(&["person_days"]).unwrap()).unwrap();
    let agrees = |(row, days): &(&see_estimate::table::Row, &f64)| {
        let ours = bundled::calibration()
            .projects
            .iter()
            .find(|project| project.is_latest() && project.name == row.raw(0));
        ours.is_some_and(|project| (project.effort / *days - 1.0).abs() <= 0.05)
    };
    assert!(pilot.rows.iter().zip(&days).filter(agrees).count() * 10 >= days.len() * 9);
}
