//! Grouping a file's changed statements into places for a reviewer to look.

use super::Region;
use super::charges::{Act, Charge};
use super::compare::{Fate, Side};
use super::effort::{Curve, Work};
use super::files::File;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// Changes with more lines than this between them are separate regions, unless they are in one item.
const GAP: u64 = 6;

/// The regions of all the files, the heaviest first.
pub fn find(files: &[(Vec<Charge>, File)], curve: &Curve) -> Vec<Region> {
    let mut regions: Vec<_> =
        files.par_iter().flat_map_iter(|(charges, file)| in_file(file, charges, curve)).collect();
    let total: f64 = regions.iter().map(|region| region.share).sum();
    regions.iter_mut().for_each(|region| region.share /= total);
    regions.sort_by(|a, b| b.share.total_cmp(&a.share));
    regions
}

/// The regions of a file, in order. Each `share` is its weighted lines.
fn in_file(file: &File, charges: &[Charge], curve: &Curve) -> Vec<Region> {
    let (old, new) = (&file.pair.old, &file.pair.new);
    let anchors = anchors(old, new);
    let spot = |charge: &Charge| {
        let (side, (first_line, last_line)) = match charge.act {
            Act::Deleted => (old, (anchors[charge.unit], anchors[charge.unit])),
            _ => (new, new.code.lines(charge.unit)),
        };
        let (item, is_function) =
            side.code.item(charge.unit).map(|item| (item.name, item.is_function)).unzip();
        let (role, lines, share) = (charge.role, charge.amount(), curve.size(&Work::default().with(charge)));
        (
            Region { path: String::new(), first_line, last_line, item, role, lines, share },
            is_function == Some(true),
        )
    };
    let mut spots: Vec<_> = charges.iter().filter(|charge| charge.is_sized).map(spot).collect();
    spots.sort_by_key(|(spot, _)| spot.first_line);

    let mut regions: Vec<Region> = Vec::new();
    let mut named: FxHashMap<String, usize> = FxHashMap::default();
    for (spot, is_function) in spots {
        let is_near = |last: &Region| {
            last.item == spot.item && last.role == spot.role && spot.first_line <= last.last_line + GAP
        };
        // Two functions may share a name, but a module or an `impl` is too wide to be one region.
        let same_function = spot.item.as_ref().filter(|_| is_function).and_then(|item| named.get(item));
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
                regions.push(Region { path: file.entry.path.clone(), ..spot });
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
