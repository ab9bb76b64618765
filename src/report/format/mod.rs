//! A file per output format.

pub mod badge;
pub mod csv;
mod html;
pub mod json;
pub mod markdown;
mod sketch;
pub mod text;

use super::Report;
use crate::Result;

/// How a report is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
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
    /// One page that can be mailed
    #[cfg_attr(feature = "cli", value(alias = "htm"))]
    Html,
    /// A badge for a README
    #[cfg_attr(feature = "cli", value(alias = "badge"))]
    Svg,
}

/// Writes `report` in `format`. Text has ANSI styles only if `styled`.
pub fn render(report: &impl Report, format: Format, styled: bool) -> Result<String> {
    match format {
        Format::Text => Ok(text::render(&report.document(), styled)),
        Format::Json => json::render(report),
        Format::Markdown => Ok(markdown::render(&report.document(), &report.warnings())),
        Format::Csv => csv::render(&report.rows().ok_or(FormatError::NotATable)?),
        Format::Html => html::render(&report.document(), &report.figures(), &report.warnings()),
        Format::Svg => badge::render(&report.badge().ok_or(FormatError::NoBadge)?),
    }
}

/// Why a report cannot be written in a format.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum FormatError {
    #[error("this report is not a table: choose text, json, markdown or html")]
    NotATable,
    #[error("only an estimate or a portfolio has a badge: for charts, choose html")]
    NoBadge,
    #[error("cannot write the report: {0}")]
    Writer(Box<dyn std::error::Error + Send + Sync>),
}

impl crate::error::Cause for FormatError {}

fn unwritten(cause: impl std::error::Error + Send + Sync + 'static) -> FormatError {
    FormatError::Writer(cause.into())
}

/// A template's text. The template escapes markup; this also keeps names from steering a terminal or breaking XML.
fn filled(template: &impl askama::Template) -> Result<String> {
    let markup = template.render().map_err(unwritten)?;
    let lines = markup.lines().map(str::trim_start).filter(|line| !line.is_empty());
    Ok(lines.map(|line| text::printable(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n").collect())
}
