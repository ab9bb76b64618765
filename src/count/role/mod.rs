//! What a file is for.

mod attributes;
mod banner;
mod cargo;
mod classifier;
mod conventions;
mod folder;
mod header;
mod library;
mod manifest;
mod modules;
mod overrides;
mod project;
mod shape;
mod signs;
mod tree;
mod verdict;

pub use classifier::Classifier;
pub(super) use classifier::Plan;
pub(super) use modules::TestModules;
pub(super) use overrides::Overrides;
pub(super) use signs::Signs;

use serde::{Deserialize, Serialize};

/// What a file or region is for. Only production code has function points.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The product, with its hand-written templates, styles, SQL, scripts and infrastructure.
    Production,
    /// Tests, benchmarks and fixtures.
    Test,
    /// Examples and demos.
    Example,
    /// Written by a program, minified code and lock files included.
    Generated,
    /// Other people's code, copied in.
    Vendored,
    /// An exact copy of another file.
    Duplicate,
    /// Prose.
    Docs,
    /// Data and configuration.
    Data,
}

impl Role {
    /// Every role, in the order of reports.
    pub const ALL: [Self; 8] = [
        Self::Production,
        Self::Test,
        Self::Example,
        Self::Generated,
        Self::Vendored,
        Self::Duplicate,
        Self::Docs,
        Self::Data,
    ];

    /// This role, as the finding of `rule`.
    pub(super) const fn by(self, rule: &'static str) -> Verdict {
        Verdict { role: self, rule }
    }

    /// The name in settings and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Production => "production",
            Self::Test => "test",
            Self::Example => "example",
            Self::Generated => "generated",
            Self::Vendored => "vendored",
            Self::Duplicate => "duplicate",
            Self::Docs => "docs",
            Self::Data => "data",
        }
    }
}

/// A role, and the rule that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Verdict {
    pub role: Role,
    pub rule: &'static str,
}

/// The rule by which the user's settings give a role. No later step changes such a role.
pub(super) const SETTINGS: &str = "settings";
