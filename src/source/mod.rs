//! Files and their bytes, from a work tree or a git revision.

use crate::Result;
use std::path::Path;

/// Where a source lies in a git repository.
#[derive(Debug, Clone)]
pub struct Git {
    /// The repository.
    pub repo: gix::ThreadSafeRepository,
    /// The revision asked for, or else `HEAD`. `None` before the first commit.
    pub commit: Option<gix::ObjectId>,
    /// The source's folder from the top of the repository, with no `/` at either end.
    pub prefix: String,
}

/// A tree of files.
#[derive(Debug, Clone)]
pub struct Source {}

impl Source {
    /// A directory or file, with or without git, or a bare repository. With `rev`, that revision of it.
    pub fn open(_path: &Path, _rev: Option<&str>) -> Result<Self> {
        unimplemented!()
    }

    /// The same folder at another commit, read from the object store.
    pub fn at(&self, _commit: gix::ObjectId) -> Result<Self> {
        unimplemented!()
    }

    /// A folder inside this source. `""` is the source itself.
    pub fn within(&self, _folder: &str) -> Result<Self> {
        unimplemented!()
    }

    /// The whole repository that this source is a folder of, or else the source itself.
    pub fn top(&self) -> Result<Self> {
        unimplemented!()
    }

    /// What a report calls it: its folder's name.
    pub fn name(&self) -> &str {
        unimplemented!()
    }

    /// Its root on disk, unless it is read from the object store.
    pub fn directory(&self) -> Option<&Path> {
        unimplemented!()
    }

    /// Its repository, if it has one.
    pub fn git(&self) -> Option<&Git> {
        unimplemented!()
    }

    /// The regular file at `path` from the root, if there is one. It never reads outside the source.
    pub fn read(&self, _path: &str) -> Result<Option<Vec<u8>>> {
        unimplemented!()
    }
}
