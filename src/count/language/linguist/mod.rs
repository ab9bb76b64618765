//! What GitHub's Linguist knows of programming languages. `generate.py` makes the table from its data.

#[rustfmt::skip]
mod table;

use once_cell::sync::{Lazy, OnceCell};
use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;
pub use table::{FILE_NAMES, INTERPRETERS, LANGUAGES, NOT_CODE, RENAMED};

/// The bytes that Linguist's tests read.
const HEAD: usize = 50 * 1024;

/// The languages of one extension.
pub struct Claim {
    /// That of a file which passes no test. None where the extension is common outside code.
    pub usual: Option<&'static str>,
    pub is_shared: bool,
    pub tests: &'static [Test],
}

/// A language, or none for a format that is not counted, and the patterns that must and must not match.
pub struct Test(pub Option<&'static str>, &'static [(usize, bool)]);

impl Claim {
    /// The first test that `text` passes.
    pub fn test(&self, text: &[u8]) -> Option<&Test> {
        let head = &text[..text.len().min(HEAD)];
        self.tests
            .iter()
            .find(|test| test.1.iter().all(|&(place, wanted)| pattern(place).is_match(head) == wanted))
    }
}

/// The languages of an extension in lower case.
pub fn claim(extension: &str) -> Option<&'static Claim> {
    // Every file is looked up here, and hashing is quicker than a search.
    static CLAIMS: Lazy<FxHashMap<&str, &Claim>> =
        Lazy::new(|| table::EXTENSIONS.iter().map(|(extension, claim)| (*extension, claim)).collect());
    CLAIMS.get(extension).copied()
}

/// The row of `key` in one of the tables.
pub fn find<T>(table: &'static [(&str, T)], key: &str) -> Option<&'static T> {
    table.binary_search_by_key(&key, |row| row.0).ok().map(|place| &table[place].1)
}

/// A pattern is compiled when a file first needs it.
fn pattern(place: usize) -> &'static Regex {
    static COMPILED: [OnceCell<Regex>; table::PATTERNS.len()] =
        [const { OnceCell::new() }; table::PATTERNS.len()];
    COMPILED[place].get_or_init(|| {
        let compiled =
            RegexBuilder::new(table::PATTERNS[place]).unicode(false).multi_line(true).crlf(true).build();
        compiled.expect("a test compiles every pattern")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Language;

    #[test]
    fn every_row_can_be_found_and_names_a_language() {
        let mut names = Vec::new();
        for table in [FILE_NAMES, INTERPRETERS, RENAMED] {
            names.extend(table.iter().map(|(key, _)| *find(table, key).unwrap()));
        }
        for claim in table::EXTENSIONS.iter().map(|(key, _)| claim(key).unwrap()) {
            names.extend(claim.tests.iter().filter_map(|test| test.0).chain(claim.usual));
        }
        names.iter().for_each(|name| assert!(Language::named(name).is_some(), "{name}"));
    }

    #[test]
    fn every_pattern_compiles() {
        for (place, text) in table::PATTERNS.iter().enumerate() {
            assert_eq!(pattern(place).as_str(), *text);
        }
    }
}
