//! The first token after a statement: whether it starts another, and what kind.

use super::brackets::{Frame, Holds};
use super::keywords::Keyword;
use super::walker::{Current, Walker};
use crate::count::language::grammar::{Literals, Word};
use crate::count::scan::finder::{ByteSet, Finder};
use crate::count::scan::tokens::{begins, first_word, is_word};

/// How far ahead the end of a condition, label or attribute is sought, in bytes.
const REACH: usize = 1 << 14;

impl Walker<'_, '_> {
    /// Acts on the token at `at`, and returns where to go on.
    #[inline(always)]
    pub fn head(&mut self, at: usize) -> usize {
        let grammar = self.tables.grammar;
        let byte = self.text[at];
        if byte == b'#' && grammar.directives {
            return self.directive(at);
        }
        self.current = Current::default();
        if !grammar.docstrings.is_empty()
            && let Some(end) = self.docstring_end(at)
        {
            self.marks.comment(at..end);
            return end;
        }
        if is_word(byte) || self.marks.is_opaque(at) {
            return self.statement(at, at);
        }
        match byte {
            b';' => at + 1,
            // What is left of `else:`, or a line that only goes on to the next.
            b':' | b'\\' if self.marks.byte(at + 1) <= b' ' => at + 1,
            b'{' if !matches!(grammar.literals, Literals::Always) => self.open_block(at, Holds::Statements),
            b'}' => {
                self.inside = true;
                self.close_brace(at);
                at + 1
            }
            b')' | b']' | b',' => {
                self.inside = true;
                at
            }
            _ if Some(byte) == grammar.attribute => self.attributes(at),
            _ => self.statement(at, at),
        }
    }

    /// Counts a statement that starts at `start`, and whose first word past any attributes is at `at`.
    #[inline(always)]
    fn statement(&mut self, start: usize, at: usize) -> usize {
        match self.keyword_at(at) {
            Some(keyword) if !self.marks.is_opaque(at) => self.keyword_statement(start, at, keyword),
            _ => {
                self.count(start);
                at
            }
        }
    }

    #[inline]
    fn count(&mut self, start: usize) {
        self.marks.start(start);
        self.current.start = Some(start);
        self.frame.note_statement(start);
        self.inside = true;
    }

