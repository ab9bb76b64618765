//! Finding the projects under a folder.

use super::{Inventory, Listed, PortfolioError};
use crate::count::{Kind, Language};
use crate::remote::{Location, is_repository};
use crate::settings::FILE_NAME;
use crate::source::is_archive;
use crate::{Error, Result, cache, files};
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Files that mark the top of a project.
const MANIFESTS: &str = "Cargo.toml package.json go.mod pom.xml build.gradle build.gradle.kts settings.gradle \
    pyproject.toml setup.py Gemfile composer.json mix.exs pubspec.yaml Package.swift CMakeLists.txt build.sbt";
/// Folders that hold other people's code, or a desktop's own files, beside hidden ones.
const FOREIGN: [&str; 4] = ["node_modules", "site-packages", "__pycache__", "__MACOSX"];
/// How many levels of each work tree are searched for clones that git may ignore. Its count names any others, and
/// a third level would add a fifth to a cached scan.
const CLONE_DEPTH: usize = 2;

impl Inventory {
    /// Adds the projects at or under `root`. The files in `ours`, such as the report, are passed over.
    ///
    /// A repository is a project. So is a folder with code and no repository in it, as a whole.
    pub fn discover(&mut self, root: &Path, ours: &[&Path]) -> Result<()> {
        let real = root.canonicalize().map_err(Error::io(root))?;
        if !real.is_dir() {
            return Err(PortfolioError::NotSearchable(root.into()).into());
        }
        let cache = cache::directory();
        let ours = ours.iter().copied().chain(cache.as_deref()).filter_map(|path| path.canonicalize().ok());
        Search { inventory: self, root, seen: ours.collect(), real }.start()
    }

    /// The settings files in `folders` that no project reads, each once.
    pub(crate) fn unread_settings(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let is_read = |folder: &Path| {
            let reads = |path: &Path| path.canonicalize().is_ok_and(|path| reads_settings(&path, folder));
            self.projects.iter().any(|listed| matches!(&listed.location, Location::Path(path) if reads(path)))
        };
        let mut seen = BTreeSet::new();
        let holders = folders.iter().filter(|folder| folder.join(FILE_NAME).is_file());
        holders
            .filter(|folder| folder.canonicalize().is_ok_and(|real| !is_read(&real) && seen.insert(real)))
            .map(|folder| shown(&folder.join(FILE_NAME)))
            .collect()
    }
}

struct Search<'a> {
    inventory: &'a mut Inventory,
    root: &'a Path,
    /// The root, free of symbolic links.
    real: PathBuf,
    /// What is not to be visited (again), free of symbolic links.
    seen: BTreeSet<PathBuf>,
}

impl Search<'_> {
    fn start(&mut self) -> Result<()> {
        let root = self.root;
        if is_repository(root) {
            self.add(root)?;
            // The work tree that the user named may be only a home for the repositories inside it.
            return clones(root, usize::MAX).iter().try_for_each(|clone| self.repository(clone));
        }
        if (has_manifest(root) || root.join("src").is_dir()) && !holds_repository(root, usize::MAX) {
            return self.add(root);
        }
        let before = (self.inventory.projects.len(), self.inventory.leftovers.clone());
        self.container(root)?;
        if self.inventory.projects.len() == before.0 && has_code(root) {
            self.inventory.leftovers = before.1;
            self.add(root)?;
        }
        Ok(())
    }

    /// A folder whose children are projects, or folders of projects.
    fn container(&mut self, folder: &Path) -> Result<()> {
        let children =
            std::fs::read_dir(folder).and_then(|found| found.map(|child| Ok(child?.path())).collect());
        let (Ok(real), Ok::<BTreeSet<_>, _>(children)) = (folder.canonicalize(), children) else {
            // Its row gives the cause.
            return self.add(folder);
        };
        if !self.seen.insert(real.clone()) {
            return Ok(());
        }
        for path in children {
            if is_repository(&path) {
                self.repository(&path)?;
            } else if !is_passed_over(&path) {
                self.child(&path, &real)?;
            }
        }
        Ok(())
    }

    fn child(&mut self, path: &Path, parent: &Path) -> Result<()> {
        let Ok(real) = path.canonicalize() else { return self.add(path) };
        if self.seen.contains(&real) || parent.starts_with(&real) {
            return Ok(());
        }
        if !real.is_dir() {
            self.leave(path);
            return Ok(());
        }
        // A repository deep inside a project is one of its dependencies.
        if holds_repository(path, if has_manifest(path) { 1 } else { usize::MAX }) {
            return self.container(path);
        }
        if has_code(path) {
            return self.add(path);
        }
        let (archives, others): (Vec<_>, Vec<_>) = walk(path, usize::MAX)
            .flatten()
            .filter(|found| found.file_type().is_file())
            .partition(|file| is_archive(file.path()));
        let archives: BTreeSet<_> = archives.into_iter().map(DirEntry::into_path).collect();
        archives.iter().for_each(|archive| self.leave(archive));
        if archives.is_empty() || !others.is_empty() {
            self.inventory.leftovers.unassigned.push(format!("{}/", shown(path).display()));
        }
        Ok(())
    }

    /// A repository, and the submodules that are checked out in it, which its own estimate leaves out.
    fn repository(&mut self, folder: &Path) -> Result<()> {
        self.add(folder)?;
        let modules = Some(folder.join(".gitmodules")).filter(|file| is_plain_file(file));
        let text = modules.and_then(|file| files::read_text(&file).ok()).unwrap_or_default();
        let paths =
            text.lines().filter_map(|line| line.split_once('=').filter(|pair| pair.0.trim() == "path"));
        let paths: BTreeSet<_> = paths.map(|(_, path)| Path::new(path.trim().trim_matches('"'))).collect();
        for path in paths.iter().filter(|path| is_inside(folder, path)) {
            if is_repository(&folder.join(path)) {
                self.repository(&folder.join(path))?;
            }
        }
        for clone in clones(folder, CLONE_DEPTH) {
            if !paths.iter().any(|path| folder.join(path) == clone) {
                self.inventory.notes.push(format!(
                    "{} is a repository inside another, and may be a dependency: name it as a DIR to estimate it",
                    shown(&clone).display()
                ));
            }
        }
        Ok(())
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        let below = path.strip_prefix(self.root).unwrap_or(path);
        let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
        let name =
            if parts.is_empty() { Location::Path(self.real.clone()).short_name() } else { parts.join("/") };
        let name = name.strip_suffix(".git").filter(|rest| !rest.is_empty()).unwrap_or(&name);
        let group = (parts.len() > 1).then(|| parts[0].to_string());
        self.inventory.push(Listed { group, ..Listed::new(name, Location::Path(shown(path))) })
    }

    fn leave(&mut self, file: &Path) {
        let leftovers = &mut self.inventory.leftovers;
        let list = if is_archive(file) { &mut leftovers.archives } else { &mut leftovers.unassigned };
        list.push(shown(file).display().to_string());
    }
}

