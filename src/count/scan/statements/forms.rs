//! Lisp-like languages: each top-level form is a statement, and so is each list in the body of a special form.

use crate::count::scan::finder::{ByteSet, Finder};
use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{first_word, is_among};
use once_cell::sync::Lazy;
use std::ops::Range;

// Forms go by the first word of their names: `when` stands for `when-let` too.

/// Forms whose body follows their first brackets, which hold parameters or bindings. So does any `def…`.
const BINDERS: &str = "let letfn letrec fn lambda doseq dotimes dolist for binding";

/// Forms whose body follows their first argument, which may be a name or a list.
const CONDITIONS: &str = "if when unless case while match with";

/// Forms that are all body.
const SEQUENCES: &str = "do progn begin loop try catch finally module func testing cond condp";

static BRACKETS: Lazy<ByteSet> = Lazy::new(|| ByteSet::new(*b"()[]{}"));

/// What the next list directly inside a bracket is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Value,
    /// Part of the form's own statement. Those after it are statements.
    Header,
    Statement,
}

pub fn mark(marks: &mut Marks, bytes: Range<usize>) {
    let mut finder: Finder = Finder::new(&BRACKETS);
    let mut open = Vec::new();
    let mut at = finder.next(marks, bytes.start, bytes.end);
    while at < bytes.end {
        let byte = marks.text[at];
        if b"([{".contains(&byte) {
            match open.last_mut() {
                Some(next @ Next::Header) => *next = Next::Statement,
                Some(Next::Statement) if byte == b'(' => marks.start(at),
                Some(_) => {}
                None => marks.start(at),
            }
            open.push(if byte == b'(' { first_inside(marks, at + 1..bytes.end) } else { Next::Value });
        } else {
            open.pop();
        }
        at = finder.next(marks, at + 1, bytes.end);
    }
}

/// What the first list is in the form whose name starts `rest`.
fn first_inside(marks: &Marks, rest: Range<usize>) -> Next {
    let text = &marks.text[..rest.end];
    let start = marks.next_code(rest.start, rest.end);
    match first_word(&text[start..]) {
        word if word.starts_with(b"def") || is_among(word, BINDERS) => Next::Header,
        word if is_among(word, SEQUENCES) => Next::Statement,
        word if is_among(word, CONDITIONS) => {
            let name = text[start..].iter().take_while(|byte| **byte > b' ' && !b"([".contains(byte)).count();
            let argument = marks.byte(marks.next_code(start + name, rest.end));
            if b"([".contains(&argument) { Next::Header } else { Next::Statement }
        }
        _ => Next::Value,
    }
}
