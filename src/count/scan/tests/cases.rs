//! The files in `tests/cases`, each with the class of every line worked out by hand in `expected.tsv`.

use super::classes;
use crate::count::{Language, scan};
use std::path::Path;

/// Checks every case after `resave` has changed its bytes, and names all that fail.
fn check_cases(resave: impl Fn(&str) -> Option<Vec<u8>>) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let expected = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut failures = Vec::new();
    for row in expected.lines().skip(1) {
        let name = row.split('\t').next().unwrap();
        let bytes = std::fs::read(folder.join(name)).unwrap();
        let plain = String::from_utf8_lossy(&scan::text(&bytes).unwrap()).replace("\r\n", "\n");
        let bytes = resave(&plain).unwrap_or(bytes);
        let text = scan::text(&bytes).unwrap();
        let language = Language::detect(name, &text).unwrap();
        let found = format!("{name}\t{language}\t{}", classes(language, &text));
        if found != row {
            failures.push(format!("expected {row}\n   found {found}"));
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_line_has_its_expected_class() {
    check_cases(|_| None);
}

#[test]
fn line_ends_change_nothing() {
    check_cases(|text| Some(text.replace('\n', "\r\n").into_bytes()));
    check_cases(|text| Some(text.replace('\n', "\r").into_bytes()));
}

#[test]
fn byte_order_marks_and_utf16_change_nothing() {
    check_cases(|text| Some(format!("\u{feff}{text}").into_bytes()));
    check_cases(|text| Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()));
    check_cases(|text| Some(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()));
}

/// For `.ci/checks/lexers.py`: prints the path, language, logical lines and classes of each file that
/// `SEE_ESTIMATE_PATHS` lists, one to a line. Without the variable, it reads the cases.
#[test]
#[ignore = "a tool of the checks"]
fn line_classes() {
    let paths: Vec<std::path::PathBuf> = match std::env::var_os("SEE_ESTIMATE_PATHS") {
        Some(list) => std::fs::read_to_string(list).unwrap().lines().map(Into::into).collect(),
        None => std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()).collect(),
    };
    for path in paths {
        let (bytes, path) = (std::fs::read(&path).unwrap(), path.to_string_lossy());
        let Some(text) = scan::text(&bytes) else { continue };
        let Some(language) = Language::detect(&path, &text) else { continue };
        super::check(language, &text);
        println!(
            "{path}\t{language}\t{}\t{}",
            super::total(language, &text).logical,
            classes(language, &text)
        );
    }
}
