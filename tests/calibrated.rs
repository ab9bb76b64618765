//! Estimates under a user's own calibration. Every row here is illustrative.

use crate::common::Scratch;
use see_estimate::estimate::Estimator;
use see_estimate::settings::Learner;
use see_estimate::settings::{Linked, Settings};
use serde_json::Value;

/// A tree of 6,000 logical lines, whose settings name a calibration from `table`.
fn calibrated(table: &str) -> Scratch {
    let scratch = Scratch::new();
    let function = |n| format!("def step_{n}(value):\n    return value + {n}\n");
    scratch.write("app/main.py", (0..3000).map(function).collect::<String>()).write("past.csv", table);
    scratch.run(&["calibrate", "effort", "past.csv"]).ok();
    scratch.write("see-estimate.toml", "calibration = \"calibration.json\"\n");
    scratch
}

fn predict(scratch: &Scratch, flags: &str) -> Value {
    scratch.json(&["predict"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

fn hours(estimate: &Value) -> f64 {
    estimate["effort"]["hours"]["estimate"].as_f64().unwrap()
}

fn width(estimate: &Value) -> f64 {
    estimate["effort"]["hours"]["high"].as_f64().unwrap()
        / estimate["effort"]["hours"]["low"].as_f64().unwrap()
}

fn codes(estimate: &Value) -> Vec<&str> {
    estimate["caveats"].as_array().unwrap().iter().map(|caveat| caveat["code"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 1e-9, "{actual} is not {expected}");
}

#[test]
fn one_project_moves_the_estimate_part_of_the_way_and_a_handful_nearly_all() {
    let bundled = hours(&predict(&Scratch::new(), "--function-points 300"));
    let [(one, wide), (five, narrow)] = [1, 5].map(|count| {
        let scratch =
            calibrated(&("FP,Hours\n".to_owned() + &format!("300,{:.0}\n", 4.0 * bundled).repeat(count)));
        let estimate = predict(&scratch, "--function-points 300");
        let calibration = Some(Linked::open(&scratch.root().join("calibration.json")));
        let level = Estimator::new(Settings { calibration, ..Settings::default() }).unwrap().level().unwrap();
        assert_close(level, hours(&estimate) / bundled);
        (level.log(4.0), width(&estimate))
    });
    assert!((0.4..0.9).contains(&one) && (0.9..1.0).contains(&five), "{one}, {five}");
    assert!(wide > narrow && narrow > 2.0, "{wide}, {narrow}");
}

#[test]
fn your_points_and_ours_are_mixed_only_with_a_warning_unless_your_ratios_bridge_them() {
    let scratch = calibrated("FP,Hours\n100,900\n300,2800\n900,9500\n");
    let of_code = scratch.json(&[]);
    let of_points =
        predict(&scratch, &format!("--function-points {}", of_code["size"]["function_points"]["estimate"]));
    assert_eq!((codes(&of_code), codes(&of_points)), (vec!["mixed_sizes"], vec![]));
    assert_close(hours(&of_code), hours(&of_points));
    assert!(width(&of_code) > width(&of_points));
    assert_close(hours(&scratch.json(&["--ratios", "classic"])), hours(&of_code));

    scratch.write(
        "sizes.csv",
        "Language,Logical lines,Function points\nPython,1000,100\nPython,3000,300\nPython,5000,500\n",
    );
    scratch.run(&["calibrate", "ratios", "sizes.csv", "--output", "ours.toml"]).ok();
    let bridged = scratch.json(&["--ratios", "ours.toml"]);
    let points = &bridged["size"]["function_points"]["estimate"];
    assert!(codes(&bridged).is_empty());
    assert_close(hours(&bridged), hours(&predict(&scratch, &format!("--function-points {points}"))));
}

#[test]
fn lines_are_compared_with_lines() {
    let scratch = calibrated("KLOC,Hours\n2,500\n6,1400\n18,4600\n");
    let (of_code, of_lines) = (scratch.json(&[]), predict(&scratch, "--lines 6000"));
    assert_eq!((codes(&of_code), codes(&of_lines)), (vec!["mixed_sizes"], vec![]));
    assert_close(hours(&of_code), hours(&of_lines));
    assert_close(hours(&predict(&scratch, "--attribute kloc=6")), hours(&of_lines));
    assert!((1200.0..1700.0).contains(&hours(&of_lines)));
    scratch.run(&["predict", "--lines", "5000", "--attribute", "kloc=6"]).refused(&["contradicts", "KLOC"]);
}

#[test]
fn a_size_that_we_cannot_measure_is_asked_for_by_name() {
    let scratch = calibrated("Story points,Hours\n20,200\n50,500\n90,900\n");
    scratch.run(&[]).refused(&["'Story points=VALUE'", "--attribute"]);
    scratch.run(&["predict", "--function-points", "10"]).refused(&["Story points"]);
    scratch.run(&["--attribute", "stories=60"]).refused(&["`stories`", "`Story points`"]);
    scratch.run(&["--attribute", "story_points=0"]).refused(&["`Story points` cannot be 0"]);
    assert!((hours(&scratch.json(&["--attribute", "story_points=60"])) - 600.0).abs() < 6.0);
}

#[test]
fn a_rating_is_a_feature_or_a_published_multiplier_and_never_both() {
    let scratch = calibrated("FP,PCAP,Hours\n300,high,2000\n300,low,4000\n300,high,2100\n300,low,3800\n");
    let rated = |rating| predict(&scratch, &format!("--function-points 300 --rating {rating}"));
    assert_eq!(rated("pcap=high")["ratings"], Value::Array(vec![]));
    assert_close(
        hours(&rated("pcap=high")),
        hours(&predict(&scratch, "--function-points 300 --attribute pcap=h")),
    );
    assert!(hours(&rated("pcap=low")) > hours(&rated("pcap=high")));
    // COCOMO II has 0.85 for high analyst capability.
    assert_close(hours(&rated("pcap=high --rating acap=high")) / hours(&rated("pcap=high")), 0.85);
}

#[test]
fn team_size_is_a_feature_and_what_is_not_recorded_is_said_to_be_unused() {
    let row = |people: usize| format!("300,{people},{}\n", 1000 * people);
    let scratch = calibrated(&("FP,Team size,Hours\n".to_owned() + &(1..=8).map(row).collect::<String>()));
    let [small, large] =
        [2, 7].map(|people| predict(&scratch, &format!("--function-points 300 --team-size {people}")));
    assert!(hours(&large) > 2.0 * hours(&small));
    assert!(width(&small) < width(&predict(&scratch, "--function-points 300")));
    let unused = predict(&scratch, "--function-points 300 --team-size 2 --ai-assistance 1");
    assert_eq!((hours(&unused), codes(&unused)), (hours(&small), vec!["not_recorded"]));
}

#[test]
fn every_model_answers_with_or_without_a_size_and_the_factors_multiply_out() {
    for table in
        ["FP,Team size,Hours\n100,2,900\n", "FP,Team size,Hours\n100,2,900\n300,4,2800\n900,5,9500\n"]
    {
        let scratch = calibrated(table);
        for (model, known) in
            Learner::ALL.iter().flat_map(|model| [(model, "--function-points 150"), (model, "--team-size 3")])
        {
            let estimate = predict(&scratch, &format!("{known} --model {model}"));
            let factors = estimate["explanation"]["factors"].as_array().unwrap().iter();
            let product: f64 = factors.map(|factor| factor["multiplier"].as_f64().unwrap()).product();
            assert_close(
                estimate["explanation"]["baseline_hours"].as_f64().unwrap() * product,
                hours(&estimate),
            );
            assert!(
                (400.0..10_000.0).contains(&hours(&estimate)) && width(&estimate) > 2.0,
                "{model} {known}"
            );
        }
    }
}

#[test]
fn a_rebuild_is_a_new_project_of_the_same_size_and_a_far_size_is_flagged() {
    let scratch = calibrated("FP,Hours\n100,1000\n200,2000\n400,4000\n600,6000\n900,9000\n");
    let rebuild = scratch.json(&["--rebuild"]);
    let per_point = hours(&rebuild) / rebuild["size"]["function_points"]["estimate"].as_f64().unwrap();
    assert!((8.0..12.5).contains(&per_point) && rebuild["question"] == "rebuild", "{per_point}");
    let [near, far] = [400, 40_000].map(|points| predict(&scratch, &format!("--function-points {points}")));
    assert_eq!((codes(&far), &far["caveats"][0]["limit"]), (vec!["extrapolating"], &900.0.into()));
    assert!(width(&far) > 2.0 * width(&near));
}
