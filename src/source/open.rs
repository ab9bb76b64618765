//! From paths on the command line to sources.

use super::{Git, Kind, Source, SourceError, path, tracked::Index};
use crate::{Error, Result};
use gix::bstr::ByteSlice;
use std::collections::BTreeMap;
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};

impl Source {
    /// A directory or file, with or without git, or a bare repository. With `rev`, that revision of it.
    pub fn open(path: &Path, rev: Option<&str>) -> Result<Self> {
        let place = Place::find(path, rev)?;
        if place.path.is_file() && is_archive(path) {
            return Err(Error::file(path, SourceError::Archive));
        }
        let (top, way) = place.open_top(rev)?;
        let source = match way.is_empty() || place.kind(&top, &way, rev)? == Kind::Folder {
            true => top.within(&way)?,
            false => Self { only: vec![path::split(&way).1.to_owned()], ..top.within(path::split(&way).0)? },
        };
        // The name as given, which may be that of a link, unless it is only dots.
        let named = path.file_name().is_some_and(|name| name != ".git");
        Ok(Self { name: name_of(if named { path } else { &place.path }), ..source })
    }

    /// The submodule or nested repository at `folder`, if it is checked out. A revision has the commit that it pins.
    pub(crate) fn submodule(&self, folder: &str) -> Option<Self> {
        let (git, inside) = (self.git.as_ref()?, path::join(&self.prefix, folder));
        let native = git.repo.work_dir()?.canonicalize().ok()?.join(path::native(&inside));
        // A link could lead out of the work tree.
        if native.canonicalize().ok()? != native || !has_git(&native) {
            return None;
        }
        let pinned =
            if self.directory().is_some() { None } else { Some(git.find(folder).ok()??.1.to_string()) };
        Self::open(&native, pinned.as_deref())
            .ok()
            .filter(|inner| inner.git.is_some() && inner.prefix.is_empty())
    }

    /// Sources that together hold all of `paths`, each with its root as a user would write it.
    ///
    /// Paths of one project become one source, rooted at the folder that they share. So `src tests` has
    /// tests, and a file that two paths hold is there once.
    pub fn open_all(paths: &[PathBuf], rev: Option<&str>) -> Result<Vec<(String, Self)>> {
        let mut places = paths.iter().map(|path| Place::find(path, rev)).collect::<Result<Vec<_>>>()?;
        places.sort_by(|a, b| a.path.cmp(&b.path));
        places.dedup_by(|a, b| a.path == b.path);
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let mut projects: BTreeMap<&Path, Vec<&Place>> = BTreeMap::new();
        let mut outer: Option<&Place> = None;
        for place in &places {
            // A folder with no git takes in whatever lies in it, repositories too.
            let holder = outer.filter(|outer| place.path.starts_with(&outer.path)).unwrap_or(place);
            outer = holder.top.is_none().then_some(holder);
            let nearby = holder.path.starts_with(&here).then_some(here.as_path()).or(holder.path.parent());
            projects.entry(holder.top.as_deref().or(nearby).unwrap_or(&holder.path)).or_default().push(place);
        }
        projects.values().map(|places| open_together(places, rev, &here)).collect()
    }
}

fn open_together(places: &[&Place], rev: Option<&str>, here: &Path) -> Result<(String, Source)> {
    if let [Place { given, .. }] = places {
        let source = Source::open(given, rev)?;
        return Ok((label(given.parent().filter(|_| !source.only.is_empty()).unwrap_or(given)), source));
    }
    let holds_all = |folder: &&Path| places.iter().all(|place| place.path.starts_with(folder));
    let shared = places[0].path.ancestors().find(holds_all).unwrap_or(&places[0].path);
    let mut source = Source::open(shared, rev)?;
    for place in places {
        place.kind(&source, &place.way_from(shared), rev)?;
        source.only.push(place.way_from(shared));
    }
    Ok((label(shared.strip_prefix(here).unwrap_or(shared)), source))
}

