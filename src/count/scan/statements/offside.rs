//! Haskell-like languages: a statement is an item of a layout block, which the language itself finds by alignment.

use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{first_word, is_among, is_word};
use std::ops::Range;

/// Words that go on with an item though they are aligned with it.
const CONTINUATIONS: &str = "then else in of where deriving";

pub fn mark(marks: &mut Marks, bytes: Range<usize>) {
    let text = &marks.text[..bytes.end];
    let mut columns: Vec<usize> = Vec::new();
    let (mut opens_block, mut shares_start) = (true, false);
    let (mut line_start, mut after_last) = (bytes.start, bytes.start);
    let mut at = marks.next_code(bytes.start, bytes.end);
    while at < bytes.end {
        let newline = marks.previous(after_last, at, |block| block.newline);
        line_start = newline.map_or(line_start, |newline| newline + 1);
        let column = at - line_start;
        let is_string = marks.is_opaque(at);
        let word = if is_string { &[] } else { first_word(&text[at..]) };
        while newline.is_some() && columns.last().is_some_and(|&block| block > column) {
            columns.pop();
        }
        let is_aligned = newline.is_some() && columns.last().is_none_or(|&block| block == column);
        let can_start = is_word(text[at]) || is_string || b"([\\".contains(&text[at]);
        let starts = (opens_block || is_aligned) && can_start && !is_among(word, CONTINUATIONS);
        if starts && !shares_start {
            marks.start(at);
        }
        if opens_block && columns.last() != Some(&column) {
            columns.push(column);
        }
        // The token after one of these sets the column of a new block.
        opens_block = matches!(word, b"do" | b"of" | b"let" | b"where" | b"mdo");
        // `let x = 1` as a statement is one, not a `let` and a binding.
        shares_start = starts && opens_block;
        after_last =
            if is_string { marks.next(at, bytes.end, |block| !block.opaque) } else { at + word.len().max(1) };
        at = marks.next_code(after_last, bytes.end);
    }
}
