//! `diff`, through the real binary.

use crate::common::Scratch;
use crate::mock::job::{branched, function};
use crate::mock::report::{each_file, hours, lines};
use serde_json::{Value, json};

/// The report on the work tree, after checking that committing it changes nothing.
fn diff(repo: &Scratch) -> Value {
    let uncommitted = repo.json(&["diff"]);
    repo.commit();
    let committed = repo.json(&["diff", "--base", "main", "--head", "HEAD"]);
    for key in ["change", "files", "regions", "effort"] {
        assert_eq!(uncommitted[key], committed[key], "{key}");
    }
    committed
}

#[test]
fn lines_are_counted_by_language_role_and_file() {
    let repo = branched(&[("app.py", "a = 1\nb = 2\nwait(c)\n")]);
    repo.write("app.py", "a = 1\nb = 3\n").write("README.md", "Hello\n");
    repo.write(
        "src/cart.rs",
        function("total", 4) + "#[cfg(test)]\nmod tests {\n" + &function("check", 2) + "}\n",
    );
    let report = diff(&repo);
    assert_eq!(lines(&report["change"]), [7, 1, 1]);
    assert_eq!(
        [lines(&report["roles"]["production"]), lines(&report["roles"]["test"])],
        [[4, 1, 1], [3, 0, 0]]
    );
    assert_eq!(each_file(&report, "added"), json!({ "README.md": 1, "app.py": 0, "src/cart.rs": 7 }));
    let first = &report["languages"][0];
    assert_eq!(
        (&first["language"], &first["role"], lines(first)),
        (&json!("Rust"), &json!("production"), [4, 0, 0])
    );
    assert_eq!(first["function_points"]["added"], report["function_points"]["added"]);
}

#[test]
fn a_new_folder_is_judged_as_a_count_would_but_for_its_attributes() {
    let repo = branched(&[("LICENSE", "Copyright (c) 2020 Acme\n")]);
    repo.write("lib/zip/LICENSE", "Copyright (c) 2012 Somebody Else\n")
        .write("lib/zip/a.rs", function("a", 50))
        .write("own/.gitattributes", "b.rs linguist-generated\n")
        .write("own/b.rs", function("b", 5));
    assert_eq!(lines(&diff(&repo)["roles"]["production"]), [5, 0, 0]);
}

#[test]
fn it_measures_from_the_merge_base() {
    let repo = branched(&[]);
    repo.write("src/a.rs", function("a", 5)).commit();
    repo.git(&["checkout", "-q", "main"]);
    repo.write("src/b.rs", function("b", 50)).commit();
    assert_eq!(lines(&repo.json(&["diff", "--head", "topic"])["change"]), [5, 0, 0]);
}

#[test]
fn uncommitted_work_is_staged_edited_deleted_and_untracked_but_not_ignored() {
    let repo = branched(&[
        (".gitignore", "scratch.py\n"),
        ("a.py", "a = 1\n"),
        ("b.py", "b = 1\n"),
        ("c.py", "c = 1\n"),
    ]);
    repo.write("staged.py", "s = 1\n").write("c.py", "c = 2\n").git(&["add", "."]);
    repo.write("a.py", "a = 2\n")
        .write("c.py", "c = 1\n")
        .write("new/é.py", "n = 1\n")
        .write("scratch.py", "x = 1\n");
    std::fs::remove_file(repo.root().join("b.py")).unwrap();
    let statuses =
        json!({ "a.py": "modified", "b.py": "deleted", "new/é.py": "added", "staged.py": "added" });
    assert_eq!(each_file(&diff(&repo), "status"), statuses);
}

#[test]
fn the_default_branch_is_the_one_that_the_remote_declares() {
    let repo = branched(&[]);
    repo.write("src/a.rs", function("a", 5)).commit();
    repo.git(&["update-ref", "refs/remotes/origin/stable", "HEAD"]);
    repo.git(&["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/stable"]);
    let report = repo.write("src/a.rs", function("a", 7)).json(&["diff"]);
    assert_eq!((&report["base"], lines(&report["change"])), (&json!("origin/stable"), [2, 0, 0]));
}

