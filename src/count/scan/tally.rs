//! Reading finished masks: as totals, or as the position of everything.

use super::marks::{Block, Marks, Region};
use super::{Lines, Outline, Part, Statement};
use crate::count::Language;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// Finds, block after block, the line ends whose lines have a marked byte.
#[derive(Default)]
struct Sweep {
    carry: u64,
}

impl Sweep {
    /// Adding the marks to a run of ones carries them to the line end, the first zero.
    #[inline(always)]
    fn ends(&mut self, marked: u64, newline: u64) -> u64 {
        let sum = u128::from(!newline) + u128::from(marked & !newline) + u128::from(self.carry);
        self.carry = (sum >> 64) as u64;
        (sum as u64 | marked) & newline
    }
}

/// The blocks that `bytes` touches, each with the bits that are inside.
#[inline(always)]
fn within<'m>(marks: &'m Marks, bytes: Range<usize>) -> impl Iterator<Item = (&'m Block, u64)> {
    let (first, end) = (bytes.start / 64, bytes.end.div_ceil(64));
    let (head, tail) = (u64::MAX << (bytes.start % 64), u64::MAX >> (bytes.end.wrapping_neg() % 64));
    (first..end).zip(&marks.blocks[first..end]).map(move |(index, block)| {
        (block, if index == first { head } else { u64::MAX } & if index + 1 == end { tail } else { u64::MAX })
    })
}

/// The physical lines that end in `whole_lines`, and the logical lines that start in `bytes`.
pub fn lines(marks: &Marks, whole_lines: Range<usize>, bytes: Range<usize>) -> Lines {
    let ones = |bits: u64| u64::from(bits.count_ones());
    // Not every x86 processor counts bits in one instruction.
    dispatch!(Level::new(), _ => {
        let (mut code, mut comment) = (Sweep::default(), Sweep::default());
        let mut lines = Lines::default();
        for (block, inside) in within(marks, whole_lines) {
            let newline = block.newline & inside;
            let with_code = code.ends(block.code & inside, newline);
            let with_comment = comment.ends(block.comment & inside, newline);
            lines.code += ones(with_code);
            lines.comments += ones(with_comment & !with_code);
            lines.blanks += ones(newline & !(with_code | with_comment));
        }
        for (block, inside) in within(marks, bytes) {
            lines.logical += ones(block.start & inside);
        }
        lines
    })
}

/// The marked regions and the gaps between them, which are in the file's own language.
fn partition(marks: &Marks, language: Language) -> Vec<Region> {
    let mut all = Vec::new();
    let mut at = 0;
    for region in &marks.regions {
        all.push(Region { bytes: at..region.bytes.start, language, test: false });
        all.push(region.clone());
        at = region.bytes.end;
    }
    all.push(Region { bytes: at..marks.text.len(), language, test: false });
    all.retain(|region| !region.bytes.is_empty());
    all
}

/// The first line start that belongs to what follows `at`. A line goes with its first visible byte.
fn line_boundary(marks: &Marks, at: usize) -> usize {
    let length = marks.text.len();
    match at {
        _ if at == length => length + 1,
        _ if marks.starts_line(at) => marks.line_start(at),
        _ => marks.line_end(at, length) + 1,
    }
}

/// The totals of each language in a file, with inline tests apart.
pub fn parts(marks: &Marks, language: Language) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::with_capacity(1);
    let mut counted = 0;
    for Region { bytes, language, test } in partition(marks, language) {
        let boundary =
            if counted > bytes.end { counted } else { line_boundary(marks, bytes.end).max(counted) };
        let lines = lines(marks, counted..boundary, bytes);
        counted = boundary;
        match parts.iter_mut().find(|part| (part.language, part.test) == (language, test)) {
            Some(part) => part.lines += lines,
            None if lines == Lines::default() => {}
            None => parts.push(Part { language, test, lines }),
        }
    }
    if parts.is_empty() {
        parts.push(Part { language, test: false, lines: Lines::default() });
    }
    parts
}

/// Each statement runs to the last code before the next, and the first takes any code before it.
fn statements(marks: &Marks, language: Language) -> Vec<Statement> {
    let length = marks.text.len();
    let mut statements = Vec::new();
    let mut at = marks.next(0, length, |block| block.start);
    for Region { bytes, language, test } in partition(marks, language) {
        while at < bytes.end {
            let next = marks.next(at + 1, length, |block| block.start);
            let start = if statements.is_empty() { marks.next_code(0, at) } else { at };
            let end = marks.previous_code(at, next).unwrap_or(at) + 1;
            statements.push(Statement { bytes: start..end, language, test });
            at = next;
        }
    }
    statements
}

/// Spans in order, less those that are empty or start inside an earlier one.
fn in_order(mut spans: Vec<Range<usize>>) -> Vec<Range<usize>> {
    spans.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    let mut end = 0;
    spans.retain(|span| {
        let apart = span.start >= end && !span.is_empty();
        end = if apart { span.end } else { end };
        apart
    });
    spans
}

/// Where everything is.
pub fn outline(mut marks: Marks, language: Language) -> Outline {
    let mut spans = marks.outline.take().unwrap_or_default();
    // A docstring was a string before it was found to be a comment.
    spans.strings.retain(|string| !marks.has(string.start, |block| block.comment));
    Outline {
        statements: statements(&marks, language),
        comments: in_order(spans.comments),
        strings: in_order(spans.strings),
        cells: None,
    }
}
