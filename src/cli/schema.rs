//! `schema`.

use super::{Console, Status, Syntax, Usage};
use crate::Result;
use crate::backtest::Backtest;
use crate::change::Change;
use crate::count::CountReport;
use crate::estimate::{Estimate, Plans};
use crate::functions::Functions;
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
    #[arg(ignore_case = true, default_value = "estimate")]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(DESCRIBED.iter().map(|(name, _)| *name)))]
    command: String,
}

/// Makes a schema, given its command's words.
type Describe = fn(&str) -> String;

/// Each command that writes JSON.
const DESCRIBED: &[(&str, Describe)] = &[
    ("estimate", schema::<Estimate>),
    ("count", schema::<CountReport>),
    ("functions", schema::<Functions>),
    ("diff", schema::<Change>),
    ("portfolio", schema::<Portfolio>),
    ("trend", schema::<Trend>),
    ("predict", schema::<Prediction>),
    ("evaluate", schema::<Backtest>),
    ("calibrate-effort", schema::<CalibrationReport>),
    ("calibrate-ratios", schema::<RatiosReport>),
];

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
    let described = DESCRIBED.iter().filter(|(name, _)| name.eq_ignore_ascii_case(&args.command));
    let text: String = described.map(|(name, schema)| schema(&name.replace('-', " "))).collect();
    console.write(&text, Syntax::Report(Format::Json))?;
    Ok(Status::Done)
}
