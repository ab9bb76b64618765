//! GitHub-flavoured Markdown.

use super::text::printable;
use crate::report::{Block, Document, Table};

/// The document, then its warnings, since a page has no stderr.
pub fn render(document: &Document, warnings: &[String]) -> String {
    let mut parts = vec![format!("## {}", escape(&document.title))];
    parts.extend(document.blocks.iter().map(block));
    if !warnings.is_empty() {
        parts.extend([Block::Heading("Warnings".into()), Block::List(warnings.to_vec())].iter().map(block));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// Text that shows as itself: no markup, HTML, link, mention or issue reference.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', character]),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // GitHub finds mentions and references after rendering, so only a break in the text stops them.
            '@' | '#' => escaped.extend([character, '\u{2060}']),
            _ => escaped.push(character),
        }
    }
    escaped.replace("#\u{2060} ", "\\# ").replace("://", ":\u{2060}//").replace("www.", "www\u{2060}.")
}

fn block(block: &Block) -> String {
    match block {
        Block::Lead(text) => format!("**{}**", escape(text)),
        Block::Heading(text) => format!("### {}", escape(text)),
        Block::Text(text) => escape(text),
        Block::Facts(facts) => {
            bullets(facts.iter().map(|(label, value)| format!("**{}:** {}", escape(label), escape(value))))
        }
        Block::List(items) => bullets(items.iter().map(|item| escape(item))),
        Block::Table(rows) => table(rows),
        // Indentation makes a code block that no label can end.
        Block::Sketch(sketch) => super::sketch::lines(sketch)
            .iter()
            .map(|line| format!("    {line}"))
            .collect::<Vec<_>>()
            .join("\n"),
    }
}

fn bullets(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule =
        (0..table.header.len()).map(|index| if table.is_numeric(index) { "---:" } else { "---" }.to_owned());
    let mut lines = vec![line(table.header.iter().map(|name| escape(name)).collect()), line(rule.collect())];
    lines.extend(table.all_rows().map(|row| line(row.iter().map(|cell| escape(&cell.text)).collect())));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_becomes_markup() {
        assert_eq!(escape("<b>|[x](y)\n@all"), "&lt;b&gt;\\|\\[x\\](y)\\\\n@\u{2060}all");
    }
}
