//! The command line: a file per subcommand, each parsing flags and calling one use case.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     see_estimate::cli::main()
//! }
//! ```

mod calibrate_effort;
mod calibrate_ratios;
mod console;
mod count;
mod diff;
mod estimate;
mod evaluate;
#[cfg(test)]
mod examples;
mod functions;
mod import;
mod init;
mod manual;
mod options;
mod overwrite;
mod portfolio;
mod predict;
mod replicate;
mod schema;
mod trend;

use crate::remote::Address;
use crate::{Result, cache};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use overwrite::Syntax;
use std::ffi::OsString;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate --explain                           This project, with each step shown
  cargo see-estimate --rebuild --team-size 4 --rate 90   What four people would take to redo it
  cargo see-estimate count --by-file                     Each file's lines and role
  cargo see-estimate diff                                The work on this branch
  cargo see-estimate portfolio ~/code -o report.html     Every repository under a folder
  cargo see-estimate calibrate effort projects.xlsx      Learn from your own timesheets

Exit status: 0 done, 1 a gate failed, 2 bad usage or input, 3 done but incomplete.";

/// Flags that cannot go together, where clap's own rules cannot say so.
#[derive(Debug, thiserror::Error)]
enum Usage {
    #[error("--age-years does not go with a trend: each point has its own age")]
    AgeOfTrend,
    #[error("--tags does not go with --by month")]
    TagsOfMonths,
    #[error("--badge writes SVG, and another format was asked for")]
    BadgeFormat,
    #[error("--depth goes with --by directory")]
    DepthOfMembers,
    #[error("--manifest-path must name a Cargo.toml")]
    NotManifest,
    #[error("a schema is written only as JSON")]
    SchemaFormat,
    #[error("a shard is always JSON: choose the format when you --merge")]
    ShardFormat,
    #[error("the base `{range}` is a range: write `--base {from} --head {to}`")]
    RangeAsBase { range: String, from: String, to: String },
    #[error("{0}. To name revisions, use --base and --head")]
    RevisionAsPath(crate::Error),
}

impl crate::error::Cause for Usage {}

/// How a command that ran to its end went. An error exits with 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    GateFailed = 1,
    Incomplete = 3,
}

impl Status {
    fn complete_if(complete: bool) -> Self {
        if complete { Self::Done } else { Self::Incomplete }
    }
}

/// Estimate the size of a code base and the effort behind it, with an 80% range
#[derive(Debug, Parser)]
#[command(name = "cargo-see-estimate", bin_name = "cargo see-estimate", version, max_term_width = 110)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    estimate: estimate::Args,
    #[command(flatten)]
    output: console::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    Count(count::Args),
    Functions(functions::Args),
    Diff(diff::Args),
    Portfolio(portfolio::Args),
    Trend(trend::Args),
    Predict(predict::Args),
    Evaluate(evaluate::Args),
    /// Build a calibration from your own projects
    #[command(subcommand)]
    Calibrate(Calibrate),
    Init(init::Args),
    Schema(schema::Args),
    Manual(manual::Args),
    #[command(hide = true)]
    Replicate(replicate::Args),
    /// Run as the GitHub Action, whose inputs are environment variables
    #[command(hide = true)]
    Action,
}

#[derive(Debug, Subcommand)]
enum Calibrate {
    Effort(calibrate_effort::Args),
    Ratios(calibrate_ratios::Args),
}

/// Runs the process's command line.
pub fn main() -> ExitCode {
    let mut words: Vec<_> = std::env::args_os().collect();
    // Cargo passes the subcommand's own name first.
    if words.get(1).is_some_and(|word| word == "see-estimate") {
        words.remove(1);
    }
    let (cli, matches) = parse(&words).unwrap_or_else(|usage| {
        // The message may quote a word, so it is made again from words that hold no credentials.
        let shown: Vec<_> =
            words.iter().map(|word| Address::from(&*word.to_string_lossy()).to_string().into()).collect();
        parse(&shown).err().unwrap_or(usage).exit()
    });
    let mut console = Console::new(cli.output);
    let outcome = console.check_outputs(&matches).and_then(|()| run(cli.command, cli.estimate, &console));
    // A run that failed has not shown what it needs.
    match outcome.inspect(|_| cache::tidy()) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            console.error(&error);
            ExitCode::from(2)
        }
    }
}

/// Refuses an estimate's flags before a subcommand, where they would be ignored. Output flags may stand anywhere.
fn parse(words: &[OsString]) -> Result<(Cli, clap::ArgMatches), clap::Error> {
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(words)?;
    if let Some(name) = matches.subcommand_name() {
        let typed =
            |arg: &&clap::Arg| matches.value_source(arg.get_id().as_str()) == Some(ValueSource::CommandLine);
        let own = |arg: &&clap::Arg| !arg.is_global_set() && matches.ids().any(|id| id == arg.get_id());
        let stray = command.get_arguments().filter(own).find(typed).map(ToString::to_string);
        if let Some(stray) = stray {
            return Err(
                command.error(ErrorKind::ArgumentConflict, format!("`{stray}` must come after `{name}`"))
            );
        }
    }
    Ok((Cli::from_arg_matches(&matches)?, matches))
}

fn run(command: Option<Command>, estimate: estimate::Args, console: &Console) -> Result<Status> {
    match command {
        None => estimate::run(estimate, console),
        Some(Command::Count(args)) => count::run(args, console),
        Some(Command::Functions(args)) => functions::run(args, console),
        Some(Command::Diff(args)) => diff::run(args, console),
        Some(Command::Portfolio(args)) => portfolio::run(args, console),
        Some(Command::Trend(args)) => trend::run(args, console),
        Some(Command::Predict(args)) => predict::run(args, console),
        Some(Command::Evaluate(args)) => evaluate::run(args, console),
        Some(Command::Calibrate(Calibrate::Effort(args))) => calibrate_effort::run(args, console),
        Some(Command::Calibrate(Calibrate::Ratios(args))) => calibrate_ratios::run(args, console),
        Some(Command::Init(args)) => init::run(args, console),
        Some(Command::Schema(args)) => schema::run(args, console),
        Some(Command::Manual(args)) => manual::run(args, console),
        Some(Command::Replicate(args)) => replicate::run(args, console),
        Some(Command::Action) => action(console),
    }
}

fn action(console: &Console) -> Result<Status> {
    let outcome = crate::github::run();
    console.show(&outcome.log)?;
    let status = if outcome.fails { Status::GateFailed } else { Status::complete_if(!outcome.is_incomplete) };
    outcome.error.map_or(Ok(status), Err)
}
