//! `trend`, through the binary.

use crate::common::Scratch;
use serde_json::{Value, json};

const ADA: &str = "Ada Test <ada@example.com>";
const BEN: &str = "Ben Test <ben@example.com>";

/// Adds a file of `lines` lines, and commits it on `date`.
fn grow(project: &Scratch, file: &str, lines: usize, author: &str, date: &str) -> String {
    project.write(file, (0..lines).map(|n| format!("print({n}, {file:?})\n")).collect::<String>());
    project.commit_as(author, &format!("{date}T12:00:00Z"), "Grow")
}

/// Four commits in January, February and May 2020.
fn project() -> (Scratch, [String; 4]) {
    let project = Scratch::repository();
    let commits = [
        grow(&project, "app/a.py", 10, ADA, "2020-01-05"),
        grow(&project, "app/b.py", 20, BEN, "2020-01-20"),
        grow(&project, "lib/c.py", 40, ADA, "2020-02-03"),
        grow(&project, "lib/d.py", 80, ADA, "2020-05-30"),
    ];
    (project, commits)
}

fn each(trend: &Value, pointer: &str) -> Value {
    let points = trend["points"].as_array().unwrap();
    points.iter().map(|point| point.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[test]
fn a_month_is_its_last_commit() {
    let (project, commits) = project();
    let trend = project.json(&["trend"]);
    assert_eq!(each(&trend, "/label"), json!(["2020-01", "2020-02", "2020-05"]));
    assert_eq!(each(&trend, "/commit"), json!(commits[1..]));
    assert_eq!(each(&trend, "/size/code"), json!([30, 70, 150]));
    assert_eq!(each(&trend, "/history/person_days"), json!([2, 3, 4]));
    assert_eq!(each(&project.json(&["trend", "lib"]), "/size/code"), json!([40, 120]));
}

#[test]
fn each_point_is_the_estimate_of_its_commit_under_its_own_settings() {
    let (project, _) = project();
    project.write("see-estimate.toml", "exclude = ['app']\nrate = 50\n");
    project.write(".mailmap", format!("{ADA} {BEN}\n"));
    grow(&project, "lib/e.py", 5, BEN, "2020-06-01");
    let trend = project.json(&["trend"]);
    assert_eq!(each(&trend, "/size/code"), json!([30, 70, 150, 125]));
    assert!(trend["warnings"][0].as_str().unwrap().contains("settings changed at 2020-06"));
    for point in trend["points"].as_array().unwrap() {
        let alone = project.json(&["--rev", point["commit"].as_str().unwrap()]);
        let keys = alone.as_object().unwrap().keys();
        for key in keys.filter(|key| !["schema_version", "warnings"].contains(&key.as_str())) {
            assert_eq!(point[key], alone[key], "{key} at {}", point["label"]);
        }
    }
    assert_eq!(project.json(&["trend", "--no-project-settings"])["points"][3]["size"]["code"], 155);
}

#[test]
fn broken_settings_cost_only_their_own_point() {
    let (project, _) = project();
    project.write("see-estimate.toml", "rate = 'high'\n");
    grow(&project, "lib/e.py", 5, ADA, "2020-06-01");
    let run = project.run(&["trend", "--format", "csv"]);
    assert_eq!((run.status, run.stdout.lines().count()), (3, 4));
    assert!(run.stderr.contains("2020-06 is left out: see-estimate.toml"), "{}", run.stderr);
}

#[test]
fn points_can_be_limited_by_number_date_and_revision() {
    let (project, commits) = project();
    let labels = |flags: &[&str]| each(&project.json(&[&["trend"], flags].concat()), "/label");
    assert_eq!(labels(&["--points", "2"]), json!(["2020-01", "2020-05"]));
    assert_eq!(labels(&["--since", "2020-02"]), json!(["2020-02", "2020-05"]));
    assert_eq!(labels(&["--rev", &commits[2], "--points", "all"]), json!(["2020-01", "2020-02"]));
    project.run(&["trend", "--since", "2021"]).refused(&["nothing from 2021-01-01"]);
}

#[test]
fn a_wrong_clock_adds_no_month_and_hides_none() {
    let (project, _) = project();
    grow(&project, "e.py", 1, ADA, "2071-01-01");
    grow(&project, "f.py", 1, ADA, "2020-06-01");
    grow(&project, "g.py", 1, ADA, "2020-07-01");
    let tip = grow(&project, "h.py", 1, ADA, "2001-01-01");
    let trend = project.json(&["trend"]);
    assert_eq!(each(&trend, "/label"), json!(["2020-01", "2020-02", "2020-05", "2020-06", "2020-07"]));
    assert_eq!(trend["points"][4]["commit"], tip);
}

#[test]
fn tags_come_by_date_and_other_branches_only_by_choice() {
    let (project, commits) = project();
    project.run(&["trend", "--by", "tag"]).refused(&["no tags"]);
    project.git(&["tag", "v9", &commits[0]]);
    project.git(&["tag", "-a", "-m", "Release", "v10", &commits[2]]);
    project.git(&["tag", "key", "HEAD:app/a.py"]);
    project.git(&["checkout", "-q", "-b", "stable", &commits[0]]);
    grow(&project, "app/fix.py", 1, ADA, "2020-03-01");
    project.git(&["tag", "v9.1"]);
    project.git(&["checkout", "-q", "main"]);
    let trend = project.json(&["trend", "--by", "tag"]);
    assert_eq!((each(&trend, "/label"), &trend["tags_elsewhere"]), (json!(["v9", "v10"]), &json!(1)));
    assert_eq!(each(&project.json(&["trend", "--tags", "v9*"]), "/size/code"), json!([10, 11]));
}

#[test]
fn the_terminal_gets_a_chart_and_a_spreadsheet_gets_rows() {
    let (project, _) = project();
    let text = project.run(&["trend"]).ok();
    assert!(text.contains("█ estimated person-days   • recorded in git"), "{text}");
    project.git(&["tag", "=1+1"]);
    let csv = project.run(&["trend", "--by", "tag", "--format", "csv"]).ok();
    assert!(
        csv.starts_with("label,date,name,commit,") && csv.contains("\n'=1+1,2020-05-30,project,"),
        "{csv}"
    );
}

#[test]
fn a_source_with_no_history_is_refused_by_name() {
    Scratch::new().run(&["trend"]).refused(&["no git repository"]);
    Scratch::repository().run(&["trend"]).refused(&["no person has committed"]);
    let (project, _) = project();
    project.git(&["clone", "-q", "--no-local", "--depth", "1", ".", "../shallow"]);
    project.run(&["trend", "../shallow"]).refused(&["shallow clone", "git fetch --unshallow"]);
}
