//! Why a job could not be done.

use std::any::Any;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The result of any fallible call in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

type Reason = Box<dyn std::error::Error + Send + Sync>;

/// The error type of one stage, such as reading a source or a table. [`Error::cause`] gives it back.
pub trait Cause: std::error::Error + Any + Send + Sync {
    /// The setting or option that would mend it, by the name of its field.
    fn option(&self) -> Option<&'static str> {
        None
    }
}

/// A failure that ends a job. Each message names the cause in a user's terms.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A request that a stage refused, or could not carry out.
    #[error("{0}")]
    Stage(Box<dyn Cause>),
    /// A file whose content is at fault. The message names the line or row.
    #[error("{}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        source: Reason,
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
    #[error("{doing}: {source}")]
    Git {
        /// What was being read.
        doing: String,
        /// Git's reason.
        source: Reason,
    },
}

impl<C: Cause> From<C> for Error {
    fn from(cause: C) -> Self {
        Self::Stage(Box::new(cause))
    }
}

impl Error {
    /// The stage's own error, if it is a `C`.
    pub fn cause<C: Cause>(&self) -> Option<&C> {
        match self {
            Self::Stage(cause) => (cause.as_ref() as &dyn Any).downcast_ref(),
            Self::File { source, .. } => source.downcast_ref(),
            _ => None,
        }
    }

    /// The setting or option that would mend it, by the name of its field.
    pub fn option(&self) -> Option<&'static str> {
        let Self::Stage(cause) = self else { return None };
        cause.option()
    }

    /// A fault in the content of the file at `path`.
    pub(crate) fn file(path: &Path, cause: impl Into<Reason>) -> Self {
        Self::File { path: path.to_owned(), source: cause.into() }
    }

    /// For `map_err`: names the path that an I/O call failed on.
    pub(crate) fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self + '_ {
        |source| Self::Io { path: path.to_owned(), source }
    }

    /// For `map_err`: says what was being read from git, then git's reason.
    pub(crate) fn git<E: Into<Reason>>(doing: impl Display) -> impl FnOnce(E) -> Self {
        move |cause| Self::Git { doing: doing.to_string(), source: cause.into() }
    }
}
