//! The tables of a report on a change.

use super::names::{file_name, reason, role};
use crate::change::{Amount, Change, FileChange, Status};
use crate::count::{Language, Role};
use crate::listing::more;
use crate::report::number::rough;
use crate::report::{Cell, Table};
use std::cmp::Reverse;

/// The files that a report lists, unless it is asked for all.
const MOST_FILES: usize = 12;
const LINES: [&str; 3] = ["Added", "Modified", "Deleted"];

fn cells(labels: impl IntoIterator<Item = String>, lines: Amount) -> Vec<Cell> {
    labels
        .into_iter()
        .map(Cell::from)
        .chain([lines.added, lines.modified, lines.deleted].map(Cell::from))
        .collect()
}

pub fn languages(change: &Change) -> Table {
    let rows = change.languages.iter().filter(|group| group.lines.changed() > 0).map(|group| {
        let mut row = cells([group.language.name().into(), role(group.role).into()], group.lines);
        row.push(if group.role == Role::Production {
            Cell::number(group.function_points.total, rough)
        } else {
            Cell::default()
        });
        row
    });
    Table::new(["Language", "Role"].into_iter().chain(LINES).chain(["Points"]), rows)
}

/// The files that cost something, the largest first.
pub fn files(change: &Change, every_file: bool) -> Table {
    let mut files: Vec<_> = change.files.iter().filter(|file| file.free.is_none()).collect();
    files.sort_by_key(|file| (file.status == Status::Deleted, Reverse(file.lines.changed())));
    let (shown, rest) = files.split_at(if every_file { files.len() } else { files.len().min(MOST_FILES) });
    let label = |file: &FileChange| match file.status {
        Status::Added => file_name(file) + " (new)",
        Status::Deleted => file_name(file) + " (deleted)",
        Status::Modified | Status::Renamed => file_name(file),
    };
    let rows = shown.iter().map(|file| cells([label(file), file.role.map_or("", role).into()], file.lines));
    let mut table = Table::new(["File", "Role"].into_iter().chain(LINES), rows);
    if !rest.is_empty() {
        let mut sum = Amount::default();
        rest.iter().for_each(|file| sum += file.lines);
        table.total = Some(cells([more(rest.len()), String::new()], sum));
    }
    table
}

/// Every file, for a spreadsheet.
pub fn rows(change: &Change) -> Table {
    let rows = change.files.iter().map(|file| {
        let labels = [
            file.path.as_str(),
            file.from.as_deref().unwrap_or_default(),
            file.language.map_or("", Language::name),
            file.role.map_or("", Role::name),
            file.free.map_or("", reason),
        ];
        let mut row = cells(labels.map(String::from), file.lines);
        row.extend([file.lines.moved.into(), Cell::number(file.function_points.total, rough)]);
        row
    });
    Table::new(
        [
            "path",
            "from",
            "language",
            "role",
            "free",
            "added",
            "modified",
            "deleted",
            "moved",
            "function_points",
        ],
        rows,
    )
}
