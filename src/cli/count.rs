//! `count`.

use super::options::SettingsFiles;
use super::{Console, Status};
use crate::Result;
use crate::count::{Language, Request, Role, Sort};
use crate::settings::Settings;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate count
  cargo see-estimate count src tests --by-file --sort code
  cargo see-estimate count --rev v1.0 --role production --language rust,c";

/// Count lines by language and role
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders, files or bare repositories
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Count this commit, branch or tag, with no checkout
    #[arg(long)]
    rev: Option<String>,
    /// List each file, with the rule that gave it its role
    #[arg(long)]
    by_file: bool,
    /// Leave out paths, in gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// The order of the rows [default: code, or name with --by-file]
    #[arg(long, value_enum, ignore_case = true, value_name = "COLUMN")]
    sort: Option<Sort>,
    /// Only these languages
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    language: Vec<Language>,
    /// Only these roles
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    role: Vec<Role>,
    #[command(flatten)]
    settings: SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let settings = args.settings.with(Settings { exclude: args.exclude, ..Settings::default() })?;
    let request = Request {
        paths: args.paths,
        revision: args.rev,
        languages: args.language,
        roles: args.role,
        by_file: args.by_file,
        sort: args.sort,
    };
    let report = request.run(|source| Ok(settings.resolve(source)?.count_options()), console)?;
    console.emit(&report)?;
    Ok(Status::complete_if(report.problems.is_empty()))
}
