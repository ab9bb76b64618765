//! One pass over a file's text: the class of each line, and its statements.

use super::Language;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;

/// Numbers of lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Lines {
    /// Lines with any code.
    pub code: u64,
    /// Lines with only comments.
    pub comments: u64,
    /// Lines with nothing.
    pub blanks: u64,
    /// Statements and declarations, whatever their layout.
    pub logical: u64,
}

impl std::ops::AddAssign for Lines {
    fn add_assign(&mut self, other: Self) {
        self.code += other.code;
        self.comments += other.comments;
        self.blanks += other.blanks;
        self.logical += other.logical;
    }
}

/// The lines of a file that share a language, and are or are not inline tests.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    /// The file's language, or one embedded in it.
    pub language: Language,
    /// Whether they are inline tests, such as Rust's `#[cfg(test)]` items.
    pub test: bool,
    /// How many there are.
    pub lines: Lines,
}

/// What one pass over a file finds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scan {
    /// Every line is in exactly one part.
    pub parts: Vec<Part>,
    /// Rust's `#[cfg(test)] mod name;` items: paths from the file's own module, such as `a/tests`.
    pub test_modules: Vec<String>,
    /// The same for `#[cfg(test)] #[path = "…"] mod name;`: the paths as written.
    pub test_module_paths: Vec<String>,
}

/// What a line holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineClass {
    /// Any code.
    Code,
    /// Only comments.
    Comment,
    /// Nothing.
    Blank,
}

/// One logical line.
#[derive(Debug, Clone, PartialEq)]
pub struct Statement {
    /// Its bytes. Statements are in order and do not overlap, and all code lies in one of them.
    pub bytes: Range<usize>,
    /// Its language.
    pub language: Language,
    /// Whether it is in an inline test.
    pub test: bool,
}

/// Where everything in a file is, for those who need more than the totals.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outline {
    /// The class of each line.
    pub lines: Vec<LineClass>,
    /// The logical lines.
    pub statements: Vec<Statement>,
    /// The bytes of each comment, in order.
    pub comments: Vec<Range<usize>>,
    /// The bytes of each string, with its delimiters, in order.
    pub strings: Vec<Range<usize>>,
}

/// A file's bytes as the scanner wants them, or `None` for a binary file.
pub fn text(_bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    unimplemented!()
}

/// Counts the [`text`] of a file.
pub fn scan(_language: Language, _text: &[u8]) -> Scan {
    unimplemented!()
}

/// The same pass as [`scan`], keeping every position.
pub fn outline(_language: Language, _text: &[u8]) -> Outline {
    unimplemented!()
}
