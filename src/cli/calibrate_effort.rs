//! `calibrate effort`: a calibration from a list of repositories or a table of past projects.

use super::{Console, Status, options};
use crate::calibration::bundled::fits;
use crate::calibration::measure;
use crate::settings::Settings;
use crate::table::Sheet;
use crate::{Error, Result, files};
use std::path::{Path, PathBuf};

/// Build a calibration from a table of past projects, or from a list of repositories
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A CSV, TSV, ARFF or Excel table with an effort column, or a list of paths and URLs
    file: PathBuf,
    /// Also train the models that are compiled in, and write them to FILE
    #[arg(long, value_name = "FILE", hide = true)]
    fits: Option<PathBuf>,
    #[command(flatten)]
    cloning: options::Cloning,
    #[command(flatten)]
    settings: options::SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let settings = args.settings.users(Settings::default())?;
    let list = Sheet::read_list(&args.file, measure::REPOSITORY, &settings.import)?;
    let entries = measure::entries(&list, args.file.parent().unwrap_or(Path::new("")))?;
    let (calibration, failed) =
        measure::repositories(&entries, &args.cloning.into(), &settings.count_options(), console);
    calibration.save(console.output().unwrap_or(Path::new("calibration.json")))?;
    if let Some(path) = args.fits {
        let lines =
            fits::train_all(&calibration.projects, console).map_err(|cause| Error::file(&path, cause))?;
        files::write_atomically(&path, lines.as_bytes())?;
    }
    failed.iter().for_each(|failure| console.warn(&format!("{}: {}", failure.name, failure.reason)));
    Ok(Status::complete_if(failed.is_empty()))
}
