//! From a path on the command line to a source.

use super::{Disk, Git, Source, path, revision, tracked};
use crate::{Error, Result};
use std::path::{Path, PathBuf};

impl Source {
    /// A directory or file, with or without git, or a bare repository. With `rev`, that revision of it.
    pub fn open(path: &Path, rev: Option<&str>) -> Result<Self> {
        let place = Place::find(path, rev)?;
        if place.path.is_file() && is_archive(path) {
            return Err(Error::file(path, "archives are not opened: unpack it, and give the folder"));
        }
        let source = place.open(rev)?;
        if source.disk.is_none() && !source.prefix.is_empty() {
            return source.in_revision(path, rev);
        }
        Ok(source)
    }

    /// Checks that the source's path is in its commit, where it may turn out to be a file.
    fn in_revision(self, given: &Path, rev: Option<&str>) -> Result<Self> {
        let top = self.outermost();
        match top.git.as_ref().map(|git| revision::find(git, &self.prefix)).transpose()?.flatten() {
            Some((mode, _)) if mode.is_tree() => Ok(self),
            Some((mode, _)) if mode.is_blob() => {
                let (folder, name) = path::split(&self.prefix);
                Ok(Self { name: self.name.clone(), only: vec![name.to_owned()], ..top.within(folder)? })
            }
            _ => Err(not_in_revision(given, rev)),
        }
    }
}

/// A path, and the repository around it.
#[derive(Debug, Clone)]
pub(super) struct Place {
    /// As the user wrote it.
    pub given: PathBuf,
    /// Absolute, and free of symbolic links.
    pub path: PathBuf,
    /// The top of the work tree, or the bare repository.
    pub top: Option<PathBuf>,
    bare: bool,
}

impl Place {
    pub fn find(given: &Path, rev: Option<&str>) -> Result<Self> {
        let absolute = std::path::absolute(given).map_err(Error::io(given))?;
        // In the object store, a path need not be on disk.
        let (existing, rest) = absolute
            .ancestors()
            .find_map(|folder| Some((folder.canonicalize().ok()?, absolute.strip_prefix(folder).ok()?)))
            .unwrap_or((absolute.clone(), Path::new("")));
        let top = existing.ancestors().find(|folder| has_git(folder) || is_bare(folder)).map(Path::to_owned);
        let bare = top.as_deref().is_some_and(|top| !has_git(top));
        if top.is_none() || !(bare || rev.is_some()) {
            let kind = given.metadata().map_err(Error::io(given))?.file_type();
            if !kind.is_dir() && !kind.is_file() {
                return Err(Error::file(given, "not a folder or a regular file"));
            }
        }
        Ok(Self { given: given.to_owned(), path: existing.iter().chain(rest).collect(), top, bare })
    }

    /// Whether its files come from the disk and not from the object store.
    pub fn is_on_disk(&self, rev: Option<&str>) -> bool {
        rev.is_none() && !self.bare
    }

    pub fn open(&self, rev: Option<&str>) -> Result<Source> {
        let Some(top) = &self.top else {
            return if rev.is_some() { Err(no_repository(&self.given)) } else { Ok(self.on_disk(None)) };
        };
        let prefix = path::from_native(self.path.strip_prefix(top).unwrap_or(Path::new("")));
        let git = Git::open(&if self.bare { top.clone() } else { top.join(".git") }, rev, &prefix);
        if !self.is_on_disk(rev) {
            let (name, top_name) = (self.name(), name_of(top));
            return Ok(Source {
                name,
                top_name,
                prefix,
                disk: None,
                git: Some(git?),
                only: vec![],
                git_fault: None,
            });
        }
        Ok(match git {
            Ok(git) if prefix.is_empty() || tracked::has_any(&git) => self.on_disk(Some((top, git))),
            Ok(_) => self.on_disk(None),
            Err(cause) => Source { git_fault: Some(cause.to_string()), ..self.on_disk(None) },
        })
    }

    fn on_disk(&self, repository: Option<(&PathBuf, Git)>) -> Source {
        let file = self.path.parent().zip(self.path.file_name()).filter(|_| self.path.is_file());
        let root = file.map_or(self.path.as_path(), |(folder, _)| folder).to_owned();
        let top = repository.as_ref().map_or(&root, |(top, _)| top).clone();
        let prefix = path::from_native(root.strip_prefix(&top).unwrap_or(Path::new("")));
        Source {
            name: self.name(),
            top_name: name_of(&top),
            git: repository.map(|(_, git)| Git { prefix: prefix.clone(), ..git }),
            prefix,
            disk: Some(Disk { top, root }),
            only: file.map(|(_, name)| path::from_native(Path::new(name))).into_iter().collect(),
            git_fault: None,
        }
    }

    /// The name as given, which may be that of a link, unless it is only dots.
    fn name(&self) -> String {
        let named = self.given.file_name().is_some_and(|name| name != ".git");
        name_of(if named { &self.given } else { &self.path })
    }
}

/// Whether the name of `file` says that it holds other files.
pub fn is_archive(file: &Path) -> bool {
    const ARCHIVES: &str = "zip tar gz tgz bz2 tbz2 xz txz zst 7z rar bundle jar war whl crate iso";
    file.extension().is_some_and(|found| ARCHIVES.split(' ').any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether `folder` is the top of a work tree.
pub(super) fn has_git(folder: &Path) -> bool {
    let git = folder.join(".git");
    git.is_file() || git.join("HEAD").is_file()
}

fn is_bare(folder: &Path) -> bool {
    folder.join("HEAD").is_file() && folder.join("objects").is_dir() && folder.join("refs").is_dir()
}

/// A folder's name, the same for `project`, `project.git` and `project/.git`.
fn name_of(folder: &Path) -> String {
    let folder = folder.parent().filter(|_| folder.ends_with(".git")).unwrap_or(folder);
    let name = path::path_text(folder.file_name().unwrap_or(folder.as_os_str()).as_encoded_bytes());
    name.strip_suffix(".git").unwrap_or(&name).to_owned()
}

pub(super) fn no_repository(path: &Path) -> Error {
    Error::Invalid(format!("{} is not in a git repository, so it has no revisions", path.display()))
}

pub(super) fn not_in_revision(path: &Path, rev: Option<&str>) -> Error {
    Error::file(path, format!("no such file or folder in revision `{}`", rev.unwrap_or("HEAD")))
}
