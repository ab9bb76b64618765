//! A path or URL as a person wrote it, which keeps its credentials out of all that is shown or stored.

use std::fmt;
use std::path::{Path, PathBuf};

/// Addresses on these are often written without `https://`.
const HOSTS: [&str; 4] = ["github.com", "gitlab.com", "bitbucket.org", "codeberg.org"];

/// A path or URL as it was written. It displays without its login and query, and cannot be serialised.
///
/// Only git is given the whole of it.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address(String);

impl Address {
    /// Whether `text` may hold a credential. It is a quick test for callers that have much text.
    pub(crate) fn may_be_in(text: &str) -> bool {
        text.contains(['@', '?', '=']) && text.contains(['/', ':'])
    }

    /// The text with its credentials.
    pub(super) fn exposed(&self) -> &str {
        &self.0
    }

    /// Whether git would take it for a URL. A colon before any slash means ssh, except after a drive letter.
    pub(crate) fn is_url(&self) -> bool {
        let is_host = |(host, _): (&str, _)| host.len() > 1 && !host.contains(['/', '\\']);
        self.0.contains("://") || self.0.split_once(':').is_some_and(is_host)
    }

    /// `message` without any secret of this address, even where git or a server has quoted a piece of it.
    pub(super) fn censor(&self, message: &str) -> String {
        /// A shorter piece is more likely a word of the message.
        const SHORTEST: usize = 4;
        let (Parts { login, query, .. }, shown) = (Parts::of(&self.0), bare(&self.0));
        let pieces =
            [login, query].into_iter().flat_map(|part| part.split([':', '/', '@', '&', '=', '?', '#', ' ']));
        let secrets = pieces.filter(|piece| piece.len() >= SHORTEST && !shown.contains(piece));
        secrets.fold(message.to_owned(), |text, secret| text.replace(secret, "***"))
    }
}

impl From<&str> for Address {
    fn from(text: &str) -> Self {
        Self(text.trim().to_owned())
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A password may hold a space, so a text that opens with a login is taken as one address.
        let Parts { scheme, login, .. } = Parts::of(&self.0);
        let is_whole = !scheme.is_empty() && !scheme.contains(' ') && !login.is_empty();
        out.write_str(&without_credentials(&if is_whole { bare(&self.0) } else { self.0.clone() }))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

/// Where a repository is. It never displays credentials.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Location {
    /// A folder on this machine.
    Path(PathBuf),
    /// A URL that git can clone.
    Url(Address),
}

impl Location {
    /// Reads an entry of a list that lies in `folder`. `owner/name` means GitHub unless `owner` is a folder there.
    pub fn parse(address: &Address, folder: &Path) -> Self {
        let entry = address.0.as_str();
        let plain = |part: &str| {
            !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        let (first, rest) = entry.split_once('/').unwrap_or((entry, ""));
        let is_here = || folder.join(first).exists();
        if is_on_known_host(entry) && !is_here() {
            Self::Url(Address(format!("https://{entry}")))
        } else if address.is_url() {
            Self::Url(address.clone())
        } else if entry.starts_with("~/") && !is_here() {
            Self::Path(std::env::home_dir().unwrap_or_default().join(rest))
        } else if plain(first) && plain(rest) && !first.contains('.') && !is_here() {
            Self::Url(Address(format!("https://github.com/{entry}")))
        } else {
            Self::Path(folder.join(entry))
        }
    }

    /// `owner/name` for an address, and the folder's name for a path.
    pub fn short_name(&self) -> String {
        let name = self.name();
        let last = if let Self::Url(_) = self { &name } else { name.rsplit('/').next().unwrap_or_default() };
        if last.is_empty() { self.to_string() } else { last.to_owned() }
    }

    /// The first name after the host of an address, or the folder that a path lies in.
    pub fn owner(&self) -> Option<String> {
        if let Self::Path(path) = self {
            return Some(path.parent()?.file_name()?.to_string_lossy().into_owned());
        }
        let shown = self.to_string();
        let (host, path) =
            shown.split_once("://").map_or(shown.split_once(':'), |(_, rest)| rest.split_once('/'))?;
        Some(path.trim_start_matches('/').split_once('/').map_or(host, |(first, _)| first).to_owned())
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
            Self::Url(url) => out.write_str(&bare(&url.0)),
        }
    }
}

/// `text` with the user, password and query taken out of every URL in it.
pub fn without_credentials(text: &str) -> String {
    let clean = |piece: &str| {
        let word = piece.trim_end().trim_end_matches(['`', '\'', '"', ')', ',', ':', '.']);
        let Parts { scheme, login, place, .. } = Parts::of(word);
        // `user:password@host/path` needs no scheme to be told from a file or a mail address.
        let has_password = login.find(':').is_some_and(|at| at > 1 && !login[..at].contains(['/', '\\']));
        let is_url =
            !scheme.is_empty() || has_password && place.contains(['/', ':']) || is_on_known_host(word);
        if is_url { bare(word) + &piece[word.len()..] } else { piece.to_owned() }
    };
    text.split_inclusive(char::is_whitespace).map(clean).collect()
}

fn is_on_known_host(text: &str) -> bool {
    let Parts { scheme, login, place, .. } = Parts::of(text);
    let is_path = login.contains('/') && !login.contains(':');
    scheme.is_empty() && !is_path && place.split_once('/').is_some_and(|(host, _)| HOSTS.contains(&host))
}

/// One URL without its credentials. An ssh user stays: it is no secret, and cloning needs it.
fn bare(url: &str) -> String {
    let Parts { scheme, login, place, .. } = Parts::of(url);
    let is_ssh = scheme.ends_with("ssh://") || scheme.is_empty() && !is_on_known_host(url);
    if is_ssh && !login.is_empty() && !login.contains(':') {
        format!("{scheme}{login}@{place}")
    } else {
        format!("{scheme}{place}")
    }
}

struct Parts<'a> {
    /// With its `://`, or empty for ssh's `user@host:path`.
    scheme: &'a str,
    login: &'a str,
    /// The host and the path.
    place: &'a str,
    query: &'a str,
}

