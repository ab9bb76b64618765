//! `--by`, through the binary.

use crate::common::{Run, Scratch};
use serde_json::Value;
use std::collections::BTreeMap;

/// `lines` lines of Rust that no other file has.
fn code(project: &Scratch, file: &str, lines: usize) {
    project
        .write(file, (0..lines).map(|n| format!("pub const C{n}: &str = {file:?};\n")).collect::<String>());
}

fn package(project: &Scratch, folder: &str, name: &str, lines: usize, more: &str) {
    project.write(
        &format!("{folder}/Cargo.toml"),
        format!("[package]\nname = '{name}'\nedition = '2021'\n{more}"),
    );
    code(project, &format!("{folder}/src/lib.rs"), lines);
}

fn workspace() -> Scratch {
    let project = Scratch::repository();
    project.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['crates/*', './apart/kept/']\nexclude = ['crates/old', 'apart']\n\
         [workspace.dependencies]\nshared = { path = 'libs/shared' }\n",
    );
    package(&project, "crates/api", "api", 100, "[dependencies]\nshared.workspace = true\n");
    package(
        &project,
        "crates/cli",
        "cli",
        50,
        "[target.'cfg(unix)'.build-dependencies]\nmacros.path = 'macros'\n",
    );
    package(&project, "crates/cli/macros", "macros", 7, "");
    package(&project, "crates/api/plugin", "plugin", 4, "[workspace]\n");
    package(&project, "crates/old", "old", 9, "");
    package(&project, "apart/kept", "kept", 11, "");
    package(&project, "libs/shared", "shared", 30, "");
    code(&project, "crates/api/tests/api.rs", 25);
    project.write("deploy.py", "print(1)\nprint(2)\n");
    project
}

fn parts(estimate: &Value) -> &[Value] {
    estimate["breakdown"]["parts"].as_array().unwrap()
}

fn lines(estimate: &Value) -> BTreeMap<&str, u64> {
    parts(estimate)
        .iter()
        .map(|part| (part["name"].as_str().unwrap(), part["code"].as_u64().unwrap()))
        .collect()
}

#[test]
fn members_are_those_that_cargo_lists() {
    let project = workspace();
    let estimate = project.json(&["--by", "member"]);
    let mut found = lines(&estimate);
    assert_eq!(found.remove("(no member)"), Some(4 + 9 + 2));
    assert_eq!(found, [("api", 100), ("cli", 50), ("kept", 11), ("macros", 7), ("shared", 30)].into());
    assert_eq!(parts(&estimate)[0]["test_code"], 25);

    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.current_dir(project.root()).args(["metadata", "--no-deps", "--offline", "--format-version", "1"]);
    let metadata: Value = serde_json::from_str(&Run::of(&mut cargo).ok()).unwrap();
    let mut listed: Vec<_> = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|package| package["name"].as_str().unwrap())
        .collect();
    listed.sort();
    assert_eq!(found.into_keys().collect::<Vec<_>>(), listed);
}

#[test]
fn a_revision_and_a_manifest_saved_on_windows_give_the_same_members() {
    let project = workspace();
    let expected = project.json(&["--by", "member"]);
    let manifest = std::fs::read_to_string(project.root().join("Cargo.toml")).unwrap();
    project.write("Cargo.toml", format!("\u{feff}{}", manifest.replace('\n', "\r\n"))).commit();
    std::fs::remove_dir_all(project.root().join("crates")).unwrap();
    assert_eq!(lines(&project.json(&["--by", "member", "--rev", "HEAD"])), lines(&expected));
}

#[test]
fn directories_go_down_to_the_depth() {
    let project = workspace();
    let top = project.json(&["--by", "directory"]);
    assert_eq!(lines(&top), [("(top level)", 2), ("apart", 11), ("crates", 170), ("libs", 30)].into());
    let deeper = project.json(&["--depth", "2"]);
    assert_eq!((lines(&deeper)["crates/api"], lines(&deeper)["crates/cli"]), (104, 57));
}

#[test]
fn the_parts_add_up_to_the_whole() {
    let project = workspace();
    for by in ["member", "directory"] {
        let estimate = project.json(&["--by", by, "--rate", "70"]);
        assert_eq!(estimate["effort"], project.json(&[])["effort"]);
        let effort = ["low", "estimate", "high", "mean"].map(|end| format!("/effort/hours/{end}"));
        let sizes = [("/logical", "/size/logical"), ("/function_points", "/size/function_points/estimate")];
        let pairs = effort.iter().map(|path| (path.as_str(), path.as_str())).chain(sizes);
        for (in_part, in_whole) in pairs.chain([("/cost", "/cost/estimate")]) {
            let at = |value: &Value, path| value.pointer(path).and_then(Value::as_f64).unwrap();
            let sum: f64 = parts(&estimate).iter().map(|part| at(part, in_part)).sum();
            assert!((sum / at(&estimate, in_whole) - 1.0).abs() < 1e-12, "{in_part} by {by}");
        }
    }
}

#[test]
fn a_spreadsheet_gets_a_row_for_each_part_and_no_formula() {
    let project = Scratch::new();
    code(&project, "=cmd/lib.rs", 30);
    code(&project, "b/lib.rs", 10);
    let csv = project.run(&["--by", "directory", "--format", "csv"]).ok();
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[1][..3], rows[0][6]), (3, &["'=cmd", "'=cmd", "30"][..], "share"));
    assert!((rows[1][6].parse::<f64>().unwrap() - 0.75).abs() < 1e-12);
}

#[test]
fn a_missing_or_broken_manifest_is_named() {
    Scratch::new().run(&["--by", "member"]).refused(&["no Cargo.toml", "--by directory"]);
    let project = workspace();
    project.write("crates/cli/Cargo.toml", "[package\n");
    project.run(&["--by", "member"]).refused(&["crates/cli/Cargo.toml", "line 1"]);
}
