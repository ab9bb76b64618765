//! Exact copies of a file, which took no work of their own.

use super::content::Fingerprint;
use super::counter::in_parallel;
use super::{FileCount, Role, Rule};
use crate::progress::Silent;
use crate::source::{Entry, Source};
use xxhash_rust::xxh3::xxh3_128;

/// Files with less code are often the same by chance.
const FEWEST_LINES: u64 = 3;

/// Gives the role `duplicate` to all but one of each set of equal production, test and example files.
///
/// The one that stays is production before test before example, then nearest the root, then first by path.
pub fn mark(source: &Source, files: &mut [(&Entry, &mut FileCount, Fingerprint)]) {
    let matters = |file: &FileCount| file.role <= Role::Example && file.lines().code >= FEWEST_LINES;
    let mut prints: Vec<_> =
        (0..files.len()).filter(|&at| matters(files[at].1)).map(|at| (files[at].2.hash, at)).collect();
    prints.sort_unstable();
    let alike = prints.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    let suspects: Vec<_> = alike.flatten().map(|&(_, at)| at).collect();

    let all_blobs = source.directory().is_none();
    let hashes =
        in_parallel(source, &suspects, &Silent, |reader, &at| match (files[at].0.blob(), files[at].2) {
            (Some(id), _) if all_blobs => Some(xxh3_128(id.as_bytes())),
            (_, Fingerprint { hash, is_whole: true }) => Some(hash.into()),
            _ => reader.read(files[at].0, |_| true, xxh3_128).ok(),
        });
    let rank = |at: usize| (files[at].1.role, files[at].0.path.matches('/').count(), at);
    let mut copies: Vec<_> =
        hashes.into_iter().zip(suspects).filter_map(|(hash, at)| Some((hash?, rank(at)))).collect();
    copies.sort_unstable();
    for &(_, (.., at)) in copies.chunk_by(|a, b| a.0 == b.0).flat_map(|group| &group[1..]) {
        if !matches!(files[at].1.rule, Rule::Settings(_)) {
            files[at].1.reassign(Rule::Copy);
        }
    }
}