fn label(root: &Path) -> String {
    let plain: PathBuf = root.components().filter(|part| *part != Component::CurDir).collect();
    path::path_text(&plain.as_os_str().as_encoded_bytes().replace(MAIN_SEPARATOR_STR, "/")).into_owned()
}

/// A path, and the repository around it.
struct Place<'a> {
    /// As the user wrote it.
    given: &'a Path,
    /// Absolute, and free of symbolic links.
    path: PathBuf,
    /// The top of the work tree, or the bare repository.
    top: Option<PathBuf>,
}

impl<'a> Place<'a> {
    fn find(given: &'a Path, rev: Option<&str>) -> Result<Self> {
        let absolute = std::path::absolute(given).map_err(Error::io(given))?;
        // In the object store, a path need not be on disk.
        let (existing, rest) = absolute
            .ancestors()
            .find_map(|folder| Some((folder.canonicalize().ok()?, absolute.strip_prefix(folder).ok()?)))
            .unwrap_or((absolute.clone(), Path::new("")));
        let top = existing.ancestors().find(|folder| has_git(folder) || is_bare(folder)).map(Path::to_owned);
        if top.as_deref().is_none_or(|top| rev.is_none() && has_git(top)) {
            let found = given.metadata().map_err(Error::io(given))?;
            if !found.is_dir() && !found.is_file() {
                return Err(Error::file(given, SourceError::Special));
            }
        }
        Ok(Self { given, path: existing.iter().chain(rest).collect(), top })
    }

    /// The repository that it is a part of, or else its own folder, and the way to it from there.
    fn open_top(&self, rev: Option<&str>) -> Result<(Source, String)> {
        let whole = |top: &Path, root, git, git_fault| {
            let (name, top_name) = (name_of(top), name_of(top));
            let source =
                Source { name, top_name, prefix: String::new(), root, git, only: Vec::new(), git_fault };
            Ok((source, self.way_from(top)))
        };
        let folder = self.path.parent().filter(|_| self.path.is_file()).unwrap_or(&self.path);
        let without_git = |git_fault| whole(folder, Some(folder.to_owned()), None, git_fault);
        let Some(top) = &self.top else {
            return if rev.is_some() {
                Err(SourceError::NoRepository(self.given.into()).into())
            } else {
                without_git(None)
            };
        };
        let is_tracked = |git: &Git| Index::load(&git.clone().within(&self.way_from(top))).has_any();
        match Git::open(&if has_git(top) { top.join(".git") } else { top.clone() }, rev) {
            git if rev.is_some() || !has_git(top) => whole(top, None, Some(git?), None),
            Ok(git) if *top == self.path || is_tracked(&git) => {
                whole(top, Some(top.clone()), Some(git), None)
            }
            git => without_git(git.err().map(|cause| cause.to_string())),
        }
    }

    fn way_from(&self, folder: &Path) -> String {
        path::from_native(self.path.strip_prefix(folder).unwrap_or(Path::new("")))
    }

    /// Whether it is a file or a folder, which `way` leads to in `source`. A commit may well lack it.
    fn kind(&self, source: &Source, way: &str, rev: Option<&str>) -> Result<Kind> {
        source
            .kind(way)?
            .filter(|&kind| kind != Kind::Other)
            .ok_or_else(|| Error::file(self.given, SourceError::NotInRevision(rev.unwrap_or("HEAD").into())))
    }
}

/// Whether the name of `file` says that it holds other files.
pub fn is_archive(file: &Path) -> bool {
    const ARCHIVES: &str = "zip tar gz tgz bz2 tbz2 xz txz zst 7z rar bundle jar war whl crate iso";
    file.extension().is_some_and(|found| ARCHIVES.split(' ').any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether `folder` is the top of a work tree.
pub(super) fn has_git(folder: &Path) -> bool {
    folder.join(".git").is_file() || folder.join(".git/HEAD").is_file()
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
