//! The files in `tests/cases`, each with the class of every line worked out by hand in `expected.tsv`.

use see_estimate::count::Language;
use see_estimate::count::scan::{self, LineClass};
use std::path::Path;

fn classes(language: Language, text: &[u8]) -> String {
    let letter = |class: &LineClass| match class {
        LineClass::Code => 'c',
        LineClass::Comment => 'm',
        LineClass::Blank => 'b',
    };
    scan::outline(language, text).lines.iter().map(letter).collect()
}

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
