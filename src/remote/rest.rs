//! A small client for the JSON APIs of GitHub and GitLab: bounded retries, paging, one origin.

use super::RemoteError;
use crate::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::{Duration, SystemTime};
use std::{path::Path, sync::Arc};
use ureq::http::{HeaderMap, HeaderValue, Request, Response};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use url::Url;

pub use ureq::http::Method;

/// Tries of one request, the first included.
pub const ATTEMPTS: u32 = 4;
/// All the waiting that one request may do. A limit that lifts later than this is reported instead.
const PATIENCE: Duration = Duration::from_secs(130);
const MAX_REDIRECTS: usize = 5;
/// At 100 items a page.
const MAX_PAGES: usize = 500;
/// A page of 100 comments, each of the greatest length, fits.
const MAX_BODY_BYTES: u64 = 64 << 20;
const TIMEOUT: Duration = Duration::from_secs(30);
/// What GitHub asks for when a rate limit names no time.
const DEFAULT_WAIT: Duration = Duration::from_secs(60);

/// An answer with its whole body.
type Answer = Response<Vec<u8>>;

/// Why a request came to nothing.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// What a caller can do about it.
    pub kind: FailureKind,
    /// The request and the server's reason. It never holds the token.
    pub message: String,
}

/// The kinds of [`Failure`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    /// The server refused, with this status.
    Refused(u16),
    /// A rate limit, which lifts after this long. The request had no effect.
    Limited(Duration),
    /// A server error or a lost connection. The request may have had its effect.
    Unsure,
    /// An answer that cannot be used, or a server that cannot be trusted.
    Unusable,
}

impl crate::error::Cause for Failure {}

/// One API, and the token for it. It has no `Debug`, so that the token cannot be printed.
pub struct Client {
    agent: ureq::Agent,
    base: Url,
    token: Option<String>,
}

impl Client {
    /// A client for the API at `base`, such as `https://api.github.com` or `https://gitlab.com/api/v4`.
    pub fn new(base: &str, token: Option<&str>) -> Result<Self> {
        let base = Url::parse(base.trim())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .filter(|url| url.username().is_empty() && url.password().is_none())
            .ok_or(RemoteError::ApiAddress)?;
        let token = token.map(str::trim).filter(|token| !token.is_empty()).map(str::to_owned);
        token.as_deref().map(HeaderValue::from_str).transpose().map_err(|_| RemoteError::Token)?;
        Ok(Self { agent: agent(&base)?, base, token })
    }

    /// The address of a resource. Each of `segments` is escaped, `/` included.
    pub fn url(&self, segments: &[&str]) -> Url {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        url
    }

    /// Every item of a paged list.
    pub fn list<T: DeserializeOwned>(&self, mut url: Url) -> Result<Vec<T>, Failure> {
        url.query_pairs_mut().append_pair("per_page", "100");
        let mut items = Vec::new();
        for _ in 0..MAX_PAGES {
            let response = self.retry(&Method::GET, &url, None, true)?;
            items.extend(self.parse::<Vec<T>>(&url, response.body())?);
            match next_page(response.headers()) {
                Some(next) => url = self.follow(&url, next)?,
                None => return Ok(items),
            }
        }
        Err(self.failure(FailureKind::Unusable, &url, &format!("more than {MAX_PAGES} pages")))
    }

    /// Sends a request and reads its JSON. A `POST` that may have had its effect is never repeated.
    pub fn send<T: DeserializeOwned>(
        &self,
        method: Method,
        url: &Url,
        body: Option<&Value>,
    ) -> Result<T, Failure> {
        self.parse(url, self.retry(&method, url, body, method != Method::POST)?.body())
    }

    /// Sends a `POST` that does no harm if it has its effect twice.
    pub fn post_repeatably(&self, url: &Url, body: &Value) -> Result<(), Failure> {
        self.retry(&Method::POST, url, Some(body), true).map(drop)
    }

