//! Languages, and telling which one a file is in.
//!
//! The languages are tokei's, some of our own, and the rest of GitHub's Linguist's programming languages.
//! What the scanner needs beyond tokei's tables is data too:
//! `lexicon` for comments and strings, `templates` for markup, and `grammar` for statements.

mod catalog;
mod clues;
mod detect;
pub(super) mod grammar;
pub(super) mod lexicon;
mod linguist;
pub(super) mod templates;

pub(super) use detect::{Detected, detect, looks_like_data};
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;
use tokei::LanguageType;

/// What a language is mostly used for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Language(u16);

struct Definition {
    name: &'static str,
    /// The language whose comments and quotes it has: itself, unless tokei lacks it. A rough one has none.
    base: Option<LanguageType>,
    kind: Kind,
}

/// Sorted by name, so that a [`Language`] is an index and compares as its name does.
static DEFINITIONS: Lazy<Vec<Definition>> = Lazy::new(|| {
    let known = LanguageType::list().iter().map(|&(base, _)| (base.name(), base, catalog::kind(base)));
    let exact =
        known.chain(catalog::ADDED.iter().copied()).map(|(name, base, kind)| (name, Some(base), kind));
    let rough = linguist::LANGUAGES.iter().map(|&(name, kind)| (name, None, kind));
    let mut all: Vec<_> =
        exact.chain(rough).map(|(name, base, kind)| Definition { name, base, kind }).collect();
    all.sort_by_key(|language| language.name);
    all.dedup_by_key(|language| language.name);
    all
});

impl Language {
    /// Every language, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..DEFINITIONS.len() as u16).map(Self)
    }

    /// The language of this name, ours or Linguist's, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        let renamed = || linguist::RENAMED.iter().find(|(theirs, _)| theirs.eq_ignore_ascii_case(name));
        Self::named(name)
            .or_else(|| Self::all().find(|language| language.name().eq_ignore_ascii_case(name)))
            .or_else(|| Self::named(renamed()?.1))
    }

    /// Its name, which is tokei's where tokei has the language.
    pub fn name(self) -> &'static str {
        DEFINITIONS[self.index()].name
    }

    /// What it is mostly used for.
    pub fn kind(self) -> Kind {
        DEFINITIONS[self.index()].kind
    }

    /// Whether its syntax is unknown, so that every line which is not blank counts as code and as a logical line.
    pub fn is_rough(self) -> bool {
        self.base().is_none()
    }

    /// Whether text files with an extension that no language has could still be code.
    pub(crate) fn could_be_missing(extension: &str) -> bool {
        static NOT_CODE: Lazy<rustc_hash::FxHashSet<&str>> =
            Lazy::new(|| catalog::NOT_CODE.split(' ').chain(linguist::NOT_CODE.split(' ')).collect());
        !NOT_CODE.contains(extension.to_ascii_lowercase().as_str())
    }

    /// The language that a `lang` attribute or a notebook's kernel calls `label`: a name or an extension.
    pub(super) fn from_label(label: &str) -> Option<Self> {
        let by_extension = || detect::by_extension(&label.to_ascii_lowercase()).and_then(Self::named);
        Self::from_name(label).or_else(by_extension)
    }

    /// The language of exactly this name.
    pub(super) fn named(name: &str) -> Option<Self> {
        DEFINITIONS.binary_search_by_key(&name, |language| language.name).ok().map(|index| Self(index as u16))
    }

    /// Its place in [`Self::all`].
    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether all of its text is commentary, as Markdown's is.
    pub(super) fn is_literate(self) -> bool {
        self.kind() == Kind::Prose && self.base().is_some_and(LanguageType::is_literate)
    }

    fn base(self) -> Option<LanguageType> {
        DEFINITIONS[self.index()].base
    }
}

/// A name that no language has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("no language is named `{name}`; the nearest is `{nearest}`")]
pub struct UnknownLanguage {
    name: String,
    nearest: &'static str,
}

impl std::str::FromStr for Language {
    type Err = UnknownLanguage;

    /// A name as a user types it: in any letter case, or as it is commonly called.
    fn from_str(name: &str) -> Result<Self, UnknownLanguage> {
        let typed = name.trim().to_lowercase();
        let alias = catalog::ALIASES.iter().find(|(_, aliases)| aliases.contains(&typed.as_str()));
        Self::from_name(alias.map_or(&typed, |(name, _)| name)).ok_or_else(|| {
            let likeness = |language: &Self| strsim::jaro_winkler(&typed, &language.name().to_lowercase());
            let nearest = Self::from_label(typed.trim_start_matches('.'))
                .or_else(|| Self::all().max_by(|a, b| likeness(a).total_cmp(&likeness(b))));
            UnknownLanguage { name: name.to_owned(), nearest: nearest.map_or("", Self::name) }
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for Language {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Language {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

impl schemars::JsonSchema for Language {
    fn schema_name() -> Cow<'static, str> {
        "Language".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "description": "The name of a language." })
    }
}

/// The row of `table` that names `language`. A row's key is a list of names with `, ` between them.
fn row<T>(table: &'static [(&str, T)], language: Language) -> Option<&'static T> {
    let lists = |names: &str| names.split(',').any(|name| name.trim_ascii() == language.name());
    table.iter().find(|(names, _)| names.contains(language.name()) && lists(names)).map(|(_, row)| row)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_known_once<T>(table: &[(&str, T)]) {
        let mut seen = std::collections::BTreeSet::new();
        for name in table.iter().flat_map(|(names, _)| names.split(',')).map(str::trim) {
            assert!(
                Language::named(name).is_some_and(|found| !found.is_rough()),
                "{name} is no exact language"
            );
            assert!(seen.insert(name), "{name} has two rows");
        }
    }

    #[test]
    fn tables_name_only_real_languages() {
        assert_known_once(lexicon::TABLE);
        assert_known_once(grammar::TABLE);
        assert_known_once(templates::TABLE);
        let by_path = catalog::EXTENSIONS.iter().chain(catalog::FILE_NAMES).chain(catalog::INTERPRETERS);
        let by_content = clues::SHARED.iter().flat_map(|shared| shared.candidates);
        let aliased = catalog::ALIASES.iter().map(|(name, _)| name);
        for name in by_path.chain(by_content).map(|(name, _)| name).chain(aliased) {
            assert!(Language::named(name).is_some(), "{name} is no language");
        }
    }

    #[test]
    fn names_are_unique_and_sorted() {
        assert!(DEFINITIONS.windows(2).all(|pair| pair[0].name < pair[1].name));
        let folded: std::collections::BTreeSet<_> =
            Language::all().map(|language| language.name().to_lowercase()).collect();
        assert_eq!(folded.len(), Language::all().len());
    }
}
