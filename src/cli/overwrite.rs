//! Refusing to write over a user's file, or to write two things to one file.

use super::{calibrate_effort, calibrate_ratios};
use crate::calibration::Calibration;
use crate::report::Table;
use crate::report::format::{csv, signature};
use crate::{Error, Result, files};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

/// The arguments that name a file to write. Any other path on the command line is taken as read.
const WRITTEN: [&str; 4] = ["output", "code_quality", "predictions", "measurements"];

/// The endings of files that, outside a project, are taken for reports whatever they hold.
const REPORTS: [&str; 6] = ["json", "md", "html", "htm", "svg", "txt"];
/// The endings of formats that a user may expect, and that would hold plain text.
const OFFICE: [&str; 5] = ["xlsx", "xls", "ods", "docx", "pdf"];

/// The folders that a command reads: those that it names, or else the current one. Any work tree is a project too.
#[derive(Debug)]
pub struct Projects(Vec<PathBuf>);

impl Projects {
    pub fn of(matches: &ArgMatches) -> Self {
        let named = paths(innermost(matches).1).map(|(_, path)| path);
        let mut folders: Vec<_> = named.filter(|path| path.is_dir()).collect();
        if folders.is_empty() {
            folders.push(Path::new("."));
        }
        Self(folders.into_iter().filter_map(|folder| folder.canonicalize().ok()).collect())
    }

    /// Whether `path` is a report's own place, where it replaces what is there as any program's output would.
    pub fn leave_free(&self, path: &Path) -> bool {
        let is_outside = |place: Result<PathBuf>| {
            let is_project =
                |folder: &Path| self.0.iter().any(|read| read == folder) || folder.join(".git").exists();
            place.is_ok_and(|place| !place.ancestors().any(is_project))
        };
        // A link that a project brings may lead anywhere.
        let mut links = path.ancestors().filter(|step| step.is_symlink());
        has_ending(path, &REPORTS)
            && is_outside(place(path))
            && links.all(|link| is_outside(folder_of(link)))
            && !(path.is_file() && files::read_text(path).is_ok_and(|old| Calibration::is_one(&old)))
    }
}

/// Writes `text` to `path`, unless a file is there that is not an earlier output of ours.
pub fn save(path: &Path, text: &str) -> Result<()> {
    if path.is_file() && !signature::may_replace(&files::read_text(path)?, text) {
        return Err(Error::file(
            path,
            "this file is not an earlier report of this kind, so it is left as it is: remove it, or name another",
        ));
    }
    files::write_atomically(path, text.as_bytes())
}

/// The same for a table, as CSV.
pub fn save_table(path: &Path, table: &Table) -> Result<()> {
    save(path, &csv::for_file(csv::render(table)?))
}

/// Refuses, before any work is done, an output that is also an input or another output, or has no folder to go in.
pub fn check(matches: &ArgMatches) -> Result<()> {
    let (command, matches) = innermost(matches);
    let (mut written, read): (Vec<_>, Vec<_>) = paths(matches).partition(|(id, _)| WRITTEN.contains(id));
    let default = match command {
        _ if matches.contains_id("output") => None,
        "effort" => Some(calibrate_effort::DEFAULT_OUTPUT),
        "ratios" => Some(calibrate_ratios::DEFAULT_OUTPUT),
        _ => None,
    };
    written.extend(default.map(|path| ("output", Path::new(path))));
    written.sort();
    // Nothing is lost in a pipe or a device.
    written.retain(|(_, path)| path.is_file() || path.is_dir() || !path.exists());

    let flag = |id: &str| format!("--{}", id.replace('_', "-"));
    for (index, &(id, path)) in written.iter().enumerate() {
        let place = place(path)?;
        let is_same = |(_, other): &&(&str, &Path)| self::place(other).is_ok_and(|other| other == place);
        if path.is_dir() {
            return Err(Error::file(path, format!("this is a folder: {} must name a file", flag(id))));
        }
        if path.is_file() && read.iter().any(|input| is_same(&input)) {
            return Err(Error::file(
                path,
                format!("this file is being read: name another with {}", flag(id)),
            ));
        }
        if has_ending(path, &OFFICE) {
            return Err(Error::file(
                path,
                "this format is not written: a .csv opens in a spreadsheet, and a .html prints",
            ));
        }
        if let Some((other, _)) = written[..index].iter().find(is_same) {
            return Err(Error::Invalid(format!("{} and {} name the same file", flag(other), flag(id))));
        }
    }
    Ok(())
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// The last subcommand's name, if there is one, and its arguments.
fn innermost(matches: &ArgMatches) -> (&str, &ArgMatches) {
    std::iter::successors(matches.subcommand(), |(_, outer)| outer.subcommand())
        .last()
        .unwrap_or(("", matches))
}

/// Each path on a command line, with the name of its argument.
fn paths(matches: &ArgMatches) -> impl Iterator<Item = (&str, &Path)> {
    matches.ids().map(clap::Id::as_str).flat_map(|id| {
        let given = matches.try_get_many::<PathBuf>(id).ok().flatten();
        given.into_iter().flatten().map(move |path| (id, path.as_path()))
    })
}

/// `path` free of dots and symbolic links, whether or not the file is there yet.
fn place(path: &Path) -> Result<PathBuf> {
    path.canonicalize().or_else(|_| Ok(folder_of(path)?.join(path.file_name().unwrap_or_default())))
}

fn folder_of(path: &Path) -> Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    folder.canonicalize().map_err(|_| Error::file(folder, "there is no such folder to write in"))
}
