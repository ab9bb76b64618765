//! A manager's spreadsheet beside a folder of repositories, from the calibration to the portfolio's report.

use crate::common::Scratch;
use crate::portfolio_support::{Projects, names, row};
use serde_json::Value;

const NAMES: [&str; 6] = ["alder", "birch", "cedar", "elm", "fir", "hazel"];

/// Six repositories in two teams' folders. Each has two days in git, and 40 lines since 2020-02-01.
fn company() -> Scratch {
    let scratch = Scratch::new();
    NAMES.iter().enumerate().for_each(|(at, name)| scratch.repo(&format!("code/team{}/{name}", at % 2), 20));
    scratch
}

fn calibrate(scratch: &Scratch, table: &str, flags: &[&str]) -> Vec<Value> {
    scratch.write("past.csv", table);
    scratch.run(&[&["calibrate", "effort", "past.csv"], flags].concat()).ok();
    let saved = std::fs::read_to_string(scratch.root().join("calibration.json")).unwrap();
    serde_json::from_str::<Value>(&saved).unwrap()["projects"].as_array().unwrap().clone()
}

#[test]
fn a_repository_is_found_by_its_name_alone() {
    let scratch = company();
    let table = "Repository name,Hours\nAlder,300\nbirch.git,400\n,TBC\n,ongoing\n";
    scratch.write("past.csv", table);
    scratch.run(&["calibrate", "effort", "past.csv"]).refused(&["row 2", "no folder Alder", "--copies DIR"]);
    let projects = calibrate(&scratch, table, &["--copies", "code"]);
    assert!(projects.len() == 2 && projects.iter().all(|project| project["snapshot"].is_object()));
    assert_eq!(names(&scratch.scan(&["--list", "past.csv", "--copies", "code"], 0)), ["Alder", "birch"]);

    scratch.repo("code/team1/alder", 10);
    let report = scratch.scan(&["--list", "past.csv", "--copies", "code"], 3);
    assert!(row(&report, "Alder")["error"].as_str().unwrap().contains("it may be"));
}

#[test]
fn a_repository_is_measured_as_it_stood_when_its_project_ended() {
    let scratch = company();
    let table =
        "Repo,End,Hours\nalder,15.01.2020,300\nbirch,31.03.2020,400\ncedar,31.03.2015,500\nelm,,600\n";
    let is_at_head = |flags: &[&str]| -> Vec<bool> {
        let projects = calibrate(&scratch, table, &[&["--copies", "code"], flags].concat());
        let head =
            |at: usize| scratch.git_in(&format!("code/team{}/{}", at % 2, NAMES[at]), &["rev-parse", "HEAD"]);
        (0..4).map(|at| projects[at]["snapshot"]["commit"] == head(at).trim()).collect()
    };
    assert_eq!(is_at_head(&[]), [false, true, true, true]);
    assert_eq!(is_at_head(&["--ignore", "End"]), [true; 4]);
}

#[test]
fn only_the_code_written_between_start_and_end_is_set_against_the_hours() {
    let scratch = Scratch::repository();
    let code = |lines: std::ops::Range<u32>, indent: &str| -> String {
        lines.map(|at| format!("{indent}total_{at} = price({at})\n")).collect()
    };
    scratch.write("old.py", code(0..900, "")).write("moved.py", code(900..1000, ""));
    scratch.commit_as("Old Hand <old@example.com>", "2006-01-10T12:00:00Z", "Begin");
    scratch.git(&["rm", "-q", "moved.py"]);
    scratch.write("old.py", code(0..900, "") + &code(2000..2040, "")).write("here.py", code(900..1000, " "));
    scratch.commit_as("Ann Lee <ann@example.com>", "2024-02-01T12:00:00Z", "Extend");
    scratch.write("new.py", code(3000..3060, ""));
    scratch.commit_as("Ann Lee <ann@example.com>", "2024-06-26T12:00:00Z", "Add");
    scratch.write("later.py", code(4000..4500, ""));
    scratch.commit_as("Bo Park <bo@example.com>", "2024-11-01T12:00:00Z", "Go on");
    for table in [
        "Repo,Start,End,Hours\n./,2024-01-15,2024-06-30,300\n",
        "Repo;Beginn;Ende;Stunden\n./;Q1 2024;Q2 2024;300\n",
        "Repo,From,To,Hours\n./,01/15/2024,06/26/2024,300\n",
        "Repo,Start,End,Hours\n.,20240115,20241031,300\n",
        "Repo,Start,Duration (months),Hours\n.,2024-01-15,6,300\n",
    ] {
        scratch.write("past.csv", table).run_line("calibrate effort past.csv").ok();
        let saved: serde_json::Value = serde_json::from_str(&scratch.read("calibration.json")).unwrap();
        let facts = &saved["projects"][0]["facts"];
        assert_eq!(facts["code"]["logical"]["Python"], 40 + 60, "{table}");
        assert_eq!(facts["contributors"], 1.0);
        // 146 days lie between the two commits.
        assert!((facts["age_years"].as_f64().unwrap() - 0.4).abs() < 0.001, "{facts}");
    }
    scratch.write("past.csv", "Repo,Start,Hours\n./,2025-01-01,300\n");
    scratch.run_line("calibrate effort past.csv").refused(&["written since 2025-01-01"]);
    scratch.write("past.csv", "Repo,Start,End,Hours\n./,2024-06-02,2024-06-25,300\n");
    scratch.run_line("calibrate effort past.csv").refused(&["written since 2024-06-02"]);
    scratch.write("past.csv", "Repo,Start,Hours\n./,spring 2024,300\n");
    scratch.run_line("calibrate effort past.csv").refused(&["row 2", "not a date"]);
    scratch.write("list.csv", "Repo,Status\n./,done\n./gone,cancelled\n");
    assert!(scratch.run_line("calibrate effort list.csv").ok().contains("Skipped row 3: cancelled"));
}

