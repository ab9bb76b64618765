//! The walk over a language of separators, brackets and keywords, and where its statements end.
//!
//! Between statements the walker looks at the next token. Inside one it jumps to the next
//! separator, bracket or block keyword.

use super::keywords::{Keyword, Keywords};
use crate::count::language::grammar::{Body, Grammar, Literals, Word};
use crate::count::scan::finder::{ByteSet, Finder};
use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{Tokens, begins, first_word, is_word, last_word};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// A grammar, ready to be searched.
pub struct Tables {
    grammar: &'static Grammar,
    keywords: Keywords,
    trailing: Tokens,
    leading: Tokens,
    before_literal: Tokens,
    ends_at_newline: bool,
    /// Whether commas part the members of declarations.
    has_members: bool,
    stops: ByteSet,
    parentheses: ByteSet,
    punctuation: ByteSet,
}

impl Tables {
    pub fn new(grammar: &'static Grammar) -> Self {
        let keywords = Keywords::new(grammar);
        let has_members =
            grammar.arms || grammar.members || grammar.words.iter().any(|(role, _)| *role == Word::Members);
        let when = |wanted: bool, bytes: &'static str| if wanted { bytes } else { "" };
        let stops = [
            "{}",
            grammar.separators,
            grammar.brackets,
            when(grammar.directive == Some(b'#'), "#"),
            when(has_members, ","),
            when(grammar.arms, "<>"),
        ];
        let before_literal = if let Literals::After(tokens) = grammar.literals { tokens } else { &[] };
        Self {
            grammar,
            trailing: Tokens::new(grammar.trailing, grammar.ignore_case),
            leading: Tokens::new(grammar.leading, grammar.ignore_case),
            before_literal: Tokens::new(before_literal, false),
            ends_at_newline: grammar.separators.contains('\n'),
            has_members,
            stops: ByteSet::new(stops.concat().bytes().chain(keywords.first_bytes())),
            parentheses: ByteSet::new(*b"()"),
            punctuation: ByteSet::new(*b"()[]{}:;\n"),
            keywords,
        }
    }
}

/// What a pair of brackets holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Holds {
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
struct Frame {
    closer: u8,
    holds: Holds,
    /// Whether a formatter may drop the braces if they hold one statement: Rust's arms and closures.
    is_optional: bool,
    /// The statements directly inside, and where the last starts.
    statements: usize,
    last: usize,
}

impl Frame {
    fn new(closer: u8, holds: Holds) -> Self {
        Self { closer, holds, is_optional: false, statements: 0, last: 0 }
    }

    #[inline]
    fn is_live(&self) -> bool {
        self.holds != Holds::Value
    }
}

/// Brackets nested deeper than this take the place of the innermost, which bounds the memory.
const MAX_DEPTH: usize = 4096;

/// The longest attribute that is skipped to see whether a field follows, in bytes.
const MAX_ATTRIBUTE: usize = 128;

/// How far ahead the end of a condition, label or attribute is sought, in bytes.
const REACH: usize = 1 << 14;

/// What is known of the statement being read.
#[derive(Debug, Clone, Copy, Default)]
struct Current {
    /// Where it starts, if it was counted and has had no block yet.
    start: Option<usize>,
    /// Whether the next bracket holds members.
    declares_members: bool,
    /// Whether semicolons part its clauses rather than end it.
    has_clauses: bool,
    /// The body that a keyword is yet to open.
    awaits: Option<Body>,
    /// Open `<` of generic arguments, inside which a comma parts no members.
    angles: u32,
}

struct Walker<'m, 't> {
    marks: &'m mut Marks<'t>,
    tables: &'static Tables,
    /// The text up to the end of the stretch being read.
    text: &'t [u8],
    /// The start of that stretch.
    floor: usize,
    /// Whether the next token goes on with a statement, rather than starting one.
    inside: bool,
    current: Current,
    frame: Frame,
    outer: Vec<Frame>,
    /// How far a failed look ahead read. None starts before here, which keeps the time linear.
    searched: usize,
}

/// Marks the statements in `bytes`.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, tables: &'static Tables) {
    let mut walker = Walker {
        text: &marks.text[..bytes.end],
        marks,
        tables,
        floor: bytes.start,
        inside: false,
        current: Current::default(),
        frame: Frame::new(0, Holds::Statements),
        outer: Vec::new(),
        searched: 0,
    };
    // Newer processors shift and scan bits in fewer steps.
    dispatch!(Level::new(), _ => walker.walk());
}

