//! Results as people read them. This is the only code that formats.
//!
//! A file per result turns it into a [`Document`], and a file per [`Format`] renders documents.

pub mod accuracy;
pub mod badge;
pub mod calibration;
pub mod change;
mod count;
pub mod document;
pub mod estimate;
pub mod evaluation;
pub mod figures;
pub mod format;
pub mod import;
pub mod number;
pub mod portfolio;
pub mod ratios;
pub mod trend;

pub use badge::Badge;
pub use change::ChangeReport;
pub use document::{Block, Cell, Document, Table};
pub use figures::Figures;
pub use format::{Format, render};

use crate::listing;

/// A result that can be shown in every [`Format`]. Its JSON is its serialised form.
pub trait Report: serde::Serialize {
    /// What a person reads.
    fn document(&self) -> Document;

    /// The same with all its detail, such as how each figure came about.
    fn detailed(&self) -> Document {
        self.document()
    }

    /// Unrounded rows for a spreadsheet, where that makes sense.
    fn rows(&self) -> Option<Table> {
        None
    }

    /// What the reader should beware of.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The numbers and charts that a page shows above the document.
    fn figures(&self) -> Figures {
        Figures::default()
    }

    /// Its one figure for a README, where that makes sense.
    fn badge(&self) -> Option<Badge> {
        None
    }
}

/// A result, and how to show it. Its JSON and its rows are the result's own.
#[derive(Debug, serde::Serialize)]
#[serde(transparent)]
pub struct Shown<'a, R> {
    result: &'a R,
    #[serde(skip)]
    detailed: bool,
    #[serde(skip)]
    pub(crate) figures: Option<Figures>,
}

impl<'a, R> Shown<'a, R> {
    /// `result`, with all its detail if `detailed`.
    pub fn new(result: &'a R, detailed: bool) -> Self {
        Self { result, detailed, figures: None }
    }
}

impl<R: Report> Report for Shown<'_, R> {
    fn document(&self) -> Document {
        if self.detailed { self.result.detailed() } else { self.result.document() }
    }

    fn rows(&self) -> Option<Table> {
        self.result.rows()
    }

    fn warnings(&self) -> Vec<String> {
        self.result.warnings()
    }

    fn figures(&self) -> Figures {
        self.figures.clone().unwrap_or_else(|| self.result.figures())
    }

    fn badge(&self) -> Option<Badge> {
        self.result.badge()
    }
}

/// A warning for each of the first few files that could not be read.
fn uncounted(problems: &[crate::count::Problem]) -> Vec<String> {
    let lines = problems.iter().map(|problem| format!("{} was not counted: {}", problem.path, problem.cause));
    listing::first_few(lines, "were not counted (--format json names them)")
}
