//! Cheap proof that nothing which an estimate read has changed.

use crate::source::{Git, Reason, Source};
use serde::{Deserialize, Serialize};
use std::fs::Metadata;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3Default;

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
        let Some(root) = source.directory() else { return Some(Self { paths: String::new(), sum: 0 }) };
        let mut hasher = Xxh3Default::new();
        let paths = watched(source, root)?;
        for path in &paths {
            let found = root.join(path).symlink_metadata().ok().filter(|found| is_settled(found, began))?;
            absorb(&found, &mut hasher);
        }
        Some(Self { paths: paths.join("\0"), sum: hasher.finish() })
    }

    /// Whether `source` is still in that state.
    pub fn holds(&self, source: &Source) -> bool {
        let Some(root) = source.directory() else { return self.paths.is_empty() };
        let (mut hasher, mut place) = (Xxh3Default::new(), PathBuf::new());
        for path in self.paths.split('\0') {
            place.clear();
            place.extend([root, Path::new(path)]);
            let Ok(found) = place.symlink_metadata() else { return false };
            absorb(&found, &mut hasher);
        }
        hasher.finish() == self.sum
    }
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
    let mut hasher = Xxh3Default::new();
    git.commit.hash(&mut hasher);
    std::fs::read(repo.common_dir().join("shallow")).ok().hash(&mut hasher);
    hasher.write_u64(of_objects(git));
    if let Some(root) = source.directory() {
        let depth = git.prefix.split('/').filter(|name| !name.is_empty()).count();
        let above =
            root.ancestors().skip(1).take(depth).flat_map(|folder| STEERING.map(|name| folder.join(name)));
        let mailmap = root.ancestors().nth(depth).map(|top| top.join(".mailmap"));
        let own = [repo.index_path(), repo.common_dir().join("info/exclude")];
        for path in own.into_iter().chain(above).chain(mailmap).chain(user_ignores.map(Path::to_owned)) {
            path.metadata().inspect(|found| absorb(found, &mut hasher)).is_ok().hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// Objects never change, but they can arrive, vanish or be damaged. A restored copy of the store sums the same.
fn of_objects(git: &Git) -> u64 {
    let store = &git.repo.objects;
    let mut sum = 0u64;
    let mut add = |part: &dyn Fn(&mut Xxh3Default)| {
        let mut hasher = Xxh3Default::new();
        part(&mut hasher);
        sum = sum.wrapping_add(hasher.finish());
    };
    store.replacements().for_each(|pair| add(&|hasher| pair.hash(hasher)));
    let mut stores = vec![store.path().to_owned()];
    if store.path().join("info/alternates").exists() {
        stores.extend(store.alternate_db_paths().unwrap_or_default());
    }
    for file in stores.iter().flat_map(WalkDir::new).flatten().filter(|found| !found.file_type().is_dir()) {
        let found = file.path().metadata().ok();
        let state = found.map(|found| (found.len(), found.modified().ok()));
        add(&|hasher| (file.file_name(), state).hash(hasher));
    }
    sum
}

fn absorb(found: &Metadata, hasher: &mut Xxh3Default) {
    (found.len(), found.modified().ok(), changed(found)).hash(hasher);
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
