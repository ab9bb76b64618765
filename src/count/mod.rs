//! Lines per file, language and role.

pub mod language;
pub mod role;
pub mod scan;

pub use language::{Kind, Language};
pub use role::Role;
pub use scan::Lines;

use crate::Result;
use crate::progress::Progress;
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a user can change about a count.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Options {
    /// Paths to leave out, in gitignore syntax.
    pub exclude: Vec<String>,
    /// Extensions or file names, and the language that each stands for.
    pub languages: BTreeMap<String, Language>,
    /// Paths in gitignore syntax, by the role that they are to have.
    pub roles: BTreeMap<Role, Vec<String>>,
}

/// The lines of one file that share a language and a role.
#[derive(Debug, Clone, PartialEq)]
pub struct Region {
    /// The language of these lines.
    pub language: Language,
    /// What they are for.
    pub role: Role,
    /// How many there are.
    pub lines: Lines,
}

/// One counted file.
#[derive(Debug, Clone, PartialEq)]
pub struct FileCount {
    /// From the root of the source, with `/` between folders.
    pub path: String,
    /// The file's main language.
    pub language: Language,
    /// The file's main role.
    pub role: Role,
    /// Its lines, by language and role.
    pub regions: Vec<Region>,
}

/// A file that should have been counted and could not be.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Problem {
    /// From the root of the source.
    pub path: String,
    /// Why.
    pub cause: String,
}

/// A counted tree.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Count {
    /// Sorted by path.
    pub files: Vec<FileCount>,
    /// Files that are binary or in no known language, sorted.
    pub uncounted: Vec<String>,
    /// If there are any, the count is incomplete.
    pub problems: Vec<Problem>,
    /// What a reader should know, though the count is complete.
    pub warnings: Vec<String>,
}

/// Counts sources. Revisions counted by one counter share the work on the blobs that they share.
#[derive(Debug)]
pub struct Counter {}

impl Counter {
    /// A counter that applies `options`.
    pub fn new(_options: &Options) -> Result<Self> {
        unimplemented!()
    }

    /// Counts every file of `source`, in parallel.
    pub fn count(&self, _source: &Source, _progress: &dyn Progress) -> Result<Count> {
        unimplemented!()
    }
}
