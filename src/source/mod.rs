//! Files and their bytes, from a work tree or a git revision.
//!
//! A checkout, its commit and a bare copy hold the same files: tracked files are listed even where
//! an ignore rule matches them, and submodules and symbolic links never are.

mod ignores;
mod installed;
mod listing;
mod open;
pub(crate) mod path;
pub(crate) mod patterns;
mod reader;
mod repository;
mod revision;
mod selection;
mod tracked;
mod walk;

pub use listing::{Entry, LeftOut, Listing, Problem, Reason};
pub(crate) use open::is_archive;
pub use path::path_text;
pub(crate) use reader::{Fault, Reader};

use crate::files::{self, MAX_RULES_BYTES};
use crate::{Error, Result};
use listing::Origin;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// Where a source lies in a git repository.
#[derive(Debug, Clone)]
pub struct Git {
    /// The repository.
    pub repo: gix::ThreadSafeRepository,
    /// The revision asked for, or else `HEAD`. `None` before the first commit.
    pub commit: Option<gix::ObjectId>,
    /// The source's folder from the top of the repository, with no `/` at either end.
    pub prefix: String,
    trees: Arc<revision::Trees>,
}

/// A tree of files.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    /// What [`Source::top`] is called.
    top_name: String,
    /// The source's folder from the top.
    prefix: String,
    /// `None` when it is read from the object store.
    disk: Option<Disk>,
    git: Option<Git>,
    /// The files and folders that it is limited to. None means all.
    only: Vec<String>,
    /// Why its repository could not be opened.
    git_fault: Option<String>,
}

/// Where a source lies on disk.
#[derive(Debug, Clone)]
struct Disk {
    /// The top of the work tree, or the folder that was opened if there is no git.
    top: PathBuf,
    root: PathBuf,
}

/// A name in a folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Child {
    pub name: String,
    pub is_folder: bool,
}

impl Source {
    /// The same folder at another commit, read from the object store. It is empty if the folder is not there.
    pub fn at(&self, commit: gix::ObjectId) -> Result<Self> {
        let git = self.git.clone().ok_or_else(|| open::no_repository(Path::new(&self.name)))?;
        Ok(Self {
            disk: None,
            git: Some(Git { commit: Some(commit), trees: Arc::default(), ..git }),
            ..self.clone()
        })
    }

    /// A folder inside this source. `""` is the source itself.
    pub fn within(&self, folder: &str) -> Result<Self> {
        let parts = inside(folder)
            .ok_or_else(|| Error::Invalid(format!("`{folder}` is not inside {}", self.name)))?;
        let Some(name) = parts.last() else { return Ok(self.clone()) };
        if self.disk.is_some() && self.on_disk(&parts)?.is_none_or(|(_, kind)| !kind.is_dir()) {
            return Err(Error::Invalid(format!("{} has no folder `{folder}`", self.name)));
        }
        let folder = parts.join("/");
        Ok(self.moved(name, path::join(&self.prefix, &folder), |disk| disk.root.join(path::native(&folder))))
    }

    /// The whole repository that this source is a folder of, or else the source itself.
    pub fn top(&self) -> Self {
        if self.git.is_some() { self.outermost() } else { self.clone() }
    }

