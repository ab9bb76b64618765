//! The bundled ratios, and the counts and measurements under them.

use crate::backfire::Ratios;
use crate::backfire::calibrate::{self, Start};
use crate::count::Language;
use crate::progress::Silent;
use crate::remote::Fetcher;
use crate::table::Sheet;
use std::collections::BTreeSet;

fn text(name: &str) -> String {
    std::fs::read_to_string(format!("{}/calibration/ratios/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sheet(name: &str) -> Sheet {
    Sheet::parse(&text(name), name).unwrap()
}

/// The distinct rows of these columns.
fn rows<const N: usize>(name: &str, columns: [&str; N]) -> BTreeSet<[String; N]> {
    let sheet = sheet(name);
    let columns = columns.map(|column| sheet.require(&[column]).unwrap());
    sheet.rows.iter().map(|row| columns.map(|column| row.raw(column).to_owned())).collect()
}

#[test]
fn the_stored_fit_equals_a_fresh_one() {
    let measured = calibrate::read(sheet("measurements.csv"), &Fetcher::default(), &Silent).unwrap();
    assert_eq!(
        &calibrate::calibrate(&measured.projects, Start::Scratch, false).unwrap().ratios,
        Ratios::calibrated()
    );
}

#[test]
fn every_listed_implementation_is_measured() {
    let columns = ["specification", "function_points", "owner", "repository", "commit", "folder"];
    assert_eq!(rows("measurements.csv", columns), rows("implementations.tsv", columns));
}

/// The weight of a function, from the matrices of the IFPUG manual.
fn weight(kind: &str, files: u32, fields: u32) -> u32 {
    let (file_steps, field_steps, weights) = match kind {
        "ILF" => ([2, 6], [20, 51], [7, 10, 15]),
        "EIF" => ([2, 6], [20, 51], [5, 7, 10]),
        "EI" => ([2, 3], [5, 16], [3, 4, 6]),
        "EO" => ([2, 4], [6, 20], [4, 5, 7]),
        "EQ" => ([2, 4], [6, 20], [3, 4, 6]),
        _ => panic!("{kind} is no kind of function"),
    };
    let band = |count, steps: [u32; 2]| steps.iter().filter(|&&step| count >= step).count();
    weights[[[0, 0, 1], [0, 1, 2], [1, 2, 2]][band(files, file_steps)][band(fields, field_steps)]]
}

#[test]
fn each_itemised_count_follows_the_ifpug_weights_and_sums_to_its_listed_total() {
    let counted = rows("implementations.tsv", ["specification", "function_points"]);
    for [name, listed] in counted.iter().filter(|[_, points]| !points.is_empty()) {
        let number = |cell: &str| cell.split([':', ' ']).next().unwrap().parse::<u32>().unwrap();
        let mut total = 0;
        for line in text(&format!("specifications/{name}.md")).lines() {
            let cells: Vec<_> = line.split('|').map(str::trim).collect();
            if let [_, _, kind, files, fields, .., "Low" | "Average" | "High", stated, _] = cells[..] {
                assert_eq!(number(stated), weight(kind, number(files), number(fields)), "{name}: {line}");
                total += number(stated);
            }
        }
        assert_eq!(&total.to_string(), listed, "{name}");
    }
}

#[test]
fn the_classic_table_is_spr_else_jones_else_level_6() {
    let ratio = |name| Ratios::classic().ratio(Language::from_name(name).unwrap());
    for (name, expected) in [("Java", 36.0), ("C Header", 128.0), ("Assembly", 320.0), ("JSX", 71.11)] {
        assert_eq!((ratio(name).lines_per_point, ratio(name).has_evidence), (expected, true), "{name}");
    }
    assert_eq!((ratio("Rust").lines_per_point, ratio("Rust").has_evidence), (320.0 / 6.0, false));
    for [name] in rows("published.tsv", ["language"]) {
        assert!(Ratios::classic().ratio(Language::from_name(&name).unwrap()).has_evidence, "{name}");
    }
}

#[test]
fn every_language_has_a_ratio_near_the_others() {
    let ratio = |name| Ratios::calibrated().ratio(Language::from_name(name).unwrap());
    let java = ratio("Java").lines_per_point;
    for language in Language::all() {
        let found = ratio(language.name()).lines_per_point;
        assert!((java / 4.0..java * 6.0).contains(&found), "{language}: {found}");
    }
    for name in ["Rust", "TSX", "C Header", "Vue", "Sass", "SQL", "BASH"] {
        assert!(ratio(name).has_evidence, "{name}");
    }
    assert!(!ratio("LOLCODE").has_evidence);
}
