//! `functions`, its corrections, and what `predict` and the estimate do with it.

use crate::common::Scratch;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

const SHOP: &str = r#"from flask import Flask
app = Flask(__name__)

@app.get("/orders")
def orders(): pass

@app.get("/api/v1/orders")
def orders_as_json(): pass

@app.route("/orders/new", methods=["GET", "POST"])
def new_order(): pass

@app.get("/orders/<id>/delete")
def delete_order(id): pass

@app.post("/orders/<id>/archive")
def archive(id): pass

@app.post("/orders/<id>/unarchive")
def unarchive(id): pass

@app.post("/reports/preview")
def preview(): pass

@app.route("/login", methods=["GET", "POST"])
def login(): pass

@app.get("/health")
def health(): pass
"#;

const TABLES: &str = "CREATE TABLE orders (id int);
CREATE TABLE order_lines (order_id int);
CREATE TABLE sessions (id int);
CREATE TABLE clients (id int);
ALTER TABLE clients RENAME TO customers;
";

/// Two files (14), three inputs (12), an output (5) and two enquiries (8), by the conventions in the manual.
const POINTS: u64 = 39;

fn shop() -> Scratch {
    let shop = Scratch::repository();
    shop.write("app.py", SHOP).write("schema.sql", TABLES);
    shop
}

fn items<'a>(count: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> {
    count[key].as_array().unwrap().iter()
}

fn text<'a>(item: &'a Value, key: &str) -> &'a str {
    item[key].as_str().unwrap()
}

fn names(count: &Value) -> Vec<String> {
    items(count, "functions").map(|it| format!("{} {}", text(it, "type"), text(it, "name"))).collect()
}

