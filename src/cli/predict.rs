//! `predict`: the effort of work that has no code yet.

use super::{Console, Status, import, options};
use crate::Result;
use crate::count::Language;
use crate::estimate::{Planned, Plans};
use crate::functions;
use crate::quantity::Positive;
use crate::remote::without_credentials;
use crate::report::Shown;
use crate::settings::Settings;
use crate::table::Encoding;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate predict --function-points 300 --team-size 4 --rate 90
  cargo see-estimate predict --functions openapi.yaml
  cargo see-estimate predict --lines Rust=12k --lines TypeScript=8k
  cargo see-estimate predict planned.csv --calibration calibration.json";

/// Estimate work that has no code yet, from a size, from attributes alone, or from a table
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(id = "predict-options")]
pub struct Args {
    /// A table of planned projects, one a row: CSV, TSV, ARFF or xlsx
    #[arg(group = "written", conflicts_with_all = ["function_points", "functions", "lines", "name"])]
    file: Option<PathBuf>,
    /// The size in function points
    #[arg(long, value_name = "N", conflicts_with_all = ["lines", "language"], allow_negative_numbers = true)]
    function_points: Option<Positive>,
    /// A list of functions, as `functions` writes it in CSV, or an OpenAPI, GraphQL, protobuf or SQL file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["function_points", "lines", "language"])]
    functions: Option<PathBuf>,
    /// The size in logical lines (statements) of production code; repeat it for several languages
    #[arg(long, value_name = "[LANGUAGE=]N", value_parser = lines, group = "written", allow_negative_numbers = true)]
    lines: Vec<(Option<Language>, f64)>,
    /// The language of those lines
    #[arg(long, requires = "written")]
    language: Option<Language>,
    /// What the report calls the project
    #[arg(long, default_value = "Planned project")]
    name: String,
    #[command(flatten)]
    asking: options::Asking,
    #[command(flatten)]
    sheet: import::SheetArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let explain = args.asking.explain;
    let estimator = args.asking.estimator(|flags, files| {
        // The age in this folder's settings is that of its code, and planned work has none.
        let age_years = files.users(flags.clone())?.age_years;
        Ok(Settings { age_years, ..files.resolve_here(flags)? })
    })?;
    if let Some(path) = &args.file {
        // The `[import]` settings say where the table of past projects is in its file, not this one.
        let plans = Plans::estimate(&estimator, path, &(&args.sheet).into(), args.language)?;
        console.emit(&Shown::new(&plans, explain))?;
        return Ok(Status::Done);
    }
    let corrections = &estimator.settings().functions;
    let listed = args
        .functions
        .map(|path| functions::Listed::read(&path, &(&args.sheet).into(), corrections))
        .transpose()?;
    listed.iter().flat_map(|listed| &listed.notes).for_each(|note| console.warn(note));
    let size = match args.function_points.map(Positive::get).or(listed.as_ref().map(|listed| listed.points)) {
        Some(points) => Planned::Points(points),
        None => Planned::lines(args.lines.iter().map(|&(named, lines)| (named.or(args.language), lines)))?,
    };
    console.emit(&Shown::new(&estimator.predict(&without_credentials(&args.name), &size)?, explain))?;
    Ok(Status::complete_if(listed.is_none_or(|listed| listed.is_complete)))
}

/// `12000`, `12,000` or `12k`, with a language and `=` before it or not.
fn lines(text: &str) -> Result<(Option<Language>, f64), String> {
    let (language, count) = text.rsplit_once('=').map_or((None, text), |(name, count)| (Some(name), count));
    let language = language.map(str::parse::<Language>).transpose().map_err(|unknown| unknown.to_string())?;
    Ok((language, Encoding::Size.encode(count.trim())?))
}
