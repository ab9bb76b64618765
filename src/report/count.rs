//! The report of `count`.

use super::{Block, Cell, Document, Report, Table};
use crate::count::{CountReport, FileRow, LanguageRow, Lines, PartRow, Reason, Total};

impl CountReport {
    /// The files or parts if they were asked for, and else the languages.
    fn detail(&self) -> Table {
        if let Some(parts) = &self.parts {
            let row =
                |row: &PartRow| cells(&[&row.name, row.role.name()], Some(row.total.files), row.total.lines);
            return table(&["Part", "Role", "Files"], parts.iter().map(row));
        }
        let Some(files) = &self.files else {
            let row = |row: &LanguageRow| {
                cells(&[row.language.name(), row.role.name()], Some(row.total.files), row.total.lines)
            };
            let notes = self.languages.iter().map(|row| note(row.rough, false));
            return noted(table(&["Language", "Role", "Files"], self.languages.iter().map(row)), notes);
        };
        let row = |file: &FileRow| {
            cells(&[&file.path, file.language.name(), file.role.name(), file.rule], None, file.lines)
        };
        let notes = files.iter().map(|file| note(file.rough, file.guessed));
        noted(table(&["Path", "Language", "Role", "Rule"], files.iter().map(row)), notes)
    }

    /// What the notes mean.
    fn legend(&self) -> Vec<String> {
        let rough = self.languages.iter().filter(|row| row.rough).map(|row| row.language.name());
        let rough = Vec::from_iter(std::collections::BTreeSet::from_iter(rough)).join(", ");
        let rough = (!rough.is_empty())
            .then(|| format!("rough: every line that is not blank counts as code in {rough}"));
        let guessed = self.files.iter().flatten().any(|file| file.guessed).then(|| {
            "guessed: the file shows none of its extension's languages; the `languages` setting can name one".into()
        });
        rough.into_iter().chain(guessed).collect()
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
        document.section("Notes", Block::List(self.legend()));
        document.section("Not counted", Block::List(self.omissions()));
        document
    }

    fn rows(&self) -> Option<Table> {
        let table = self.detail();
        Some(Table { header: table.header.iter().map(|name| name.to_lowercase()).collect(), ..table })
    }

    fn warnings(&self) -> Vec<String> {
        let problems = super::uncounted(&self.problems);
        self.warnings.iter().cloned().chain(problems).collect()
    }
}

fn note(rough: bool, guessed: bool) -> &'static str {
    match (rough, guessed) {
        (true, true) => "rough, guessed",
        (true, false) => "rough",
        (false, true) => "guessed",
        (false, false) => "",
    }
}

/// Adds a last column, if any row has a note.
fn noted(mut table: Table, notes: impl Iterator<Item = &'static str> + Clone) -> Table {
    if notes.clone().any(|note| !note.is_empty()) {
        table.header.push("Note".into());
        table.rows.iter_mut().zip(notes).for_each(|(row, note)| row.push(note.into()));
    }
    table
}

fn table(labels: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Table {
    Table::new(labels.iter().copied().chain(["Code", "Comments", "Blanks", "Logical"]), rows)
}

fn cells(labels: &[&str], files: Option<u64>, lines: Lines) -> Vec<Cell> {
    let numbers = files.into_iter().chain([lines.code, lines.comments, lines.blanks, lines.logical]);
    labels.iter().map(|&label| label.into()).chain(numbers.map(Cell::from)).collect()
}