#[test]
fn timesheets_are_in_full_days_and_are_not_judged_by_the_days_in_git() {
    let scratch = company();
    let rows: String = NAMES.iter().map(|name| format!("{name},Done,900,800\n")).collect();
    calibrate(&scratch, &format!("Repo,Status,Budget (h),Hours\n{rows}"), &["--copies", "code"]);
    let flags = ["code", "--calibration", "calibration.json"];
    let report = scratch.scan(&flags, 0);
    assert_eq!(report["total"]["effort"]["hours_per_day"], 8.0);
    assert_eq!(report["outliers"], serde_json::json!([]));
    let text = scratch.run(&[&["portfolio"], &flags[..]].concat()).ok();
    assert!(
        text.contains("your 6 projects in calibration.json") && !text.contains("below the range"),
        "{text}"
    );
}

#[test]
fn a_list_names_its_columns_as_a_table_of_past_projects_does() {
    let scratch = company();
    let list = "Git repo,Headcount,AI use (%),Hourly rate\n,-,-,-\n./code/team0/alder,3,25,$90\nTBD,2,,\n";
    let report = scratch.write("list.csv", list).scan(&["--list", "list.csv"], 0);
    let stated = serde_json::json!({"ai_assistance": "0.25", "rate": "90", "team_size": "3"});
    assert_eq!((names(&report), &row(&report, "alder")["overrides"]), (vec!["alder"], &stated));
    assert!(scratch.run(&["portfolio", "--list", "list.csv"]).stderr.contains("row 4: no repository"));

    for (list, cause) in [
        ("repo,rate\n./a,$90\n./b,£80\n", "row 3, column `rate`: the rates are in several currencies"),
        ("repo,Rate (per day)\n./a,700\n", "must be the cost of an hour"),
        ("repo,AI assistance\n./a,0.5\n./b,50\n", "row 3"),
    ] {
        scratch.write("list.csv", list).run(&["portfolio", "--list", "list.csv"]).refused(&[cause]);
    }
}

#[test]
fn a_planned_project_may_have_a_new_team() {
    let scratch = Scratch::new();
    calibrate(&scratch, "FP,Team,Hours\n100,Web,900\n200,Web,2000\n150,Core,1100\n", &[]);
    scratch.write("plans.csv", "Name,Estimated FP,Team\nKiosk,120,Mobile\nOther,120,\n");
    let report = scratch.json(&["predict", "plans.csv", "--calibration", "calibration.json"]);
    assert_eq!(report["projects"][0]["size"]["function_points"]["estimate"], 120.0);
    assert_eq!(report["projects"][0]["effort"], report["projects"][1]["effort"]);
    assert_eq!(report["notes"][0], "row 2 is estimated without `Team`: `Mobile` is not one of Core, Web");
}

#[cfg(unix)]
#[test]
fn a_table_can_come_through_a_pipe() {
    let scratch = Scratch::new();
    let script = "printf 'FP,Hours\\n100,900\\n200,2000\\n' | \"$0\" calibrate effort /dev/stdin";
    let mut shell = scratch.command("sh");
    let run = crate::common::Run::of(shell.args(["-c", script, env!("CARGO_BIN_EXE_cargo-see-estimate")]));
    assert!(run.ok().contains("with 2 projects"));
}

#[test]
fn only_a_csv_file_that_excel_would_garble_has_a_byte_order_mark() {
    let scratch = Scratch::new();
    let saved = |flag: &str, name: &str| {
        scratch.run(&["portfolio", "code", flag, name]).ok();
        std::fs::read_to_string(scratch.root().join(name)).unwrap()
    };
    scratch.folder("code/plain", 5);
    assert!(saved("-o", "a.csv").starts_with("name,"));
    scratch.folder("code/Straße", 5);
    assert!(saved("-o", "b.csv").starts_with("\u{feff}name,"));
    assert!(saved("--write-list", "c.csv").starts_with("\u{feff}repository,"));
    assert_eq!(names(&scratch.scan(&["--list", "c.csv"], 0)), ["Straße", "plain"]);
    assert!(scratch.run(&["portfolio", "code", "--format", "csv"]).ok().starts_with("name,"));
}

#[test]
fn warnings_are_few_and_the_report_names_every_failure() {
    let scratch = Scratch::new();
    scratch.write("list.txt", (0..30).map(|at| format!("./gone{at}\n")).collect::<String>());
    let run = scratch.run(&["portfolio", "--list", "list.txt"]);
    assert!(run.stderr.lines().count() == 12 && run.stderr.contains("and 20 more"), "{}", run.stderr);
    assert!(run.stdout.contains("gone29"));
}