    /// What a report calls it: its folder's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its root on disk, unless it is read from the object store.
    pub fn directory(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.root.as_path())
    }

    /// Its repository, if it has one.
    pub fn git(&self) -> Option<&Git> {
        self.git.as_ref()
    }

    /// Why it has no [`Self::git`], if it lies in a repository all the same.
    pub fn git_fault(&self) -> Option<&str> {
        self.git_fault.as_deref()
    }

    /// The files and folders under its root that it is limited to. None means all.
    pub fn only(&self) -> &[String] {
        &self.only
    }

    /// The regular file at `path` from the root, if there is one. It never reads outside the source.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some(parts) = inside(path).filter(|parts| !parts.is_empty()) else { return Ok(None) };
        let origin = match (&self.disk, &self.git) {
            (None, Some(git)) => revision::blob(git, &parts.join("/"))?.map(Origin::Blob),
            _ => self.on_disk(&parts)?.filter(|(_, kind)| kind.is_file()).map(|_| Origin::Disk),
        };
        let Some(origin) = origin else { return Ok(None) };
        self.bytes(&Entry { path: parts.join("/"), origin })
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
        let Some(parts) = inside(path) else { return Ok(None) };
        let target = match (&self.disk, &self.git) {
            (None, Some(git)) => match revision::find(git, &parts.join("/"))? {
                Some((mode, id)) if mode.is_link() => {
                    self.bytes(&Entry { path: path.to_owned(), origin: Origin::Blob(id) })?
                }
                _ => None,
            },
            _ => (self.on_disk(&parts)?.and_then(|(link, _)| link.read_link().ok()))
                .map(|target| target.into_os_string().into_encoded_bytes()),
        };
        Ok(target.map(|bytes| path_text(&bytes).into_owned()))
    }

    /// Every file, without reading any. Folders for which `prune` is true are not entered.
    pub fn list(&self, prune: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
        let mut listing = match (&self.disk, &self.git) {
            (Some(disk), _) => walk::list(self, disk, prune)?,
            (None, Some(git)) => revision::list(git, &self.only, prune)?,
            (None, None) => Listing::default(),
        };
        listing
            .warnings
            .extend(self.git_fault().map(|cause| format!("{cause}; read as a folder with no git")));
        Ok(listing.sorted())
    }

    /// The files and folders directly in `folder`, ignored or not. One that cannot be read has none.
    pub(crate) fn children(&self, folder: &str) -> Vec<Child> {
        match (&self.disk, &self.git) {
            (None, Some(git)) => revision::children(git, folder),
            _ => inside(folder)
                .and_then(|parts| self.on_disk(&parts).ok()?)
                .filter(|(_, kind)| kind.is_dir())
                .map_or_else(Vec::new, |(path, _)| walk::children(&path)),
        }
    }

    /// Each file called `name` in the folders above the root, outermost first, with the way from there
    /// down to the root.
    pub(crate) fn above(&self, name: &str) -> Vec<(String, Vec<u8>)> {
        let top = self.outermost();
        let found = path::ancestors(&self.prefix).filter_map(|folder| {
            let bytes = top.read(&path::join(folder, name)).ok()??;
            Some((path::below(&self.prefix, folder)?.to_owned(), bytes))
        });
        found.rev().collect()
    }

    fn bytes(&self, entry: &Entry) -> Result<Option<Vec<u8>>> {
        match Reader::new(self).read(entry, |_| true, <[u8]>::to_vec) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(Fault::Gone | Fault::Unwanted) => Ok(None),
            Err(Fault::Failed(cause)) => Err(Error::file(Path::new(&entry.path), cause)),
        }
    }

    fn outermost(&self) -> Self {
        self.moved(&self.top_name, String::new(), |disk| disk.top.clone())
    }

    fn moved(&self, name: &str, prefix: String, root: impl FnOnce(&Disk) -> PathBuf) -> Self {
        Self {
            name: name.to_owned(),
            top_name: self.top_name.clone(),
            disk: self.disk.as_ref().map(|disk| Disk { top: disk.top.clone(), root: root(disk) }),
            git: self.git.clone().map(|git| Git { prefix: prefix.clone(), ..git }),
            prefix,
            only: Vec::new(),
            git_fault: self.git_fault.clone(),
        }
    }

    /// What lies at `parts` from the root, unless the way there is through a symbolic link.
    fn on_disk(&self, parts: &[&str]) -> Result<Option<(PathBuf, std::fs::FileType)>> {
        let Some(mut path) = self.directory().map(Path::to_owned) else { return Ok(None) };
        let mut kind = path.metadata().map_err(Error::io(&path))?.file_type();
        for part in parts {
            if !kind.is_dir() {
                return Ok(None);
            }
            path.push(path::native(part));
            kind = match path.symlink_metadata() {
                Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(None),
                found => found.map_err(Error::io(&path))?.file_type(),
            };
        }
        Ok(Some((path, kind)))
    }
}

/// The names along a relative path, unless it leads out of the folder that it starts in.
fn inside(path: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) => parts.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => drop(parts.pop()?),
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(parts)
}
