//! Marking where each logical line starts, once comments and strings are known.

mod blocks;
mod forms;
mod keywords;
mod offside;

use super::marks::Marks;
use super::syntax::Syntax;
use crate::count::language::grammar::Family;
use std::ops::Range;

pub use blocks::Tables;

/// Marks the statements in `bytes`.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, syntax: &'static Syntax) {
    match (syntax.family, &syntax.tables) {
        (Family::BlocksOrLines(_), _) if !marks.text[bytes.clone()].contains(&b';') => lines(marks, bytes),
        (_, Some(tables)) => blocks::mark(marks, bytes, tables),
        (Family::Offside, _) => offside::mark(marks, bytes),
        (Family::Forms, _) => forms::mark(marks, bytes),
        _ => lines(marks, bytes),
    }
}

fn lines(marks: &mut Marks, bytes: Range<usize>) {
    let mut at = marks.next_code(bytes.start, bytes.end);
    while at < bytes.end {
        marks.start(at);
        at = marks.spliced_line_end(at, bytes.end);
        // A line break inside a string is code, but starts nothing.
        at = marks.next(at, bytes.end, |block| block.code & !block.newline);
    }
}
