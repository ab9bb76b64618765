//! Results as people read them. This is the only code that formats.
//!
//! ```no_run
//! use see_estimate::change::{Request, Revisions};
//! use see_estimate::report::{ChangeReport, Format, render};
//!
//! let change = &Request::new(Revisions::find(".".as_ref(), None, None)?, &Default::default())?.measure()?;
//! print!("{}", render(&ChangeReport { change, shows_hours: true }, Format::Markdown, false)?);
//! # Ok::<(), see_estimate::Error>(())
//! ```

// A file per result turns it into a `Document`, and a file per `Format` renders documents.
pub(crate) mod accuracy;
pub(crate) mod badge;
pub(crate) mod calibration;
pub(crate) mod change;
mod count;
pub(crate) mod document;
pub(crate) mod estimate;
pub(crate) mod evaluation;
pub(crate) mod figures;
pub(crate) mod format;
mod functions;
pub(crate) mod import;
pub(crate) mod number;
pub(crate) mod portfolio;
pub(crate) mod ratios;
pub(crate) mod trend;

pub(crate) use badge::Badge;
pub use change::ChangeReport;
pub(crate) use document::{Block, Cell, Document, Table};
pub(crate) use figures::Figures;
pub use format::{Format, FormatError, render};

use crate::listing;

/// A result that can be shown in every [`Format`]. Its JSON is its serialised form.
pub trait Report: serde::Serialize {
    /// What a person reads.
    #[doc(hidden)]
    fn document(&self) -> Document;

    /// The same with all its detail, such as how each figure came about.
    #[doc(hidden)]
    fn detailed(&self) -> Document {
        self.document()
    }

    /// Unrounded rows for a spreadsheet, where that makes sense.
    #[doc(hidden)]
    fn rows(&self) -> Option<Table> {
        None
    }

    /// What the reader should beware of.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The numbers and charts that a page shows above the document.
    #[doc(hidden)]
    fn figures(&self) -> Figures {
        Figures::default()
    }

    /// Its one figure for a README, where that makes sense.
    #[doc(hidden)]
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
