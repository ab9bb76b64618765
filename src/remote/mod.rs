//! Repositories named in a list: a path, a URL, or GitHub's `owner/name`.

mod clone;
mod credentials;
mod git;
mod location;

pub use credentials::without_credentials;
pub use git::GitProgram;
pub use location::Location;

use crate::Result;
use crate::source::Source;
use std::path::PathBuf;
use std::time::Duration;

/// Opens listed repositories, cloning into the user's cache those that are not at hand.
#[derive(Debug, Clone)]
pub struct Fetcher {
    /// A folder of copies, as `<owner>/<name>` or `<owner>/<name>.git`. With one, nothing is cloned.
    pub copies: Option<PathBuf>,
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
            (Location::Path(path), _) => Ok(path.clone()),
            (Location::Url(url), None) => clone::cached(url, &location.name(), rev, self.timeout),
            (Location::Url(_), Some(copies)) => {
                let with_suffix = copies.join(location.name() + ".git");
                Ok(if with_suffix.is_dir() { with_suffix } else { copies.join(location.name()) })
            }
        }
    }
}
