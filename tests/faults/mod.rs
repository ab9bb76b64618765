//! What goes wrong around a run, through the real binary and each command that it can reach.
#![cfg(unix)]

mod cache;
mod files;
mod git;
mod output;

use crate::common::Scratch;
use serde_json::Value;

/// The commands that need a repository.
const NEED_GIT: [&str; 3] = ["count --rev HEAD", "diff --base HEAD~", "trend"];

/// Every command that reads a project. The last reads it from the list that [`project`] writes.
const READERS: [&str; 7] =
    ["", "count", NEED_GIT[0], NEED_GIT[1], NEED_GIT[2], "portfolio .", "calibrate effort ../list.txt"];

/// Adds `a.py` in January 2020 and `b.py` in February, with one line each.
fn with_history(project: Scratch) -> Scratch {
    for (name, date) in [("a", "2020-01-01T12:00:00Z"), ("b", "2020-02-01T12:00:00Z")] {
        project.write(&format!("{name}.py"), format!("{name} = 1\n")).commit_as(
            "Ann <ann@example.com>",
            date,
            name,
        );
    }
    project
        .write("../list.txt", "./project\n")
        .write("../url.txt", format!("file://{}\n", project.root().display()));
    project
}

fn project() -> Scratch {
    with_history(Scratch::repository())
}

/// The paths in the output of `count --by-file --format json`.
fn paths(report: &str) -> Vec<String> {
    let report: Value = serde_json::from_str(report).unwrap();
    report["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap().into()).collect()
}

const LIST: &str = "count --by-file --format json";
