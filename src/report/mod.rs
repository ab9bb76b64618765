//! Results as people read them. This is the only code that formats.
//!
//! A file per result turns it into a [`Document`], and a file per [`Format`] renders documents.

pub mod accuracy;
pub mod calibration;
pub mod change;
pub mod count;
pub mod document;
pub mod estimate;
pub mod evaluation;
pub mod format;
pub mod import;
pub mod number;
pub mod portfolio;
pub mod ratios;
pub mod trend;

pub use document::{Block, Cell, Document, Table};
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
}
