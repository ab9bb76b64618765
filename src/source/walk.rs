//! The files of a folder on disk, listed in parallel.

use super::ignores::{self, Ignores};
use super::{
    Child, Entry, Kind, Listing, Reason, Source, installed, listing::too_deep, open, path, tracked::Index,
};
use crate::{Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;

/// The stores of version control systems.
const STORES: [&str; 6] = [".git", ".hg", ".svn", ".jj", ".bzr", "CVS"];

pub fn list(source: &Source, root: &Path, prune: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
    std::fs::read_dir(root).map_err(Error::io(root))?;
    let index = source.git().map(Index::load);
    let ways = source.only.iter().flat_map(|path| path::ancestors(path)).map(|folder| (folder, false));
    let asked: FxHashMap<_, _> = ways.chain(source.only.iter().map(|path| (path.as_str(), true))).collect();
    let scope = if asked.get("") == Some(&false) { Scope::Named } else { Scope::All };
    let walk = Walk { root, tracked: index.as_ref().map(Index::paths), asked, prune };
    let warnings = std::sync::Mutex::default();
    let mut listing = walk.folder("", scope, &Ignores::above_root(source, &warnings));
    listing.warnings.extend(warnings.into_inner().unwrap_or_default());
    listing.warnings.sort();
    // A file that is on disk after all comes first, and so is the one that stays.
    listing.add(
        index.as_ref().map(|index| index.off_disk(&source.only, prune)).transpose()?.unwrap_or_default(),
    );
    Ok(listing)
}

/// Which files of a folder count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Scope {
    All,
    /// The folder is ignored, so only what git tracks.
    Tracked,
    /// The folder is only on the way to paths that were asked for.
    Named,
}

struct Walk<'a> {
    root: &'a Path,
    /// `None` without git.
    tracked: Option<FxHashMap<Cow<'a, str>, Kind>>,
    /// `true` for the paths that were asked for, and `false` for the folders on the way to them.
    asked: FxHashMap<&'a str, bool>,
    prune: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Walk<'_> {
    fn folder(&self, folder: &str, scope: Scope, outer: &Ignores) -> Listing {
        let native = self.root.join(path::native(folder));
        let children = match children(&native) {
            Ok(children) => children,
            // It has vanished, or a file has taken its place.
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Listing::default();
            }
            Err(cause) => return Listing::problem(folder, cause.to_string()),
        };
        let names: Vec<_> = children.iter().map(|child| child.name.as_str()).collect();
        if let Some(listing) = too_deep(folder).or_else(|| self.apart(folder, &native, &names)) {
            return listing;
        }
        let own = ignores::FILES.iter().any(|name| names.contains(name)).then(|| outer.within(folder));
        let ignores = own.as_ref().unwrap_or(outer);

        let mut listing = Listing::default();
        let mut folders = Vec::new();
        for child in &children {
            let path = path::join(folder, &child.name);
            match self.scope(&path, child, scope, ignores) {
                Some(scope) if child.is_folder => folders.push((path, scope)),
                file => listing.files.extend(file.map(|_| Entry { path, blob: None })),
            }
        }
        let inner = folders.par_iter().map(|(path, scope)| self.folder(path, *scope, ignores));
        inner.collect::<Vec<_>>().into_iter().for_each(|inner| listing.add(inner));
        listing
    }

    /// How much of `child`, at `path`, counts, if any of it does, in a folder whose own scope is `outer`.
    fn scope(&self, path: &str, child: &Child, outer: Scope, ignores: &Ignores) -> Option<Scope> {
        if STORES.contains(&&*child.name) && self.kind(path).is_none()
            || child.is_folder && (self.prune)(path)
        {
            return None;
        }
        let asked = self.asked.get(path);
        match self.kind(path) {
            _ if asked == Some(&true) => Some(Scope::All),
            _ if outer == Scope::Named => asked.map(|_| Scope::Named),
            Some(Kind::File) if !child.is_folder => Some(Scope::All),
            Some(Kind::Other) => None,
            _ if outer == Scope::All && !ignores.ignores(path, child.is_folder) => Some(Scope::All),
            Some(Kind::Folder) if child.is_folder => Some(Scope::Tracked),
            _ => asked.map(|_| Scope::Named),
        }
    }

    /// The listing of an untracked folder that is not walked like the rest.
    fn apart(&self, folder: &str, native: &Path, names: &[&str]) -> Option<Listing> {
        if folder.is_empty() || self.asked.contains_key(folder) || self.kind(folder).is_some() {
            return None;
        }
        if names.contains(&".git") && open::has_git(native) {
            return match self.tracked {
                Some(_) => Some(Listing::leaving_out(folder, Reason::Submodule)),
                None => self.repository(folder, native),
            };
        }
        installed::is_bulky(native, names.iter().copied())
            .then(|| Listing::leaving_out(folder, Reason::Installed))
    }

    /// A repository in a folder with no git, which has the files on disk that it would have alone.
    fn repository(&self, folder: &str, native: &Path) -> Option<Listing> {
        let rooted = |inner: &str| path::join(folder, inner);
        let source = Source::open(native, None).ok()?;
        // A damaged one would take in the repositories inside it, each with a fresh limit on depth.
        source.git()?;
        let mut listing = source.list(&|inner| (self.prune)(&rooted(inner))).ok()?;
        listing.files.retain(|entry| entry.blob().is_none());
        let files = listing.files.iter_mut().map(|entry| &mut entry.path);
        let left_out = listing.left_out.iter_mut().map(|folder| &mut folder.path);
        let problems = listing.problems.iter_mut().map(|problem| &mut problem.path);
        files.chain(left_out).chain(problems).for_each(|path| *path = rooted(path));
        Some(listing)
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        self.tracked.as_ref()?.get(path).copied()
    }
}

/// The regular files and folders in `folder`, by name.
pub fn children(folder: &Path) -> std::io::Result<Vec<Child>> {
    let mut children = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let kind = match entry.file_type() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            kind => kind?,
        };
        if kind.is_file() || kind.is_dir() {
            let name = path::path_text(entry.file_name().as_encoded_bytes()).into_owned();
            children.push(Child { name, is_folder: kind.is_dir() });
        }
    }
    children.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Ok(children)
}
