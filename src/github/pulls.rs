//! The one comment on a pull request, and its labels.

use super::event::label_names;
use crate::remote::rest::{ATTEMPTS, Client, Failure, FailureKind, Method, backoff};
use crate::settings::diff::is_label;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

/// The login that a workflow's own token posts as.
const ACTIONS_BOT: &str = "github-actions[bot]";

/// The pull requests of one repository.
pub struct Pulls {
    /// The API.
    pub client: Client,
    /// `owner/name`.
    pub repository: String,
}

/// A comment that is written once and then edited.
#[derive(Debug)]
pub struct Sticky<'a> {
    /// The measured folder, so that each part of a monorepo keeps its own comment.
    pub folder: &'a str,
    /// The login that the token posts as, if the workflow says.
    pub author: Option<&'a str>,
    /// Its Markdown.
    pub text: &'a str,
    /// Whether to write it if there is none yet. One that exists is always kept true.
    pub may_create: bool,
}

#[derive(Deserialize)]
struct Comment {
    id: u64,
    body: Option<String>,
    #[serde(default)]
    user: Value,
}

impl Pulls {
    /// Brings the comment up to date. There is never more than one.
    pub fn comment(&self, number: u64, sticky: &Sticky) -> Result<(), Failure> {
        let marker = format!("<!-- see-estimate {:016x} -->", xxh3_64(sticky.folder.as_bytes()));
        let body = format!("{marker}\n{}", sticky.text);
        let comments = self.url(&["issues", &number.to_string(), "comments"]);
        let ours = || self.own_comments(&comments, &marker, sticky.author);
        let mut found = ours()?;
        let mut attempt = 0;
        while found.is_empty() && sticky.may_create {
            attempt += 1;
            match self.client.send::<Value>(Method::POST, &comments, Some(&json!({ "body": body }))) {
                // A try that failed may still land late, and another run may be posting too.
                Ok(_) => return self.keep_one(&ours().unwrap_or_default(), &body),
                Err(failure) if failure.kind == FailureKind::Unsure && attempt < ATTEMPTS => {
                    std::thread::sleep(backoff(attempt));
                    found = ours()?;
                }
                Err(failure) => return Err(failure),
            }
        }
        self.keep_one(&found, &body)
    }

    /// Anyone can paste the marker, so the author must match too.
    fn own_comments(&self, url: &Url, marker: &str, author: Option<&str>) -> Result<Vec<Comment>, Failure> {
        let mut comments: Vec<Comment> = self.client.list(url.clone())?;
        comments.retain(|comment| comment.body.as_ref().is_some_and(|body| body.starts_with(marker)));
        let is_by = |comment: &Comment, login: &str| {
            comment.user["login"].as_str().is_some_and(|name| name.eq_ignore_ascii_case(login))
        };
        if let Some(login) =
            author.or(comments.iter().all(|comment| is_by(comment, ACTIONS_BOT)).then_some(ACTIONS_BOT))
        {
            comments.retain(|comment| is_by(comment, login));
            return Ok(comments);
        }
        // A person's token can say whose it is. An App's cannot, but only installed Apps post as bots.
        match self.client.send::<Value>(Method::GET, &self.client.url(&["user"]), None) {
            Ok(user) => {
                comments.retain(|comment| is_by(comment, user["login"].as_str().unwrap_or(ACTIONS_BOT)))
            }
            Err(Failure { kind: FailureKind::Refused(_), .. }) => {
                comments.retain(|comment| comment.user["type"] == "Bot" || is_by(comment, ACTIONS_BOT));
            }
            Err(failure) => return Err(failure),
        }
        Ok(comments)
    }

    /// Gives the oldest of our comments this body, and deletes the others.
    fn keep_one(&self, comments: &[Comment], body: &str) -> Result<(), Failure> {
        let Some((first, others)) = comments.split_first() else { return Ok(()) };
        let url = |comment: &Comment| self.url(&["issues", "comments", &comment.id.to_string()]);
        if first.body.as_deref().map(str::trim_end) != Some(body.trim_end()) {
            self.client.send::<Value>(Method::PATCH, &url(first), Some(&json!({ "body": body })))?;
        }
        others
            .iter()
            .filter(|other| other.user["login"] == first.user["login"])
            .try_for_each(|other| self.delete(&url(other)))
    }

    /// The labels that a pull request has now.
    pub fn labels(&self, number: u64) -> Result<Vec<String>, Failure> {
        Ok(label_names(
            &self.client.list::<Value>(self.url(&["issues", &number.to_string(), "labels"]))?.into(),
        ))
    }

    /// The labels of the pull requests that brought `commit`.
    pub fn labels_of_commit(&self, commit: gix::ObjectId) -> Result<Vec<String>, Failure> {
        let pulls: Vec<Value> = self.client.list(self.url(&["commits", &commit.to_string(), "pulls"]))?;
        Ok(pulls.iter().flat_map(|pull| label_names(&pull["labels"])).collect())
    }

    /// Puts `label` on a pull request, and takes off the others of `family`.
    pub fn set_label(&self, number: u64, label: &str, family: &[String]) -> Result<(), Failure> {
        let present = self.labels(number)?;
        let number = number.to_string();
        if !present.iter().any(|name| is_label(name, label)) {
            // GitHub creates a label that the repository lacks.
            self.client
                .post_repeatably(&self.url(&["issues", &number, "labels"]), &json!({ "labels": [label] }))?;
        }
        let is_stale =
            |name: &&String| !is_label(name, label) && family.iter().any(|member| is_label(name, member));
        present
            .iter()
            .filter(is_stale)
            .try_for_each(|name| self.delete(&self.url(&["issues", &number, "labels", name])))
    }

    fn delete(&self, url: &Url) -> Result<(), Failure> {
        match self.client.send::<Value>(Method::DELETE, url, None) {
            Err(failure) if failure.kind != FailureKind::Refused(404) => Err(failure),
            _ => Ok(()),
        }
    }

    fn url(&self, path: &[&str]) -> Url {
        let repository = self.repository.split('/');
        self.client
            .url(&["repos"].into_iter().chain(repository).chain(path.iter().copied()).collect::<Vec<_>>())
    }
}
