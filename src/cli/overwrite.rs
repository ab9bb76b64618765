//! Refusing to write over a user's file, or to write two things to one file.

use super::{calibrate_effort, calibrate_ratios};
use crate::report::Table;
use crate::report::format::{csv, signature};
use crate::{Error, Result, files};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

/// The arguments that name a file to write. Any other path on the command line is taken as read.
const WRITTEN: [&str; 4] = ["output", "code_quality", "predictions", "measurements"];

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
pub fn check(mut matches: &ArgMatches) -> Result<()> {
    let mut command = "";
    while let Some(inner) = matches.subcommand() {
        (command, matches) = inner;
    }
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
        if let Some((other, _)) = written[..index].iter().find(is_same) {
            return Err(Error::Invalid(format!("{} and {} name the same file", flag(other), flag(id))));
        }
    }
    Ok(())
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
    path.canonicalize().or_else(|_| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let real =
            folder.canonicalize().map_err(|_| Error::file(folder, "there is no such folder to write in"))?;
        Ok(real.join(path.file_name().unwrap_or_default()))
    })
}
