//! The main job: the estimate of one code base.

use super::{Console, Status, options};
use crate::count::Language;
use crate::estimate::Estimator;
use crate::settings::Settings;
use crate::source::Source;
use crate::{Error, Result};
use std::path::{Path, PathBuf};

#[derive(Debug, clap::Args)]
#[group(id = "estimate-options")]
pub struct Args {
    /// A directory, with or without git, or a bare repository [default: .]
    path: Option<PathBuf>,
    /// Estimate the folder of this Cargo.toml
    #[arg(long, value_name = "FILE", conflicts_with = "path")]
    manifest_path: Option<PathBuf>,
    /// Estimate this revision, straight from git's objects
    #[arg(long)]
    rev: Option<String>,
    /// Leave out paths, in .gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Estimate from the code alone
    #[arg(long)]
    no_history: bool,
    /// Ask what a new team would take to build today's functions
    #[arg(long, conflicts_with_all = ["contributors", "age_years"])]
    rebuild: bool,
    /// With --rebuild: in this language
    #[arg(long, value_name = "LANGUAGE", requires = "rebuild", value_parser = options::word::<Language>)]
    to: Option<Language>,
    /// Show each step, each model, and cross-checks
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    team: options::Team,
    #[command(flatten)]
    method: options::Method,
    #[command(flatten)]
    planning: options::Planning,
    #[command(flatten)]
    settings: options::SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let path =
        args.manifest_path.as_deref().map(folder_of).transpose()?.or(args.path).unwrap_or_else(|| ".".into());
    let source = Source::open(&path, args.rev.as_deref())?;
    let flags =
        Settings { exclude: args.exclude, history: args.no_history.then_some(false), ..args.team.into() };
    let settings = args.settings.resolve(flags.or(args.method.into()).or(args.planning.into()), &source)?;
    let mut estimator = Estimator::new(settings)?;
    if args.rebuild {
        estimator = estimator.rebuilding(args.to);
    }
    if args.explain {
        estimator = estimator.explaining();
    }
    let estimate = estimator.estimate(&source, console)?;
    console.emit(&estimate)?;
    Ok(Status::complete_if(estimate.is_complete()))
}

fn folder_of(manifest: &Path) -> Result<PathBuf> {
    let mut path = std::fs::canonicalize(manifest).map_err(Error::io(manifest))?;
    if !path.is_file() {
        return Err(Error::file(manifest, "--manifest-path must name a Cargo.toml"));
    }
    path.pop();
    Ok(path)
}
