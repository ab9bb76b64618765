//! `calibrate effort`: what it reads, writes and refuses. Every row here is illustrative.

use crate::common::Scratch;
use serde_json::Value;

const TABLE: &str = "Project,FP,Duration,Hours\nA,100,3,900\nB,200,5,2100\nC,400,9,3800\n";
const VERSION_1: &str = include_str!("released/calibrate_version_1.json");
const PREDICT: [&str; 5] = ["predict", "--calibration", "calibration.json", "--function-points", "900"];

fn with_table(table: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("past.csv", table);
    scratch
}

fn calibrate(scratch: &Scratch, flags: &[&str]) -> crate::common::Run {
    scratch.run(&[&["calibrate", "effort", "past.csv"], flags].concat())
}

fn text(scratch: &Scratch, path: &str) -> String {
    std::fs::read_to_string(scratch.root().join(path)).unwrap()
}

fn saved(scratch: &Scratch) -> Value {
    serde_json::from_str(&text(scratch, "calibration.json")).unwrap()
}

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// A repository with a commit on each of `days` days, each adding 100 functions of two logical lines.
fn repository(days: usize) -> Scratch {
    let repository = Scratch::repository();
    for day in 1..=days {
        let function = |n| format!("def step_{days}_{day}_{n}(value):\n    return value + {n}\n");
        repository.write(&format!("app/part_{day}.py"), (0..100).map(function).collect::<String>());
        repository.commit_as("Ada <ada@example.com>", &format!("2022-03-{day:02}T12:00:00Z"), "Add a part");
    }
    repository
}

#[test]
fn a_table_is_saved_as_rows_and_the_report_says_what_was_understood() {
    let scratch = with_table(TABLE);
    let report = calibrate(&scratch, &[]).ok();
    for expected in
        ["Wrote calibration.json, with 3 projects", "adjusted", "Duration as a leak", "--calibration"]
    {
        assert!(report.contains(expected), "no `{expected}` in:\n{report}");
    }
    let file = saved(&scratch);
    assert_eq!((&file["size"], &file["method"]), (&"function_points".into(), &"adjusted".into()));
    assert_eq!(each(&file["columns"], "name"), ["FP"]);
    assert_eq!(each(&file["projects"], "effort"), [900.0, 2100.0, 3800.0]);
    let first = text(&scratch, "calibration.json");
    assert!(calibrate(&scratch, &[]).ok().contains("Replaced"));
    assert_eq!(text(&scratch, "calibration.json"), first);
}

#[test]
fn effort_is_saved_in_hours_and_its_unit_is_never_guessed() {
    let scratch = with_table("FP,Effort\n100,10\n");
    calibrate(&scratch, &[]).refused(&["--effort-unit"]);
    for (flags, hours) in
        [(&["months"][..], 1520.0), (&["days"], 80.0), (&["weeks", "--hours-per-day", "7"], 350.0)]
    {
        calibrate(&scratch, &[&["--effort-unit"], flags].concat()).ok();
        assert_eq!(saved(&scratch)["projects"][0]["effort"], hours);
    }
    assert_eq!(scratch.json(&PREDICT)["effort"]["hours_per_day"], 7.0);
}

#[test]
fn bad_tables_are_refused_by_name_and_nothing_is_written() {
    for (table, cause) in [
        ("", "empty"),
        ("FP,Hours\n", "empty"),
        ("Project,FP\nA,100\nB,200\n", "no effort column"),
        ("FP,Hours,Effort (h)\n100,5,6\n", "equally likely"),
        ("FP,Hours\n100,900\n200,0\n", "row 3, column `Hours`"),
        ("FP,Hours\n100,900\nmany,50\n300,70\n", "row 3, column `FP`"),
        ("FP,Hours\n100,900\n200,800,1\n300,70\n", "ragged"),
        ("Hours\n900\n800\n", "nothing to learn from"),
        ("./absent\n", "no repository could be used"),
        ("Repository,Hours\n./absent,900\n", "no repository could be used"),
    ] {
        let scratch = with_table(table);
        calibrate(&scratch, &[]).refused(&["past.csv", cause]);
        assert!(!scratch.root().join("calibration.json").exists());
    }
}

#[test]
fn only_a_calibration_is_ever_replaced() {
    let scratch = with_table(TABLE);
    scratch.write("calibration.json", "{\"camera\": 1}");
    calibrate(&scratch, &["--output", "./past.csv"]).refused(&["being read"]);
    calibrate(&scratch, &[]).refused(&["calibration.json", "--output"]);
    assert_eq!([text(&scratch, "past.csv"), text(&scratch, "calibration.json")], [TABLE, "{\"camera\": 1}"]);
}

#[test]
fn a_file_of_version_1_keeps_opening() {
    let scratch = Scratch::new();
    scratch.write("calibration.json", VERSION_1);
    // Its projects took 100 × √points hours.
    let hours = scratch.json(&PREDICT)["effort"]["hours"]["estimate"].as_f64().unwrap();
    assert!((hours - 3000.0).abs() < 1e-3, "{hours}");
}

