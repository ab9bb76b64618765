//! The walk over a language of separators, brackets and keywords, and where its statements end.
//!
//! Between statements the walker looks at the next token (`heads`). Inside one it jumps to the next
//! separator, bracket (`brackets`) or block keyword.

use super::brackets::{Frame, Holds};
use super::keywords::Keywords;
use crate::count::language::grammar::{Grammar, Literals, Word};
use crate::count::scan::finder::{ByteSet, Finder};
use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{Tokens, is_word};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// A grammar, ready to be searched.
pub struct Tables {
    pub(super) grammar: &'static Grammar,
    pub(super) keywords: Keywords,
    pub(super) trailing: Tokens,
    pub(super) leading: Tokens,
    pub(super) before_literal: Tokens,
    pub(super) ends_at_newline: bool,
    /// Whether commas part the members of declarations.
    has_members: bool,
    stops: ByteSet,
    pub(super) parentheses: ByteSet,
    pub(super) punctuation: ByteSet,
}

impl Tables {
    pub fn new(grammar: &'static Grammar) -> Self {
        let keywords = Keywords::new(grammar);
        let has_members = grammar.arms || grammar.words.iter().any(|(role, _)| *role == Word::Members);
        let when = |wanted: bool, bytes: &'static str| if wanted { bytes } else { "" };
        let stops = [
            "{}",
            grammar.separators,
            grammar.brackets,
            when(grammar.directives, "#"),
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

/// What is known of the statement being read.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Current {
    /// Where it starts, if it was counted and has had no block yet.
    pub start: Option<usize>,
    /// Whether the next bracket holds members.
    pub declares_members: bool,
    /// Whether semicolons part its clauses rather than end it.
    pub has_clauses: bool,
    /// Open `<` of generic arguments, inside which a comma parts no members.
    pub angles: u32,
}

pub(super) struct Walker<'m, 't> {
    pub marks: &'m mut Marks<'t>,
    pub tables: &'static Tables,
    /// The text up to the end of the stretch being read.
    pub text: &'t [u8],
    /// The start of that stretch.
    pub floor: usize,
    /// Whether the next token goes on with a statement, rather than starting one.
    pub inside: bool,
    pub current: Current,
    pub frame: Frame,
    pub outer: Vec<Frame>,
    /// How far a failed look ahead read. None starts before here, which keeps the time linear.
    pub searched: usize,
}

impl<'m, 't> Walker<'m, 't> {
    pub fn new(marks: &'m mut Marks<'t>, bytes: Range<usize>, tables: &'static Tables) -> Self {
        let text = &marks.text[..bytes.end];
        let (current, frame) = (Current::default(), Frame::new(0, Holds::Statements));
        Self {
            marks,
            tables,
            text,
            floor: bytes.start,
            inside: false,
            current,
            frame,
            outer: Vec::new(),
            searched: 0,
        }
    }

    pub fn run(mut self) {
        // Newer processors shift and scan bits in fewer steps.
        dispatch!(Level::new(), _ => self.walk());
    }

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
            b'.' if self.marks.has(at + 1, |block| block.code) => {}
            b',' | b'.' => self.inside = !self.frame.is_live(),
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
    pub fn follows_operator(&self, at: usize) -> bool {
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
