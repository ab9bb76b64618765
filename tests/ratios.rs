//! `calibrate ratios` through the real binary, and the file that it writes.

use crate::common::Scratch;
use see_estimate::count::Language;
use see_estimate::estimate::Ratios;
use serde_json::Value;
use std::path::Path;

const HEADER: &str = "language,lines,function points\n";
const OUTPUT: &str = "see-estimate-ratios.toml";

fn language(name: &str) -> Language {
    Language::from_name(name).unwrap()
}

fn ratio(ratios: &Ratios, name: &str) -> f64 {
    ratios.ratio(language(name)).lines_per_point
}

fn written(scratch: &Scratch) -> Ratios {
    let path = scratch.root().join(OUTPUT);
    Ratios::parse(&std::fs::read_to_string(&path).unwrap(), &path).unwrap()
}

fn calibrate(table: &str, flags: &[&str]) -> (Ratios, Value) {
    let scratch = Scratch::new();
    let report = scratch.write("t.csv", table).json(&[&["calibrate", "ratios", "t.csv"], flags].concat());
    (written(&scratch), report)
}

/// `count` projects of 100, 200, … points, at exactly `ratio` lines a point.
fn rows(language: &str, ratio: u64, count: u64) -> String {
    (1..=count).map(|n| format!("{language},{},{}\n", n * 100 * ratio, n * 100)).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found / expected - 1.0).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[test]
fn consistent_projects_give_their_own_ratios_and_beat_the_classic_table() {
    let table = [HEADER, &rows("Java", 60, 8), &rows("python", 25, 8), &rows("golang", 40, 8)].concat();
    let (ratios, report) = calibrate(&table, &[]);
    for (name, expected) in [("Java", 60.0), ("Python", 25.0), ("Go", 40.0)] {
        assert_near(ratio(&ratios, name), expected, 0.03);
    }
    // The classic errors are 60/36 − 1, 1 − 25/53.33 and 1 − 40/53.3, eight of each.
    let errors = &report["unseen_owner"];
    assert_near(errors["classic"]["mdmre"].as_f64().unwrap(), 1.0 - 25.0 / 53.33, 1e-9);
    assert_near(errors["classic"]["pred50"].as_f64().unwrap(), 100.0 / 3.0, 1e-9);
    assert!(errors["trained"]["mdmre"].as_f64().unwrap() < 0.03, "{errors}");
}

#[test]
fn a_project_in_several_languages_shares_its_points_among_them() {
    // Java takes 50 lines a point and SQL 20. The total is given once, or on both rows.
    let project = |n: u64| {
        let (java, sql) = (100 + n * 70, 900 - n * 80);
        let again = if n.is_multiple_of(2) { (java + sql).to_string() } else { String::new() };
        format!("p{n},Java,{},{}\np{n},SQL,{},{again}\n", java * 50, java + sql, sql * 20)
    };
    let (ratios, report) =
        calibrate(&format!("project,{HEADER}{}", (0..11).map(project).collect::<String>()), &[]);
    assert_eq!(report["projects"], 11);
    assert_near(ratio(&ratios, "Java"), 50.0, 0.1);
    assert_near(ratio(&ratios, "SQL"), 20.0, 0.1);
}

#[test]
fn one_project_moves_its_language_part_of_the_way_and_the_rest_less() {
    let before = Ratios::calibrated();
    let lines = (ratio(before, "Java") * 300.0).round();
    let (after, report) = calibrate(&format!("{HEADER}Java,{lines},100\n"), &[]);
    let moved = |name| ratio(&after, name) / ratio(before, name);
    assert!(1.0 < moved("Ruby") && moved("Ruby") < moved("Java") && moved("Java") < 3.0);
    assert_near(moved("CSS"), moved("Ruby"), 0.05);
    assert!(report["unseen_owner"].is_null());
}

#[test]
fn a_typing_slip_is_named_and_moves_little() {
    let usual = ratio(Ratios::calibrated(), "Java").round() as u64;
    let table = [HEADER, &rows("Java", usual, 6), &rows("Java", usual * 100, 1)].concat();
    let (ratios, report) = calibrate(&table, &[]);
    assert_near(ratio(&ratios, "Java"), usual as f64, 0.2);
    assert_near(ratio(&ratios, "Rust"), ratio(Ratios::calibrated(), "Rust"), 0.2);
    assert!(report["warnings"][0].as_str().unwrap().starts_with("row 8 has"), "{report}");
}

