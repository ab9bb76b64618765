//! How each report looks in each format. These pin presentation only: other tests check the numbers.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test snapshots::` rewrites `tests/snapshots/`.
#![cfg(unix)]

use crate::common::Scratch;
use regex::{Captures, Regex};

const PAGES: &[&str] = &["text", "json", "markdown", "html"];
const TABLES: &[&str] = &["text", "json", "markdown", "html", "csv"];
const ALL: &[&str] = &["text", "json", "markdown", "html", "csv", "svg"];

fn python(name: &str, functions: usize) -> String {
    (0..functions)
        .map(|n| format!("def {name}_{n}(x):\n    # Step {n}.\n    y = x * {n}\n    return y\n\n"))
        .collect()
}

fn rust(name: &str, functions: usize) -> String {
    (0..functions)
        .map(|n| format!("pub fn {name}_{n}(x: u32) -> u32 {{\n    let y = x + {n};\n    y\n}}\n"))
        .collect()
}

/// A year's work by three people in two languages, with a second project and tables beside it.
fn shop() -> Scratch {
    let shop = Scratch::repository();
    shop.write("README.md", "# Shop\n\nSells things.\n").write("vendor/lib.js", "var a = 1;\n");
    let people = ["Ann Lee <ann@example.com>", "Bo Chen <bo@example.com>", "Cy Diaz <cy@example.com>"];
    for month in 1..=12 {
        let name = format!("part{month}");
        shop.write(&format!("api/{name}.py"), python(&name, 10 + month));
        shop.commit_as(people[0], &format!("2021-{month:02}-03T12:00:00Z"), "Add a part");
        shop.write(&format!("engine/src/{name}.rs"), rust(&name, 8));
        shop.write(&format!("tests/test_{name}.py"), python(&format!("test_{name}"), 3));
        shop.commit_as(people[month % 3], &format!("2021-{month:02}-17T12:00:00Z"), "Add its engine");
    }
    shop.write("../till/till.py", python("till", 120));
    shop.write("../list.csv", "repository,group\n./project,Retail\n./till,Stores\n");
    shop.write("../past.csv", include_str!("../examples/spreadsheet/past.csv"));
    shop.write("../planned.csv", include_str!("../examples/spreadsheet/planned.csv"));
    shop.write(
        "../counts.csv",
        "project,language,lines,FP\na,Java,21000,520\nb,Java,12000,300\nc,Go,9000,260\n",
    );
    shop
}

/// Leaves out what differs between machines, and the fixed styles and scripts of a page.
fn portable(shop: &Scratch, text: &str) -> String {
    let replace = |text: &str, pattern: &str, with: &dyn Fn(&Captures) -> String| {
        Regex::new(pattern).unwrap().replace_all(text, with).into_owned()
    };
    let home = shop.home().canonicalize().unwrap();
    let text = text.replace(home.to_str().unwrap(), "HOME");
    let text = replace(&text, r"\d+\.\d+\.\d+\+[0-9a-f]{16}", &|_| "BUILD".into());
    let text = replace(&text, r"(?s)<(style|script)>.*?</(style|script)>", &|tag| format!("<{}/>", &tag[1]));
    replace(&text, r"-?\d+\.\d{7,}(e-?\d+)?", &|number| format!("{:.4}", number[0].parse::<f64>().unwrap()))
}

fn pin(shop: &Scratch, name: &str, line: &str, formats: &[&str]) {
    for format in formats {
        let run = shop.run_line(&format!("{line} --format {format}"));
        let shown = format!("{}--- stderr\n{}", run.stdout, run.stderr);
        run.ok();
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format!("{name}.{format}"), portable(shop, &shown));
        });
    }
}

#[test]
fn estimate() {
    let shop = shop();
    pin(&shop, "estimate", ".", ALL);
    pin(&shop, "estimate-explained", ". --explain", &["text", "json"]);
    pin(&shop, "estimate-without-git", "../till --explain", &["text", "json"]);
    pin(&shop, "estimate-stated", ". --contributors 4 --age-years 2 --rating pcap=high", &["text", "json"]);
    pin(&shop, "estimate-by-directory", ". --by directory", &["text", "json", "csv"]);
    let plan = ". --rebuild --to Go --team-size 3 --rate 90 --currency EUR --budget 50000 --confidence 90";
    pin(&shop, "rebuild", plan, PAGES);
}

#[test]
fn count() {
    let shop = shop();
    pin(&shop, "count", "count", TABLES);
    pin(&shop, "count-by-file", "count --by-file --language Rust", TABLES);
}

#[test]
fn functions() {
    let shop = shop();
    shop.write("../desk/schema.sql", "CREATE TABLE tickets (id int);\nCREATE TABLE sessions (id int);\n");
    shop.write(
        "../desk/schema.graphql",
        "type Query { tickets: [Ticket] }\ntype Mutation { addTicket: Ticket }\n",
    );
    pin(&shop, "functions", "functions ../desk", TABLES);
}

#[test]
fn diff() {
    pin(&shop(), "diff", "diff --base HEAD~3 --head HEAD", TABLES);
}

#[test]
fn portfolio() {
    pin(&shop(), "portfolio", "portfolio --list ../list.csv --rate 80", ALL);
}

#[test]
fn trend() {
    pin(&shop(), "trend", "trend --points 4", TABLES);
}

#[test]
fn predict() {
    let shop = shop();
    pin(&shop, "predict", "predict --function-points 300 --team-size 4", TABLES);
    pin(&shop, "predict-table", "predict ../planned.csv --rate 90", TABLES);
}

#[test]
fn evaluate() {
    pin(&shop(), "evaluate", "evaluate ../past.csv --models pop1,cart", TABLES);
}

#[test]
fn calibrate() {
    let shop = shop();
    pin(&shop, "calibrate-effort", "calibrate effort ../past.csv -o ../own.json", PAGES);
    pin(&shop, "calibrate-ratios", "calibrate ratios ../counts.csv -o ../own.toml", PAGES);
    let own = "--calibration ../own.json --ratios ../own.toml --explain";
    pin(&shop, "estimate-calibrated", &format!(". {own}"), &["text", "json"]);
    let plan = format!("predict --function-points 300 --team-size 4 --attribute domain=web {own}");
    pin(&shop, "predict-calibrated", &plan, &["text", "json"]);
}
