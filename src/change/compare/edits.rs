//! Telling an edited statement from one deleted and another added.

use super::{Fate, Hunk, Pair, Side};
use crate::syntax::mix;
use std::cmp::Ordering;

/// The share of their tokens that two statements have in common if one is an edit of the other.
const RESEMBLANCE: f64 = 0.5;
/// How many old statements a new one is compared with, which keeps a rewrite linear.
const WINDOW: usize = 24;

/// A statement and its sorted tokens.
struct Bag {
    unit: usize,
    words: Vec<u64>,
}

/// Pairs the statements that are left in each hunk.
pub fn find(pair: &mut Pair) {
    for hunk in std::mem::take(&mut pair.hunks) {
        for (old, new, edit) in within(&pair.old, &pair.new, &hunk) {
            (pair.old.fates[old], pair.new.fates[new]) = (edit, edit);
        }
    }
    charge_lone_joint(pair);
}

/// The old and new units of a hunk that are edits of each other, with their fate.
pub fn within(old: &Side, new: &Side, hunk: &Hunk) -> Vec<(usize, usize, Fate)> {
    if hunk.old.is_empty() || hunk.new.is_empty() {
        return Vec::new();
    }
    let (old, new) = (bags(old, &hunk.old), bags(new, &hunk.new));
    let edit = |(from, to): (usize, usize)| {
        (old[from].unit, new[to].unit, Fate::Edited(overlap(&old[from].words, &new[to].words).1))
    };
    alike(&old, &new).into_iter().map(edit).collect()
}

fn bags(side: &Side, units: &[usize]) -> Vec<Bag> {
    let left = units.iter().filter(|&&unit| side.is_unmatched(unit) && side.code.units[unit].counts);
    left.map(|&unit| {
        let mut words: Vec<_> = side.code.words(&[unit]).collect();
        words.sort_unstable();
        Bag { unit, words }
    })
    .collect()
}

/// Old and new statements that resemble each other, the likest first. One that replaces one always pairs.
fn alike(old: &[Bag], new: &[Bag]) -> Vec<(usize, usize)> {
    if old.len() == 1 && new.len() == 1 {
        return vec![(0, 0)];
    }
    let mut candidates = Vec::new();
    for (to, bag) in new.iter().enumerate() {
        let middle = to * old.len() / new.len();
        for (from, other) in old.iter().enumerate().skip(middle.saturating_sub(WINDOW / 2)).take(WINDOW) {
            let share = 2.0 * overlap(&other.words, &bag.words).0 as f64
                / (other.words.len() + bag.words.len()) as f64;
            candidates.extend((share >= RESEMBLANCE).then_some((share, from.abs_diff(middle), from, to)));
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let (mut old_taken, mut new_taken) = (vec![false; old.len()], vec![false; new.len()]);
    let mut pairs = Vec::new();
    for (_, _, from, to) in candidates {
        if !old_taken[from] && !new_taken[to] {
            (old_taken[from], new_taken[to]) = (true, true);
            pairs.push((from, to));
        }
    }
    pairs
}

/// How many tokens two sorted lists share, and a hash of the distinct ones that they do not.
fn overlap(mut old: &[u64], mut new: &[u64]) -> (usize, u64) {
    let (mut shared, mut hash, mut last) = (0, 0, 0);
    loop {
        let order = match (old.first(), new.first()) {
            (None, None) => return (shared, hash),
            (Some(a), Some(b)) => a.cmp(b),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
        };
        let gone = if order.is_le() { old.split_off_first() } else { None };
        let come = if order.is_ge() { new.split_off_first() } else { None };
        match gone.map(|word| !word).xor(come.copied()) {
            None => shared += 1,
            Some(word) if word != last => (hash, last) = (mix(hash, word), word),
            Some(_) => {}
        }
    }
}

/// An `else` or `end` is no logical line, but a change to nothing else must not be free.
fn charge_lone_joint(pair: &mut Pair) {
    let is_charged = |side: &Side| {
        let mut units = side.code.units.iter().zip(&side.fates);
        units.any(|(unit, fate)| unit.counts && !matches!(fate, Fate::Kept(_) | Fate::Recut))
    };
    if is_charged(&pair.old) || is_charged(&pair.new) {
        return;
    }
    let joint = pair.new.fates.iter().position(|fate| matches!(fate, Fate::Unmatched | Fate::Displaced));
    let Some(near) = joint.or_else(|| pair.old.unmatched().next()) else { return };
    let mut statements = pair.new.code.units.iter().take(near + 1);
    if let Some(statement) = statements.rposition(|unit| unit.counts) {
        pair.new.fates[statement] = Fate::Displaced;
    }
}
