//! Reading users' text files, and writing files without ever leaving half of one.

use crate::{Error, Result};
use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

/// Bytes as text: UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The text of the file at `path`.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&std::fs::read(path).map_err(Error::io(path))?).into_owned())
}

/// Replaces the file at `path` in one step, so that a kill or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).map_err(Error::io(path))
}

fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let existing = std::fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A pipe or a device, such as /dev/stdout, must be written to and never renamed over.
        return std::fs::write(path, bytes);
    }
    let target = std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = target.parent().filter(|parent| !parent.as_os_str().is_empty());
    // `File::create_new` honours the umask, where tempfile's own files are private.
    let mut draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| std::fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.persist(target)?;
    Ok(())
}