#[test]
fn a_specification_with_no_count_compares_languages_but_leaves_the_scale() {
    let counted: String = (1..=6).map(|n| format!(",Go,{},{}\n", n * 2000, n * 100)).collect();
    let table = |factor: u64| {
        let uncounted = format!("s,Go,{factor},\ns,Zig,{},\n", factor * 2).repeat(10);
        format!("specification,{HEADER}{counted}{uncounted}")
    };
    let [small, large] = [100, 100_000].map(|factor| calibrate(&table(factor), &["--from-scratch"]).0);
    assert_eq!(small, large);
    assert_near(ratio(&small, "Go"), 20.0, 0.05);
    assert_near(ratio(&small, "Zig"), 40.0, 0.2);
}

#[test]
fn the_seven_experiments_split_as_the_paper_does() {
    let table = [HEADER, &rows("Java", 72, 8), &rows("C", 64, 4)].concat();
    let (_, report) = calibrate(&table, &["--experiments"]);
    let experiments = report["experiments"].as_array().unwrap();
    let sizes: Vec<_> =
        experiments.iter().map(|e| [&e["trained_on"], &e["projects"]].map(Value::as_u64)).collect();
    assert_eq!(sizes, [[6, 6], [6, 6], [6, 6], [6, 6], [9, 3], [9, 3], [12, 12]].map(|pair| pair.map(Some)));
    // The classic table doubles Java's points and halves C's. The six smallest are three of each.
    assert_near(experiments[2]["classic"]["mmre"].as_f64().unwrap(), 0.75, 1e-9);
    assert_near(experiments[6]["classic"]["mmer"].as_f64().unwrap(), 8.0 / 12.0, 1e-9);
}

#[test]
fn repositories_are_counted_and_the_saved_measurements_train_the_same_ratios() {
    let scratch = Scratch::repository();
    scratch.write("app/main.py", "x = 1\n".repeat(300)).write("app/tests/test_it.py", "y = 1\n".repeat(900));
    scratch.write("app/extra.py", "z = 1\n".repeat(7)).write("odd/a.txt", "a = 1\n".repeat(40));
    let commit = scratch.commit();
    scratch.write("app/main.py", "later = 1\n").commit();
    let header = "repository,commit,folder,exclude,language,files to count,function points";
    scratch.write(
        "t.csv",
        format!("{header}\n.,{commit},app,extra.py,,,20\n.,,odd,,Ruby,a.txt,4\n./gone,,,,,,9\n"),
    );

    let run = scratch.run(&["calibrate", "ratios", "t.csv", "--measurements", "m.csv"]);
    assert_eq!(run.status, 3, "{}", run.stderr);
    assert!(run.stderr.contains("./gone is left out"), "{}", run.stderr);
    let saved = std::fs::read_to_string(scratch.root().join("m.csv")).unwrap();
    let saved: Vec<_> = saved.lines().skip(1).map(|row| row.rsplit_once(',').unwrap().0).collect();
    assert_eq!(saved, [&format!(",20,Python,300,,.,{commit},app,"), ",4,Ruby,40,,.,,odd,"]);

    let first = written(&scratch);
    std::fs::remove_dir_all(scratch.root().join(".git")).unwrap();
    scratch.run(&["calibrate", "ratios", "m.csv"]).ok();
    assert_eq!(written(&scratch), first);
}

#[test]
fn a_bad_table_is_refused_by_cause_and_the_old_file_stays() {
    let scratch = Scratch::new();
    scratch.write(OUTPUT, "old");
    let named = format!("project,{HEADER}");
    for (header, body, causes) in [
        ("language,lines\n", "Java,100\n", &["function points"][..]),
        ("lines,function points\n", "100,5\n", &["language"]),
        (HEADER, "Java,100,5\nKlingon,100,5\n", &["row 3", "Klingon"]),
        (HEADER, "Java,100,0\n", &["row 2", "above 0"]),
        (HEADER, "Java,-100,5\n", &["row 2", "-100"]),
        (HEADER, "Java,100,5\nJava,0,5\n", &["row 3", "no lines"]),
        (HEADER, "Java,100,5\nJava,100,\n", &["row 3", "missing"]),
        (HEADER, "Java,100,5\nJava,,5\n", &["row 3", "neither lines nor a repository"]),
        (HEADER, "Java,100,5000\n", &["row 2", "swapped"]),
        (&named, "a,Java,900,30\na,SQL,100,5\n", &["row 3", "row 2", "total"]),
        (&named, "a,Java,900,30\na,Java,900,30\n", &["row 3", "repeated"]),
        ("repository,function points\n", "./gone,5\n", &["no project could be counted", "gone"]),
    ] {
        scratch
            .write("t.csv", [header, body].concat())
            .run(&["calibrate", "ratios", "t.csv", "--force"])
            .refused(causes);
    }
    scratch.run(&["calibrate", "ratios", "t.csv", "-o", "./t.csv"]).refused(&["being read"]);
    assert_eq!(std::fs::read_to_string(scratch.root().join(OUTPUT)).unwrap(), "old");
}

