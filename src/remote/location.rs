//! What a list's entry names.

use super::Address;
use std::fmt;
use std::path::{Path, PathBuf};

/// Where a repository is. It never displays credentials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Location {
    /// A folder on this machine.
    Path(PathBuf),
    /// An address that git can clone.
    Url(Address),
}

impl Location {
    /// Reads an entry of a list that lies in `folder`. `owner/name` means GitHub unless `owner` is a folder there.
    pub fn parse(address: &Address, folder: &Path) -> Self {
        let entry = address.exposed();
        let plain = |part: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let (first, rest) = entry.split_once('/').unwrap_or((entry, ""));
        let is_here = || folder.join(first).exists();
        if let Some(url) = address.on_known_host().filter(|_| !is_here()) {
            Self::Url(url)
        } else if address.is_url() {
            Self::Url(address.clone())
        } else if entry.starts_with("~/") && !is_here() {
            Self::Path(std::env::home_dir().unwrap_or_default().join(rest))
        } else if plain(first) && plain(rest) && !first.contains('.') && !is_here() {
            Self::Url(format!("https://github.com/{entry}").as_str().into())
        } else {
            Self::Path(folder.join(entry))
        }
    }

    /// `text` as a URL, unless git would take it for a path.
    pub fn url(text: &str) -> Option<Self> {
        Some(Address::from(text)).filter(Address::is_url).map(Self::Url)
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
                let shown = url.bare_url();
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
            Self::Url(url) => out.write_str(&url.bare_url()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_told_apart() {
        let parse = |entry: &str| Location::parse(&entry.into(), Path::new("/lists"));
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
        let owner = |entry: &str| Location::parse(&entry.into(), Path::new("/lists")).owner().unwrap();
        let ways =
            ["https://u:p@example.com:8443/acme/team/app", "git@example.com:acme/app.git", "./acme/app"];
        assert_eq!(ways.map(owner), ["acme"; 3]);
    }
}