#[test]
fn a_damaged_file_is_refused_by_name() {
    let edited = |from: &str, to: &str| VERSION_1.replacen(from, to, 1);
    for (file, cause) in [
        (VERSION_1[..400].to_owned(), "damaged"),
        (TABLE.to_owned(), "not a calibration"),
        (edited("calibration\": 1", "calibration\": 2"), "newer"),
        (edited("1000.0", "-1"), "`Illustrative A`: effort cannot be -1"),
        (edited("100.0,2.0,", "100.0,"), "3 values for 4 columns"),
        (edited("2.0,0.0]", "2.0,7.0]"), "`Domain` cannot be 7"),
        (edited("\"factor\":1.0", "\"factor\":0"), "factor of column `FP`"),
        (edited("\"contributors\":3.5", "\"contributors\":0"), "contributors cannot be 0"),
        (edited("power-law", "oracle"), "oracle"),
    ] {
        let scratch = Scratch::new();
        scratch.write("calibration.json", file).run(&PREDICT).refused(&["calibration.json", cause]);
    }
}

#[test]
fn many_projects_choose_by_cross_validation() {
    // Only the kind matters, and far more than a shrunken adjustment would believe.
    let row = |n: usize| format!("{},{}\n", ["port", "new"][n % 2], [100, 3000][n % 2] + n);
    let scratch = with_table(&("Kind,Hours\n".to_owned() + &(0..42).map(row).collect::<String>()));
    let report = scratch.json(&["calibrate", "effort", "past.csv"]);
    assert_eq!(report["candidates"].as_array().unwrap().len(), 9);
    assert!(report["measures"]["mdmre"].as_f64().unwrap() < 0.1 && report["beats_median"] == true);
    assert_eq!(saved(&scratch)["method"], report["method"]);
    let estimate = scratch.json(&["predict", "--calibration", "calibration.json", "--attribute", "kind=new"]);
    assert!((2700.0..3300.0).contains(&estimate["effort"]["hours"]["estimate"].as_f64().unwrap()));
}

#[test]
fn a_list_takes_effort_from_git_even_beside_logged_hours() {
    let [small, large] = [repository(2), repository(5)];
    let [a, b] = [&small, &large].map(|repository| repository.root().display());
    let scratch = with_table(&format!("repo,kind,logged_hours\n{a},app,40\n{b},app,\n./absent,app,\n"));
    let run = calibrate(&scratch, &[]);
    assert_eq!(run.status, 3, "{}", run.stderr);
    assert!(run.stderr.contains("absent") && run.stderr.contains("logged_hours"), "{}", run.stderr);
    let file = saved(&scratch);
    assert_eq!((&file["size"], &file["unit"]), (&"measured".into(), &"person_days".into()));
    assert_eq!(each(&file["projects"], "effort"), [2.0, 5.0]);
    for question in [&[][..], &["--rebuild"], &["--no-history"]] {
        let estimate =
            scratch.json(&[&[&b.to_string(), "--calibration", "calibration.json"], question].concat());
        assert_eq!(estimate["calibration"]["projects"], 2);
        assert_eq!(each(&estimate["similar"], "effort").contains(&5.0.into()), question == ["--no-history"]);
    }
}

#[test]
fn a_row_may_name_a_repository_instead_of_a_size() {
    let repository = repository(3);
    let first = repository.git(&["rev-parse", "HEAD~2"]);
    let path = repository.root().display();
    let rows = format!("Now,{path},,,300\nThen,{path},{first},,120\nOld,,,80,700\n");
    let scratch = with_table(&format!("Project,Repository,Revision,FP,Hours\n{rows}"));
    calibrate(&scratch, &[]).ok();
    let file = saved(&scratch);
    let lines = |at: usize| file["projects"][at]["facts"]["code"]["logical"]["Python"].as_u64();
    assert_eq!([0, 1, 2].map(lines), [Some(600), Some(200), None]);
    assert_eq!(each(&file["projects"], "effort"), [300.0, 120.0, 700.0]);
    let estimate = scratch.json(&[&path.to_string(), "--calibration", "calibration.json"]);
    assert_eq!(estimate["caveats"][0]["code"], "mixed_sizes");
    assert_eq!(estimate["caveats"][0]["share"], 1.0 / 3.0);
}

#[test]
fn the_example_goes_from_a_spreadsheet_to_estimates() {
    let example = |name| format!("{}/examples/spreadsheet/{name}", env!("CARGO_MANIFEST_DIR"));
    let scratch = Scratch::new();
    assert_eq!(scratch.json(&["calibrate", "effort", &example("past.csv")])["projects"], 8);
    let plans = scratch.json(&["predict", &example("planned.csv"), "--calibration", "calibration.json"]);
    assert_eq!(plans["projects"].as_array().unwrap().len(), 3);
    // The past projects took from 7 to 13 hours a point.
    assert!((7.0 * 690.0..13.0 * 690.0).contains(&plans["total"]["hours"].as_f64().unwrap()));
}

#[test]
fn an_excluded_author_has_no_days_in_a_calibration() {
    let project = Scratch::repository();
    let authors = ["Ann Lee <ann@example.com>", "Bo Chen <bo@example.com>"];
    for day in 1..=6 {
        project.write(&format!("m{day}.py"), format!("v{day} = f({day})\n"));
        project.commit_as(authors[day % 2], &format!("2021-03-0{day}T12:00:00Z"), "Add a part");
    }
    project.write("../list.txt", "./project\n").write("../ours.toml", "exclude_authors = [\"Bo Chen\"]\n");
    project.run_line("calibrate effort ../list.txt --settings ../ours.toml -o ../c.json").ok();
    let saved: serde_json::Value = serde_json::from_str(&project.read("../c.json")).unwrap();
    assert_eq!(saved["projects"][0]["effort"], 3.0);
}
