//! An SVG badge for a README.

use crate::Result;
use crate::report::Badge;
use askama::Template;

/// On each side of a text, in pixels.
const PADDING: u32 = 6;

#[derive(Template)]
#[template(path = "badge.svg")]
struct Image<'a> {
    badge: &'a Badge,
    /// The widths of the two texts.
    label: u32,
    value: u32,
}

/// The badge as a whole file.
pub fn render(badge: &Badge) -> Result<String> {
    super::filled(&Image { badge, label: width(&badge.label), value: width(&badge.value) })
}

/// Roughly, in an 11-pixel sans-serif font. `textLength` makes the viewer's font fit it.
fn width(text: &str) -> u32 {
    let advance = |character| match character {
        ' ' | ',' | '.' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 4,
        'm' | 'w' => 10,
        _ => 7,
    };
    text.chars().map(advance).sum()
}
