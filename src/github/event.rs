//! The event that started a workflow, and so what there is to measure.

use crate::{Error, Result, files};
use gix::ObjectId;
use serde_json::Value;
use std::path::Path;

/// What an event asks for.
#[derive(Debug, Clone, PartialEq)]
pub enum Event {
    /// `pull_request` or `pull_request_target`.
    Pull(Pull),
    /// `merge_group`.
    Queue {
        /// The commit that the group is to be merged onto.
        base: ObjectId,
        /// The group's commit.
        head: ObjectId,
        /// The pull request that the queue's branch is named after.
        number: Option<u64>,
    },
    /// `push`.
    Push(Push),
    /// A push that deleted its branch.
    Deletion,
    /// A schedule, a run by hand or anything else: the whole repository.
    Whole,
}

/// A pull request.
#[derive(Debug, Clone, PartialEq)]
pub struct Pull {
    /// Its number.
    pub number: u64,
    /// The tip of the base branch when the pull request was last synchronised, which may be long ago.
    pub base: ObjectId,
    /// Its last commit.
    pub head: ObjectId,
    /// How many commits it has.
    pub commits: u64,
    /// Whether the workflow's own commit is the present tip of the base branch.
    pub runs_on_base: bool,
    /// Whether it is a draft, or a bot's.
    pub is_quiet: bool,
    /// Its labels when the event was sent.
    pub labels: Vec<String>,
}

/// A push to a branch or tag.
#[derive(Debug, Clone, PartialEq)]
pub struct Push {
    /// The tip before, unless the branch is new.
    pub before: Option<ObjectId>,
    /// The tip now.
    pub after: ObjectId,
    /// The repository's default branch, unless that is the one pushed to.
    pub default_branch: Option<String>,
}

impl Event {
    /// The event called `name`, whose payload is the file at `path`.
    pub fn read(name: &str, path: &Path) -> Result<Self> {
        let payload = || {
            serde_json::from_str::<Value>(&files::read_text(path)?).map_err(|cause| Error::file(path, cause))
        };
        match name {
            "pull_request" | "pull_request_target" => pull(&payload()?, name == "pull_request_target"),
            "merge_group" => queue(&payload()?),
            "push" => push(&payload()?),
            _ => Ok(Self::Whole),
        }
        .map_err(|pointer| {
            Error::file(path, format!("this {name} event has no valid `{}`", pointer[1..].replace('/', ".")))
        })
    }
}

/// An event, or the JSON pointer of what it lacks.
type Parsed<T = Event> = Result<T, &'static str>;

/// Only a hash is taken, so that nothing in a payload can become an option of git.
fn commit(payload: &Value, pointer: &'static str) -> Parsed<ObjectId> {
    payload.pointer(pointer).and_then(Value::as_str).and_then(|hash| hash.parse().ok()).ok_or(pointer)
}

fn pull(payload: &Value, is_target: bool) -> Parsed {
    let pull = &payload["pull_request"];
    let is_bot = pull["user"]["type"] == "Bot"
        || pull["user"]["login"].as_str().is_some_and(|login| login.ends_with("[bot]"));
    let is_onto_default =
        pull["base"]["ref"].is_string() && pull["base"]["ref"] == payload["repository"]["default_branch"];
    Ok(Event::Pull(Pull {
        number: pull["number"].as_u64().or(payload["number"].as_u64()).ok_or("/pull_request/number")?,
        base: commit(payload, "/pull_request/base/sha")?,
        head: commit(payload, "/pull_request/head/sha")?,
        commits: pull["commits"].as_u64().unwrap_or(1),
        runs_on_base: is_target && is_onto_default && pull["state"] == "open",
        is_quiet: is_bot || pull["draft"] == true,
        labels: label_names(&pull["labels"]),
    }))
}

/// The names in a JSON list of labels.
pub fn label_names(labels: &Value) -> Vec<String> {
    labels
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|label| Some(label["name"].as_str()?.to_owned()))
        .collect()
}

fn queue(payload: &Value) -> Parsed {
    // The branch is `gh-readonly-queue/<base>/pr-<number>-<hash>`.
    let branch = payload["merge_group"]["head_ref"].as_str().unwrap_or_default();
    Ok(Event::Queue {
        base: commit(payload, "/merge_group/base_sha")?,
        head: commit(payload, "/merge_group/head_sha")?,
        number: branch.rsplit_once("/pr-").and_then(|(_, rest)| rest.split('-').next()?.parse().ok()),
    })
}

fn push(payload: &Value) -> Parsed {
    let after = commit(payload, "/after")?;
    if after.is_null() || payload["deleted"] == true {
        return Ok(Event::Deletion);
    }
    let before = Some(commit(payload, "/before")?).filter(|before| !before.is_null());
    let pushed = payload["ref"].as_str().and_then(|name| name.strip_prefix("refs/heads/"));
    let default_branch =
        payload["repository"]["default_branch"].as_str().filter(|&name| Some(name) != pushed);
    Ok(match (before, default_branch) {
        (None, None) => Event::Whole,
        _ => Event::Push(Push { before, after, default_branch: default_branch.map(str::to_owned) }),
    })
}
