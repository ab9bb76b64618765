//! The conventions of each ecosystem, as data. Lists of names are separated by white space.

pub mod files;
pub mod folders;
pub mod libraries;

use crate::source::patterns::Patterns;
use regex::bytes::Regex;

/// How deep in a product's own code a folder lies. The deeper, the less its name says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    /// Where a project lays out its parts.
    #[default]
    Layout,
    /// Under a source folder, where `build` or `docs` is a module.
    Source,
    /// Among routes and components, where `vendor` or `examples` is a feature.
    Feature,
    /// In a JVM package, whose name says nothing.
    Package,
}

/// Extensions that several languages use, for which `linguist-language` is believed.
pub const SHARED_EXTENSIONS: &[&str] = &[
    "bas", "cl", "cls", "d", "def", "fs", "h", "i", "in", "inc", "m", "p", "pl", "pp", "pro", "tmpl", "tpl",
    "txt", "v",
];

/// Each name or glob of each list, with the list's value. The earliest list that matches wins.
fn globs<T: Copy>(lists: impl DoubleEndedIterator<Item = (&'static str, T)>) -> Patterns<T> {
    let words =
        lists.rev().flat_map(|(list, value)| list.split_ascii_whitespace().map(move |word| (word, value)));
    words
        .filter_map(|(word, value)| Some((gix::glob::Pattern::from_bytes(word.as_bytes())?, value)))
        .collect()
}

/// A search for the first of a few `phrases`, in one pass.
pub fn any_of(phrases: &[&str]) -> Regex {
    regex(&phrases.iter().map(|phrase| regex::escape(phrase)).collect::<Vec<_>>().join("|"))
}

/// One of our own patterns, compiled.
pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Whether `word` is in `list`.
pub fn has(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}
