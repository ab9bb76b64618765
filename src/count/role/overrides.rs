//! What the user's settings say of a path.

use super::Role;
use crate::count::{Language, Options};
use crate::source::{path, patterns::Patterns};
use rustc_hash::FxHashMap;

/// [`Options`], ready for matching.
#[derive(Debug)]
pub struct Overrides {
    exclude: Patterns<bool>,
    roles: Vec<(Role, Patterns<bool>)>,
    /// By file name or extension, in lower case.
    languages: FxHashMap<String, Language>,
}

impl Overrides {
    pub fn new(options: &Options) -> Self {
        let key = |name: &str| name.trim_start_matches('*').trim_start_matches('.').to_lowercase();
        Self {
            exclude: patterns(&options.exclude),
            roles: options.roles.iter().map(|(&role, lines)| (role, patterns(lines))).collect(),
            languages: options.languages.iter().map(|(name, &language)| (key(name), language)).collect(),
        }
    }

    /// Whether the path itself is excluded, whatever holds for the folders above it.
    pub fn excludes(&self, path: &str, is_folder: bool) -> bool {
        !self.exclude.is_empty() && self.exclude.get(path, is_folder) == Some(&true)
    }

    /// The role given to the file, or else to the nearest folder around it. The longer pattern wins a tie.
    pub fn role(&self, file: &str) -> Option<Role> {
        let folders =
            || path::ancestors(file).filter(|folder| !folder.is_empty()).map(|folder| (folder, true));
        let claims = self.roles.iter().filter_map(|(role, patterns)| {
            let (path, (pattern, applies)) = std::iter::once((file, false))
                .chain(folders())
                .find_map(|(path, is_folder)| Some((path, patterns.matches(path, is_folder).next()?)))?;
            applies.then_some(((path.len(), pattern.text.len()), *role))
        });
        claims.max().map(|(_, role)| role)
    }

    /// The language given to a file's name, or else to its longest extension.
    pub fn language(&self, name: &str) -> Option<Language> {
        if self.languages.is_empty() {
            return None;
        }
        let name = name.to_lowercase();
        let extensions = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
        std::iter::once(name.as_str()).chain(extensions).find_map(|key| self.languages.get(key).copied())
    }
}

/// People write `./src` for what gitignore syntax calls `/src`.
fn patterns(lines: &[String]) -> Patterns<bool> {
    let lines = lines.iter().map(|line| if line.starts_with("./") { &line[1..] } else { line.as_str() });
    Patterns::from_lines(&lines.collect::<Vec<_>>().join("\n"))
}
