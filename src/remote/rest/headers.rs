//! What the headers of an answer say: where the next page is, and how long a rate limit lasts.

use std::time::{Duration, SystemTime};
use ureq::http::HeaderMap;

/// What GitHub asks for when a rate limit names no time.
const DEFAULT_WAIT: Duration = Duration::from_secs(60);

pub fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub fn next_page(headers: &HeaderMap) -> Option<&str> {
    let links = headers.get_all("link").into_iter().filter_map(|value| value.to_str().ok());
    links
        .flat_map(|value| value.split('<').filter_map(|link| link.split_once('>')))
        .find_map(|(target, parameters)| parameters.contains("rel=\"next\"").then_some(target))
}

/// How long to wait, if this answer is a rate limit. GitHub signals one with 403 as well as 429.
pub fn rate_limit(status: u16, headers: &HeaderMap, reason: &str, now: SystemTime) -> Option<Duration> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use ureq::http::HeaderValue;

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
