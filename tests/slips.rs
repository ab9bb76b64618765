//! Easy mistakes, each of which must be refused or pointed out.

mod common;

use common::Scratch;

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

fn run(scratch: &Scratch, line: &str) -> common::Run {
    scratch.run(&line.split(' ').collect::<Vec<_>>())
}

#[test]
fn no_command_writes_over_its_input() {
    let scratch = project();
    scratch.write("x", "kept").write("y", "").write("named.toml", "calibration = 'x'");
    for line in [
        "--calibration x",
        "--ratios x",
        "--settings x",
        "--settings named.toml",
        "trend --calibration x",
        "trend --settings named.toml",
        "diff --calibration x",
        "portfolio --calibration x",
        "portfolio --list x",
        "portfolio --merge y x",
        "count src x",
        "calibrate ratios x",
    ] {
        run(&scratch, &format!("{line} -o src/../x")).refused(&["being read"]);
    }
    run(&scratch, "-o x count x").refused(&["being read"]);
    run(&scratch, "diff --code-quality new -o src/../new").refused(&["the same file"]);
    scratch.write("see-estimate.toml", "calibration = 'x'");
    run(&scratch, "-o x").refused(&["being read"]);
    run(&scratch, "count -o see-estimate.toml").refused(&["being read"]);
    assert_eq!(std::fs::read_to_string(scratch.root().join("x")).unwrap(), "kept");
    run(&scratch, "count -o y").ok();
}

#[test]
fn totals_are_not_projects() {
    let scratch = Scratch::new();
    let report =
        |last: &str| run(scratch.write("t.csv", table("hours", last)), "evaluate t.csv --models median").ok();
    for label in ["2023 total", "Overall", "All", "All projects"] {
        assert!(report(&format!("{label},3600,36036\n")).contains("8 projects"), "{label}");
    }
    assert!(report("All hands,350,3000\n").contains("9 projects"));
    let doubted = report("Everything,3600,36036\n");
    assert!(doubted.contains("9 projects") && doubted.contains("Row 10 is read as a project"), "{doubted}");
}

#[test]
fn bare_days_are_not_guessed_to_be_effort() {
    let scratch = Scratch::new();
    scratch.write("t.csv", table("Days", ""));
    run(&scratch, "evaluate t.csv").refused(&["duration", "--effort Days"]);
    run(&scratch, "evaluate t.csv --effort Days --models median").ok();
}

#[test]
fn a_recommendation_quotes_the_absolute_error() {
    let scratch = Scratch::new();
    let rows: String = (1..=20).map(|n| format!("{},{}\n", 100 * n, 1001 * n)).collect();
    let report = run(scratch.write("t.csv", format!("function points,hours\n{rows}")), "evaluate t.csv").ok();
    assert!(report.contains("mean absolute error"), "{report}");
}

#[test]
fn a_calibration_does_not_take_the_name_of_a_report() {
    let scratch = Scratch::new();
    scratch.write("t.csv", table("hours", ""));
    for name in ["r.html", "r.md", "r.csv"] {
        run(&scratch, &format!("calibrate effort t.csv -o {name}"))
            .refused(&["--output names the calibration"]);
        run(&scratch, &format!("calibrate ratios t.csv -o {name}")).refused(&["--output names the ratios"]);
    }
}

#[test]
fn diff_refuses_a_file_and_points_out_swapped_ends() {
    let scratch = project();
    scratch.write("src/b.rs", CODE).commit();
    run(&scratch, "diff src/b.rs").refused(&["name a folder"]);
    run(&scratch, "diff src/b.rs --head HEAD").refused(&["name a folder"]);
    let warns = |line| run(&scratch, line).stderr.contains("already part of the base");
    assert!(warns("diff --base HEAD --head HEAD~"));
    assert!(!warns("diff --base HEAD~ --head HEAD") && !warns("diff"));
}

#[test]
fn an_ignored_calibration_is_said_to_be_uncommitted() {
    let scratch = project();
    scratch.write(".gitignore", "c.json").write("c.json", "{}");
    scratch.write("see-estimate.toml", "calibration = 'c.json'").commit();
    for line in ["diff", "--rev HEAD"] {
        run(&scratch, line).refused(&["not committed", "--calibration"]);
    }
}

#[test]
fn a_trend_points_out_uncommitted_settings() {
    let scratch = project();
    let warns = |line| run(&scratch, line).stderr.contains("--settings FILE");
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
    let said = run(&scratch, "portfolio all").stderr.replace('\\', "/");
    for part in
        ["--settings see-estimate.toml", "--settings all/see-estimate.toml", "all/app/libs/inner is a"]
    {
        assert!(said.contains(part), "{said}");
    }
    assert!(!run(&scratch, "portfolio all/app").stderr.contains("app/see-estimate.toml"));
    assert!(!run(&scratch, "portfolio all --settings see-estimate.toml").stderr.contains("is ignored"));
}
