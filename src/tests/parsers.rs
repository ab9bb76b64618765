//! Our own parsers on damaged and hostile input. `fuzz/run.sh` searches further, with the same checks.

use super::targets;
use crate::table::Sheet;
use fastrand::Rng;

/// What is typed into a seed, besides pieces of the others.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    ",", ";", "\t", "\n", "\r", "\"", "'", "\\", "{", "}", "(", ")", "%", "#", " ", "é", "１", "\u{feff}", "\0", "-", ".",
    ":", "/", "@", "?", "e999", "0", "99999999999999999999", "Total", "@data", "sep=", "FP",
];

fn stretch(random: &mut Rng, bytes: &[u8]) -> std::ops::Range<usize> {
    let start = random.usize(..=bytes.len());
    start..bytes.len().min(start + [0, 0, 1, 3, 40][random.usize(..5)])
}

/// Checks the target's seeds, and then `rounds` of them with a few edits each.
fn damage(name: &str, rounds: u64) {
    let target = targets::ALL.iter().find(|target| target.name == name).unwrap();
    let seeds = (target.seeds)();
    seeds.iter().for_each(|seed| (target.check)(seed));
    for round in 0..rounds {
        let random = &mut Rng::with_seed(round);
        let mut input = random.choice(&seeds).unwrap().clone();
        for _ in 0..random.usize(1..8) {
            let other = random.choice(&seeds).unwrap();
            let piece = if random.bool() {
                &other[stretch(random, other)]
            } else {
                random.choice(PIECES).unwrap().as_bytes()
            };
            input.splice(stretch(random, &input), piece.iter().copied());
        }
        let outcome = std::panic::catch_unwind(|| (target.check)(&input));
        assert!(outcome.is_ok(), "on {}", input.escape_ascii());
    }
}

#[test]
fn damaged_source_files() {
    damage("scanner", 5000);
}

#[test]
fn damaged_arff() {
    damage("arff", 500);
}

#[test]
fn damaged_tables() {
    damage("table", 300);
}

#[test]
fn damaged_lists() {
    damage("list", 300);
}

/// Each of these rows was once compared with the sum of all above it.
#[test]
fn a_long_tail_of_rows_with_one_value_is_read() {
    let text = format!("name,effort\na,1\nb,2\n{}", ",7\n".repeat(20_000));
    assert_eq!(Sheet::parse(&text, "tail").unwrap().rows.len(), 20_002);
}

#[test]
fn a_name_of_thousands_of_words_is_refused() {
    let fault = Sheet::parse(&format!("a,{}\n1,2\n", "b ".repeat(2000)), "long").unwrap_err().to_string();
    assert!(fault.contains("column 2 is longer than the limit"), "{fault}");
}

#[test]
fn sparse_rows_cannot_multiply_a_long_default() {
    let text = format!("@attribute a {{{}}}\n@data\n{}", "x".repeat(1 << 20), "{}\n".repeat(100));
    let fault = Sheet::parse(&text, "sparse").unwrap_err().to_string();
    assert!(fault.contains("larger than the limit"), "{fault}");
}
