//! Ignore files, from the user's own down to those of one folder.

use super::patterns::Patterns;
use super::{Source, path};
use crate::Result;
use crate::files::{self, MAX_RULES_BYTES, decode};
use once_cell::sync::OnceCell;
use std::sync::{Mutex, PoisonError};

/// The files that hold ignore rules. A later one overrides an earlier.
pub const FILES: [&str; 2] = [".gitignore", ".ignore"];

/// The rules that reach a source from outside it, each with the way from its folder to the root.
pub struct Inherited<'a> {
    source: &'a Source,
    /// Loaded on first use, which never comes in a clean checkout.
    rules: OnceCell<Vec<(String, Patterns<bool>)>>,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Inherited<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, rules: OnceCell::new(), warnings: Mutex::default() }
    }

    /// Names the ignore files that were needed and could not be read.
    pub fn into_warnings(self) -> Vec<String> {
        let mut warnings = self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        warnings.sort();
        warnings
    }

    fn patterns(&self, texts: impl IntoIterator<Item = Result<Option<String>>>) -> Patterns<bool> {
        let warn = |cause: &crate::Error| {
            let warning = format!("{cause}; what it ignores is counted");
            self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
        };
        let texts: Vec<_> = texts.into_iter().filter_map(|text| text.inspect_err(warn).ok()?).collect();
        Patterns::from_lines(&texts.join("\n"))
    }

    fn load(&self) -> Vec<(String, Patterns<bool>)> {
        let mut rules = Vec::new();
        if let Some(git) = self.source.git() {
            let users = ignore::gitignore::gitconfig_excludes_path().filter(|file| file.is_file());
            // The repository's own must not be a link, which could lead out of it.
            let own = Some(git.repo.to_thread_local().common_dir().join("info/exclude"))
                .filter(|file| file.symlink_metadata().is_ok_and(|found| found.is_file()));
            let read = |file: &_| Ok(Some(decode(&files::read(file, MAX_RULES_BYTES)?).into_owned()));
            rules.push((
                git.prefix.clone(),
                self.patterns(users.iter().chain(&own).map(|file| read(file.as_path()))),
            ));
        }
        let (top, prefix) = (self.source.outermost(), &self.source.prefix);
        for folder in path::ancestors(prefix).rev() {
            let texts = FILES.map(|name| top.read_rules(&path::join(folder, name)));
            rules.push((path::below(prefix, folder).unwrap_or_default().to_owned(), self.patterns(texts)));
        }
        rules.retain(|(_, patterns)| !patterns.is_empty());
        rules
    }

    fn decide(&self, path: &str, is_folder: bool) -> Option<bool> {
        let rules = self.rules.get_or_init(|| self.load());
        rules.iter().rev().find_map(|(way, rules)| rules.get(&path::join(way, path), is_folder).copied())
    }
}

/// The rules in force in one folder.
pub struct Ignores<'a> {
    inherited: &'a Inherited<'a>,
    /// `None` for the rules that the root inherits.
    outer: Option<&'a Ignores<'a>>,
    folder: &'a str,
    own: OnceCell<Patterns<bool>>,
}

impl<'a> Ignores<'a> {
    pub fn above_root(inherited: &'a Inherited<'a>) -> Self {
        Self { inherited, outer: None, folder: "", own: OnceCell::new() }
    }

    /// These rules, under those of the ignore files in `folder`.
    pub fn within(&'a self, folder: &'a str) -> Self {
        Self { inherited: self.inherited, outer: Some(self), folder, own: OnceCell::new() }
    }

    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let Some(outer) = self.outer else { return self.inherited.decide(path, is_folder).unwrap_or(false) };
        let read = |name| self.inherited.source.read_rules(&path::join(self.folder, name));
        let own = self.own.get_or_init(|| self.inherited.patterns(FILES.map(read)));
        path::below(path, self.folder)
            .and_then(|rest| own.get(rest, is_folder).copied())
            .unwrap_or_else(|| outer.ignores(path, is_folder))
    }
}
