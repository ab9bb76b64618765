//! What holds of the scanner for any text in any language. The fuzzer checks it too.

#[cfg(test)]
mod business;
#[cfg(test)]
mod cases;
#[cfg(test)]
mod hostile;
#[cfg(test)]
mod languages;
#[cfg(test)]
mod rust;
#[cfg(test)]
mod statements;

use super::{Lines, Marks, notebook, tally};
use crate::count::Language;

/// A letter for each line, as the tally counts it: `c` code, `m` comment, `b` blank.
fn classes(language: Language, text: &[u8]) -> String {
    let cells = notebook::cells(language, text);
    let mut marks = Marks::new(cells.as_ref().map_or(text, |cells| &cells.text));
    super::mark_file(&mut marks, language, cells.as_ref());
    let mut start = 0;
    let class = |line: &[u8]| {
        // A last line with no break ends just past the text.
        let end = start + line.len() + usize::from(!line.ends_with(b"\n"));
        match tally::lines(&marks, std::mem::replace(&mut start, end)..end, 0..0) {
            Lines { code: 1, comments: 0, blanks: 0, .. } => 'c',
            Lines { code: 0, comments: 1, blanks: 0, .. } => 'm',
            Lines { code: 0, comments: 0, blanks: 1, .. } => 'b',
            lines => panic!("{language}: each line has one class, not {lines:?}"),
        }
    };
    marks.text.split_inclusive(|&byte| byte == b'\n').map(class).collect()
}

fn total(language: Language, text: &[u8]) -> Lines {
    let mut total = Lines::default();
    super::scan(language, text).parts.iter().for_each(|part| total += part.lines);
    total
}

/// Panics if the scan of `text` breaks a promise.
pub fn check(language: Language, text: &[u8]) {
    let (outline, classes) = (super::outline_with_cells(language, text), classes(language, text));
    let count = |class| classes.matches(class).count() as u64;
    let logical = outline.statements.len() as u64;
    let outlined = Lines { code: count('c'), comments: count('m'), blanks: count('b'), logical };
    assert_eq!(total(language, text), outlined, "{language}: the totals are those of the outline");

    let text = outline.cells.as_deref().unwrap_or(text);
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    for (line, _) in lines.zip(classes.chars()).filter(|(_, class)| *class == 'b') {
        assert!(line.iter().all(|&byte| byte <= b' '), "{language}: a blank line holds nothing");
    }

    let statements = outline.statements.iter().map(|statement| statement.bytes.clone()).collect();
    for spans in [&statements, &outline.comments, &outline.strings] {
        let is_inside = spans.iter().all(|span| span.start < span.end && span.end <= text.len());
        let is_ordered = spans.windows(2).all(|pair| pair[0].end <= pair[1].start);
        assert!(is_inside && is_ordered, "{language}: spans are in order, and inside the text");
    }
}
