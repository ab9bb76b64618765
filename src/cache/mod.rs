//! Results kept between runs in the user's cache directory.
//!
//! An entry is only ever a shortcut: one that is missing, damaged, unwritable or made by another
//! build reads as absent, and the caller does the work.

mod tidy;

pub(crate) use tidy::claim;
pub use tidy::tidy;

use crate::files::{OUR_EXTENSION, write_atomically};
use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

/// Identifies the source and calibration that this library was built from.
pub const BUILD: &str = env!("SEE_ESTIMATE_BUILD");

/// `SEE_ESTIMATE_CACHE`, or else our folder in the platform's cache directory.
pub fn directory() -> Option<PathBuf> {
    let chosen = std::env::var_os("SEE_ESTIMATE_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| {
        let usual = etcetera::choose_base_strategy().ok()?.cache_dir().join("see-estimate");
        // A relative home would put the cache in the project that is being read.
        usual.is_absolute().then_some(usual)
    })
}

/// The value of `kind` that is stored for `key`, or else the result of `make`, which is then stored.
pub fn made<T: Serialize + DeserializeOwned>(
    kind: &str,
    key: &impl Serialize,
    make: impl FnOnce() -> T,
) -> T {
    let entry = Entry::new(kind, key);
    entry.load().unwrap_or_else(|| {
        let value = make();
        entry.store(&value);
        value
    })
}

/// The place of one cached value.
#[derive(Debug)]
pub struct Entry {
    path: Option<PathBuf>,
    key: u128,
}

impl Entry {
    /// The entry for `key`, which must hold every input that the value depends on.
    pub fn new(kind: &str, key: &impl Serialize) -> Self {
        let text = serde_json::to_vec(&(BUILD, key)).ok();
        let key = text.as_deref().map(xxh3_128);
        let path = directory()
            .zip(key)
            .map(|(root, key)| root.join(kind).join(format!("{key:032x}.{OUR_EXTENSION}")));
        Self { path, key: key.unwrap_or_default() }
    }

    /// The stored value, if it is there and whole.
    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let path = self.path.as_ref()?;
        let bytes = std::fs::read(path).ok()?;
        tidy::note_use(path);
        let (sum, json) = bytes.split_first_chunk()?;
        (*sum == self.checksum(json)).then(|| serde_json::from_slice(json).ok())?
    }

    /// Stores `value` if the cache can be written.
    pub fn store(&self, value: &impl Serialize) {
        if let (Some(path), Ok(json)) = (&self.path, serde_json::to_vec(value))
            && path.parent().is_some_and(|folder| std::fs::create_dir_all(folder).is_ok())
        {
            let _ = write_atomically(path, &[&self.checksum(&json)[..], &json].concat());
        }
    }

    /// Covers the key too, so that one entry copied over another is noticed.
    fn checksum(&self, json: &[u8]) -> [u8; 8] {
        (xxh3_64(json) ^ self.key as u64).to_le_bytes()
    }
}
