//! A language's tables in the form that the scanner reads, built when the language is first met.

use super::finder::ByteSet;
use super::markup::Page;
use super::statements::Tables;
use crate::count::Language;
use crate::count::language::grammar::Family;
use crate::count::language::lexicon::Rule;
use once_cell::sync::{Lazy, OnceCell};

/// All that the scanner knows of one language.
pub struct Syntax {
    /// Grouped by first byte, and within a group in the order to try them.
    rules: Vec<Rule>,
    /// Where the group of each byte starts.
    groups: [u8; 257],
    /// The first bytes of the rules.
    pub openers: ByteSet,
    /// The same and brackets, for code that a bracket ends.
    pub openers_and_brackets: ByteSet,
    pub family: Family,
    /// For a family that has a grammar.
    pub tables: Option<Tables>,
    /// For a language made of tags.
    pub page: Option<Page>,
}

impl Syntax {
    pub fn of(language: Language) -> &'static Self {
        static ALL: Lazy<Vec<OnceCell<Box<Syntax>>>> =
            Lazy::new(|| Language::all().map(|_| OnceCell::new()).collect());
        ALL[language.index()].get_or_init(|| Box::new(Self::new(language)))
    }

    fn new(language: Language) -> Self {
        let first = |rule: &Rule| rule.open.as_bytes()[0];
        let mut rules = language.rules();
        rules.sort_by_key(first);
        Self {
            groups: std::array::from_fn(|byte| {
                rules.partition_point(|rule| usize::from(first(rule)) < byte) as u8
            }),
            openers: ByteSet::new(rules.iter().map(first)),
            openers_and_brackets: ByteSet::new(rules.iter().map(first).chain(*b"(){}")),
            family: language.family(),
            tables: match language.family() {
                Family::Blocks(grammar)
                | Family::BlocksOrLines(grammar)
                | Family::Specifications(grammar) => Some(Tables::new(grammar)),
                _ => None,
            },
            page: language.islands().map(Page::new),
            rules,
        }
    }

    /// The rules whose openers start with `byte`.
    #[inline]
    pub fn rules(&self, byte: u8) -> &[Rule] {
        let byte = usize::from(byte);
        &self.rules[usize::from(self.groups[byte])..usize::from(self.groups[byte + 1])]
    }
}
