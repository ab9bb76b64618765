//! `evaluate`.

use super::options::{Cloning, SettingsFiles};
use super::{Console, Status};
use crate::Result;
use crate::backtest::{Backtest, Request};
use crate::calibration::bundled::accuracy::Accuracy;
use crate::calibration::repositories::Measuring;
use crate::evaluate::{Plan, Validation};
use crate::model::Learner;
use crate::report::evaluation::predictions;
use crate::settings::Settings;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate evaluate projects.xlsx                Which model suits your projects
  cargo see-estimate evaluate projects.csv --time-order    Predict each from earlier ones only
  cargo see-estimate evaluate --slices                     The bundled calibration's errors";

/// Cross-validate every model on past projects, and say which to use
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Validation", after_help = EXAMPLES)]
pub struct Args {
    /// A table (CSV, TSV, ARFF or xlsx), a list of repositories, or a saved calibration [default: the one in use]
    #[arg(help_heading = None)]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file", hide = true)]
    calibration: Option<PathBuf>,
    /// The bundled calibration from the code alone
    #[arg(long, conflicts_with_all = ["file", "calibration"])]
    no_history: bool,
    /// The default model on the bundled calibration: by what is known, by kind of project, and in hours
    #[arg(long, conflicts_with_all = ["file", "calibration", "no_history", "models", "validation", "seed", "no_size", "split_by", "group_by", "predictions"])]
    slices: bool,
    /// Only these models, beside the median
    #[arg(
        long,
        visible_alias = "model",
        value_name = "NAMES",
        value_enum,
        value_delimiter = ',',
        ignore_case = true
    )]
    models: Vec<Learner>,
    /// The number of folds [default: 10, or leave-one-out under 40 projects]
    #[arg(long, value_name = "N", group = "validation", value_parser = clap::value_parser!(u32).range(2..))]
    folds: Option<u32>,
    /// Predict each project from all the others
    #[arg(long, group = "validation")]
    leave_one_out: bool,
    /// Predict the later two thirds of the projects, each from earlier ones (see --date)
    #[arg(long, group = "validation")]
    time_order: bool,
    /// Shuffle the projects into folds [default: deal them in turn]
    #[arg(long, value_name = "N", conflicts_with_all = ["leave_one_out", "time_order"])]
    seed: Option<u64>,
    /// Leave out every size
    #[arg(long)]
    no_size: bool,
    /// Also evaluate the projects with each value in this column on their own
    #[arg(long, value_name = "COLUMN")]
    split_by: Option<String>,
    /// Keep the projects with the same value in this column in one fold
    #[arg(long, value_name = "COLUMN")]
    group_by: Option<String>,
    /// Write each model's prediction and range for each project, as CSV
    #[arg(long, value_name = "FILE")]
    predictions: Option<PathBuf>,
    #[command(flatten)]
    import: crate::table::Overrides,
    #[command(flatten)]
    cloning: Cloning,
    #[command(flatten)]
    settings: SettingsFiles,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if args.slices {
        return console.emit(&Accuracy::study(console)).map(|()| Status::Done);
    }
    let validation = match args.folds {
        Some(count) => Validation::Folds(count as usize),
        None if args.leave_one_out => Validation::LeaveOneOut,
        None => Validation::Automatic,
    };
    let learners = if args.models.is_empty() { Learner::ALL.to_vec() } else { args.models };
    let request = Request {
        file: args.file.or(args.calibration),
        no_history: args.no_history,
        import: args.import,
        measuring: Measuring { fetcher: args.cloning.into(), user: args.settings.with(Settings::default())? },
        plan: Plan { learners, validation, seed: args.seed },
        in_time_order: args.time_order,
        without_sizes: args.no_size,
        split_by: args.split_by,
        group_by: args.group_by,
    };
    let backtest = Backtest::run(&request, console)?;
    if let Some(path) = &args.predictions {
        console.save_table(path, &predictions::table(&backtest))?;
    }
    console.emit(&backtest)?;
    Ok(Status::complete_if(backtest.is_complete))
}
