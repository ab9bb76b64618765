//! Repositories named in a list: a path, a URL, or GitHub's `owner/name`.

mod address;
mod clone;
mod copies;
mod git;
mod location;
#[cfg(feature = "cli")]
pub mod rest;

pub use address::{Address, without_credentials};
pub use copies::Copies;
pub(crate) use copies::is_repository;
pub use git::GitProgram;
pub use location::Location;

use crate::source::Source;
use crate::{Error, Result};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Opens listed repositories, cloning into the user's cache those that are not at hand.
#[derive(Debug, Clone)]
pub struct Fetcher {
    /// Where URLs, and paths that are not there, are looked for. With it, nothing is cloned.
    pub copies: Option<Copies>,
    /// How long one clone or fetch may take.
    pub timeout: Duration,
}

impl Default for Fetcher {
    fn default() -> Self {
        Self { copies: None, timeout: Duration::from_secs(900) }
    }
}

impl Fetcher {
    /// The repository at `location`, at `rev` if one is given.
    pub fn open(&self, location: &Location, rev: Option<&str>) -> Result<Source> {
        Source::open(&self.directory(location, rev)?, rev)
    }

    /// Where the repository is on disk. A clone is brought up to date, unless it has the commit `rev`.
    pub fn directory(&self, location: &Location, rev: Option<&str>) -> Result<PathBuf> {
        match (location, &self.copies) {
            (Location::Path(path), _) if !matches!(path.try_exists(), Ok(false)) => Ok(path.clone()),
            (Location::Path(path), _) => self.elsewhere(path, rev),
            (Location::Url(url), None) => clone::cached(url, &location.name(), rev, self.timeout),
            (Location::Url(_), Some(copies)) => Ok(copies.of_url(location)),
        }
    }

    /// Where the repository is, given that nothing is on disk at `path`.
    fn elsewhere(&self, path: &Path, rev: Option<&str>) -> Result<PathBuf> {
        let copy = self.copies.as_ref().map(|copies| copies.named_like(path)).transpose()?.flatten();
        // A folder of a bare repository, or of a revision, need not be on disk.
        let stored = || Source::open(path, rev).is_ok().then(|| path.to_owned());
        copy.or_else(stored).ok_or_else(|| {
            Error::Remote(match self.copies {
                Some(_) => {
                    format!("there is no folder {}, nor one of that name under --copies", path.display())
                }
                None => {
                    format!("there is no folder {} (--copies DIR finds it by name in DIR)", path.display())
                }
            })
        })
    }
}
