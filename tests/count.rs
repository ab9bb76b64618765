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

#[test]
fn rough_and_guessed_languages_are_marked() {
    let project = Scratch::new();
    project.write("a.wren", "var a = 1\n").write("b.m", "f(1)\n").write("c.py", "c = 1\n");
    let files = project.json(&["count", "--by-file"])["files"].clone();
    assert_eq!(json!(column(&files, "rough")), json!([true, null, null]));
    assert_eq!(json!(column(&files, "guessed")), json!([null, true, null]));
    let text = project.run(&["count", "--by-file"]).ok();
    assert!(text.lines().any(|line| line.starts_with("b.m") && line.ends_with("guessed")), "{text}");
    assert!(project.run(&[]).ok().contains("Wren (rough)"));
}

#[test]
fn unread_source_that_outweighs_the_rest_comes_first() {
    let project = project();
    project.write("rows.xyz", "1 2 3\n".repeat(500));
    assert!(project.json(&[])["size"].get("mostly_unread").is_none());
    project.write("payroll.zzz", "ADD BONUS TO PAY\n".repeat(500));
    assert_eq!(column(&project.json(&[])["size"]["unrecognised"], "extension"), ["zzz"]);
    assert!(project.run(&[]).ok().lines().nth(2).unwrap().starts_with("Most of the source"));
    assert!(project.run(&["count"]).stderr.contains("chiefly in .zzz files"));
}

#[test]
fn parts_have_a_row_for_each_role() {
    let project = project();
    project.write("Cargo.toml", "[package]\nname = 'top'\n[workspace]\nmembers = ['src/inner']\n");
    project
        .write("src/inner/Cargo.toml", "[package]\nname = 'inner'\n")
        .write("src/inner/a.rs", "fn a() {}\n");
    let rows = |args: &[&str]| {
        let csv =
            project.run(&[&["count", "--format", "csv", "--role", "production,test"], args].concat()).ok();
        csv.lines()
            .skip(1)
            .map(|row| row.split(',').take(4).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        rows(&["--by", "directory"]),
        ["(top level) production 1 4", "src production 2 4", "src test 0 5"]
    );
    assert_eq!(rows(&["--depth", "2"])[2], "src/inner production 1 1");
    assert_eq!(rows(&["--by", "member"]), ["top production 2 7", "inner production 1 1", "top test 0 5"]);
    project.run(&["count", "--by", "member", "--depth", "2"]).refused(&["--depth"]);
    Scratch::new().run(&["count", "--by", "member"]).refused(&["no Cargo.toml"]);
}

#[test]
fn submodules_count_on_request_at_the_commit_that_is_pinned() {
    let project = Scratch::new();
    let commit = |folder: &str| {
        for command in [&["init", "-q"][..], &["add", "-A"], &["commit", "-qm", "Work"]] {
            project.git(&[&["-C", folder], command].concat());
        }
    };
    for folder in ["core", "third_party/zip"] {
        project.write(&format!("{folder}/a.py"), "a = 1\n").write(&format!("{folder}/skip.py"), "b = 1\n");
        commit(folder);
    }
    project.write("main.py", "c = 1\n");
    commit(".");
    project.write("core/a.py", "a = 1\na = 2\n");
    commit("core");

    assert_eq!(column(&project.json(&["count"])["left_out"], "path"), ["core", "third_party/zip"]);
    let with = |args: &[&str]| {
        project.json(&[&["count", "--by-file", "--submodules", "--exclude", "skip.py"], args].concat())
    };
    let report = with(&[]);
    assert_eq!(column(&report["files"], "path"), ["core/a.py", "main.py", "third_party/zip/a.py"]);
    assert_eq!(column(&report["files"], "role"), ["production", "production", "vendored"]);
    assert_eq!((&report["files"][0]["code"], &report["left_out"]), (&json!(2), &json!([])));
    assert_eq!(with(&["--rev", "HEAD"])["files"][0]["code"], 1);
}