#[test]
fn renames_moves_layout_and_lock_files_cost_nothing_and_say_so() {
    let (f, g) = (function("f", 30), function("g", 30));
    let repo = branched(&[
        ("src/old.rs", &function("old", 30)),
        ("src/both.rs", &format!("{f}{g}")),
        ("app.js", "let a={b:'c'}\n"),
        ("note.py", "a = 1\n"),
        ("Cargo.lock", "version = 3\n"),
    ]);
    repo.git(&["mv", "src/old.rs", "src/new.rs"]);
    repo.write("src/both.rs", &f).write("src/lib.rs", format!("fn start() {{}}\n{g}"));
    repo.write("app.js", "let a = {\r\n  b: \"c\",\r\n};\r\n")
        .write("note.py", "a = 1  # one\n")
        .write("Cargo.lock", "version = 4\n");
    repo.write("vendor/zlib/inflate.c", "int a;\n")
        .write("src/api.rs", "// @generated\nfn api() {}\n")
        .write("logo.png", [0, 1]);
    let report = diff(&repo);
    let reasons = json!({
        "Cargo.lock": "generated", "app.js": "reformatted", "logo.png": "not_source", "note.py": "comments",
        "src/api.rs": "generated", "src/both.rs": "moved", "src/lib.rs": "moved", "src/new.rs": "renamed",
        "vendor/zlib/inflate.c": "vendored",
    });
    assert_eq!((each_file(&report, "free"), hours(&report)), (reasons, 0.0));
    assert!(repo.run(&["diff"]).ok().contains("renamed: src/old.rs → src/new.rs"));
}

#[test]
fn moving_a_function_to_a_new_module_is_nearly_free_with_its_imports() {
    let f = format!("pub {}", function("f", 30));
    let repo = branched(&[("src/main.rs", &format!("use std::fs;\n{f}{}", function("main", 40)))]);
    repo.write("src/main.rs", format!("mod f;\nuse f::f;\n{}", function("main", 40)))
        .write("src/f.rs", format!("use std::fs;\n{f}"));
    assert!(hours(&diff(&repo)) < 0.1);
}

#[test]
fn a_renamed_file_costs_only_its_edits() {
    let repo = branched(&[("src/old.rs", &function("f", 30))]);
    repo.git(&["mv", "src/old.rs", "src/new.rs"]);
    let report = diff(repo.write("src/new.rs", function("f", 30).replace("(7)", "(70)")));
    assert_eq!(
        (each_file(&report, "from"), lines(&report["change"])),
        (json!({ "src/new.rs": "src/old.rs" }), [0, 1, 0])
    );
    assert!((0.1..1.0).contains(&hours(&report)), "a one-token fix takes {} hours", hours(&report));
}

#[test]
fn effort_rises_with_the_change_and_tests_count() {
    let repo = branched(&[]);
    let sized = [1, 10, 100, 1000, 10_000]
        .map(|size| hours(&repo.write("src/a.rs", function("a", size)).json(&["diff"])));
    assert!(sized.windows(2).all(|pair| pair[1] >= 2.5 * pair[0]), "{sized:?}");
    assert!(hours(&repo.write("tests/a.rs", function("t", 500)).json(&["diff"])) > sized[4]);
}

#[test]
fn deleting_a_whole_file_is_nearly_free() {
    let repo = branched(&[("src/big.rs", &function("big", 2000))]);
    repo.git(&["rm", "-q", "src/big.rs"]);
    let report = diff(&repo);
    assert_eq!((lines(&report["change"]), &report["size"]), ([0, 0, 2000], &json!("XS")));
    assert!(hours(&report) > 0.0 && hours(&report) < 0.1);
}

#[test]
fn a_file_that_leaves_production_is_charged_and_listed() {
    let [a, b, c] = ["a", "b", "c"].map(|name| function(name, 10));
    let repo = branched(&[
        ("src/a.rs", &a),
        ("src/b.rs", &b),
        ("src/c.rs", &c),
        ("see-estimate.toml", "exclude = ['attic']"),
    ]);
    repo.git(&["rm", "-q", "src/b.rs", "src/c.rs"]);
    repo.write("src/a.rs", format!("// @generated\n{}", function("a", 50)));
    repo.write("vendor/b/b.rs", function("b", 13)).write("attic/c.rs", function("c", 12));
    let report = diff(&repo);
    let fates = json!({ "attic/c.rs": "excluded", "src/a.rs": "generated", "vendor/b/b.rs": "vendored" });
    assert_eq!(
        (each_file(&report, "left_production"), lines(&report["roles"]["production"])),
        (fates, [45, 0, 0])
    );
    assert!(repo.run(&["diff"]).ok().contains("src/a.rs: now generated"));
}

