//! Keeping the credentials in an address out of all that is shown or stored.

/// `text` with the user, password and query taken out of every URL in it.
pub fn without_credentials(text: &str) -> String {
    let clean = |word: &str| {
        let address = word.trim_end();
        if address.contains("://") { bare_address(address) + &word[address.len()..] } else { word.to_owned() }
    };
    text.split_inclusive(char::is_whitespace).map(clean).collect()
}

/// One address without its credentials. An ssh user stays: it is no secret, and cloning needs it.
pub(super) fn bare_address(address: &str) -> String {
    let Parts { scheme, login, place, .. } = Parts::of(address);
    let is_ssh = scheme.is_empty() || scheme.ends_with("ssh://");
    if is_ssh && !login.is_empty() && !login.contains(':') {
        format!("{scheme}{login}@{place}")
    } else {
        format!("{scheme}{place}")
    }
}

/// `message` without any secret of `address`, even where git or a server has quoted a piece of it.
pub(super) fn without_secrets_of(address: &str, message: &str) -> String {
    /// A shorter piece is more likely a word of the message.
    const SHORTEST: usize = 4;
    let (Parts { login, query, .. }, shown) = (Parts::of(address), bare_address(address));
    let pieces =
        [login, query].into_iter().flat_map(|part| part.split([':', '/', '@', '&', '=', '?', '#', ' ']));
    let secrets = pieces.filter(|piece| piece.len() >= SHORTEST && !shown.contains(piece));
    secrets.fold(message.to_owned(), |text, secret| text.replace(secret, "***"))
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
        let has_query =
            url::Url::parse(address).is_ok_and(|url| url.query().is_some() && url.path().len() > 1);
        let end = rest.find('?').filter(|_| has_query).unwrap_or(rest.len());
        // The last `@`, since people paste passwords that hold `/` or `@` unescaped.
        let mut marks = rest[..end].rmatch_indices('@').map(|(at, _)| at).filter(|_| !rest.starts_with('/'));
        let login =
            marks.find(|&at| !(rest[..at].ends_with('/') && starts_with_host(rest, scheme.is_empty())));
        let (login, place) = login.map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
        let (place, query) = place.split_once('?').unwrap_or((place, ""));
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

    #[test]
    fn credentials_are_never_shown() {
        assert_eq!(
            without_credentials("cannot read https://me:p/a@ss@example.com/a.git?token=1 today"),
            "cannot read https://example.com/a.git today"
        );
        for login in ["token@", "me:pass word@", "me:pa?ss@", "me:p#s/s@", "a.b:pass/@", "token/@"] {
            assert_eq!(bare_address(&format!("https://{login}example.com/a")), "https://example.com/a");
        }
        assert_eq!(bare_address("https://example.com/a?key=x@y"), "https://example.com/a");
        assert_eq!(bare_address("oauth2:token@example.com/a"), "example.com/a");
        assert_eq!(without_secrets_of("http://me:hunter2@example.com/a", "bad hunter2"), "bad ***");
    }

    #[test]
    fn what_cloning_needs_stays() {
        assert_eq!(bare_address("https://me:pass@example.com/@scope/a"), "https://example.com/@scope/a");
        for address in ["ssh://git@example.com:22/a", "git@example.com:a/@b.git", "file:///srv/@scope/a"] {
            assert_eq!(bare_address(address), address);
        }
    }
}