    /// The keyword at `at`, unless it is used as a name, as in `do:` or `do-this`.
    #[inline(always)]
    pub fn keyword_at(&self, at: usize) -> Option<&'static Keyword> {
        self.tables.keywords.at(&self.text[at..]).filter(|keyword| {
            let is_block_word = matches!(keyword.role, Word::Opener | Word::Leader | Word::Function);
            !(is_block_word && b":-?".contains(&self.marks.byte(at + keyword.text.len())))
        })
    }

    fn keyword_statement(&mut self, start: usize, at: usize, keyword: &Keyword) -> usize {
        let after = at + keyword.text.len();
        let next = self.marks.next_code(after, self.text.len());
        let has_parentheses = self.marks.byte(next) == b'(' && next < self.text.len();
        match keyword.role {
            Word::Silent => return after,
            Word::Opener => return self.open_words(after),
            Word::Closer if !matches!(self.marks.byte(next), b'=' | b'(') => {
                self.close_words(after);
                return after;
            }
            Word::Group if has_parentheses => {
                self.push(Frame::new(b')', Holds::Statements));
                return next + 1;
            }
            _ => self.count(start),
        }
        let header_end = match keyword.role {
            Word::Condition if has_parentheses => self.past_parentheses(next),
            Word::Label => self.past_colon(after),
            Word::Function => return self.function(after),
            Word::Modifier => {
                let rest = if has_parentheses { self.past_parentheses(next).unwrap_or(next) } else { next };
                let word = self.marks.next_code(rest, self.text.len());
                let Some(keyword) = self.keyword_at(word).filter(|next| next.role != keyword.role) else {
                    return rest;
                };
                self.frame.statements -= 1;
                return self.keyword_statement(start, word, keyword);
            }
            role => {
                self.current.declares_members = role == Word::Members;
                self.current.has_clauses = role == Word::Clauses;
                None
            }
        };
        self.inside = header_end.is_none();
        header_end.unwrap_or(after)
    }

    /// Counts a preprocessor line, unless it only ends or divides a conditional.
    #[inline(always)]
    pub fn directive(&mut self, at: usize) -> usize {
        let name = self.text[at + 1..].trim_ascii_start();
        if !matches!(name, [b'e', b'n', b'd', ..] | [b'e', b'l', b's', b'e', ..]) {
            self.marks.start(at);
        }
        self.marks.spliced_line_end(at, self.text.len())
    }

    /// The end of the string at `at`, if it is a whole statement and so documentation.
    fn docstring_end(&self, at: usize) -> Option<usize> {
        let length = self.text.len();
        let mut prefixes = self.tables.grammar.docstrings.iter();
        let prefix = prefixes
            .find(|prefix| begins(&self.text[at..], prefix) && self.marks.is_opaque(at + prefix.len()))?;
        let end = self.marks.next(at + prefix.len(), length, |block| !block.opaque);
        let next = self.marks.next(end, length, |block| block.code | block.newline);
        // Julia's last expression in a block is its value.
        let ends_block = self
            .keyword_at(self.marks.next_code(next, length))
            .is_some_and(|keyword| matches!(keyword.role, Word::Opener | Word::Leader | Word::Closer));
        (next == length || (self.text[next] == b'\n' && !ends_block)).then_some(end)
    }

    /// Counts attributes or decorators and what they apply to as one statement.
    fn attributes(&mut self, start: usize) -> usize {
        let length = self.text.len();
        let mut at = start;
        while at < length && self.text[at] == self.text[start] {
            let is_name = |byte: &&u8| is_word(**byte) || b".:!".contains(byte);
            let mut end = at + 1 + self.text[at + 1..].iter().take_while(is_name).count();
            if end < length && b"([".contains(&self.text[end]) {
                let Some(closed) = self.past_brackets(end) else { break };
                end = closed;
            }
            // Rust's `#![…]` applies to what is around it.
            if self.marks.byte(at + 1) == b'!' {
                self.marks.start(start);
                return end;
            }
            at = self.marks.next_code(end, length);
        }
        self.statement(start, at)
    }

    /// After `function`, opens a block where the parameters end.
    pub fn function(&mut self, after: usize) -> usize {
        let is_name = |byte: &&u8| is_word(**byte) || b" .:".contains(byte);
        let open = after + self.text[after..].iter().take_while(is_name).count();
        let end = (self.text.get(open) == Some(&b'(')).then(|| self.past_parentheses(open)).flatten();
        end.map_or(open, |end| self.open_words(end))
    }

    /// Where statements start in a block that opens at `at`: past any `|parameters|`.
    pub fn past_parameters(&self, at: usize) -> usize {
        if !self.tables.grammar.piped_parameters {
            return at;
        }
        let open = self.marks.next_code(at, self.text.len());
        let Some(rest) = self.text[open..].strip_prefix(b"|") else { return at };
        memchr::memchr(b'|', rest).map_or(at, |close| open + close + 2)
    }

    /// Follows brackets from `from` until `verdict` accepts or refuses a byte, given the depth after it.
    #[inline]
    fn look_ahead(
        &mut self,
        stops: &ByteSet,
        from: usize,
        verdict: impl Fn(&Self, usize, usize) -> Option<bool>,
    ) -> Option<usize> {
        if from < self.searched {
            return None;
        }
        let end = self.text.len().min(from + REACH);
        let mut finder = Finder::<2>::new(stops);
        let mut depth = 0_usize;
        let mut at = finder.next(self.marks, from, end);
        while at < end {
            match self.text[at] {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' if depth == 0 => break,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            match verdict(self, at, depth) {
                Some(true) => return Some(at + 1),
                Some(false) => break,
                None => at = finder.next(self.marks, at + 1, end),
            }
        }
        self.searched = at;
        None
    }

    fn past_parentheses(&mut self, open: usize) -> Option<usize> {
        self.look_ahead(&self.tables.parentheses, open, |_, _, depth| (depth == 0).then_some(true))
    }

    fn past_brackets(&mut self, open: usize) -> Option<usize> {
        self.look_ahead(&self.tables.punctuation, open, |_, _, depth| (depth == 0).then_some(true))
    }

    /// The position past the colon that ends a label or a header.
    fn past_colon(&mut self, from: usize) -> Option<usize> {
        self.look_ahead(&self.tables.punctuation, from, |walker, at, depth| {
            let (before, after) = (walker.marks.byte_before(at), walker.marks.byte(at + 1));
            match walker.text[at] {
                b'{' if !matches!(walker.tables.grammar.literals, Literals::Always) => Some(false),
                _ if depth > 0 => None,
                b':' if before != b':' && after != b':' && after != b'=' => {
                    Some(first_word(&walker.text[walker.marks.next_code(from, at)..]) != b"lambda")
                }
                b';' => Some(false),
                b'\n' if walker.tables.ends_at_newline && !walker.follows_operator(at) => Some(false),
                _ => None,
            }
        })
    }
}
