//! Counting as a use case: several paths in, and filtered, sorted rows out.

use super::{
    By, Count, Counter, Division, FileCount, Language, LeftOut, Lines, Options, Problem, Region, Role, Rule,
    Total,
};
use crate::Result;
use crate::progress::Progress;
use crate::source::{Source, path};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// What to count, and which rows to give.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// Folders, files or bare repositories.
    pub paths: Vec<PathBuf>,
    /// A commit, branch or tag to read in place of the work tree.
    pub revision: Option<String>,
    /// Only these languages. Empty means all.
    pub languages: Vec<Language>,
    /// Only these roles. Empty means all.
    pub roles: Vec<Role>,
    /// Whether to give a row for each file too.
    pub by_file: bool,
    /// Also give rows for each directory or member.
    pub by: Option<By>,
    /// The levels of directories that have rows. One, if not given.
    pub depth: Option<NonZeroUsize>,
    /// Whether to count the submodules and nested repositories that are checked out.
    pub submodules: bool,
    /// Without it, files are in order of path, and languages by their code within each role.
    pub sort: Option<Sort>,
}

/// What orders the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Sort {
    /// The path or language, from A to Z
    #[cfg_attr(feature = "cli", value(alias = "path", alias = "language"))]
    Name,
    /// Files, most first
    Files,
    /// All lines, most first
    Lines,
    /// Lines of code, most first
    Code,
    /// Lines of comments, most first
    Comments,
    /// Blank lines, most first
    Blanks,
    /// Logical lines, most first
    Logical,
}

impl Sort {
    fn key(self, files: u64, lines: Lines) -> Reverse<u64> {
        Reverse(match self {
            Self::Name => 0,
            Self::Files => files,
            Self::Lines => lines.code + lines.comments + lines.blanks,
            Self::Code => lines.code,
            Self::Comments => lines.comments,
            Self::Blanks => lines.blanks,
            Self::Logical => lines.logical,
        })
    }
}

/// Lines by role and language, and by file if asked.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct CountReport {
    /// What was counted.
    pub name: String,
    /// Every role, those with nothing included.
    pub totals: BTreeMap<Role, Total>,
    /// A row for each role and language that occur together.
    pub languages: Vec<LanguageRow>,
    /// Each file, with `--by-file`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<Vec<FileRow>>,
    /// A row for each directory or member and role, with `--by`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<PartRow>>,
    /// How many files are binary, in Git LFS or in no known language.
    pub uncounted_files: u64,
    /// Folders that were not entered.
    pub left_out: Vec<LeftOut>,
    /// What could not be read. If there is any, the count is incomplete.
    pub problems: Vec<Problem>,
    /// What a reader should know, though the count is complete.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// The lines of one language in one role.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct LanguageRow {
    /// The language.
    pub language: Language,
    /// Whether the language's syntax is unknown, so that every line which is not blank counts as code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rough: bool,
    /// The role.
    pub role: Role,
    /// Its files and lines.
    #[serde(flatten)]
    pub total: Total,
}

/// The lines of one directory or member in one role.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct PartRow {
    /// The member's name or the directory's path; `(no member)` or `(top level)` for the rest.
    pub name: String,
    /// Its folder, which is `.` for the top. Null for the files of no member.
    pub path: Option<String>,
    /// The role.
    pub role: Role,
    /// Its files and lines.
    #[serde(flatten)]
    pub total: Total,
}

/// One file, with the lines of all its regions.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct FileRow {
    /// With `/` between folders.
    pub path: String,
    /// Its main language.
    pub language: Language,
    /// Whether the language's syntax is unknown, so that every line which is not blank counts as code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rough: bool,
    /// Whether it could be in another language too, and shows neither.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guessed: bool,
    /// Its main role.
    pub role: Role,
    /// The rule that decided its role.
    pub rule: &'static str,
    /// Its lines.
    #[serde(flatten)]
    pub lines: Lines,
}

