//! `predict`: work that has no code yet. Every row here is illustrative.

use crate::common::Scratch;
use serde_json::Value;

const PLANS: &str = "Plan for 2030\n\nProject;Function points;Lines;Language;Team size;PCAP;Sponsor\n\
                     =Portal;1.200,5;;;4;High;Ada\nImporter;;9000;rust;;;Bo\n";

fn predict(scratch: &Scratch, flags: &str) -> Value {
    scratch.json(&["predict"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
}

fn hours(estimate: &Value) -> f64 {
    estimate["effort"]["hours"]["estimate"].as_f64().unwrap()
}

#[test]
fn points_give_effort_cost_and_a_schedule_with_no_duration() {
    let scratch = Scratch::new();
    let estimate = predict(&scratch, "--function-points 500 --team-size 4 --availability 0.5 --rate 100");
    assert_eq!(
        (&estimate["question"], &estimate["team"]["age_years"]["value"]),
        (&"new_project".into(), &Value::Null)
    );
    let months = estimate["schedule"]["months"]["estimate"].as_f64().unwrap();
    assert!((months * 4.0 * 0.5 * 152.0 - hours(&estimate)).abs() < 1e-6);
    assert_eq!(estimate["cost"]["estimate"], hours(&estimate) * 100.0);
    assert!(hours(&predict(&scratch, "--function-points 5000 --team-size 4")) > hours(&estimate));
    scratch.write("see-estimate.toml", "age_years = 12\n");
    assert_eq!(hours(&predict(&scratch, "--function-points 500 --team-size 4")), hours(&estimate));
}

#[test]
fn lines_become_points_by_their_language() {
    let scratch = Scratch::new();
    let estimate = predict(&scratch, "--lines 12,000 --language rust");
    assert_eq!(estimate["size"]["logical"], 12_000);
    let points = &estimate["size"]["function_points"]["estimate"];
    assert_eq!(hours(&predict(&scratch, &format!("--function-points {points}"))), hours(&estimate));
    assert_eq!(predict(&scratch, "--lines Rust=10k --lines Rust=2000"), estimate);
    assert_eq!(predict(&scratch, "--lines Rust=900 --lines SQL=100")["size"]["logical"], 1000);
}

#[test]
fn attributes_alone_give_an_estimate() {
    let scratch = Scratch::new();
    assert!(hours(&predict(&scratch, "--contributors 12")) > hours(&predict(&scratch, "--contributors 2")));
    assert!(hours(&predict(&scratch, "--contributors 3 --model pop1")) > 0.0);
}

#[test]
fn bad_flags_are_refused_by_name() {
    for (flags, cause) in [
        ("--explain", "--function-points"),
        ("--function-points -5", "above 0"),
        ("--function-points 5 --lines 100", "cannot be used with"),
        ("--lines 100", "--language"),
        ("--lines 1.5 --language rust", "whole number"),
        ("--lines 100 --language klingon", "klingon"),
        ("--contributors 2 --language rust", "--lines"),
        ("--function-points 5 --attribute domain=web", "`domain`"),
    ] {
        Scratch::new()
            .run(&["predict"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
            .refused(&[cause]);
    }
}

#[test]
fn each_row_is_the_estimate_that_its_flags_would_give_and_the_means_add_up() {
    let scratch = Scratch::new();
    scratch.write("plans.csv", PLANS);
    let plans = predict(&scratch, "plans.csv --team-size 2 --rate 50");
    let alone =
        ["--function-points 1200.5 --team-size 4 --rating pcap=high", "--lines Rust=9000 --team-size 2"]
            .map(|flags| predict(&scratch, flags)["effort"].clone());
    assert_eq!([0, 1].map(|row| plans["projects"][row]["effort"].clone()), alone);
    let sum: f64 = alone.iter().map(|effort| effort["hours"]["mean"].as_f64().unwrap()).sum();
    assert_eq!(plans["total"]["hours"], sum);
    let highs = plans["projects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["effort"]["hours"]["high"].as_f64().unwrap());
    assert!((sum..highs.sum()).contains(&plans["together"]["high"].as_f64().unwrap()));
    assert!((plans["total"]["cost"].as_f64().unwrap() - 50.0 * sum).abs() < 1e-6);
    assert!(plans["warnings"].to_string().contains("Sponsor"));

    let csv = scratch.run(&["predict", "plans.csv", "--format", "csv"]).ok();
    let names: Vec<_> = csv.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(names, ["name", "'=Portal", "Importer"]);
    for format in ["text", "markdown"] {
        let report = scratch.run(&["predict", "plans.csv", "--format", format]).ok();
        assert!(report.contains("Importer") && report.contains("Total"), "{report}");
    }
}

#[test]
fn a_bad_row_is_named_and_the_table_is_never_written_over() {
    let scratch = Scratch::new();
    for (table, cause) in [
        ("Name,FP\nA,10\nB,0\n", "row 3, column `FP`"),
        ("Name,FP\nA,10\nB,\n", "row 3 (`B`): the size is missing"),
        ("Name,FP,Lines\nA,10,500\n", "give one size"),
        ("Name,Lines,Language\nA,500,Klingon\n", "row 2, column `Language`"),
        ("Name,FP,ACAP\nA,10,superb\n", "row 2, column `ACAP`"),
        ("Name,FP,AI assistance\nA,10,7\n", "from 0 to 1"),
    ] {
        scratch.write("plans.csv", table).run(&["predict", "plans.csv"]).refused(&["plans.csv", cause]);
    }
    scratch
        .write("plans.csv", PLANS)
        .run(&["predict", "plans.csv", "-o", "plans.csv"])
        .refused(&["being read"]);
    assert_eq!(std::fs::read_to_string(scratch.root().join("plans.csv")).unwrap(), PLANS);
}
