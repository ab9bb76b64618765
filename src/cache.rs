//! Results kept between runs in the user's cache directory.
//!
//! An entry is only ever a shortcut: one that is missing, damaged, unwritable or made by another build reads as
//! absent, and the caller does the work. A file's modification time is its last use.

use crate::files::{OUR_EXTENSION, write_atomically};
use etcetera::BaseStrategy;
use serde::{Serialize, de::DeserializeOwned};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// Identifies the source and calibration that this library was built from.
pub(crate) const BUILD: &str = env!("SEE_ESTIMATE_BUILD");

const DAY: Duration = Duration::from_secs(86_400);
/// Long enough for a monthly scan that runs late.
const KEPT: Duration = DAY.saturating_mul(45);

/// `SEE_ESTIMATE_CACHE`, or else our folder in the platform's cache directory.
pub(crate) fn directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("SEE_ESTIMATE_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| {
        let usual = etcetera::choose_base_strategy().ok()?.cache_dir().join("see-estimate");
        // A relative home would put the cache in the project that is being read.
        usual.is_absolute().then_some(usual)
    })
}

/// The value of `kind` that is stored for `key`, or else the result of `make`, which is then stored.
pub(crate) fn made<T: Serialize + DeserializeOwned>(
    kind: &str,
    key: &impl Serialize,
    make: impl FnOnce() -> T,
) -> T {
    let entry = Entry::new(kind, key);
    entry.load().unwrap_or_else(|| {
        let value = make();
        entry.store(&value);
        value
    })
}

/// The file of one cached value, if there is a cache.
#[derive(Debug)]
pub(crate) struct Entry(Option<PathBuf>);

impl Entry {
    /// The entry for `key`, which must hold every input that the value depends on.
    pub fn new(kind: &str, key: &impl Serialize) -> Self {
        let name = serde_json::to_vec(&(BUILD, key)).map(|text| format!("{:032x}", xxh3_128(&text)));
        Self(
            directory()
                .zip(name.ok())
                .map(|(root, name)| root.join(kind).join(name).with_extension(OUR_EXTENSION)),
        )
    }

    /// The stored value, if it is there and whole.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        self.read(|json| serde_json::from_slice(json).ok())
    }

    /// Stores `value` if the cache can be written.
    pub fn store(&self, value: &impl Serialize) {
        self.write(serde_json::to_vec(value).ok());
    }

    /// What `parse` makes of the stored bytes, if they are there and whole.
    pub fn read<T>(&self, parse: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let path = self.0.as_ref()?;
        let bytes = fs::read(path).ok()?;
        // A day's precision spares most runs the write.
        if unused_for(path) > Some(DAY) {
            let _ = touched(path);
        }
        bytes
            .split_last_chunk()
            .filter(|(body, sum)| **sum == checksum(path, body))
            .and_then(|(body, _)| parse(body))
    }

    /// Stores `bytes` if the cache can be written.
    pub fn write(&self, bytes: Option<Vec<u8>>) {
        if let (Some(path), Some(mut bytes)) = (&self.0, bytes)
            && path.parent().is_some_and(|folder| fs::create_dir_all(folder).is_ok())
        {
            bytes.extend(checksum(path, &bytes));
            let _ = write_atomically(path, &bytes);
        }
    }
}

/// Covers the file's name too, so that one entry copied over another is noticed.
fn checksum(path: &Path, bytes: &[u8]) -> [u8; 8] {
    (xxh3_64(bytes) ^ xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes())).to_le_bytes()
}

/// Removes the results and clones that have not been used for 45 days.
///
/// It looks once a day, and otherwise costs one system call. Call it after a job, which may yet need the old.
/// The cache may be a folder that holds other things too, so only files with our extension and clones with our lock
/// are ever removed.
pub fn tidy() {
    let Some(root) = directory() else { return };
    let stamp = root.join("tidied").with_extension(OUR_EXTENSION);
    if unused_for(&stamp).is_some_and(|time| time < DAY) || touched(&stamp).is_err() {
        return;
    }
    for path in children(&root).filter(|kind| !kind.is_symlink()).flat_map(|kind| children(&kind)) {
        // What cannot be removed today is tried again tomorrow.
        let _ = match path.extension() {
            Some(extension) if extension == OUR_EXTENSION && is_stale(&path) => fs::remove_file(&path),
            None if is_stale(&lock_of(&path)) => empty(&path),
            _ => Ok(()),
        };
    }
}

/// Waits for the sole use of `home`, a clone's folder in the cache, and marks it as used today.
///
/// The system drops the lock when its holder dies, so two scans take turns and a kill blocks nobody.
pub(crate) fn claim(home: &Path) -> io::Result<File> {
    let lock = touched(&lock_of(home))?;
    lock.lock()?;
    Ok(lock)
}

/// Removes a clone. Its lock stays, since another run may be waiting for it.
fn empty(home: &Path) -> io::Result<()> {
    let lock_path = lock_of(home);
    let lock = File::options().write(true).open(&lock_path)?;
    lock.try_lock()?;
    let held: Vec<_> = children(home).filter(|path| *path != lock_path).collect();
    // Another run may have used it just before we had the lock.
    if held.is_empty() || !is_stale(&lock_path) {
        return Ok(());
    }
    // Moved aside first, so that a kill leaves no half of a clone under its name.
    let bin = tempfile::tempdir_in(home)?;
    held.iter()
        .try_for_each(|path| fs::rename(path, bin.path().join(path.file_name().unwrap_or_default())))?;
    bin.close()
}

fn lock_of(home: &Path) -> PathBuf {
    home.join("lock").with_extension(OUR_EXTENSION)
}

fn touched(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.set_modified(SystemTime::now())?;
    Ok(file)
}

/// `None` for a file that is not there, or is dated in the future.
fn unused_for(path: &Path) -> Option<Duration> {
    path.symlink_metadata().ok()?.modified().ok()?.elapsed().ok()
}

fn is_stale(path: &Path) -> bool {
    unused_for(path) > Some(KEPT)
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|child| child.path())
}
