//! `count`.

use super::options::SettingsFiles;
use super::{Console, Status, Usage};
use crate::Result;
use crate::count::{By, Language, Request, Role, Sort};
use crate::settings::Settings;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate count
  cargo see-estimate count src tests --by-file --sort code
  cargo see-estimate count --by directory --depth 2 --submodules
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
    /// List each directory, or each member of a Cargo workspace
    #[arg(long, value_enum, ignore_case = true, value_name = "PART", conflicts_with = "by_file")]
    by: Option<By>,
    /// The levels of directories to list [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "by_file")]
    depth: Option<NonZeroUsize>,
    /// Count the submodules and nested repositories that are checked out too
    #[arg(long)]
    submodules: bool,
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
    if args.by == Some(By::Member) && args.depth.is_some() {
        return Err(Usage::DepthOfMembers.into());
    }
    let settings = args.settings.with(Settings { exclude: args.exclude, ..Settings::default() })?;
    let request = Request {
        paths: args.paths,
        revision: args.rev,
        languages: args.language,
        roles: args.role,
        by_file: args.by_file,
        by: args.by.or(args.depth.map(|_| By::Directory)),
        depth: args.depth,
        submodules: args.submodules,
        sort: args.sort,
    };
    let report = request.run(|source| Ok(settings.resolve(source)?.count_options()), console)?;
    console.emit(&report)?;
    Ok(Status::complete_if(report.problems.is_empty()))
}
