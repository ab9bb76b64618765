//! Strings whose text starts on the next line: here-documents and YAML's block scalars.
//!
//! The text is marked at once, and the lexer then reads the rest of the opener's line and skips the text.

use super::Lexer;
use crate::count::scan::tokens::{find, first_word, is_word};

impl<'t> Lexer<'_, 't> {
    /// Marks the here-document whose tag follows `inside`. With no closing line, `<<` is a shift.
    pub(super) fn heredoc(&mut self, inside: usize, spaced: bool) -> Option<usize> {
        let (tag, after_tag) = self.heredoc_tag(inside, spaced)?;
        let body = self.attempt(|lexer| {
            let length = lexer.text.len();
            let earlier = lexer.marks.searches.document_end;
            let start = if earlier > inside { earlier } else { lexer.marks.line_end(after_tag, length) };
            let mut line = start;
            while line < length {
                let end = lexer.marks.line_end(line + 1, length);
                let rest = lexer.text[line..end].trim_ascii_start().strip_prefix(tag);
                // PHP goes on with the statement after the tag.
                let is_closer =
                    |rest: &&[u8]| rest.trim_ascii().first().is_none_or(|next| b";,)]".contains(next));
                if let Some(rest) = rest.filter(is_closer) {
                    return Some(start..end - rest.len());
                }
                line = end;
            }
            None
        })?;
        self.marks.searches.document_end = body.end;
        self.marks.string(body);
        Some(after_tag)
    }

    /// The tag of a here-document, and the position after it.
    fn heredoc_tag(&mut self, inside: usize, spaced: bool) -> Option<(&'t [u8], usize)> {
        let text = self.text;
        let mut at = inside + usize::from(matches!(text.get(inside)?, b'-' | b'~'));
        at += text[at..].iter().take_while(|&&byte| (spaced && byte == b' ') || byte == b'\\').count();
        match *text.get(at)? {
            quote @ (b'"' | b'\'' | b'`') => {
                let close = self.attempt(|_| {
                    find(text, at + 1, &[quote]).filter(|&close| !text[at..close].contains(&b'\n'))
                })?;
                (close > at + 1).then(|| (&text[at + 1..close], close + 1))
            }
            first if is_word(first) && !first.is_ascii_digit() => {
                let tag = first_word(&text[at..]);
                Some((tag, at + tag.len()))
            }
            _ => None,
        }
    }

    /// Marks the lines below a `|` or `>` that are indented as far as the first of them.
    pub(super) fn block_scalar(&mut self, at: usize) -> Option<usize> {
        let length = self.text.len();
        let after =
            at + 1 + self.text[at + 1..].iter().take_while(|byte| b"+-123456789".contains(byte)).count();
        let next = self.marks.next(after, length, |block| block.code | block.newline);
        if next < length && !matches!(self.text[next - 1..], [_, b'\n', ..] | [..=b' ', b'#', ..]) {
            return None;
        }
        let line_end = self.marks.line_end(next, length);
        let column = |at: usize| at - self.marks.line_start(at);
        let first = self.marks.next_code(line_end, length);
        let key = self.marks.next_code(self.marks.line_start(at), at);
        if first < length && column(first) > column(key) {
            self.marks.string(line_end..self.indented_end(first, column(first) - 1));
        }
        Some(after)
    }
}
