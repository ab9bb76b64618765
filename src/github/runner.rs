//! What the runner tells a step, and the commands and files by which the step answers.

use super::event::Event;
use super::variable;
use crate::remote::without_credentials;
use crate::report::format::text::printable;
use crate::{Error, Result, files};
use std::io::Write;
use std::path::{Path, PathBuf};

/// GitHub shows this many annotations of a level from one step, and drops the rest.
pub const MOST_ANNOTATIONS: usize = 10;
const LONGEST_MESSAGE: usize = 4096;
/// GitHub drops the whole of a longer summary.
const LONGEST_SUMMARY: usize = 1 << 20;

/// The job that the action runs in.
#[derive(Debug)]
pub struct Runner {
    /// What started it.
    pub event: Event,
    /// The workflow's own commit.
    pub commit: Option<gix::ObjectId>,
    /// `owner/name`.
    pub repository: String,
    /// The address of the web site, which differs on an Enterprise host.
    pub server_url: Option<String>,
    /// The address of the REST API.
    pub api_url: Option<String>,
}

impl Runner {
    /// Reads the runner's variables and the event's payload.
    pub fn from_environment() -> Result<Self> {
        let name = variable("GITHUB_EVENT_NAME").ok_or_else(|| {
            Error::Invalid(
                "GITHUB_EVENT_NAME is not set: outside GitHub Actions, run `cargo see-estimate diff`".into(),
            )
        })?;
        Ok(Self {
            event: Event::read(
                &name,
                variable("GITHUB_EVENT_PATH").unwrap_or_else(|| "$GITHUB_EVENT_PATH".into()).as_ref(),
            )?,
            commit: variable("GITHUB_SHA").and_then(|hash| hash.parse().ok()),
            repository: variable("GITHUB_REPOSITORY").unwrap_or_default(),
            server_url: variable("GITHUB_SERVER_URL")
                .map(|url| without_credentials(url.trim_end_matches('/'))),
            api_url: variable("GITHUB_API_URL"),
        })
    }

    /// The address of the repository's own page.
    pub fn repository_url(&self) -> Option<url::Url> {
        format!("{}/{}", self.server_url.as_ref()?, self.repository).parse().ok()
    }
}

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
