//! Ignore files, from the user's own down to those of one folder.

use super::{Source, path, patterns::Patterns};
use crate::Result;
use crate::files::{self, MAX_RULES_BYTES, decode};
use std::sync::{Mutex, OnceLock, PoisonError};

/// The files that hold ignore rules. A later one overrides an earlier.
pub const FILES: [&str; 2] = [".gitignore", ".ignore"];

/// The rules in force in one folder.
pub struct Ignores<'a> {
    source: &'a Source,
    /// Names the ignore files that were needed and could not be read.
    warnings: &'a Mutex<Vec<String>>,
    /// A folder of the source, and the rules around it. `None` for the rules that reach the source from outside.
    inside: Option<(&'a str, &'a Ignores<'a>)>,
    /// Each with its folder from the top, innermost first. Loaded on first use, which never comes in a clean checkout.
    rules: OnceLock<Vec<(String, Patterns<bool>)>>,
}

impl<'a> Ignores<'a> {
    pub fn above_root(source: &'a Source, warnings: &'a Mutex<Vec<String>>) -> Self {
        Self { source, warnings, inside: None, rules: OnceLock::new() }
    }

    /// These rules, under those of the ignore files in `folder`.
    pub fn within(&'a self, folder: &'a str) -> Self {
        Self { inside: Some((folder, self)), rules: OnceLock::new(), ..*self }
    }

    pub fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let path = path::join(&self.source.prefix, path);
        std::iter::successors(Some(self), |level| Some(level.inside?.1))
            .flat_map(|level| level.rules.get_or_init(|| level.load()))
            .find_map(|(folder, rules)| rules.get(path::below(&path, folder)?, is_folder).copied())
            .unwrap_or(false)
    }

    fn load(&self) -> Vec<(String, Patterns<bool>)> {
        let rules_in = |source: &Source, folder: &str| {
            let texts = FILES.map(|name| source.read_rules(&path::join(folder, name)));
            (path::join(&source.prefix, folder), self.patterns(texts))
        };
        if let Some((folder, _)) = self.inside {
            return vec![rules_in(self.source, folder)];
        }
        let excludes = self.source.git().map(|git| {
            let users = ignore::gitignore::gitconfig_excludes_path().filter(|file| file.is_file());
            // The repository's own must not be a link, which could lead out of it.
            let own = Some(git.repo.to_thread_local().common_dir().join("info/exclude"))
                .filter(|file| file.symlink_metadata().is_ok_and(|found| found.is_file()));
            let read = |file: std::path::PathBuf| {
                Ok(Some(decode(&files::read(&file, MAX_RULES_BYTES)?).into_owned()))
            };
            (String::new(), self.patterns(users.into_iter().chain(own).map(read)))
        });
        let top = self.source.outermost();
        path::ancestors(&self.source.prefix).map(|folder| rules_in(&top, folder)).chain(excludes).collect()
    }

    fn patterns(&self, texts: impl IntoIterator<Item = Result<Option<String>>>) -> Patterns<bool> {
        let warn = |cause: &crate::Error| {
            let warning = format!("{cause}; what it ignores is counted");
            self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
        };
        let texts: Vec<_> = texts.into_iter().filter_map(|text| text.inspect_err(warn).ok()?).collect();
        Patterns::from_lines(&texts.join("\n"))
    }
}
