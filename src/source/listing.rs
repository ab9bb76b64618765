//! What a source holds, before any of it is read.

use serde::{Deserialize, Serialize};

/// A regular file.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// From the root of the source, with `/` between folders.
    pub path: String,
    pub(super) blob: Option<gix::ObjectId>,
}

impl Entry {
    /// Its object, if it is read from the object store.
    pub(crate) fn blob(&self) -> Option<gix::ObjectId> {
        self.blob
    }
}

/// A file or folder that should have been counted and could not be.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Problem {
    /// From the root of the source.
    pub path: String,
    /// Why.
    pub cause: String,
}

/// A folder that is no part of the source, and was not entered.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
pub struct LeftOut {
    /// From the root of the source.
    pub path: String,
    /// Why.
    pub reason: Reason,
}

/// Why a folder is no part of a source.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// A submodule, or any other repository inside this one.
    Submodule,
    /// Installed packages or build output that git does not track.
    Installed,
}

/// The files of a source.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Listing {
    /// Sorted by path.
    pub files: Vec<Entry>,
    /// Folders that were passed over on purpose.
    pub left_out: Vec<LeftOut>,
    /// Folders that could not be listed.
    pub problems: Vec<Problem>,
    /// What a reader should know.
    pub warnings: Vec<String>,
}

impl Listing {
    pub(super) fn problem(path: &str, cause: String) -> Self {
        let path = if path.is_empty() { "." } else { path }.to_owned();
        Self { problems: vec![Problem { path, cause }], ..Self::default() }
    }

    pub(super) fn leaving_out(path: &str, reason: Reason) -> Self {
        Self { left_out: vec![LeftOut { path: path.to_owned(), reason }], ..Self::default() }
    }

    pub(super) fn add(&mut self, mut other: Self) {
        self.files.append(&mut other.files);
        self.left_out.append(&mut other.left_out);
        self.problems.append(&mut other.problems);
        self.warnings.append(&mut other.warnings);
    }

    /// In order, and with nothing twice, however the folders that were asked for overlap.
    pub(super) fn sorted(mut self) -> Self {
        // Folders are listed in order, and a stable sort takes linear time over such runs.
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.files.dedup_by(|a, b| a.path == b.path);
        self.left_out.sort();
        self.left_out.dedup_by(|a, b| a.path == b.path);
        self.problems.sort();
        self.problems.dedup();
        self
    }
}

/// Folders nested deeper are refused, which bounds the stack. Real trees stay under 40.
pub const MAX_DEPTH: usize = 128;

/// The refusal of the folder at `path`, if it lies too deep.
pub(super) fn too_deep(path: &str) -> Option<Listing> {
    (path.len() > MAX_DEPTH && path.matches('/').count() >= MAX_DEPTH)
        .then(|| Listing::problem(path, format!("nested deeper than the limit of {MAX_DEPTH} folders")))
}
