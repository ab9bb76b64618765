//! Looking up the word at a position among a grammar's keywords.

use crate::count::language::grammar::{Grammar, Word};
use crate::count::scan::tokens::is_word;

/// Words that start a branch, in any language.
const BRANCHES: &str =
    "if elif elsif elseif unless for foreach while until case when catch except rescue guard";

/// A word that matters.
#[derive(Debug, Clone, Copy)]
pub struct Keyword {
    pub text: &'static str,
    /// `None` if it only starts a branch.
    pub role: Option<Word>,
    pub is_branch: bool,
}

/// A grammar's keywords.
#[derive(Debug)]
pub struct Keywords {
    /// Sorted by [`key`].
    list: Vec<Keyword>,
    /// By [`key`], one more than the place of the first keyword that has it. Most names find a zero.
    places: Box<[u8; 1024]>,
    ignore_case: bool,
}

/// A number made of the first two letters, in either case.
#[inline]
fn key(text: &[u8]) -> usize {
    match *text {
        [first, second, ..] => usize::from(first & 31) << 5 | usize::from(second & 31),
        _ => 0,
    }
}

impl Keywords {
    pub fn new(grammar: &Grammar) -> Self {
        let roles = grammar
            .words
            .iter()
            .flat_map(|&(role, words)| words.split(' ').map(move |text| (text, Some(role))));
        let mut list: Vec<Keyword> = Vec::new();
        for (text, role) in roles.chain(BRANCHES.split(' ').map(|text| (text, None))) {
            match list.iter_mut().find(|keyword| keyword.text == text) {
                Some(keyword) => keyword.is_branch = true,
                None => list.push(Keyword { text, role, is_branch: role.is_none() }),
            }
        }
        list.sort_by_key(|keyword| key(keyword.text.as_bytes()));
        let mut places = Box::new([0; 1024]);
        for (place, keyword) in list.iter().enumerate().rev() {
            places[key(keyword.text.as_bytes())] = place as u8 + 1;
        }
        Self { list, places, ignore_case: grammar.ignore_case }
    }

    /// The keyword that `text` starts with.
    #[inline]
    pub fn at(&self, text: &[u8]) -> Option<Keyword> {
        let wanted = key(text);
        let place = self.places[wanted].checked_sub(1)?;
        let same_key = self.list[usize::from(place)..]
            .iter()
            .take_while(|keyword| key(keyword.text.as_bytes()) == wanted);
        same_key.copied().find(|keyword| {
            let same = |(a, &b): (u8, &u8)| a == b || (self.ignore_case && a == b.to_ascii_lowercase());
            text.get(keyword.text.len()).map_or(text.len() == keyword.text.len(), |&next| !is_word(next))
                && keyword.text.bytes().zip(text).all(same)
        })
    }

    /// The first bytes of the keywords that matter in the middle of a statement. None do without an opener.
    pub fn first_bytes(&self) -> Vec<u8> {
        let has_openers =
            self.list.iter().any(|keyword| matches!(keyword.role, Some(Word::Opener | Word::Leader)));
        let inner = self.list.iter().filter(|keyword| {
            has_openers
                && matches!(
                    keyword.role,
                    Some(Word::Opener | Word::Leader | Word::Function | Word::Closer | Word::Members)
                )
        });
        let cases = |first: u8| [first, if self.ignore_case { first.to_ascii_uppercase() } else { first }];
        inner.flat_map(|keyword| cases(keyword.text.as_bytes()[0])).collect()
    }
}