impl Walker<'_, '_> {
    #[inline(always)]
    fn walk(&mut self) {
        let end = self.text.len();
        let mut stops: Finder = Finder::new(&self.tables.stops);
        let mut at = self.floor;
        loop {
            while !self.inside {
                at = self.marks.next_code(at, end);
                if at >= end {
                    return;
                }
                at = self.head(at);
            }
            at = stops.next(self.marks, at, end);
            if at >= end {
                return;
            }
            at = self.stop(at);
        }
    }

    /// Acts on the separator, bracket or keyword at `at`, and returns where to go on.
    #[inline(always)]
    fn stop(&mut self, at: usize) -> usize {
        // By far the commonest, and a test is predicted better than a jump through a table.
        if self.text[at] == b';' {
            self.semicolon();
            return at + 1;
        }
        self.rarer_stop(at)
    }

    #[inline(always)]
    fn rarer_stop(&mut self, at: usize) -> usize {
        match self.text[at] {
            b'\n' => return self.newline(at),
            b'{' => return self.open_brace(at),
            b'}' => self.close_brace(at),
            b'[' if self.tables.grammar.square_blocks => return self.open_block(at, Holds::Statements),
            b']' if self.tables.grammar.square_blocks => self.close_brace(at),
            b'(' | b'[' => self.open_bracket(at),
            b')' | b']' => self.close_bracket(at),
            b',' if self.tables.has_members => {
                self.inside = self.frame.holds != Holds::Members || self.current.angles > 0
            }
            b'.' | b':' if self.marks.has(at + 1, |block| block.code) => {}
            b',' | b'.' | b':' => self.inside = !self.frame.is_live(),
            b'<' | b'>' => self.angle(at),
            b'#' if self.marks.starts_line(at) => return self.directive(at),
            b'#' => {}
            _ => return self.inner_word(at),
        }
        at + 1
    }

    #[inline]
    fn semicolon(&mut self) {
        // Where parentheses are not followed, a semicolon shows that a brace was a block after all.
        if self.tables.grammar.brackets.is_empty() {
            self.frame.holds = Holds::Statements;
        }
        self.inside = !self.frame.is_live() || self.current.has_clauses;
    }

    fn newline(&mut self, at: usize) -> usize {
        if !self.frame.is_live() {
            // A name at the margin after a blank line: a bracket was left open, and must not swallow the file.
            let after_blank = matches!(self.text[..at], [.., b'\n'] | [.., b'\n', b'\r']);
            if after_blank && self.marks.byte(at + 1).is_ascii_alphabetic() {
                self.frame.holds = Holds::Statements;
                self.inside = false;
            }
            return at + 1;
        }
        let next = self.marks.next_code(at + 1, self.text.len());
        let is_marked = |column| next < self.text.len() && next - self.marks.line_start(next) == column;
        self.inside = self.follows_operator(at)
            || (!self.marks.is_opaque(next) && self.tables.leading.start(&self.text[next..]))
            || self.tables.grammar.continuation_column.is_some_and(is_marked);
        next
    }

    /// Whether the code before `at` ends in a token that needs more.
    fn follows_operator(&self, at: usize) -> bool {
        self.marks.previous_code(self.floor, at).is_some_and(|last| {
            let before = &self.text[..=last];
            let is_step =
                matches!(before, [.., operand, b'+', b'+'] | [.., operand, b'-', b'-'] if *operand > b' ');
            self.tables.trailing.end(before) && !is_step && !self.marks.is_opaque(last)
        })
    }

    fn angle(&mut self, at: usize) {
        let before = self.marks.byte_before(at);
        match (before, self.text[at]) {
            (b'=', b'>') if self.frame.is_live() => {
                self.frame.holds = Holds::Members;
                self.current.angles = 0;
            }
            (b'-', b'>') => {}
            (_, b'>') => self.current.angles = self.current.angles.saturating_sub(1),
            _ => {
                self.current.angles =
                    self.current.angles.saturating_add(u32::from(is_word(before) || before == b':'))
            }
        }
    }

    /// Acts on a word in the middle of a statement.
    fn inner_word(&mut self, at: usize) -> usize {
        let before = self.marks.byte_before(at);
        let is_name = is_word(before) || b".:@$-".contains(&before);
        let Some(keyword) = self.keyword_at(at).filter(|_| !is_name) else { return at + 1 };
        let after = at + keyword.text.len();
        match keyword.role {
            Word::Opener => return self.open_words(after),
            Word::Function => return self.function(after),
            Word::Opens(body) if self.current.awaits == Some(body) && self.frame.is_live() => {
                return self.open_words(after);
            }
            Word::Head(Body::Routine) => self.current.awaits = Some(Body::Routine),
            Word::Closer => self.close_words(after),
            Word::Members => self.current.declares_members = true,
            Word::Leader if !self.follows_operator(at) => {
                self.marks.start(at);
                self.current.declares_members = false;
            }
            _ => {}
        }
        after
    }
}

