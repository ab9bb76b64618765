//! What a project's manifests say that it depends on.

use super::Evidence;
use crate::count::{Count, Role};
use crate::source::Source;
use serde::Deserialize;
use std::collections::BTreeMap;

/// `dependencies.toml`, which says what each list is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    manifests: Vec<String>,
    unknown: BTreeMap<String, String>,
    outside: BTreeMap<String, String>,
}

#[derive(Default)]
pub struct Manifests {
    /// All of them, end to end.
    pub text: String,
    /// Frameworks that no rules are for.
    pub unknown: Vec<String>,
    /// The outside data that a dependency is there to read.
    pub outside: Vec<(String, Evidence)>,
}

impl Manifests {
    pub fn read(source: &Source, count: &Count) -> Self {
        let known: Known = toml::from_str(include_str!("dependencies.toml")).expect("a test reads the list");
        let own =
            count.files.iter().filter(|file| matches!(file.role, Role::Production | Role::Data | Role::Docs));
        let paths =
            own.map(|file| file.path.as_str()).chain(count.uncounted_in_product().map(String::as_str));
        let by_package = |table: &'_ BTreeMap<String, String>| -> BTreeMap<String, String> {
            table
                .iter()
                .flat_map(|(name, packages)| {
                    packages.split(' ').map(|package| (package.to_owned(), name.clone()))
                })
                .collect()
        };
        let (unknown, outside) = (by_package(&known.unknown), by_package(&known.outside));
        let mut found = Self::default();
        for path in paths.filter(|path| known.manifests.iter().any(|ending| path.ends_with(ending))) {
            let Ok(Some(bytes)) = source.read(path) else { continue };
            let text = crate::files::decode(&bytes);
            for (line, content) in (1..).zip(text.lines()).filter(|(_, content)| {
                !content.ends_with("// indirect") && (content.contains(':') || !path.ends_with(".json"))
            }) {
                for word in
                    content.split(|letter: char| !letter.is_alphanumeric() && !"-_./@".contains(letter))
                {
                    let package =
                        word.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches("/v");
                    found.unknown.extend(unknown.get(package).cloned());
                    let evidence = || Evidence { path: path.to_owned(), line, found: word.to_owned() };
                    found.outside.extend(outside.get(package).map(|name| (name.clone(), evidence())));
                }
            }
            found.text.push_str(&text);
        }
        found.unknown.sort();
        found.unknown.dedup();
        found
    }
}
