//! Easy mistakes, each of which must be refused or pointed out.

use crate::common::Scratch;

const CODE: &str = "fn main() {\n    let a = 1;\n    println!(\"{a}\");\n}\n";

fn project() -> Scratch {
    let scratch = Scratch::repository();
    scratch.write("src/main.rs", CODE).commit();
    scratch
}

/// Eight projects, whose sizes add up to 3,600 and whose efforts to 36,036.
fn table(effort: &str, last: &str) -> String {
    let rows: String = (1..=8).map(|n| format!("p{n},{},{}\n", 100 * n, 1001 * n)).collect();
    format!("name,function points,{effort}\n{rows}{last}")
}

#[test]
fn no_command_writes_over_its_input() {
    let scratch = project();
    scratch.write("x", "kept").write("y", "");
    for line in [
        "--calibration x",
        "--ratios x",
        "--settings x",
        "trend --calibration x",
        "diff --calibration x",
        "portfolio --calibration x",
        "portfolio --list x",
        "portfolio --merge y x",
        "count src x",
        "calibrate ratios x",
    ] {
        scratch.run_line(&format!("{line} -o src/../x")).refused(&["being read"]);
    }
    scratch.run_line("-o x count x").refused(&["being read"]);
    scratch.run_line("diff --code-quality new -o src/../new").refused(&["the same file"]);
    assert_eq!(scratch.read("x"), "kept");
    scratch.run_line("count -o y").ok();
}

#[test]
fn an_output_never_replaces_a_users_file() {
    let scratch = project();
    scratch.write(
        "t.csv",
        "language,lines,function points\n".to_owned() + &"Rust,1000,50\nRust,2100,90\n".repeat(4),
    );
    for (path, text) in [
        ("src/main.rs", CODE),
        ("see-estimate.toml", "rate = 90\n"),
        ("README.md", "## project\n\n<!-- Written by cargo see-estimate -->\n\nOur own words.\n"),
        ("index.html", "<!DOCTYPE html>\n<html lang=\"en\">\n"),
        ("data.json", "{\n  \"schema_version\": 1,\n  \"users\": []\n}\n"),
        ("../budget.csv", "name,hours\napp,100\n"),
    ] {
        scratch.write(path, text);
        for line in
            ["-o", "count -o", "diff --code-quality", "manual -o", "calibrate ratios t.csv --measurements"]
        {
            scratch.run_line(&format!("{line} {path}")).refused(&[path, "left as it is"]);
        }
        assert_eq!(scratch.read(path), text);
    }
    scratch.run_line("calibrate ratios t.csv -o src/main.rs").refused(&["left as it is"]);
    scratch.run_line("-o src").refused(&["this is a folder"]);
    scratch.run_line("-o nowhere/report.html").refused(&["nowhere", "no such folder"]);
}

#[test]
fn outside_the_project_a_draft_is_kept_and_a_report_is_stdout_with_a_checksum() {
    let scratch = project();
    for (path, format) in [("../r.txt", "text"), ("../r.md", "markdown"), ("../r.json", "json")] {
        scratch.write(path, "an old draft").run(&["-o", path]).refused(&["left as it is"]);
        scratch.run(&["-o", path, "--force"]).ok();
        let shown = scratch.run(&["--format", format]).ok();
        assert!(scratch.read(path).starts_with(shown.trim_end_matches(['\n', '}'])));
    }
    scratch.write("README.md", "kept").run_line("src -o README.md").refused(&["left as it is"]);
    scratch.run_line("count -o ../c.xlsx").refused(&["c.xlsx", ".csv"]);
    scratch.write("../c.json", include_str!("released/calibrate_version_1.json"));
    scratch.run_line("-o ../c.json").refused(&["left as it is"]);
}

#[test]
fn an_output_replaces_its_own_earlier_version_with_no_help_from_the_cache() {
    let scratch = project();
    let lines = ["-o r.txt", "-o r.json", "-o r.md", "-o r.csv", "-o r.html", "--badge effort -o badge"];
    for line in lines.into_iter().chain(["diff --code-quality q.json", "manual -o man", "schema -o s.json"]) {
        for step in ["\n", "fn more() {}\n"] {
            scratch.write("src/main.rs", scratch.read("src/main.rs") + step);
            scratch.run_line(line).ok();
            let _ = std::fs::remove_dir_all(scratch.home().join("cache"));
        }
        scratch.run_line(line).ok();
    }
    // Git on Windows checks a report out with other line ends.
    scratch.write("r.md", scratch.read("r.md").replace('\n', "\r\n")).run_line("count -o r.md").ok();
    scratch
        .write("r.csv", scratch.read("r.csv").replacen('\n', ",my notes\n", 1))
        .run_line("-o r.csv")
        .refused(&["r.csv"]);
}

