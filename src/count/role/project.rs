//! What a project calls itself and who holds its copyright, to tell its own code from copied code.

use super::conventions::has;
use super::directory::Directory;
use crate::source::path;

/// The files that make a folder a package.
const MANIFESTS: &[&str] = &[
    "package.json",
    "Cargo.toml",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "composer.json",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "mix.exs",
    "pubspec.yaml",
    "Gemfile",
    "package.yaml",
    "Package.swift",
    "build.sbt",
    "project.clj",
    "deps.edn",
    "rebar.config",
    "dune-project",
];

/// The endings of those that bear the package's name.
const NAMED_MANIFESTS: [&str; 5] = [".csproj", ".fsproj", ".vbproj", ".cabal", ".gemspec"];

/// Words of a copyright line that name nobody.
const NOBODY: &str = "copyright the and all rights reserved inc llc ltd gmbh corp corporation present contributors \
    authors author developers team project other others http https www com org net github gmail year name \
    yyyy owner holders software foundation free fsf";

/// A README says what a project is within this many characters.
const INTRODUCTION: usize = 300;

/// It comes from the files alone, never from the folder's name, which differs between copies.
#[derive(Debug, Default)]
pub struct Project {
    /// In lower case.
    names: Vec<String>,
    /// The words that name the holders of its copyright.
    holders: Vec<String>,
    /// The start of its README, in lower case.
    introduction: String,
    /// Whether it has neither a licence nor a manifest.
    is_informal: bool,
}

impl Project {
    pub fn read(root: &Directory) -> Self {
        let first =
            |start: &str| root.files.iter().find(|name| starts(name, start)).and_then(|name| root.text(name));
        let package = first("package.json").and_then(|json| {
            let manifest: serde_json::Value = serde_json::from_str(&json).ok()?;
            Some(path::split(manifest.get("name")?.as_str()?).1.to_lowercase())
        });
        let readme = first("readme").unwrap_or_default();
        let names = package
            .into_iter()
            .chain(title(&readme))
            .chain(first("CMakeLists.txt").and_then(|script| cmake_name(&script)))
            .map(|name| name.trim_end_matches(".js").to_owned())
            .collect();
        Self {
            names,
            holders: holders(root),
            introduction: readme.chars().take(INTRODUCTION).flat_map(char::to_lowercase).collect(),
            is_informal: licence(root).is_none() && !has_manifest(root),
        }
    }

    /// Whether its root says what it is, as a folder that only holds an unpacked archive does not.
    pub fn has_name(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether it was never packaged or licensed, and its README begins by describing something other than `name`.
    pub fn is_informal_and_not(&self, name: &str) -> bool {
        self.is_informal && self.has_name() && !self.introduction.contains(name)
    }

    /// Whether this is the project called `name`, which is in lower case.
    pub fn is_named(&self, name: &str) -> bool {
        // Dear ImGui is `imgui`, and nlohmann_json is `nlohmann`.
        self.names.iter().any(|own| {
            own == name
                || own.split_once(' ').is_some_and(|(_, rest)| rest == name)
                || own.split_once('_').is_some_and(|(first, _)| first == name)
        })
    }

    /// Whether its name is that of a tool for testing, in whose source `mocks` is a feature.
    pub fn is_test_tool(&self) -> bool {
        let is_telling = |word: &str| {
            ["test", "mock", "bench"].iter().any(|start| word.starts_with(start))
                || ["test", "spec", "mock", "unit", "bench"].iter().any(|end| word.ends_with(end))
        };
        self.names
            .iter()
            .any(|name| name.split(' ').count() <= 3 && name.split([' ', '-', '_']).any(is_telling))
    }

    pub fn has_holder(&self) -> bool {
        !self.holders.is_empty()
    }

    /// Whether `text`, which is in lower case, names the project or a holder of its copyright.
    pub fn is_credited_in(&self, text: &str) -> bool {
        self.names.iter().any(|name| name.len() > 2 && text.contains(name))
            || words(text).any(|word| self.holders.iter().any(|holder| holder == word))
    }

    /// Whether `directory` has a licence in the name of someone else.
    ///
    /// If the project's own licence names nobody, that shows only where libraries are `expected`.
    pub fn is_licensed_by_others(&self, directory: &Directory, expected: bool) -> bool {
        let theirs = holders(directory);
        (expected || self.has_holder() && directory.path.contains('/'))
            && !theirs.is_empty()
            && !self.is_credited_in(&theirs.join(" "))
    }
}

pub fn has_manifest(directory: &Directory) -> bool {
    directory.files.iter().any(|name| {
        MANIFESTS.contains(&&**name) || NAMED_MANIFESTS.iter().any(|ending| name.ends_with(ending))
    })
}

/// `jquery` of `jquery-3.1.0`.
pub fn without_version(name: &str) -> &str {
    let bytes = name.as_bytes();
    let is_version = |at: &usize| {
        matches!(bytes[*at], b'-' | b'_' | b'.' | b'@')
            && matches!(bytes[at + 1..], [b'0'..=b'9', ..] | [b'v', b'0'..=b'9', ..])
    };
    &name[..(1..bytes.len()).find(is_version).unwrap_or(name.len())]
}

fn starts(name: &str, start: &str) -> bool {
    name.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

/// The name of the folder's licence file.
pub fn licence<'a>(directory: &'a Directory) -> Option<&'a str> {
    let is_licence = |name: &&str| {
        super::Paper::named(name) == Some(super::Paper::Licence)
            && (!name.contains('.')
                || name.ends_with(".md")
                || name.ends_with(".txt")
                || name.ends_with(".rst"))
    };
    // Of `LICENSE-APACHE` and `LICENSE-MIT`, it is the last that names the holder.
    directory.files.iter().rev().map(|name| &**name).find(is_licence)
}

/// The first line of a README that starts with a word, up to any subtitle.
fn title(readme: &str) -> Option<String> {
    let mut lines = readme.lines().take(30).map(|line| line.trim_start_matches(['#', ' ', '=']));
    let line = lines.find(|line| line.starts_with(char::is_alphanumeric))?;
    let title = line.split([':', '[', '!', '(', '—', '<', ',']).next()?.split(" - ").next()?;
    Some(title.trim().to_lowercase())
}

fn cmake_name(script: &str) -> Option<String> {
    let script = script.to_lowercase();
    let (_, arguments) = script.split_once("\nproject(").or_else(|| script.split_once("\nproject ("))?;
    Some(arguments.split([' ', '\n', '\r', ')', '"']).find(|word| !word.is_empty())?.to_owned())
}

/// The words that name the holders in the folder's licence.
fn holders(directory: &Directory) -> Vec<String> {
    let licence = licence(directory).and_then(|name| directory.text(name)).unwrap_or_default();
    let lines =
        licence.lines().take(40).map(|line| line.trim_start_matches(['#', '*', ' ', '\t']).to_lowercase());
    let notices = lines.filter(|line| line.starts_with("copyright") && line.contains(['(', '©', '1', '2']));
    notices.flat_map(|line| words(&line).map(str::to_owned).collect::<Vec<_>>()).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 2 && !has(NOBODY, word))
}
