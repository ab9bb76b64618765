//! Reads every regular file under a folder, on one thread and into one buffer: the floor for any counter.

use std::io::Read;
use std::path::Path;

fn read(folder: &Path, buffer: &mut [u8]) -> std::io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let entry = entry?;
        let kind = entry.file_type()?;
        if kind.is_dir() && entry.file_name() != ".git" {
            read(&entry.path(), buffer)?;
        } else if kind.is_file() {
            let mut file = std::fs::File::open(entry.path())?;
            while file.read(buffer)? == buffer.len() {}
        }
    }
    Ok(())
}

fn main() -> std::io::Result<()> {
    // The kernel copies faster to an aligned address on some processors.
    let mut room = vec![0_u8; 1 << 20];
    let start = room.as_ptr().align_offset(64);
    std::env::args_os().skip(1).try_for_each(|folder| read(folder.as_ref(), &mut room[start..]))
}
