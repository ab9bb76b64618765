//! Reading projects from a table: a row per project and language, or a row per repository.

use super::{Origin, Project};
use crate::Result;
use crate::count::Language;
use crate::table::{Meaning, PROJECT, Picker, REPOSITORY, REVISION, Sheet};
use std::collections::BTreeMap;

const LINES: &[&str] =
    &["lines", "logical lines", "logical", "lloc", "sloc", "loc", "lines of code", "statements"];
const POINTS: &[&str] = &["function points", "ufp", "unadjusted function points", "fp", "fps", "points"];
const LANGUAGE: &[&str] = &["language", "lang", "programming language", "primary language"];

/// Far past any project, and small enough that no sum overflows.
const LARGEST: f64 = 1e12;

/// A project as a table gives it. If it has no lines yet, it has an origin to count them in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Listed {
    /// What the table says.
    pub project: Project,
    /// Which of the origin's files to count.
    pub selection: Selection,
}

/// Which files of a repository count.
#[derive(Debug, Clone, PartialEq)]
pub enum Selection {
    /// The production code, less these paths in gitignore syntax.
    Except(Vec<String>),
    /// Exactly these files, all in one language.
    Only(Vec<String>, Language),
}

impl Default for Selection {
    fn default() -> Self {
        Self::Except(Vec::new())
    }
}

/// The projects of `sheet`, with any doubt about them. Rows of one project, repository or folder are merged.
pub fn read(sheet: &Sheet) -> Result<(Vec<Listed>, Option<String>)> {
    let columns = Columns::find(sheet)?;
    // Each project with its first row.
    let mut projects: BTreeMap<String, (usize, Listed)> = BTreeMap::new();
    for row in 0..sheet.rows.len() {
        let listed = columns.listed(row)?;
        let key = columns.key(row, &listed.project);
        match projects.get_mut(&key) {
            Some((first, earlier)) => columns.merge(&mut earlier.project, *first, listed.project, row)?,
            None => drop(projects.insert(key, (row, listed))),
        }
    }
    let checked = |(row, listed): (usize, Listed)| match &listed.project {
        Project { function_points: None, specification: None, .. } => {
            Err(sheet.error_at(row, columns.points_column, "the value is missing"))
        }
        Project { lines, .. } if !lines.is_empty() && lines.values().all(|&lines| lines == 0) => {
            Err(columns.error(row, "the project has no lines"))
        }
        _ => Ok(listed),
    };
    let doubt = split_project(projects.values());
    Ok((projects.into_values().map(checked).collect::<Result<_>>()?, doubt))
}

/// Neighbouring rows with the same points in different languages may be one project whose name is
/// missing or misspelt, and its points would then count twice.
fn split_project<'a>(projects: impl Iterator<Item = &'a (usize, Listed)>) -> Option<String> {
    let typed = |project: &Project| project.specification.is_none() && project.origin.is_none();
    let by_row: BTreeMap<_, _> = projects.map(|(row, listed)| (row, &listed.project)).collect();
    let (one, other) = by_row.values().zip(by_row.values().skip(1)).find(|(one, other)| {
        let apart = one.lines.keys().all(|language| !other.lines.contains_key(language));
        typed(one) && typed(other) && apart && one.function_points == other.function_points
    })?;
    Some(format!(
        "`{}` and `{}` have the same function points and were read as two projects: \
         if they are one, give their rows the same name in a `project` column",
        one.name, other.name
    ))
}

struct Columns<'a> {
    sheet: &'a Sheet,
    points_column: usize,
    points: Vec<Option<f64>>,
    lines: Vec<Option<f64>>,
    language: Option<usize>,
    project: Option<usize>,
    specification: Option<usize>,
    owner: Option<usize>,
    repository: Option<usize>,
    commit: Option<usize>,
    folder: Option<usize>,
    exclude: Option<usize>,
    files: Option<usize>,
}

impl<'a> Columns<'a> {
    fn find(sheet: &'a Sheet) -> Result<Self> {
        let mut columns = Picker::new(sheet);
        let points_column = columns
            .take_or(POINTS, Some(Meaning::FunctionPoints))
            .map_or_else(|| sheet.require(POINTS), Ok)?;
        // A location is an office, where the lines are given.
        let repository = sheet.find(&REPOSITORY[..REPOSITORY.len() - 1]);
        let lines = match columns.take_or(LINES, Some(Meaning::LinesOfCode)) {
            None if repository.is_some() => vec![None; sheet.rows.len()],
            found => numbers(&columns, found.map_or_else(|| sheet.require(LINES), Ok)?, true)?,
        };
        Ok(Self {
            sheet,
            points_column,
            points: numbers(&columns, points_column, false)?,
            language: match lines.iter().any(Option::is_some) {
                true => Some(sheet.require(LANGUAGE)?),
                false => sheet.find(LANGUAGE),
            },
            lines,
            project: sheet.find(&["project"]).or(sheet.find(PROJECT)),
            specification: sheet.find(&["specification", "spec"]),
            owner: sheet.find(&["owner"]),
            repository,
            commit: sheet.find(REVISION),
            folder: sheet.find(&["folder", "subpath"]),
            exclude: sheet.find(&["exclude"]),
            files: sheet.find(&["files to count"]),
        })
    }

