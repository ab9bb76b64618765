//! Cheap proof that nothing which an estimate read has changed.

use crate::source::{Git, Reason, Source};
use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::hash::{BuildHasher, Hash};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// Files that steer a count even where they are ignored, or lie above the source.
const STEERING: [&str; 3] = [".gitignore", ".ignore", ".gitattributes"];
/// More entries than it takes for a folder of installed packages to be passed over.
const INSTALLED_ENTRIES: usize = 1_000;

/// The state of a folder's files, as their metadata shows it.
///
/// A folder's own time changes when a name in it comes or goes, so checking needs no listing.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stamp {
    /// The files and folders to look at, from the source's root, with a NUL between them.
    paths: String,
    sum: u64,
}

impl Stamp {
    /// The stamp of `source` as it has been since `began`, or `None` if it cannot be vouched for.
    pub fn take(source: &Source, began: SystemTime) -> Option<Self> {
        let paths = source.directory().map_or(Some(Vec::new()), |root| watched(source, root))?.join("\0");
        Some(Self { sum: of_files(source, &paths, |found| is_settled(found, began))?, paths })
    }

    /// Whether `source` is still in that state.
    pub fn holds(&self, source: &Source) -> bool {
        of_files(source, &self.paths, |_| true) == Some(self.sum)
    }
}

/// The sum of the files at `paths`, if all are there and are `trusted`. A revision has none.
fn of_files(source: &Source, paths: &str, trusted: impl Fn(&Metadata) -> bool) -> Option<u64> {
    let Some(root) = source.directory() else { return Some(0) };
    let found =
        paths.split('\0').map(|path| root.join(path).symlink_metadata().ok().filter(&trusted).map(state));
    found.collect::<Option<Vec<_>>>().map(sum)
}

/// Every folder that a count looks at, and every file that it may read.
fn watched(source: &Source, root: &Path) -> Option<Vec<String>> {
    let folders = Mutex::new(vec![".".to_owned()]);
    let note = |folder: &str| {
        folders.lock().unwrap_or_else(PoisonError::into_inner).push(folder.to_owned());
        false
    };
    let listing = source.list(&note).ok().filter(|listing| listing.problems.is_empty())?;
    let mut paths = folders.into_inner().ok()?;
    if listing.files.iter().any(|file| file.blob().is_some()) {
        // A sparse checkout names folders that are not on disk. A name that is not UTF-8 is spelt with an escape.
        paths.retain(|folder| folder.contains('\\') || root.join(folder).exists());
    }
    // In a folder with no git, what a nested repository holds depends on that repository's state too.
    if source.git().is_none() && paths.iter().any(|folder| root.join(folder).join(".git").exists()) {
        return None;
    }
    let steering =
        paths.iter().flat_map(|folder| STEERING[..2].iter().map(move |name| format!("{folder}/{name}")));
    paths.extend(steering.filter(|file| root.join(file).exists()).collect::<Vec<_>>());
    for folder in listing.left_out.iter().filter(|folder| folder.reason == Reason::Installed) {
        let inside = WalkDir::new(root.join(&folder.path)).into_iter().take(INSTALLED_ENTRIES).flatten();
        for inner in inside.filter(|found| found.file_type().is_dir()) {
            paths.push(inner.path().strip_prefix(root).ok()?.to_str()?.to_owned());
        }
    }
    paths.extend(listing.files.into_iter().filter(|file| file.blob().is_none()).map(|file| file.path));
    Some(paths)
}

/// A sum of all that an estimate reads from git, and from outside the source's folder.
///
/// `user_ignores` is the user's own ignore file.
pub fn of_repository(source: &Source, user_ignores: Option<&Path>) -> u64 {
    let Some(git) = source.git() else { return 0 };
    let repo = git.repo.to_thread_local();
    let mut steering = Vec::new();
    if let Some(root) = source.directory() {
        let depth = git.prefix.split('/').filter(|name| !name.is_empty()).count();
        steering.extend([repo.index_path(), repo.common_dir().join("info/exclude")]);
        steering.extend(
            root.ancestors().skip(1).take(depth).flat_map(|folder| STEERING.map(|name| folder.join(name))),
        );
        steering.extend(root.ancestors().nth(depth).map(|top| top.join(".mailmap")));
        steering.extend(user_ignores.map(Path::to_owned));
    }
    let steering: Vec<_> = steering.iter().map(|path| path.metadata().ok().map(state)).collect();
    sum((git.commit, std::fs::read(repo.common_dir().join("shallow")).ok(), of_objects(git), steering))
}

/// Objects never change, but they can arrive, vanish or be damaged. A restored copy of the store sums the same.
fn of_objects(git: &Git) -> u64 {
    let store = &git.repo.objects;
    let mut stores = vec![store.path().to_owned()];
    if store.path().join("info/alternates").exists() {
        stores.extend(store.alternate_db_paths().unwrap_or_default());
    }
    let files = stores.iter().flat_map(WalkDir::new).flatten().filter(|found| !found.file_type().is_dir());
    let size_and_time = |path: &Path| path.metadata().ok().map(|found| (found.len(), found.modified().ok()));
    let files = files.map(|file| sum((file.file_name(), size_and_time(file.path()))));
    // Adding makes the order of a listing not matter.
    files.chain(store.replacements().map(sum)).fold(0, u64::wrapping_add)
}

fn state(found: Metadata) -> impl Hash {
    (found.len(), found.modified().ok(), changed(&found))
}

fn sum(value: impl Hash) -> u64 {
    Xxh3DefaultBuilder.hash_one(value)
}

/// A file that changed just before it was read could change again within the same tick of the clock.
fn is_settled(found: &Metadata, began: SystemTime) -> bool {
    changed(found).is_some_and(|time| {
        // FAT keeps times to two seconds, and Linux to a tick of at most 10 ms.
        let tick = Duration::from_millis(if time.subsec_nanos() == 0 { 2_000 } else { 20 });
        began.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|began| time + tick < began)
    })
}

/// The time of the last change since 1970, which unlike the modification time no program can set back.
#[cfg(unix)]
fn changed(found: &Metadata) -> Option<Duration> {
    use std::os::unix::fs::MetadataExt;
    Some(Duration::new(found.ctime().try_into().ok()?, found.ctime_nsec().try_into().ok()?))
}

#[cfg(not(unix))]
fn changed(found: &Metadata) -> Option<Duration> {
    found.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()
}
