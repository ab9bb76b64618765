//! Reading users' text files, and writing files without ever leaving half of one.

use crate::{Error, Result};
use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use tempfile::TempPath;

/// A larger file is refused. Linux's largest source file has a tenth of it.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// The limit for a file of settings or ignore rules, which takes a hundred times its size to hold.
pub const MAX_RULES_BYTES: usize = 4 << 20;

/// The extension of drafts and of the cache's files, by which they are told from a user's.
pub(crate) const OUR_EXTENSION: &str = "see-estimate";

/// Bytes as text: UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The text of the file at `path`.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path, MAX_FILE_BYTES)?).into_owned())
}

/// The bytes of the file or pipe at `path`, unless there are more than `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::io(path))?;
    let mut bytes = Vec::new();
    if file.metadata().is_ok_and(|found| found.len() > limit as u64)
        || file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(Error::io(path))? > limit
    {
        return Err(Error::file(path, too_large(limit)));
    }
    Ok(bytes)
}

/// Why a file of more than `limit` bytes is refused.
pub(crate) fn too_large(limit: usize) -> String {
    format!("larger than the limit of {} MiB", limit >> 20)
}

/// Replaces the file at `path` in one step, so that a kill or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(Error::io(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A pipe or a device, such as /dev/stdout, must be written to and never renamed over.
        return std::fs::write(path, bytes);
    }
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let fill = |mut file: &File| {
        existing.iter().try_for_each(|found| file.set_permissions(found.permissions()))?;
        file.write_all(bytes)
    };
    let draft = named_when_full(folder, fill).or_else(|_| {
        // `File::create_new` honours the umask, where tempfile's own files are private.
        let (file, draft) = new_draft(folder, |name| File::create_new(name))?;
        fill(&file).map(|()| draft)
    })?;
    Ok(draft.persist(&target)?)
}

fn new_draft<T>(folder: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
    Ok(tempfile::Builder::new().suffix(&format!(".{OUR_EXTENSION}")).make_in(folder, make)?.into_parts())
}

/// A draft that has no name while it is written, so that a kill leaves nothing behind. Not every file system can.
#[cfg(target_os = "linux")]
fn named_when_full(folder: &Path, fill: impl Fn(&File) -> io::Result<()>) -> io::Result<TempPath> {
    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};
    use std::os::fd::AsRawFd;
    let file = File::from(open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into())?);
    fill(&file)?;
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(new_draft(folder, |name| Ok(linkat(CWD, &handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?))?.1)
}

#[cfg(not(target_os = "linux"))]
fn named_when_full(_: &Path, _: impl Fn(&File) -> io::Result<()>) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}
