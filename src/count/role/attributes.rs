//! What `.gitattributes` files say of a path: Linguist's attributes, and Git LFS.

use super::{Role, Rule};
use crate::count::Language;
use crate::source::{Source, path, patterns::Patterns};
use gix::attrs::{AssignmentRef, parse::Kind};
use std::sync::Arc;

pub const FILE: &str = ".gitattributes";

/// The attributes that give a role, strongest first.
const ROLES: [(&str, Rule); 3] = [
    ("linguist-vendored", Rule::LinguistVendored),
    ("linguist-generated", Rule::LinguistGenerated),
    ("linguist-documentation", Rule::LinguistDocumentation),
];

/// An attribute that we act on. `None` is the value of one that a line resets with `!`.
#[derive(Debug, Clone, Copy)]
enum Attribute {
    Role(Role, Option<bool>),
    Language(Option<Language>),
    Lfs(bool),
}

impl Attribute {
    fn parse(AssignmentRef { name, state }: AssignmentRef) -> Option<Self> {
        let value = state.as_bstr().map(ToString::to_string).unwrap_or_default();
        match name.as_str() {
            "linguist-language" => Some(Self::Language(Language::from_name(&value.replace('-', " ")))),
            "filter" => Some(Self::Lfs(value == "lfs")),
            name => {
                let is_set = (!state.is_unspecified()).then(|| !state.is_unset() && value != "false");
                ROLES.iter().find(|known| known.0 == name).map(|(_, rule)| Self::Role(rule.role(), is_set))
            }
        }
    }
}

/// The attributes of one path.
#[derive(Debug, Default)]
pub struct Attributes {
    /// Whether the file has a role, by the role's number.
    roles: [Option<bool>; Role::ALL.len()],
    pub language: Option<Language>,
    pub in_lfs: bool,
}

impl Attributes {
    /// The attribute that gives the file a role.
    pub fn rule(&self) -> Option<Rule> {
        ROLES.iter().map(|&(_, rule)| rule).find(|rule| self.roles[rule.role() as usize] == Some(true))
    }

    /// Whether they say that the file does not have `role`, as `-linguist-vendored` does.
    pub fn deny(&self, role: Role) -> bool {
        self.roles[role as usize] == Some(false)
    }
}

/// The attribute files in force in a folder, outermost first.
#[derive(Debug, Clone, Default)]
pub struct Stack(Vec<Arc<Level>>);

#[derive(Debug)]
struct Level {
    /// The file's folder, if it is in the source.
    folder: String,
    /// The way from the file's folder down to the source, if it is above it.
    way: String,
    attributes: Patterns<Attribute>,
}

impl Stack {
    /// The files in the folders above `source`.
    pub fn above(source: &Source) -> Self {
        let level = |(way, bytes): (String, Vec<u8>)| Level::parse("", &way, &crate::files::decode(&bytes));
        Self(source.above(FILE).into_iter().map(level).collect())
    }

    /// Adds the file in `folder`.
    pub fn push(&mut self, folder: &str, text: &str) {
        self.0.push(Level::parse(folder, "", text));
    }

    pub fn attributes(&self, file: &str) -> Attributes {
        let mut found = Attributes::default();
        for level in self.0.iter().filter(|level| !level.attributes.is_empty()) {
            let path = path::join(&level.way, path::below(file, &level.folder).unwrap_or(file));
            for (_, attribute) in level.attributes.matches(&path, false).collect::<Vec<_>>().into_iter().rev()
            {
                match *attribute {
                    Attribute::Role(role, is_set) => found.roles[role as usize] = is_set,
                    Attribute::Language(language) => found.language = language,
                    Attribute::Lfs(in_lfs) => found.in_lfs = in_lfs,
                }
            }
        }
        found
    }
}

impl Level {
    fn parse(folder: &str, way: &str, text: &str) -> Arc<Self> {
        let mut attributes = Vec::new();
        for (kind, assignments, _) in gix::attrs::parse(text.as_bytes()).flatten() {
            let Kind::Pattern(pattern) = kind else { continue };
            // Whoever asks for a vendored folder itself wants it measured.
            let covers_source = !way.is_empty()
                && pattern.text.contains(&b'/')
                && Patterns::from_iter([(pattern.clone(), ())]).get(&path::join(way, "\0"), false).is_some();
            // `*.js linguist-vendored` only keeps a language off the colour bar on GitHub.
            let is_cosmetic = folder.is_empty() && is_whole_language(&pattern.text);
            let believed = assignments.flatten().filter_map(Attribute::parse).filter(|attribute| {
                !matches!(attribute, Attribute::Role(role, _) if covers_source || is_cosmetic && *role != Role::Generated)
            });
            attributes.extend(believed.map(|attribute| (pattern.clone(), attribute)));
        }
        Arc::new(Self {
            folder: folder.into(),
            way: way.into(),
            attributes: attributes.into_iter().collect(),
        })
    }
}

/// `*` or `*.js`.
fn is_whole_language(pattern: &[u8]) -> bool {
    let pattern = pattern.strip_prefix(b"**/").unwrap_or(pattern);
    pattern == b"*"
        || pattern.strip_prefix(b"*.").is_some_and(|rest| rest.iter().all(u8::is_ascii_alphanumeric))
}
