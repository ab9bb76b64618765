//! `calibrate ratios`: train lines per function point on a table of projects.

use super::import::SheetArgs;
use super::options::Cloning;
use super::{Console, Status, Syntax};
use crate::Result;
use crate::backfire::calibrate::{self, Start};
use crate::report::ratios::{RatiosReport, measurements};
use crate::table::Sheet;
use std::path::{Path, PathBuf};

pub const DEFAULT_OUTPUT: &str = "see-estimate-ratios.toml";

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate calibrate ratios counted.xlsx
  cargo see-estimate --ratios see-estimate-ratios.toml";

/// Train your own lines per function point, for --ratios
///
/// Writes them to --output [default: see-estimate-ratios.toml], and reports their error on projects left
/// out of training.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// CSV, TSV or Excel, with the columns `language`, `lines` and `function points`
    ///
    /// Lines are logical lines of production code, as `count` reports them. A project in several languages
    /// takes a row for each, with one name in a `project` column. A row can name a `repository` in place of
    /// its language and lines.
    table: PathBuf,
    /// Start from the untrained network, not from the bundled ratios
    #[arg(long)]
    from_scratch: bool,
    /// Also run the seven experiments of the NFFPB paper
    #[arg(long)]
    experiments: bool,
    /// Save each project's lines as CSV, to train on later without counting again
    #[arg(long, value_name = "FILE")]
    measurements: Option<PathBuf>,
    #[command(flatten)]
    sheet: SheetArgs,
    #[command(flatten)]
    cloning: Cloning,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let output = console.output().unwrap_or(Path::new(DEFAULT_OUTPUT));
    let sheet = Sheet::read(&args.table, &(&args.sheet).into())?;
    let measured = calibrate::read(sheet, &args.cloning.into(), console)?;
    if let Some(path) = &args.measurements {
        console.save_table(path, &measurements(&measured.projects))?;
    }
    let start = if args.from_scratch { Start::Scratch } else { Start::Calibrated };
    let calibration = calibrate::calibrate(&measured.projects, start, args.experiments)
        .map_err(|cause| crate::Error::file(&args.table, cause))?;
    console.save(output, &calibration.ratios.to_toml(), Syntax::Script)?;
    let status = Status::complete_if(measured.problems.is_empty());
    let notes = [measured.notes, measured.problems].concat();
    console.print(&RatiosReport { file: output.display().to_string(), calibration, notes })?;
    Ok(status)
}
