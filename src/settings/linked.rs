//! A file that a setting names.

use super::LinkError;
use crate::{Result, files};
use serde::{Deserialize, Serialize, Serializer};
use std::path::Path;
use std::sync::Arc;

/// A file's name and its text, read from the same place as the settings that name it.
///
/// One that could not be read is an error only for the commands that need it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Linked {
    name: String,
    text: Result<Arc<str>, LinkError>,
}

impl Linked {
    /// The file at `path` on this machine.
    pub fn open(path: &Path) -> Self {
        let mut linked = Self::from(path.to_string_lossy().into_owned());
        linked.fill(|_| files::read_text(path));
        linked
    }

    /// As the user wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn text(&self) -> Result<&str> {
        self.text.as_deref().map_err(|cause| cause.clone().into())
    }

    pub(super) fn fill(&mut self, read: impl FnOnce(&str) -> Result<String>) {
        self.text = read(&self.name).map(Arc::from).map_err(|cause| {
            cause.cause().cloned().unwrap_or_else(|| LinkError::Unreadable(cause.to_string()))
        });
    }
}

impl From<String> for Linked {
    fn from(name: String) -> Self {
        Self { text: Err(LinkError::Missing(name.clone())), name }
    }
}

/// The name and a hash of the content, so that a cache key made of settings follows the file.
impl Serialize for Linked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.text {
            Ok(text) => serializer.collect_str(&format_args!(
                "{} ({:016x})",
                self.name,
                xxhash_rust::xxh3::xxh3_64(text.as_bytes())
            )),
            Err(_) => serializer.serialize_str(&self.name),
        }
    }
}
