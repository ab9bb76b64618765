//! A file as a tree of brackets, and how far each expression, statement and declaration in it extends.

use super::style::Style;
use super::tokens::{Kind, Tokens};
use crate::count::{Language, scan};
use std::ops::Range;

/// The words that declare the name after them.
const KEYWORDS: [&str; 16] = [
    "class",
    "def",
    "defmodule",
    "enum",
    "fn",
    "fun",
    "func",
    "function",
    "interface",
    "model",
    "object",
    "record",
    "service",
    "struct",
    "trait",
    "type",
];

/// The tokens of a file. All positions are indices of tokens.
#[derive(Debug)]
pub struct Tree {
    text: String,
    tokens: Tokens,
    /// The opening bracket around each token.
    around: Vec<Option<u32>>,
    /// Whether each of the scanner's statements is in an inline test.
    tests: Vec<bool>,
    breaks: Vec<usize>,
    /// The first bracket that has no partner.
    pub unpaired: Option<usize>,
}

/// A class, function or field.
#[derive(Debug, Clone)]
pub struct Declaration {
    /// From its first annotation to the end of its body.
    pub whole: Range<usize>,
    /// Where its body starts.
    pub body: usize,
    pub name: Option<usize>,
}

impl Tree {
    pub fn read(language: Language, text: String) -> Self {
        let outline = scan::outline(language, text.as_bytes());
        let tests = outline.statements.iter().map(|statement| statement.test).collect();
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let mut tokens = Tokens::read(text.into_bytes(), &outline);
        let text = String::from_utf8(std::mem::take(&mut tokens.text)).unwrap_or_default();
        let mut tree = Self { text, tokens, around: Vec::new(), tests, breaks, unpaired: None };
        tree.pair();
        tree
    }

    fn pair(&mut self) {
        let (mut open, mut unpaired) = (Vec::<u32>::new(), Vec::new());
        for at in 0..self.len() {
            if self.is(at, Kind::Close) {
                // A brace also ends what was left open in its block.
                while self.text(at) == "}"
                    && let Some(opener) = open.pop_if(|opener| self.text(*opener as usize) != "{")
                {
                    unpaired.push(opener as usize);
                }
                let fits = |opener: &mut u32| {
                    matches!(
                        (self.text(*opener as usize), self.text(at)),
                        ("(", ")") | ("[", "]") | ("{", "}")
                    )
                };
                match open.pop_if(fits) {
                    Some(opener) => {
                        self.tokens.list[at].partner = opener;
                        self.tokens.list[opener as usize].partner = at as u32;
                    }
                    None => unpaired.push(at),
                }
            }
            self.around.push(open.last().copied());
            open.extend(self.is(at, Kind::Open).then_some(at as u32));
        }
        // The text between JSX's tags may hold any bracket but a brace.
        let is_text = |at| {
            self.style(at) == Style::Script && !matches!(self.text(at), "{" | "}") && self.text.contains("</")
        };
        self.unpaired =
            unpaired.into_iter().chain(open.pop().map(|opener| opener as usize)).find(|&at| !is_text(at));
    }

    pub fn len(&self) -> usize {
        self.tokens.list.len()
    }

    /// The text of a token, or none if it is out of range.
    pub fn text(&self, at: usize) -> &str {
        let token = self.tokens.list.get(at);
        token.and_then(|token| self.text.get(token.start as usize..token.end as usize)).unwrap_or_default()
    }

    pub fn before(&self, at: usize) -> &str {
        self.text(at.wrapping_sub(1))
    }

    /// The text of a token, without the quotes of a string.
    pub fn unquoted(&self, at: usize) -> &str {
        let is_quote = |mark| matches!(mark, '"' | '\'' | '`');
        let mut text = self.text(at);
        // The code in `"a${b}c"` is tokens of its own.
        let goes_on = |&piece: &usize| {
            let is_rest = |&next: &usize| self.is(next, Kind::Text) && self.text(next).starts_with('}');
            (self.is(piece, Kind::Text) && self.text(piece).ends_with('{'))
                .then(|| (piece + 1..self.len()).find(is_rest))?
        };
        if let Some(last) = std::iter::successors(goes_on(&at), goes_on).last() {
            text = &self.text[self.tokens.list[at].start as usize..self.tokens.list[last].end as usize];
        }
        match text.find(is_quote) {
            Some(quote) => text[quote..].trim_end_matches('#').trim_matches(is_quote),
            None => text,
        }
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.tokens.kind(at) == Some(kind)
    }

    /// Whether the token is the first on its line.
    pub fn leads(&self, at: usize) -> bool {
        self.tokens.list.get(at).is_some_and(|token| token.leads)
    }

    pub fn is_in_test(&self, at: usize) -> bool {
        self.tests[self.tokens.list[at].owner as usize]
    }

    /// Its line, from 1.
    pub fn line(&self, at: usize) -> u64 {
        let start = self.tokens.list.get(at).map_or(0, |token| token.start as usize);
        self.breaks.partition_point(|&next| next < start) as u64 + 1
    }

    /// The position after a token, and after all that it encloses.
    pub fn skip(&self, at: usize) -> usize {
        self.tokens.skip(at)
    }

    /// The position before a token, or the opener of the brackets that end there.
    pub fn back(&self, at: usize) -> Option<usize> {
        let previous = at.checked_sub(1)?;
        Some(previous.min(self.tokens.list.get(previous)?.partner as usize))
    }

