//! The objects that a thread has unpacked lately, which the next commit's are the same as or deltas of.
//!
//! gix's own caches allocate for each object, which takes a fifth of the time of reading a history's trees.

use gix::ObjectId;
use gix::objs::Kind;
use gix::odb::pack::cache::{DecodeEntry, Object};
use rustc_hash::FxHashMap;
use std::hash::Hash;

const CAPACITY: usize = 8 << 20;

/// A ring of bytes, in which new objects overwrite the oldest.
pub struct Recent<K> {
    ring: Vec<u8>,
    /// Where the next object goes, were the ring unrolled.
    end: usize,
    /// Where each object lies on that same line, its kind, and its size in the pack.
    places: FxHashMap<K, (std::ops::Range<usize>, Kind, usize)>,
}

impl<K: Eq + Hash> Recent<K> {
    pub fn boxed() -> Box<Self> {
        Box::new(Self { ring: Vec::new(), end: 0, places: FxHashMap::default() })
    }

    fn keep(&mut self, key: K, bytes: &[u8], kind: Kind, packed: usize) {
        if bytes.len() > CAPACITY / 2 {
            return;
        }
        if self.end % CAPACITY + bytes.len() >= CAPACITY {
            self.end = self.end.next_multiple_of(CAPACITY);
            self.places.retain(|_, (place, ..)| place.start + CAPACITY >= self.end);
        }
        let (start, at) = (self.end, self.end % CAPACITY);
        self.ring.resize(self.ring.len().max(at + bytes.len()), 0);
        self.ring[at..][..bytes.len()].copy_from_slice(bytes);
        self.end += bytes.len();
        self.places.insert(key, (start..self.end, kind, packed));
    }

    fn find(&self, key: &K, out: &mut Vec<u8>) -> Option<(Kind, usize)> {
        let (place, kind, packed) =
            self.places.get(key).filter(|(place, ..)| place.start + CAPACITY >= self.end)?;
        out.clear();
        out.extend_from_slice(&self.ring[place.start % CAPACITY..][..place.len()]);
        Some((*kind, *packed))
    }
}

impl DecodeEntry for Recent<(u32, u64)> {
    fn put(&mut self, pack: u32, offset: u64, bytes: &[u8], kind: Kind, packed: usize) {
        self.keep((pack, offset), bytes, kind, packed);
    }

    fn get(&mut self, pack: u32, offset: u64, out: &mut Vec<u8>) -> Option<(Kind, usize)> {
        self.find(&(pack, offset), out)
    }
}

impl Object for Recent<ObjectId> {
    fn put(&mut self, id: ObjectId, kind: Kind, bytes: &[u8]) {
        self.keep(id, bytes, kind, 0);
    }

    fn get(&mut self, id: &ObjectId, out: &mut Vec<u8>) -> Option<Kind> {
        self.find(id, out).map(|(kind, _)| kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_comes_back_whole_or_not_at_all() {
        let (mut recent, mut random, mut out) = (Recent::boxed(), fastrand::Rng::with_seed(1), Vec::new());
        let objects: Vec<_> = (0..60).map(|key| vec![key; random.usize(..CAPACITY / 8)]).collect();
        for (key, bytes) in objects.iter().enumerate() {
            recent.keep(key, bytes, Kind::Tree, key);
            for (earlier, bytes) in objects[..=key].iter().enumerate() {
                match recent.find(&earlier, &mut out) {
                    Some(found) => assert!(found == (Kind::Tree, earlier) && out == *bytes),
                    None => assert!(earlier + 6 < key),
                }
            }
        }
    }
}
