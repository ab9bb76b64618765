//! What ratios are trained on: software whose lines are known, and usually its function points.

use crate::count::Language;
use crate::remote::Address;
use std::collections::BTreeMap;

/// One piece of software.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Project {
    /// What messages call it.
    pub name: String,
    /// Projects with one specification do the same job, so they differ only in how they are written.
    pub specification: Option<String>,
    /// Projects with one owner are held out together.
    pub owner: Option<String>,
    /// Unadjusted. Without them, a project only compares languages within its specification.
    pub function_points: Option<f64>,
    /// Logical lines of production code.
    pub lines: BTreeMap<Language, u64>,
    /// Where the lines were counted.
    pub origin: Option<Origin>,
}

/// A place in a repository.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    /// A path, a URL, or `owner/name` on GitHub.
    pub repository: Address,
    /// The revision, if not the newest.
    pub commit: Option<String>,
    /// The folder inside the repository, or `""` for all of it.
    pub folder: String,
}

impl Origin {
    /// The repository and folder, with the start of the commit.
    pub fn name(&self) -> String {
        let folder = if self.folder.is_empty() { String::new() } else { format!("/{}", self.folder) };
        let commit = self.commit.as_ref().map(|commit| format!("@{commit:.12}")).unwrap_or_default();
        format!("{}{folder}{commit}", self.repository)
    }
}

impl Project {
    /// Its specification, or else its own name.
    pub(super) fn job(&self) -> &str {
        self.specification.as_deref().unwrap_or(&self.name)
    }

    /// Its owner, or else its own name.
    pub(super) fn team(&self) -> &str {
        self.owner.as_deref().unwrap_or(&self.name)
    }
}
