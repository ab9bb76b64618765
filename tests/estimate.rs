//! The main job, through the binary.

use crate::common::{Run, Scratch};
use serde_json::Value;

/// A tree with no git, and `functions` functions of three logical lines.
fn project(functions: usize) -> Scratch {
    let project = Scratch::new();
    let function = |n| format!("def step_{n}(value):\n    value += {n}\n    return value\n\n");
    project.write("app/main.py", (0..functions).map(function).collect::<String>());
    project
}

fn number(estimate: &Value, pointer: &str) -> f64 {
    estimate.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no number at {pointer}"))
}

fn hours(estimate: &Value) -> f64 {
    number(estimate, "/effort/hours/estimate")
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!((actual / expected - 1.0).abs() < 1e-9, "{actual} is not {expected}");
}

#[test]
fn ranges_hold_their_estimates_and_hours_are_less_sure_than_days() {
    let estimate = project(500).json(&[]);
    let ends = |of: &str| ["low", "estimate", "high"].map(|end| number(&estimate, &format!("{of}/{end}")));
    let [points, hours, days] = ["/size/function_points", "/effort/hours", "/effort/person_days"].map(ends);
    assert!(
        [points, hours, days].iter().all(|[low, middle, high]| 0.0 < *low && low < middle && middle < high)
    );
    assert_close(hours[1], days[1] * 4.5);
    assert!(hours[2] / hours[0] > days[2] / days[0]);
    assert!(number(&estimate, "/effort/hours/mean") > hours[1]);
    assert_eq!(number(&estimate, "/models/ensemble/hours"), hours[1]);
    assert_eq!((&estimate["schema_version"], &estimate["warnings"]), (&1.into(), &Value::Array(vec![])));
}

#[test]
fn the_report_fits_one_screen_with_no_colour_in_a_pipe() {
    let report = project(500).run(&[]).ok();
    assert!(
        report.lines().count() <= 24 && report.lines().all(|line| line.chars().count() <= 100),
        "{report}"
    );
    assert!(
        report.lines().nth(2).unwrap().starts_with("Effort to date: about") && !report.contains('\u{1b}')
    );
}

#[test]
fn code_that_is_older_than_ai_gets_no_figure_with_it() {
    let project = Scratch::new();
    project.write("main.c", "int main(void) {\n".to_owned() + &"    step();\n".repeat(300) + "}\n");
    assert!(project.json(&[])["ai_alternatives"].is_object());
    project.write("LICENSE", "Copyright (c) 2014 Example\n");
    assert!(project.json(&[])["ai_alternatives"].is_null());
    project.write("AGENTS.md", "Run the tests.\n");
    assert!(project.json(&[])["ai_alternatives"].is_object());
}

#[test]
fn a_tree_with_no_production_code_claims_no_effort() {
    let project = Scratch::new();
    project
        .write("README.md", "# Notes\n")
        .write("numbers.json", "[1, 2, 3]\n")
        .write("tests/test_a.py", "assert True\n");
    assert!(project.json(&[])["effort"].is_null());
    assert!(project.run(&[]).ok().contains("no production code"));
}

#[test]
fn ratios_change_the_points_and_not_the_effort() {
    let project = project(500);
    let (calibrated, classic) = (project.json(&[]), project.json(&["--ratios", "classic"]));
    assert!(
        number(&classic, "/size/function_points/estimate")
            < number(&calibrated, "/size/function_points/estimate")
    );
    assert_eq!(classic["effort"], calibrated["effort"]);
}

#[test]
fn the_factors_multiply_out_to_the_estimate() {
    let estimate = project(500).json(&["--contributors", "3", "--age-years", "2", "--rating", "pcap=high"]);
    let factors = estimate["explanation"]["factors"].as_array().unwrap();
    let product: f64 = factors.iter().map(|factor| number(factor, "/multiplier")).product();
    assert_close(number(&estimate, "/explanation/baseline_hours") * product, hours(&estimate));
    assert!(
        ["contributors", "age", "COCOMO II ratings"]
            .iter()
            .all(|name| factors.iter().any(|factor| factor["name"] == *name))
    );
}

#[test]
fn ratings_apply_the_published_multipliers() {
    let project = project(500);
    let rated = project.json(&["--rating", "programmer_capability=very-high", "--rating", "pcon=low"]);
    assert_close(hours(&rated), hours(&project.json(&[])) * 0.76 * 1.12);
}

