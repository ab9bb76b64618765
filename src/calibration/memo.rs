//! Values that are made once and shared between threads.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Debug)]
pub struct Memo<K, V>(Mutex<BTreeMap<K, Arc<V>>>);

impl<K: Ord, V> Memo<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// `make` runs on the thread pool, so no lock is held meanwhile, and two threads may both make a value.
    pub fn try_get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let made = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = made().get(&key) {
            return Ok(value.clone());
        }
        let value = Arc::new(make()?);
        Ok(made().entry(key).or_insert(value).clone())
    }

    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let Ok(value) = self.try_get(key, || Ok::<_, std::convert::Infallible>(make()));
        value
    }
}
