//! What ratios are trained on: a table with a row per project and language, or a row per repository to count.

use crate::count::{Counter, Language, Role, scan};
use crate::progress::{Progress, Silent};
use crate::remote::{Address, Fetcher, Location};
use crate::settings::Settings;
use crate::table::{Meaning, PROJECT, Picker, REPOSITORY, REVISION, Sheet};
use crate::{Error, Result};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::Path;

/// One piece of software.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Project {
    /// What messages call it.
    pub name: String,
    /// Projects with one specification do the same job, so they differ only in how they are written.
    pub specification: Option<String>,
    /// Projects with one owner are held out together.
    pub owner: Option<String>,
    /// Unadjusted. Without them, a project only compares languages within its specification.
    pub function_points: Option<f64>,
    /// Logical lines of production code.
    pub lines: BTreeMap<Language, u64>,
    /// Where the lines were counted.
    pub origin: Option<Origin>,
}

/// A place in a repository.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Origin {
    /// A path, a URL, or `owner/name` on GitHub.
    pub repository: Address,
    /// The revision, if not the newest.
    pub commit: Option<String>,
    /// The folder inside the repository, or `""` for all of it.
    pub folder: String,
    /// Paths to leave out of the production code, in gitignore syntax.
    exclude: Vec<String>,
    /// Or else exactly the files to count, all in one language.
    files: Option<(Vec<String>, Language)>,
}

impl Origin {
    /// The repository and folder, with the start of the commit.
    pub fn name(&self) -> String {
        let folder = if self.folder.is_empty() { String::new() } else { format!("/{}", self.folder) };
        let commit = self.commit.as_ref().map(|commit| format!("@{commit:.12}")).unwrap_or_default();
        format!("{}{folder}{commit}", self.repository)
    }
}

impl Project {
    /// Its specification, or else its own name.
    pub(super) fn job(&self) -> &str {
        self.specification.as_deref().unwrap_or(&self.name)
    }

    /// Its owner, or else its own name.
    pub(super) fn team(&self) -> &str {
        self.owner.as_deref().unwrap_or(&self.name)
    }
}

/// Time is linear in projects, and cross-validation trains some 500 times.
const MOST_PROJECTS: usize = 20_000;

/// A table's projects, each with its lines.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Measured {
    /// Sorted by name.
    pub projects: Vec<Project>,
    /// Repositories that were left out, and files that could not be read, as sentences.
    pub problems: Vec<String>,
    /// What a reader should know, though nothing is missing.
    pub notes: Vec<String>,
}

/// The finished projects of a table, with the lines of any repositories that it names counted.
pub fn read(mut sheet: Sheet, fetcher: &Fetcher, progress: &dyn Progress) -> Result<Measured> {
    sheet.skip_continued();
    sheet.skip_unfinished(|_| false)?;
    let (mut projects, doubt) = listed(&sheet)?;
    if projects.len() > MOST_PROJECTS {
        return Err(sheet.error(format!("it has {} projects; the limit is {MOST_PROJECTS}", projects.len())));
    }
    // The folders of one repository take turns, so that it is cloned once.
    let mut pending: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for project in projects.iter_mut().filter(|project| project.lines.is_empty()) {
        pending.entry(project.origin.clone().map(|origin| origin.repository)).or_default().push(project);
    }
    progress.start("Counting repositories", pending.values().map(Vec::len).sum::<usize>() as u64);
    let count = |project: &mut Project| {
        let counted = project.count(sheet.path.parent().unwrap_or(Path::new(".")), fetcher);
        progress.advance(1);
        counted.unwrap_or_else(|cause| vec![format!("{} is left out: {cause}", project.name)])
    };
    let problems: Vec<_> =
        pending.into_par_iter().flat_map_iter(|(_, it)| it.into_iter().flat_map(&count)).collect();
    projects.retain(|project| !project.lines.is_empty());
    projects.sort_by(|one, other| one.name.cmp(&other.name));
    if projects.is_empty() {
        return Err(sheet.error(format!("no project could be counted:\n{}", problems.join("\n"))));
    }
    Ok(Measured { projects, problems, notes: sheet.notes.into_iter().chain(doubt).collect() })
}

