//! Finding projects, their rows, and their totals.

use crate::common::Scratch;
use crate::portfolio_support::*;
use serde_json::{Value, json};

fn number(value: &Value, pointer: &str) -> f64 {
    value.pointer(pointer).and_then(Value::as_f64).unwrap()
}

#[test]
fn forty_folders_with_and_without_git_give_forty_rows() {
    let scratch = Scratch::new();
    for n in 0..40 {
        let path = format!("{}p{n:02}", if n % 8 == 0 { "team/" } else { "" });
        if n % 4 == 0 { scratch.repo(&path, 20) } else { scratch.folder(&path, 20) }
    }
    scratch
        .write("old.zip", "PK")
        .write("notes.txt", "x")
        .write("papers/a.md", "x")
        .write("papers/b.tar.gz", "x");
    let report = scratch.scan(&[], 0);
    assert_eq!((rows(&report).len(), &report["total"]["counted"]), (40, &json!(40)));
    assert_eq!(row(&report, "team/p08")["group"], "team");
    assert_eq!(report["archives"], json!(["old.zip", "papers/b.tar.gz"]));
    assert_eq!(report["unassigned"], json!(["notes.txt", "papers/"]));
    assert_eq!(report["total"]["code"], 40 * 40);
}

#[test]
fn each_row_is_the_single_estimate() {
    let scratch = Scratch::new();
    scratch.repo("app", 30);
    scratch.write("app/see-estimate.toml", "contributors = 4\nrate = 10\nexclude = ['old.py']");
    scratch.write("app/old.py", code("old", 50));
    scratch.repo("../elsewhere", 40);
    scratch.git(&["clone", "-q", "--bare", "../elsewhere", "bare.git"]);
    scratch.folder("plain", 25);
    for flags in [&[][..], &["--rate", "70"], &["--no-project-settings"], &["--rebuild"], &["--no-history"]] {
        let report = scratch.scan(flags, 0);
        for (name, path) in [("app", "app"), ("bare", "bare.git"), ("plain", "plain")] {
            assert_same(row(&report, name), &scratch.json(&[&[path], flags].concat()));
        }
    }
    assert_eq!(
        row(&scratch.scan(&[], 0), "app")["overrides"],
        json!({"contributors": "4", "exclude": "old.py", "rate": "10"})
    );
    assert_eq!(scratch.scan(&["app"], 0)["total"]["effort"], scratch.json(&["app"])["effort"]);
}

#[test]
fn a_total_lies_between_independence_and_a_sum_of_bounds() {
    let scratch = Scratch::new();
    (0..9).for_each(|n| scratch.folder(&format!("p{n}"), 200));
    let report = scratch.scan(&[], 0);
    let (one, total) =
        (&rows(&report)[0]["effort"]["person_days"], &report["total"]["effort"]["person_days"]);
    let width = |forecast| (number(forecast, "/high") / number(forecast, "/low")).ln();
    // Nine independent errors would leave a third of the width.
    assert!((0.4..0.9).contains(&(width(total) / width(one))), "{one} {total}");
    assert!((number(total, "/mean") / number(one, "/mean") - 9.0).abs() < 1e-9);
    assert!(number(total, "/estimate") > 9.0 * number(one, "/estimate"));
    let by_language = number(&report, "/languages/0/mean_hours");
    assert!((by_language / number(&report, "/total/effort/hours/mean") - 1.0).abs() < 1e-9);
}

#[test]
fn currencies_are_never_added() {
    let scratch = Scratch::new();
    ["a", "b", "c", "d"].iter().for_each(|name| scratch.folder(name, 30));
    scratch.write("list.csv", "path,rate,currency,group\na,100,EUR,Web\nb,100,eur,web\nc,9000,JPY,\nd,,,\n");
    let report = scratch.scan(&["--list", "list.csv"], 0);
    let costs = report["total"]["costs"].as_array().unwrap();
    let kinds: Vec<_> = costs.iter().map(|cost| (&cost["currency"], &cost["repositories"])).collect();
    assert_eq!(kinds, [(&json!("EUR"), &json!(2)), (&json!("JPY"), &json!(1))]);
    assert_eq!(report["groups"].as_array().unwrap().len(), 2);
    assert_eq!(costs[1]["estimate"], row(&report, "c")["cost"]["estimate"]);
}

