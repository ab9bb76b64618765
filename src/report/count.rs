//! The report of `count`.

use super::{Block, Cell, Document, Report, Table};
use crate::count::{Count, FileCount, Language, LeftOut, Lines, Problem, Reason, Role, Total};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// What orders the rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    /// How many files are binary, in Git LFS or in no known language.
    pub uncounted_files: u64,
    /// Folders that were not entered.
    pub left_out: Vec<LeftOut>,
    /// What could not be read. If there is any, the count is incomplete.
    pub problems: Vec<Problem>,
    #[serde(skip)]
    warnings: Vec<String>,
}

/// The lines of one language in one role.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct LanguageRow {
    /// The language.
    pub language: Language,
    /// The role.
    pub role: Role,
    /// Its files and lines.
    #[serde(flatten)]
    pub total: Total,
}

/// One file, with the lines of all its regions.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct FileRow {
    /// With `/` between folders.
    pub path: String,
    /// Its main language.
    pub language: Language,
    /// Its main role.
    pub role: Role,
    /// The rule that decided its role.
    pub rule: &'static str,
    /// Its lines.
    #[serde(flatten)]
    pub lines: Lines,
}

impl From<FileCount> for FileRow {
    fn from(file: FileCount) -> Self {
        Self {
            lines: file.lines(),
            path: file.path,
            language: file.language,
            role: file.role,
            rule: file.rule.name(),
        }
    }
}

impl CountReport {
    /// Without `sort`, files are in order of path, and languages by their code within each role.
    pub fn new(name: &str, count: Count, by_file: bool, sort: Option<Sort>) -> Self {
        let rows =
            count.totals().into_iter().map(|((role, language), total)| LanguageRow { language, role, total });
        let mut languages: Vec<_> = rows.collect();
        languages
            .sort_by_key(|row| (row.role, sort.unwrap_or(Sort::Code).key(row.total.files, row.total.lines)));
        let totals = count.by_role();
        let files = by_file.then(|| {
            let mut files: Vec<_> = count.files.into_iter().map(FileRow::from).collect();
            files.sort_by_key(|file| sort.unwrap_or(Sort::Name).key(1, file.lines));
            files
        });
        let Count { uncounted, left_out, problems, warnings, .. } = count;
        let uncounted_files = uncounted.len() as u64;
        Self {
            name: name.to_owned(),
            totals,
            languages,
            files,
            uncounted_files,
            left_out,
            problems,
            warnings,
        }
    }

    /// The files if they were asked for, and else the languages.
    fn detail(&self) -> Table {
        let Some(files) = &self.files else {
            let row = |row: &LanguageRow| {
                cells(&[row.language.name(), row.role.name()], Some(row.total.files), row.total.lines)
            };
            return table(&["Language", "Role", "Files"], self.languages.iter().map(row));
        };
        let row = |file: &FileRow| {
            cells(&[&file.path, file.language.name(), file.role.name(), file.rule], None, file.lines)
        };
        table(&["Path", "Language", "Role", "Rule"], files.iter().map(row))
    }

    fn roles(&self) -> Table {
        let present = || self.totals.iter().filter(|(_, total)| **total != Total::default());
        let row = |name: &str, total: Total| cells(&[name], Some(total.files), total.lines);
        let mut all = Total::default();
        present().for_each(|(_, total)| all += *total);
        let rows = present().map(|(role, total)| row(role.name(), *total));
        Table { total: Some(row("Total", all)), ..table(&["Role", "Files"], rows) }
    }

    /// What has no row, in a sentence each.
    fn omissions(&self) -> Vec<String> {
        let files = super::number::counted(super::number::whole(self.uncounted_files as f64), "file");
        let uncounted = (self.uncounted_files > 0)
            .then(|| format!("{files}: binary, in Git LFS or in no known language"));
        let folders = self.left_out.iter().map(|folder| match folder.reason {
            Reason::Submodule => format!("{}: a submodule or nested repository", folder.path),
            Reason::Installed => format!("{}: installed packages or build output", folder.path),
        });
        uncounted.into_iter().chain(folders).collect()
    }
}

impl Report for CountReport {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Lines in {}", self.name));
        if self.languages.is_empty() {
            document.push(Block::Text("No source files were found, or none that the filters keep.".into()));
        } else {
            document.blocks.extend([self.detail(), self.roles()].map(Block::Table));
        }
        let omissions = self.omissions();
        if !omissions.is_empty() {
            document.blocks.extend([Block::Heading("Not counted".into()), Block::List(omissions)]);
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        let table = self.detail();
        Some(Table { header: table.header.iter().map(|name| name.to_lowercase()).collect(), ..table })
    }

    fn warnings(&self) -> Vec<String> {
        let problems = super::listing::uncounted(&self.problems);
        self.warnings.iter().cloned().chain(problems).collect()
    }
}

fn table(labels: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Table {
    Table::new(labels.iter().copied().chain(["Code", "Comments", "Blanks", "Logical"]), rows)
}

fn cells(labels: &[&str], files: Option<u64>, lines: Lines) -> Vec<Cell> {
    let numbers = files.into_iter().chain([lines.code, lines.comments, lines.blanks, lines.logical]);
    labels.iter().map(|&label| label.into()).chain(numbers.map(Cell::from)).collect()
}
