//! Lining up the statements of a file's two versions.

use super::{Fate, Hunk, Pair, Side};
use crate::syntax::Class;
use gix::diff::blob::{Algorithm, Diff, InternedInput};
use rustc_hash::FxHashSet;

/// Matches the statements that are still unmatched and in the same order, and leaves the rest in hunks.
pub fn align(pair: &mut Pair) {
    let [(old_imports, old), (new_imports, new)] = [&pair.old, &pair.new].map(|side| {
        side.unmatched().partition::<Vec<_>, _>(|&unit| side.code.units[unit].class == Class::Import)
    });
    imports(pair, Hunk { old: old_imports, new: new_imports });

    let rest = Hunk { old, new };
    // Wrapping prose anew cuts it into other sentences, which could line up wrongly.
    let is_prose = pair.new.code.units.first().is_some_and(|unit| unit.class == Class::Sentence);
    if is_prose && says_the_same(pair, &rest) {
        return recut(pair, &rest);
    }
    let (kept, hunks) = line_up(&pair.old, &pair.new, &rest);
    kept.iter().for_each(|&(old, new)| pair.keep(old, new));
    for hunk in hunks {
        if says_the_same(pair, &hunk) {
            recut(pair, &hunk);
        } else {
            pair.hunks.push(hunk);
        }
    }
    displacements(pair, &kept);
}

/// The units of `within` that are the same and in the same order, and the hunks between them.
pub fn line_up(old: &Side, new: &Side, within: &Hunk) -> (Vec<(usize, usize)>, Vec<Hunk>) {
    let mut input = InternedInput::default();
    input.update_before(within.old.iter().map(|&unit| old.code.units[unit].fingerprint));
    input.update_after(within.new.iter().map(|&unit| new.code.units[unit].fingerprint));
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_no_heuristic(&input);

    let kept_old = within.old.iter().zip(0..).filter(|&(_, at)| !diff.is_removed(at));
    let kept_new = within.new.iter().zip(0..).filter(|&(_, at)| !diff.is_added(at));
    let part = |units: &[usize], at: std::ops::Range<u32>| units[at.start as usize..at.end as usize].to_vec();
    let hunks = diff
        .hunks()
        .map(|found| Hunk { old: part(&within.old, found.before), new: part(&within.new, found.after) });
    (kept_old.zip(kept_new).map(|((&old, _), (&new, _))| (old, new)).collect(), hunks.collect())
}

fn says_the_same(pair: &Pair, hunk: &Hunk) -> bool {
    pair.old.code.words(&hunk.old).eq(pair.new.code.words(&hunk.new))
}

fn recut(pair: &mut Pair, hunk: &Hunk) {
    pair.old.settle(&hunk.old, Fate::Recut);
    pair.new.settle(&hunk.new, Fate::Recut);
}

/// Imports are compared as the sets of names that they bring in, so that their order and grouping are free.
fn imports(pair: &mut Pair, mut hunk: Hunk) {
    let names = |side: &Side, units: &[usize]| -> FxHashSet<u64> {
        units.iter().flat_map(|&unit| side.code.imported(unit)).collect()
    };
    let (old, new) = (names(&pair.old, &hunk.old), names(&pair.new, &hunk.new));
    let changed: FxHashSet<_> = old.symmetric_difference(&new).copied().collect();
    // An import that gained a name is an edit of the one that held its other names.
    let mut touched = changed.clone();
    for (side, units) in [(&pair.old, &hunk.old), (&pair.new, &hunk.new)] {
        let lists = units.iter().map(|&unit| side.code.imported(unit));
        touched.extend(lists.filter(|list| list.iter().any(|name| changed.contains(name))).flatten());
    }
    let same = |side: &Side, units: &mut Vec<usize>| -> Vec<usize> {
        units
            .extract_if(.., |unit| !side.code.imported(*unit).iter().any(|name| touched.contains(name)))
            .collect()
    };
    let unchanged = Hunk { old: same(&pair.old, &mut hunk.old), new: same(&pair.new, &mut hunk.new) };
    recut(pair, &unchanged);
    pair.hunks.push(hunk);
}

/// Finds the statements that kept their place in the file but not their block.
fn displacements(pair: &mut Pair, kept: &[(usize, usize)]) {
    let counterpart = |side: &Side, unit: Option<usize>| match unit.map(|unit| side.fates[unit]) {
        None => Some(None),
        Some(Fate::Kept(other)) => Some(Some(other)),
        // A block that is itself new or gone is charged already.
        Some(_) => None,
    };
    let is_displaced = |&&(old, new): &&(usize, usize)| {
        let (was, is) = (&pair.old.code.units[old], &pair.new.code.units[new]);
        let stayed = || counterpart(&pair.new, new.checked_sub(1)) == Some(old.checked_sub(1));
        pair.new.code.has_sure_parent(new)
            && counterpart(&pair.old, was.parent).is_some_and(|parent| parent != is.parent)
            && counterpart(&pair.new, is.parent).is_some()
            && (is.class == Class::Step || stayed())
    };
    let displaced: Vec<_> = kept.iter().filter(is_displaced).map(|&(_, new)| new).collect();
    pair.new.settle(&displaced, Fate::Displaced);
}
