//! Patterns over tokens, as the rules write them. `docs/functions.md` gives the notation.

use crate::syntax::{Kind, Tree};
use serde::Deserialize;
use std::ops::Range;

/// HTTP's methods, as `%Get` spells them.
pub const VERBS: [&str; 8] = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "Query"];

#[derive(Debug, Deserialize)]
#[serde(from = "String")]
pub struct Pattern(Vec<Step>);

#[derive(Debug)]
enum Step {
    /// `^`: the next token is the first on its line.
    LineStart,
    /// `...`: as few tokens as will do, within the statement. Brackets are passed whole.
    Gap,
    /// `~`: the match ends here, and what follows is only looked at.
    End,
    Token {
        capture: Option<String>,
        choices: Vec<Choice>,
        optional: bool,
    },
}

/// A token's text, which `*` may leave open at either end. After `"`, it is the content of a string.
#[derive(Debug)]
struct Choice {
    text: String,
    open_start: bool,
    open_end: bool,
    quoted: bool,
}

/// Where a pattern matched.
#[derive(Debug, Default)]
pub struct Match<'a> {
    pub tokens: Range<usize>,
    pub captures: Vec<(&'a str, usize)>,
}

impl From<String> for Pattern {
    fn from(text: String) -> Self {
        let step = |word: &str| match word {
            "^" => Step::LineStart,
            "..." => Step::Gap,
            "~" => Step::End,
            _ => {
                let required = word.strip_suffix('?').filter(|rest| !rest.is_empty());
                let body = required.unwrap_or(word);
                let (capture, body) = match body.strip_prefix('$') {
                    Some(named) => named.split_once('=').map_or((Some(named), "*"), |(a, b)| (Some(a), b)),
                    None => (None, body),
                };
                let choices = body.split('|').flat_map(spellings).map(Choice::new).collect();
                Step::Token { capture: capture.map(str::to_owned), choices, optional: required.is_some() }
            }
        };
        Self(text.split_whitespace().map(step).collect())
    }
}

/// `%get`, `%Get` and `%GET` stand for each method in that case.
fn spellings(choice: &str) -> Vec<String> {
    let cases = [
        ("%get", str::to_lowercase as fn(&str) -> String),
        ("%Get", str::to_owned),
        ("%GET", str::to_uppercase),
    ];
    match cases.iter().find(|(mark, _)| choice.contains(mark)) {
        Some((mark, spell)) => VERBS.iter().map(|verb| choice.replace(mark, &spell(verb))).collect(),
        None => vec![choice.to_owned()],
    }
}

impl Choice {
    fn new(text: String) -> Self {
        let bare = text.trim_matches('"');
        Self {
            open_start: bare.starts_with('*'),
            open_end: bare.ends_with('*'),
            quoted: text.starts_with('"'),
            text: bare.trim_matches('*').to_owned(),
        }
    }

    fn fits(&self, tree: &Tree, at: usize) -> bool {
        let is_open = self.open_start || self.open_end;
        if (self.quoted && !tree.is(at, Kind::Text)) || (!self.quoted && is_open && !tree.is(at, Kind::Word))
        {
            return false;
        }
        let text = if self.quoted { tree.unquoted(at) } else { tree.text(at) };
        match (self.open_start, self.open_end) {
            (false, false) => text == self.text,
            (false, true) => text.starts_with(&self.text),
            (true, false) => text.ends_with(&self.text),
            (true, true) => text.contains(&self.text),
        }
    }
}

impl Pattern {
    /// Whether a match can start at a token with this first byte.
    pub fn can_start_with(&self, byte: u8) -> bool {
        match self.0.iter().find(|step| !matches!(step, Step::LineStart)) {
            Some(Step::Token { choices, optional: false, .. }) => choices.iter().any(|choice| {
                choice.open_start || choice.quoted || choice.text.as_bytes().first() == Some(&byte)
            }),
            _ => true,
        }
    }

    pub fn match_at(&self, tree: &Tree, at: usize) -> Option<Match<'_>> {
        let mut captures = Vec::new();
        let end = follow(&self.0, tree, at, &mut captures)?;
        Some(Match { tokens: at..end, captures })
    }

    pub fn occurs_in(&self, tree: &Tree, mut tokens: impl Iterator<Item = usize>) -> bool {
        tokens.any(|at| self.match_at(tree, at).is_some())
    }
}

/// The end of the tokens that `steps` match from `at`.
fn follow<'a>(
    steps: &'a [Step],
    tree: &Tree,
    at: usize,
    captures: &mut Vec<(&'a str, usize)>,
) -> Option<usize> {
    let Some((step, rest)) = steps.split_first() else { return Some(at) };
    match step {
        Step::LineStart => tree.leads(at).then(|| follow(rest, tree, at, captures))?,
        Step::End => follow(rest, tree, at, captures).map(|_| at),
        Step::Gap => {
            let mut next = at;
            loop {
                match follow(rest, tree, next, captures) {
                    None if !tree.has_ended(at, next) => next = tree.skip(next),
                    found => return found,
                }
            }
        }
        Step::Token { capture, choices, optional } => {
            if choices.iter().any(|choice| choice.fits(tree, at))
                && let Some(end) = follow(rest, tree, at + 1, captures)
            {
                captures.extend(capture.as_deref().map(|name| (name, at)));
                return Some(end);
            }
            optional.then(|| follow(rest, tree, at, captures))?
        }
    }
}