#[test]
fn forks_mirrors_work_trees_and_copies_count_once() {
    let scratch = Scratch::new();
    scratch.repo("app", 100);
    scratch.git(&["clone", "-q", "app", "fork"]);
    scratch.write("fork/patch.py", code("patch", 2)).commit_in("fork", "2020-03-01");
    scratch.git(&["clone", "-q", "app", "stale"]);
    scratch.git_in("stale", &["reset", "-q", "--hard", "HEAD~1"]);
    for (day, name) in [("2020-04-01", "a"), ("2020-04-02", "b")] {
        scratch.write(&format!("app/{name}.py"), code(name, 2)).commit_in("app", day);
    }
    scratch.git(&["clone", "-q", "--mirror", "app", "mirror.git"]);
    scratch.git_in("app", &["worktree", "add", "-q", "../tree"]);
    scratch.write("unzipped/app-main/main.py", code("fapp", 100).replace('\n', "\r\n"));
    let report = scratch.scan(&[], 0);
    for (name, kind) in [
        ("fork", "fork"),
        ("stale", "earlier"),
        ("mirror", "mirror"),
        ("tree", "mirror"),
        ("unzipped", "copy"),
    ] {
        assert_eq!(row(&report, name)["duplicate"], json!({"of": "app", "kind": kind}), "{name}");
    }
    assert_eq!(report["total"]["effort"], row(&report, "app")["effort"]);
    assert!(scratch.run(&["portfolio"]).ok().contains("unzipped is a copy of app"));
}

#[test]
fn projects_from_one_template_and_folders_of_one_repository_are_distinct() {
    let scratch = Scratch::new();
    scratch.repo("../template", 100);
    for name in ["shop", "blog"] {
        scratch.git(&["clone", "-q", "../template", name]);
        scratch.write(&format!("{name}/own.py"), code(name, 30)).commit_in(name, "2020-05-01");
    }
    assert_eq!(scratch.scan(&[], 0)["total"]["counted"], 2);

    ["mono/services/api", "mono/services/web"].iter().for_each(|path| scratch.folder(path, 30));
    scratch.repo("mono", 10);
    let folders = scratch.scan(&["mono/services"], 0);
    assert_eq!((names(&folders), &folders["total"]["counted"]), (vec!["api", "web"], &json!(2)));
    assert_same(row(&folders, "api"), &scratch.json(&["mono/services/api"]));
    let with_whole = scratch.scan(&["mono/services", "mono"], 0);
    assert_eq!(row(&with_whole, "api")["duplicate"], json!({"of": "mono", "kind": "part"}));
}

#[test]
fn a_named_project_is_one_row_and_nested_repositories_have_their_own() {
    let scratch = Scratch::new();
    ["tool/src", "tool/scripts"].iter().for_each(|path| scratch.folder(path, 10));
    scratch.write("tool/pyproject.toml", "");
    assert_eq!(names(&scratch.scan(&["tool"], 0)), ["tool"]);
    scratch.repo("home", 10);
    scratch.repo("home/code/app", 20);
    assert_eq!(names(&scratch.scan(&["home"], 0)), ["home", "code/app"]);
    scratch
        .write("home/.gitmodules", "[submodule \"a\"]\n\tpath = code/app\n[submodule \"b\"]\n\tpath = ..\n");
    assert_eq!(names(&scratch.scan(&[], 0)), ["home", "home/code/app", "tool"]);
    scratch.write("none/a.zip", "").run(&["portfolio", "none"]).refused(&["no repository", "unpack"]);
}

