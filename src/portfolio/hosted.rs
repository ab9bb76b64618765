//! The repositories of a GitHub organisation or a GitLab group.

use super::{Entry, Inventory};
use crate::Result;
use crate::remote::rest::{Client, FailureKind};
use crate::remote::{Address, Location};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Which of an owner's repositories to take, and how to reach them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Choice {
    /// Take forks too.
    pub forks: bool,
    /// Take archived repositories too.
    pub archived: bool,
    /// Clone over ssh, and not https.
    pub ssh: bool,
}

/// What we need of a repository, under GitHub's names or GitLab's.
#[derive(Deserialize)]
struct Listed {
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

impl Inventory {
    /// Adds the repositories of a GitHub organisation, or of a user if no organisation has that name.
    pub fn list_github(&mut self, api: &Client, owner: &str, choice: Choice) -> Result<()> {
        let owner = &Address::from(owner).to_string();
        let list = |kind| {
            let mut url = api.url(&[kind, owner, "repos"]);
            // The default order puts new repositories first, which shifts the pages while they are read.
            url.set_query(Some("sort=created&direction=asc"));
            api.list(url)
        };
        let listed = match list("orgs") {
            Err(failure) if failure.kind == FailureKind::Refused(404) => list("users").map_err(|_| failure),
            listed => listed,
        };
        self.add_listed(owner, listed?, choice)
    }

    /// Adds the projects of a GitLab group and its subgroups.
    pub fn list_gitlab(&mut self, api: &Client, group: &str, choice: Choice) -> Result<()> {
        let group = &Address::from(group).to_string();
        let mut url = api.url(&["groups", group.trim_matches('/'), "projects"]);
        url.set_query(Some("include_subgroups=true&with_shared=false&order_by=id&sort=asc"));
        self.add_listed(group, api.list(url)?, choice)
    }

    fn add_listed(&mut self, owner: &str, mut listed: Vec<Listed>, choice: Choice) -> Result<()> {
        listed.sort_by(|a, b| a.full_name.cmp(&b.full_name));
        listed.dedup_by(|a, b| a.full_name == b.full_name);
        let mut pass_over = |kind: &str, flag: &str, is_one: &dyn Fn(&Listed) -> bool| {
            let count = listed.extract_if(.., |found| is_one(found)).count();
            if count > 0 {
                self.notes.push(format!("{owner}: {kind} left out: {count} ({flag} takes them)"));
            }
        };
        pass_over("forks", "--forks", &|it| !choice.forks && (it.fork || it.forked_from_project.is_some()));
        pass_over("archived repositories", "--archived", &|it| !choice.archived && it.archived);
        listed.into_iter().try_for_each(|found| {
            let url = found.ssh_url.filter(|_| choice.ssh).unwrap_or(found.clone_url);
            let group = found.full_name.rsplit_once('/').map(|(namespace, _)| namespace.to_owned());
            self.push(Entry { group, ..Entry::new(found.full_name, Location::Url(url.as_str().into())) })
        })
    }
}
