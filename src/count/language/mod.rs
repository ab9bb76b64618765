//! Languages, and telling which one a file is in.

use serde::{Deserialize, Serialize};

/// What a language is mostly used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Programs, scripts, SQL, build and infrastructure code.
    Programming,
    /// Pages, templates and styles.
    Markup,
    /// Data and configuration.
    Data,
    /// Prose.
    Prose,
}

/// A language. It sorts and serialises by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Language(tokei::LanguageType);

impl Language {
    /// The language of this name, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        name.parse().ok().map(Self)
    }

    /// tokei's name for it.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// What it is mostly used for.
    pub fn kind(self) -> Kind {
        unimplemented!()
    }

    /// Whether a file of this name could be in any language. If not, it need not be read.
    pub fn is_candidate(_path: &str) -> bool {
        unimplemented!()
    }

    /// The language of a file, from its `/`-separated path and its [`super::scan::text`].
    pub fn detect(_path: &str, _text: &[u8]) -> Option<Self> {
        unimplemented!()
    }
}
