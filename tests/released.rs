//! What users stored with a release still opens whole. Commit 38e7ccc wrote the files in `released/`, at version 1 of
//! each format: never remake them. `settings.toml` is the file of its `init`, with the examples switched on.

use crate::common::Scratch;
use serde_json::Value;

/// A project of 400 Python statements, with the stored files beside it.
fn project() -> Scratch {
    let project = Scratch::new();
    project.write("app.py", (0..400).map(|n| format!("v{n} = f({n})\n")).collect::<String>());
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap() {
        let file = file.unwrap();
        project.write(&format!("../{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
    }
    project
}

fn number(report: &Value, pointer: &str) -> f64 {
    report.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {report:#}"))
}

#[test]
fn each_kind_of_calibration_gives_all_its_projects_and_an_estimate() {
    let project = project();
    for name in ["table.json", "repositories.json", "repositories-with-hours.json"] {
        let path = format!("../{name}");
        let stored: Value = serde_json::from_str(&project.read(&path)).unwrap();
        let stored = stored["projects"].as_array().unwrap();
        project.run(&["evaluate", &path, "--models", "median", "--predictions", "../p.csv"]).ok();
        let predictions = project.read("../p.csv");
        for past in stored {
            let title = past["name"].as_str().unwrap();
            let effort = format!(",median,{},", past["effort"].as_f64().unwrap());
            let is_it = |row: &str| row.contains(title) && row.contains(&effort);
            assert!(predictions.lines().any(is_it), "{name}: no {title} in {predictions}");
        }
        let estimate = project.json(&[".", "--calibration", &path]);
        assert!(number(&estimate, "/effort/hours/estimate") > 0.0, "{name}");
    }
}

#[test]
fn a_ratios_file_keeps_its_lines_per_point() {
    let project = project();
    let stored: toml::Table = project.read("../ratios.toml").parse().unwrap();
    let python = stored["languages"]["Python"]["lines_per_point"].as_float().unwrap();
    let estimate = project.json(&[".", "--ratios", "../ratios.toml"]);
    assert!((number(&estimate, "/size/function_points/estimate") - 400.0 / python).abs() < 1e-9);
}

#[test]
fn a_settings_file_with_every_key_applies() {
    let project = project();
    project.write("legacy/old.py", "a = 1\n");
    let estimate = project.json(&[".", "--settings", "../settings.toml"]);
    assert_eq!(number(&estimate, "/size/logical"), 400.0);
    let hours = number(&estimate, "/effort/hours/estimate");
    assert!((number(&estimate, "/cost/estimate") - 90.0 * hours).abs() < 1e-6);
}