    /// The tokens of a range that are in no brackets of its own.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.skip(at)))
            .take_while(move |&at| at < range.end)
    }

    /// What the bracket at `opener` encloses.
    pub fn inside(&self, opener: usize) -> Range<usize> {
        opener + 1..(self.skip(opener) - 1).max(opener + 1)
    }

    /// The opening bracket around a token.
    pub fn around(&self, at: usize) -> Option<usize> {
        self.around.get(at)?.map(|opener| opener as usize)
    }

    pub fn is_keyword(&self, at: usize) -> bool {
        KEYWORDS.contains(&self.text(at)) && !self.is_dot(at.wrapping_sub(1)) && self.before(at) != ":"
    }

    /// Whether the token selects a member.
    pub fn is_dot(&self, at: usize) -> bool {
        matches!(self.text(at), "." | "::" | "->" | "?.")
    }

    fn style(&self, at: usize) -> Style {
        self.tokens.list.get(at).map_or(Style::Plain, |token| token.style)
    }

    /// Whether a line break before this token ends a statement.
    fn starts_statement(&self, at: usize) -> bool {
        self.leads(at)
            && !matches!(self.style(at), Style::Rust | Style::Braced | Style::Sql)
            && !matches!(
                self.before(at),
                "," | "=" | "." | "+" | "=>" | "->" | "|" | "extends" | "implements"
            )
            && !matches!(self.text(at), "." | "?." | "+" | "|" | "{" | "extends" | "implements")
    }

    /// Whether the statement that began at `start` has ended before `at`.
    pub fn has_ended(&self, start: usize, at: usize) -> bool {
        at >= self.len()
            || self.is(at, Kind::Close)
            || self.text(at) == ";"
            || (at > start && self.starts_statement(at))
    }

    pub fn statement_end(&self, start: usize) -> usize {
        self.level(start..usize::MAX).find(|&at| self.has_ended(start, at)).unwrap_or(start)
    }

    /// The first token of the statement, or of the item of a list, that a token is in.
    pub fn item_start(&self, mut at: usize) -> usize {
        let is_edge = |at| matches!(self.before(at), ";" | "," | "}" | "{" | "(" | "[");
        while !is_edge(at)
            && !self.starts_statement(at)
            && let Some(previous) = self.back(at)
        {
            at = previous;
        }
        at
    }

    /// The end of a statement with the lines that are indented under it, where indentation shows blocks.
    pub fn block_end(&self, start: usize) -> usize {
        let end = self.statement_end(start);
        if self.style(start).nests_by_brackets() || self.style(start) == Style::Sql {
            return end;
        }
        let indentation = |at: usize| {
            let line = self.breaks.get((self.line(at) as usize).wrapping_sub(2)).map_or(0, |end| end + 1);
            self.text[line..].bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
        };
        let own = indentation(start);
        let is_outside = |&at: &usize| self.is(at, Kind::Close) || (self.leads(at) && indentation(at) <= own);
        self.level(end..self.len()).find(is_outside).unwrap_or(self.len())
    }

    /// The parts of a range between its commas.
    pub fn items(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let commas = self.level(range.clone()).filter(|&at| self.text(at) == ",");
        let mut start = range.start;
        let parts = commas.chain([range.end]).map(|end| std::mem::replace(&mut start, end + 1)..end);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// The first token of the chain of names and calls that a token is in, such as `a` in `a.b().c`.
    pub fn chain_start(&self, mut at: usize) -> usize {
        while let Some(previous) = self.back(at)
            && (self.is_dot(at)
                || self.is_dot(previous)
                || (self.text(at) == "(" && self.is(previous, Kind::Word) && !self.leads(at)))
        {
            at = previous;
        }
        at
    }

    /// The end of the chain that goes on at `at`.
    pub fn chain_end(&self, mut at: usize) -> usize {
        while self.is_dot(at) || self.is_dot(at.wrapping_sub(1)) || (self.text(at) == "(" && !self.leads(at))
        {
            at = self.skip(at);
        }
        at.min(self.len())
    }

    /// The position after any `@a.b(c)`, `#[a]` and `[a]` that start at `at`.
    pub fn past_annotations(&self, mut at: usize) -> usize {
        loop {
            at = match (self.text(at), self.text(at + 1)) {
                ("@", _) => self.chain_end(at + 2),
                ("#", "[") => self.skip(at + 1),
                ("[", _) if self.style(at) == Style::Braced => self.skip(at),
                _ => return at,
            };
        }
    }

    /// The declaration that a token of its annotations or head belongs to.
    pub fn declaration(&self, at: usize) -> Declaration {
        let mut start = self.item_start(at);
        while let Some(previous) = self.back(start).map(|previous| self.item_start(previous))
            && self.past_annotations(previous) >= start
        {
            start = previous;
        }
        let head = self.past_annotations(start);
        let is_brace = |at: &usize| self.text(*at) == "{";
        let (body, end) = match self.style(head) {
            Style::Rust | Style::Braced => {
                let stop = self.level(head..usize::MAX).find(|at| is_brace(at) || self.has_ended(head, *at));
                stop.map_or((head, head), |stop| (stop, self.skip(stop).min(self.len())))
            }
            style if style.nests_by_brackets() => {
                let end = self.statement_end(head);
                (self.level(head..end).filter(is_brace).last().unwrap_or(end), end)
            }
            _ => (self.statement_end(head), self.block_end(head)),
        };
        let name = self.level(head..body).find_map(|at| match self.text(at + 1) {
            // Go's receiver comes before the name.
            "(" if self.is_keyword(at) && self.text(at) == "func" => Some(self.skip(at + 1)),
            _ if self.is_keyword(at) && !self.is_keyword(at + 1) && self.is(at + 1, Kind::Word) => {
                Some(at + 1)
            }
            "(" if !matches!(self.text(at), "pub" | "function") && self.before(at) != "@" => Some(at),
            "=" | ":" => Some(at),
            _ => None,
        });
        Declaration {
            whole: start..end.max(at + 1),
            body,
            name: name.filter(|&name| self.is(name, Kind::Word)),
        }
    }
}
