//! Cutting the code of a file into tokens.

use super::style::Style;
use crate::count::scan::Outline;
use std::ops::Range;

/// The sorts of token.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// A string with its delimiters.
    Text,
    Open,
    Close,
    /// Any other punctuation.
    Mark,
}

/// One token. Positions fit in 32 bits, since larger files are not read.
#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
    pub style: Style,
    /// Whether it is the first on its line.
    pub leads: bool,
    /// The scanner's statement at first, and then the unit that it belongs to.
    pub owner: u32,
    /// For a bracket, the index of the other of its pair. Else its own.
    pub partner: u32,
    /// What it means, or 0 if it is only layout.
    pub meaning: u64,
}

/// The tokens of a text.
#[derive(Debug, Default)]
pub struct Tokens {
    pub text: Vec<u8>,
    pub list: Vec<Token>,
}

impl Tokens {
    pub fn read(text: Vec<u8>, outline: &Outline) -> Self {
        let mut list = Vec::with_capacity(text.len() / 5);
        let (mut comments, mut strings) = (outline.comments.as_slice(), outline.strings.as_slice());
        let (mut at, mut leads) = (0, true);
        let (mut language, mut style) = (None, Style::Plain);
        for (index, statement) in outline.statements.iter().enumerate() {
            if language.replace(statement.language) != Some(statement.language) {
                style = Style::of(statement.language);
            }
            while at < statement.bytes.end.min(text.len()) {
                if text[at] <= b' ' || (style == Style::Prose && !is_letter(text[at])) {
                    leads |= text[at] == b'\n';
                    at += 1;
                    continue;
                }
                let (comment, string) = (upcoming(&mut comments, at), upcoming(&mut strings, at));
                if comment.start <= at || at < statement.bytes.start {
                    at = if comment.start <= at { comment.end } else { at + 1 };
                    continue;
                }
                let stop = comment.start.min(statement.bytes.end).min(text.len());
                let (kind, end) = if string.start <= at {
                    (Kind::Text, string.end.min(text.len()))
                } else {
                    next(&text[..stop.min(string.start)], at, style)
                };
                let (start, owner, partner) = (at as u32, index as u32, list.len() as u32);
                list.push(Token { start, end: end as u32, kind, style, leads, owner, partner, meaning: 0 });
                // A backslash carries the line on.
                if &text[at..end] == b"\\" && text.get(end).is_some_and(|byte| b"\r\n".contains(byte)) {
                    list.pop();
                    at = end + if text[end] == b'\r' { 2 } else { 1 };
                } else {
                    (at, leads) = (end, false);
                }
            }
        }
        Self { text, list }
    }

    /// The bytes of the token at `index`, or none if it is out of range.
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.list.get(index).map_or(&[], |token| &self.text[token.start as usize..token.end as usize])
    }

    pub fn before(&self, index: usize) -> &[u8] {
        self.bytes(index.wrapping_sub(1))
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.list.get(index).map(|token| token.kind)
    }

    /// The index after the token at `index`, and after all that it encloses.
    pub fn skip(&self, index: usize) -> usize {
        self.list.get(index).map_or(index, |token| index.max(token.partner as usize)) + 1
    }
}

/// The first span that ends after `at`. Earlier ones are dropped.
fn upcoming(spans: &mut &[Range<usize>], at: usize) -> Range<usize> {
    while let [first, rest @ ..] = spans {
        if first.end > at {
            return first.clone();
        }
        *spans = rest;
    }
    usize::MAX..usize::MAX
}

/// Whether the byte is part of a letter or digit of any script.
fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

fn is_word(byte: u8) -> bool {
    is_letter(byte) || matches!(byte, b'_' | b'$')
}

/// The kind and end of the token at `at`.
fn next(text: &[u8], at: usize, style: Style) -> (Kind, usize) {
    let rest = &text[at..];
    let follows_value = at > 0 && (is_word(text[at - 1]) || b".)]".contains(&text[at - 1]));
    let is_field = style == Style::Rust && text[..at].ends_with(b".") && !text[..at].ends_with(b"..");
    match rest {
        _ if style == Style::Prose => {
            (Kind::Word, at + rest.iter().take_while(|&&byte| is_letter(byte)).count())
        }
        // Rust's `a?.0.1` is a chain, which may be broken before each dot.
        [b'?', ..] | [b'.', b'0'..=b'9', ..] if style == Style::Rust => (Kind::Mark, at + 1),
        [b'0'..=b'9', ..] if is_field => {
            (Kind::Number, at + rest.iter().take_while(|byte| byte.is_ascii_digit()).count())
        }
        [b'0'..=b'9', ..] => (Kind::Number, at + number_length(rest)),
        [b'.', b'0'..=b'9', ..] if !follows_value => (Kind::Number, at + number_length(rest)),
        [first, ..] if is_word(*first) => {
            (Kind::Word, at + rest.iter().take_while(|&&byte| is_word(byte)).count())
        }
        [b'(' | b'[' | b'{', ..] => (Kind::Open, at + 1),
        [b')' | b']' | b'}', ..] => (Kind::Close, at + 1),
        _ => (Kind::Mark, at + mark_length(rest)),
    }
}

fn number_length(text: &[u8]) -> usize {
    let belongs = |at: usize| match text[at..] {
        // Not a range, nor a method of a whole number.
        [b'.', after, ..] => after.is_ascii_digit() || (after != b'.' && !is_word(after)),
        [b'+' | b'-', b'0'..=b'9', ..] => {
            matches!(text[at - 1], b'e' | b'E')
                && text[..at - 1].iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.'))
        }
        _ => is_word(text[at]) || text[at] == b'.',
    };
    (1..text.len()).find(|&at| !belongs(at)).unwrap_or(text.len())
}

/// `>>` is left as two, since formatters join and part the ends of nested generics.
fn mark_length(text: &[u8]) -> usize {
    match text {
        [b'=' | b'!', b'=', b'=', ..] | [b'.', b'.', b'.', ..] => 3,
        [
            b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b':',
            b'=',
            ..,
        ]
        | [b'=' | b'-', b'>', ..]
        | [b'?', b'.', ..] => 2,
        [first, second, ..] if first == second && b"&|+-*/<?:.".contains(first) => 2,
        _ => 1,
    }
}
