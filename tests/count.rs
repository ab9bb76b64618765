//! The `count` command: its formats, order and filters.

use crate::common::{Run, Scratch};
use serde_json::{Value, json};

/// `lib.rs` has 3 lines of product, a comment, a blank and 5 lines of tests. `tool.py` has 4 of code.
fn project() -> Scratch {
    let project = Scratch::new();
    project.write("src/lib.rs", "// One.\nfn one() -> u8 {\n    1\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() {}\n}\n");
    project
        .write("tool.py", "a = 1\nb = 2\nc = 3\nd = 4\n")
        .write("data.json", "[1]\n")
        .write("logo.png", [0; 8]);
    project
}

fn column<'a>(rows: &'a Value, key: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[key]).collect()
}

#[test]
fn json_has_every_role_and_a_file_covers_all_its_regions() {
    let report = project().json(&["count", "--by-file"]);
    let roles: Vec<_> = report["totals"].as_object().unwrap().keys().collect();
    assert_eq!(
        roles,
        ["production", "test", "example", "generated", "vendored", "duplicate", "docs", "data"]
    );
    assert_eq!(
        report["totals"]["vendored"],
        json!({"files": 0, "code": 0, "comments": 0, "blanks": 0, "logical": 0})
    );
    assert_eq!([&report["totals"]["production"]["code"], &report["totals"]["test"]["code"]], [7, 5]);
    assert_eq!(column(&report["files"], "path"), ["data.json", "src/lib.rs", "tool.py"]);
    assert_eq!(column(&report["files"], "code"), [1, 8, 4]);
    assert_eq!(column(&report["files"], "rule"), ["data language", "source code", "source code"]);
    assert_eq!(report["uncounted_files"], 1);
    assert!(project().json(&["count"]).get("files").is_none());
}

#[test]
fn rows_sort_and_filter() {
    let project = project();
    let files = |args: &[&str]| project.json(&[&["count", "--by-file"], args].concat())["files"].clone();
    assert_eq!(column(&files(&["--sort", "code"]), "code"), [8, 4, 1]);
    assert_eq!(column(&files(&["--language", "python,JSON"]), "path"), ["data.json", "tool.py"]);
    assert_eq!(column(&files(&["--role", "test"]), "code"), [5]);
    assert_eq!(column(&files(&["--exclude", "*.py", "--exclude", "./src"]), "path"), ["data.json"]);
    assert_eq!(column(&files(&["tool.py"]), "path"), ["tool.py"]);
    project.run(&["count", "--language", "rsut"]).refused(&["rsut"]);
}

#[test]
fn tables_come_as_text_csv_and_markdown() {
    let project = project();
    let table = |format: &str| project.run(&["count", "--language", "python", "--format", format]).ok();
    assert_eq!(
        table("csv"),
        "language,role,files,code,comments,blanks,logical\nPython,production,1,4,0,0,4\n"
    );
    assert!(table("markdown").contains("| Python | production | 1 | 4 | 0 | 0 | 4 |"));
    assert!(table("text").lines().any(|line| line.split_whitespace().eq(["Total", "1", "4", "0", "0", "4"])));
    assert!(Scratch::new().run(&["count"]).ok().contains("No source files"));
}

#[test]
fn only_unread_files_that_could_be_the_products_code_are_pointed_out() {
    let project = project();
    project.write("vendor/sdk/a.c", "int a;\n");
    for name in ["src/N.xyz", "src/N.csv", "vendor/sdk/linker/N.icf"] {
        for number in ["1", "2", "3"] {
            project.write(&name.replace('N', number), "text\n");
        }
    }
    assert_eq!(column(&project.json(&[])["size"]["unrecognised"], "extension"), ["xyz"]);
}

#[test]
fn threads_never_change_the_output() {
    let project = Scratch::new();
    let mut random = fastrand::Rng::with_seed(7);
    for number in 0..150 {
        let folder = ["src", "src/deep", "tests", "vendor", "examples"][random.usize(..5)];
        project.write(&format!("{folder}/f{number}.py"), "x = 1\n".repeat(random.usize(..20) * 40));
    }
    let output = |threads: &str| {
        Run::of(project.binary().env("RAYON_NUM_THREADS", threads).args(["count", "--by-file"])).ok()
    };
    assert!(output("1").contains("duplicate"));
    assert_eq!(output("1"), output("7"));
}
