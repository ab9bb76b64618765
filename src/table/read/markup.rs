//! What calamine does not tell of a worksheet, or only in a pass of its own: hidden rows and merged cells.

use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Cursor};

pub type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// Rows count from 1, and columns from 0.
#[derive(Default)]
pub struct Markup {
    pub hidden: Vec<usize>,
    /// The first column, and the first and last row, of each merged range.
    pub merged: Vec<(usize, usize, usize)>,
}

/// The part of the archive that holds each of the workbook's sheets, in their order.
pub fn sheet_parts(archive: &mut Archive) -> Option<Vec<String>> {
    let (_, book) =
        links(archive, "_rels/.rels", "Type")?.into_iter().find(|it| it.0.ends_with("/officeDocument"))?;
    let targets = links(archive, &format!("_rels/{}.rels", book.rsplit('/').next()?), "Id")?;
    let targets: rustc_hash::FxHashMap<_, _> = targets.into_iter().collect();
    let mut parts = Vec::new();
    visit(archive, &book, |name, tag| {
        if name == "sheet" {
            parts.push(attribute(tag, "id").and_then(|id| targets.get(&id).cloned()));
        }
    })?;
    parts.into_iter().collect()
}

pub fn read(archive: &mut Archive, part: &str) -> Option<Markup> {
    let (mut markup, mut row) = (Markup::default(), 0_usize);
    visit(archive, part, |name, tag| match name {
        "row" => {
            row = attribute(tag, "r").and_then(|number| number.parse().ok()).unwrap_or(row.saturating_add(1));
            markup
                .hidden
                .extend(attribute(tag, "hidden").filter(|it| it == "1" || it == "true").map(|_| row));
        }
        "mergeCell" => markup.merged.extend(attribute(tag, "ref").and_then(|range| {
            let (first, last) = range.split_once(':')?;
            let ((column, top), (_, bottom)) = (position(first)?, position(last)?);
            Some((column, top, bottom))
        })),
        _ => {}
    })?;
    Some(markup)
}

/// The column and row of a cell such as `AB12`.
fn position(cell: &str) -> Option<(usize, usize)> {
    let (letters, row) =
        cell.split_at(cell.find(|c: char| c.is_ascii_digit()).filter(|at| (1..=3).contains(at))?);
    let column = letters.bytes().fold(0, |column, letter| column * 26 + usize::from(letter & 31));
    Some((column.checked_sub(1)?, row.parse().ok()?))
}

/// The attribute `key` and the target of each relationship in `part`.
fn links(archive: &mut Archive, part: &str, key: &str) -> Option<Vec<(String, String)>> {
    let mut links = Vec::new();
    visit(archive, part, |_, tag| links.extend(attribute(tag, key).zip(attribute(tag, "Target"))))?;
    Some(links)
}

/// Shows `see` each element of the part whose path ends with `part`.
fn visit(archive: &mut Archive, part: &str, mut see: impl FnMut(&str, &BytesStart)) -> Option<()> {
    let ending = format!("/{}", part.trim_start_matches('/')).to_lowercase();
    let paths = archive.file_names().map(|name| format!("/{}", name.unwrap_or_default()).replace('\\', "/"));
    let fitting = paths.enumerate().filter(|(_, path)| path.to_lowercase().ends_with(&ending));
    let (index, _) = fitting.min_by_key(|(_, path)| path.len())?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_index(index).ok()?));
    reader.config_mut().check_end_names = false;
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).ok()? {
            Event::Start(tag) | Event::Empty(tag) => see(tag.local_name().as_ref(), &tag),
            Event::Eof => return Some(()),
            _ => {}
        }
        buffer.clear();
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name);
    Some(found?.value.into_owned())
}
