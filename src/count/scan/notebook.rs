//! The source text of a Jupyter notebook's cells, without their outputs.

use crate::count::Language;
use serde::Deserialize;
use std::ops::Range;

/// The cells of a notebook, one after another.
pub struct Cells {
    pub text: Vec<u8>,
    pub each: Vec<(Range<usize>, Language)>,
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

/// The cells of `text`, if `language` is that of notebooks. A damaged notebook is data: JSON as it stands.
pub fn cells(language: Language, text: &[u8]) -> Option<Cells> {
    if language.name() != tokei::LanguageType::Jupyter.name() {
        return None;
    }
    let Ok(notebook) = serde_json::from_slice::<Notebook>(text) else {
        return Some(Cells { text: text.to_vec(), each: vec![(0..text.len(), Language::named("JSON")?)] });
    };
    let Metadata { kernelspec, language_info } = &notebook.metadata;
    let kernel =
        [&kernelspec.language, &language_info.name, "Python"].into_iter().find_map(Language::from_label)?;
    let markdown = Language::named("Markdown")?;
    let mut cells = Cells { text: Vec::new(), each: Vec::new() };
    for cell in notebook.cells.iter().chain(notebook.worksheets.iter().flat_map(|sheet| &sheet.cells)) {
        let start = cells.text.len();
        match &cell.source {
            Some(Source::Whole(source)) => cells.text.extend(source.bytes()),
            Some(Source::Lines(lines)) => cells.text.extend(lines.iter().flat_map(|line| line.bytes())),
            None => {}
        }
        if cells.text.last().is_some_and(|&last| last != b'\n') {
            cells.text.push(b'\n');
        }
        cells.each.push((start..cells.text.len(), if cell.cell_type == "code" { kernel } else { markdown }));
    }
    Some(cells)
}
