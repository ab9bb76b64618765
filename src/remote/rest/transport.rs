//! One request and its answer, over HTTP or HTTPS, with no retry and no redirect.

use crate::{Error, Result};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use ureq::http::{HeaderValue, Method, Request, Response};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(30);
/// A page of 100 comments, each of the greatest length, fits.
const MAX_BODY_BYTES: u64 = 64 << 20;
/// Names a file of the authorities to trust in place of Mozilla's, as it does for OpenSSL.
const AUTHORITIES_VARIABLE: &str = "SSL_CERT_FILE";

/// An answer with its whole body.
pub type Answer = Response<Vec<u8>>;

/// The connections to one server.
pub struct Transport {
    agent: ureq::Agent,
    authorization: Option<HeaderValue>,
}

impl Transport {
    pub fn new(server: &Url, token: Option<&str>) -> Result<Self> {
        Ok(Self { agent: agent(server)?, authorization: token.map(bearer).transpose()? })
    }

    pub fn exchange(&self, method: &Method, url: &Url, body: Option<&Value>) -> Result<Answer, ureq::Error> {
        let mut request = Request::builder().method(method).uri(url.as_str());
        if let Some(authorization) = &self.authorization {
            request = request.header("authorization", authorization);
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
}

/// What to do about `error`, if it is a certificate that we refused. Trying again would not help.
pub fn certificate_advice(error: &ureq::Error) -> Option<String> {
    // ureq passes on rustls's error inside one of I/O, with only its words to tell it by.
    error.to_string().contains("invalid peer certificate").then(|| {
        format!("If the server has its own certificate authority, set {AUTHORITIES_VARIABLE} to a PEM file that holds it")
    })
}

fn bearer(token: &str) -> Result<HeaderValue> {
    let mut value = HeaderValue::from_str(&format!("Bearer {token}"))
        .map_err(|_| Error::Invalid("the token holds a character that no token has".into()))?;
    value.set_sensitive(true);
    Ok(value)
}

// rustls deprecates ring only for its lack of post-quantum key exchange. aws-lc would add much C to each install.
#[expect(deprecated)]
fn agent(server: &Url) -> Result<ureq::Agent> {
    let mut tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    if server.scheme() == "https"
        && let Some(path) = std::env::var_os(AUTHORITIES_VARIABLE).filter(|path| !path.is_empty())
    {
        let found = authorities(path.as_ref());
        tls = tls
            .root_certs(found.map_err(|cause| Error::Invalid(format!("{AUTHORITIES_VARIABLE}: {cause}")))?);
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
