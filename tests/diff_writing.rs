//! Docs and configuration in `diff`: what people write is work, and what programs write is not.

use crate::common::Scratch;
use crate::mock::job::branched;
use crate::mock::report::{each_file, hours, lines};
use serde_json::json;

/// A word of letters alone that differs for each number.
fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

fn repeated(count: usize, line: impl Fn(String) -> String) -> String {
    (0..count).map(word).map(line).collect()
}

/// The logical lines and hours of the work tree.
fn size(repo: &Scratch) -> (u64, f64) {
    let report = repo.json(&["diff"]);
    (report["lines"].as_u64().unwrap(), hours(&report))
}

#[test]
fn a_workflow_costs_its_lines_with_those_of_its_scripts() {
    let repo = branched(&[]);
    let steps = repeated(100, |name| format!("- run: |\n    fetch {name}\n    make {name}\n"));
    let report = repo.write(".github/workflows/ci.yml", format!("steps:\n{steps}")).json(&["diff"]);
    assert_eq!((lines(&report["roles"]["data"]), &report["size"]), ([301, 0, 0], &json!("XL")));
    assert_eq!((lines(&report["change"]), &report["function_points"]["total"]), ([0; 3], &json!(0.0)));
    assert!((2.0..20.0).contains(&hours(&report)), "{} hours", hours(&report));
    assert!(repo.run(&["diff"]).ok().contains("ci.yml:1-301 (100% of the work: 301 added in configuration)"));
}

#[test]
fn cutting_prose_costs_far_less_than_writing_it() {
    let guide = repeated(50, |name| format!("This sentence tells of {name} and nothing else.\n\n"));
    let written = size(branched(&[]).write("docs/guide.md", &guide)).1;
    let cut = size(branched(&[("docs/guide.md", &guide)]).write("docs/guide.md", "")).1;
    assert!(cut < written / 4.0, "{cut} against {written} hours");
}

#[test]
fn prose_costs_its_sentences() {
    let old = "# Guide\n\nThe first sentence runs on for long enough to be wrapped at the end of\nits line. The second is short.\n";
    let repo = branched(&[("docs/guide.md", old)]);
    let new = old.replace("short", "brief") + "\n1. One step\n2. Another step. 它结束了。好。\n";
    let report = repo.write("docs/guide.md", new).json(&["diff"]);
    assert_eq!(lines(&report["roles"]["docs"]), [4, 1, 0]);
    assert!((0.1..1.0).contains(&hours(&report)));
}

#[test]
fn the_layout_of_docs_and_configuration_is_free() {
    let files = [
        (
            "README.md",
            "Shop\n====\n\n* It *sells* things to people who come in from the street, all day. It shuts at night.\n\n1. In\n1. Out\n\n|a|b|\n|-|-|\n",
            "# Shop\n\n- It _sells_ things to people\n  who come in from the street, all\n  day. It shuts at night.\n\n1. In\n2. Out\n\n| a   | b   |\n| --- | --- |\n",
        ),
        (
            "compose.yml",
            "web:\n    ports:\n    - '80:80'\n    tags: [a, b]\n    run: |\n        make\n",
            "web:\n  ports:\n    - \"80:80\"\n  tags:\n    [\n      a,\n      b,\n    ]\n  run: |\n    make\n",
        ),
        ("lint.yml", "why: \"see the guide\"\n", "why:\n  'see\n  the guide'\n"),
        ("calls.md", "f(1, b)\ng(\nb\n)\n", "f(\n1,\nb\n)\ng(b)\n"),
        (
            "steps.md",
            "1. Walk in from the street and take a basket from the pile\n1. Pay\n",
            "1. Walk in from the street and take a basket from the\n   pile\n2. Pay\n",
        ),
        ("tool.toml", "[a]\nb=['x','y']\n", "[a]\n  b = [\n    \"x\",\n    \"y\",\n  ]\n"),
        ("package.json", "{\"a\":{\"b\":1}}", "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n"),
    ];
    let repo = branched(&files.map(|(path, old, _)| (path, old)));
    for (path, _, new) in files {
        repo.write(path, new);
    }
    assert_eq!(
        each_file(&repo.json(&["diff"]), "free"),
        json!(
            files
                .map(|(path, ..)| (path, "reformatted"))
                .into_iter()
                .collect::<std::collections::BTreeMap<_, _>>()
        )
    );
}

#[test]
fn indenting_yaml_into_another_block_is_not_free() {
    let repo = branched(&[("a.yml", "web:\n  port: 1\ndebug: true\n")]);
    assert_eq!(size(repo.write("a.yml", "web:\n  port: 1\n  debug: true\n")).0, 1);
}

#[test]
fn a_section_moves_to_another_page_for_nothing() {
    let section = repeated(20, |name| format!("This sentence is all about the {name} option.\n"));
    let repo = branched(&[("README.md", &format!("# Shop\n{section}")), ("docs/options.md", "# Options\n")]);
    repo.write("README.md", "# Shop\n").write("docs/options.md", format!("# Options\n{section}"));
    assert_eq!(size(&repo), (0, 0.0));
}

#[test]
fn a_release_or_a_bump_of_dependencies_is_nearly_free() {
    let manifest = "[package]\nversion = \"1.0.9\"\n[dependencies]\nserde = \"1.0.1\"\n";
    let step = "- uses: actions/checkout@3d3c42e5aac5ba80 # v6\n";
    let repo = branched(&[("Cargo.toml", manifest), (".github/workflows/ci.yml", step)]);
    repo.write("Cargo.toml", manifest.replace("1.0.", "1.1."))
        .write(".github/workflows/ci.yml", step.replace("3d3c", "f00d"))
        .write("CHANGELOG.md", "- Fix the cart\n- Add a till\n");
    let (lines, hours) = size(&repo);
    assert!(lines == 5 && hours < 0.1, "{lines} lines, {hours} hours");
}

#[test]
fn bulk_data_translations_drawings_and_licences_are_free() {
    let records =
        |count| format!("[\n{}{{}}]\n", repeated(count, |name| format!("{{\"name\": \"{name}\"}},\n")));
    let repo = branched(&[]);
    repo.write("towns.json", records(300))
        .write("tests/fixtures/orders.json", records(400))
        .write("shards/a.json", records(150))
        .write("shards/b.json", records(151))
        .write("words.txt", repeated(600, |name| name + "\n"))
        .write("locales/de.json", "{\"cart\": \"Warenkorb\"}\n")
        .write("logo.svg", "<svg><path d=\"M0 0\"/></svg>\n")
        .write("LICENSE.md", "Permission is granted.\n");
    let report = repo.json(&["diff"]);
    let reasons = json!({
        "LICENSE.md": "standard_text", "locales/de.json": "data", "logo.svg": "data", "shards/a.json": "data",
        "shards/b.json": "data", "tests/fixtures/orders.json": "data", "towns.json": "data", "words.txt": "data",
    });
    assert_eq!((each_file(&report, "free"), hours(&report)), (reasons, 0.0));

    // A small edit of the same data is made by hand, as is a tool's configuration in a programming language.
    repo.commit();
    repo.write("towns.json", records(300).replace("\"bc\"", "\"Bath\""))
        .write("vite.config.js", "export default {};\n");
    assert_eq!(repo.json(&["diff", "--base", "HEAD"])["lines"], 2);
}
