//! Functions that moved and were edited on the way, which cost only their edits.

use super::moves::definitions;
use super::{Fate, Hunk, Pair, Side, edits, sequence};
use rustc_hash::FxHashMap;

/// How many deleted functions of one name are tried as the origin of a new one.
const MOST_ORIGINS: usize = 8;

/// Matches each new function with a deleted one that has its name and at least half of its statements.
pub fn find(pairs: &mut [&mut Pair]) {
    let mut gone: FxHashMap<u64, Vec<(usize, usize)>> = FxHashMap::default();
    for (file, pair) in pairs.iter().enumerate() {
        functions(&pair.old)
            .into_iter()
            .for_each(|(name, unit)| gone.entry(name).or_default().push((file, unit)));
    }
    for file in 0..pairs.len() {
        for (name, to) in functions(&pairs[file].new) {
            let Some(origins) = gone.get_mut(&name) else { continue };
            let mut tried = origins.iter().take(MOST_ORIGINS).enumerate();
            let found = tried.find_map(|(at, &(other, from))| {
                Some((at, fates(&pairs[other].old, from, &pairs[file].new, to)?))
            });
            let Some((at, fates)) = found else { continue };
            let (other, _) = origins.remove(at);
            for (old, new, fate) in fates {
                pairs[other].old.fates[old] = fate;
                pairs[file].new.fates[new] = fate;
            }
        }
    }
}

fn functions(side: &Side) -> Vec<(u64, usize)> {
    let with_body = definitions(side).filter(|&unit| side.code.units[unit].span > 1);
    with_body.filter_map(|unit| Some((side.code.name(unit)?, unit))).collect()
}

/// The matched units of two functions, if they are enough for one to be the other.
fn fates(old: &Side, from: usize, new: &Side, to: usize) -> Option<Vec<(usize, usize, Fate)>> {
    let body = |side: &Side, head: usize| -> Option<Vec<usize>> {
        let units = head + 1..head + side.code.units[head].span;
        side.is_unmatched(head).then(|| units.filter(|&unit| side.is_unmatched(unit)).collect())
    };
    let bodies = Hunk { old: body(old, from)?, new: body(new, to)? };
    let (kept, mut hunks) = sequence::line_up(old, new, &bodies);
    if kept.is_empty() || 2 * kept.len() < bodies.old.len().max(bodies.new.len()) {
        return None;
    }
    let mut fates: Vec<_> = kept.into_iter().map(|(old, new)| (old, new, Fate::Moved)).collect();
    if old.code.private_fingerprint(from) == new.code.private_fingerprint(to) {
        fates.push((from, to, Fate::Moved));
    } else {
        hunks.push(Hunk { old: vec![from], new: vec![to] });
    }
    fates.extend(hunks.iter().flat_map(|hunk| edits::within(old, new, hunk)));
    Some(fates)
}