    fn retry(
        &self,
        method: &Method,
        url: &Url,
        body: Option<&Value>,
        may_repeat: bool,
    ) -> Result<Answer, Failure> {
        let (mut attempt, mut waited) = (1, Duration::ZERO);
        loop {
            let failure = match self.attempt(method, url, body) {
                Ok(response) => return Ok(response),
                Err(failure) => failure,
            };
            let wait = match failure.kind {
                FailureKind::Limited(wait) => wait,
                FailureKind::Unsure if may_repeat => backoff(attempt),
                _ => return Err(failure),
            };
            waited = waited.saturating_add(wait);
            if attempt == ATTEMPTS || waited > PATIENCE {
                return Err(failure);
            }
            std::thread::sleep(wait);
            attempt += 1;
        }
    }

    /// Redirects are followed here, where their origin is checked.
    fn attempt(&self, method: &Method, url: &Url, body: Option<&Value>) -> Result<Answer, Failure> {
        let mut url = self.follow(&self.base, url.as_str())?;
        for _ in 0..MAX_REDIRECTS {
            let response =
                self.exchange(method, &url, body).map_err(|cause| self.loss(&url, &cause.to_string()))?;
            match header(response.headers(), "location") {
                _ if response.status().is_success() => return Ok(response),
                Some(location) if response.status().is_redirection() => url = self.follow(&url, location)?,
                _ => return Err(self.rejection(&url, &response)),
            }
        }
        Err(self.failure(FailureKind::Unusable, &url, "too many redirects"))
    }

    fn follow(&self, from: &Url, link: &str) -> Result<Url, Failure> {
        from.join(link).ok().filter(|url| url.origin() == self.base.origin()).ok_or_else(|| {
            self.failure(FailureKind::Unusable, from, "it points to another origin, which is not followed")
        })
    }

    fn parse<T: DeserializeOwned>(&self, url: &Url, body: &[u8]) -> Result<T, Failure> {
        serde_json::from_slice(if body.is_empty() { b"null" } else { body })
            .map_err(|cause| self.failure(FailureKind::Unusable, url, &format!("unexpected answer: {cause}")))
    }

    fn exchange(&self, method: &Method, url: &Url, body: Option<&Value>) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method).uri(url.as_str());
        if let Some(token) = &self.token {
            let mut login =
                HeaderValue::from_str(&format!("Bearer {token}")).map_err(ureq::http::Error::from)?;
            login.set_sensitive(true);
            request = request.header("authorization", login);
        }
        let response = match body {
            Some(json) => {
                self.agent.run(request.header("content-type", "application/json").body(json.to_string())?)
            }
            None => self.agent.run(request.body(())?),
        };
        let (parts, body) = response?.into_parts();
        Ok(Response::from_parts(parts, body.into_with_config().limit(MAX_BODY_BYTES).read_to_vec()?))
    }

    /// ureq passes on rustls's error inside one of I/O, with only its words to tell it by.
    fn loss(&self, url: &Url, cause: &str) -> Failure {
        if cause.contains("invalid peer certificate") {
            let advice = "If the server has its own certificate authority, set SSL_CERT_FILE to a PEM file that holds it";
            return self.failure(FailureKind::Unusable, url, &format!("{cause}. {advice}"));
        }
        self.failure(FailureKind::Unsure, url, cause)
    }

    fn rejection(&self, url: &Url, response: &Answer) -> Failure {
        let json: Value = serde_json::from_slice(response.body()).unwrap_or_default();
        let reason = json["message"].as_str().unwrap_or_default();
        let status = response.status();
        let kind = match rate_limit(status.as_u16(), response.headers(), reason, SystemTime::now()) {
            Some(wait) => FailureKind::Limited(wait),
            None if status.is_server_error() => FailureKind::Unsure,
            None => FailureKind::Refused(status.as_u16()),
        };
        let mut cause = if reason.is_empty() { status.to_string() } else { format!("{status}: {reason}") };
        if let FailureKind::Limited(wait) = kind {
            cause += &format!(" (the rate limit lifts in {} s)", wait.as_secs());
        }
        self.failure(kind, url, &cause)
    }

    fn failure(&self, kind: FailureKind, url: &Url, cause: &str) -> Failure {
        let message = format!("{}: {cause}", &url[..url::Position::AfterPath]);
        // A server may quote the request that it refuses.
        Failure { kind, message: self.token.iter().fold(message, |text, token| text.replace(token, "***")) }
    }
}

