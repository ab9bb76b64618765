//! Text for a terminal.

use crate::report::{Block, Document, Table};
use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentArrangement};

/// Prose wraps at a fixed column, so that the same input gives the same bytes on any terminal.
const WIDTH: u16 = 100;

/// The document, with ANSI styles if `styled`.
pub fn render(document: &Document, styled: bool) -> String {
    let paint = |style: Style, text: String| if styled { format!("{style}{text}{style:#}") } else { text };
    let bold = Style::new().bold();
    let mut out = paint(bold, printable(&document.title));
    let mut after_heading = false;
    for block in &document.blocks {
        let text = match block {
            Block::Lead(text) => paint(bold.fg_color(Some(AnsiColor::Cyan.into())), paragraph(text)),
            Block::Heading(text) => paint(bold, printable(text)),
            Block::Text(text) => paragraph(text),
            Block::Facts(facts) => {
                wrapped(facts.iter().map(|(label, value)| vec![format!("{label} "), value.clone()]))
            }
            Block::List(items) => wrapped(items.iter().map(|item| vec!["-".to_owned(), item.clone()])),
            Block::Table(rows) => table(rows),
            Block::Sketch(sketch) => super::sketch::lines(sketch).join("\n"),
        };
        if !text.is_empty() {
            out += if after_heading { "\n" } else { "\n\n" };
            out += &text;
            after_heading = matches!(block, Block::Heading(_));
        }
    }
    out + "\n"
}

/// Text that can steer neither a terminal nor a GitHub runner, which obeys `##[` and a leading `::`.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_steering(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    let safe = safe.replace("##[", "## [");
    // The runner trims every kind of space, and its comparison may pass over characters of no width.
    let is_blank = |c: char| !c.is_ascii_graphic() && !c.is_alphanumeric();
    if safe.trim_start_matches(is_blank).starts_with("::") { safe.replacen("::", ": :", 1) } else { safe }
}

/// Whether a terminal or an editor acts on it: a control, a line's end, or a change of direction.
pub(super) fn is_steering(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn borderless() -> comfy_table::Table {
    let mut grid = comfy_table::Table::new();
    grid.load_style(comfy_table::presets::NOTHING);
    grid
}

fn paragraph(text: &str) -> String {
    wrapped([vec![text.to_owned()]].into_iter())
}

fn wrapped(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut grid = borderless();
    grid.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
    grid.add_rows(rows.map(|row| row.iter().map(|text| printable(text)).collect::<Vec<_>>()));
    for column in grid.column_iter_mut() {
        column.set_padding((0, 1));
    }
    // Wrapping may bring any part of a name to the start of a line.
    grid.lines().map(|line| printable(line.trim_end())).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let mut grid = borderless();
    grid.set_header(table.header.iter().map(|name| printable(name)));
    grid.add_rows(table.all_rows().map(|row| row.iter().map(|cell| printable(&cell.text))));
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_becomes_a_command() {
        assert_eq!(printable("::error::\u{1b}[2J\n##[group]"), ": :error::\\u{1b}[2J\\n## [group]");
    }

    #[test]
    fn no_space_and_no_wrapping_brings_a_command_to_the_start_of_a_line() {
        let spaces = ('\0'..='\u{3000}')
            .filter(|c| c.is_whitespace())
            .chain(['\u{200b}', '\u{feff}'])
            .map(String::from);
        for start in spaces.chain((90..110).map(|length| "x".repeat(length))) {
            for name in [format!("{start}::error::x"), format!("{} {start}::error::x", "y".repeat(95))] {
                let table = Table::new([name.as_str()], [vec![name.as_str().into()]]);
                let blocks =
                    vec![Block::Text(name.clone()), Block::List(vec![name.clone()]), Block::Table(table)];
                let text = render(&Document { title: name, blocks }, false);
                assert!(
                    !text.lines().any(|line| line
                        .replace(['\u{200b}', '\u{feff}'], "")
                        .trim_start()
                        .starts_with("::")),
                    "{text}"
                );
            }
        }
    }

    #[test]
    fn numbers_line_up_on_the_right() {
        let mut document = Document::new("T");
        document.push(Block::Table(Table::new(
            ["Name", "N"],
            [vec!["a".into(), 1200.into()], vec!["b".into(), 7.into()]],
        )));
        assert_eq!(render(&document, false), "T\n\nName      N\na     1,200\nb         7\n");
    }
}
