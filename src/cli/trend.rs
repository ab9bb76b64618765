//! `trend`.

use super::{Console, Status, Usage, options};
use crate::trend::{Request, Step};
use crate::{Result, settings::Settings, source::Source};
use jiff::civil::Date;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate trend
  cargo see-estimate trend --since 2024 --points all -o trend.csv
  cargo see-estimate trend --tags 'v*.0' -o trend.html";

/// Size and effort over time, beside the effort that git recorded
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("age_years", |flag| flag.hide(true)))]
pub struct Args {
    /// A repository, bare or not, or a folder of one
    #[arg(default_value = ".")]
    path: PathBuf,
    /// What a point stands for [default: month]
    #[arg(long, value_enum, ignore_case = true)]
    by: Option<Step>,
    /// The tags that match, on any branch [default: all that the last commit contains]
    #[arg(long, value_name = "PATTERN")]
    tags: Option<globset::Glob>,
    /// At most this many points, spread from the first to the last
    #[arg(long, value_name = "N|all", default_value = "24", value_parser = points)]
    points: NonZeroUsize,
    /// Begin at this year, month or day, such as 2024, 2024-03 or 2024-03-15
    #[arg(long, value_name = "DATE", value_parser = first_day)]
    since: Option<Date>,
    /// End at this revision [default: HEAD]
    #[arg(long)]
    rev: Option<String>,
    #[command(flatten)]
    reading: options::Reading,
    /// Ask what a new team would take to build each point's functions
    #[arg(long, conflicts_with = "contributors")]
    rebuild: bool,
    #[command(flatten)]
    team: options::Team,
    #[command(flatten)]
    method: options::Method,
    #[command(flatten)]
    settings: options::SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let by = args.by.unwrap_or(if args.tags.is_some() { Step::Tag } else { Step::Month });
    if by == Step::Month && args.tags.is_some() {
        return Err(Usage::TagsOfMonths.into());
    }
    let flags = Settings::from(args.reading).or(args.team.into());
    if flags.age_years.is_some() {
        return Err(Usage::AgeOfTrend.into());
    }
    let settings = args.settings.with(flags.or(args.method.into()))?;
    let request = Request {
        by,
        tags: args.tags,
        since: args.since,
        most: Some(args.points),
        rebuild: args.rebuild,
        settings,
    };
    let trend = request.run(&Source::open(&args.path, args.rev.as_deref())?, console)?;
    console.emit(&trend)?;
    if args.settings.are_implicit() && trend.misses_settings {
        console.warn(
            "the work tree's settings differ from the last point's, and each point reads its own revision's: \
             pass them with --settings FILE to apply them to every point",
        );
    }
    Ok(Status::complete_if(trend.is_complete()))
}

fn points(text: &str) -> Result<NonZeroUsize, &'static str> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(NonZeroUsize::MAX);
    }
    text.trim().parse().map_err(|_| "must be a whole number above 0, or `all`")
}

fn first_day(text: &str) -> Result<Date, &'static str> {
    let completed = ["", "-01", "-01-01"].map(|rest| format!("{}{rest}", text.trim()));
    completed.iter().find_map(|date| date.parse().ok()).ok_or("write it as 2024, 2024-03 or 2024-03-15")
}
