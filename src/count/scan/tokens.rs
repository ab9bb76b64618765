//! Words and operators, matched at a position in a text.

/// Whether a byte can be part of a name.
#[inline]
pub fn is_word(byte: u8) -> bool {
    // A table has no branch to mispredict.
    static TABLE: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The name that `text` starts with.
#[inline]
pub fn first_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_word(byte)).count()]
}

/// The name that `text` ends with.
#[inline]
pub fn last_word(text: &[u8]) -> &[u8] {
    &text[text.len() - text.iter().rev().take_while(|&&byte| is_word(byte)).count()..]
}

/// `starts_with` for a few bytes, without the call to `memcmp`.
#[inline]
pub fn begins(text: &[u8], prefix: &str) -> bool {
    text.len() >= prefix.len() && prefix.bytes().zip(text).all(|(a, &b)| a == b)
}

/// Whether `word` is in a list with spaces between its words.
pub fn is_among(word: &[u8], list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word)
}

/// The position of the first `needle` in `text` at or after `from`.
#[inline]
pub fn find(text: &[u8], from: usize, needle: &[u8]) -> Option<usize> {
    // The last byte of a closer, as in `*/`, is the rarer one.
    let (&last, before) = needle.split_last()?;
    let first_end = from + before.len();
    let mut ends = memchr::memchr_iter(last, text.get(first_end..)?).map(|found| first_end + found);
    let fits = |end: &usize| before.iter().rev().zip(text[..*end].iter().rev()).all(|(a, b)| a == b);
    ends.find(fits).map(|end| end - before.len())
}

/// The position just past the first `needle` at or after `from`, or the end of `text`.
#[inline]
pub fn past(text: &[u8], from: usize, needle: &[u8]) -> usize {
    find(text, from, needle).map_or(text.len(), |at| at + needle.len())
}

/// Operators and whole words.
#[derive(Debug)]
pub struct Tokens {
    list: &'static [&'static str],
    ignore_case: bool,
    /// For each byte, a bit for each token that starts with it.
    by_first: Box<[u64; 256]>,
    by_last: Box<[u64; 256]>,
}

impl Tokens {
    /// At most 64 tokens.
    pub fn new(list: &'static [&'static str], ignore_case: bool) -> Self {
        let mut tokens =
            Self { list, ignore_case, by_first: Box::new([0; 256]), by_last: Box::new([0; 256]) };
        for (index, token) in list.iter().map(|token| token.as_bytes()).enumerate() {
            for (table, byte) in
                [(&mut tokens.by_first, token[0]), (&mut tokens.by_last, token[token.len() - 1])]
            {
                table[usize::from(byte)] |= 1 << index;
                table[usize::from(byte.to_ascii_uppercase())] |= 1 << index;
            }
        }
        tokens
    }

    fn any(&self, mut candidates: u64, test: impl Fn(&[u8]) -> bool) -> bool {
        while candidates != 0 && !test(self.list[candidates.trailing_zeros() as usize].as_bytes()) {
            candidates &= candidates - 1;
        }
        candidates != 0
    }

    fn same(&self, text: &[u8], token: &[u8]) -> bool {
        text.iter().zip(token).all(|(&a, &b)| a == b || (self.ignore_case && a.to_ascii_lowercase() == b))
    }

    /// Whether `text` starts with one of them. A word before `:` or `(` is a name, not a keyword.
    #[inline]
    pub fn start(&self, text: &[u8]) -> bool {
        let Some(&first) = text.first() else { return false };
        self.any(self.by_first[usize::from(first)], |token| {
            text.split_at_checked(token.len()).is_some_and(|(head, rest)| {
                let apart = rest.first().is_none_or(|&next| !is_word(next) && !b":(.".contains(&next));
                self.same(head, token) && (apart || !is_word(token[token.len() - 1]))
            })
        })
    }

    /// Whether `text` ends with one of them. A word after `.` or `:` is a name, not a keyword.
    #[inline]
    pub fn end(&self, text: &[u8]) -> bool {
        let Some(&last) = text.last() else { return false };
        self.any(self.by_last[usize::from(last)], |token| {
            text.len().checked_sub(token.len()).is_some_and(|split| {
                let apart =
                    text[..split].last().is_none_or(|&before| !is_word(before) && !b".:$@".contains(&before));
                self.same(&text[split..], token) && (apart || !is_word(token[0]))
            })
        })
    }
}
