//! Jumping to the next of a few bytes, 64 bytes at a time, in the widest vectors that the processor has.

use super::marks::{Block, Chunk, Marks};
use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x64};
use std::hint::select_unpredictable;

/// For each high half of a byte, its bit in a [`ByteSet`]. There are only eight, so all that is not ASCII
/// shares one with control characters that no syntax uses.
const ROWS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 2, 2, 2, 2, 2, 2, 2, 2];

/// The bytes to stop at: for each low half of a byte, the [`ROWS`] of the high halves that go with it.
///
/// It is exact for printable ASCII and white space. Any other byte brings in a few that are not.
#[derive(Debug, Clone, Copy)]
pub struct ByteSet([u8; 16]);

impl ByteSet {
    pub fn new(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut columns = [0; 16];
        bytes.into_iter().for_each(|byte| columns[usize::from(byte & 15)] |= ROWS[usize::from(byte >> 4)]);
        Self(columns)
    }

    /// Two table look-ups, however many bytes the set has.
    #[inline(always)]
    fn matches<S: Simd>(self, simd: S, chunk: &Chunk) -> u64 {
        let bytes = u8x64::load_array_ref(simd, chunk);
        let columns = u8x64::block_splat(u8x16::load_array_ref(simd, &self.0));
        let rows = u8x64::block_splat(u8x16::load_array_ref(simd, &ROWS));
        let both = columns.swizzle_dyn_within_blocks(bytes & 15) & rows.swizzle_dyn_within_blocks(bytes >> 4);
        !both.simd_eq(0).to_bitmask()
    }

    /// Fills `words` with the matches in the blocks from `first` on. Returns a bit for each word that has any.
    #[inline(never)]
    fn search(self, marks: &Marks, first: usize, words: &mut [u64]) -> u64 {
        dispatch!(Level::new(), simd => {
            let mut occupied = 0;
            for (place, (word, block)) in words.iter_mut().zip(&marks.blocks[first..]).enumerate() {
                *word = self.matches(simd, marks.chunk(first + place)) & !hidden(block);
                occupied |= u64::from(*word != 0) << place;
            }
            occupied
        })
    }
}

#[inline(always)]
fn hidden(block: &Block) -> u64 {
    block.comment | block.opaque
}

/// Finds the bytes of a set outside comments and strings.
///
/// Each search covers more blocks than the last, up to `MOST`, so that a short stretch stays cheap.
/// `MOST` is under 64.
pub struct Finder<const MOST: usize = 32> {
    set: ByteSet,
    first_block: usize,
    /// How many of `words` the last search filled.
    searched: usize,
    words: [u64; MOST],
    /// A bit for each of those that is not zero.
    occupied: u64,
}

impl<const MOST: usize> Finder<MOST> {
    #[inline]
    pub fn new(set: &ByteSet) -> Self {
        Self { set: *set, first_block: 0, searched: 0, words: [0; MOST], occupied: 0 }
    }

    /// The first such byte in `from..end`, or `end`.
    #[inline(always)]
    pub fn next(&mut self, marks: &Marks, from: usize, end: usize) -> usize {
        let mut at = from;
        while at < end {
            if (at / 64).wrapping_sub(self.first_block) >= self.searched {
                (self.first_block, self.searched) = (at / 64, MOST.min(4 * self.searched + 2));
                self.occupied = self.set.search(marks, self.first_block, &mut self.words[..self.searched]);
            }
            match self.searched_from(at) {
                None => at = (self.first_block + self.searched) * 64,
                // It may have been marked since the search.
                Some(found) if marks.has(found, hidden) => {
                    at = marks.next(found, end, |block| !hidden(block));
                }
                Some(found) => return found.min(end),
            }
        }
        end
    }

    /// The first match of the last search from `at` on. No processor can predict how far off it is, so
    /// nothing branches on that.
    #[inline(always)]
    fn searched_from(&self, at: usize) -> Option<usize> {
        let place = at / 64 - self.first_block;
        let here = self.words[place % MOST] >> (at % 64);
        let later = self.occupied & u64::MAX << 1 << place;
        let next = later.trailing_zeros() as usize;
        let far = (self.first_block + next) * 64 + self.words[next % MOST].trailing_zeros() as usize;
        (here | later != 0).then_some(select_unpredictable(
            here != 0,
            at + here.trailing_zeros() as usize,
            far,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_plain_loop_finds_while_marks_are_added() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let wanted: Vec<_> = (0..random.usize(1..6)).map(|_| random.u8(b' '..=b'~')).collect();
            let text: Vec<_> = (0..random.usize(..6000)).map(|_| random.u8(..)).collect();
            let (mut marks, end) = (Marks::new(&text), text.len());
            let mut finder: Finder = Finder::new(&ByteSet::new(wanted.iter().copied()));
            let mut at = 0;
            while at < end {
                let plain = (at..end).find(|&at| wanted.contains(&text[at]) && !marks.is_opaque(at));
                at = finder.next(&marks, at, end);
                assert_eq!(at, plain.unwrap_or(end));
                let ahead = at + random.usize(..200);
                marks.hide(ahead..end.min(ahead + random.usize(..50)));
                at += 1;
            }
        }
    }
}
