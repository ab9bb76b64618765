//! The logical lines of a file: the scanner's statements, and finer ones where those hide people's writing.

use crate::count::scan::{self, Outline, Statement};
use crate::count::{Kind, Language};
use std::ops::Range;

/// Nobody wraps prose at fewer bytes, so a line with room for the next word ends where it is meant to.
const NARROWEST_WRAP: usize = 50;

/// Prose is cut into sentences, and a script or text inside YAML into lines.
pub fn of(language: Language, text: &[u8]) -> Outline {
    if language.kind() == Kind::Prose {
        let statements = sentences(text).map(|bytes| Statement { bytes, language, test: false });
        return Outline { statements: statements.collect(), ..Outline::default() };
    }
    let mut outline = scan::outline_with_cells(language, text);
    if language.name() == "YAML" {
        unfold_blocks(&mut outline, text);
    }
    outline
}

/// Sentences, headings, items, rows and lines of code. An item's number is none, so renumbering is free.
fn sentences(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut line_start = 0;
    let ends = (0..text.len()).filter(move |&at| match text[at..] {
        [b'\n', ..] => {
            let width = at - std::mem::replace(&mut line_start, at + 1);
            let next = &text[at + 1..];
            let next = &next[next.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
            let word = next.split(u8::is_ascii_whitespace).next().unwrap_or_default();
            word.first().is_none_or(|first| b"-*+#|=<".contains(first))
                || is_item_number(word)
                || width + word.len() < NARROWEST_WRAP
        }
        [b'.' | b'!' | b'?', b' ' | b'\r' | b'\n', ..] => true,
        // The last byte of the full stop of Chinese and Japanese.
        [0x82, ..] => text[..=at].ends_with("。".as_bytes()),
        _ => false,
    });
    let mut start = 0;
    ends.map(|at| at + 1)
        .chain([text.len()])
        .map(move |end| std::mem::replace(&mut start, end)..end)
        .filter(|bytes| !is_item_number(text[bytes.clone()].trim_ascii()))
}

fn is_item_number(piece: &[u8]) -> bool {
    piece.len() <= 4 && piece.strip_suffix(b".").is_some_and(|number| number.iter().all(u8::is_ascii_digit))
}

/// Makes a statement of each line of a `|` or `>` block, which to the scanner is one string.
fn unfold_blocks(outline: &mut Outline, text: &[u8]) {
    let breaks = |bytes: Range<usize>| {
        memchr::memchr_iter(b'\n', &text[bytes.clone()]).map(move |at| bytes.start + at)
    };
    let is_quoted = |string: &Range<usize>| matches!(text[string.start], b'"' | b'\'');
    let blocks = outline
        .strings
        .extract_if(.., |string| !is_quoted(string) && breaks(string.clone()).next().is_some());
    let mut cuts = blocks.flat_map(breaks).peekable();
    for whole in std::mem::take(&mut outline.statements) {
        let mut start = whole.bytes.start;
        while let Some(cut) = cuts.next_if(|&cut| cut < whole.bytes.end) {
            outline.statements.push(Statement { bytes: start..cut.max(start), ..whole });
            start = cut.max(start);
        }
        outline.statements.push(Statement { bytes: start..whole.bytes.end, ..whole });
    }
}
