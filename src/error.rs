//! Why a job could not be done.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure that ends a job. Each message names the cause in a user's terms.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A request that makes no sense, or input past a stated limit.
    #[error("{0}")]
    Invalid(String),
    /// A file whose content is at fault. The message names the line or row.
    #[error("{}: {message}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        message: String,
    },
    /// A path that could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The path.
        path: PathBuf,
        /// The operating system's reason.
        source: std::io::Error,
    },
    /// A repository that could not be read.
    #[error("{0}")]
    Git(String),
    /// A server that failed or refused.
    #[error("{0}")]
    Remote(String),
}

impl Error {
    /// A fault in the content of the file at `path`.
    pub fn file(path: &Path, message: impl Display) -> Self {
        Self::File { path: path.to_owned(), message: message.to_string() }
    }

    /// For `map_err`: names the path that an I/O call failed on.
    pub fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self + '_ {
        |source| Self::Io { path: path.to_owned(), source }
    }

    /// For `map_err`: says what was being read from git, then git's reason.
    pub fn git<E: Display>(doing: impl Display) -> impl FnOnce(E) -> Self {
        move |cause| Self::Git(format!("{doing}: {cause}"))
    }
}
