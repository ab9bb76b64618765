//! `schema`.

use super::{Console, Status, Syntax, Usage};
use crate::Result;
use crate::backtest::Backtest;
use crate::change::Change;
use crate::count::CountReport;
use crate::estimate::{Estimate, Plans};
use crate::portfolio::Portfolio;
use crate::report::Format;
use crate::report::calibration::CalibrationReport;
use crate::report::format::json::schema;
use crate::report::ratios::RatiosReport;
use crate::trend::Trend;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate schema portfolio -o portfolio.schema.json";

/// Print the JSON Schema of a command's JSON output
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Whose output it describes
    #[arg(value_enum, ignore_case = true, default_value = "estimate")]
    command: Described,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Described {
    Estimate,
    Count,
    Diff,
    Portfolio,
    Trend,
    Predict,
    Evaluate,
    CalibrateEffort,
    CalibrateRatios,
}

/// The estimate of one planned project, or of a table of them.
#[derive(schemars::JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
enum Prediction {
    One(Box<Estimate>),
    Table(Plans),
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if !matches!(console.format(), Format::Text | Format::Json) {
        return Err(Usage::SchemaFormat.into());
    }
    let text = match args.command {
        Described::Estimate => schema::<Estimate>("estimate"),
        Described::Count => schema::<CountReport>("count"),
        Described::Diff => schema::<Change>("diff"),
        Described::Portfolio => schema::<Portfolio>("portfolio"),
        Described::Trend => schema::<Trend>("trend"),
        Described::Predict => schema::<Prediction>("predict"),
        Described::Evaluate => schema::<Backtest>("evaluate"),
        Described::CalibrateEffort => schema::<CalibrationReport>("calibrate effort"),
        Described::CalibrateRatios => schema::<RatiosReport>("calibrate ratios"),
    };
    console.write(&text, Syntax::Report(Format::Json))?;
    Ok(Status::Done)
}
