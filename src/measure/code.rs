//! What the files alone say about a project.

use super::Paperwork;
use crate::count::{Count, Kind, Language, Region, Role, Unread};
use crate::source::Source;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The files that scc leaves out by default.
const SKIPPED_BY_SCC: [&str; 6] =
    ["package-lock.json", "Cargo.lock", "yarn.lock", "pubspec.lock", "Podfile.lock", "pnpm-lock.yaml"];

/// The measurements of a tree that the models use. Generated, vendored and duplicate code changes none of them
/// but `all_code`, which only the COCOMO cross-check reads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Code {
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
    #[serde(rename = "upkeep")]
    pub paperwork: Paperwork,
}

impl Code {
    /// The code of `source`, of which `count` is the count.
    pub(crate) fn measure(source: &Source, count: &Count) -> Self {
        let mut code = Self { all_code: lines_as_scc_counts(count), ..Self::default() };
        for ((role, language), total) in count.totals() {
            if role == Role::Production && total.lines.logical > 0 {
                code.logical.insert(language, total.lines.logical);
                code.code += total.lines.code;
                code.files += total.files;
            } else if role == Role::Test && language.kind() == Kind::Programming {
                code.tests += total.lines.logical;
            }
        }
        let own =
            count.files.iter().filter(|file| file.role != Role::Vendored).map(|file| file.path.as_str());
        Self {
            paperwork: Paperwork::find(source, own.chain(count.uncounted.iter().map(String::as_str))),
            ..code
        }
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

/// The text files that share an extension which no language claims.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unrecognised {
    /// Without its dot.
    pub extension: String,
    /// How many there are.
    pub files: u64,
}

impl Unrecognised {
    /// The extensions with at least three files, and a fifth as many as there are of production code, and any that
    /// add to a count which is mostly unread.
    pub(super) fn find(count: &Count, production_files: u64) -> Vec<Self> {
        let outweighs = count.is_mostly_unread();
        let matters =
            |kind: &&Unread| kind.files >= (production_files / 5).max(3) || (outweighs && kind.lines > 0);
        let kinds = count.unread.iter().filter(|kind| !kind.extension.is_empty()).filter(matters).take(5);
        kinds.map(|kind| Self { extension: kind.extension.clone(), files: kind.files }).collect()
    }
}
