//! Jumping to the next of a few bytes, 64 bytes at a time.

use super::marks::{Marks, first_bit};
use wide::u8x16;

/// The text of one block.
pub type Chunk = [u8; 64];

/// A chunk in vector registers. Sixteen bytes is the width that every 64-bit processor has.
#[derive(Clone, Copy)]
pub struct Lanes([u8x16; 4]);

impl Lanes {
    #[inline]
    pub fn new(chunk: &Chunk) -> Self {
        let (quarters, _) = chunk.as_chunks::<16>();
        Self([0, 1, 2, 3].map(|quarter| u8x16::from_array(quarters[quarter])))
    }

    #[inline]
    fn mask(self, test: impl Fn(u8x16) -> u8x16) -> u64 {
        let bits = |quarter: usize| u64::from(test(self.0[quarter]).to_bitmask()) << (16 * quarter);
        bits(0) | bits(1) | bits(2) | bits(3)
    }

    #[inline]
    pub fn equal(self, byte: u8) -> u64 {
        self.mask(|lane| lane.simd_eq(u8x16::splat(byte)))
    }

    #[inline]
    pub fn above(self, byte: u8) -> u64 {
        !self.mask(|lane| lane.min(u8x16::splat(byte)).simd_eq(lane))
    }
}

/// The bytes to stop at.
#[derive(Debug)]
pub struct ByteSet(Vec<u8x16>);

impl ByteSet {
    pub fn new(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut bytes: Vec<u8> = bytes.into_iter().collect();
        bytes.sort_unstable();
        bytes.dedup();
        Self(bytes.into_iter().map(u8x16::splat).collect())
    }

    #[inline(always)]
    fn matches(&self, chunk: &Chunk) -> u64 {
        let lanes = Lanes::new(chunk).0;
        let mut found = [u8x16::splat(0); 4];
        for &byte in &self.0 {
            for quarter in 0..4 {
                found[quarter] |= lanes[quarter].simd_eq(byte);
            }
        }
        Lanes(found).mask(|lane| lane)
    }
}

/// Blocks that [`Stops`] searches at a time.
const BATCH: usize = 32;

/// A [`Finder`] for bytes that are dense. It searches many blocks ahead, so it misses later marks.
pub struct Stops<'s> {
    set: &'s ByteSet,
    first_block: usize,
    words: [u64; BATCH],
}

impl<'s> Stops<'s> {
    pub fn new(set: &'s ByteSet) -> Self {
        Self { set, first_block: usize::MAX / 2, words: [0; BATCH] }
    }

    /// The first such byte in `from..end`, or `end`.
    #[inline(always)]
    pub fn next(&mut self, marks: &Marks, from: usize, end: usize) -> usize {
        first_bit(from, end, |index| {
            if index.wrapping_sub(self.first_block) >= BATCH - 1 {
                self.search(marks, index);
            }
            [self.words[index - self.first_block], self.words[index - self.first_block + 1]]
        })
    }

    #[inline(never)]
    fn search(&mut self, marks: &Marks, first_block: usize) {
        self.first_block = first_block;
        for ((word, block), index) in
            self.words.iter_mut().zip(&marks.blocks[first_block..]).zip(first_block..)
        {
            *word = self.set.matches(marks.chunk(index)) & !(block.comment | block.opaque);
        }
    }
}

/// Finds the bytes of a set outside comments and strings. It remembers the last block that it searched.
pub struct Finder<'s> {
    set: &'s ByteSet,
    block: usize,
    found: u64,
}

impl<'s> Finder<'s> {
    pub fn new(set: &'s ByteSet) -> Self {
        Self { set, block: usize::MAX, found: 0 }
    }

    /// The first such byte in `from..end`, or `end`.
    #[inline]
    pub fn next(&mut self, marks: &Marks, from: usize, end: usize) -> usize {
        let mut at = from;
        while at < end {
            let index = at / 64;
            if index != self.block {
                self.block = index;
                self.found = self.set.matches(marks.chunk(index));
            }
            let block = &marks.blocks[index];
            let bits = (self.found & !(block.comment | block.opaque)) >> (at % 64);
            if bits != 0 {
                return end.min(at + bits.trailing_zeros() as usize);
            }
            at = (at | 63) + 1;
        }
        end
    }
}
