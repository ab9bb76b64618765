//! Enough of a project's history and code to tell whether another is the same project.

use crate::count::{Count, Role};
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::xxh3_64;

/// The production files that are read again. They are chosen by name, so that copies choose alike.
const SAMPLED_FILES: usize = 48;
/// The start of each that is used.
const SAMPLED_BYTES: usize = 32 << 10;
/// The lines that are kept. A similarity of 0.85 is then measured to about 0.03.
const SAMPLED_LINES: usize = 128;
/// The depth to which folders are kept.
const FOLDER_DEPTH: usize = 3;
/// The hexadecimal digits that stand for a commit.
const DIGITS: usize = 4;

/// A project's line of commits and a sample of its lines.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Its folder in its repository.
    pub prefix: String,
    /// The first commit of the first-parent line, if the history was read.
    root: Option<String>,
    /// The start of each hash on that line, oldest first.
    line: String,
    /// The smallest hashes of its distinct lines, ascending: a bottom-k sketch (Broder 1997).
    pub lines: Vec<u32>,
    /// Hashes of the outer folders that hold its production code, ascending.
    folders: Vec<u32>,
}

/// A first commit, a folder, and the line of commits from there. Those with a common start sort together.
pub type Lineage<'a> = (&'a str, &'a str, &'a str);

impl Signature {
    /// The signature of `source`, whose first-parent line is `mainline`.
    pub fn new(source: &Source, count: &Count, mainline: &[gix::ObjectId]) -> Self {
        let production = count.files.iter().filter(|file| file.role == Role::Production);
        let paths: Vec<_> = production.map(|file| file.path.as_str()).collect();
        let folders = paths.iter().flat_map(|path| {
            path.match_indices('/').take(FOLDER_DEPTH).map(|(end, _)| hash(&path.as_bytes()[..end]))
        });
        Self {
            prefix: source.git().map(|git| git.prefix.clone()).unwrap_or_default(),
            root: mainline.first().map(ToString::to_string),
            line: mainline.iter().map(|commit| commit.to_hex_with_len(DIGITS).to_string()).collect(),
            folders: Vec::from_iter(folders.collect::<BTreeSet<_>>()),
            lines: sketch(source, paths),
        }
    }

    /// Its line of commits, if the history was read.
    pub fn lineage(&self) -> Option<Lineage<'_>> {
        Some((self.root.as_deref()?, &self.prefix, &self.line))
    }

    /// The commits on its first-parent line.
    pub fn commits(&self) -> usize {
        self.line.len() / DIGITS
    }

    /// How many of them it shares with the same folder of `other`.
    pub fn shared_commits(&self, other: &Self) -> usize {
        if (&self.root, &self.prefix) != (&other.root, &other.prefix) {
            return 0;
        }
        self.line.bytes().zip(other.line.bytes()).take_while(|(a, b)| a == b).count() / DIGITS
    }

    /// The lines that both have, as a share of the lines that either has.
    pub fn similarity(&self, other: &Self) -> f64 {
        let (mut mine, mut theirs, mut both, mut either) = (0, 0, 0, 0);
        while either < SAMPLED_LINES {
            let next = (self.lines.get(mine), other.lines.get(theirs));
            let Some(least) = next.0.into_iter().chain(next.1).min() else { break };
            mine += usize::from(next.0 == Some(least));
            theirs += usize::from(next.1 == Some(least));
            both += usize::from(next.0 == next.1);
            either += 1;
        }
        both as f64 / either.max(1) as f64
    }

    /// Whether it counts production code in the folder of `inner`, in the same repository.
    pub fn covers(&self, inner: &Self) -> bool {
        let below = match self.prefix.as_str() {
            "" => Some(inner.prefix.as_str()),
            prefix => inner.prefix.strip_prefix(prefix).and_then(|rest| rest.strip_prefix('/')),
        };
        below.is_some_and(|below| {
            let end = below.match_indices('/').nth(FOLDER_DEPTH - 1).map_or(below.len(), |(end, _)| end);
            self.folders.binary_search(&hash(&below.as_bytes()[..end])).is_ok()
        })
    }
}

/// Indentation and line endings do not count, since copies often differ in them.
fn sketch(source: &Source, mut paths: Vec<&str>) -> Vec<u32> {
    // The last two names alone, since a copy may have been unpacked into a folder of its own.
    paths.sort_by_cached_key(|path| {
        hash(&path.as_bytes()[path.rmatch_indices('/').nth(1).map_or(0, |(at, _)| at + 1)..])
    });
    let mut least = BTreeSet::new();
    let mut bound = u32::MAX;
    for bytes in paths.iter().take(SAMPLED_FILES).filter_map(|path| source.read(path).ok()?) {
        let text = &bytes[..bytes.len().min(SAMPLED_BYTES)];
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
            let line = text[start..end].trim_ascii();
            start = end + 1;
            let found = hash(line);
            if found < bound && !line.is_empty() && least.insert(found) && least.len() > SAMPLED_LINES {
                bound = least.pop_last().unwrap_or(bound);
            }
        }
    }
    least.into_iter().collect()
}

fn hash(bytes: &[u8]) -> u32 {
    xxh3_64(bytes) as u32
}
