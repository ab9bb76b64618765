//! Where each kind of string ends.

use super::{Lexer, MAX_DEPTH};
use crate::count::language::lexicon::Quote;
use crate::count::scan::tokens::{begins, find, first_word, is_among, is_word, last_word, past};

/// The longest escape in a character literal is `\u{10FFFF}`.
const MAX_ESCAPE: usize = 10;

/// C++ allows a raw string's tag 16 characters.
const MAX_TAG: usize = 16;

/// Words that a value follows.
const VALUE_KEYWORDS: &str =
    "select is like ilike default when then else return execute perform raise notice warning exception";

/// The other bracket of a pair, or else the same byte.
fn closer_of(opener: u8) -> u8 {
    b"([{<".iter().position(|&bracket| bracket == opener).map_or(opener, |pair| b")]}>"[pair])
}

fn run_of(byte: u8, bytes: impl Iterator<Item = u8>) -> usize {
    bytes.take_while(|&next| next == byte).count()
}

impl Lexer<'_, '_> {
    /// Marks the string that opens at `at`, and the code in its holes. Returns its end.
    pub(super) fn quote(&mut self, at: usize, inside: usize, quote: &Quote) -> usize {
        let (mut piece, mut next, mut doubtful) = (at, inside, quote.doubtful);
        let end = loop {
            let Some(stop) = self.next_in_string(next, quote) else { break self.text.len() };
            let rest = &self.text[stop..];
            next = stop + 1;
            if !quote.hole.is_empty() && begins(rest, quote.hole) {
                let bracket = stop + quote.hole.len() - 1;
                if quote.hole == "{" {
                    next = self.field_end(bracket).unwrap_or(next);
                } else if let Some(after) = self.nested(bracket) {
                    self.marks.string(piece..bracket + 1);
                    self.marks.hide(bracket..after);
                    (piece, next) = (after - 1, after);
                }
            } else if Some(rest[0]) == quote.escape {
                if doubtful && begins(&rest[1..], quote.close) {
                    // `'C:\'` closes here. `'it\'s'` cannot, which shows that its dialect has escapes.
                    doubtful = !rest.get(1 + quote.close.len()).is_some_and(|&byte| is_word(byte));
                    if doubtful {
                        continue;
                    }
                }
                next = stop + if rest[1..].starts_with(b"\r\n") { 3 } else { 2 };
            } else if begins(rest, quote.close) {
                next = stop + quote.close.len();
                if !self.text.get(next).is_some_and(|byte| quote.unless_before.as_bytes().contains(byte)) {
                    // Where nothing escapes, quotes before the closing three are part of the string.
                    let is_greedy = quote.close == "\"\"\"" && quote.escape.is_none();
                    break next + if is_greedy { run_of(b'"', self.text[next..].iter().copied()) } else { 0 };
                }
                next += if self.text[next] == b'\\' { 2 } else { 1 };
            } else if rest[0] == b'\n' && !quote.multiline {
                break stop;
            }
        };
        self.marks.string(piece..end);
        end
    }

    #[inline]
    fn next_in_string(&self, from: usize, quote: &Quote) -> Option<usize> {
        let rest = self.text.get(from..)?;
        let close = quote.close.as_bytes()[0];
        let escape = quote.escape.unwrap_or(close);
        let found = match (quote.hole.bytes().next(), quote.multiline) {
            (None, false) => memchr::memchr3(close, escape, b'\n', rest),
            (hole, true) => memchr::memchr3(close, escape, hole.unwrap_or(close), rest),
            (Some(hole), false) => rest.iter().position(|byte| [close, escape, hole, b'\n'].contains(byte)),
        };
        found.map(|found| from + found)
    }

    /// The end of a format field, or of a doubled brace. It is not read as code: `#` in `{n:#x}` is no comment.
    fn field_end(&mut self, open: usize) -> Option<usize> {
        if self.marks.byte(open + 1) == b'{' {
            return Some(open + 2);
        }
        self.attempt(|lexer| {
            let (mut depth, mut quote) = (0_usize, None);
            for (at, &byte) in lexer.text.iter().enumerate().skip(open) {
                match (byte, quote) {
                    (b'\n', Some(_)) => return None,
                    (_, Some(close)) => {
                        quote = quote.filter(|_| byte != close || lexer.text[at - 1] == b'\\')
                    }
                    (b'"' | b'\'', None) => quote = Some(byte),
                    (b'{', None) => depth += 1,
                    (b'}', None) if depth == 1 => return Some(at + 1),
                    (b'}', None) => depth -= 1,
                    _ => {}
                }
            }
            None
        })
    }

    pub(super) fn character_end(&self, inside: usize) -> Option<usize> {
        let rest = &self.text[inside..];
        let length = match *rest.first()? {
            b'\\' => 2 + rest.iter().skip(2).take(MAX_ESCAPE).position(|byte| b"'\n".contains(byte))?,
            b'\n' => return None,
            // The leading ones of a UTF-8 sequence give its length.
            first => first.leading_ones().max(1) as usize,
        };
        (rest.get(length) == Some(&b'\'')).then_some(inside + length + 1)
    }

