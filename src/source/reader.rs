//! Files' bytes, through one buffer per thread.

use super::{Entry, Source, path, revision};
use crate::files::{self, MAX_FILE_BYTES};
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;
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
    buffer: Vec<u8>,
    /// The files since the last large one.
    small_files: usize,
}

impl<'a> Reader<'a> {
    /// On AMD's Zen 3 the kernel copies at a third of its speed to an address just past the start of a page,
    /// which is where `malloc` puts a large block.
    const ALIGNMENT: usize = 64;

    /// Room for files larger than this is given back once [`Self::PATIENCE`] in a row have not needed it.
    const LARGE: usize = 1 << 20;
    const PATIENCE: usize = 256;

    pub fn new(source: &'a Source) -> Self {
        Self { source, repo: None, buffer: Vec::new(), small_files: 0 }
    }

    /// Calls `with` on the bytes of `entry`. A huge file is read only if `wanted` says so of its start.
    pub fn read<T>(
        &mut self,
        entry: &Entry,
        wanted: impl FnOnce(&[u8]) -> bool,
        with: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        let result = match entry.blob {
            Some(id) => self.blob(id).map(with),
            None => self.file(&entry.path, wanted, with),
        };
        self.small_files = if self.buffer.len() > Self::LARGE { 0 } else { self.small_files + 1 };
        if self.buffer.capacity() > HUGE || self.small_files == Self::PATIENCE {
            self.buffer = Vec::new();
        }
        result
    }

    fn blob(&mut self, id: gix::ObjectId) -> Result<&[u8], Fault> {
        let git = self.source.git().ok_or(Fault::Gone)?;
        let repo = self.repo.get_or_insert_with(|| git.repo.to_thread_local());
        revision::object(repo, id, &mut self.buffer).map_err(Fault::Failed)
    }

    fn file<T>(
        &mut self,
        path: &str,
        wanted: impl FnOnce(&[u8]) -> bool,
        with: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        let mut file = open(&self.source.directory().ok_or(Fault::Gone)?.join(path::native(path)))?;
        let size = Some(file.metadata()?).filter(|found| found.is_file()).ok_or(Fault::Gone)?.len();
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        if size <= HUGE {
            return Ok(with(self.fill(&file, size)?));
        }
        if !wanted(self.fill(&file, HEAD)?) {
            return Err(Fault::Unwanted);
        }
        if size > MAX_FILE_BYTES {
            return Err(Fault::Failed(files::too_large(MAX_FILE_BYTES)));
        }
        let _alone = ONE_HUGE_FILE.lock().unwrap_or_else(PoisonError::into_inner);
        file.rewind()?;
        let result = with(self.fill(&file, size)?);
        self.buffer = Vec::new();
        Ok(result)
    }

    /// The next `size` bytes of `file`, or fewer if it has shrunk.
    fn fill(&mut self, file: &std::fs::File, size: usize) -> std::io::Result<&[u8]> {
        if self.buffer.capacity() < size + Self::ALIGNMENT {
            // Growing it would copy the old bytes.
            self.buffer = Vec::with_capacity(size + Self::ALIGNMENT);
        }
        let start = self.buffer.as_ptr().addr().wrapping_neg() % Self::ALIGNMENT;
        self.buffer.resize(start, 0);
        file.take(size as u64).read_to_end(&mut self.buffer)?;
        Ok(&self.buffer[start..])
    }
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
            Reader::new(&source).read(&Entry { path: name.into(), blob: None }, |_| true, <[u8]>::to_vec)
        };
        assert_eq!(read("plain.c").unwrap(), b"int a;");
        assert!(matches!(read("pipe.c"), Err(Fault::Gone)));
        assert!(matches!(read("link.c"), Err(Fault::Gone)));
    }
}
