//! What is known of each byte of a text, as bit masks over blocks of 64 bytes.

use super::Outline;
use crate::count::Language;
use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use std::cell::Cell;
use std::ops::Range;

/// The text of one block.
pub type Chunk = [u8; 64];

/// One bit for each of 64 bytes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Block {
    /// Line ends. A last line with no line break ends just past the text.
    pub newline: u64,
    /// Bytes that make their line code: all but white space and comments, and all of a string.
    pub code: u64,
    pub comment: u64,
    /// Bytes in which punctuation and keywords mean nothing: strings and JSX text.
    pub opaque: u64,
    /// The first byte of each logical line.
    pub start: u64,
}

/// Marks line ends, and all but white space as code.
fn mark_white_space(blocks: &mut [Block], chunks: &[Chunk]) {
    dispatch!(Level::new(), simd => for (block, chunk) in blocks.iter_mut().zip(chunks) {
        let bytes = u8x64::load_array_ref(simd, chunk);
        (block.newline, block.code) = (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_gt(b' ').to_bitmask());
    });
}

/// Blocks that are cleared and then marked together, few enough to stay in the nearest cache meanwhile.
const GROUP: usize = 128;

/// The most blocks that a thread keeps room for between texts: enough for a megabyte.
const MOST_SPARE: usize = 1 << 14;

thread_local! {
    /// Room that the last text left, which is still in the processor's cache.
    static SPARE: Cell<Vec<Block>> = const { Cell::new(Vec::new()) };
}

/// Bytes in another language than the file's, or in an inline test.
#[derive(Debug, Clone)]
pub struct Region {
    pub bytes: Range<usize>,
    pub language: Language,
    pub test: bool,
}

/// What the lexer keeps from one stretch of a page to the next, so that it never reads far twice.
#[derive(Debug, Default)]
pub struct Searches {
    /// How often it has sought a closer in vain.
    pub failed: usize,
    /// The end of the last here-document, where the next on the same line starts.
    pub document_end: usize,
}

/// A text and its masks.
pub struct Marks<'t> {
    pub text: &'t [u8],
    pub blocks: Vec<Block>,
    /// In order, and not overlapping.
    pub regions: Vec<Region>,
    /// Takes the comments and strings one by one, if they are wanted.
    pub outline: Option<Outline>,
    pub searches: Searches,
    chunks: &'t [Chunk],
    /// The bytes after the last whole chunk, padded with zeros.
    tail: Chunk,
}

impl Drop for Marks<'_> {
    fn drop(&mut self) {
        if self.blocks.capacity() <= MOST_SPARE {
            self.blocks.clear();
            SPARE.set(std::mem::take(&mut self.blocks));
        }
    }
}

impl<'t> Marks<'t> {
    /// Marks the line ends of `text`, and all but its white space as code.
    pub fn new(text: &'t [u8]) -> Self {
        let (chunks, rest) = text.as_chunks();
        let mut tail = [0; 64];
        tail[..rest.len()].copy_from_slice(rest);
        let mut blocks = SPARE.take();
        blocks.reserve_exact(chunks.len() + 2);
        for group in chunks.chunks(GROUP).chain([&[tail][..]]) {
            let done = blocks.len();
            blocks.resize(done + group.len(), Block::default());
            mark_white_space(&mut blocks[done..], group);
        }
        blocks[chunks.len()].newline |=
            u64::from(text.last().is_some_and(|&byte| byte != b'\n')) << rest.len();
        // One more, so that a window may start in the last.
        blocks.push(Block::default());
        Self { text, blocks, regions: Vec::new(), outline: None, searches: Searches::default(), chunks, tail }
    }

    #[inline]
    pub fn chunk(&self, index: usize) -> &Chunk {
        self.chunks.get(index).unwrap_or(&self.tail)
    }

    /// The byte at `at`, or zero outside the text.
    #[inline]
    pub fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// The byte before `at`, or a line break at the start of the text.
    #[inline]
    pub fn byte_before(&self, at: usize) -> u8 {
        self.text.get(at.wrapping_sub(1)).copied().unwrap_or(b'\n')
    }

    #[inline]
    pub fn has(&self, at: usize, mask: impl Fn(&Block) -> u64) -> bool {
        self.blocks.get(at / 64).is_some_and(|block| mask(block) >> (at % 64) & 1 == 1)
    }

    #[inline]
    pub fn is_opaque(&self, at: usize) -> bool {
        self.has(at, |block| block.opaque)
    }

