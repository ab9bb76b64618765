//! Prints what the scanner finds in each file named on standard input, one path to a line.
//!
//! A row has the path, the language, the logical lines and a letter for each line: `c` code, `m` comment, `b` blank.
//!
//! ```sh
//! git ls-files | cargo run --example line_classes
//! ```

use see_estimate::count::Language;
use see_estimate::count::scan::{self, LineClass};
use std::io::Write;

fn main() -> std::io::Result<()> {
    let mut output = std::io::stdout().lock();
    for path in std::io::stdin().lines() {
        let path = path?;
        let bytes = std::fs::read(&path)?;
        let Some(text) = scan::text(&bytes) else { continue };
        let Some(language) = Language::detect(&path, &text) else { continue };
        let outline = scan::outline(language, &text);
        let letter = |class: &LineClass| match class {
            LineClass::Code => 'c',
            LineClass::Comment => 'm',
            LineClass::Blank => 'b',
        };
        let classes: String = outline.lines.iter().map(letter).collect();
        writeln!(output, "{path}\t{language}\t{}\t{classes}", outline.statements.len())?;
    }
    Ok(())
}
