//! Finding renamed files: by their bytes, or if they were edited too, by the statements that they share.

use super::git::{Content, Differences};
use super::versions::{Ends, Version};
use crate::source::path;
use rustc_hash::{FxHashMap, FxHashSet};

/// The share of the larger file's statements that the two must have in common, as in git.
const SIMILARITY: f64 = 0.5;
/// A statement in more deleted files than this says nothing of which one a new file was.
const COMMONEST: usize = 16;

/// The unread ends of each difference, with a deleted blob joined to the path where it turns up.
pub fn exact(differences: &Differences) -> Vec<Ends> {
    let mut gone: FxHashMap<Content, Vec<Version>> = FxHashMap::default();
    for (path, versions) in differences.iter().rev().filter(|(_, versions)| versions.new.is_none()) {
        if let Some(content) = versions.old.map(Content::Blob) {
            gone.entry(content).or_default().push(Version::unread(path, content));
        }
    }
    let mut ends = Vec::new();
    for (path, versions) in differences {
        let Some(new) = versions.new else { continue };
        let old = versions.old.map(|id| Version::unread(path, Content::Blob(id)));
        ends.push((old.or_else(|| gone.get_mut(&new)?.pop()), Some(Version::unread(path, new))));
    }
    let mut deleted: Vec<_> = gone.into_values().flatten().collect();
    deleted.sort_by(|a, b| a.path.cmp(&b.path));
    ends.extend(deleted.into_iter().map(|old| (Some(old), None)));
    ends
}

/// Joins each deleted file to the added file most like it, and leaves the rest alone.
pub fn edited(gone: Vec<Version>, fresh: Vec<Version>) -> Vec<Ends> {
    let mut candidates =
        if gone.is_empty() || fresh.is_empty() { Vec::new() } else { candidates(&gone, &fresh) };
    let same_name =
        |from: usize, to: usize| path::split(&gone[from].path).1 == path::split(&fresh[to].path).1;
    candidates.sort_by(|&(a, from_a, to_a), &(b, from_b, to_b)| {
        b.total_cmp(&a)
            .then_with(|| same_name(from_b, to_b).cmp(&same_name(from_a, to_a)))
            .then((from_a, to_a).cmp(&(from_b, to_b)))
    });
    let [mut gone, mut fresh] =
        [gone, fresh].map(|versions| versions.into_iter().map(Some).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for (_, from, to) in candidates {
        if gone[from].is_some() && fresh[to].is_some() {
            pairs.push((gone[from].take(), fresh[to].take()));
        }
    }
    pairs.extend(gone.into_iter().flatten().map(|old| (Some(old), None)));
    pairs.extend(fresh.into_iter().flatten().map(|new| (None, Some(new))));
    pairs
}

/// The similarity of each pair that is alike enough, with its places in `gone` and `fresh`.
fn candidates(gone: &[Version], fresh: &[Version]) -> Vec<(f64, usize, usize)> {
    let old: Vec<_> = gone.iter().map(fingerprints).collect();
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (from, prints) in old.iter().enumerate() {
        prints.iter().for_each(|&print| holders.entry(print).or_default().push(from));
    }
    let mut found = Vec::new();
    for (to, new) in fresh.iter().map(fingerprints).enumerate() {
        let telling =
            new.iter().filter_map(|print| holders.get(print)).filter(|files| files.len() <= COMMONEST);
        for from in telling.flatten().copied().collect::<FxHashSet<_>>() {
            let similarity =
                new.intersection(&old[from]).count() as f64 / new.len().max(old[from].len()) as f64;
            found.extend((similarity >= SIMILARITY).then_some((similarity, from, to)));
        }
    }
    found
}

fn fingerprints(version: &Version) -> FxHashSet<u64> {
    version
        .code
        .iter()
        .flat_map(|code| &code.units)
        .filter(|unit| unit.counts)
        .map(|unit| unit.fingerprint)
        .collect()
}
