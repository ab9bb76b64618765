//! `diff`: the size and effort of a change.

use super::options::SettingsFiles;
use super::{Console, Status};
use crate::change::{self, Change, Revisions};
use crate::estimate::Estimator;
use crate::quantity::{DayLength, Positive};
use crate::report::change::{code_quality, failure};
use crate::settings::{Linked, Settings};
use crate::source::Source;
use crate::{Error, Result};
use std::path::{Path, PathBuf};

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
    change::prepare();
    let revisions = Revisions::find(open(&args.path, args.head.as_deref())?, args.base.as_deref())?;
    let flags = Settings {
        exclude: args.exclude,
        calibration: args.calibration.as_deref().map(Linked::open),
        ratios: args.ratios.as_deref().map(Linked::open),
        hours_per_day: args.hours_per_day,
        ..Settings::default()
    };
    let mut settings = args.settings.resolve(flags, &revisions.base)?;
    let options = &mut settings.diff;
    options.max_lines = args.max_lines.or(options.max_lines);
    options.max_points = args.max_points.or(options.max_points);
    options.max_hours = args.max_hours.or(options.max_hours);
    options.show_hours = args.hide_hours.then_some(false).or(options.show_hours);
    let label = options.waiver_label().to_owned();

    let mut change = change::measure(&revisions, &Estimator::new(settings)?)?;
    change.lists_every_file = args.by_file;
    if change.fails() && !args.labels.is_empty() {
        let applies = args.labels.iter().any(|name| crate::github::pulls::is_label(name.trim(), &label));
        change.waiver = Some(change::Waiver { label, applies });
    }
    if let Some(path) = &args.code_quality {
        super::overwrite::save(path, &code_quality::render(&change))?;
    }
    console.emit(&change)?;
    failure(&change).iter().for_each(|message| console.warn(message));
    Ok(status(&change))
}

/// A folder with nothing tracked in it yet is opened as having no git, but here it is part of a change.
fn open(path: &Path, head: Option<&str>) -> Result<Source> {
    let source = Source::open(path, head).map_err(|cause| match path.exists() {
        true => cause,
        // `git diff` takes revisions here.
        false => Error::Invalid(format!("{cause}. To name revisions, use --base and --head")),
    })?;
    if !source.only().is_empty() {
        return Err(Error::file(path, "this is a file: name a folder, and narrow it with --exclude"));
    }
    let Some(path) = path.canonicalize().ok().filter(|_| source.git().is_none()) else { return Ok(source) };
    let inside = |above: &Path| {
        let outer = Source::open(above, head).ok().filter(|outer| outer.git().is_some())?;
        outer.within(path.strip_prefix(above).ok()?.to_str()?).ok()
    };
    Ok(path.ancestors().skip(1).find_map(inside).unwrap_or(source))
}

/// A gate that fails on part of a change would fail on the whole.
pub fn status(change: &Change) -> Status {
    if change.fails() { Status::GateFailed } else { Status::complete_if(change.problems.is_empty()) }
}
