//! Refs that git keeps in a reftable, which gix cannot read. The format is in git's `technical/reftable` page.

use crate::files::{self, MAX_FILE_BYTES, MAX_RULES_BYTES};
use gix::bstr::{BString, ByteSlice};
use gix::refs::{FullName, Target};
use gix::{ObjectId, ThreadSafeRepository};
use std::collections::BTreeMap;
use std::path::Path;
use tempfile::TempDir;

/// The list of a folder's tables, oldest first.
const LIST: &str = "reftable/tables.list";
/// What follows the header's copy at the end of a table: five positions and a checksum.
const FOOTER: usize = 44;

type Refs = BTreeMap<FullName, Target>;

/// If `repo` has a reftable, gives it a copy of its refs as plain files, in a folder that must outlive its use.
pub fn adopt(repo: &mut ThreadSafeRepository) -> Result<Option<TempDir>, String> {
    let (local, hash) = (repo.to_thread_local(), repo.objects.object_hash());
    if !local.common_dir().join(LIST).exists() {
        return Ok(None);
    }
    // A linked work tree has a stack of its own, for its `HEAD`.
    let mut stacks = vec![local.common_dir(), local.git_dir()];
    stacks.dedup();
    let read = || stacks.iter().try_fold(Refs::new(), |refs, folder| read_stack(folder, hash, refs));
    // Git may merge the tables between our reading their list and opening them.
    let refs = read().or_else(|_| read())?;
    let copy =
        write(&refs).map_err(|cause| format!("its refs cannot be copied to a temporary folder: {cause}"))?;
    repo.common_dir = Some(local.common_dir().to_owned());
    repo.refs = gix::RefStore::at(copy.path().to_owned(), hash);

    let replacement = |(name, target): (&FullName, &Target)| {
        Some((
            ObjectId::from_hex(name.as_bstr().strip_prefix(b"refs/replace/")?).ok()?,
            target.try_id()?.to_owned(),
        ))
    };
    let mut replacements = refs.iter().filter_map(replacement).peekable();
    if replacements.peek().is_some() {
        let options =
            gix::odb::store::init::Options { alloc_limit_bytes: Some(MAX_FILE_BYTES), ..Default::default() };
        let objects =
            gix::odb::Store::at_opts(repo.objects.path().to_owned(), hash, &mut replacements, options);
        repo.objects = objects.map_err(|cause| cause.to_string())?.into();
    }
    Ok(Some(copy))
}

fn read_stack(folder: &Path, hash: gix::hash::Kind, mut refs: Refs) -> Result<Refs, String> {
    let read = |path: &Path, limit| match path.symlink_metadata() {
        Ok(found) if !found.is_file() => Err(format!("{} is not a regular file", path.display())),
        _ => files::read(path, limit).map_err(|cause| cause.to_string()),
    };
    for name in read(&folder.join(LIST), MAX_RULES_BYTES)?.lines().map(<[u8]>::to_str_lossy) {
        let damaged = || format!("its reftable `{name}` is damaged");
        let file = Path::new(&*name).file_name().filter(|file| **file == *name).ok_or_else(damaged)?;
        let table = read(&folder.join("reftable").join(file), MAX_FILE_BYTES)?;
        read_table(&table, hash, &mut refs).ok_or_else(damaged)?;
    }
    Ok(refs)
}

/// Applies one table to `refs`. Its blocks of refs come first, and the first of them includes the header.
fn read_table(table: &[u8], hash: gix::hash::Kind, refs: &mut Refs) -> Option<()> {
    let header = match table.strip_prefix(b"REFT")?.first()? {
        1 => table.get(..24)?,
        2 => table.get(..28)?,
        _ => return None,
    };
    let table = table.get(..table.len().checked_sub(FOOTER)?)?.strip_suffix(header)?;
    let number = |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte));
    let (mut start, mut at, mut spelt) = (0, header.len(), 0);
    while table.get(at) == Some(&b'r') {
        let end = start + number(table.get(at + 1..at + 4)?);
        let (block, restarts) = table.get(at + 4..end)?.split_last_chunk::<2>()?;
        let mut records = block.get(..block.len().checked_sub(3 * number(restarts))?)?;
        let mut name = Vec::new();
        while !records.is_empty() {
            read_record(&mut records, &mut name, hash, refs)?;
            // Names share their starts, so a small table can spell very much.
            spelt = Some(spelt + name.len()).filter(|&spelt| spelt <= MAX_FILE_BYTES)?;
        }
        start = end + table[end..].iter().take_while(|&&padding| padding == 0).count();
        at = start;
    }
    Some(())
}

/// Takes one record off `bytes`. `name` is that of the record before, and becomes its own.
fn read_record(bytes: &mut &[u8], name: &mut Vec<u8>, hash: gix::hash::Kind, refs: &mut Refs) -> Option<()> {
    let varint = |bytes: &mut &[u8]| usize::try_from(gix::utils::decode::leb64_from_read(bytes).ok()?.0).ok();
    let (shared, suffix_and_kind) = (varint(bytes)?, varint(bytes)?);
    *name = [name.get(..shared)?, bytes.split_off(..suffix_and_kind >> 3)?].concat();
    let _update = varint(bytes)?;
    // This also refuses a name that would lead out of the copy.
    let checked = |name: &[u8]| FullName::try_from(BString::from(name)).ok();
    let target = match suffix_and_kind & 7 {
        0 => None,
        // The second hash is what a tag peels to.
        hashes @ (1 | 2) => {
            let id = &bytes.split_off(..hashes * hash.len_in_bytes())?[..hash.len_in_bytes()];
            Some(Target::Object(ObjectId::from_bytes_or_panic(id)))
        }
        3 => Some(Target::Symbolic(checked(varint(bytes).and_then(|length| bytes.split_off(..length))?)?)),
        _ => return None,
    };
    match (checked(name), target) {
        (Some(name), Some(target)) => refs.insert(name, target),
        (name, _) => name.and_then(|name| refs.remove(&name)),
    };
    Some(())
}

fn write(refs: &Refs) -> std::io::Result<TempDir> {
    let (copy, mut packed) = (tempfile::tempdir()?, Vec::new());
    std::fs::create_dir(copy.path().join("refs"))?;
    for (name, target) in refs.iter().map(|(name, target)| (name.as_bstr(), target)) {
        let text = match target {
            Target::Object(id) if name.starts_with(b"refs/") => {
                packed.extend([id.to_string().as_bytes(), b" ", name, b"\n"].concat());
                continue;
            }
            Target::Object(id) => id.to_string().into_bytes(),
            Target::Symbolic(other) => [b"ref: ", other.as_bstr().as_bytes()].concat(),
        };
        let file = copy.path().join(name.to_path_lossy());
        std::fs::create_dir_all(file.parent().unwrap_or(copy.path()))?;
        std::fs::write(file, text)?;
    }
    std::fs::write(copy.path().join("packed-refs"), packed)?;
    Ok(copy)
}
