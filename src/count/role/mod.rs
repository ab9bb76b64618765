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
mod paper;
mod project;
mod shape;
mod signs;
mod tree;
mod verdict;

pub use classifier::Classifier;
pub(super) use classifier::Plan;
pub(super) use modules::TestModules;
pub(super) use overrides::Overrides;
pub(crate) use paper::Paper;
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
        self.under(Rule::Other(rule))
    }

    /// This role, as the finding of a rule that later steps tell from the rest.
    pub(super) const fn under(self, rule: Rule) -> Verdict {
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
    pub rule: Rule,
}

const CONFIGURATION: Verdict = Role::Data.under(Rule::ToolConfiguration);

/// Why a file has its role.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The user's settings say so. No later step changes such a role.
    Settings,
    /// No rule says that it is anything but production code.
    Default,
    /// It is in a language for data, such as YAML.
    DataLanguage,
    /// It configures a tool.
    ToolConfiguration,
    /// Any other rule, in a few words that are only for people to read.
    Other(&'static str),
}

impl Rule {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Settings => "settings",
            Self::Default => "source code",
            Self::DataLanguage => "data language",
            Self::ToolConfiguration => "tool configuration",
            Self::Other(name) => name,
        }
    }
}
