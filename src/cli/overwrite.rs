//! Refusing to write over a file that the command reads, or to write two things to one file.

use super::{calibrate_effort, calibrate_ratios};
use crate::settings::{FILE_NAME, Settings};
use crate::{Error, Result, files};
use clap::ArgMatches;
use std::path::{Path, PathBuf};

/// The arguments that name a file to write. Any other path on the command line is taken as read.
const WRITTEN: [&str; 5] = ["output", "code_quality", "predictions", "measurements", "fits"];

/// The paths on a command line.
#[derive(Debug, Default)]
pub struct Paths {
    read: Vec<PathBuf>,
    /// Each with its flag.
    written: Vec<(String, PathBuf)>,
}

impl Paths {
    pub fn of(mut matches: &ArgMatches) -> Self {
        let mut command = "";
        while let Some(inner) = matches.subcommand() {
            (command, matches) = inner;
        }
        let mut paths = Self::default();
        for id in matches.ids().map(clap::Id::as_str) {
            for path in matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten().cloned() {
                if WRITTEN.contains(&id) {
                    paths.written.push((format!("--{}", id.replace('_', "-")), path));
                } else {
                    paths.read.push(path);
                }
            }
        }
        let default = match command {
            _ if matches.contains_id("output") => None,
            "effort" => Some(calibrate_effort::DEFAULT_OUTPUT),
            "ratios" => Some(calibrate_ratios::DEFAULT_OUTPUT),
            _ => None,
        };
        paths.written.extend(default.map(|path| ("--output".into(), path.into())));
        paths.written.sort();
        // Nothing is lost in a pipe or a device.
        paths.written.retain(|(_, path)| path.is_file() || !path.exists());
        paths
    }

    /// Refuses an output that is also an input, or another output.
    pub fn check(&self) -> Result<()> {
        for (index, (flag, path)) in self.written.iter().enumerate() {
            let is_same = |other: &Path| place(other) == place(path);
            if self.read.iter().any(|input| input.is_file() && is_same(input)) {
                return Err(being_read(flag, path));
            }
            if let Some((other, _)) = self.written[..index].iter().find(|(_, other)| is_same(other)) {
                return Err(Error::Invalid(format!("{other} and {flag} name the same file")));
            }
        }
        Ok(())
    }

    /// Refuses an output that holds a project's settings, or a file that `settings` name.
    ///
    /// Those are told by their text, since it may have come from a revision and not from a path.
    pub fn spare(&self, settings: &Settings) -> Result<()> {
        let linked = settings.calibration.iter().chain(&settings.ratios);
        let texts: Vec<_> = linked.filter_map(|file| file.text().ok()).collect();
        for (flag, path) in self.written.iter().filter(|(_, path)| path.is_file()) {
            let is_linked = !texts.is_empty() && files::read_text(path).is_ok_and(|it| texts.contains(&&*it));
            if is_linked || path.ends_with(FILE_NAME) || path.ends_with("Cargo.toml") {
                return Err(being_read(flag, path));
            }
        }
        Ok(())
    }
}

fn being_read(flag: &str, path: &Path) -> Error {
    Error::file(path, format!("this file is being read: name another with {flag}"))
}

/// `path` free of dots and symbolic links, whether or not the file is there yet.
fn place(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_folder = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    absolute.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| absolute.clone())
}
