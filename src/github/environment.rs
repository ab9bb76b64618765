//! What the runner tells a step: its own variables, and the inputs that `action.yml` passes as variables too.

use super::{ActionError, MOST_ANNOTATIONS, event::Event};
use crate::settings::diff::{Options, SizeClass};
use crate::{Result, quantity::Positive, remote::without_credentials};

/// The variable that holds the token. It is never an argument, which other users could see.
pub const TOKEN_VARIABLE: &str = "SEE_ESTIMATE_TOKEN";

/// What a workflow asks of the action. It has no `Debug`, so that the token cannot be printed.
pub struct Environment {
    /// What started the workflow.
    pub event: Event,
    /// The workflow's own commit.
    pub commit: Option<gix::ObjectId>,
    /// `owner/name`.
    pub repository: String,
    /// The address of the web site, which differs on an Enterprise host.
    pub server_url: Option<String>,
    /// The address of the REST API.
    pub api_url: Option<String>,
    /// For the API, and for fetching.
    pub token: Option<String>,
    /// The folder to measure, from the workspace.
    pub working_directory: String,
    /// Whether to comment.
    pub comment: bool,
    /// The smallest class that gets a new comment.
    pub comment_from: SizeClass,
    /// The login that the token posts as, if the workflow says.
    pub comment_author: Option<String>,
    /// How many regions to annotate.
    pub annotations: usize,
    /// What size labels begin with, if they are wanted.
    pub label_prefix: Option<String>,
    /// Gates, and whether to show hours. A pull request can edit its workflow, so they only tighten the base's.
    pub options: Options,
}

impl Environment {
    /// Reads and checks them.
    pub fn read() -> Result<Self> {
        let flag = |name| read(name, "true or false", |text| text.to_lowercase().parse::<bool>().ok());
        let limit = |name| read(name, "a number above 0", |text| text.parse::<Positive>().ok());
        let text = |name| variable(&variable_of(name));
        let class =
            |text: &str| SizeClass::ALL.into_iter().find(|class| class.name().eq_ignore_ascii_case(text));
        let count = |text: &str| text.parse().ok().filter(|&count| count <= MOST_ANNOTATIONS);
        // A prefix such as `size: ` ends with a space.
        let prefix =
            std::env::var(variable_of("label-prefix")).ok().filter(|prefix| !prefix.trim().is_empty());
        Ok(Self {
            token: variable(TOKEN_VARIABLE),
            working_directory: text("working-directory").unwrap_or_else(|| ".".into()),
            comment: flag("comment")?.unwrap_or(true),
            comment_from: read("comment-from", "XS, S, M, L or XL", class)?.unwrap_or(SizeClass::S),
            comment_author: text("comment-author"),
            annotations: read("annotations", "a whole number from 0 to 10", count)?.unwrap_or(5),
            label_prefix: flag("labels")?.unwrap_or(false).then(|| prefix.unwrap_or_else(|| "size/".into())),
            options: Options {
                max_lines: limit("max-lines")?,
                max_points: limit("max-points")?,
                max_hours: limit("max-hours")?,
                waiver_label: text("waiver-label"),
                show_hours: flag("show-hours")?,
                ..Options::default()
            },
            event: Event::read(
                &variable("GITHUB_EVENT_NAME").ok_or(ActionError::NoRunner)?,
                variable("GITHUB_EVENT_PATH").unwrap_or_else(|| "$GITHUB_EVENT_PATH".into()).as_ref(),
            )?,
            commit: variable("GITHUB_SHA").and_then(|hash| hash.parse().ok()),
            repository: variable("GITHUB_REPOSITORY").unwrap_or_default(),
            server_url: variable("GITHUB_SERVER_URL")
                .map(|url| without_credentials(url.trim_end_matches('/'))),
            api_url: variable("GITHUB_API_URL"),
        })
    }
}

fn variable_of(input: &str) -> String {
    format!("SEE_ESTIMATE_{}", input.to_uppercase().replace('-', "_"))
}

fn read<T>(
    input: &'static str,
    wanted: &'static str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let parsed = |given: String| parse(&given).ok_or(ActionError::Input { input, wanted, given });
    Ok(variable(&variable_of(input)).map(parsed).transpose()?)
}

/// The environment variable `name`, unless it is blank. An input that is left out arrives blank.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}
