//! Lines per file, language and role.
//!
//! ```no_run
//! use see_estimate::count::{Options, Request, Role};
//! use see_estimate::progress::Silent;
//!
//! let request = Request { paths: vec![".".into()], ..Request::default() };
//! let report = request.run(|_| Ok(Options::default()), &Silent)?;
//! println!("{} logical lines", report.totals[&Role::Production].lines.logical);
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod content;
mod counter;
mod division;
mod language;
mod request;
pub mod role;
pub(crate) mod scan;
mod totals;
mod unread;

pub use crate::source::{LeftOut, Problem, Reason};
pub use counter::Counter;
pub use division::{By, Division, Members, NoWorkspace};
pub use language::{Kind, Language, UnknownLanguage};
pub use request::{CountReport, FileRow, LanguageRow, PartRow, Request, Sort};
pub use role::{Classifier, Role, Rule};
pub(crate) use role::{Paper, has, is_translated};
pub use scan::Lines;
pub use totals::Total;
pub use unread::Unread;

use serde::Serialize;
use std::collections::BTreeMap;

/// What a user can change about a count.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Options {
    /// Paths to leave out, in gitignore syntax.
    pub exclude: Vec<String>,
    /// Extensions or file names, and the language that each stands for.
    pub languages: BTreeMap<String, Language>,
    /// Paths in gitignore syntax, by the role that they are to have.
    pub roles: BTreeMap<Role, Vec<String>>,
}

/// The lines of one file that share a language and a role.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The language of these lines.
    pub language: Language,
    /// What they are for.
    pub role: Role,
    /// How many there are.
    pub lines: Lines,
}

/// One counted file.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FileCount {
    /// From the root of the source, with `/` between folders.
    pub path: String,
    /// The file's main language.
    pub language: Language,
    /// Whether it could be in another language too, and shows neither.
    pub is_guess: bool,
    /// The file's main role.
    pub role: Role,
    /// The rule that decided its role.
    pub rule: Rule,
    /// Its lines, by language and role.
    pub regions: Vec<Region>,
}

impl FileCount {
    /// The role of its lines in `language` that are, or are not, inline tests.
    pub(crate) fn role_of(&self, language: Language, test: bool) -> Role {
        match (self.role, language.kind()) {
            (Role::Production, _) if test => Role::Test,
            (Role::Production, Kind::Prose) if language != self.language => Role::Docs,
            (Role::Production, Kind::Data) if language != self.language => Role::Data,
            (role, _) => role,
        }
    }

    /// The lines of all its regions.
    pub fn lines(&self) -> Lines {
        let mut sum = Lines::default();
        self.regions.iter().for_each(|region| sum += region.lines);
        sum
    }

    /// Adds lines to the region of their language and role.
    fn add(&mut self, region: Region) {
        match self.regions.iter_mut().find(|old| (old.language, old.role) == (region.language, region.role)) {
            Some(old) => old.lines += region.lines,
            None => self.regions.push(region),
        }
    }

    /// Gives the whole file another role.
    fn reassign(&mut self, rule: Rule) {
        (self.role, self.rule) = (rule.role(), rule);
        for region in std::mem::take(&mut self.regions) {
            self.add(Region { role: rule.role(), ..region });
        }
    }
}

/// A counted tree.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// Sorted by path.
    pub files: Vec<FileCount>,
    /// Files that are binary or in no known language, sorted.
    pub uncounted: Vec<String>,
    /// Those of them that may be the product's source, by extension, the commonest first.
    pub unread: Vec<Unread>,
    /// Submodules, and untracked folders of installed packages or build output.
    pub left_out: Vec<LeftOut>,
    /// If there are any, the count is incomplete.
    pub problems: Vec<Problem>,
    /// What a reader should know, though the count is complete.
    pub warnings: Vec<String>,
}