/// The pause after failed try number `attempt`: half a second, then doubling.
pub fn backoff(attempt: u32) -> Duration {
    Duration::from_millis(250 << attempt.min(ATTEMPTS))
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn next_page(headers: &HeaderMap) -> Option<&str> {
    let links = headers.get_all("link").into_iter().filter_map(|value| value.to_str().ok());
    links
        .flat_map(|value| value.split('<').filter_map(|link| link.split_once('>')))
        .find_map(|(target, parameters)| parameters.contains("rel=\"next\"").then_some(target))
}

/// How long to wait, if this answer is a rate limit. GitHub signals one with 403 as well as 429.
fn rate_limit(status: u16, headers: &HeaderMap, reason: &str, now: SystemTime) -> Option<Duration> {
    if !matches!(status, 403 | 429) {
        return None;
    }
    let seconds = |name| header(headers, name)?.trim().parse().ok().map(Duration::from_secs);
    let until_reset = || {
        let reset =
            seconds("x-ratelimit-reset").filter(|_| header(headers, "x-ratelimit-remaining") == Some("0"))?;
        Some(reset.saturating_sub(now.duration_since(SystemTime::UNIX_EPOCH).ok()?))
    };
    let unstated = (status == 429 || reason.contains("rate limit")).then_some(DEFAULT_WAIT);
    seconds("retry-after").or_else(until_reset).or(unstated)
}

// rustls deprecates ring only for its lack of post-quantum key exchange. aws-lc would add much C to each install.
#[expect(deprecated)]
fn agent(server: &Url) -> Result<ureq::Agent> {
    let mut tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    if server.scheme() == "https"
        && let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty())
    {
        // As for OpenSSL, these are trusted in place of Mozilla's.
        tls = tls.root_certs(authorities(path.as_ref()).map_err(RemoteError::Authorities)?);
    }
    let config = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .timeout_global(Some(TIMEOUT))
        .accept("application/vnd.github+json, application/json")
        .user_agent(concat!("cargo-see-estimate/", env!("CARGO_PKG_VERSION")))
        .tls_config(tls.build());
    // A proxy's loopback is not ours.
    let is_local = matches!(server.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    Ok(if is_local { config.proxy(None) } else { config }.build().new_agent())
}

fn authorities(path: &Path) -> Result<RootCerts> {
    let pem = crate::files::read_text(path)?;
    let mut found = Vec::new();
    for item in ureq::tls::parse_pem(pem.as_bytes()) {
        if let PemItem::Certificate(certificate) = item.map_err(|cause| Error::file(path, cause))? {
            found.push(certificate);
        }
    }
    if found.is_empty() {
        return Err(Error::file(path, "it holds no certificate in PEM format"));
    }
    Ok(RootCerts::new_with_certs(&found))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_are_escaped_under_an_enterprise_prefix() {
        let client = Client::new("http://127.0.0.1/api/v3/", None).unwrap();
        assert_eq!(client.url(&["labels", "size/X L?"]).path(), "/api/v3/labels/size%2FX%20L%3F");
    }

    fn headers(pairs: &[(&'static str, &'static str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (name.parse().unwrap(), HeaderValue::from_static(value))).collect()
    }

    #[test]
    fn the_wait_comes_from_retry_after_then_the_reset_then_a_minute() {
        let now = SystemTime::UNIX_EPOCH + Duration::from_secs(1000);
        let wait = |status, pairs: &[_], reason| {
            rate_limit(status, &headers(pairs), reason, now).map(|wait| wait.as_secs())
        };
        let spent = [("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "1030")];
        assert_eq!(wait(403, &[("retry-after", "7"), spent[0], spent[1]], ""), Some(7));
        assert_eq!(wait(403, &spent, ""), Some(30));
        assert_eq!(wait(429, &[], ""), Some(60));
        assert_eq!(wait(403, &[], "You have exceeded a secondary rate limit"), Some(60));
        assert_eq!(wait(403, &[("x-ratelimit-remaining", "9"), spent[1]], "Resource not accessible"), None);
    }

    #[test]
    fn the_next_page_is_found_among_other_links() {
        let link = r#"<https://x.test/a?page=1>; rel="prev", <https://x.test/a?k=1,2&page=3>; rel="next""#;
        assert_eq!(next_page(&headers(&[("link", link)])), Some("https://x.test/a?k=1,2&page=3"));
    }
}
