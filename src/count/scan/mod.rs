//! A file's text, measured: the class of each line, and its statements.
//!
//! Every stage writes bit masks over the text (`marks`) and jumps to the bytes that matter to it (`finder`).
//! The `lexer` marks comments and strings, `statements` marks where each logical line starts, and `tally`
//! reads the masks as totals or as positions.

mod finder;
mod lexer;
mod marks;
mod markup;
mod notebook;
mod rust_tests;
mod statements;
mod syntax;
mod tally;
#[cfg(any(test, fuzzing))]
pub mod tests;
mod tokens;

use super::Language;
use marks::Marks;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ops::Range;
use syntax::Syntax;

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

impl Scan {
    pub(super) fn declares_test_modules(&self) -> bool {
        !self.test_modules.is_empty() || !self.test_module_paths.is_empty()
    }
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
    /// The logical lines.
    pub statements: Vec<Statement>,
    /// The bytes of each comment, in order.
    pub comments: Vec<Range<usize>>,
    /// The bytes of each string, with its delimiters, in order.
    pub strings: Vec<Range<usize>>,
    /// For a notebook, the text of its cells. All lines and positions are then in this, not in the file.
    pub cells: Option<Vec<u8>>,
}

/// A file is binary if it has a NUL this early, as it is to git.
const BINARY_PROBE: usize = 8000;

/// A file's bytes as the scanner wants them, or `None` for a binary file.
pub fn text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    let head = &bytes[..bytes.len().min(BINARY_PROBE)];
    // UTF-16 is full of zero bytes that are not NULs.
    if memchr::memchr(0, head).is_some() && crate::files::decode(&head[..head.len() & !1]).contains('\0') {
        return None;
    }
    let mut text = match crate::files::decode(bytes) {
        Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
        Cow::Owned(text) => Cow::Owned(text.into_bytes()),
    };
    if breaks_lines_with_cr(&text) {
        let text = text.to_mut();
        for at in 0..text.len() {
            if text[at] == b'\r' && text.get(at + 1) != Some(&b'\n') {
                text[at] = b'\n';
            }
        }
    }
    Some(text)
}

/// Whether the first line ends in a bare CR. In any other file, a CR is white space.
fn breaks_lines_with_cr(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text)
        .is_some_and(|first| text[first..].iter().find(|&&byte| byte != b'\r') != Some(&b'\n'))
}

/// Counts the [`text`] of a file.
pub fn scan(language: Language, text: &[u8]) -> Scan {
    let cells = notebook::cells(language, text);
    let mut marks = Marks::new(cells.as_ref().map_or(text, |cells| &cells.text));
    let found = mark_file(&mut marks, language, cells.as_ref());
    Scan { parts: tally::parts(&marks, language), ..found }
}

/// The positions in `text` itself. A notebook has none, since its code is scanned apart from the file.
pub fn outline(language: Language, text: &[u8]) -> Outline {
    Some(outline_with_cells(language, text)).filter(|outline| outline.cells.is_none()).unwrap_or_default()
}

/// The same pass as [`scan`], keeping every position. For a notebook, those are in [`Outline::cells`].
pub fn outline_with_cells(language: Language, text: &[u8]) -> Outline {
    let cells = notebook::cells(language, text);
    let mut marks = Marks::new(cells.as_ref().map_or(text, |cells| &cells.text));
    marks.outline = Some(Outline::default());
    mark_file(&mut marks, language, cells.as_ref());
    let outline = tally::outline(marks, language);
    Outline { cells: cells.map(|cells| cells.text), ..outline }
}

/// Marks a whole file, and returns the test modules that it declares.
fn mark_file(marks: &mut Marks, language: Language, cells: Option<&notebook::Cells>) -> Scan {
    let whole = 0..marks.text.len();
    match (cells, &Syntax::of(language).page) {
        (Some(cells), _) => {
            cells.each.iter().for_each(|(bytes, language)| embed(marks, bytes.clone(), *language))
        }
        (_, Some(page)) => markup::mark(marks, whole, language, page),
        _ => mark(marks, whole, language),
    }
    if language.name() == "Rust" { rust_tests::mark(marks, language) } else { Scan::default() }
}

/// Marks a stretch of the file that is in a language of its own.
fn embed(marks: &mut Marks, bytes: Range<usize>, language: Language) {
    marks.region(bytes.clone(), language, false);
    mark(marks, bytes, language);
}

fn mark(marks: &mut Marks, bytes: Range<usize>, language: Language) {
    if language.is_literate() {
        return marks.prose(bytes);
    }
    lexer::mark(marks, bytes.clone(), Syntax::of(language));
    statements::mark(marks, bytes, Syntax::of(language));
}