#[test]
fn the_order_of_rows_and_a_title_change_nothing() {
    let mut random = fastrand::Rng::with_seed(7);
    let row =
        |n: usize| format!("{},{},{}\n", ["Go", "C#"][n % 2], random.u32(2000..9000), random.u32(100..300));
    let mut rows: Vec<_> = (0..18).map(row).collect();
    let plain = calibrate(&format!("{HEADER}{}", rows.concat()), &[]);
    rows.reverse();
    let reordered = calibrate(&format!("Our projects,,\n\n{HEADER}{}", rows.concat()), &[]);
    assert_eq!(plain.0, reordered.0);
    assert_eq!(plain.1["unseen_owner"], reordered.1["unseen_owner"]);
}

#[test]
fn other_ratios_change_the_size_and_not_the_effort() {
    let scratch = Scratch::new();
    let file = scratch.home().join("r.toml");
    std::fs::write(&file, BY_HAND).unwrap();
    scratch.write("main.ts", (0..400).map(|n| format!("let x{n} = {n};\n")).collect::<String>());
    let (bundled, own) = (scratch.json(&[]), scratch.json(&["--ratios", file.to_str().unwrap()]));
    assert_eq!(own["size"]["function_points"]["estimate"], 40.0);
    assert_ne!(own["size"]["function_points"], bundled["size"]["function_points"]);
    assert_eq!(own["effort"], bundled["effort"]);
}

#[test]
fn names_join_rows_in_any_case_and_rows_that_look_joined_are_questioned() {
    let (_, joined) =
        calibrate(&format!("project,{HEADER}Pay roll,Java,900,30\npay  ROLL,SQL,100,30\n"), &[]);
    assert_eq!((&joined["projects"], joined["warnings"].get(0)), (&1.into(), None));
    let (_, apart) = calibrate(&format!("{HEADER}Java,900,30\nSQL,200,30\n"), &[]);
    assert!(
        apart["warnings"][0].as_str().unwrap().starts_with("`row 2` and `row 3` have the same"),
        "{apart}"
    );
}

#[test]
fn thousands_of_lines_are_scaled() {
    let thousands = calibrate("Language;KLOC;UFP\nJava;2,5;100\nC#;12,25;400\n", &[]).0;
    assert_eq!(thousands, calibrate(&format!("{HEADER}Java,2500,100\nC#,12250,400\n"), &[]).0);
}

const BY_HAND: &str = "ratios_version = 1\nrange_factor = 2\nother_languages = 50\n[languages]\n\
                       typescript = { lines_per_point = 10 }\nC = { lines_per_point = 20 }\n";

#[test]
fn points_are_the_sum_of_lines_over_ratios_and_dialects_follow_their_family() {
    let ratios = Ratios::parse(BY_HAND, Path::new("r.toml")).unwrap();
    let points =
        |lines: &[(&str, u64)]| ratios.points(&lines.iter().map(|&(name, n)| (language(name), n)).collect());
    let known = points(&[("TSX", 300), ("C Header", 400)]);
    assert_eq!([known.low, known.estimate, known.high].map(f64::round), [25.0, 50.0, 100.0]);
    let unknown = points(&[("Zig", 2500)]);
    assert!(unknown.estimate == 50.0 && unknown.high > 110.0 && unknown.low < 23.0, "{unknown:?}");
    assert!(!ratios.ratio(language("Zig")).has_evidence);
    assert_eq!(points(&[("C", 0)]).high, 0.0);
}

#[test]
fn a_bad_ratios_file_is_refused_by_cause() {
    for (from, to, cause) in [
        ("ratios_version = 1", "ratios_version = 2\nnovel = 1", "`ratios_version` is 2"),
        ("ratios_version = 1", "", "not a ratios file"),
        ("range_factor = 2", "range_factor = nan", "`range_factor` must"),
        ("range_factor", "range", "line 2"),
        ("= 20", "= 0", "`lines_per_point` of C"),
        ("C =", "Klingon =", "`Klingon`"),
        ("C =", "TypeScript =", "listed twice"),
    ] {
        let error = Ratios::parse(&BY_HAND.replace(from, to), Path::new("r.toml")).unwrap_err().to_string();
        assert!(error.starts_with("r.toml: ") && error.contains(cause), "{error}");
    }
}
