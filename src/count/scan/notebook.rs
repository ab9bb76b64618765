//! Files whose code lies in cells: Jupyter's notebooks, R Markdown and Quarto, and TwinCAT's XML.

use super::tokens::{find, first_word};
use crate::count::Language;
use serde::Deserialize;
use std::ops::Range;

/// The cells of a notebook, one after another.
#[derive(Default)]
pub struct Cells {
    pub text: Vec<u8>,
    pub each: Vec<(Range<usize>, Language)>,
}

impl Cells {
    fn push(&mut self, text: &[u8], language: Language) {
        let start = self.text.len();
        self.text.extend(text);
        if text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b'\n');
        }
        self.each.push((start..self.text.len(), language));
    }
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Notebook {
    metadata: Metadata,
    cells: Vec<Cell>,
    /// Where format 3 keeps its cells.
    worksheets: Vec<Notebook>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Metadata {
    kernelspec: Kernel,
    language_info: Kernel,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Kernel {
    language: String,
    name: String,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Source>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Source {
    Whole(String),
    Lines(Vec<String>),
}

/// The cells of `text`, if its language has any.
pub fn cells(language: Language, text: &[u8]) -> Option<Cells> {
    match language.name() {
        "Jupyter Notebooks" => notebook(text),
        "R Markdown" | "Quarto" => chunks(text),
        "Structured Text" if text.starts_with(b"<") => Some(sections(text, language)),
        _ => None,
    }
}

/// A chunk that runs opens with a fence and its language in braces. All else is Markdown.
fn chunks(text: &[u8]) -> Option<Cells> {
    let markdown = Language::named("Markdown")?;
    let mut cells = Cells::default();
    // The length of the open fence, the language since `start`, and the start of the next line.
    let (mut fence, mut language, mut start, mut at) = (0, markdown, 0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let ticks = line.trim_ascii().iter().take_while(|&&byte| byte == b'`').count();
        let rest = line.trim_ascii()[ticks..].trim_ascii();
        if fence == 0 && ticks >= 3 && !rest.contains(&b'`') {
            cells.push(&text[start..at + line.len()], markdown);
            let label = rest.strip_prefix(b"{").and_then(|rest| std::str::from_utf8(first_word(rest)).ok());
            (fence, language, start) =
                (ticks, label.and_then(Language::from_label).unwrap_or(markdown), at + line.len());
        } else if fence > 0 && ticks >= fence && rest.is_empty() {
            cells.push(&text[start..at], language);
            (fence, language, start) = (0, markdown, at);
        }
        at += line.len();
    }
    cells.push(&text[start..], language);
    Some(cells)
}

/// What TwinCAT's editor wraps in `<![CDATA[…]]>`.
fn sections(text: &[u8], language: Language) -> Cells {
    const OPEN: &[u8] = b"<![CDATA[";
    let (mut cells, mut at) = (Cells::default(), 0);
    while let Some(inside) = find(text, at, OPEN).map(|open| open + OPEN.len()) {
        at = find(text, inside, b"]]>").unwrap_or(text.len());
        cells.push(&text[inside..at], language);
    }
    cells
}

/// A notebook's cells, without their outputs. A damaged notebook is data: JSON as it stands.
fn notebook(text: &[u8]) -> Option<Cells> {
    let Ok(notebook) = serde_json::from_slice::<Notebook>(text) else {
        return Some(Cells { text: text.to_vec(), each: vec![(0..text.len(), Language::named("JSON")?)] });
    };
    let Metadata { kernelspec, language_info } = &notebook.metadata;
    let kernel =
        [&kernelspec.language, &language_info.name, "Python"].into_iter().find_map(Language::from_label)?;
    let markdown = Language::named("Markdown")?;
    let mut cells = Cells::default();
    for cell in notebook.cells.iter().chain(notebook.worksheets.iter().flat_map(|sheet| &sheet.cells)) {
        let source = match &cell.source {
            Some(Source::Whole(source)) => source.clone(),
            Some(Source::Lines(lines)) => lines.concat(),
            None => String::new(),
        };
        cells.push(source.as_bytes(), if cell.cell_type == "code" { kernel } else { markdown });
    }
    Some(cells)
}
