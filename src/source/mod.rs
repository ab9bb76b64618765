//! Files and their bytes, from a work tree or a git revision.
//!
//! A checkout, its commit and a bare copy hold the same files: tracked files are listed even where
//! an ignore rule matches them, and submodules and symbolic links never are.
//!
//! ```no_run
//! use see_estimate::source::Source;
//!
//! let release = Source::open("path/to/project".as_ref(), Some("v1.0"))?;
//! let manifest = release.read("Cargo.toml")?;
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod ignores;
mod installed;
mod listing;
mod open;
pub(crate) mod path;
pub(crate) mod patterns;
mod reader;
mod reftable;
mod repository;
mod revision;
mod tracked;
mod walk;

pub(crate) use self::{
    listing::{Entry, Listing, MAX_DEPTH},
    open::is_archive,
    path::path_text,
    reader::{Fault, Reader},
    repository::Git,
};
pub use listing::{LeftOut, Problem, Reason};

use crate::files::{self, MAX_RULES_BYTES};
use crate::{Error, Result};
use std::path::{Path, PathBuf};

/// Why a source cannot be opened or listed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SourceError {
    /// A folder that leads out of the source, which is named second.
    #[error("`{0}` is not inside {1}")]
    Outside(String, String),
    /// A folder that the source, which is named second, lacks.
    #[error("{1} has no folder `{0}`")]
    NoFolder(String, String),
    /// A revision was asked of a path that has no git.
    #[error("{} is not in a git repository, so it has no revisions", .0.display())]
    NoRepository(PathBuf),
    /// A revision that the repository lacks, and whether that is a shallow clone.
    #[error("unknown revision `{}`{}", .0, if *.1 { " in this shallow clone" } else { "" })]
    UnknownRevision(String, bool),
    /// A repository that is there and cannot be opened, with git's reason.
    #[error("{0}")]
    Damaged(String),
    /// An archive was given where a folder belongs.
    #[error("archives are not opened: unpack it, and give the folder")]
    Archive,
    /// A device, pipe or socket.
    #[error("not a folder or a regular file")]
    Special,
    /// A path that this revision lacks.
    #[error("no such file or folder in revision `{0}`")]
    NotInRevision(String),
    /// A commit whose trees spell too many paths.
    #[error("the commit holds more than the limit of {} files and folders", revision::MAX_ENTRIES)]
    TooLarge,
}

impl crate::error::Cause for SourceError {}

/// A tree of files.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    /// What [`Source::top`] is called.
    top_name: String,
    /// The source's folder from the top: that of the work tree, or the folder that was opened if there is no git.
    prefix: String,
    /// `None` when it is read from the object store.
    root: Option<PathBuf>,
    git: Option<Git>,
    only: Vec<String>,
    git_fault: Option<String>,
}

/// A name in a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Child {
    pub name: String,
    pub is_folder: bool,
}

/// What lies at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    File,
    Folder,
    /// A symbolic link, a submodule, a pipe or a device.
    Other,
}

impl Source {
    /// The same folder at another commit, read from the object store. It is empty if the folder is not there.
    pub(crate) fn at(&self, commit: gix::ObjectId) -> Result<Self> {
        let git = self.git().ok_or_else(|| SourceError::NoRepository(self.name.clone().into()))?;
        Ok(Self { root: None, git: Some(git.at(commit)), ..self.clone() })
    }

    /// A folder inside this source. `""` is the source itself.
    pub fn within(&self, folder: &str) -> Result<Self> {
        let way = path::resolve("", folder)
            .ok_or_else(|| SourceError::Outside(folder.into(), self.name.clone()))?;
        if way.is_empty() {
            return Ok(self.clone());
        }
        if self.root.is_some() && self.kind(&way)? != Some(Kind::Folder) {
            return Err(SourceError::NoFolder(folder.into(), self.name.clone()).into());
        }
        let root = self.directory().map(|root| root.join(path::native(&way)));
        Ok(self.moved(path::split(&way).1, path::join(&self.prefix, &way), root))
    }

    /// The same source, limited to some of the files and folders under its root.
    pub(crate) fn limited_to(self, only: Vec<String>) -> Self {
        Self { only, ..self }
    }

    /// The whole repository that this source is a folder of, or else the source itself.
    pub(crate) fn top(&self) -> Self {
        if self.git.is_some() { self.outermost() } else { self.clone() }
    }

    /// What a report calls it: its folder's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its root on disk, unless it is read from the object store.
    pub fn directory(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// Its repository, if it has one.
    pub(crate) fn git(&self) -> Option<&Git> {
        self.git.as_ref()
    }

    /// Why its repository could not be opened, if it lies in one and is read without it.
    pub fn git_fault(&self) -> Option<&str> {
        self.git_fault.as_deref()
    }

    /// The files and folders under its root that it is limited to. None means all.
    pub(crate) fn only(&self) -> &[String] {
        &self.only
    }

    /// The regular file at `path` from the root, if there is one. It never reads outside the source.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.find(path)?
            .filter(|(kind, _)| *kind == Kind::File)
            .map_or(Ok(None), |(_, file)| self.bytes(&file))
    }

