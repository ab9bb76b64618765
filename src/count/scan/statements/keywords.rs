//! Looking up the word at a position among a grammar's keywords.

use crate::count::language::grammar::{Body, Grammar, Word};
use crate::count::scan::tokens::is_word;

/// A word that matters.
#[derive(Debug, Clone, Copy)]
pub struct Keyword {
    pub text: &'static str,
    pub role: Word,
}

/// A grammar's keywords.
#[derive(Debug)]
pub struct Keywords {
    /// Sorted by [`key`].
    list: Vec<Keyword>,
    /// By [`key`], one more than the place of the first keyword that has it. Most names find a zero.
    places: Box<[u8; KEYS]>,
    ignore_case: bool,
}

const KEYS: usize = 1 << 12;

/// A hash of the first three letters, in either case. No keyword is shorter than two.
#[inline]
fn key(text: &[u8]) -> usize {
    let Some((&pair, rest)) = text.split_first_chunk() else { return 0 };
    let third = rest.first().map_or(0, |&third| u32::from(third) * u32::from(is_word(third)));
    let letters = u32::from(u16::from_le_bytes(pair)) | third << 16;
    // Fibonacci hashing: the top bits of the product depend on every letter.
    ((letters & 0x1f_1f1f).wrapping_mul(0x9e37_79b1) >> (32 - KEYS.ilog2())) as usize
}

impl Keywords {
    pub fn new(grammar: &Grammar) -> Self {
        let keywords =
            |&(role, words): &(Word, &'static str)| words.split(' ').map(move |text| Keyword { text, role });
        let mut list: Vec<_> = grammar.words.iter().flat_map(keywords).collect();
        list.sort_by_key(|keyword| key(keyword.text.as_bytes()));
        let mut places = Box::new([0; KEYS]);
        for (place, keyword) in list.iter().enumerate().rev() {
            places[key(keyword.text.as_bytes())] = place as u8 + 1;
        }
        Self { list, places, ignore_case: grammar.ignore_case }
    }

    /// The keyword that `text` starts with.
    #[inline(always)]
    pub fn at(&self, text: &[u8]) -> Option<&Keyword> {
        let wanted = key(text);
        self.search(text, wanted, self.places[wanted].checked_sub(1)?)
    }

    #[inline]
    fn search(&self, text: &[u8], wanted: usize, place: u8) -> Option<&Keyword> {
        let mut same_key = self.list[usize::from(place)..]
            .iter()
            .take_while(|keyword| key(keyword.text.as_bytes()) == wanted);
        same_key.find(|keyword| {
            let same = |(a, &b): (u8, &u8)| a == b || (self.ignore_case && a == b.to_ascii_lowercase());
            text.get(keyword.text.len()).map_or(text.len() == keyword.text.len(), |&next| !is_word(next))
                && keyword.text.bytes().zip(text).all(same)
        })
    }

    /// The first bytes of the keywords that matter in the middle of a statement. None do without an opener.
    pub fn first_bytes(&self) -> Vec<u8> {
        let opens = |keyword: &Keyword| matches!(keyword.role, Word::Opener | Word::Leader | Word::Opens(_));
        let has_openers = self.list.iter().any(opens);
        let inner = self.list.iter().filter(|keyword| {
            let follows = matches!(
                keyword.role,
                Word::Function | Word::Closer | Word::Members | Word::Head(Body::Routine)
            );
            has_openers && (opens(keyword) || follows)
        });
        let cases = |first: u8| [first, if self.ignore_case { first.to_ascii_uppercase() } else { first }];
        inner.flat_map(|keyword| cases(keyword.text.as_bytes()[0])).collect()
    }
}
