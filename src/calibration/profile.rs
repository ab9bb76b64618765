//! What the files alone say about a project.

use super::upkeep::Upkeep;
use crate::count::{Count, Kind, Language, Region, Role};
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The files that scc leaves out by default.
const SKIPPED_BY_SCC: [&str; 6] =
    ["package-lock.json", "Cargo.lock", "yarn.lock", "pubspec.lock", "Podfile.lock", "pnpm-lock.yaml"];

/// The measurements of a tree that the models use. Generated, vendored and duplicate code changes none of them
/// but `all_code`, which only the COCOMO cross-check reads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Logical lines of production code.
    pub logical: BTreeMap<Language, u64>,
    /// Physical lines of production code.
    pub code: u64,
    /// The lines that scc would put into COCOMO.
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
        let mut profile = Self { all_code: lines_as_scc_counts(count), ..Self::default() };
        for ((role, language), total) in count.totals() {
            if role == Role::Production && total.lines.logical > 0 {
                profile.logical.insert(language, total.lines.logical);
                profile.code += total.lines.code;
                profile.files += total.files;
            } else if role == Role::Test && language.kind() == Kind::Programming {
                profile.tests += total.lines.logical;
            }
        }
        let own =
            count.files.iter().filter(|file| file.role != Role::Vendored).map(|file| file.path.as_str());
        Self { upkeep: Upkeep::of(source, own.chain(count.uncounted.iter().map(String::as_str))), ..profile }
    }
}

/// Code in every role, and prose, which scc counts as code.
fn lines_as_scc_counts(count: &Count) -> u64 {
    let counted =
        count.files.iter().filter(|file| !SKIPPED_BY_SCC.iter().any(|name| file.path.ends_with(name)));
    let lines = |region: &Region| {
        region.lines.code + if region.language.kind() == Kind::Prose { region.lines.comments } else { 0 }
    };
    counted.flat_map(|file| &file.regions).map(lines).sum()
}