    /// The text of a file of settings or rules, as [`Self::read`] finds it.
    pub(crate) fn read_rules(&self, path: &str) -> Result<Option<String>> {
        match self.read(path)? {
            Some(bytes) if bytes.len() > MAX_RULES_BYTES => {
                Err(Error::file(Path::new(path), files::too_large(MAX_RULES_BYTES)))
            }
            bytes => Ok(bytes.map(|bytes| files::decode(&bytes).into_owned())),
        }
    }

    /// Where the symbolic link at `path` points, if there is one.
    pub(crate) fn link(&self, path: &str) -> Result<Option<String>> {
        let Some((Kind::Other, link)) = self.find(path)? else { return Ok(None) };
        let target = match self.directory().map(|root| root.join(path::native(&link.path)).read_link()) {
            Some(target) => target.ok().map(|target| target.into_os_string().into_encoded_bytes()),
            None => self.bytes(&link)?,
        };
        Ok(target.map(|bytes| path_text(&bytes).into_owned()))
    }

    /// Every file, without reading any. Folders for which `prune` is true are not entered.
    pub(crate) fn list(&self, prune: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        let mut listing = match self.directory() {
            Some(root) => walk::list(self, root, prune)?,
            None => self.git().map(|git| git.list(&self.only, prune)).transpose()?.unwrap_or_default(),
        };
        listing
            .warnings
            .extend(self.git_fault().map(|cause| format!("{cause}; read as a folder with no git")));
        Ok(listing.sorted())
    }

    /// The files and folders directly in `folder`, ignored or not. One that cannot be read has none.
    pub(crate) fn children(&self, folder: &str) -> Vec<Child> {
        let Ok(Some((Kind::Folder, folder))) = self.find(folder) else { return Vec::new() };
        let children = match self.directory() {
            Some(root) => walk::children(&root.join(path::native(&folder.path))).ok(),
            None => self.git().zip(folder.blob).and_then(|(git, tree)| git.children(tree)),
        };
        children.unwrap_or_default()
    }

    /// Each file called `name` in the folders above the root, outermost first, with the way from there
    /// down to the root.
    pub(crate) fn above(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let top = self.outermost();
        let found = path::ancestors(&self.prefix).filter_map(|folder| {
            Some((path::below(&self.prefix, folder)?.to_owned(), top.read(&path::join(folder, name)).ok()??))
        });
        found.rev().collect()
    }

    fn bytes(&self, entry: &Entry) -> Result<Option<Vec<u8>>> {
        match Reader::new(self).read(entry, |_| true, <[u8]>::to_vec) {
            Err(Fault::Failed(cause)) => Err(Error::file(Path::new(&entry.path), cause)),
            read => Ok(read.ok()),
        }
    }

    fn outermost(&self) -> Self {
        let root =
            self.directory().and_then(|root| root.ancestors().nth(path::ancestors(&self.prefix).count()));
        self.moved(&self.top_name, String::new(), root.map(Path::to_owned))
    }

    fn moved(&self, name: &str, prefix: String, root: Option<PathBuf>) -> Self {
        let git = self.git.clone().map(|git| git.within(&prefix));
        Self { name: name.to_owned(), git, root, prefix, only: Vec::new(), ..self.clone() }
    }

    fn kind(&self, path: &str) -> Result<Option<Kind>> {
        Ok(self.find(path)?.map(|(kind, _)| kind))
    }

    /// What lies at `path`, unless the way there leads out of the source or through a symbolic link.
    fn find(&self, path: &str) -> Result<Option<(Kind, Entry)>> {
        let Some(path) = path::resolve("", path) else { return Ok(None) };
        let Some(root) = self.directory() else {
            let found = self.git().map(|git| git.find(&path)).transpose()?.flatten();
            let found = found.filter(|(mode, _)| !mode.is_commit());
            return Ok(found.map(|(mode, id)| {
                (Kind::new(mode.is_blob(), mode.is_tree()), Entry { path, blob: Some(id) })
            }));
        };
        let (mut place, mut found) = (root.to_owned(), root.metadata().map_err(Error::io(root))?);
        for name in path::native(&path).iter() {
            if !found.is_dir() {
                return Ok(None);
            }
            place.push(name);
            found = match place.symlink_metadata() {
                Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
                found => found.map_err(Error::io(&place))?,
            };
        }
        Ok(Some((Kind::new(found.is_file(), found.is_dir()), Entry { path, blob: None })))
    }
}

impl Kind {
    fn new(is_file: bool, is_folder: bool) -> Self {
        match (is_file, is_folder) {
            (true, _) => Self::File,
            (_, true) => Self::Folder,
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_vanishes_during_the_listing_is_passed_over() {
        let project = tempfile::tempdir().unwrap();
        std::fs::create_dir(project.path().join("gone")).unwrap();
        for path in ["a.py", "gone/b.py"] {
            std::fs::write(project.path().join(path), "x = 1\n").unwrap();
        }
        let remove = |folder: &str| std::fs::remove_dir_all(project.path().join(folder)).is_err();
        let listing = Source::open(project.path(), None).unwrap().list(&remove).unwrap();
        assert_eq!((listing.files.len(), listing.problems.len()), (1, 0));
    }
}
