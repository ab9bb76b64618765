//! What a list's entry names.

use std::fmt;
use std::path::{Path, PathBuf};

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
        // As for git, a colon before any slash means ssh, except after a drive letter.
        let scp =
            entry.split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains(['/', '\\']));
        match entry.split_once('/') {
            _ if scp || entry.contains("://") => Self::Url(entry.to_owned()),
            Some((owner, name))
                if plain(owner) && plain(name) && !owner.contains('.') && !folder.join(owner).exists() =>
            {
                Self::Url(format!("https://github.com/{entry}"))
            }
            _ => Self::Path(folder.join(entry)),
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
            Self::Url(url) => out.write_str(&without_credentials(url)),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// `text` with the user, password and query taken out of every URL in it.
pub fn without_credentials(text: &str) -> String {
    let clean = |word: &str| {
        let Some((scheme, rest)) = word.split_once("://") else { return word.to_owned() };
        // The last `@`, since people paste passwords that hold `/` or `@` unescaped.
        let address = rest.rsplit('@').next().unwrap_or(rest);
        let ending = &address[address.trim_end().len()..];
        address
            .split_once('?')
            .map_or_else(|| format!("{scheme}://{address}"), |(bare, _)| format!("{scheme}://{bare}{ending}"))
    };
    text.split_inclusive(char::is_whitespace).map(clean).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_told_apart() {
        let parse = |entry| Location::parse(entry, Path::new("/lists"));
        assert_eq!(parse("acme/app"), Location::Url("https://github.com/acme/app".into()));
        assert_eq!(parse("git@example.com:acme/app.git").name(), "acme/app");
        assert_eq!(parse("./app"), Location::Path("/lists/app".into()));
        assert_eq!(parse("a/b/c"), Location::Path("/lists/a/b/c".into()));
        assert!(matches!(parse(r"C:\code\app"), Location::Path(_)));
    }

    #[test]
    fn credentials_are_never_shown() {
        assert_eq!(
            without_credentials("cannot read https://me:p/a@ss@example.com/a.git?token=1 today"),
            "cannot read https://example.com/a.git today"
        );
    }
}
