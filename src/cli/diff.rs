//! `diff`: the size and effort of a change.

use super::options::SettingsFiles;
use super::{Console, Status, Usage};
use crate::Result;
use crate::change::{Change, ChangeError, Request, Revisions};
use crate::quantity::{DayLength, Positive};
use crate::report::{ChangeReport, Shown};
use crate::settings::{Linked, Settings, diff};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate diff
  cargo see-estimate diff --base v1.0 --head v1.1
  cargo see-estimate diff api --max-lines 400 --format markdown";

/// Size a change: the real work in it, where that is, and its likely effort
#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES)]
pub struct Args {
    /// A folder in a git repository, or a bare repository
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Measure from the merge base with REV, whose settings apply [default: the default branch]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Measure up to REV [default: the work tree, with its uncommitted work]
    #[arg(long, value_name = "REV")]
    head: Option<String>,
    /// Leave out paths that match, in gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// List every file, not only the largest
    #[arg(long)]
    by_file: bool,
    /// Keep hours out of text and Markdown
    #[arg(long)]
    hide_hours: bool,
    /// Also write the heaviest regions to FILE as a GitLab Code Quality report
    #[arg(long, value_name = "FILE")]
    code_quality: Option<PathBuf>,
    /// Exit with 1 past this many logical lines
    #[arg(long, value_name = "N", help_heading = "Gates")]
    max_lines: Option<Positive>,
    /// Exit with 1 past this many function points
    #[arg(long, value_name = "N", help_heading = "Gates")]
    max_points: Option<Positive>,
    /// Exit with 1 past this many hours, at the median
    #[arg(long, value_name = "N", help_heading = "Gates")]
    max_hours: Option<Positive>,
    /// The change's labels, with commas between: the settings' `waiver_label` among them waives the gates
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Gates")]
    labels: Vec<String>,
    /// Your own calibration, from `calibrate effort`
    #[arg(long, value_name = "FILE", help_heading = "Method")]
    calibration: Option<PathBuf>,
    /// Lines per function point [default: calibrated]
    #[arg(long, value_name = "calibrated|classic|FILE", help_heading = "Method")]
    ratios: Option<PathBuf>,
    /// Hours in a person-day [default: 4.5]
    #[arg(long, value_name = "HOURS", help_heading = "Method")]
    hours_per_day: Option<DayLength>,
    #[command(flatten)]
    settings: SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let revisions = Revisions::find(&args.path, args.base.as_deref(), args.head.as_deref());
    // `git diff` takes a range, and revisions where we take a path.
    let revisions = revisions.map_err(|error| match error.cause() {
        Some(ChangeError::UnknownBase { name, .. }) if let Some((from, to)) = name.split_once("..") => {
            let [from, to] = [from, to.trim_start_matches('.')]
                .map(|end| if end.is_empty() { "HEAD" } else { end }.into());
            Usage::RangeAsBase { range: name.clone(), from, to }.into()
        }
        _ if !args.path.exists() => Usage::RevisionAsPath(error).into(),
        _ => error,
    })?;
    let Args { max_lines, max_points, max_hours, .. } = args;
    let show_hours = args.hide_hours.then_some(false);
    let flags = Settings {
        exclude: args.exclude,
        calibration: args.calibration.as_deref().map(Linked::open),
        ratios: args.ratios.as_deref().map(Linked::open),
        hours_per_day: args.hours_per_day,
        diff: diff::Options { max_lines, max_points, max_hours, show_hours, ..Default::default() },
        ..Settings::default()
    };
    let request = Request::new(revisions, &args.settings.with(flags)?)?;
    let shows_hours = request.shows_hours();
    let change = &if args.labels.is_empty() { request } else { request.labelled(args.labels) }.measure()?;
    let report = ChangeReport { change, shows_hours };
    if let Some(path) = &args.code_quality {
        console.save(
            path,
            &crate::report::change::places::code_quality(change),
            super::Syntax::Report(crate::report::Format::Json),
        )?;
    }
    console.emit(&Shown::new(&report, args.by_file))?;
    report.failure().iter().for_each(|message| console.warn(message));
    Ok(change.into())
}

impl From<&Change> for Status {
    fn from(change: &Change) -> Self {
        if change.fails() { Self::GateFailed } else { Self::complete_if(change.is_complete()) }
    }
}