#[test]
fn cost_schedule_confidence_and_budget_follow_from_the_hours() {
    let project = project(3000);
    assert!(project.json(&[])["cost"].is_null());
    let team = ["--team-size", "4", "--availability", "0.5", "--rate", "100", "--currency", "EUR"];
    let estimate = project.json(&[&team[..], &["--confidence", "90"]].concat());
    assert_eq!(
        (number(&estimate, "/effort/hours_per_day"), &estimate["team"]["contributors"]["value"]),
        (8.0, &Value::Null)
    );
    assert_close(number(&estimate, "/cost/estimate"), hours(&estimate) * 100.0);
    assert_close(4.0 * number(&estimate, "/schedule/months/estimate") * 0.5 * 152.0, hours(&estimate));
    assert_close(number(&estimate, "/at_confidence/hours"), number(&estimate, "/effort/hours/high"));
    let at_the_median =
        project.json(&[&team[..], &["--budget", &(hours(&estimate) * 100.0).to_string()]].concat());
    assert_close(number(&at_the_median, "/budget/chance"), 0.5);
}

#[test]
fn a_tiny_project_gets_no_schedule() {
    assert!(project(5).json(&["--team-size", "5"])["schedule"].is_null());
}

#[test]
fn a_rebuild_ignores_the_old_team() {
    let project = project(3000);
    let plain = project.json(&["--rebuild"]);
    project.write("see-estimate.toml", "contributors = 40\nage_years = 12\n");
    assert_eq!(project.json(&["--rebuild"])["effort"], plain["effort"]);
    assert_eq!((&plain["question"], number(&plain, "/effort/hours_per_day")), (&"rebuild".into(), 8.0));
    let in_c = project.json(&["--rebuild", "--to", "c"]);
    assert!(number(&in_c, "/size/rewrite/logical") > number(&plain, "/size/logical"));
}

#[test]
fn uncertain_ai_use_is_shown_both_ways() {
    let project = project(3000);
    project.write("CLAUDE.md", "Run the tests.\n");
    let estimate = project.json(&[]);
    assert_eq!(estimate["team"]["ai_assistance"]["source"], "files");
    let (without, with) = (project.json(&["--ai-assistance", "0"]), project.json(&["--ai-assistance", "1"]));
    assert_eq!(
        [number(&estimate, "/ai_alternatives/without"), number(&estimate, "/ai_alternatives/with")],
        [hours(&without), hours(&with)]
    );
    assert!(hours(&with) < hours(&without) && with["ai_alternatives"].is_null());
}

#[test]
fn an_input_outside_the_calibration_is_flagged_and_widens_the_range() {
    let project = project(500);
    let (usual, vast) = (project.json(&["--contributors", "3"]), project.json(&["--contributors", "5000"]));
    let width =
        |estimate: &Value| number(estimate, "/effort/hours/high") / number(estimate, "/effort/hours/low");
    assert!(width(&vast) > width(&usual));
    assert!(vast["warnings"][0].as_str().unwrap().starts_with("extrapolating: this has 5,000 contributors"));
}

#[test]
fn bad_input_is_refused_by_name() {
    let project = project(5);
    for size in ["0", "-3", "NaN", "many"] {
        project.run(&["--team-size", size]).refused(&["--team-size", size]);
    }
    project.run(&["nowhere"]).refused(&["nowhere"]);
    project.run(&["--ai-assistance", "1.5"]).refused(&["--ai-assistance", "0 to 1"]);
    project.run(&["--team-size", "20", "--contributors", "2"]).refused(&["team_size", "contributors"]);
    project.run(&["--rebuild", "--age-years", "2"]).refused(&["--rebuild", "--age-years"]);
    project.run(&["--rebuild", "--to", "json"]).refused(&["JSON"]);
    project.run(&["--budget", "100"]).refused(&["--rate"]);
    project.run(&["--rating", "pcap=superb"]).refused(&["superb", "very-high"]);
    project.run(&["--no-history", "count"]).refused(&["--no-history", "count"]);
}

#[test]
fn threads_never_change_the_output() {
    let project = project(500);
    for n in 0..40 {
        project.write(&format!("lib/part_{n}.js"), format!("export const part = {n};\n"));
    }
    let on =
        |threads| Run::of(project.binary().env("RAYON_NUM_THREADS", threads).args(["--format", "json"])).ok();
    assert_eq!(on("1"), on("7"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = project(5);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(project.binary().args(["--contributors", "1"]).stdout(writer));
    assert_eq!((run.status, run.stderr.contains("pipe")), (0, false));
}

#[test]
fn cargo_finds_the_subcommand_and_output_takes_its_format_from_the_name() {
    let project = project(5);
    Run::of(project.binary().args(["see-estimate", "--output", "../estimate.md"])).ok();
    assert!(std::fs::read_to_string(project.home().join("estimate.md")).unwrap().starts_with("## project"));
}

#[test]
fn text_in_an_unknown_language_is_named_and_images_are_not() {
    let project = project(5);
    for n in 0..3 {
        project
            .write(&format!("jobs/{n}.zzz"), "RUN STEP\n")
            .write(&format!("art/{n}.png"), b"\x89PNG\0\0\0");
    }
    assert_eq!(
        project.json(&[])["size"]["unrecognised"],
        serde_json::json!([{"extension": "zzz", "files": 3}])
    );
}
