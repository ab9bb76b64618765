//! Marking comments and strings, by a language's rules.

mod comments;
mod documents;
mod elements;
mod places;
mod strings;

use super::finder::Finder;
use super::marks::Marks;
use super::syntax::Syntax;
use super::tokens::begins;
use crate::count::language::lexicon::{Rule, Token};
use std::ops::Range;

/// Code nested in strings or elements deeper than this is read as their text, which bounds the stack.
const MAX_DEPTH: u32 = 64;

/// A search for a closer that fails may have read the whole text. They stop once they could have read
/// this many bytes, or after [`MIN_FAILURES`] if that is later, which keeps the time linear.
const SEARCH_BUDGET: usize = 1 << 24;
const MIN_FAILURES: usize = 8;

struct Lexer<'m, 't> {
    marks: &'m mut Marks<'t>,
    syntax: &'static Syntax,
    /// The text up to the end of the stretch being read.
    text: &'t [u8],
    /// The start of that stretch.
    start: usize,
    depth: u32,
    /// From `(` to `)` of the outermost pairs matched so far, in order, so that none is read twice.
    parentheses: Vec<Range<usize>>,
}

/// Marks the comments and strings in `bytes`. Returns where the code ends: at an exit such as `?>`, if any.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, syntax: &'static Syntax) -> usize {
    Lexer::new(marks, &bytes, syntax).code(bytes.start, None)
}

/// The same, for code that an unmatched `}` ends.
pub fn mark_block(marks: &mut Marks, bytes: Range<usize>, syntax: &'static Syntax) -> usize {
    Lexer::new(marks, &bytes, syntax).code(bytes.start, Some(*b"{}"))
}

impl<'m, 't> Lexer<'m, 't> {
    fn new(marks: &'m mut Marks<'t>, bytes: &Range<usize>, syntax: &'static Syntax) -> Self {
        let text = &marks.text[..bytes.end];
        Self { marks, syntax, text, start: bytes.start, depth: 0, parentheses: Vec::new() }
    }

    /// Reads code from `from`, and returns the position of the unmatched closer of `brackets`, or the end.
    fn code(&mut self, from: usize, brackets: Option<[u8; 2]>) -> usize {
        let (syntax, end) = (self.syntax, self.text.len());
        let mut finder: Finder =
            Finder::new(if brackets.is_some() { &syntax.openers_and_brackets } else { &syntax.openers });
        let mut open = 0_usize;
        let mut at = finder.next(self.marks, from, end);
        while at < end {
            let byte = self.text[at];
            let mut next = None;
            for rule in syntax.rules(byte) {
                if begins(&self.text[at..], rule.open) && self.is_in_place(at, rule) {
                    if matches!(rule.token, Token::Exit) {
                        return at;
                    }
                    next = self.token(at, rule);
                    if next.is_some() {
                        break;
                    }
                }
            }
            match brackets {
                Some([opener, _]) if next.is_none() && byte == opener => open += 1,
                Some([_, closer]) if next.is_none() && byte == closer && open == 0 => return at,
                Some([_, closer]) if next.is_none() && byte == closer => open -= 1,
                _ => {}
            }
            at = finder.next(self.marks, next.unwrap_or(at + 1), end);
        }
        end
    }

    /// Reads the code after the bracket at `at`, and returns the position past its closer.
    fn nested(&mut self, at: usize) -> Option<usize> {
        if self.depth == MAX_DEPTH {
            return None;
        }
        self.depth += 1;
        let closer = self.code(at + 1, Some(if self.text[at] == b'(' { *b"()" } else { *b"{}" }));
        self.depth -= 1;
        Some(self.text.len().min(closer + 1))
    }

    /// Runs a search that may read far and find nothing.
    fn attempt<T>(&mut self, search: impl FnOnce(&Self) -> Option<T>) -> Option<T> {
        let allowed = MIN_FAILURES.max(SEARCH_BUDGET / self.text.len());
        let found = if self.marks.searches.failed < allowed { search(self) } else { None };
        self.marks.searches.failed += usize::from(found.is_none());
        found
    }

    /// Marks the token that opens at `at` and returns its end, or `None` if it turns out to be none.
    #[inline]
    fn token(&mut self, at: usize, rule: &Rule) -> Option<usize> {
        let inside = at + rule.open.len();
        let end = self.text.len();
        match rule.token {
            Token::Code | Token::Exit => Some(inside),
            Token::Escape => Some(self.escape(inside)),
            Token::LineComment => self.comment(self.margin(at, rule)..self.marks.line_end(at, end)),
            Token::SplicedComment => self.comment(at..self.marks.spliced_line_end(at, end)),
            Token::CommentUntil(close) => self.comment(at..self.line_end_or(inside, close)),
            Token::SequenceNumber(digits) => {
                let number = self.text.get(at..at + usize::from(digits))?;
                number.iter().all(u8::is_ascii_digit).then(|| self.comment(at..at + number.len()))?
            }
            Token::IndentedComment => self.comment(at..self.indented_end(at, at - self.marks.line_start(at))),
            Token::BlockComment { close, nested } => {
                self.comment(at..self.block_end(inside, rule.open, close, nested))
            }
            Token::CommentWithStrings => {
                let end = self.comment_with_strings_end(inside);
                self.comment(at..end)
            }
            Token::CommentLines(close) => self.comment(at..self.lines_end(inside, close)),
            Token::Quote(ref quote) => Some(self.quote(at, inside, quote)),
            Token::Character => self.string(at..self.character_end(inside)?),
            Token::HashFenced => self.string(at..self.hash_fenced_end(at, rule.open)),
            Token::QuoteFenced => self.string(at..self.quote_fenced_end(at)),
            Token::Tagged => self.string(at..self.tagged_end(inside)?),
            Token::DashFenced => self.string(at..self.dash_fenced_end(at)?),
            Token::Bracketed => self.string(at..self.bracketed_end(inside)?),
            Token::DollarQuoted => self.dollar_quoted(at),
            Token::LongBracket { comment: true } => self.comment(at..self.long_bracket_end(inside)?),
            Token::LongBracket { comment: false } => self.string(at..self.long_bracket_end(inside)?),
            Token::Delimited(parts) => self.delimited(at, inside, parts),
            Token::Heredoc { spaced } => self.heredoc(inside, spaced),
            Token::BlockScalar => self.block_scalar(at),
            Token::Regex { multiline } => self.regex(at, multiline),
            Token::Element => self.element(at),
        }
    }

    #[inline]
    fn comment(&mut self, bytes: Range<usize>) -> Option<usize> {
        self.marks.comment(bytes.clone());
        Some(bytes.end)
    }

    #[inline]
    fn string(&mut self, bytes: Range<usize>) -> Option<usize> {
        self.marks.string(bytes.clone());
        Some(bytes.end)
    }

    /// Hides the escaped character at `at`, so that `\(` and `$"` open nothing.
    fn escape(&mut self, at: usize) -> usize {
        match self.text[at..] {
            [b'{', ..] if self.text[at - 1] == b'$' => at,
            [b'\\', _, ..] if self.text[at - 1] != b'\\' => {
                self.marks.hide(at..at + 2);
                at + 2
            }
            [byte, ..] if byte.is_ascii_punctuation() => {
                self.marks.hide(at..at + 1);
                at + 1
            }
            _ => at,
        }
    }
}
