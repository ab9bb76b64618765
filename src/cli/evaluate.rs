//! `evaluate`.

use super::options::{Cloning, SettingsFiles};
use super::{Console, Status, import};
use crate::calibration::bundled::accuracy::Accuracy;
use crate::calibration::measure::Measuring;
use crate::calibration::{Sample, View};
use crate::evaluate::{self, Evaluation, Plan, Validation};
use crate::model::{Dataset, Learner};
use crate::report::evaluation::predictions::{self, Part};
use crate::report::evaluation::{EvaluationReport, Subset};
use crate::settings::Settings;
use crate::table::Projects;
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A subset with fewer projects says nothing about any model.
const SMALLEST_SUBSET: usize = 5;
/// More subsets than this are a sign that the column holds measurements, not kinds.
const MOST_SUBSETS: usize = 50;

/// Cross-validate every model on past projects, and say which to use
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Validation")]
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
    import: import::Args,
    #[command(flatten)]
    cloning: Cloning,
    #[command(flatten)]
    settings: SettingsFiles,
}

/// The indices of the projects that have each value.
type Partition<'a> = BTreeMap<&'a str, Vec<usize>>;

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if args.slices {
        return console.emit(&Accuracy::study(console)).map(|()| Status::Done);
    }
    let sample = args.sample(console)?;
    let data = args.dataset(&sample)?;
    let plan = args.plan(args.time_order.then(|| sample.times()).transpose()?);
    plan.check(&data).map_err(|cause| Error::file(sample.name.as_ref(), cause))?;
    let parts =
        args.split_by.as_deref().map(|column| subsets(&sample, column)).transpose()?.unwrap_or_default();

    let mut report = describe(&sample, &data, evaluate::run(&data, &plan, console));
    evaluate_subsets(
        &mut report,
        args.split_by.as_deref().unwrap_or_default(),
        &parts,
        &data,
        &plan,
        console,
    );
    if let Some(path) = &args.predictions {
        write_predictions(path, &report, &parts, &sample.labels, &data.effort)?;
    }
    console.emit(&report)?;
    Ok(Status::complete_if(sample.faults.is_empty()))
}

impl Args {
    fn sample(&self, console: &Console) -> Result<Sample> {
        let file = self.file.as_deref().or(self.calibration.as_deref());
        let settings = self.settings.resolve_here(Settings::default())?;
        match (file, &settings.calibration) {
            (Some(file), _) => {
                let measuring = Measuring {
                    fetcher: self.cloning.clone().into(),
                    settings: self.settings.users(Settings::default())?,
                    trusts_projects: self.settings.trusts_project(),
                };
                Sample::read(file, &self.import.over(&settings.import), &measuring, console)
            }
            _ if self.no_history => Ok(Sample::bundled(View::CODE_ALONE)),
            (None, Some(saved)) => Sample::saved(saved.text()?, saved.name().as_ref()),
            (None, None) => Ok(Sample::bundled(View::FULL)),
        }
    }

    fn dataset(&self, sample: &Sample) -> Result<Dataset> {
        let mut data = sample.data.clone();
        if let Some(column) = &self.group_by {
            for rows in partition(sample, column)?.values() {
                data.join_groups(rows);
            }
        }
        Ok(if self.no_size { data.without_sizes() } else { data })
    }

    fn plan(&self, times: Option<Vec<f64>>) -> Plan {
        let validation = match (times, self.folds) {
            (Some(times), _) => Validation::TimeOrder(times),
            (_, Some(count)) => Validation::Folds(count as usize),
            _ if self.leave_one_out => Validation::LeaveOneOut,
            _ => Validation::Automatic,
        };
        let learners = if self.models.is_empty() { Learner::ALL.to_vec() } else { self.models.clone() };
        Plan { learners, validation, seed: self.seed }
    }
}

/// Projects with no value in the column are in no part.
fn partition<'a>(sample: &'a Sample, column: &str) -> Result<Partition<'a>> {
    let (mut parts, mut spellings) = (Partition::new(), BTreeMap::new());
    for (row, value) in sample.values(column)?.into_iter().enumerate() {
        if let Some(value) = value {
            parts.entry(*spellings.entry(value.to_lowercase()).or_insert(value)).or_default().push(row);
        }
    }
    Ok(parts)
}

fn subsets<'a>(sample: &'a Sample, column: &str) -> Result<Partition<'a>> {
    let parts = partition(sample, column)?;
    if parts.len() > MOST_SUBSETS {
        let count = parts.len();
        let fault = format!("`{column}` has {count} values, and --split-by takes at most {MOST_SUBSETS}");
        return Err(Error::file(sample.name.as_ref(), fault));
    }
    Ok(parts)
}

fn describe(sample: &Sample, data: &Dataset, evaluation: Evaluation) -> EvaluationReport {
    let mut report = EvaluationReport::new(&sample.name, data, evaluation);
    report.unit.clone_from(&sample.unit);
    report.labels.clone_from(&sample.labels);
    report.warnings.clone_from(&sample.faults);
    report.table = sample.table.as_ref().map(Projects::summary);
    report.columns.effort = report.table.as_ref().map(|table| table.effort.clone());
    report
}

fn evaluate_subsets(
    report: &mut EvaluationReport,
    column: &str,
    parts: &Partition,
    data: &Dataset,
    plan: &Plan,
    console: &Console,
) {
    for (&value, rows) in parts {
        let (data, plan) = (data.select(rows), plan.select(rows));
        let is_enough = rows.len() >= SMALLEST_SUBSET;
        match plan.check(&data).err().filter(|_| is_enough) {
            None if is_enough => {
                let evaluation = evaluate::run(&data, &plan, console);
                report.subsets.push(Subset {
                    column: column.to_owned(),
                    value: value.to_owned(),
                    evaluation,
                });
            }
            cause => {
                let cause = cause.map_or(format!("it has fewer than {SMALLEST_SUBSET} projects"), |cause| {
                    cause.to_string()
                });
                report
                    .warnings
                    .push(format!("the subset where `{column}` is `{value}` was not evaluated: {cause}"));
            }
        }
    }
}

fn write_predictions(
    path: &Path,
    report: &EvaluationReport,
    parts: &Partition,
    labels: &[String],
    actual: &[f64],
) -> Result<()> {
    let all: Vec<_> = (0..labels.len()).collect();
    let subsets = report.subsets.iter().map(|subset| Part {
        subset: &subset.value,
        rows: &parts[subset.value.as_str()],
        evaluation: &subset.evaluation,
    });
    let parts: Vec<_> = [Part { subset: "", rows: &all, evaluation: &report.evaluation }]
        .into_iter()
        .chain(subsets)
        .collect();
    super::overwrite::save_table(path, &predictions::table(labels, actual, &parts))
}
