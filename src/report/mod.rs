//! Results as people read them. This is the only code that formats.
//!
//! A file per result turns it into a [`Document`], and a file per [`Format`] renders documents.

pub mod accuracy;
pub mod badge;
pub mod breakdown;
pub mod calibration;
pub mod change;
mod count;
pub mod document;
pub mod estimate;
pub mod evaluation;
pub mod figures;
pub mod format;
pub mod import;
mod listing;
pub mod number;
pub mod portfolio;
pub mod ratios;
pub mod trend;

pub use badge::Badge;
pub use document::{Block, Cell, Document, Table};
pub use figures::Figures;
pub use format::{Format, render};

/// A result that can be shown in every [`Format`]. Its JSON is its serialised form.
pub trait Report: serde::Serialize {
    /// What a person reads.
    fn document(&self) -> Document;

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