    fn text(&self, row: usize, column: Option<usize>) -> Option<String> {
        self.sheet.rows[row].get(column?).map(str::to_owned)
    }

    /// What the rows of one project share. A typed name may differ in case and spacing; a path may not.
    fn key(&self, row: usize, project: &Project) -> String {
        let typed = self.words(row, self.project).join(" ").to_lowercase();
        if typed.is_empty() { project.name.clone() } else { typed }
    }

    fn words(&self, row: usize, column: Option<usize>) -> Vec<String> {
        self.text(row, column).unwrap_or_default().split_whitespace().map(str::to_owned).collect()
    }

    fn error(&self, row: usize, message: impl std::fmt::Display) -> crate::Error {
        self.sheet.error(format!("row {}: {message}", self.sheet.rows[row].number))
    }

    fn language(&self, row: usize) -> Result<Language> {
        let name = self.text(row, self.language).ok_or_else(|| self.error(row, "the language is missing"))?;
        name.parse().map_err(|cause| self.error(row, cause))
    }

    fn listed(&self, row: usize) -> Result<Listed> {
        let origin =
            self.repository.and_then(|column| self.sheet.rows[row].address(column)).map(|repository| {
                Origin {
                    repository,
                    commit: self.text(row, self.commit),
                    folder: self.text(row, self.folder).unwrap_or_default(),
                }
            });
        let (mut lines, mut selection) = (BTreeMap::new(), Selection::default());
        match (self.lines[row], self.words(row, self.files)) {
            (Some(given), _) => drop(lines.insert(self.language(row)?, given.round() as u64)),
            _ if origin.is_none() => return Err(self.error(row, "it gives neither lines nor a repository")),
            (None, files) if files.is_empty() => selection = Selection::Except(self.words(row, self.exclude)),
            (None, files) => selection = Selection::Only(files, self.language(row)?),
        }
        let name = self.text(row, self.project).or_else(|| origin.as_ref().map(Origin::name));
        let project = Project {
            name: name.unwrap_or_else(|| format!("row {}", self.sheet.rows[row].number)),
            specification: self.text(row, self.specification),
            owner: self.text(row, self.owner),
            function_points: self.points[row],
            lines,
            origin,
        };
        Ok(Listed { project, selection })
    }

    /// Adds another row's language to `project`, which began at row `first`.
    fn merge(&self, project: &mut Project, first: usize, more: Project, row: usize) -> Result<()> {
        let known = format!("`{}` is also in row {}", project.name, self.sheet.rows[first].number);
        if project.lines.is_empty() || more.lines.is_empty() {
            return Err(self.error(row, format!("{known}: a project that is to be counted takes one row")));
        }
        if project.function_points.zip(more.function_points).is_some_and(|(one, other)| one != other) {
            let advice = "give the whole project's total, once or on each of its rows";
            let message = format!("{known}, with other function points: {advice}");
            return Err(self.sheet.error_at(row, self.points_column, message));
        }
        project.function_points = project.function_points.or(more.function_points);
        for (language, lines) in more.lines {
            let total = project.lines.entry(language).or_default();
            if *total == lines && lines > 0 {
                return Err(self.error(row, format!("{known}, and its {} is repeated", language.name())));
            }
            *total += lines;
        }
        Ok(())
    }
}

fn numbers(columns: &Picker, column: usize, may_be_zero: bool) -> Result<Vec<Option<f64>>> {
    let least = if may_be_zero { "0 or more" } else { "above 0" };
    let check = |(row, value): (usize, Option<f64>)| match value {
        Some(value) if !(0.0..=LARGEST).contains(&value) || value == 0.0 && !may_be_zero => {
            let fault = format!("must be {least} and at most {LARGEST:e}, not {value}");
            Err(columns.sheet.error_at(row, column, fault))
        }
        _ => Ok(value),
    };
    columns.quantities(column)?.into_iter().enumerate().map(check).collect()
}
