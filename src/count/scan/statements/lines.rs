//! Languages whose statements go by lines and columns.

use super::blocks::{self, Tables};
use crate::count::scan::marks::Marks;
use crate::count::scan::tokens::{find, first_word, is_among};
use std::ops::Range;

/// Calls `visit` with each line that has code, and with the position of that code.
fn each(marks: &mut Marks, bytes: Range<usize>, mut visit: impl FnMut(&mut Marks, Range<usize>, usize)) {
    let mut at = marks.next_code(bytes.start, bytes.end);
    while at < bytes.end {
        let end = marks.line_end(at, bytes.end);
        visit(marks, marks.line_start(at).max(bytes.start)..end, at);
        at = marks.next(end, bytes.end, |block| block.code & !block.newline);
    }
}

/// One to a line, unless a backslash joins lines.
pub fn spliced(marks: &mut Marks, bytes: Range<usize>) {
    let mut at = marks.next_code(bytes.start, bytes.end);
    while at < bytes.end {
        marks.start(at);
        at = marks.spliced_line_end(at, bytes.end);
        // A line break inside a string is code, but starts nothing.
        at = marks.next(at, bytes.end, |block| block.code & !block.newline);
    }
}

/// Mainframe assembler.
pub fn cards(marks: &mut Marks, bytes: Range<usize>) {
    let mut goes_on = false;
    each(marks, bytes, |marks, line, at| {
        if !goes_on {
            marks.start(at);
        }
        goes_on = marks.text[line].get(71).is_some_and(|&mark| mark > b' ');
    });
}

/// Natural.
pub fn verbs(marks: &mut Marks, bytes: Range<usize>, verbs: &str) {
    each(marks, bytes, |marks, line, at| {
        let rest = &marks.text[at..line.end];
        let word = first_word(rest);
        let is_level = matches!(word, [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
        let is_alone = rest.get(word.len()).is_none_or(|next| !b"-.".contains(next));
        let assigns = find(rest, 0, b":=")
            .is_some_and(|found| marks.has(at + found, |block| block.code & !block.opaque));
        if assigns || (is_alone && (is_level || is_among(&word.to_ascii_lowercase(), verbs))) {
            marks.start(at);
        }
    });
}

/// M, where one space follows a command and one its arguments, even if it has none.
pub fn commands(marks: &mut Marks, bytes: Range<usize>) {
    each(marks, bytes, |marks, line, first| {
        // A label stands at the margin, and has no arguments.
        let (mut at, mut is_label) = (first, first == line.start);
        let past_word = |marks: &Marks, from: usize| {
            let space = (from..line.end).find(|&at| marks.text[at] <= b' ' && !marks.is_opaque(at));
            space.map_or(line.end, |space| space + 1)
        };
        while at < line.end {
            // Full stops give the depth of a block.
            if marks.text[at] == b'.' {
                at = marks.next_code(at + 1, line.end);
                continue;
            }
            marks.start(at);
            let after = past_word(marks, at);
            at = marks.next_code(if is_label { after } else { past_word(marks, after) }, line.end);
            is_label = false;
        }
    });
}

/// RPG in columns, with stretches of free form between its specifications.
pub fn specifications(marks: &mut Marks, bytes: Range<usize>, tables: &'static Tables) {
    let mut free = bytes.start;
    each(marks, bytes.clone(), |marks, line, at| {
        let card = &marks.text[line.clone()];
        let Some(form) = card.get(5).filter(|form| b"HFDICOPEL".contains(&form.to_ascii_uppercase())) else {
            return;
        };
        // Free form that strays into the margin has a word here.
        if card[..5].contains(&b' ')
            && card[4].is_ascii_alphabetic()
            && card.get(6).is_some_and(|&next| next > b' ')
        {
            return;
        }
        blocks::mark(marks, free..line.start, tables);
        free = line.end;
        let columns =
            |from: usize, to: usize| card.get(from - 1..to.min(card.len())).unwrap_or(&[]).trim_ascii();
        let starts = match form.to_ascii_uppercase() {
            // The operation is in columns 26 to 35, or 28 to 32 before RPG IV.
            b'C' if columns(7, 7) != b"/" => {
                let operation = columns(26, 35).to_ascii_uppercase();
                !operation.is_empty() && !operation.starts_with(b"END") && operation != b"ELSE"
            }
            // Keywords may go on over further lines, and so may a long name.
            b'D' | b'F' | b'P' => !columns(7, 43).is_empty() && !card.trim_ascii_end().ends_with(b"..."),
            _ => !columns(7, 80).is_empty(),
        };
        if starts {
            marks.start(at);
        }
    });
    blocks::mark(marks, free..bytes.end, tables);
}
