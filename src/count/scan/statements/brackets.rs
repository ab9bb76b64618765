//! Brackets and block keywords: which of them hold statements, and what goes on after they close.

use super::walker::{Current, Walker};
use crate::count::language::grammar::Literals;
use crate::count::scan::tokens::{first_word, is_word, last_word};

/// What a pair of brackets holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    /// Part of an expression, in which nothing starts or ends.
    Value,
    Statements,
    /// Fields, variants, columns or arms, with commas between them.
    Members,
    /// A value in which a keyword has opened a block, as in Lua's `f(function() … end)`.
    WordBlock,
}

/// An open bracket.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    closer: u8,
    pub holds: Holds,
    /// Whether a formatter may drop the braces if they hold one statement: Rust's arms and closures.
    is_optional: bool,
    /// The statements directly inside, and where the last starts.
    pub statements: usize,
    last: usize,
}

impl Frame {
    pub fn new(closer: u8, holds: Holds) -> Self {
        Self { closer, holds, is_optional: false, statements: 0, last: 0 }
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.holds != Holds::Value
    }

    #[inline]
    pub fn note_statement(&mut self, start: usize) {
        self.statements += 1;
        self.last = start;
    }
}

/// Brackets nested deeper than this take the place of the innermost, which bounds the memory.
const MAX_DEPTH: usize = 4096;

/// The longest attribute that is skipped to see whether a field follows, in bytes.
const MAX_ATTRIBUTE: usize = 128;

impl Walker<'_, '_> {
    #[inline]
    pub fn push(&mut self, frame: Frame) {
        let outer = std::mem::replace(&mut self.frame, frame);
        if self.outer.len() < MAX_DEPTH {
            self.outer.push(outer);
        }
        self.inside = !frame.is_live();
    }

    #[inline]
    fn pop(&mut self) -> Frame {
        let outer = self.outer.pop().unwrap_or(Frame::new(0, Holds::Statements));
        std::mem::replace(&mut self.frame, outer)
    }

    pub fn open_bracket(&mut self, at: usize) {
        let closer = if self.text[at] == b'(' { b')' } else { b']' };
        // SQL's columns are in parentheses. A language with arms has its members in braces.
        let holds_members =
            closer == b')' && !self.tables.grammar.arms && std::mem::take(&mut self.current.declares_members);
        self.push(Frame::new(closer, if holds_members { Holds::Members } else { Holds::Value }));
    }

    /// A closer with no opener ends a pattern of a shell's `case`.
    pub fn close_bracket(&mut self, at: usize) {
        if self.frame.closer == self.text[at] {
            self.pop();
        } else if self.tables.ends_at_newline && self.text[at] == b')' {
            self.inside = !self.frame.is_live();
        }
    }

    pub fn open_brace(&mut self, at: usize) -> usize {
        if std::mem::take(&mut self.current.declares_members) {
            return self.open_block(at, Holds::Members);
        }
        let last = self.marks.previous_code(self.floor, at).unwrap_or(at);
        if self.is_literal(last, at) {
            self.push(Frame::new(b'}', Holds::Value));
            return at + 1;
        }
        let next = self.open_block(at, Holds::Statements);
        self.frame.is_optional =
            self.tables.grammar.arms && matches!(self.text[..=last], [.., b'=', b'>'] | [.., b'|']);
        next
    }

    pub fn open_block(&mut self, at: usize, holds: Holds) -> usize {
        self.push(Frame::new(b'}', holds));
        self.past_parameters(at + 1)
    }

