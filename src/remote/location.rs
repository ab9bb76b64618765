//! What a list's entry names.

use super::credentials::bare_address;
use std::fmt;
use std::path::{Path, PathBuf};

/// Addresses on these are often written without `https://`.
const HOSTS: [&str; 4] = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

/// Where a repository is. It never displays credentials.
#[derive(Clone, PartialEq, Eq)]
pub enum Location {
    /// A folder on this machine.
    Path(PathBuf),
    /// An address that git can clone.
    Url(String),
}

impl Location {
    /// Reads an entry of a list that lies in `folder`. `owner/name` means GitHub unless `owner` is a folder there.
    pub fn parse(entry: &str, folder: &Path) -> Self {
        let entry = entry.trim();
        let plain = |part: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if let Some(url) = Self::url(entry) {
            return url;
        }
        match entry.split_once('/') {
            Some(("~", below)) if !folder.join("~").exists() => {
                Self::Path(std::env::home_dir().unwrap_or_default().join(below))
            }
            Some((host, _)) if HOSTS.contains(&host) && !folder.join(host).exists() => {
                Self::Url(format!("https://{entry}"))
            }
            Some((owner, name))
                if plain(owner) && plain(name) && !owner.contains('.') && !folder.join(owner).exists() =>
            {
                Self::Url(format!("https://github.com/{entry}"))
            }
            _ => Self::Path(folder.join(entry)),
        }
    }

    /// `text` as an address, unless git would take it for a path.
    pub fn url(text: &str) -> Option<Self> {
        // As for git, a colon before any slash means ssh, except after a drive letter.
        let scp = text.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains(['/', '\\']));
        (scp || text.contains("://")).then(|| Self::Url(text.to_owned()))
    }

    /// `owner/name` for an address, and the folder's name for a path.
    pub fn short_name(&self) -> String {
        let name = self.name();
        match (self, name.rsplit('/').next()) {
            (Self::Path(_), Some("") | None) => self.to_string(),
            (Self::Path(_), Some(last)) => last.to_owned(),
            (Self::Url(_), _) => name,
        }
    }

    /// The first name after the host of an address, or the folder that a path lies in.
    pub fn owner(&self) -> Option<String> {
        match self {
            Self::Path(path) => Some(path.parent()?.file_name()?.to_string_lossy().into_owned()),
            Self::Url(url) => {
                let shown = bare_address(url);
                let (host, path) = match shown.split_once("://") {
                    Some((_, rest)) => rest.split_once('/')?,
                    None => shown.split_once(':')?,
                };
                Some(path.trim_start_matches('/').split_once('/').map_or(host, |(first, _)| first).to_owned())
            }
        }
    }

    /// The last two parts of the path or address, usually `owner/name`.
    pub fn name(&self) -> String {
        let shown = self.to_string();
        let parts: Vec<_> =
            shown.split(['/', '\\', ':']).filter(|part| !matches!(*part, "" | "." | ".." | ".git")).collect();
        parts[parts.len().saturating_sub(2)..].join("/").trim_end_matches(".git").to_owned()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(out),
            Self::Url(url) => out.write_str(&bare_address(url)),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_told_apart() {
        let parse = |entry| Location::parse(entry, Path::new("/lists"));
        assert_eq!(parse("acme/app"), Location::Url("https://github.com/acme/app".into()));
        assert_eq!(parse("git@example.com:acme/app.git").name(), "acme/app");
        assert_eq!(parse("gitlab.com/acme/app"), Location::Url("https://gitlab.com/acme/app".into()));
        assert_eq!(parse("~/app"), Location::Path(std::env::home_dir().unwrap().join("app")));
        assert_eq!(parse("./app"), Location::Path("/lists/app".into()));
        assert_eq!(parse("a/b/c"), Location::Path("/lists/a/b/c".into()));
        assert!(matches!(parse(r"C:\code\app"), Location::Path(_)));
    }

    #[test]
    fn one_owner_has_one_name_however_it_is_reached() {
        let owner = |entry| Location::parse(entry, Path::new("/lists")).owner().unwrap();
        let ways =
            ["https://u:p@example.com:8443/acme/team/app", "git@example.com:acme/app.git", "./acme/app"];
        assert_eq!(ways.map(owner), ["acme"; 3]);
    }
}