/// A fixture lists what must be found, a line each, and then has its files, each after `-- PATH`.
#[test]
fn each_framework_finds_what_its_fixture_declares() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut faults = Vec::new();
    for rules in std::fs::read_dir(root.join("src/functions/rules")).unwrap() {
        let name = Path::new(&rules.unwrap().file_name()).with_extension("txt");
        let fixture = std::fs::read_to_string(root.join("tests/frameworks").join(&name)).unwrap();
        let (mut parts, project) = (Vec::<String>::new(), Scratch::new());
        for part in fixture.replace("\r\n", "\n").split("\n-- ") {
            match parts.last_mut() {
                // An SQL comment.
                Some(last) if part.starts_with('+') => last.push_str(&format!("\n-- {part}")),
                _ => parts.push(part.to_owned()),
            }
        }
        for (path, content) in parts[1..].iter().map(|part| part.split_once('\n').unwrap()) {
            // As an editor on Windows may save it.
            project.write(path, format!("\u{feff}{}", content.replace('\n', "\r\n")));
        }
        let count = project.json(&["functions"]);
        let evidence =
            items(&count, "functions").chain(items(&count, "left_out")).flat_map(|it| items(it, "evidence"));
        let found: BTreeSet<_> = evidence.map(|it| text(it, "found")).collect();
        let declared: BTreeSet<_> = parts[0].lines().collect();
        if found != declared {
            faults.push(format!(
                "{name:?}: missed {:?}, made up {:?}",
                &declared - &found,
                &found - &declared
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn twins_are_one_children_fold_and_the_technical_is_left_out() {
    let count = shop().json(&["functions"]);
    let expected = [
        "ILF Customer",
        "ILF Order",
        "EI Add order",
        "EI Archive orders",
        "EI Delete order",
        "EO Preview reports",
        "EQ List orders",
        "EQ Log in",
    ];
    assert_eq!(names(&count), expected);
    assert_eq!(count["points"], POINTS);
    let lines = |at: usize| items(&count["functions"][at], "evidence").map(|it| it["line"].as_u64().unwrap());
    assert_eq!((lines(1).collect::<Vec<_>>(), lines(6).collect::<Vec<_>>()), (vec![1, 2], vec![4, 7]));
    let left_out: Vec<_> =
        items(&count, "left_out").map(|it| (text(it, "name"), text(it, "reason"))).collect();
    assert_eq!(left_out, [("Session", "a technical table"), ("GET /health", "technical")]);
}

#[test]
fn a_revision_is_counted_without_tests_or_later_changes() {
    let shop = shop();
    shop.write("tests/test_app.py", "import flask\n@app.post('/fakes')\ndef fake(): pass\n").commit();
    shop.write("schema.sql", "");
    assert_eq!(shop.json(&["functions", "--rev", "HEAD"])["points"], POINTS);
}

#[test]
fn corrections_survive_a_move_and_one_that_matches_nothing_is_reported() {
    let shop = shop();
    let corrections = r#"[functions]
add = { "Nightly export" = "EO", "Session" = "ILF" }
merge = { "Close order" = ["archive order", "Delete order"] }
retype = { "GET /orders" = "EO" }
drop = ["Log in", "Print labels"]
"#;
    shop.write("see-estimate.toml", corrections);
    let expected = [
        "ILF Customer",
        "ILF Order",
        "ILF Session",
        "EI Add order",
        "EI Close order",
        "EO List orders",
        "EO Nightly export",
        "EO Preview reports",
    ];
    assert_eq!(names(&shop.json(&["functions"])), expected);
    shop.write("app.py", "").write("web/views.py", format!("\n\n{}", SHOP.replace("def ", "def on_")));
    let count = shop.json(&["functions"]);
    assert_eq!((names(&count), &count["points"]), (expected.map(String::from).into(), &44.into()));
    shop.run(&["functions"]).ended(0, &["`Print labels` matches no function"]);
    shop.write("see-estimate.toml", "[functions]\nretype = { a = \"XX\" }")
        .run(&["functions"])
        .refused(&["XX", "ILF"]);
}

#[test]
fn a_file_that_does_not_parse_is_named_and_the_rest_is_counted() {
    let shop = shop();
    shop.write("more.py", "import flask\n\ndef broken(:\n");
    let out = shop.run(&["functions", "--format", "json"]).ended(3, &["more.py", "line 3"]);
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap()["points"], POINTS);
    let specification = Scratch::new();
    specification
        .write("api.yaml", "openapi: 3.0.0\npaths:\n  /a: 1\n   b: 2\n")
        .run(&["functions"])
        .ended(3, &["api.yaml", "line 4"]);
}

#[test]
fn a_library_has_no_count_and_an_unknown_framework_is_named() {
    let library = Scratch::new();
    let code: String = (0..1500).map(|n| format!("def step_{n}(x):\n    return x + {n}\n")).collect();
    library.write("steps.py", code).write("requirements.txt", "tornado==6.4\n");
    assert!(library.run(&["functions"]).ended(0, &["Tornado"]).contains("No count"));
    let count = library.json(&["functions"]);
    assert!(count["points"].is_null() && count["backfired"]["estimate"].as_f64().unwrap() > 0.0);
    library.write("main.py", "import argparse\ncommands.add_parser('step')\n");
    assert_eq!(library.json(&["functions"])["no_count"], "too_little_recognised");
}

#[test]
fn a_count_far_from_the_backfired_figure_is_flagged() {
    let shop = shop();
    let code: String = (0..2500).map(|n| format!("def step_{n}(x):\n    return x + {n}\n")).collect();
    shop.write("steps.py", code).run(&["functions"]).ended(0, &["far from the backfired figure"]);
}

#[test]
fn routers_that_mount_each_other_end() {
    let project = Scratch::new();
    let mounts: String = (0..60)
        .map(|n| format!("r{n}.use('/a', r{0}, r{0});\nr{n}.use('/b', r{0});\n", (n + 1) % 60))
        .collect();
    let routers: String = (0..60).map(|n| format!("const r{n} = express.Router();\n")).collect();
    project.write("app.js", format!("{routers}{mounts}r0.post('/notes', add);\n"));
    assert!(names(&project.json(&["functions"])).iter().any(|name| name.ends_with("note")));
}

#[test]
fn predict_takes_the_list_back_as_edited() {
    let shop = shop();
    let planned = |file| shop.json(&["predict", "--functions", file]);
    shop.run(&["functions", "-o", "../list.csv"]).ok();
    assert_eq!(
        planned("../list.csv")["effort"],
        shop.json(&["predict", "--function-points", "39"])["effort"]
    );

    // A retyped row with its old points (+1), a new row (+5), and a complex file (+8).
    let edited = shop
        .read("../list.csv")
        .replace("EQ,Log in", "eo,Log in")
        .replace("Order,7", "Order,15")
        .replace("; ", " ");
    shop.write(
        "../edited.csv",
        format!("\u{feff}{edited}EIF,Rates,,,\n").replace(',', ";").replace('\n', "\r\n"),
    );
    assert_eq!(planned("../edited.csv")["size"]["function_points"]["estimate"], 53.0);
    shop.write("../bad.csv", "type,name\nEI,Add\nXY,Other\n");
    shop.run(&["predict", "--functions", "../bad.csv"]).refused(&["row 3", "ILF"]);
}

#[test]
fn predict_counts_a_specification_wherever_it_lies() {
    let project = Scratch::new();
    // A file, an input and an enquiry.
    project.write("tests/api.yaml", "openapi: 3.1.0\npaths:\n  /pets:\n    get: {}\n    post: {}\n");
    let planned = project.json(&["predict", "--functions", "tests/api.yaml"]);
    assert_eq!(planned["size"]["function_points"]["estimate"], 15.0);
    project
        .write("notes.md", "# Notes\n")
        .run(&["predict", "--functions", "notes.md"])
        .refused(&["no function"]);
}

#[test]
fn the_estimate_shows_what_is_in_it_and_does_not_rest_on_it() {
    let shop = shop();
    for shown in [&["--explain"][..], &["--format", "html"]] {
        let out = shop.run(shown).ok();
        assert!(out.contains("What is in it") && out.contains("Archive orders"), "{out}");
    }
    assert!(!shop.run(&[]).ok().contains("What is in it"));
    let before = shop.json(&["--explain"]);
    let after = shop.write("see-estimate.toml", "[functions]\ndrop = [\"Log in\"]").json(&["--explain"]);
    assert_eq!(
        (&after["functions"]["points"], &after["size"]["function_points"]),
        (&35.into(), &before["size"]["function_points"])
    );
}