impl<'a> Parts<'a> {
    fn of(address: &'a str) -> Self {
        let (scheme, rest) = address.split_at(address.find("://").map_or(0, |at| at + 3));
        // In `me:123/x?y@host`, what looks like a port, a path and a query is a password.
        let is_login = |url: &url::Url| {
            let is_word = url.domain().is_some_and(|name| !name.contains('.') && name != "localhost");
            is_word && url.port().is_some() && url.username().is_empty() && rest.contains('@')
        };
        let has_query = rest.contains('?')
            && url::Url::parse(&format!("http://{rest}"))
                .is_ok_and(|url| url.query().is_some() && url.path().len() > 1 && !is_login(&url));
        let end = rest.find('?').filter(|_| has_query).unwrap_or(rest.len());
        // The last `@`, since people paste passwords that hold `/` or `@` unescaped.
        let mut marks = rest[..end].rmatch_indices('@').map(|(at, _)| at).filter(|_| !rest.starts_with('/'));
        let login =
            marks.find(|&at| !(rest[..at].ends_with('/') && starts_with_host(rest, scheme.is_empty())));
        let (login, place) = login.map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
        // A token may follow `#` or `;` too.
        let has_key = !scheme.is_empty() && place.contains('=');
        let (place, query) =
            place.split_once(|c| c == '?' || has_key && matches!(c, '#' | ';')).unwrap_or((place, ""));
        Self { scheme, login, place, query }
    }
}

/// Whether what comes before the first `/` is surely a host, so that a later `/@` begins a name such as `@scope`.
fn starts_with_host(rest: &str, is_scp: bool) -> bool {
    let first = rest.split('/').next().unwrap_or(rest);
    let (has_login, place) = first.rsplit_once('@').map_or((false, first), |(_, place)| (true, place));
    let (host, after) = place.split_once(':').unwrap_or((place, ""));
    host.contains('.') && (is_scp && has_login || after.bytes().all(|byte| byte.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        format!("{:?}", Address::from(text))
    }

    #[test]
    fn credentials_are_never_shown() {
        assert_eq!(
            without_credentials("cannot read https://me:p/a@ss@example.com/a.git?token=1 today"),
            "cannot read https://example.com/a.git today"
        );
        for login in
            ["token@", "me:pass word@", "me:pa?ss@", "me:p#s/s@", "a.b:pass/@", "token/@", "me:123/x?y@"]
        {
            assert_eq!(shown(&format!("https://{login}example.com/a")), "https://example.com/a");
        }
        assert_eq!(shown("https://example.com/a?key=x@y"), "https://example.com/a");
        assert_eq!(shown("https://example.com/a#token=1"), "https://example.com/a");
        assert_eq!(shown("oauth2:token@example.com/a"), "example.com/a");
        assert_eq!(shown("token@github.com/a/b?key=1"), "github.com/a/b");
        assert_eq!(shown("see (https://example.com/a?key=x@y)."), "see (https://example.com/a).");
        assert_eq!(Address::from("http://me:hunter2@example.com/a").censor("bad hunter2"), "bad ***");
    }

    #[test]
    fn other_text_stays() {
        for text in
            ["bob@example.com/app", r"C:\me@work/app", "mailto:bob@example.com", "Why? See a/b: c@d", "a?/b"]
        {
            assert_eq!(shown(text), text);
        }
    }

    #[test]
    fn what_cloning_needs_stays() {
        assert_eq!(shown("https://me:pass@example.com/@scope/a"), "https://example.com/@scope/a");
        for address in ["ssh://git@example.com:22/a", "git@example.com:a/@b.git", "file:///srv/@scope/a"] {
            assert_eq!(shown(address), address);
        }
    }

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