impl Project {
    /// Fills in its lines as an estimate would count them, and returns its problems. Paths start from `base`.
    fn count(&mut self, base: &Path, fetcher: &Fetcher) -> Result<Vec<String>> {
        let Origin { repository, commit, folder, exclude, files } = self.origin.clone().unwrap_or_default();
        let source = fetcher.open(&Location::parse(&repository, base), commit.as_deref())?.within(&folder)?;
        let (name, mut problems) = (&self.name, Vec::new());
        if let Some((paths, language)) = files {
            let logical = |path: &String| {
                let bytes =
                    source.read(path)?.ok_or_else(|| Error::file(path.as_ref(), "there is no such file"))?;
                let text = scan::text(&bytes).ok_or_else(|| Error::file(path.as_ref(), "it is not text"))?;
                Ok(scan::scan(language, &text)
                    .parts
                    .iter()
                    .filter(|it| !it.test)
                    .map(|it| it.lines.logical)
                    .sum::<u64>())
            };
            let lines = paths.iter().map(logical).sum::<Result<u64>>()?;
            self.lines.extend((lines > 0).then_some((language, lines)));
        } else {
            let mut options = Settings::load(&source)?.count_options();
            options.exclude.extend(exclude);
            let count = Counter::new(&options).count(&source, &Silent)?;
            self.lines = count.logical(Role::Production);
            problems.extend(
                count.problems.iter().map(|it| format!("{name}: could not read {}: {}", it.path, it.cause)),
            );
        }
        Ok(if self.lines.is_empty() {
            vec![format!("{name} is left out: it has no production code")]
        } else {
            problems
        })
    }
}

const LINES: &[&str] =
    &["lines", "logical lines", "logical", "lloc", "sloc", "loc", "lines of code", "statements"];
const POINTS: &[&str] = &["function points", "ufp", "unadjusted function points", "fp", "fps", "points"];
const LANGUAGE: &[&str] = &["language", "lang", "programming language", "primary language"];

/// Far past any project, and small enough that no sum overflows.
const LARGEST: f64 = 1e12;

/// The projects of `sheet`, with any doubt about them. Rows of one project, repository or folder are merged.
fn listed(sheet: &Sheet) -> Result<(Vec<Project>, Option<String>)> {
    let columns = Columns::find(sheet)?;
    // Each project with its first row.
    let mut projects: BTreeMap<String, (usize, Project)> = BTreeMap::new();
    for row in 0..sheet.rows.len() {
        let project = columns.project(row)?;
        // A typed name may differ in case and spacing; a path may not.
        let typed = columns.words(row, columns.project).join(" ").to_lowercase();
        let key = if typed.is_empty() { project.name.clone() } else { typed };
        match projects.get_mut(&key) {
            Some((first, earlier)) => columns.merge(earlier, *first, project, row)?,
            None => drop(projects.insert(key, (row, project))),
        }
    }
    let checked = |(row, project): (usize, Project)| match &project {
        Project { function_points: None, specification: None, .. } => {
            Err(sheet.error_at(row, columns.points_column, "the value is missing"))
        }
        Project { lines, .. } if !lines.is_empty() && lines.values().all(|&lines| lines == 0) => {
            Err(columns.error(row, "the project has no lines"))
        }
        _ => Ok(project),
    };
    let doubt = split_project(projects.values());
    Ok((projects.into_values().map(checked).collect::<Result<_>>()?, doubt))
}

/// Neighbouring rows with the same points in different languages may be one project whose name is
/// missing or misspelt, and its points would then count twice.
fn split_project<'a>(projects: impl Iterator<Item = &'a (usize, Project)>) -> Option<String> {
    let typed = |project: &Project| project.specification.is_none() && project.origin.is_none();
    let by_row: BTreeMap<_, _> = projects.map(|(row, project)| (row, project)).collect();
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

    /// If it has no lines yet, it has an origin to count them in.
    fn project(&self, row: usize) -> Result<Project> {
        let lines = self.lines[row]
            .map(|lines| self.language(row).map(|it| (it, lines.round() as u64)))
            .transpose()?;
        let files = Some(self.words(row, self.files)).filter(|files| !files.is_empty());
        let origin = match self.repository.and_then(|column| self.sheet.rows[row].address(column)) {
            None if lines.is_none() => return Err(self.error(row, "it gives neither lines nor a repository")),
            None => None,
            Some(repository) => Some(Origin {
                repository,
                commit: self.text(row, self.commit),
                folder: self.text(row, self.folder).unwrap_or_default(),
                exclude: self.words(row, self.exclude),
                files: files.map(|files| self.language(row).map(|it| (files, it))).transpose()?,
            }),
        };
        let name = self.text(row, self.project).or_else(|| origin.as_ref().map(Origin::name));
        Ok(Project {
            name: name.unwrap_or_else(|| format!("row {}", self.sheet.rows[row].number)),
            specification: self.text(row, self.specification),
            owner: self.text(row, self.owner),
            function_points: self.points[row],
            lines: lines.into_iter().collect(),
            origin,
        })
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
