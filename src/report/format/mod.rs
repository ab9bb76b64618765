//! A file per output format.

pub mod csv;
pub mod json;
pub mod markdown;
pub mod text;

use super::Report;
use crate::{Error, Result};

/// How a report is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// For a terminal
    #[default]
    Text,
    /// For programs
    Json,
    /// For an issue, a wiki or a job summary
    Markdown,
    /// For a spreadsheet
    Csv,
}

/// Writes `report` in `format`. Text has ANSI styles only if `styled`.
pub fn render(report: &impl Report, format: Format, styled: bool) -> Result<String> {
    match format {
        Format::Text => Ok(text::render(&report.document(), styled)),
        Format::Json => json::render(report),
        Format::Markdown => Ok(markdown::render(&report.document(), &report.warnings())),
        Format::Csv => csv::render(&report.rows().ok_or_else(|| {
            Error::Invalid("this report is not a table: choose text, json or markdown".into())
        })?),
    }
}
