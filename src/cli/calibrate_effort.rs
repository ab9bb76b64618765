//! `calibrate effort`: a calibration from a list of repositories or a table of past projects.

use super::{Console, Status, options};
use crate::Result;
use crate::calibration::own::{Built, Past};
use crate::calibration::repositories::Measuring;
use crate::quantity::DayLength;
use crate::report::calibration::CalibrationReport;
use crate::report::{Format, FormatError};
use crate::settings::Settings;
use std::path::{Path, PathBuf};

pub const DEFAULT_OUTPUT: &str = "calibration.json";

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate calibrate effort past.xlsx
  cargo see-estimate calibrate effort past.csv --copies ~/code
  cargo see-estimate calibrate effort past.csv --effort Booked --effort-unit days -o ours.json";

/// Build a calibration from a table of past projects, or from a list of repositories
///
/// It is written to --output, or else to calibration.json. Other commands take it as --calibration FILE.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A CSV, TSV, ARFF or Excel table with an effort column, or a list of paths and URLs
    file: PathBuf,
    /// The hours in a day, for effort in days or weeks [default: 8]
    #[arg(long, value_name = "HOURS", allow_negative_numbers = true)]
    hours_per_day: Option<DayLength>,
    #[command(flatten)]
    import: Box<crate::table::Overrides>,
    #[command(flatten)]
    cloning: options::Cloning,
    #[command(flatten)]
    settings: options::SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let output = console.output().unwrap_or(Path::new(DEFAULT_OUTPUT));
    let replaced = output.metadata().is_ok_and(|found| found.len() > 0);
    if console.format() == Format::Csv {
        return Err(FormatError::NotATable.into());
    }
    let flags = Settings { hours_per_day: args.hours_per_day, ..Settings::default() };
    let here = args.settings.resolve_here(flags)?;
    let past = Past::read(&args.file, &args.import.over(&here.import))?;
    // What this folder's project excludes is no rule for other repositories.
    let user = args.settings.with(Settings { hours_per_day: here.hours_per_day, ..Settings::default() })?;
    let measuring = Measuring { fetcher: args.cloning.into(), user };
    let mut built = Built::of(&past, &measuring, console)?;
    let status = Status::complete_if(built.faults.is_empty());
    let choice = built.choose(&args.file, console)?;
    console.save(output, &built.calibration.to_json(), super::Syntax::Report(Format::Json))?;
    console.print(&CalibrationReport::new(&args.file, output, replaced, built, choice))?;
    Ok(status)
}
