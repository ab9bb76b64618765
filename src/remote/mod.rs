//! Repositories named in a list: a path, a URL, or GitHub's `owner/name`.

mod address;
mod fetcher;
mod git;
#[cfg(feature = "cli")]
pub mod rest;

pub use address::{Address, Location, without_credentials};
pub use fetcher::{Fetcher, is_repository};
pub use git::GitProgram;

use std::path::PathBuf;

/// Why a listed repository, or a server, cannot be reached. No message holds a credential.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum RemoteError {
    #[error("there is no folder {path}{advice}")]
    NoFolder { path: PathBuf, advice: &'static str },
    #[error("it may be {0} or {1}: write its path in the list")]
    Ambiguous(PathBuf, PathBuf),
    #[error("there is no cache directory to clone into: set SEE_ESTIMATE_CACHE")]
    NoCache,
    // The cache's path would make a report differ between machines.
    #[error("cannot write its clone to the cache: {0}")]
    CacheUnwritable(#[from] std::io::Error),
    #[error("it is empty: it has no commits on a default branch")]
    NoDefaultBranch,
    #[error("cannot run git: {0}")]
    NoGit(std::io::Error),
    #[error("git failed: {0}")]
    GitFailed(String),
    #[error("git timed out after {0} s")]
    TimedOut(u64),
    #[error("an API's address must be an http(s) URL with no login in it")]
    ApiAddress,
    #[error("the token holds a character that no token has")]
    Token,
    #[error("SSL_CERT_FILE: {0}")]
    Authorities(crate::Error),
}

impl crate::error::Cause for RemoteError {}
