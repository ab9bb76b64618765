//! Marking where each logical line starts, once comments and strings are known.

mod blocks;
mod forms;
mod keywords;
mod lines;
mod offside;

use super::marks::Marks;
use super::syntax::Syntax;
use crate::count::language::grammar::Family;
use std::ops::Range;

pub use blocks::Tables;

/// Marks the statements in `bytes`.
pub fn mark(marks: &mut Marks, bytes: Range<usize>, syntax: &'static Syntax) {
    match (syntax.family, &syntax.tables) {
        (Family::BlocksOrLines(_), _) if !marks.text[bytes.clone()].contains(&b';') => {
            lines::spliced(marks, bytes)
        }
        (Family::Specifications(_), Some(tables)) => lines::specifications(marks, bytes, tables),
        (_, Some(tables)) => blocks::mark(marks, bytes, tables),
        (Family::Cards, _) => lines::cards(marks, bytes),
        (Family::Verbs(verbs), _) => lines::verbs(marks, bytes, verbs),
        (Family::Commands, _) => lines::commands(marks, bytes),
        (Family::Offside, _) => offside::mark(marks, bytes),
        (Family::Forms, _) => forms::mark(marks, bytes),
        _ => lines::spliced(marks, bytes),
    }
}