    /// The first byte of `from..end` in `mask`, or `end`.
    ///
    /// It looks through a window that starts at `from`, so that whether the first look succeeds does not depend
    /// on where blocks happen to end, and the processor can predict it.
    #[inline(always)]
    pub fn next(&self, from: usize, end: usize, mask: impl Fn(&Block) -> u64) -> usize {
        let mut at = from;
        while at < end {
            let (high, low) = (mask(&self.blocks[at / 64 + 1]), mask(&self.blocks[at / 64]));
            let window = high << 1 << (63 - at % 64) | low >> (at % 64);
            if window != 0 {
                return end.min(at + window.trailing_zeros() as usize);
            }
            at += 64;
        }
        end
    }

    /// The last byte of `floor..before` in `mask`.
    #[inline]
    pub fn previous(&self, floor: usize, before: usize, mask: impl Fn(&Block) -> u64) -> Option<usize> {
        let mut before = before;
        while before > floor {
            let last = before - 1;
            let bits = mask(&self.blocks[last / 64]) << (63 - last % 64);
            if bits != 0 {
                return Some(last - bits.leading_zeros() as usize).filter(|&at| at >= floor);
            }
            before = last & !63;
        }
        None
    }

    #[inline(always)]
    pub fn next_code(&self, from: usize, end: usize) -> usize {
        self.next(from, end, |block| block.code)
    }

    #[inline]
    pub fn previous_code(&self, floor: usize, before: usize) -> Option<usize> {
        self.previous(floor, before, |block| block.code)
    }

    /// The line break at or after `from`, or `end`.
    #[inline(always)]
    pub fn line_end(&self, from: usize, end: usize) -> usize {
        self.next(from, end, |block| block.newline)
    }

    /// The same, past line breaks that follow a backslash.
    #[inline(always)]
    pub fn spliced_line_end(&self, from: usize, end: usize) -> usize {
        let mut at = self.line_end(from, end);
        while at < end && matches!(self.text[..at], [.., b'\\'] | [.., b'\\', b'\r']) {
            at = self.line_end(at + 1, end);
        }
        at
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.previous(0, at, |block| block.newline).map_or(0, |newline| newline + 1)
    }

    /// Whether only indentation precedes `at` on its line.
    pub fn starts_line(&self, at: usize) -> bool {
        let indentation =
            self.text[..at].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        self.byte_before(at - indentation) == b'\n'
    }

    #[inline]
    fn update(&mut self, bytes: Range<usize>, change: impl Fn(&mut Block, u64)) {
        let mut at = bytes.start;
        while at < bytes.end {
            let next = bytes.end.min((at | 63) + 1);
            change(&mut self.blocks[at / 64], u64::MAX >> (64 - (next - at)) << (at % 64));
            at = next;
        }
    }

    #[inline]
    pub fn comment(&mut self, bytes: Range<usize>) {
        self.update(bytes.clone(), |block, bits| {
            block.comment |= bits;
            block.code &= !bits;
        });
        if let Some(outline) = &mut self.outline {
            outline.comments.push(bytes);
        }
    }

    /// Makes a comment of every line that is not blank.
    pub fn prose(&mut self, bytes: Range<usize>) {
        self.update(bytes.clone(), |block, bits| {
            block.comment |= block.code & bits;
            block.code &= !bits;
        });
        if let Some(outline) = &mut self.outline {
            outline.comments.push(bytes);
        }
    }

    #[inline]
    pub fn string(&mut self, bytes: Range<usize>) {
        self.update(bytes.clone(), |block, bits| {
            block.opaque |= bits;
            block.code |= bits & !block.comment;
        });
        if let Some(outline) = &mut self.outline {
            outline.strings.push(bytes);
        }
    }

    /// Hides bytes from the search for statements, and leaves the class of their lines alone.
    pub fn hide(&mut self, bytes: Range<usize>) {
        self.update(bytes, |block, bits| block.opaque |= bits);
    }

    #[inline]
    pub fn start(&mut self, at: usize) {
        self.blocks[at / 64].start |= 1 << (at % 64);
    }

    pub fn unstart(&mut self, at: usize) {
        self.blocks[at / 64].start &= !(1 << (at % 64));
    }

    pub fn region(&mut self, bytes: Range<usize>, language: Language, test: bool) {
        self.regions.push(Region { bytes, language, test });
    }
}
