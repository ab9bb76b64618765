//! Grouping a file's changed statements into places for a reviewer to look.

use super::charges::{Act, Charge, is_sized};
use super::compare::{Fate, Side};
use super::files::File;
use super::{Region, items};
use crate::syntax::{Class, Code};
use rustc_hash::FxHashMap;

/// Changes with more lines than this between them are separate regions, unless they are in one item.
const GAP: u64 = 6;

/// The regions of a file, in order. Each `share` is the sum of `weight` over its charges.
pub fn of(file: &File, charges: &[Charge], weight: impl Fn(&Charge) -> f64) -> Vec<Region> {
    let (old, new) = (&file.pair.old, &file.pair.new);
    let anchors = anchors(old, new);
    let mut names = [Names::default(), Names::default()];
    let mut spots: Vec<_> = charges
        .iter()
        .filter(|charge| is_sized(file, charge.act))
        .map(|charge| {
            let is_gone = charge.act == Act::Deleted;
            let (first_line, last_line) = if is_gone {
                (anchors[charge.unit], anchors[charge.unit])
            } else {
                new.code.lines(charge.unit)
            };
            let side = if is_gone { old } else { new };
            let item = (charge.language.name() == "Rust")
                .then(|| names[usize::from(is_gone)].of(&side.code, charge.unit))
                .flatten();
            let (role, lines, share) = (charge.role, charge.amount(), weight(charge));
            Region { path: String::new(), first_line, last_line, item, role, lines, share }
        })
        .collect();
    spots.sort_by_key(|spot| spot.first_line);

    let mut regions: Vec<Region> = Vec::new();
    let mut named: FxHashMap<String, usize> = FxHashMap::default();
    for spot in spots {
        let is_near = |last: &Region| {
            last.item == spot.item && last.role == spot.role && spot.first_line <= last.last_line + GAP
        };
        // Two functions may share a name, but a module or an `impl` is too wide to be one region.
        let same_function =
            spot.item.as_ref().filter(|item| item.starts_with("fn ")).and_then(|item| named.get(item));
        let place = regions.len().checked_sub(1).filter(|&last| is_near(&regions[last]));
        match place.or(same_function.copied().filter(|&place| place + 2 >= regions.len())) {
            Some(place) => {
                let region = &mut regions[place];
                region.last_line = region.last_line.max(spot.last_line);
                region.lines += spot.lines;
                region.share += spot.share;
            }
            None => {
                named.extend(spot.item.clone().map(|item| (item, regions.len())));
                regions.push(Region { path: file.path.clone(), ..spot });
            }
        }
    }
    regions
}

/// For each old unit, the line of the new file at which it would stand.
fn anchors(old: &Side, new: &Side) -> Vec<u64> {
    let mut before = None;
    let places = old.fates.iter().map(|fate| {
        if let Fate::Kept(unit) = fate {
            before = Some(*unit);
        }
        before.filter(|_| *fate == Fate::Unmatched).map_or(1, |unit| new.code.lines(unit).1)
    });
    places.collect()
}

/// The names found so far in one version of a file.
#[derive(Default)]
struct Names(FxHashMap<usize, Option<String>>);

impl Names {
    fn of(&mut self, code: &Code, unit: usize) -> Option<String> {
        // All that lies in one member of a container has the same name.
        let chain = std::iter::successors(Some(unit), |&unit| code.units[unit].parent);
        let member = chain.filter(|&unit| code.units[unit].class != Class::Container).last().unwrap_or(unit);
        self.0.entry(member).or_insert_with(|| items::around(code, member)).clone()
    }
}