/// The outermost repositories inside the work tree at `root`, down to `depth`.
fn clones(root: &Path, depth: usize) -> Vec<PathBuf> {
    let mut clones = Vec::new();
    if !root.join(".git").exists() {
        return clones;
    }
    let mut inside = WalkDir::new(root).min_depth(1).max_depth(depth).into_iter();
    while let Some(found) = inside.next() {
        let Some(folder) = found.ok().filter(|found| found.file_type().is_dir()) else { continue };
        let path = folder.path();
        if is_passed_over(path) || folder.depth() < depth && path.join("CACHEDIR.TAG").exists() {
            inside.skip_current_dir();
        } else if path.join(".git").exists() {
            inside.skip_current_dir();
            clones.push(folder.into_path());
        }
    }
    clones.sort();
    clones
}

/// A project reads the settings in its own folder, and in those above it up to the top of its repository.
fn reads_settings(project: &Path, folder: &Path) -> bool {
    let top = project.ancestors().find(|above| is_repository(above)).unwrap_or(project);
    project.starts_with(folder) && folder.starts_with(top)
}

/// `path` without its needless dots and slashes.
pub(super) fn shown(path: &Path) -> PathBuf {
    let parts: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if parts.as_os_str().is_empty() { ".".into() } else { parts }
}

fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder)
        .min_depth(1)
        .max_depth(depth)
        .into_iter()
        .filter_entry(|found| !is_passed_over(found.path()))
}

fn holds_repository(folder: &Path, depth: usize) -> bool {
    walk(folder, depth).flatten().any(|found| !found.file_type().is_file() && is_repository(found.path()))
}

/// A folder that cannot be read may well have code.
fn has_code(folder: &Path) -> bool {
    let is_code = |file: DirEntry| {
        let language = Language::detect(&file.file_name().to_string_lossy(), b"");
        file.file_type().is_file()
            && language.is_some_and(|it| matches!(it.kind(), Kind::Programming | Kind::Markup))
    };
    walk(folder, usize::MAX).any(|found| found.map_or(true, is_code))
}

fn has_manifest(folder: &Path) -> bool {
    MANIFESTS.split(' ').any(|name| folder.join(name).is_file())
}

fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || FOREIGN.iter().any(|foreign| name == *foreign)
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|found| found.is_file() && found.len() < 1 << 20)
}

/// A repository's own files must not lead us out of it, by dots or by links.
fn is_inside(folder: &Path, path: &Path) -> bool {
    let real = folder.canonicalize().ok().zip(folder.join(path).canonicalize().ok());
    path.is_relative() && real.is_some_and(|(outer, inner)| inner != outer && inner.starts_with(outer))
}