#[test]
fn a_report_in_the_project_is_not_counted_as_its_code() {
    let scratch = project();
    let before = scratch.json(&[])["size"]["function_points"].clone();
    for name in ["r.html", "r.svg", "r.json", "r.md", "r.csv", "r.txt"] {
        scratch.run_line(&format!("-o {name}")).ok();
    }
    assert_eq!(scratch.json(&[])["size"]["function_points"], before);
}

#[test]
fn totals_are_not_projects() {
    let scratch = Scratch::new();
    let report = |last: &str| {
        scratch.write("t.csv", table("hours", last)).run_line("evaluate t.csv --models median").ok()
    };
    for label in ["2023 total", "Overall", "All", "All projects", "Everything"] {
        assert!(report(&format!("{label},3600,36036\n")).contains("8 projects"), "{label}");
    }
    assert!(report("All hands,350,3000\n").contains("9 projects"));
    let doubted = report("The lot,3600,36036\n");
    assert!(doubted.contains("9 projects") && doubted.contains("Row 10 is read as a project"), "{doubted}");
}

#[test]
fn bare_days_are_not_guessed_to_be_effort() {
    let scratch = Scratch::new();
    scratch.write("t.csv", table("Days", ""));
    scratch.run_line("evaluate t.csv").refused(&["`Days` may be a duration", "--effort"]);
    scratch.run_line("evaluate t.csv --effort Days --models median").ok();
}

#[test]
fn a_recommendation_quotes_the_absolute_error() {
    let scratch = Scratch::new();
    let rows: String = (1..=20).map(|n| format!("{},{}\n", 100 * n, 1001 * n)).collect();
    let report =
        scratch.write("t.csv", format!("function points,hours\n{rows}")).run_line("evaluate t.csv").ok();
    assert!(report.contains("mean absolute error"), "{report}");
}

#[test]
fn a_calibration_does_not_take_the_name_of_a_report() {
    let scratch = Scratch::new();
    scratch.write("t.csv", table("hours", ""));
    for name in ["r.html", "r.md", "r.csv"] {
        scratch
            .run_line(&format!("calibrate effort t.csv -o {name}"))
            .refused(&["--output names the calibration"]);
        scratch
            .run_line(&format!("calibrate ratios t.csv -o {name}"))
            .refused(&["--output names the ratios"]);
    }
}

#[test]
fn diff_refuses_a_file_and_points_out_swapped_ends() {
    let scratch = project();
    scratch.write("src/b.rs", CODE).commit();
    scratch.run_line("diff src/b.rs").refused(&["name a folder"]);
    scratch.run_line("diff src/b.rs --head HEAD").refused(&["name a folder"]);
    let warns = |line| scratch.run_line(line).stderr.contains("already part of the base");
    assert!(warns("diff --base HEAD --head HEAD~"));
    assert!(!warns("diff --base HEAD~ --head HEAD") && !warns("diff"));
}

#[test]
fn an_ignored_calibration_is_said_to_be_uncommitted() {
    let scratch = project();
    scratch.write(".gitignore", "c.json").write("c.json", "{}");
    scratch.write("see-estimate.toml", "calibration = 'c.json'").commit();
    for line in ["diff", "--rev HEAD"] {
        scratch.run_line(line).refused(&["not committed", "--calibration"]);
    }
}

#[test]
fn a_trend_points_out_uncommitted_settings() {
    let scratch = project();
    let warns = |line| scratch.run_line(line).stderr.contains("--settings FILE");
    scratch.write("see-estimate.toml", "rate = 90");
    assert!(warns("trend") && !warns("trend --settings see-estimate.toml"));
    scratch.commit();
    assert!(!warns("trend"));
}

#[test]
fn a_portfolio_points_out_unread_settings_and_inner_clones() {
    let scratch = Scratch::new();
    scratch.write("see-estimate.toml", "rate = 90").write("all/see-estimate.toml", "rate = 80");
    scratch.write("all/app/.gitignore", "libs").write("all/app/see-estimate.toml", "rate = 70");
    for folder in ["all/app", "all/app/libs/inner"] {
        scratch.write(&format!("{folder}/main.rs"), CODE).git(&["init", "-q", folder]);
    }
    let said = scratch.run_line("portfolio all").stderr.replace('\\', "/");
    for part in
        ["--settings see-estimate.toml", "--settings all/see-estimate.toml", "all/app/libs/inner is a"]
    {
        assert!(said.contains(part), "{said}");
    }
    assert!(!scratch.run_line("portfolio all/app").stderr.contains("app/see-estimate.toml"));
    assert!(!scratch.run_line("portfolio all --settings see-estimate.toml").stderr.contains("is ignored"));
}