#[test]
fn each_bad_repository_is_a_row_with_its_cause() {
    let scratch = Scratch::new();
    ["good", "headless", "hollow"].iter().for_each(|name| scratch.repo(name, 20));
    scratch.git(&["init", "-q", "empty"]);
    scratch.git(&["clone", "-q", "--bare", "--no-hardlinks", "hollow", "gutted.git"]);
    std::fs::remove_file(scratch.root().join("headless/.git/HEAD")).unwrap();
    files_under(&scratch.root().join("gutted.git/objects"))
        .iter()
        .for_each(|file| std::fs::remove_file(file).unwrap());
    scratch.folder("misread", 5);
    scratch.write("misread/see-estimate.toml", "rat = 1").write("a.zip", "PK");
    scratch.write(
        "list.csv",
        "path,rev\ngood,\ngone,\nempty,\nheadless,\ngutted.git,\nmisread,\na.zip,\nhollow,v9\n",
    );
    let report = scratch.scan(&["--list", "list.csv"], 3);
    let causes =
        ["gone", "empty", "corrupt", "cannot read commit", "rat", "archives", "unknown revision `v9`"];
    for (row, cause) in rows(&report)[1..].iter().zip(causes) {
        assert!(row["error"].as_str().is_some_and(|error| error.contains(cause)), "{row}");
    }
    assert_eq!((&report["total"]["complete"], &report["total"]["failed"]), (&json!(false), &json!(7)));
    assert_eq!(report["total"]["effort"], rows(&report)[0]["effort"]);
    assert!(!report.to_string().contains(scratch.home().to_str().unwrap()), "{report}");
    assert!(scratch.run(&["portfolio", "--list", "list.csv"]).stdout.contains("(incomplete)"));
}

#[cfg(unix)]
#[test]
fn a_repository_that_hangs_and_a_loop_of_links_do_not_stop_the_scan() {
    let scratch = Scratch::new();
    ["a", "b"].iter().for_each(|name| scratch.repo(name, 20));
    // It borrows objects from a store that never answers, as on a lost network drive.
    scratch.write("../store/info/packs", "").write("a/.git/objects/info/alternates", "../../../../store\n");
    crate::common::Run::of(scratch.command("mkfifo").arg("../store/info/alternates")).ok();
    std::os::unix::fs::symlink(".", scratch.root().join("loop")).unwrap();
    let report = scratch.scan(&["--timeout", "3", "--jobs", "1"], 3);
    assert_eq!(names(&report), ["a", "b"]);
    assert!(row(&report, "a")["error"].as_str().unwrap().contains("timed out"));
    assert_eq!(report["total"]["counted"], 1);
}

#[test]
fn a_spreadsheet_gets_names_as_text_and_each_project_once() {
    let scratch = Scratch::new();
    scratch.repo("=1+1", 20);
    scratch.git(&["clone", "-q", "=1+1", "twin"]);
    let csv = scratch.run(&["portfolio", "--format", "csv"]).ok();
    let rows: Vec<std::collections::BTreeMap<String, String>> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect();
    let cells = |row: usize, names: [&str; 4]| names.map(|name| rows[row][name].clone());
    assert_eq!(
        cells(0, ["name", "last_commit", "recorded_last_year", "top_person_share"]),
        ["'=1+1", "2020-02-01", "2", "1"]
    );
    assert_eq!(cells(1, ["name", "status", "duplicate_of", "hours"]), ["twin", "duplicate", "'=1+1", ""]);
}

#[test]
fn a_copy_and_a_fork_are_found_in_a_crowd_from_one_template() {
    let scratch = Scratch::repository();
    scratch.write("main.py", code("template", 30)).commit();
    let mut list = "repository,name,revision\n".to_owned();
    let mut branch = |name: &str, from: &str, commits: usize| {
        scratch.git(&["checkout", "-q", "-b", name, from]);
        for step in 0..commits {
            scratch.write(&format!("{name}_{step}.py"), code(&format!("{name}_{step}"), 4)).commit();
        }
        list += &format!(".,{name},{name}\n");
    };
    // More than twice the rows that one clue leads to.
    (0..36).for_each(|n| branch(&format!("app{n}"), "main", 2));
    branch("fork", "app35", 1);
    scratch.write("../copy/all.py", code("template", 30) + &code("app34_0", 4) + &code("app34_1", 4));
    scratch.write("list.csv", list + "../copy,copy,\n");
    let report = scratch.scan(&["--list", "list.csv"], 0);
    assert_eq!(row(&report, "copy")["duplicate"], serde_json::json!({ "of": "app34", "kind": "copy" }));
    assert_eq!(row(&report, "app35")["duplicate"], serde_json::json!({ "of": "fork", "kind": "earlier" }));
    assert_eq!(report["total"]["duplicates"], 2);
}
