//! Telling the files that we wrote from a user's, by their text alone, so that it works on a fresh checkout too.

use super::Format;

const SIGNATURE: &str = "Written by cargo see-estimate";

/// A report as it is saved among a user's own files. JSON is known by its keys and CSV by its header; the rest get a last line.
pub fn signed(report: String, format: Format) -> String {
    match format {
        Format::Json => report,
        Format::Csv => super::csv::for_file(report),
        Format::Text => format!("{report}\n{SIGNATURE}\n"),
        Format::Markdown | Format::Html | Format::Svg => format!("{report}\n<!-- {SIGNATURE} -->\n"),
    }
}

/// Whether a file that holds `old` can take `new` with no loss of a user's work.
///
/// What has no signature, such as a table or ratios, must open with the same line. So a spreadsheet to which
/// somebody has added a column is safe.
pub fn may_replace(old: &str, new: &str) -> bool {
    old.trim().is_empty() || is_report(old) || !is_report(new) && opening(old) == opening(new)
}

fn is_report(text: &str) -> bool {
    let last = text.trim_end().lines().next_back().unwrap_or_default();
    let has_key = |key: &str| text.lines().any(|line| line.trim_start().starts_with(key));
    match text.trim_start().bytes().next() {
        _ if last.trim_start_matches("<!-- ").trim_end_matches(" -->") == SIGNATURE => true,
        Some(b'{') => opening(text).starts_with("\"schema_version\": ") && has_key("\"warnings\": ["),
        // GitLab's findings.
        Some(b'[') => text.trim() == "[]" || has_key("\"check_name\": \"see-estimate\""),
        _ => false,
    }
}

/// The first line that says anything.
fn opening(text: &str) -> &str {
    let line = text.lines().find(|line| line.contains(char::is_alphanumeric));
    line.unwrap_or(text).trim_start_matches('\u{feff}').trim()
}
