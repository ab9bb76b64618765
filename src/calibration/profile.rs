//! What the files alone say about a project.

use crate::count::{Count, Language, Role};
use crate::history::agent::INSTRUCTION_PATHS;
use crate::source::Source;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The measurements of a tree that the models use.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// Logical lines of production code.
    pub logical: BTreeMap<Language, u64>,
    /// Physical lines of production code.
    pub code: u64,
    /// Physical lines of code in every role.
    pub all_code: u64,
    /// Comment lines in production code.
    pub comments: u64,
    /// Production files.
    pub files: u64,
    /// Logical lines of tests.
    pub tests: u64,
    /// Lines of documentation.
    pub docs: u64,
    /// Whether there are instructions for AI agents.
    pub agent_instructions: bool,
}

impl Profile {
    /// The profile of `source`, of which `count` is the count.
    pub fn of(_source: &Source, count: &Count) -> Self {
        let mut profile = Self::default();
        for file in &count.files {
            profile.files += u64::from(file.role == Role::Production);
            for region in &file.regions {
                let lines = region.lines;
                profile.all_code += lines.code;
                match region.role {
                    Role::Production => {
                        *profile.logical.entry(region.language).or_default() += lines.logical;
                        profile.code += lines.code;
                        profile.comments += lines.comments;
                    }
                    Role::Test => profile.tests += lines.logical,
                    Role::Docs => profile.docs += lines.code + lines.comments,
                    _ => {}
                }
            }
        }
        profile.logical.retain(|_, lines| *lines > 0);
        let mut paths = count.files.iter().map(|file| &file.path).chain(&count.uncounted);
        profile.agent_instructions =
            paths.any(|path| INSTRUCTION_PATHS.iter().any(|known| path.starts_with(known)));
        profile
    }

    /// The likely share of the work done with AI assistance.
    pub fn ai_assistance(&self) -> f64 {
        if self.agent_instructions { 0.7 } else { 0.0 }
    }
}
