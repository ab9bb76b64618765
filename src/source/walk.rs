//! The files of a folder on disk, listed in parallel.

use super::ignores::{self, Ignores, Inherited};
use super::listing::{Listing, Origin, Reason, too_deep};
use super::tracked::{Index, Kind};
use super::{Child, Disk, Entry, Source, installed, open, path, path_text};
use crate::{Error, Result};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;

/// The stores of version control systems.
const STORES: [&str; 6] = [".git", ".hg", ".svn", ".jj", ".bzr", "CVS"];

pub fn list(source: &Source, disk: &Disk, prune: &(dyn Fn(&str) -> bool + Sync)) -> Result<Listing> {
    std::fs::read_dir(&disk.root).map_err(Error::io(&disk.root))?;
    let index = source.git().map(Index::load);
    let walk = Walk { tracked: index.as_ref().map(Index::paths), only: &source.only, prune };
    let inherited = Inherited::new(source);
    let reach = if source.only.is_empty() || source.only.iter().any(String::is_empty) {
        Reach::All
    } else {
        Reach::Named
    };
    let root = Folder { path: "", native: &disk.root, is_utf8: true, reach, named: true };
    let listing = walk.folder(root, &Ignores::Root(&inherited));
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
    /// Its name, if that is not UTF-8.
    native: Option<OsString>,
    is_folder: bool,
}

impl Item {
    fn name(&self) -> &str {
        path::split(&self.path).1
    }

    fn native(&self, folder: &Path) -> std::path::PathBuf {
        folder.join(self.native.as_deref().unwrap_or(self.name().as_ref()))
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

#[derive(Clone, Copy)]
struct Folder<'a> {
    path: &'a str,
    native: &'a Path,
    /// Whether `path` spells `native` from the root.
    is_utf8: bool,
    reach: Reach,
    /// Whether it is, or leads to, a path that was asked for.
    named: bool,
}

struct Walk<'a> {
    /// `None` without git.
    tracked: Option<FxHashMap<Cow<'a, str>, Kind>>,
    only: &'a [String],
    prune: &'a (dyn Fn(&str) -> bool + Sync),
}

impl Walk<'_> {
    fn folder(&self, folder: Folder, outer: &Ignores) -> Listing {
        let items = match items(folder.native, folder.path) {
            Ok(items) => items,
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Listing::default(),
            Err(cause) => return Listing::problem(folder.path, cause.to_string()),
        };
        let names: Vec<_> = items.iter().map(Item::name).collect();
        if let Some(listing) = too_deep(folder.path).or_else(|| self.apart(folder, &names)) {
            return listing;
        }
        let files: Vec<_> = ignores::FILES
            .iter()
            .filter(|name| names.contains(name))
            .map(|name| folder.native.join(name))
            .collect();
        let own = (!files.is_empty()).then(|| outer.within(folder.path, files));
        let ignores = own.as_ref().unwrap_or(outer);

        let mut listing = Listing::default();
        let mut folders = Vec::new();
        for item in items {
            let Some(reach) = self.reach(&item, folder, ignores) else { continue };
            if item.is_folder {
                folders.push((item, reach));
            } else {
                let is_utf8 = folder.is_utf8 && item.native.is_none();
                let origin = if is_utf8 { Origin::Disk } else { Origin::Native(item.native(folder.native)) };
                listing.files.push(Entry { path: item.path, origin });
            }
        }
        let inner = folders.par_iter().map(|(item, reach)| {
            let (native, is_utf8) = (&item.native(folder.native), folder.is_utf8 && item.native.is_none());
            let named = folder.named && self.only.iter().any(|only| path::below(only, &item.path).is_some());
            self.folder(Folder { path: &item.path, native, is_utf8, reach: *reach, named }, ignores)
        });
        inner.collect::<Vec<_>>().into_iter().fold(listing, Listing::merged)
    }

    /// How much of `item` counts, if any of it does.
    fn reach(&self, item: &Item, folder: Folder, ignores: &Ignores) -> Option<Reach> {
        if STORES.contains(&item.name()) && self.kind(&item.path).is_none()
            || item.is_folder && (self.prune)(&item.path)
        {
            return None;
        }
        let asked =
            self.only.iter().filter(|_| folder.named).filter_map(|only| path::below(only, &item.path));
        let (is_asked, leads_on) = asked.fold((false, false), |(is, _), rest| (is || rest.is_empty(), true));
        let is_free = || folder.reach == Reach::All && !ignores.ignores(&item.path, item.is_folder);
        match self.kind(&item.path) {
            _ if is_asked => Some(Reach::All),
            _ if folder.reach == Reach::Named => leads_on.then_some(Reach::Named),
            Some(Kind::File) if !item.is_folder => Some(Reach::All),
            Some(Kind::Other) => None,
            _ if is_free() => Some(Reach::All),
            Some(Kind::Folder) if item.is_folder => Some(Reach::Tracked),
            _ => leads_on.then_some(Reach::Named),
        }
    }

    /// The listing of an untracked folder that is not walked like the rest.
    fn apart(&self, folder: Folder, names: &[&str]) -> Option<Listing> {
        if folder.named || self.kind(folder.path).is_some() {
            return None;
        }
        if names.contains(&".git") && open::has_git(folder.native) {
            return match self.tracked {
                Some(_) => Some(Listing::leaving_out(folder.path, Reason::Submodule)),
                None => self.repository(folder),
            };
        }
        installed::is_bulky(folder.native, names.iter().copied())
            .then(|| Listing::leaving_out(folder.path, Reason::Installed))
    }

    /// A repository in a folder with no git, which has the files on disk that it would have alone.
    fn repository(&self, folder: Folder) -> Option<Listing> {
        let rooted = |inner: &str| path::join(folder.path, inner);
        let source = Source::open(folder.native, None).ok().filter(|_| folder.is_utf8)?;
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
            let name = entry.file_name();
            let text = path_text(name.as_encoded_bytes());
            let (path, is_utf8) = (path::join(folder, &text), matches!(text, Cow::Borrowed(_)));
            items.push(Item { path, native: (!is_utf8).then_some(name), is_folder: kind.is_dir() });
        }
    }
    items.sort_unstable_by(|a, b| a.path.as_bytes()[folder.len()..].cmp(&b.path.as_bytes()[folder.len()..]));
    Ok(items)
}
