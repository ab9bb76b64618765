//! Removing what no run has used for weeks, such as the results of earlier builds.
//!
//! A file's modification time is its last use. The cache may be a folder that holds other things too, so only
//! files with our extension and clones with our lock are ever removed.

use super::directory;
use crate::files::OUR_EXTENSION;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const DAY: Duration = Duration::from_secs(86_400);
/// Long enough for a monthly scan that runs late.
const KEPT: Duration = DAY.saturating_mul(45);

/// Removes the results and clones that have not been used for 45 days.
///
/// It looks once a day, and otherwise costs one system call. Call it after a job, which may yet need the old.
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
pub fn claim(home: &Path) -> io::Result<File> {
    let lock = touched(&lock_of(home))?;
    lock.lock()?;
    Ok(lock)
}

/// Marks a result as used. A day's precision spares most runs the write.
pub(super) fn note_use(path: &Path) {
    if unused_for(path).is_some_and(|time| time > DAY) {
        let _ = touched(path);
    }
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
    unused_for(path).is_some_and(|time| time > KEPT)
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|child| child.path())
}