impl Request {
    /// Counts the paths. They may lie in several projects, and `options` gives those of each.
    pub fn run(
        &self,
        options: impl Fn(&Source) -> Result<Options>,
        progress: &dyn Progress,
    ) -> Result<CountReport> {
        let sources = Source::open_all(&self.paths, self.revision.as_deref())?;
        let (mut count, mut parts) = (Count::default(), Vec::new());
        for (root, source) in &sources {
            // Paths are from the root of a single path, and as they were written among several.
            let root = if self.paths.len() == 1 { "" } else { root };
            let counter = if self.submodules { Counter::with_submodules } else { Counter::new };
            let mut one = counter(&options(source)?).count(source, progress)?;
            one.files.retain_mut(|file| self.filter(file));
            if let Some(by) = self.by {
                parts.extend(part_rows(&one, &Division::new(by, self.depth, source)?, root));
            }
            count.absorb(root, one);
        }
        parts.sort_by_key(|row| {
            (row.role, self.sort.unwrap_or(Sort::Code).key(row.total.files, row.total.lines))
        });
        let row = |((role, language), total): ((_, Language), _)| LanguageRow {
            language,
            rough: language.is_rough(),
            role,
            total,
        };
        let mut languages: Vec<_> = count.totals().into_iter().map(row).collect();
        languages.sort_by_key(|row| {
            (row.role, self.sort.unwrap_or(Sort::Code).key(row.total.files, row.total.lines))
        });
        Ok(CountReport {
            name: sources.iter().map(|(_, source)| source.name()).collect::<Vec<_>>().join(", "),
            totals: count.by_role(),
            languages,
            files: self.by_file.then(|| self.file_rows(count.files)),
            parts: self.by.map(|_| parts),
            uncounted_files: count.uncounted.len() as u64,
            left_out: count.left_out,
            problems: count.problems,
            warnings: count.warnings,
        })
    }

    /// Drops the regions that are not asked for, and says whether the file stays.
    fn filter(&self, file: &mut FileCount) -> bool {
        let is_wanted = |language, role| {
            (self.languages.is_empty() || self.languages.contains(&language))
                && (self.roles.is_empty() || self.roles.contains(&role))
        };
        file.regions.retain(|region| is_wanted(region.language, region.role));
        if is_wanted(file.language, file.role) {
            return true;
        }
        let Some(&Region { language, role, .. }) = file.regions.first() else { return false };
        if role != file.role {
            file.rule = Rule::Part(role);
        }
        (file.language, file.role) = (language, role);
        true
    }

    fn file_rows(&self, files: Vec<FileCount>) -> Vec<FileRow> {
        let row = |file: FileCount| FileRow {
            lines: file.lines(),
            path: file.path,
            language: file.language,
            rough: file.language.is_rough(),
            guessed: file.is_guess,
            role: file.role,
            rule: file.rule.name(),
        };
        let mut rows: Vec<_> = files.into_iter().map(row).collect();
        rows.sort_by_key(|row| self.sort.unwrap_or(Sort::Name).key(1, row.lines));
        rows
    }
}

/// The totals of each part and role, in order of folder. Folders get `root` in front.
fn part_rows(count: &Count, division: &Division, root: &str) -> Vec<PartRow> {
    let mut totals = BTreeMap::<_, Total>::new();
    for file in &count.files {
        let folder = division.folder_of(&file.path);
        totals.entry((folder, file.role)).or_default().files += 1;
        file.regions
            .iter()
            .for_each(|region| totals.entry((folder, region.role)).or_default().lines += region.lines);
    }
    let row = |((folder, role), total): ((Option<&str>, _), _)| {
        let path = folder
            .map(|folder| path::join(root.trim_end_matches('/'), folder).trim_end_matches('/').to_owned());
        let name = division.name(if division.by() == By::Member { folder } else { path.as_deref() });
        PartRow { name, path: path.map(|path| if path.is_empty() { ".".into() } else { path }), role, total }
    };
    totals.into_iter().map(row).collect()
}
