//! Whether an opener stands where it opens anything.

use super::Lexer;
use crate::count::language::lexicon::{Place, Rule};
use crate::count::scan::tokens::{is_among, is_word, last_word};

/// Words after which an expression starts.
const OPERAND_KEYWORDS: &str = "return typeof case in of instanceof void delete throw yield await default else \
    do if elsif unless while until when then and or not split grep map join";

impl Lexer<'_, '_> {
    #[inline]
    pub(super) fn is_in_place(&mut self, at: usize, rule: &Rule) -> bool {
        let is_punctuation = !rule.open.as_bytes()[0].is_ascii_alphabetic();
        (is_punctuation && matches!(rule.place, Place::Anywhere)) || self.is_in_narrow_place(at, rule)
    }

    fn is_in_narrow_place(&mut self, at: usize, rule: &Rule) -> bool {
        let before = if at == self.start { b'\n' } else { self.text[at - 1] };
        let after = self.marks.byte(at + rule.open.len());
        let open = rule.open.as_bytes();
        let is_part_of_word = open[0].is_ascii_alphabetic()
            && (is_word(before) || (is_word(open[open.len() - 1]) && is_word(after)));
        match rule.place {
            Place::Column(column) => self.is_in_column(at, column),
            _ if is_part_of_word => false,
            Place::Anywhere => true,
            Place::LineStart => self.marks.starts_line(at),
            Place::BeforeSpaceOr(bytes) => {
                let is_numbered = self.is_in_column(at, 4) && self.marks.has(at - 1, |block| block.comment);
                (is_numbered || self.marks.starts_line(at))
                    && (after <= b' ' || bytes.as_bytes().contains(&after))
            }
            Place::AfterSpaceOr(bytes) => before <= b' ' || bytes.as_bytes().contains(&before),
            Place::NotAfter(bytes) => !bytes.as_bytes().contains(&before),
            Place::NotAfterName => !is_word(before),
            Place::Detached => !is_word(before) && !b")]}'.".contains(&before),
            Place::Prefixed(prefixes) => self.has_prefix(at, before, prefixes),
            Place::Operand => self.expects_operand(at),
            Place::OperandOrBody => self.expects_operand(at) || self.follows_head(at),
            Place::Argument => {
                let is_argument = before == b' '
                    && is_word(self.marks.byte_before(at - 1))
                    && after > b' '
                    && after != b'=';
                let is_name = self.text[..at].ends_with(b"def ") || b":.".contains(&before);
                !is_name && (is_argument || self.marks.starts_line(at) || self.expects_operand(at))
            }
            Place::StatementStart => {
                self.marks.previous_code(self.start, at).is_none_or(|last| self.text[last] == b';')
            }
            Place::Scalar => self.starts_scalar(at, before),
        }
    }

    fn is_in_column(&self, at: usize, column: usize) -> bool {
        at.checked_sub(column).is_some_and(|start| {
            start >= self.start
                && self.marks.byte_before(start) == b'\n'
                && !self.text[start..at].contains(&b'\n')
        })
    }

    /// Where a line comment starts: before a mark in a fixed column, the sequence number is not code.
    pub(super) fn margin(&self, at: usize, rule: &Rule) -> usize {
        if let Place::Column(column) = rule.place { at - column } else { at }
    }

    fn has_prefix(&self, at: usize, before: u8, prefixes: &str) -> bool {
        let text = &self.text[self.start..at];
        let prefix = match before {
            b'#' => b"#",
            b'@' | b'$' => {
                &text[text.len() - text.iter().rev().take_while(|byte| b"@$".contains(byte)).count()..]
            }
            _ => last_word(text),
        };
        !prefix.is_empty() && is_among(prefix, prefixes)
    }

    fn expects_operand(&self, at: usize) -> bool {
        let Some(last) = self.marks.previous_code(self.start, at) else { return true };
        let before = self.marks.byte_before(last);
        match self.text[last] {
            _ if self.marks.is_opaque(last) => false,
            b')' | b']' | b'}' | b'$' => false,
            // `i++ / 2`, and `a << b`, whose second `<` opens no element.
            byte @ (b'+' | b'-') => before != byte,
            b'<' => self.text[at] != b'<',
            // TypeScript's `total! / 2`.
            b'!' => !is_word(before) && !b")]".contains(&before),
            byte if is_word(byte) => self.ends_keyword(last, OPERAND_KEYWORDS),
            _ => true,
        }
    }

    /// Whether `last` is the last byte of one of `keywords`, and not of a member or variable so named.
    fn ends_keyword(&self, last: usize, keywords: &str) -> bool {
        let word = last_word(&self.text[..=last]);
        let is_name = b".$@".contains(&self.marks.byte_before(last + 1 - word.len()));
        !is_name && is_among(word, keywords)
    }

    /// Whether the code before `at` is the `(…)` of an `if`, `while`, `for` or `for await`.
    fn follows_head(&mut self, at: usize) -> bool {
        let close = self.marks.previous_code(self.start, at);
        let Some(close) = close.filter(|&last| self.text[last] == b')' && !self.marks.is_opaque(last)) else {
            return false;
        };
        let open = self.opening_parenthesis(close);
        let before = |at| self.marks.previous_code(self.start, at);
        before(open).is_some_and(|last| {
            self.ends_keyword(last, "if while for")
                || (self.ends_keyword(last, "await")
                    && before(last + 1 - "await".len()).is_some_and(|last| self.ends_keyword(last, "for")))
        })
    }

    /// The `(` that matches the `)` at `close`, or the start of the stretch.
    fn opening_parenthesis(&mut self, close: usize) -> usize {
        let (mut at, mut depth) = (close + 1, 0_usize);
        while at > self.start {
            at -= 1;
            match self.text[at] {
                b')' if self.parentheses.last().is_some_and(|pair| pair.end == at) => {
                    at = self.parentheses.pop().map_or(at, |pair| pair.start);
                }
                b'(' | b')' if !self.marks.has(at, |block| block.code & !block.opaque) => {}
                b')' => depth += 1,
                b'(' => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
        self.parentheses.push(at..close);
        at
    }

    fn starts_scalar(&self, at: usize, before: u8) -> bool {
        let Some(last) = self.marks.previous_code(self.start, at) else { return true };
        match self.text[last] {
            b'[' | b'{' => true,
            // In plain text a comma parts nothing, so the item before must be quoted or start the line.
            b',' => self.marks.is_opaque(last.saturating_sub(1)) || self.marks.starts_line(at),
            b':' => before <= b' ' || self.marks.is_opaque(last.saturating_sub(1)),
            b'-' => before <= b' ' && (self.marks.starts_line(last) || self.text[..last].ends_with(b"- ")),
            _ => false,
        }
    }
}
