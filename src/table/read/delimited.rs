//! CSV and its kin, with any usual separator.

use super::{Parsed, layout, limits};
use crate::table::cell::Cell;
use crate::table::{Overrides, Row, Sheet};
use std::borrow::Cow;

/// In rising order of preference: a comma is the likeliest to stand inside values.
const SEPARATORS: [u8; 4] = *b",|;\t";
/// The lines that decide the separator.
const SAMPLE: usize = 200;

pub fn read(text: &str, overrides: &Overrides) -> Parsed<Sheet> {
    // Excel's own way to name the separator. Its line stays, empty, so that rows keep their numbers.
    let first = text.lines().next().unwrap_or_default();
    let (text, separator) = match first.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', named] => (&text[first.len()..], *named),
        _ => (text, separator(text).unwrap_or(b',')),
    };
    let rows = rows(&tidy(text, separator), separator)?;
    Ok(Sheet { separator: Some(separator), ..layout::arrange(rows, overrides)? })
}

/// The separator that gives the most lines the same width, or `None` for one column.
pub fn separator(text: &str) -> Option<u8> {
    let lines =
        || text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("# ")).take(SAMPLE);
    let sample =
        lines().map(|line| &line[..line.floor_char_boundary(1 << 16)]).collect::<Vec<_>>().join("\n");
    let agreeing = |separator: u8| {
        let sample = tidy(&sample, separator);
        let widths: Vec<_> =
            reader(&sample, separator).byte_records().flatten().map(|row| row.len()).collect();
        let usual = layout::commonest(widths.iter().copied().filter(|width| *width > 1));
        (widths.iter().filter(|width| Some(**width) == usual).count(), widths.len())
    };
    let scores = SEPARATORS.map(|separator| (separator, agreeing(separator).0));
    let best = scores.into_iter().filter(|(_, lines)| *lines > 0).max_by_key(|(_, lines)| *lines);
    best.map(|(separator, _)| separator).or_else(|| {
        let (aligned, all) = agreeing(b' ');
        (aligned == all && all > 1).then_some(b' ')
    })
}

/// Removes the padding that `csv` would take for content: runs of spaces, and spaces before an opening quote.
fn tidy(text: &str, separator: u8) -> Cow<'_, str> {
    if separator == b' ' {
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        return text.lines().map(squeezed).collect();
    }
    if !text.contains(" \"") {
        return text.into();
    }
    match regex::Regex::new(&format!(r#"(\x{separator:02x}) +("[^"])"#)) {
        Ok(padded) => padded.replace_all(text, "$1$2"),
        Err(_) => text.into(),
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn rows(text: &str, separator: u8) -> Parsed<Vec<Row>> {
    let mut reader = reader(text, separator);
    let mut record = csv::StringRecord::new();
    let (mut rows, mut start, mut line, mut widest) = (Vec::new(), 0, 1, 0);
    let newlines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    while reader.read_record(&mut record).map_err(|cause| cause.to_string())? {
        let end = reader.position().byte() as usize;
        let source = &text.as_bytes()[start..end];
        let number = line + source.iter().take_while(|byte| **byte == b'\n').count();
        // An open quote would swallow the rows below it.
        if record.as_slice().contains('\n') && memchr::memchr_iter(b'"', source).count() % 2 == 1 {
            return Err(format!("row {number} opens a quote that is never closed").into());
        }
        widest = record.len().max(widest);
        limits::check_growth(rows.len(), widest)?;
        rows.push(Row { number, cells: record.iter().map(Cell::new).collect() });
        (start, line) = (end, line + newlines(source));
    }
    Ok(rows)
}
