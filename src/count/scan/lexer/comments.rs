//! Where each kind of comment ends. One that is never closed ends with the text.

use super::Lexer;
use crate::count::scan::tokens::{begins, find, first_word, is_word, past};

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

    /// The end of an OCaml comment. A quote that nothing closes is plain text.
    pub(super) fn comment_with_strings_end(&mut self, inside: usize) -> usize {
        let text = self.text;
        let (mut at, mut depth) = (inside, 1_usize);
        while depth > 0 && at < text.len() {
            at = match text[at..] {
                [first @ b'(', b'*', ..] | [first @ b'*', b')', ..] => {
                    depth = if first == b'(' { depth + 1 } else { depth - 1 };
                    Some(at + 2)
                }
                [b'"', ..] => self.attempt(|lexer| lexer.delimited_end(at)),
                [b'\'', ..] if !is_word(text[at - 1]) => self.character_end(at + 1),
                [b'{', ..] => self.piped_end(at + 1),
                _ => None,
            }
            .unwrap_or(at + 1);
        }
        at
    }

    /// The end of `{tag|…|tag}`.
    fn piped_end(&mut self, inside: usize) -> Option<usize> {
        let tag = first_word(&self.text[inside..]);
        let pipe = inside + tag.len();
        if self.text.get(pipe) != Some(&b'|') || tag.iter().any(|byte| !matches!(byte, b'a'..=b'z' | b'_')) {
            return None;
        }
        let close = [b"|", tag, b"}"].concat();
        self.attempt(|lexer| find(lexer.text, pipe + 1, &close)).map(|at| at + close.len())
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
