//! The columns of the table, as they are kept in the cache and filled in.

use super::recent::Recent;
use crate::cache;
use crate::progress::Progress;
use crate::source::Git;
use gix::{ObjectId, Repository};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::hash::Hash;

/// Neighbouring commits share delta bases, so a thread takes a run of at least this many cells.
const LEAST_RUN: usize = 512;

/// An object's hash, which can be stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(pub ObjectId);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = gix::oid::try_from_bytes(Deserialize::deserialize(deserializer)?);
        id.map(|id| Self(id.to_owned())).map_err(D::Error::custom)
    }
}

/// All that decides what a hash leads to: replacements, a shallow clone's boundary and a partial clone's filters.
pub fn object_state(git: &Git) -> impl Serialize + use<> {
    let replaced: Vec<_> = git.repo.objects.replacements().map(|(old, new)| (Id(old), Id(new))).collect();
    let boundary = git.repo.to_thread_local().shallow_commits().ok().flatten();
    (replaced, boundary.map(|ids| ids.iter().copied().map(Id).collect::<Vec<_>>()), git.filters())
}

/// The place of one column of one repository.
pub struct Column<'git> {
    git: &'git Git,
    entry: cache::Entry,
}

impl<'git> Column<'git> {
    /// The column `name`, as it is for one `part` of the repository.
    pub fn new(git: &'git Git, name: &str, part: &impl Serialize) -> Self {
        let store = git.repo.objects.path();
        let store = store.canonicalize().unwrap_or_else(|_| store.to_owned());
        let key = (store.as_os_str().as_encoded_bytes(), object_state(git), name, part);
        Self { git, entry: cache::Entry::new("commits", &key) }
    }

    /// What was stored, or else an empty column.
    pub fn load<T: DeserializeOwned + Default>(&self) -> T {
        self.entry.read(|bytes| postcard::from_bytes(bytes).ok()).unwrap_or_default()
    }

    pub fn store(&self, column: &impl Serialize) {
        self.entry.write(postcard::to_stdvec(column).ok());
    }

    /// The stored cells, [filled in](Self::fill) for `keys` and stored again.
    pub fn cells<K, V>(
        &self,
        keys: impl Iterator<Item = K>,
        progress: &dyn Progress,
        read: impl Fn(&Repository, K) -> Option<V> + Sync,
    ) -> FxHashMap<K, V>
    where
        K: Copy + Eq + Hash + Send + Sync + Serialize + DeserializeOwned,
        V: Send + Serialize + DeserializeOwned,
    {
        let mut cells = self.load();
        if self.fill(&mut cells, keys, progress, read) {
            self.store(&cells);
        }
        cells
    }

    /// Reads in parallel those of `keys` that `cells` lacks, and says whether it has gained any. A key for which
    /// `read` fails gets no cell, so a later run tries again.
    pub fn fill<K: Copy + Eq + Hash + Send + Sync, V: Send>(
        &self,
        cells: &mut FxHashMap<K, V>,
        keys: impl Iterator<Item = K>,
        progress: &dyn Progress,
        read: impl Fn(&Repository, K) -> Option<V> + Sync,
    ) -> bool {
        let (known, mut seen) = (cells.len(), FxHashSet::default());
        let lacking: Vec<_> = keys.filter(|key| !cells.contains_key(key) && seen.insert(*key)).collect();
        // One run is over before a bar would show, and would only upset that of the count.
        let bar = (lacking.len() > LEAST_RUN).then_some(progress);
        bar.inspect(|progress| progress.start("Reading the history", lacking.len() as u64));
        let run = LEAST_RUN.max(lacking.len().div_ceil(2 * rayon::current_num_threads()));
        cells.par_extend(lacking.par_chunks(run).flat_map_iter(|keys| {
            let (repo, read) = (self.reader(), &read);
            keys.iter().take_while(|_| !progress.cancelled()).filter_map(move |&key| {
                bar.inspect(|progress| progress.advance(1));
                Some((key, read(&repo, key)?))
            })
        }));
        cells.len() > known
    }

    fn reader(&self) -> Repository {
        let mut repo = self.git.repo.to_thread_local();
        repo.objects.set_pack_cache(|| Recent::<(u32, u64)>::boxed());
        repo.objects.set_object_cache(|| Recent::<ObjectId>::boxed());
        // Else each object that a partial clone lacks has the folder of packs listed again.
        repo.objects.refresh_never();
        repo
    }
}
