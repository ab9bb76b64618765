//! `count`.

use super::options::SettingsFiles;
use super::{Console, Status};
use crate::Result;
use crate::count::{Count, Counter, Language, Role};
use crate::report::count::{CountReport, Sort};
use crate::settings::Settings;
use crate::source::Source;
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
    let sources = Source::open_all(&args.paths, args.rev.as_deref())?;
    let mut count = Count::default();
    for (root, source) in &sources {
        let flags = Settings { exclude: args.exclude.clone(), ..Settings::default() };
        let settings = args.settings.resolve(flags, source)?;
        let options = settings.count_options();
        // Paths are from the root of one PATH, and as they were written among several.
        let root = if args.paths.len() == 1 { "" } else { root };
        count.absorb(root, Counter::new(&options).count(source, console)?);
    }
    if !args.language.is_empty() || !args.role.is_empty() {
        count.retain(|language, role| allows(&args.language, language) && allows(&args.role, role));
    }
    let names: Vec<_> = sources.iter().map(|(_, source)| source.name()).collect();
    let report = CountReport::new(&names.join(", "), count, args.by_file, args.sort);
    console.emit(&report)?;
    Ok(Status::complete_if(report.problems.is_empty()))
}

/// An empty filter allows everything.
fn allows<T: PartialEq>(filter: &[T], value: T) -> bool {
    filter.is_empty() || filter.contains(&value)
}