    /// Whether the brace at `at`, after the code at `last`, starts a value.
    fn is_literal(&self, last: usize, at: usize) -> bool {
        match self.tables.grammar.literals {
            Literals::Never => false,
            Literals::Always => true,
            // Any string, and JSX, is matched as a double quote.
            Literals::After(_) if self.marks.is_opaque(last) => self.tables.before_literal.end(b"\""),
            Literals::After(_) => {
                let is_next_child = self.text[last] == b'}' && self.marks.is_opaque(at.saturating_sub(1));
                is_next_child || self.tables.before_literal.end(&self.text[..=last])
            }
            Literals::Touching => match self.text[last] {
                b',' | b'{' | b':' => true,
                byte => last + 1 == at && byte != b')',
            },
            Literals::Fields => {
                self.text[last] == b':'
                    || last_word(&self.text[..=last]) == b"use"
                    || self.holds_fields(last, at)
            }
        }
    }

    /// Whether a brace starts `Name { field: …`, `Name { field, …`, `Name { ..` or `Name { field }`.
    fn holds_fields(&self, last: usize, at: usize) -> bool {
        let length = self.text.len();
        let mut first = self.marks.next_code(at + 1, length);
        if self.text[first..].starts_with(b"#[") {
            let close = self.text[first..].iter().take(MAX_ATTRIBUTE).position(|&byte| byte == b']');
            first = close.map_or(first, |close| self.marks.next_code(first + close + 1, length));
        }
        let mut name = first_word(&self.text[first..]);
        while matches!(name, b"ref" | b"mut") {
            first = self.marks.next_code(first + name.len(), length);
            name = first_word(&self.text[first..]);
        }
        match self.text[self.marks.next_code(first + name.len(), length)..] {
            [b':', b':', ..] => false,
            [b':' | b',', ..] => true,
            [b'.', b'.', ..] => name.is_empty(),
            [b'}', ..] if !matches!(name, b"" | b"self") => {
                let path = last_word(&self.text[..=last]);
                let before = self.text[..=last - path.len().min(last)].trim_ascii_end();
                path.first().is_some_and(u8::is_ascii_uppercase) && !before.ends_with(b"->")
            }
            _ => false,
        }
    }

    pub fn close_brace(&mut self, at: usize) {
        // Brackets left open inside the braces close with them.
        while matches!(self.frame.closer, b')' | b']') {
            self.pop();
        }
        let closed = self.pop();
        if matches!(closed.holds, Holds::Value | Holds::WordBlock) {
            self.inside = !self.was_whole_statement(at);
            return;
        }
        match self.current.start {
            // With no separator it was a list, such as an enumeration or an initialiser.
            Some(start) if !self.tables.grammar.tails => self.marks.unstart(start),
            _ if closed.is_optional && closed.statements == 1 => self.marks.unstart(closed.last),
            _ => {}
        }
        self.current = Current::default();
        let next = self.marks.next_code(at + 1, self.text.len());
        let awaits_newline = self.tables.ends_at_newline && !is_word(self.marks.byte(next));
        self.inside =
            !self.frame.is_live() || awaits_newline || self.tables.leading.start(&self.text[next..]);
    }

    /// Whether the fields that close at `at` ended their statement, as those of a macro such as `a! { b: 1 }` do.
    fn was_whole_statement(&self, at: usize) -> bool {
        matches!(self.tables.grammar.literals, Literals::Fields) && self.frame.is_live() && {
            let rest = &self.text[self.marks.next_code(at + 1, self.text.len())..];
            rest.starts_with(b"#") || !matches!(first_word(rest), b"" | b"else" | b"as" | b"if" | b"in")
        }
    }

    /// A keyword that ends at `after` has opened a block.
    pub fn open_words(&mut self, after: usize) -> usize {
        if !self.frame.is_live() {
            self.frame.holds = Holds::WordBlock;
        }
        self.inside = false;
        self.past_parameters(after)
    }

    /// A keyword that ends at `after` has closed a block. A comma after it returns to the value around.
    pub fn close_words(&mut self, after: usize) {
        if self.frame.holds == Holds::WordBlock
            && self.marks.byte(self.marks.next_code(after, self.text.len())) == b','
        {
            self.frame.holds = Holds::Value;
        }
        self.inside = true;
    }
}
