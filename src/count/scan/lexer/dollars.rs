//! Postgres's dollar quotes, which hold a string or a function's body.

use super::{Lexer, MAX_DEPTH};
use crate::count::scan::tokens::{find, first_word, is_among, last_word};

/// Words that a value follows.
const VALUE_KEYWORDS: &str =
    "select is like ilike default when then else return execute perform raise notice warning exception";

impl Lexer<'_, '_> {
    /// Marks `$tag$…$tag$`. Where a value is due it is a string. Elsewhere it is read as code in which nothing
    /// runs past the closer, which also suits the statements between MySQL's `DELIMITER $$` marks.
    pub(super) fn dollar_quoted(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let tag = first_word(&text[at + 1..]);
        let quote = text.get(at..at + tag.len() + 2).filter(|quote| quote.ends_with(b"$"))?;
        if tag.first().is_some_and(u8::is_ascii_digit) {
            return None;
        }
        let inside = at + quote.len();
        let close = self.attempt(|_| find(text, inside, quote))?;
        let end = close + quote.len();
        if self.depth == MAX_DEPTH || self.expects_value(at) {
            return self.string(at..end);
        }
        (self.text, self.depth) = (&text[..close], self.depth + 1);
        self.code(inside, None);
        (self.text, self.depth) = (text, self.depth - 1);
        Some(end)
    }

    fn expects_value(&self, at: usize) -> bool {
        self.marks.previous_code(self.start, at).is_some_and(|last| {
            b"([,=<>|~".contains(&self.text[last])
                || is_among(&last_word(&self.text[..=last]).to_ascii_lowercase(), VALUE_KEYWORDS)
        })
    }
}
