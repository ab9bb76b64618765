//! The part of a code base that was written since an earlier revision.

use crate::Result;
use crate::count::{Count, Counter, Role};
use crate::progress::Silent;
use crate::source::Source;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

/// The count of the production code and tests in `end`, each file cut to the share of its lines that `start` lacks.
/// A line that was only moved or indented is not new.
pub fn since(start: &Source, end: &Source, counter: &Counter) -> Result<Count> {
    let (old, mut new) = (counter.count(start, &Silent)?, counter.count(end, &Silent)?);
    let mut kept = FxHashMap::<u64, usize>::default();
    for file in old.files.iter().filter(|file| is_written(file.role)) {
        let bytes = start.read(&file.path)?;
        if bytes == end.read(&file.path)? {
            let at = new.files.binary_search_by(|other| other.path.cmp(&file.path));
            at.into_iter().for_each(|at| new.files[at].regions.clear());
        } else {
            lines(&bytes.unwrap_or_default()).for_each(|line| *kept.entry(line).or_default() += 1);
        }
    }
    new.files.retain(|file| is_written(file.role) && !file.regions.is_empty());
    for file in &mut new.files {
        let lines: Vec<_> = lines(&end.read(&file.path)?.unwrap_or_default()).collect();
        let mut was_there =
            |line| kept.get_mut(line).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
        let share = lines.iter().filter(|line| !was_there(*line)).count() as f64 / lines.len().max(1) as f64;
        for region in &mut file.regions {
            for count in [&mut region.lines.code, &mut region.lines.logical] {
                *count = (*count as f64 * share).round() as u64;
            }
        }
    }
    new.files.retain(|file| file.lines().code > 0);
    Ok(new)
}

fn is_written(role: Role) -> bool {
    matches!(role, Role::Production | Role::Test)
}

/// A hash of each line that has a letter or a digit, whatever its spacing.
fn lines(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let lines = bytes.split(|byte| *byte == b'\n').filter(|line| line.iter().any(u8::is_ascii_alphanumeric));
    lines.map(|line| {
        xxh3_64(&line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>())
    })
}
