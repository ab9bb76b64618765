//! Counting the lines of listed repositories.

use super::table::{Listed, Selection};
use super::{Origin, Project};
use crate::count::{Counter, Language, Role, scan};
use crate::progress::{Progress, Silent};
use crate::remote::{Fetcher, Location};
use crate::settings::Settings;
use crate::source::Source;
use crate::{Error, Result};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::Path;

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

/// Counts each project that has no lines yet. Relative paths start from `folder`.
pub fn measure(listed: Vec<Listed>, folder: &Path, fetcher: &Fetcher, progress: &dyn Progress) -> Measured {
    let (given, pending): (Vec<_>, Vec<_>) =
        listed.into_iter().partition(|item| !item.project.lines.is_empty());
    progress.start("Counting repositories", pending.len() as u64);
    // The folders of one repository take turns, so that it is cloned once.
    let mut repositories: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for item in pending {
        repositories
            .entry(item.project.origin.clone().map(|origin| origin.repository))
            .or_default()
            .push(item);
    }
    let count_all = |items: Vec<Listed>| {
        let mut measured = Measured::default();
        for Listed { mut project, selection } in items {
            let counted = count(&mut project, &selection, folder, fetcher);
            let name = &project.name;
            match counted {
                Ok(unread) => {
                    measured
                        .problems
                        .extend(unread.iter().map(|file| format!("{name}: could not read {file}")));
                    measured.projects.push(project);
                }
                Err(cause) => measured.problems.push(format!("{name} is left out: {cause}")),
            }
            progress.advance(1);
        }
        measured
    };
    let mut all =
        Measured { projects: given.into_iter().map(|item| item.project).collect(), ..Measured::default() };
    for part in repositories.into_par_iter().map(|(_, items)| count_all(items)).collect::<Vec<_>>() {
        all.projects.extend(part.projects);
        all.problems.extend(part.problems);
    }
    all.projects.sort_by(|one, other| one.name.cmp(&other.name));
    all
}

/// Fills in the lines of `project`, and returns the files that could not be read.
fn count(
    project: &mut Project,
    selection: &Selection,
    base: &Path,
    fetcher: &Fetcher,
) -> Result<Vec<String>> {
    let Origin { repository, commit, folder } = project.origin.clone().unwrap_or_default();
    let source = fetcher.open(&Location::parse(&repository, base), commit.as_deref())?.within(&folder)?;
    let unread = match selection {
        Selection::Except(paths) => production(&source, paths, &mut project.lines)?,
        Selection::Only(files, language) => {
            let lines = files.iter().map(|path| logical(&source, path, *language)).sum::<Result<_>>()?;
            project.lines.insert(*language, lines);
            Vec::new()
        }
    };
    project.lines.retain(|_, lines| *lines > 0);
    if project.lines.is_empty() {
        Err(Error::Invalid("it has no production code".into()))
    } else {
        Ok(unread)
    }
}

/// Counts as an estimate would, with the project's own settings.
fn production(
    source: &Source,
    exclude: &[String],
    lines: &mut BTreeMap<Language, u64>,
) -> Result<Vec<String>> {
    let mut options = Settings::load(source)?.count_options();
    options.exclude.extend_from_slice(exclude);
    let count = Counter::new(&options).count(source, &Silent)?;
    let regions = count.files.iter().flat_map(|file| &file.regions);
    for region in regions.filter(|region| region.role == Role::Production) {
        *lines.entry(region.language).or_default() += region.lines.logical;
    }
    Ok(count.problems.iter().map(|problem| format!("{}: {}", problem.path, problem.cause)).collect())
}

/// The logical lines of one file, without its inline tests.
fn logical(source: &Source, path: &str, language: Language) -> Result<u64> {
    let bytes = source.read(path)?.ok_or_else(|| Error::Invalid(format!("it has no file `{path}`")))?;
    let text = scan::text(&bytes).ok_or_else(|| Error::Invalid(format!("`{path}` is not text")))?;
    Ok(scan::scan(language, &text)
        .parts
        .iter()
        .filter(|part| !part.test)
        .map(|part| part.lines.logical)
        .sum())
}
