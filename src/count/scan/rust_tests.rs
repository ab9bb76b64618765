//! Rust's inline tests: the items under `#[test]` or `#[cfg(test)]`, and the modules that they declare.

use super::Scan;
use super::finder::{ByteSet, Finder};
use super::marks::Marks;
use super::tokens::{first_word, is_among, is_word, last_word};
use crate::count::Language;
use once_cell::sync::Lazy;
use std::ops::Range;

static STOPS: Lazy<ByteSet> = Lazy::new(|| ByteSet::new(*b"#{};"));
static PUNCTUATION: Lazy<ByteSet> = Lazy::new(|| ByteSet::new(*b"()[]{};,"));

/// The last segments of attributes that make a function a test, as in `#[tokio::test]`.
const TEST_ATTRIBUTES: &str = "test bench rstest test_case quickcheck proptest wasm_bindgen_test";

/// Words that start an item, in whose header a comma ends nothing.
const ITEMS: &str = "fn impl struct enum trait type const static async unsafe extern let union";

/// Modules and `cfg` predicates are followed this deep.
const MAX_DEPTH: usize = 32;

/// The longest name of a file, and so of a module that has one.
const MAX_NAME: usize = 255;

/// The most test modules that are kept for one file. Each repeats the names around it, so this bounds the memory.
const MAX_MODULES: usize = 4096;

struct Reader<'m, 't> {
    marks: &'m mut Marks<'t>,
    language: Language,
    /// How many braces are open.
    braces: usize,
    /// The open inline modules, each with the number of braces open inside it.
    modules: Vec<(usize, &'t [u8])>,
    /// The end of the last test item.
    test_end: usize,
    /// The value of a `#[path]` attribute whose item has not ended.
    path: Option<&'t [u8]>,
    found: Scan,
}

/// Marks the inline tests of a Rust file as regions, and returns the test modules that it declares.
pub fn mark(marks: &mut Marks, language: Language) -> Scan {
    let length = marks.text.len();
    if ["test", "#[bench"].iter().all(|word| memchr::memmem::find(marks.text, word.as_bytes()).is_none()) {
        return Scan::default();
    }
    let mut reader = Reader {
        marks,
        language,
        braces: 0,
        modules: Vec::new(),
        test_end: 0,
        path: None,
        found: Scan::default(),
    };
    let mut finder: Finder = Finder::new(&STOPS);
    let mut at = finder.next(reader.marks, 0, length);
    while at < length {
        let next = if reader.marks.text[at] == b'#' { reader.attributes(at) } else { reader.punctuation(at) };
        at = finder.next(reader.marks, next, length);
    }
    reader.found
}

impl<'t> Reader<'_, 't> {
    fn punctuation(&mut self, at: usize) -> usize {
        let path = self.path.take();
        match self.marks.text[at] {
            b'{' => {
                self.braces += 1;
                let module = self.module_before(at).filter(|_| self.modules.len() < MAX_DEPTH);
                self.modules.extend(module.map(|name| (self.braces, name)));
            }
            b'}' => {
                self.modules.pop_if(|(braces, _)| *braces == self.braces);
                self.braces = self.braces.saturating_sub(1);
            }
            _ if at >= self.test_end || self.found.test_modules.len() == MAX_MODULES => {}
            _ => match (self.module_before(at), path) {
                (Some(_), Some(path)) => {
                    self.found.test_module_paths.push(String::from_utf8_lossy(path).into_owned())
                }
                (Some(name), None) => {
                    let names: Vec<_> = self.modules.iter().map(|&(_, name)| name).chain([name]).collect();
                    self.found.test_modules.push(String::from_utf8_lossy(&names.join(&b'/')).into_owned());
                }
                (None, _) => {}
            },
        }
        at + 1
    }

