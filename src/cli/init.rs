//! `init`: a commented settings file.

use super::{Console, Status, Syntax};
use crate::settings::{FILE_NAME, TEMPLATE};
use crate::{Error, Result};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate init
  cargo see-estimate init services/billing
  cargo see-estimate init -o team.toml       For --settings, outside any project";

/// Write a commented see-estimate.toml
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder to write it in
    #[arg(default_value = ".")]
    path: PathBuf,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    std::fs::read_dir(&args.path).map_err(Error::io(&args.path))?;
    let path = console.output().map_or_else(|| args.path.join(FILE_NAME), PathBuf::from);
    console.save(&path, TEMPLATE, Syntax::Script)?;
    console.note(&format!("wrote {}", path.display()));
    Ok(Status::Done)
}