    pub(super) fn hash_fenced_end(&self, at: usize, quotes: &str) -> usize {
        let hashes = run_of(b'#', self.text[..at].iter().rev().copied());
        let mut end = past(self.text, at + quotes.len(), quotes.as_bytes());
        while end < self.text.len() && run_of(b'#', self.text[end..].iter().copied().take(hashes)) < hashes {
            end = past(self.text, end + 1 - quotes.len(), quotes.as_bytes());
        }
        self.text.len().min(end + hashes)
    }

    pub(super) fn quote_fenced_end(&self, at: usize) -> usize {
        let quotes_at = |at: usize| run_of(b'"', self.text[at..].iter().copied());
        let fence = quotes_at(at);
        let mut end = at + fence;
        while let Some(found) = memchr::memchr(b'"', &self.text[end..]) {
            let run = quotes_at(end + found);
            end += found + run;
            if run >= fence {
                return end;
            }
        }
        self.text.len()
    }

    pub(super) fn tagged_end(&self, inside: usize) -> Option<usize> {
        let length = self.text[inside..].iter().take(MAX_TAG + 1).position(|&byte| byte == b'(')?;
        let close = [b")", &self.text[inside..inside + length], b"\""].concat();
        Some(past(self.text, inside + length + 1, &close))
    }

    pub(super) fn dash_fenced_end(&self, at: usize) -> Option<usize> {
        let bracket = at + 1 + run_of(b'-', self.text[at + 1..].iter().copied());
        let pair = b"([{".iter().position(|opener| Some(opener) == self.text.get(bracket))?;
        let close = [&b")]}"[pair..=pair], &self.text[at + 1..bracket], &self.text[at..=at]].concat();
        Some(past(self.text, bracket + 1, &close))
    }

    pub(super) fn bracketed_end(&self, inside: usize) -> Option<usize> {
        Some(past(self.text, inside + 1, &[closer_of(*self.text.get(inside)?), b'\'']))
    }

    pub(super) fn long_bracket_end(&self, inside: usize) -> Option<usize> {
        let level = run_of(b'=', self.text[inside..].iter().copied());
        (self.text.get(inside + level) == Some(&b'[')).then(|| {
            past(self.text, inside + level + 1, &[b"]", &self.text[inside..inside + level], b"]"].concat())
        })
    }

    /// Marks `%w(…)`, `~r/…/` or `s/…/…/`.
    pub(super) fn delimited(&mut self, at: usize, inside: usize, parts: u8) -> Option<usize> {
        let skip = |from: usize, test: fn(&u8) -> bool| {
            from + self.text[from..].iter().take_while(|byte| test(byte)).count()
        };
        let is_named = is_word(self.text[at]);
        let open =
            if is_named { skip(inside, |&byte| byte == b' ') } else { skip(inside, u8::is_ascii_alphabetic) };
        let delimiter = *self.text.get(open).filter(|byte| byte.is_ascii_punctuation())?;
        let is_other = match self.text[at] {
            b'~' => open == inside,
            b'%' => open > inside + 1,
            _ => delimiter == b'#' && open > inside,
        };
        if is_other || b"=,;)]}>_.".contains(&delimiter) {
            return None;
        }
        if let Some(triple) = ["\"\"\"", "'''"].into_iter().find(|triple| begins(&self.text[open..], triple))
        {
            return self.string(at..past(self.text, open + 3, triple.as_bytes()));
        }
        let end = self.attempt(|lexer| {
            let first = lexer.delimited_end(open)?;
            match parts {
                1 => Some(first),
                _ if lexer.text[first - 1] == delimiter => lexer.delimited_end(first - 1),
                _ => lexer.delimited_end(lexer.marks.next_code(first, lexer.text.len())),
            }
        })?;
        self.string(at..end)
    }

    pub(super) fn delimited_end(&self, open: usize) -> Option<usize> {
        let opener = *self.text.get(open)?;
        let closer = closer_of(opener);
        let (mut at, mut depth) = (open + 1, 1_usize);
        while depth > 0 {
            at += memchr::memchr3(opener, closer, b'\\', self.text.get(at..)?)?;
            match self.text[at] {
                byte if byte == closer => depth -= 1,
                b'\\' => at += 1,
                _ => depth += 1,
            }
            at += 1;
        }
        Some(at)
    }

    /// Marks a regular expression. In one that keeps to a line, a `/` inside `[…]` closes nothing.
    pub(super) fn regex(&mut self, at: usize, multiline: bool) -> Option<usize> {
        let end = self.attempt(|lexer| {
            if multiline {
                return lexer.delimited_end(at);
            }
            let (mut next, mut in_class) = (at + 1, false);
            loop {
                match *lexer.text.get(next)? {
                    b'\n' => return None,
                    b'/' if !in_class => return Some(next + 1),
                    b'\\' => next += 1,
                    byte @ (b'[' | b']') => in_class = byte == b'[',
                    _ => {}
                }
                next += 1;
            }
        })?;
        self.string(at..end)
    }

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
