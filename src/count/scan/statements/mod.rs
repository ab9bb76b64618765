//! Marking where each logical line starts, once comments and strings are known.

mod brackets;
mod forms;
mod heads;
mod keywords;
mod offside;
mod walker;

use super::marks::Marks;
use super::syntax::Syntax;
use crate::count::language::grammar::Family;
use std::ops::Range;
use walker::{Tables, Walker};

/// A [`Family`], with its tables built.
pub enum Plan {
    Lines,
    Blocks(Tables),
    BlocksOrLines(Tables),
    Offside,
    Forms,
}

impl Plan {
    pub fn new(family: Family) -> Self {
        match family {
            Family::Lines => Self::Lines,
            Family::Blocks(grammar) => Self::Blocks(Tables::new(grammar)),
            Family::BlocksOrLines(grammar) => Self::BlocksOrLines(Tables::new(grammar)),
            Family::Offside => Self::Offside,
            Family::Forms => Self::Forms,
        }
    }
}

/// Marks the statements in `bytes`.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, syntax: &'static Syntax) {
    match &syntax.plan {
        Plan::Lines => lines(marks, bytes),
        Plan::BlocksOrLines(_) if !marks.text[bytes.clone()].contains(&b';') => lines(marks, bytes),
        Plan::Blocks(tables) | Plan::BlocksOrLines(tables) => Walker::new(marks, bytes, tables).run(),
        Plan::Offside => offside::mark(marks, bytes),
        Plan::Forms => forms::mark(marks, bytes),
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
