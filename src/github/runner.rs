//! The commands and files by which a step answers the runner.

use super::environment::variable;
use crate::remote::without_credentials;
use crate::report::format::text::printable;
use crate::{Error, Result, files};
use std::io::Write;
use std::path::{Path, PathBuf};

const LONGEST_MESSAGE: usize = 4096;
/// GitHub drops the whole of a longer summary.
const LONGEST_SUMMARY: usize = 1 << 20;

/// Sets the step's outputs.
pub fn set_outputs(outputs: &[(&str, String)]) -> Result<()> {
    append("GITHUB_OUTPUT", &outputs.iter().map(|(name, value)| output(name, value)).collect::<String>())
}

/// The file has no escapes, so a value of several lines is fenced by a word that it does not hold.
fn output(name: &str, value: &str) -> String {
    if !value.contains(['\r', '\n']) {
        return format!("{name}={value}\n");
    }
    let mut fence = String::from("END");
    while value.contains(&fence) {
        fence.push('_');
    }
    format!("{name}<<{fence}\n{value}\n{fence}\n")
}

/// Adds Markdown to the job's summary.
pub fn add_summary(markdown: &str) -> Result<()> {
    append("GITHUB_STEP_SUMMARY", &markdown[..markdown.floor_char_boundary(LONGEST_SUMMARY)])
}

/// Keeps `json` in a file of its own until the job ends, and returns the path.
pub fn keep_report(json: &str) -> Result<PathBuf> {
    let root = variable("RUNNER_TEMP").map_or_else(std::env::temp_dir, PathBuf::from);
    let folder =
        tempfile::Builder::new().prefix("see-estimate-").tempdir_in(&root).map_err(Error::io(&root))?;
    let path = folder.keep().join("report.json");
    files::write_atomically(&path, json.as_bytes()).map(|()| path)
}

fn append(file_variable: &str, text: &str) -> Result<()> {
    let Some(path) = variable(file_variable) else { return Ok(()) };
    let file = std::fs::OpenOptions::new().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(Error::io(Path::new(&path)))
}

/// The line that has the runner show `message` as a `notice`, `warning` or `error`.
pub fn command(level: &str, properties: &[(&str, String)], message: &str) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    // The runner looks for `##[` only in a line that is no command, so a file's name can keep it.
    let property = |(name, value): &(&str, String)| {
        format!("{name}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties = properties.iter().map(property).collect::<Vec<_>>().join(",");
    let message = without_credentials(message).lines().map(printable).collect::<Vec<_>>().join("\n");
    let gap = if properties.is_empty() { "" } else { " " };
    format!(
        "::{level}{gap}{properties}::{}\n",
        escape(&message[..message.floor_char_boundary(LONGEST_MESSAGE)])
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_inside_their_command() {
        let line = command(
            "notice",
            &[("file", "a,b:c%0A\n::error::x".into()), ("line", "3".into())],
            "50%\n::stop-commands::x",
        );
        assert_eq!(
            line,
            "::notice file=a%2Cb%3Ac%250A%0A%3A%3Aerror%3A%3Ax,line=3::50%25%0A: :stop-commands::x\n"
        );
    }

    #[test]
    fn a_value_cannot_end_its_own_output() {
        assert_eq!(output("a", "x\nEND\nb=1"), "a<<END_\nx\nEND\nb=1\nEND_\n");
    }
}
