//! Files' bytes, through one buffer per thread.

use super::listing::Origin;
use super::{Entry, Source, path, revision};
use crate::files::{self, MAX_FILE_BYTES};
use gix::objs::Find;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Larger files are read one at a time, so that memory does not grow with the number of threads.
const HUGE: usize = 32 << 20;
static ONE_HUGE_FILE: Mutex<()> = Mutex::new(());

/// Enough of a file to tell whether it is text, and in which language.
const HEAD: usize = 16 << 10;

/// Why a file was not read.
#[derive(Debug)]
pub enum Fault {
    /// It has vanished since it was listed, or is no longer a regular file.
    Gone,
    /// It is huge, and its start showed that it is not wanted.
    Unwanted,
    /// It is there and cannot be read.
    Failed(String),
}

impl From<std::io::Error> for Fault {
    fn from(cause: std::io::Error) -> Self {
        match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Gone,
            _ => Self::Failed(cause.to_string()),
        }
    }
}

/// Reads the files of one source, one after another.
pub struct Reader<'a> {
    source: &'a Source,
    repo: Option<gix::Repository>,
    path: PathBuf,
    buffer: Buffer,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, repo: None, path: PathBuf::new(), buffer: Buffer::default() }
    }

    /// Calls `with` on the bytes of `entry`. A huge file is read only if `wanted` says so of its start.
    pub fn read<T>(
        &mut self,
        entry: &Entry,
        wanted: impl FnOnce(&[u8]) -> bool,
        with: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        match &entry.origin {
            Origin::Blob(id) => self.blob(*id, with),
            Origin::Disk => {
                self.path.clear();
                self.path.extend(self.source.directory().into_iter().chain([&*path::native(&entry.path)]));
                file(&self.path, &mut self.buffer, wanted, with)
            }
        }
    }

    fn blob<T>(&mut self, id: gix::ObjectId, with: impl FnOnce(&[u8]) -> T) -> Result<T, Fault> {
        if id.is_empty_blob() {
            return Ok(with(&[]));
        }
        let git = self.source.git().ok_or(Fault::Gone)?;
        let repo = self.repo.get_or_insert_with(|| git.repo.to_thread_local());
        let result = match repo.objects.try_find(&id, &mut self.buffer.bytes) {
            Ok(Some(object)) => Ok(with(object.data)),
            Ok(None) => Err(Fault::Failed(revision::missing(id))),
            Err(cause) if cause.is_resource_exhausted() => Err(too_large()),
            Err(cause) => Err(Fault::Failed(revision::unreadable(id, &cause))),
        };
        if self.buffer.bytes.capacity() > HUGE {
            self.buffer = Buffer::default();
        }
        result
    }
}

/// Room for one file at a time.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// The files since the last large one.
    small_files: usize,
}

impl Buffer {
    /// On AMD's Zen 3 the kernel copies at a third of its speed to an address just past the start of a page,
    /// which is where `malloc` puts a large block.
    const ALIGNMENT: usize = 64;

    /// Room for files larger than this is given back once [`Self::PATIENCE`] in a row have not needed it.
    const LARGE: usize = 1 << 20;
    const PATIENCE: usize = 256;

    fn aligned(&mut self, size: usize) -> &mut [u8] {
        let room = size + Self::ALIGNMENT;
        self.small_files = if room > Self::LARGE { 0 } else { self.small_files + 1 };
        if self.small_files == Self::PATIENCE {
            self.bytes.truncate(Self::LARGE);
            self.bytes.shrink_to_fit();
        }
        if self.bytes.len() < room {
            // The old room goes first, so that the two are never held at once.
            self.bytes = Vec::new();
            self.bytes = vec![0; room];
        }
        let start = self.bytes.as_ptr().addr().wrapping_neg() % Self::ALIGNMENT;
        &mut self.bytes[start..start + size]
    }
}

/// Four system calls: open, stat, read and close.
fn file<T>(
    path: &Path,
    buffer: &mut Buffer,
    wanted: impl FnOnce(&[u8]) -> bool,
    with: impl FnOnce(&[u8]) -> T,
) -> Result<T, Fault> {
    let mut file = open(path)?;
    let size = Some(file.metadata()?).filter(|found| found.is_file()).ok_or(Fault::Gone)?.len();
    let size = usize::try_from(size).unwrap_or(usize::MAX);
    if size <= HUGE {
        let buffer = buffer.aligned(size);
        let filled = fill(&mut file, buffer)?;
        return Ok(with(&buffer[..filled]));
    }
    let mut bytes = vec![0; HEAD];
    let head = fill(&mut file, &mut bytes)?;
    if !wanted(&bytes[..head]) {
        return Err(Fault::Unwanted);
    }
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let _alone = ONE_HUGE_FILE.lock().unwrap_or_else(PoisonError::into_inner);
    bytes.resize(size, 0);
    let filled = head + fill(&mut file, &mut bytes[head..])?;
    Ok(with(&bytes[..filled]))
}

/// Opens a listed file. If a pipe or a link has since taken its place, this neither waits nor follows.
#[cfg(unix)]
fn open(path: &Path) -> Result<std::fs::File, Fault> {
    use rustix::fs::{Mode, OFlags};
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK | OFlags::NOFOLLOW;
    match rustix::io::retry_on_intr(|| rustix::fs::open(path, flags, Mode::empty())) {
        Err(rustix::io::Errno::LOOP) => Err(Fault::Gone),
        opened => Ok(opened.map_err(std::io::Error::from)?.into()),
    }
}

#[cfg(not(unix))]
fn open(path: &Path) -> Result<std::fs::File, Fault> {
    Ok(std::fs::File::open(path)?)
}

/// Reads until `buffer` is full or the file, which may have shrunk, ends.
fn fill(file: &mut std::fs::File, buffer: &mut [u8]) -> std::io::Result<usize> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(filled)
}

fn too_large() -> Fault {
    Fault::Failed(files::too_large(MAX_FILE_BYTES))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_file_swapped_for_a_pipe_or_a_link_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name: &str| folder.path().join(name);
        std::fs::write(at("plain.c"), "int a;").unwrap();
        std::os::unix::fs::symlink(at("plain.c"), at("link.c")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(at("pipe.c")).status().unwrap().success());
        let source = Source::open(folder.path(), None).unwrap();
        let read = |name: &str| {
            Reader::new(&source).read(
                &Entry { path: name.into(), origin: Origin::Disk },
                |_| true,
                <[u8]>::to_vec,
            )
        };
        assert_eq!(read("plain.c").unwrap(), b"int a;");
        assert!(matches!(read("pipe.c"), Err(Fault::Gone)));
        assert!(matches!(read("link.c"), Err(Fault::Gone)));
    }
}
