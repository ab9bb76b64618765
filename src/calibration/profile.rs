//! What the files alone say about a project.

use super::upkeep::Upkeep;
use crate::count::{Count, Language, Role};
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The measurements of a tree that the models use. Generated, vendored and duplicate code changes none of them
/// but `all_code`, which only the COCOMO cross-check reads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Logical lines of production code.
    pub logical: BTreeMap<Language, u64>,
    /// Physical lines of production code.
    pub code: u64,
    /// Physical lines of code in every role.
    pub all_code: u64,
    /// Production files.
    pub files: u64,
    /// Logical lines of tests.
    pub tests: u64,
    /// The signs of its age.
    pub upkeep: Upkeep,
}

impl Profile {
    /// The profile of `source`, of which `count` is the count.
    pub fn of(source: &Source, count: &Count) -> Self {
        let mut profile = Self::default();
        for ((role, language), total) in count.totals() {
            profile.all_code += total.lines.code;
            if role == Role::Production && total.lines.logical > 0 {
                profile.logical.insert(language, total.lines.logical);
                profile.code += total.lines.code;
                profile.files += total.files;
            } else if role == Role::Test && language.kind() == crate::count::Kind::Programming {
                profile.tests += total.lines.logical;
            }
        }
        let own =
            count.files.iter().filter(|file| file.role != Role::Vendored).map(|file| file.path.as_str());
        Self { upkeep: Upkeep::of(source, own.chain(count.uncounted.iter().map(String::as_str))), ..profile }
    }

    /// The likely share of the work done with AI assistance.
    pub fn ai_assistance(&self) -> f64 {
        self.upkeep.ai_assistance()
    }
}
