//! What `.gitattributes` files say of a path: Linguist's attributes, and Git LFS.

use super::Role;
use crate::count::Language;
use crate::files::decode;
use crate::source::{Source, path, patterns::Patterns};
use gix::attrs::{StateRef, parse::Kind};
use std::sync::Arc;

pub const FILE: &str = ".gitattributes";

/// The attributes that give a role, strongest first.
const ROLES: [(&str, Role); 3] = [
    ("linguist-vendored", Role::Vendored),
    ("linguist-generated", Role::Generated),
    ("linguist-documentation", Role::Docs),
];

/// An attribute is `None` until a line mentions it, and `Some(None)` once a line resets it with `!`.
type Slot<T> = Option<Option<T>>;

/// The attributes of one path, or of one line.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Attributes {
    roles: [Slot<bool>; 3],
    language: Slot<Language>,
    lfs: Slot<bool>,
}

impl Attributes {
    /// The role that they give, with the attribute's name.
    pub fn verdict(&self) -> Option<super::Verdict> {
        let set = ROLES.iter().zip(self.roles).find(|(_, state)| *state == Some(Some(true)));
        set.map(|(&(name, role), _)| role.by(name))
    }

    /// Whether they say that the file does not have `role`, as `-linguist-vendored` does.
    pub fn deny(&self, role: Role) -> bool {
        ROLES.iter().zip(self.roles).any(|(named, state)| named.1 == role && state == Some(Some(false)))
    }

    pub fn language(&self) -> Option<Language> {
        self.language.flatten()
    }

    pub fn in_lfs(&self) -> bool {
        self.lfs == Some(Some(true))
    }

    fn set(&mut self, name: &str, state: StateRef) {
        let value = state.as_bstr().map(ToString::to_string);
        if let Some(at) = ROLES.iter().position(|(known, _)| *known == name) {
            let is_set = !state.is_unset() && value.is_none_or(|value| value != "false");
            self.roles[at] = Some((!state.is_unspecified()).then_some(is_set));
        } else if name == "linguist-language" {
            self.language = Some(value.and_then(|name| Language::from_name(&name.replace('-', " "))));
        } else if name == "filter" {
            self.lfs = Some(value.map(|filter| filter == "lfs"));
        }
    }

    /// These, with the gaps filled from `weaker`.
    fn over(self, weaker: &Self) -> Self {
        Self {
            roles: std::array::from_fn(|at| self.roles[at].or(weaker.roles[at])),
            language: self.language.or(weaker.language),
            lfs: self.lfs.or(weaker.lfs),
        }
    }
}

/// `*` or `*.js`.
fn is_whole_language(pattern: &[u8]) -> bool {
    let pattern = pattern.strip_prefix(b"**/").unwrap_or(pattern);
    pattern == b"*"
        || pattern.strip_prefix(b"*.").is_some_and(|rest| rest.iter().all(u8::is_ascii_alphanumeric))
}

/// The attribute files in force in a folder, innermost first. It has only the lines that we act on.
#[derive(Debug, Clone, Default)]
pub struct Stack(Option<Arc<Level>>);

#[derive(Debug)]
struct Level {
    /// The file's folder, if it is in the source.
    folder: String,
    /// The way from the file's folder down to the source, if it is above it.
    way: String,
    lines: Patterns<Attributes>,
    outer: Stack,
}

impl Stack {
    /// The files in the folders above `source`.
    pub fn above(source: &Source) -> Self {
        source
            .above(FILE)
            .into_iter()
            .fold(Self::default(), |outer, (way, bytes)| outer.push("", &way, &bytes))
    }

    /// These, under the file in `folder`.
    pub fn within(self, folder: &str, bytes: &[u8]) -> Self {
        self.push(folder, "", bytes)
    }

    fn push(self, folder: &str, way: &str, bytes: &[u8]) -> Self {
        let text = decode(bytes);
        let lines = gix::attrs::parse(text.as_bytes()).flatten().filter_map(|(kind, assignments, _)| {
            let Kind::Pattern(pattern) = kind else { return None };
            let mut line = Attributes::default();
            assignments.flatten().for_each(|assignment| line.set(assignment.name.as_str(), assignment.state));
            // Whoever asks for a vendored folder itself wants it measured.
            let alone = Patterns::from_iter([(pattern.clone(), ())]);
            if !way.is_empty()
                && pattern.text.contains(&b'/')
                && alone.get(&path::join(way, "\0"), false).is_some()
            {
                line.roles = Default::default();
            }
            // `*.js linguist-vendored` only keeps a language off the colour bar on GitHub.
            if folder.is_empty() && is_whole_language(&pattern.text) {
                line.roles = [None, line.roles[1], None];
            }
            (line != Attributes::default()).then_some((pattern, line))
        });
        let lines: Patterns<_> = lines.collect();
        if lines.is_empty() {
            return self;
        }
        Self(Some(Arc::new(Level { folder: folder.to_owned(), way: way.to_owned(), lines, outer: self })))
    }

    pub fn of(&self, file: &str) -> Attributes {
        let levels = std::iter::successors(self.0.as_deref(), |level| level.outer.0.as_deref());
        levels.fold(Attributes::default(), |found, level| {
            let path = path::join(&level.way, path::below(file, &level.folder).unwrap_or(file));
            level.lines.matches(&path, false).fold(found, |found, (_, line)| found.over(line))
        })
    }
}