/// The first token after a statement: whether it starts another, and what kind.
impl Walker<'_, '_> {
    /// Acts on the token at `at`, and returns where to go on.
    #[inline(always)]
    fn head(&mut self, at: usize) -> usize {
        let grammar = self.tables.grammar;
        let byte = self.text[at];
        if Some(byte) == grammar.directive {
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
            // What runs a block of SQL.
            b'/' if matches!(self.marks.byte(at + 1), b'\n' | b'\r' | 0) => at + 1,
            b'%' if grammar.macro_calls => self.macro_call(at),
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
        (self.frame.statements, self.frame.last) = (self.frame.statements + 1, start);
        self.inside = true;
    }

    /// The keyword at `at`, unless it is used as a name, as in `do:` or `do-this`.
    #[inline(always)]
    fn keyword_at(&self, at: usize) -> Option<&'static Keyword> {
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
            Word::Silent | Word::Opens(_) => return after,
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
                self.current.awaits = if let Word::Head(body) = role { Some(body) } else { None };
                None
            }
        };
        self.inside = header_end.is_none();
        header_end.unwrap_or(after)
    }

    /// Counts a statement that starts with `%`. A call ends with its arguments.
    fn macro_call(&mut self, at: usize) -> usize {
        let open = at + 1 + first_word(&self.text[at + 1..]).len();
        let is_call = self.text.get(open) == Some(&b'(') && self.keyword_at(at).is_none();
        let Some(end) = is_call.then(|| self.past_parentheses(open)).flatten() else {
            return self.statement(at, at);
        };
        self.marks.start(at);
        end
    }

    /// Counts a preprocessor line, unless it only ends or divides a conditional.
    #[inline(always)]
    fn directive(&mut self, at: usize) -> usize {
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
                let is_closed = |_: &Self, _, depth| (depth == 0).then_some(true);
                let Some(closed) = self.look_ahead(&self.tables.punctuation, end, is_closed) else { break };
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
    fn function(&mut self, after: usize) -> usize {
        let is_name = |byte: &&u8| is_word(**byte) || b" .:".contains(byte);
        let open = after + self.text[after..].iter().take_while(is_name).count();
        let end = (self.text.get(open) == Some(&b'(')).then(|| self.past_parentheses(open)).flatten();
        end.map_or(open, |end| self.open_words(end))
    }

    /// Where statements start in a block that opens at `at`: past any `|parameters|`.
    fn past_parameters(&self, at: usize) -> usize {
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

/// Brackets and block keywords: which of them hold statements, and what goes on after they close.
impl Walker<'_, '_> {
    #[inline]
    fn push(&mut self, frame: Frame) {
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

    fn open_bracket(&mut self, at: usize) {
        let closer = if self.text[at] == b'(' { b')' } else { b']' };
        // SQL's columns are in parentheses. A language with arms has its members in braces.
        let holds_members =
            closer == b')' && !self.tables.grammar.arms && std::mem::take(&mut self.current.declares_members);
        self.push(Frame::new(closer, if holds_members { Holds::Members } else { Holds::Value }));
    }

    /// A closer with no opener ends a pattern of a shell's `case`.
    fn close_bracket(&mut self, at: usize) {
        if self.frame.closer == self.text[at] {
            self.pop();
        } else if self.tables.ends_at_newline && self.text[at] == b')' {
            self.inside = !self.frame.is_live();
        }
    }

    fn open_brace(&mut self, at: usize) -> usize {
        if std::mem::take(&mut self.current.declares_members) {
            return self.open_block(at, Holds::Members);
        }
        let last = self.marks.previous_code(self.floor, at).unwrap_or(at);
        if self.is_literal(last, at) {
            self.push(Frame::new(b'}', Holds::Value));
            return at + 1;
        }
        let next =
            self.open_block(at, if self.tables.grammar.members { Holds::Members } else { Holds::Statements });
        self.frame.is_optional =
            self.tables.grammar.arms && matches!(self.text[..=last], [.., b'=', b'>'] | [.., b'|']);
        next
    }

    fn open_block(&mut self, at: usize, holds: Holds) -> usize {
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

    fn close_brace(&mut self, at: usize) {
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
    fn open_words(&mut self, after: usize) -> usize {
        if !self.frame.is_live() {
            self.frame.holds = Holds::WordBlock;
        }
        self.inside = false;
        self.past_parameters(after)
    }

    /// A keyword that ends at `after` has closed a block. A comma after it returns to the value around.
    fn close_words(&mut self, after: usize) {
        if self.frame.holds == Holds::WordBlock
            && self.marks.byte(self.marks.next_code(after, self.text.len())) == b','
        {
            self.frame.holds = Holds::Value;
        }
        self.inside = true;
    }
}
