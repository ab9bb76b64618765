//! Ignore files, from the user's own down to those of one folder.

use super::patterns::Patterns;
use super::{Source, path};
use crate::files::{decode, read_text};
use once_cell::sync::OnceCell;
use std::path::{Path, PathBuf};

/// The files that hold ignore rules. A later one overrides an earlier.
pub const FILES: [&str; 2] = [".gitignore", ".ignore"];

/// An ignore file larger than this is not one that anybody wrote.
const MAX_BYTES: u64 = 4 << 20;

/// The rules that reach a source from outside it, each with the way from its folder to the root.
pub struct Inherited<'a> {
    source: &'a Source,
    /// Loaded on first use, which never comes in a clean checkout.
    rules: OnceCell<Vec<(String, Patterns<bool>)>>,
}

impl<'a> Inherited<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, rules: OnceCell::new() }
    }

    fn load(&self) -> Vec<(String, Patterns<bool>)> {
        let mut rules = Vec::new();
        if let Some(git) = self.source.git() {
            let global = ignore::gitignore::gitconfig_excludes_path().and_then(|file| read_text(&file).ok());
            rules.push((git.prefix.clone(), Patterns::from_lines(&global.unwrap_or_default())));
            let local = git.repo.to_thread_local().common_dir().join("info/exclude");
            rules.push((git.prefix.clone(), read(&[local])));
        }
        let mut above: Vec<_> = FILES.iter().flat_map(|name| self.source.above(name)).collect();
        above.sort_by_key(|(way, _)| std::cmp::Reverse(way.len()));
        rules.extend(above.into_iter().map(|(way, bytes)| (way, Patterns::from_lines(&decode(&bytes)))));
        rules.retain(|(_, patterns)| !patterns.is_empty());
        rules
    }

    fn decide(&self, path: &str, is_folder: bool) -> Option<bool> {
        let rules = self.rules.get_or_init(|| self.load());
        rules.iter().rev().find_map(|(way, rules)| rules.get(&path::join(way, path), is_folder).copied())
    }
}

/// The rules in force in one folder.
pub enum Ignores<'a> {
    Root(&'a Inherited<'a>),
    Folder { outer: &'a Ignores<'a>, path: &'a str, files: Vec<PathBuf>, rules: OnceCell<Patterns<bool>> },
}

impl<'a> Ignores<'a> {
    /// These rules, under those of the ignore `files` in the folder at `path`.
    pub fn within(&'a self, path: &'a str, files: Vec<PathBuf>) -> Self {
        Self::Folder { outer: self, path, files, rules: OnceCell::new() }
    }

    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        match self {
            Self::Root(inherited) => inherited.decide(path, is_folder).unwrap_or(false),
            Self::Folder { outer, path: folder, files, rules } => path::below(path, folder)
                .and_then(|rest| rules.get_or_init(|| read(files)).get(rest, is_folder).copied())
                .unwrap_or_else(|| outer.ignores(path, is_folder)),
        }
    }
}

/// Like git, this reads no ignore file through a symbolic link.
fn read(files: &[PathBuf]) -> Patterns<bool> {
    let is_plain =
        |file: &Path| file.symlink_metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_BYTES);
    let texts: Vec<_> =
        files.iter().filter(|file| is_plain(file)).filter_map(|file| read_text(file).ok()).collect();
    Patterns::from_lines(&texts.join("\n"))
}