    /// The name in `mod name`, if that comes just before `at`.
    fn module_before(&self, at: usize) -> Option<&'t [u8]> {
        let text = self.marks.text;
        let last = self.marks.previous_code(0, at)?;
        let name = last_word(&text[..=last]);
        let start = last + 1 - name.len();
        let keyword =
            self.marks.previous_code(0, if text[..start].ends_with(b"r#") { start - 2 } else { start })?;
        ((1..=MAX_NAME).contains(&name.len()) && last_word(&text[..=keyword]) == b"mod").then_some(name)
    }

    /// Reads the attributes that start at `start`, and marks their item if it is a test.
    fn attributes(&mut self, start: usize) -> usize {
        let text = self.marks.text;
        let (mut at, mut is_test) = (start, false);
        while let [b'#', b'[', ..] | [b'#', b'!', b'[', ..] = text[at..] {
            let is_inner = text[at + 1] == b'!';
            let inside = at + 2 + usize::from(is_inner);
            let close = self.end_of(inside, |_, _| false);
            let attribute = text[inside..close].trim_ascii();
            is_test |= marks_test(attribute);
            if first_word(attribute) == b"path" {
                self.path = attribute.split(|&byte| byte == b'"').nth(1);
            }
            at = self.marks.next_code(close + 1, text.len());
            if is_inner {
                if is_test && start >= self.test_end {
                    let from = if self.braces == 0 { self.test_end } else { start };
                    self.test(from..self.end_of(at, |_, _| false));
                }
                return at;
            }
        }
        if is_test && start >= self.test_end {
            self.test(self.with_comments(start)..self.item_end(at));
        }
        at.max(start + 1)
    }

    fn test(&mut self, bytes: Range<usize>) {
        self.test_end = bytes.end;
        self.marks.region(bytes, self.language, true);
    }

    /// The start of the comments on the lines straight above `at`.
    fn with_comments(&self, at: usize) -> usize {
        let floor = self
            .marks
            .previous_code(0, at)
            .map_or(0, |code| self.marks.line_end(code, at))
            .max(self.test_end);
        let mut start = at;
        while let Some(last) = self.marks.previous(floor, start, |block| block.comment) {
            let first =
                self.marks.previous(floor, last, |block| !block.comment).map_or(floor, |before| before + 1);
            let is_apart = memchr::memchr_iter(b'\n', &self.marks.text[last..start]).count() > 1;
            if is_apart || self.marks.text[first..].starts_with(b"//!") {
                break;
            }
            start = first;
        }
        start
    }

    /// The end of the item, statement, field or arm at `at`.
    fn item_end(&self, at: usize) -> usize {
        let text = self.marks.text;
        let mut words = text[at..].split(|&byte| !is_word(byte)).filter(|word| !word.is_empty());
        let is_item =
            words.find(|word| !is_among(word, "pub crate super")).is_some_and(|word| is_among(word, ITEMS));
        self.end_of(at, |byte, next| match byte {
            b';' => true,
            b',' => !is_item,
            b'}' => !b";,.?=".contains(&next.first().copied().unwrap_or(0)) && first_word(next) != b"else",
            _ => false,
        })
    }

    /// The position past the first byte outside brackets that `is_last` accepts, given the code after it.
    /// If there is none, the position of the first closer that has no opener.
    fn end_of(&self, from: usize, is_last: impl Fn(u8, &[u8]) -> bool) -> usize {
        let text = self.marks.text;
        let mut finder: Finder = Finder::new(&PUNCTUATION);
        let mut depth = 0_usize;
        let mut at = finder.next(self.marks, from, text.len());
        while at < text.len() {
            match text[at] {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => break,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            if depth == 0 && is_last(text[at], &text[self.marks.next_code(at + 1, text.len())..]) {
                return at + 1;
            }
            at = finder.next(self.marks, at + 1, text.len());
        }
        at
    }
}

fn marks_test(attribute: &[u8]) -> bool {
    match call(attribute) {
        (b"cfg", predicate) => needs_test(predicate, 0),
        (path, _) => !path.contains(&b'=') && is_among(last_word(path), TEST_ATTRIBUTES),
    }
}

/// The name and the arguments in `name(arguments)`.
fn call(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii();
    match (memchr::memchr(b'(', text), text.strip_suffix(b")")) {
        (Some(open), Some(unclosed)) => (text[..open].trim_ascii(), &unclosed[open + 1..]),
        _ => (text, &[]),
    }
}

/// Whether a `cfg` predicate can hold only in a test build.
fn needs_test(predicate: &[u8], depth: usize) -> bool {
    let (name, arguments) = call(predicate);
    let mut open = 0_isize;
    let is_separator = |&byte: &u8| {
        open += isize::from(byte == b'(') - isize::from(byte == b')');
        byte == b',' && open == 0
    };
    let parts = arguments.split(is_separator).filter(|part| !part.trim_ascii().is_empty());
    let mut needs = parts.map(|part| depth < MAX_DEPTH && needs_test(part, depth + 1));
    match name {
        b"test" | b"doctest" => true,
        b"all" => needs.any(|needs| needs),
        b"any" => !arguments.is_empty() && needs.all(|needs| needs),
        _ => false,
    }
}
