//! The action's inputs, which `action.yml` passes as environment variables.

use super::runner::MOST_ANNOTATIONS;
use super::variable;
use crate::quantity::Positive;
use crate::settings::diff::{Options, SizeClass};
use crate::{Error, Result};
use std::path::PathBuf;

/// The variable that holds the token. It is never an argument, which other users could see.
pub const TOKEN_VARIABLE: &str = "SEE_ESTIMATE_TOKEN";

/// What a workflow asks of the action. It has no `Debug`, so that the token cannot be printed.
pub struct Inputs {
    /// For the API, and for fetching.
    pub token: Option<String>,
    /// The folder to measure, from the workspace.
    pub working_directory: PathBuf,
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

impl Inputs {
    /// Reads and checks them.
    pub fn from_environment() -> Result<Self> {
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
            working_directory: text("working-directory").unwrap_or_else(|| ".".into()).into(),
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
        })
    }
}

fn variable_of(input: &str) -> String {
    format!("SEE_ESTIMATE_{}", input.to_uppercase().replace('-', "_"))
}

fn read<T>(input: &str, wanted: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
    let parsed = |text: String| {
        parse(&text)
            .ok_or_else(|| Error::Invalid(format!("the input `{input}` must be {wanted}, not `{text}`")))
    };
    variable(&variable_of(input)).map(parsed).transpose()
}
