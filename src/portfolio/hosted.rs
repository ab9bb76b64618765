//! The repositories of a GitHub organisation or a GitLab group.

use super::{Listed, Location};
use crate::remote::rest::{Client, Failure, FailureKind};
use serde::{Deserialize, de::IgnoredAny};

/// The repositories of one owner.
#[derive(Debug)]
pub struct Hosted(Vec<Repository>);

/// What we need of a repository, under GitHub's names or GitLab's.
#[derive(Debug, Deserialize)]
struct Repository {
    #[serde(alias = "path_with_namespace")]
    full_name: String,
    #[serde(alias = "http_url_to_repo")]
    clone_url: String,
    #[serde(alias = "ssh_url_to_repo")]
    ssh_url: Option<String>,
    #[serde(default)]
    fork: bool,
    forked_from_project: Option<IgnoredAny>,
    #[serde(default)]
    archived: bool,
}

impl Hosted {
    /// Those of a GitHub organisation, or of a user if no organisation has that name.
    pub fn github(api: &Client, owner: &str) -> Result<Self, Failure> {
        let list = |kind| {
            let mut url = api.url(&[kind, owner, "repos"]);
            // The default order puts new repositories first, which shifts the pages while they are read.
            url.set_query(Some("sort=created&direction=asc"));
            Self::list(api, url)
        };
        match list("orgs") {
            Err(failure) if failure.kind == FailureKind::Refused(404) => list("users").map_err(|_| failure),
            listed => listed,
        }
    }

    /// Those of a GitLab group and its subgroups.
    pub fn gitlab(api: &Client, group: &str) -> Result<Self, Failure> {
        let mut url = api.url(&["groups", group.trim_matches('/'), "projects"]);
        url.set_query(Some("include_subgroups=true&with_shared=false&order_by=id&sort=asc"));
        Self::list(api, url)
    }

    fn list(api: &Client, url: url::Url) -> Result<Self, Failure> {
        let mut found: Vec<Repository> = api.list(url)?;
        found.sort_by(|a, b| a.full_name.cmp(&b.full_name));
        found.dedup_by(|a, b| a.full_name == b.full_name);
        Ok(Self(found))
    }

    /// Leaves out the forks, and returns their number.
    pub fn drop_forks(&mut self) -> usize {
        self.0.extract_if(.., |it| it.fork || it.forked_from_project.is_some()).count()
    }

    /// Leaves out the archived repositories, and returns their number.
    pub fn drop_archived(&mut self) -> usize {
        self.0.extract_if(.., |it| it.archived).count()
    }

    /// Each as a project, to be cloned over `ssh` or else https.
    pub fn projects(self, ssh: bool) -> impl Iterator<Item = Listed> {
        self.0.into_iter().map(move |found| {
            let url = found.ssh_url.filter(|_| ssh).unwrap_or(found.clone_url);
            let group = found.full_name.rsplit_once('/').map(|(namespace, _)| namespace.to_owned());
            Listed { group, ..Listed::new(found.full_name, Location::Url(url.as_str().into())) }
        })
    }
}
