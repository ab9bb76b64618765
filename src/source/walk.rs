//! The files of a folder on disk, listed in parallel.

use super::ignores::{self, Ignores, Inherited};
use super::listing::{Listing, Origin, Reason, too_deep};
use super::tracked::{Index, Kind};
use super::{Child, Disk, Entry, Source, installed, open, path, path_text};
use crate::{Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::Path;

/// The stores of version control systems.
const STORES: [&str; 6] = [".git", ".hg", ".svn", ".jj", ".bzr", "CVS"];

pub fn list(source: &Source, disk: &Disk, prune: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
    std::fs::read_dir(&disk.root).map_err(Error::io(&disk.root))?;
    let index = source.git().map(Index::load);
    let ways = source.only.iter().flat_map(|path| path::ancestors(path)).map(|folder| (folder, false));
    let asked: FxHashMap<_, _> = ways.chain(source.only.iter().map(|path| (path.as_str(), true))).collect();
    let reach = if asked.get("") == Some(&false) { Reach::Named } else { Reach::All };
    let walk = Walk { root: &disk.root, tracked: index.as_ref().map(Index::paths), asked, prune };
    let inherited = Inherited::new(source);
    let mut listing = walk.folder("", reach, &Ignores::above_root(&inherited));
    listing.warnings.extend(inherited.into_warnings());
    Ok(match index.as_ref().zip(source.git()) {
        // A file that is on disk after all comes first, and so is the one that stays.
        Some((index, git)) => listing.merged(index.off_disk(git, &source.only, prune)?),
        None => listing,
    })
}

pub fn children(folder: &Path) -> Vec<Child> {
    let items = items(folder, "").unwrap_or_default();
    items.into_iter().map(|item| Child { name: item.path, is_folder: item.is_folder }).collect()
}

/// A regular file or a folder.
struct Item {
    path: String,
    is_folder: bool,
}

impl Item {
    fn name(&self) -> &str {
        path::split(&self.path).1
    }
}

/// Which files of a folder count.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Reach {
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
    fn folder(&self, folder: &str, reach: Reach, outer: &Ignores) -> Listing {
        let native = self.root.join(path::native(folder));
        let items = match items(&native, folder) {
            Ok(items) => items,
            // It has vanished, or a file has taken its place.
            Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Listing::default();
            }
            Err(cause) => return Listing::problem(folder, cause.to_string()),
        };
        let names: Vec<_> = items.iter().map(Item::name).collect();
        if let Some(listing) = too_deep(folder).or_else(|| self.apart(folder, &native, &names)) {
            return listing;
        }
        let own = ignores::FILES.iter().any(|name| names.contains(name)).then(|| outer.within(folder));
        let ignores = own.as_ref().unwrap_or(outer);

        let mut listing = Listing::default();
        let mut folders = Vec::new();
        for item in items {
            match self.reach(&item, reach, ignores) {
                Some(reach) if item.is_folder => folders.push((item.path, reach)),
                Some(_) => listing.files.push(Entry { path: item.path, origin: Origin::Disk }),
                None => {}
            }
        }
        let inner = folders.par_iter().map(|(path, reach)| self.folder(path, *reach, ignores));
        inner.collect::<Vec<_>>().into_iter().fold(listing, Listing::merged)
    }

    /// How much of `item` counts, if any of it does, in a folder whose own reach is `outer`.
    fn reach(&self, item: &Item, outer: Reach, ignores: &Ignores) -> Option<Reach> {
        if STORES.contains(&item.name()) && self.kind(&item.path).is_none()
            || item.is_folder && (self.prune)(&item.path)
        {
            return None;
        }
        let asked = self.asked.get(item.path.as_str());
        match self.kind(&item.path) {
            _ if asked == Some(&true) => Some(Reach::All),
            _ if outer == Reach::Named => asked.map(|_| Reach::Named),
            Some(Kind::File) if !item.is_folder => Some(Reach::All),
            Some(Kind::Other) => None,
            _ if outer == Reach::All && !ignores.ignores(&item.path, item.is_folder) => Some(Reach::All),
            Some(Kind::Folder) if item.is_folder => Some(Reach::Tracked),
            _ => asked.map(|_| Reach::Named),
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

/// The regular files and folders in the folder at `native`, whose path in the source is `folder`.
fn items(native: &Path, folder: &str) -> std::io::Result<Vec<Item>> {
    let mut items = Vec::new();
    for entry in std::fs::read_dir(native)? {
        let entry = entry?;
        let kind = match entry.file_type() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            kind => kind?,
        };
        if kind.is_file() || kind.is_dir() {
            let path = path::join(folder, &path_text(entry.file_name().as_encoded_bytes()));
            items.push(Item { path, is_folder: kind.is_dir() });
        }
    }
    items.sort_unstable_by(|a, b| a.path.as_bytes()[folder.len()..].cmp(&b.path.as_bytes()[folder.len()..]));
    Ok(items)
}
