//! Where each kind of comment ends. One that is never closed ends with the text.

use super::Lexer;
use crate::count::scan::tokens::{begins, find, past};

impl Lexer<'_, '_> {
    #[inline]
    pub(super) fn block_end(&self, inside: usize, open: &str, close: &str, nested: bool) -> usize {
        if !nested {
            return past(self.text, inside, close.as_bytes());
        }
        let (mut at, mut depth) = (inside, 1_usize);
        while let Some(found) = memchr::memchr2(open.as_bytes()[0], close.as_bytes()[0], &self.text[at..]) {
            at += found;
            if begins(&self.text[at..], close) {
                (at, depth) = (at + close.len(), depth - 1);
            } else if begins(&self.text[at..], open) {
                (at, depth) = (at + open.len(), depth + 1);
            } else {
                at += 1;
            }
            if depth == 0 {
                return at;
            }
        }
        self.text.len()
    }

    /// The end of the line, or the start of `close` if that comes first.
    pub(super) fn line_end_or(&self, inside: usize, close: &str) -> usize {
        let rest = &self.text[inside..];
        memchr::memchr2_iter(b'\n', close.as_bytes()[0], rest)
            .find(|&at| rest[at] == b'\n' || begins(&rest[at..], close))
            .map_or(self.text.len(), |at| inside + at)
    }

    /// The end of the next line that starts with `close`.
    pub(super) fn lines_end(&self, inside: usize, close: Option<&str>) -> usize {
        let closer = close.and_then(|close| find(self.text, inside, format!("\n{close}").as_bytes()));
        closer.map_or(self.text.len(), |newline| self.marks.line_end(newline + 1, self.text.len()))
    }

    /// The end of the line at `at` and of those below it that are indented past `column`.
    pub(super) fn indented_end(&self, at: usize, column: usize) -> usize {
        let length = self.text.len();
        let mut end = self.marks.line_end(at, length);
        loop {
            let next = self.marks.next_code(end, length);
            if next == length || next - self.marks.line_start(next) <= column {
                return end;
            }
            end = self.marks.line_end(next, length);
        }
    }
}
