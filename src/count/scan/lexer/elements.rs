//! JSX. Its text is hidden, so that an apostrophe or `//` in it opens nothing, and each element is a logical line.

use super::Lexer;
use crate::count::scan::tokens::{begins, first_word, past};

impl Lexer<'_, '_> {
    /// Marks the element that opens at `at`, with all inside it.
    pub(super) fn element(&mut self, at: usize) -> Option<usize> {
        if !self.is_element(at) {
            return None;
        }
        let length = self.text.len();
        // Everything from `hidden` on is hidden at the next `{` or at the end.
        let (mut next, mut hidden, mut depth) = (at, at, 0_usize);
        while next < length {
            match self.text[next..] {
                [b'<', b'/', ..] => (next, depth) = (past(self.text, next, b">"), depth.saturating_sub(1)),
                [b'<', ..] => next = self.start_tag(next, &mut hidden, &mut depth),
                [b'{', ..] => next = self.expression(next, &mut hidden),
                // Text cannot hold a `>`, so this was the `=>` of a generic function.
                _ => break,
            }
            if depth == 0 {
                break;
            }
            next = self.text_end(next);
        }
        self.marks.hide(hidden..next);
        Some(next)
    }

    /// The next `<`, `{` or the `>` of `=>`. Some compilers let any other `>` through.
    fn text_end(&self, from: usize) -> usize {
        memchr::memchr3_iter(b'<', b'{', b'>', &self.text[from..])
            .map(|found| from + found)
            .find(|&at| self.text[at] != b'>' || self.text[at - 1] == b'=')
            .unwrap_or(self.text.len())
    }

    /// Whether `<` opens an element, and not type parameters as in `<T,>(x: T) => x`.
    fn is_element(&self, at: usize) -> bool {
        let name = first_word(&self.text[at + 1..]);
        let rest = &self.text[at + 1 + name.len()..];
        match name {
            [] => begins(rest, ">"),
            [first, ..] if first.is_ascii_digit() => false,
            b"const" => false,
            [b'A'..=b'Z'] | [b'T', b'A'..=b'Z', ..] if begins(rest, ">(") => false,
            _ => ![",", " extends ", " = ", ":"].iter().any(|next| begins(rest, next)),
        }
    }

    /// Returns the end of the tag. One that does not close itself adds to `depth`.
    fn start_tag(&mut self, open: usize, hidden: &mut usize, depth: &mut usize) -> usize {
        self.marks.start(open);
        let length = self.text.len();
        let (mut at, mut type_arguments) = (open + 1, 0_usize);
        while at < length {
            at = match self.text[at..] {
                [b'/', b'>', ..] => return at + 2,
                [b'>', ..] if type_arguments == 0 => {
                    *depth += 1;
                    return at + 1;
                }
                [bracket @ (b'<' | b'>'), ..] => {
                    type_arguments = if bracket == b'<' { type_arguments + 1 } else { type_arguments - 1 };
                    Some(at + 1)
                }
                [b'{', ..] => Some(self.expression(at, hidden)),
                [quote @ (b'"' | b'\''), ..] => self.string(at..past(self.text, at + 1, &[quote])),
                [b'/', b'/', ..] => self.comment(at..self.marks.line_end(at, length)),
                [b'/', b'*', ..] => self.comment(at..past(self.text, at + 2, b"*/")),
                _ => None,
            }
            .unwrap_or(at + 1);
        }
        length
    }

    /// Reads `{…}` as code, which stays visible so that the statements of its callbacks count.
    fn expression(&mut self, open: usize, hidden: &mut usize) -> usize {
        let Some(end) = self.nested(open) else { return open + 1 };
        self.marks.hide(*hidden..open);
        *hidden = end;
        end
    }
}
