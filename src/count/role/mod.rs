//! What a file is for.

use serde::{Deserialize, Serialize};

/// What a file or region is for. Only production code has function points.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema,
)]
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
