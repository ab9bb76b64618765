//! One page that needs no other file, no network and no script.
//!
//! Charts are laid out here in percentages of their frames, so they fit any screen while their text keeps its size.

mod axis;
mod bars;
mod plot;
mod treemap;

use crate::Result;
use crate::report::figures::{Chart, Shape, Tone};
use crate::report::{Block, Document, Figures, Table};
use askama::Template;

/// With scripts on, a table shows this many rows until more are asked for.
const FIRST_ROWS: usize = 50;
/// Text of more bytes than this may wrap in its cell. A date or a short name never does.
const LONG_CELL: usize = 24;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    document: &'a Document,
    /// The document's first lead, which goes to the top.
    lead: Option<&'a str>,
    figures: &'a Figures,
    panels: Vec<Panel<'a>>,
    blocks: Vec<&'a Block>,
    warnings: &'a [String],
}

impl Page<'_> {
    fn opens_with_heading(&self) -> bool {
        matches!(self.blocks.first(), Some(Block::Heading(_)))
    }
}

struct Panel<'a> {
    chart: &'a Chart,
    drawing: Drawing<'a>,
    /// Whether it has a row to itself.
    wide: bool,
}

enum Drawing<'a> {
    Bars(bars::Bars<'a>),
    Plot(plot::Frame<'a>),
    Treemap(treemap::Treemap),
}

/// A length or a place, as a share of its frame.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Share(f64);

impl std::fmt::Display for Share {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{:.2}%", self.0 * 100.0)
    }
}

/// The figures, then the document, then the warnings.
pub fn render(document: &Document, figures: &Figures, warnings: &[String]) -> Result<String> {
    let mut blocks: Vec<_> = document.blocks.iter().collect();
    let first_lead = blocks.iter().position(|block| matches!(block, Block::Lead(_)));
    let lead = match first_lead.map(|at| blocks.remove(at)) {
        Some(Block::Lead(text)) => Some(text.as_str()),
        _ => None,
    };
    super::filled(&Page { document, lead, figures, panels: panels(&figures.charts), blocks, warnings })
}

/// The charts that have anything to draw. Narrow ones stand in pairs, and one that has no partner grows wide.
fn panels(charts: &[Chart]) -> Vec<Panel<'_>> {
    let mut panels: Vec<_> = charts.iter().filter_map(panel).collect();
    for run in panels.split_mut(|panel| panel.wide).filter(|run| run.len() % 2 == 1) {
        let plot = run.iter().step_by(2).position(|panel| matches!(panel.drawing, Drawing::Plot(_)));
        run[2 * plot.unwrap_or(0)].wide = true;
    }
    panels
}

fn panel(chart: &Chart) -> Option<Panel<'_>> {
    let drawing = match &chart.shape {
        Shape::Bars(rows) => Drawing::Bars(bars::Bars::of(rows)?),
        Shape::Plot(plot) => Drawing::Plot(plot::Frame::of(plot, &chart.title)?),
        Shape::Treemap(groups) => Drawing::Treemap(treemap::Treemap::of(groups)?),
    };
    Some(Panel { chart, wide: matches!(drawing, Drawing::Treemap(_)), drawing })
}

/// Its class in the style sheet.
fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Main => "main",
        Tone::Recorded => "recorded",
        Tone::Muted => "muted",
    }
}

/// Whether each column holds numbers.
fn numeric(table: &Table) -> Vec<bool> {
    (0..table.header.len()).map(|index| table.is_numeric(index)).collect()
}
