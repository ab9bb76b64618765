//! Code that is the same but stands elsewhere, in its own file or another.

use super::{Fate, Pair, Side};
use crate::syntax::{Class, Unit, mix};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// Code with fewer tokens than this recurs in other files by chance.
const FEWEST_TOKENS: usize = 20;
/// The same for a whole definition, which has its name among them.
const FEWEST_TOKENS_DEFINED: usize = 6;
/// How many places are tried as the origin of a moved run.
const MOST_ORIGINS: usize = 32;

/// A file and a unit in it.
type Place = (usize, usize);

/// Matches the definitions of a file that are wholly unchanged and in the same block, in any order.
pub fn definitions_within(pair: &mut Pair) {
    let key = |side: &Side, unit: usize| {
        let units = &side.code.units;
        mix(units[unit].tree, units[unit].parent.map_or(0, |parent| units[parent].fingerprint))
    };
    let mut old: FxHashMap<u64, VecDeque<usize>> = FxHashMap::default();
    definitions(&pair.old).for_each(|unit| old.entry(key(&pair.old, unit)).or_default().push_back(unit));
    let mut new: Vec<_> = definitions(&pair.new).collect();
    new.sort_by_key(|&unit| Reverse(pair.new.code.units[unit].span));
    for to in new {
        let Some(origins) = old.get_mut(&key(&pair.new, to)).filter(|_| pair.new.is_unmatched(to)) else {
            continue;
        };
        if let Some(from) =
            std::iter::from_fn(|| origins.pop_front()).find(|&from| is_copy(&pair.old, from, &pair.new, to))
        {
            (0..pair.new.code.units[to].span).for_each(|step| pair.keep(from + step, to + step));
        }
    }
}

/// Matches whole definitions that left one file for another.
pub fn definitions_between(pairs: &mut [&mut Pair]) {
    let mut old: FxHashMap<u64, VecDeque<Place>> = FxHashMap::default();
    let mut new = Vec::new();
    for (file, pair) in pairs.iter().enumerate() {
        definitions(&pair.old)
            .for_each(|unit| old.entry(pair.old.code.units[unit].tree).or_default().push_back((file, unit)));
        new.extend(definitions(&pair.new).map(|unit| (file, unit)));
    }
    new.sort_by_key(|&(file, unit)| Reverse(pairs[file].new.code.units[unit].span));
    for (file, to) in new {
        let side = &pairs[file].new;
        let Unit { tree, span, .. } = side.code.units[to];
        let Some(origins) = old.get_mut(&tree).filter(|_| has_tokens(side, to, span, FEWEST_TOKENS_DEFINED))
        else {
            continue;
        };
        let is_origin = |&(other, from): &Place| other != file && is_copy(&pairs[other].old, from, side, to);
        if let Some((other, from)) = std::iter::from_fn(|| origins.pop_front()).find(is_origin) {
            pairs[other].old.fates[from..from + span].fill(Fate::Moved);
            pairs[file].new.fates[to..to + span].fill(Fate::Moved);
        }
    }
}

/// Matches runs of statements that were deleted in one place and added in another.
pub fn runs(pairs: &mut [&mut Pair]) {
    let mut old: FxHashMap<u64, VecDeque<Place>> = FxHashMap::default();
    for (file, Pair { old: side, .. }) in pairs.iter().map(|pair| &**pair).enumerate() {
        for unit in side.unmatched().filter(|&unit| side.code.units[unit].counts) {
            old.entry(side.code.units[unit].fingerprint).or_default().push_back((file, unit));
        }
    }
    for file in 0..pairs.len() {
        for to in 0..pairs[file].new.fates.len() {
            let side = &pairs[file].new;
            let Some(origins) =
                old.get_mut(&side.code.units[to].fingerprint).filter(|_| side.is_unmatched(to))
            else {
                continue;
            };
            while origins.pop_front_if(|&mut (other, from)| !pairs[other].old.is_unmatched(from)).is_some() {}
            let lengths = origins.iter().take(MOST_ORIGINS).map(|&(other, from)| {
                (
                    shared_length(&pairs[other].old, from, side, to, usize::MAX),
                    other == file,
                    Reverse((other, from)),
                )
            });
            let Some((length @ 1.., is_local, Reverse((other, from)))) = lengths.max() else { continue };
            if is_local
                || side.code.units[to].class == Class::Import
                || has_tokens(side, to, length, FEWEST_TOKENS)
            {
                pairs[other].old.fates[from..from + length].fill(Fate::Moved);
                arrive(&mut pairs[file].new, to, length);
            }
        }
    }
}

/// Marks a run as moved. If it runs in turn with its new neighbours, placing it was one change.
fn arrive(side: &mut Side, start: usize, length: usize) {
    side.fates[start..start + length].fill(Fate::Moved);
    let is_loose_step = |unit: &Unit| {
        unit.class == Class::Step && unit.counts && unit.parent.is_none_or(|parent| parent < start)
    };
    if let Some(step) = side.code.units[start..start + length].iter().position(is_loose_step) {
        side.fates[start + step] = Fate::Displaced;
    }
}

/// The unmatched units that mean the same wherever they stand.
pub fn definitions(side: &Side) -> impl Iterator<Item = usize> + '_ {
    side.unmatched()
        .filter(|&unit| matches!(side.code.units[unit].class, Class::Definition | Class::Container))
}

fn is_copy(old: &Side, from: usize, new: &Side, to: usize) -> bool {
    let span = new.code.units[to].span;
    old.code.units[from].span == span && shared_length(old, from, new, to, span) == span
}

/// How many unmatched units are alike from these places on, up to `most`.
fn shared_length(old: &Side, from: usize, new: &Side, to: usize, most: usize) -> usize {
    let is_alike = |&step: &usize| {
        old.is_unmatched(from + step)
            && new.is_unmatched(to + step)
            && old.code.units[from + step].fingerprint == new.code.units[to + step].fingerprint
    };
    (0..most).take_while(is_alike).count()
}

fn has_tokens(side: &Side, start: usize, length: usize, fewest: usize) -> bool {
    length >= fewest
        || side.code.words(&(start..start + length).collect::<Vec<_>>()).nth(fewest - 1).is_some()
}
