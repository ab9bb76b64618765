//! Lisp-like languages: each top-level form is a statement, and so is each list in the body of a special form.

use crate::count::scan::finder::{ByteSet, Finder};
use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{first_word, is_among};
use once_cell::sync::Lazy;
use std::ops::Range;

/// Forms with a body, by the first word of their names: `when` stands for `when-let` too.
const BODIES: &str = "let letfn letrec fn lambda do doseq dotimes dolist progn begin loop for with try catch \
    finally binding module func testing if when unless cond condp case while match";

static BRACKETS: Lazy<ByteSet> = Lazy::new(|| ByteSet::new(*b"()[]{}"));

pub fn mark(marks: &mut Marks, bytes: Range<usize>) {
    let mut finder: Finder = Finder::new(&BRACKETS);
    // For each open bracket, whether the lists directly inside it are statements.
    let mut bodies = Vec::new();
    let mut at = finder.next(marks, bytes.start, bytes.end);
    while at < bytes.end {
        let in_body = bodies.last().copied().unwrap_or(true);
        match marks.text[at] {
            b'(' => {
                let head = first_word(&marks.text[marks.next_code(at + 1, bytes.end)..bytes.end]);
                if in_body {
                    marks.start(at);
                }
                bodies.push(head.starts_with(b"def") || is_among(head, BODIES));
            }
            b'[' | b'{' => {
                if bodies.is_empty() {
                    marks.start(at);
                }
                bodies.push(false);
            }
            _ => drop(bodies.pop()),
        }
        at = finder.next(marks, at + 1, bytes.end);
    }
}
