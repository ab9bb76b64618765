//! A file as statements with fingerprints, which ignore layout and keep meaning.

mod class;
mod items;
mod meaning;
mod outline;
mod parentheses;
mod structure;
mod style;
mod tokens;
mod tree;

pub use class::Class;
pub(crate) use tokens::Kind;
pub(crate) use tree::{Declaration, Tree};

use crate::count::Language;
use std::ops::Range;
use tokens::Tokens;

/// A statement, or a joint between statements such as `else`.
#[derive(Debug, Clone)]
pub struct Unit {
    /// From its first token to its last. Those of a block's statements lie between.
    tokens: Range<usize>,
    pub language: Language,
    /// Whether it is in an inline test.
    pub test: bool,
    /// Whether it is a logical line, which a joint is not.
    pub counts: bool,
    /// The unit whose block it is in.
    pub parent: Option<usize>,
    pub class: Class,
    /// The number of units from it to the end of its block, itself included.
    pub span: usize,
    pub fingerprint: u64,
    /// The fingerprint of it and its block together.
    pub tree: u64,
}

/// One version of a file.
#[derive(Debug, Default)]
pub struct Code {
    tokens: Tokens,
    pub units: Vec<Unit>,
    /// The place of each line break. Empty for a notebook, whose cells' lines are not the file's.
    breaks: Vec<u32>,
    /// A hash of the letters and digits in its comments.
    pub comments: u64,
}

impl Code {
    /// Reads the [`text`](crate::count::scan::text) of a file.
    pub fn read(language: Language, text: Vec<u8>) -> Self {
        let mut outline = outline::of(language, &text);
        let breaks = memchr::memchr_iter(b'\n', &text)
            .filter(|_| outline.cells.is_none())
            .map(|at| at as u32)
            .collect();
        let text = outline.cells.take().unwrap_or(text);
        let commented = outline.comments.iter().filter_map(|comment| text.get(comment.clone())).flatten();
        let comments = commented
            .filter(|byte| byte.is_ascii_alphanumeric())
            .fold(0, |hash, &byte| mix(hash, byte.into()));
        let mut tokens = Tokens::read(text, &outline);
        let units = structure::units(&mut tokens, &outline.statements);
        meaning::assign(&mut tokens);
        let mut code = Self { tokens, units, breaks, comments };
        code.take_fingerprints();
        code
    }

    fn take_fingerprints(&mut self) {
        let units = &mut self.units;
        for token in &self.tokens.list {
            let unit = &mut units[token.owner as usize];
            unit.fingerprint = mix(unit.fingerprint, token.meaning);
        }
        for index in (0..units.len()).rev() {
            units[index].tree = mix(units[index].tree, units[index].fingerprint);
            if let Some(parent) = units[index].parent {
                units[parent].span = units[parent].span.max(index - parent + units[index].span);
                units[parent].tree = mix(units[parent].tree, units[index].tree);
            }
        }
        for index in 0..units.len() {
            let parent = units[index].parent.map(|parent| units[parent].class);
            units[index].class = class::of(&self.tokens, &units[index], parent);
        }
    }

    /// The meanings of the tokens of these units, which are in order, as they stand in the file.
    pub fn words<'a>(&'a self, units: &'a [usize]) -> impl Iterator<Item = u64> + 'a {
        let start = units.first().map_or(0, |&first| self.units[first].tokens.start);
        let end = units.iter().map(|&unit| self.units[unit].tokens.end).max().unwrap_or(0);
        let tokens = self.tokens.list[start..end].iter();
        tokens
            .filter(|token| token.meaning != 0 && units.binary_search(&(token.owner as usize)).is_ok())
            .map(|token| token.meaning)
    }

    /// A hash of the name of the function at `unit`.
    pub fn name(&self, unit: usize) -> Option<u64> {
        class::name(&self.tokens, &self.units[unit])
    }

    /// The fingerprint of a unit without the `pub` or `export` that a move to another file calls for.
    pub fn private_fingerprint(&self, unit: usize) -> u64 {
        let (mut hash, mut index) = (0, self.units[unit].tokens.start);
        while index < self.units[unit].tokens.end {
            let token = self.tokens.list[index];
            index = match (self.tokens.bytes(index), self.tokens.bytes(index + 1)) {
                (b"pub", b"(") => self.tokens.skip(index + 1),
                (b"pub" | b"export", _) => index + 1,
                _ => {
                    hash = if token.owner as usize == unit { mix(hash, token.meaning) } else { hash };
                    index + 1
                }
            };
        }
        hash
    }

    /// A hash of the words of a unit that have no digit, which a new version, date or hash leaves alone.
    pub fn wording(&self, unit: usize) -> u64 {
        let words =
            self.tokens.text[self.head(unit)].split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        let plain = words.filter(|word| !word.is_empty() && !word.iter().any(u8::is_ascii_digit));
        plain.map(xxhash_rust::xxh3::xxh3_64).fold(0, mix)
    }

    /// A hash of its whole text.
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.tokens.text)
    }

    /// A hash of each name that the import at `unit` brings in.
    pub fn imported(&self, unit: usize) -> Vec<u64> {
        class::imported(&self.tokens, &self.units[unit])
    }

    /// Whether the parents of units are part of the meaning here, and not a guess from indentation.
    pub fn has_sure_parent(&self, unit: usize) -> bool {
        let first = self.units[unit].tokens.start;
        let style = self.tokens.list[first].style;
        // An element of JSX is placed by the tags around it, whatever parentheses it is in.
        (style.nests_by_brackets() && self.tokens.bytes(first) != b"<") || style.nests_by_indentation()
    }

    /// The first and last line, from 1, of a unit up to the start of its block.
    pub fn lines(&self, unit: usize) -> (u64, u64) {
        let bytes = self.head(unit);
        let line = |at: usize| self.breaks.partition_point(|&next| (next as usize) < at) as u64 + 1;
        (line(bytes.start), line(bytes.end.saturating_sub(1)))
    }

    fn head(&self, unit: usize) -> Range<usize> {
        let tokens = &self.units[unit].tokens;
        let end = self.units.get(unit + 1).map_or(tokens.end, |next| next.tokens.start.min(tokens.end));
        let own = self.tokens.list[tokens.start..end].iter().take_while(|token| token.owner as usize == unit);
        let start = self.tokens.list[tokens.start].start;
        start as usize..own.last().map_or(start, |last| last.end) as usize
    }
}

/// Adds `value` to a hash that depends on order. Adding 0 changes nothing.
pub fn mix(hash: u64, value: u64) -> u64 {
    if value == 0 { hash } else { (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15) }
}
