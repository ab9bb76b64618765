//! `functions`.

use super::options::SettingsFiles;
use super::{Console, Status};
use crate::Result;
use crate::functions::{self, Request};
use crate::settings::Settings;
use crate::source::Source;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate functions
  cargo see-estimate functions --rev v1.0 -o functions.html
  cargo see-estimate functions -o functions.csv";

/// List the logical files and elementary processes, with their function points
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder, a bare repository, or one specification
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Count this commit, branch or tag, with no checkout
    #[arg(long)]
    rev: Option<String>,
    /// Leave out paths, in gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    #[command(flatten)]
    settings: SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let source = Source::open(&args.path, args.rev.as_deref())?;
    let settings = args.settings.with(Settings { exclude: args.exclude, ..Settings::default() })?;
    let counted = functions::count(&source, &Request { settings }, console)?;
    console.emit(&counted)?;
    Ok(Status::complete_if(counted.problems.is_empty()))
}