#[test]
fn rust_regions_are_named_and_others_have_lines() {
    let rust = "mod shop {\n    impl<T> Show for Cart<T> {\n        #[inline]\n        fn total(&self) -> u8 {\n            a();\n            1\n        }\n    }\n}\nfn gone() {}\n";
    let repo = branched(&[("src/cart.rs", rust), ("app.py", "a = 1\nb = 2\nc = 3\n")]);
    repo.write("src/cart.rs", rust.replace("a();", "a();\n            b();").replace("fn gone() {}\n", ""));
    let report = diff(repo.write("app.py", "a = 1\nb = [\n  2]\nc = 4\n"));
    let place =
        |region: &Value| format!("{} {} {}", region["item"], region["first_line"], region["last_line"]);
    let mut places: Vec<_> = report["regions"].as_array().unwrap().iter().map(place).collect();
    places.sort();
    assert_eq!(places, ["\"fn gone\" 7 7", "\"fn shop::Cart::total\" 6 6", "null 2 4"]);
}

#[test]
fn a_folder_is_measured_alone_and_a_bare_repository_works() {
    let repo = branched(&[]);
    repo.write("api/a.rs", function("a", 5)).write("web/b.rs", function("b", 9));
    assert_eq!(each_file(&repo.json(&["diff", "api"]), "added"), json!({ "api/a.rs": 5 }));
    repo.commit();
    repo.git(&["clone", "-q", "--bare", ".", "../bare.git"]);
    assert_eq!(lines(&repo.json(&["diff", "../bare.git", "--base", "main"])["change"]), [14, 0, 0]);
}

#[test]
fn a_gate_exits_with_one_and_still_writes_gitlabs_report() {
    let repo = branched(&[]);
    repo.write("src/a.rs", function("a", 50));
    for gate in ["--max-lines=49", "--max-points=0.1", "--max-hours=0.1"] {
        assert_eq!(repo.run(&["diff", gate, "--code-quality", "../quality.json"]).status, 1);
    }
    let findings: Value =
        serde_json::from_slice(&std::fs::read(repo.home().join("quality.json")).unwrap()).unwrap();
    assert_eq!(findings[0]["location"], json!({ "path": "src/a.rs", "lines": { "begin": 1, "end": 50 } }));
    assert!(
        ["description", "check_name", "fingerprint", "severity"]
            .iter()
            .all(|key| findings[0][key].is_string())
    );
    assert!(repo.run(&["diff", "--max-lines=49", "--labels=bug,large-change"]).ok().contains("waived"));
}

#[cfg(unix)]
#[test]
fn the_gitlab_examples_script_runs() {
    let repo = branched(&[]);
    repo.write("src/a.rs", function("a", 5)).commit();
    repo.git(&["remote", "add", "origin", "."]);
    let script = include_str!("../examples/workflows/gitlab-ci.yml").split("\n  script:\n").nth(1).unwrap();
    let script: Vec<_> = script.lines().map_while(|line| line.strip_prefix("    - ")).collect();
    let script = script.join("\n").replace("cargo-see-estimate", "\"$0\"");
    let mut shell = repo.command("sh");
    shell
        .args(["-ec", &script, env!("CARGO_BIN_EXE_cargo-see-estimate")])
        .env("CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "main");
    assert!(crate::common::Run::of(&mut shell).ok().contains("5 logical lines"));
    assert!(repo.root().join("gl-code-quality-report.json").exists());
}

#[test]
fn what_cannot_be_compared_gets_advice() {
    Scratch::new().run(&["diff"]).refused(&["not in a git repository"]);
    Scratch::repository().run(&["diff"]).refused(&["commit first"]);
    let repo = branched(&[]);
    repo.run(&["diff", "--base", "mian"]).refused(&["`mian`", "git fetch"]);
    repo.run(&["diff", "--base", "main...topic"]).refused(&["--base main --head topic"]);
    repo.run(&["diff", "main"]).refused(&["use --base"]);
    repo.write("a.py", "a = 1\n").commit();
    repo.commit();
    repo.git(&["clone", "-q", "--depth=1", "--no-single-branch", "--no-local", ".", "../shallow"]);
    repo.run(&["diff", "../shallow", "--base", "main"]).refused(&["shallow", "fetch-depth: 0"]);
    repo.git(&["checkout", "-q", "--orphan", "fresh"]);
    repo.commit();
    repo.run(&["diff"]).refused(&["unrelated histories"]);
}
