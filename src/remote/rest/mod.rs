//! A small client for the JSON APIs of GitHub and GitLab: bounded retries, paging, one origin.

mod headers;
mod transport;

use crate::{Error, Result};
use headers::{header, next_page, rate_limit};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::{Duration, SystemTime};
use transport::{Answer, Transport};
use url::Url;

pub use ureq::http::Method;

/// Tries of one request, the first included.
pub const ATTEMPTS: u32 = 4;
/// All the waiting that one request may do. A limit that lifts later than this is reported instead.
const PATIENCE: Duration = Duration::from_secs(130);
const MAX_REDIRECTS: usize = 5;
/// At 100 items a page.
const MAX_PAGES: usize = 500;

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

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Remote(failure.message)
    }
}

/// One API, and the token for it. It has no `Debug`, so that the token cannot be printed.
pub struct Client {
    transport: Transport,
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
            .ok_or_else(|| {
                Error::Invalid("an API's address must be an http(s) URL with no login in it".into())
            })?;
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        Ok(Self { transport: Transport::new(&base, token)?, base, token: token.map(str::to_owned) })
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
                self.transport.exchange(method, &url, body).map_err(|cause| self.loss(&url, &cause))?;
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

    fn loss(&self, url: &Url, cause: &ureq::Error) -> Failure {
        match transport::certificate_advice(cause) {
            Some(advice) => self.failure(FailureKind::Unusable, url, &format!("{cause}. {advice}")),
            None => self.failure(FailureKind::Unsure, url, &cause.to_string()),
        }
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
        let mut message = format!("{}: {cause}", &url[..url::Position::AfterPath]);
        if let Some(token) = &self.token {
            // A server may quote the request that it refuses.
            message = message.replace(token, "***");
        }
        Failure { kind, message }
    }
}

/// The pause after failed try number `attempt`: half a second, then doubling.
pub fn backoff(attempt: u32) -> Duration {
    Duration::from_millis(250 << attempt.min(ATTEMPTS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_are_escaped_under_an_enterprise_prefix() {
        let client = Client::new("http://127.0.0.1/api/v3/", None).unwrap();
        assert_eq!(client.url(&["labels", "size/X L?"]).path(), "/api/v3/labels/size%2FX%20L%3F");
    }
}
