//! Every model, cross-validated on a sample of past projects and on its subsets.

use crate::calibration::Sample;
use crate::evaluate::{self, Evaluation, Plan};
use crate::model::Dataset;
use crate::progress::Progress;
use crate::table::{Projects, Summary};
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// A subset with fewer projects says nothing about any model.
const SMALLEST_SUBSET: usize = 5;
/// More subsets than this are a sign that the column holds measurements, not kinds.
const MOST_SUBSETS: usize = 50;

/// What to try.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The models and the folds.
    pub plan: Plan,
    /// Whether the models see no size.
    pub without_sizes: bool,
    /// A column whose values each make a subset.
    pub split_by: Option<String>,
    /// A column whose values each stay in one fold.
    pub group_by: Option<String>,
}

/// What `evaluate` found.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Backtest {
    /// Where the projects came from.
    pub source: String,
    /// The unit of effort, and so of MAR, if it is known.
    pub unit: Option<String>,
    /// What the models learned from.
    pub columns: Columns,
    /// How the table was read, if the projects came from one.
    pub table: Option<Summary>,
    /// The results on all the projects.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// The results on each part of the projects, if they were split by a column.
    pub subsets: Vec<Subset>,
    /// Each project's recorded effort.
    #[serde(skip)]
    pub efforts: Vec<f64>,
    /// Each project's name.
    #[serde(skip)]
    pub labels: Vec<String>,
    /// The repositories that could not be measured, and the subsets that could not be evaluated.
    #[serde(skip)]
    pub omissions: Vec<String>,
}

/// The columns of a table by their use.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Columns {
    /// The column of effort.
    pub effort: Option<String>,
    /// Every column that the models used.
    pub features: Vec<String>,
    /// Those of them that are sizes, the main one first.
    pub sizes: Vec<String>,
}

/// The projects that share a value, evaluated on their own.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Subset {
    /// The column that they were split by.
    pub column: String,
    /// Their value in it.
    pub value: String,
    /// Their results.
    #[serde(flatten)]
    pub evaluation: Evaluation,
    /// Their indices among all the projects.
    #[serde(skip)]
    pub rows: Vec<usize>,
}

impl Backtest {
    /// Checks the whole request before it trains anything.
    pub fn run(sample: &Sample, options: &Options, progress: &dyn Progress) -> Result<Self> {
        let (data, plan) = (dataset(sample, options)?, &options.plan);
        plan.check(&data).map_err(|cause| Error::file(sample.name.as_ref(), cause))?;
        let column = options.split_by.as_deref().unwrap_or_default();
        let parts = partition(sample, options.split_by.as_deref())?;
        if parts.len() > MOST_SUBSETS {
            let count = parts.len();
            let fault = format!("`{column}` has {count} values, and --split-by takes at most {MOST_SUBSETS}");
            return Err(Error::file(sample.name.as_ref(), fault));
        }

        let evaluation = evaluate::run(&data, plan, progress);
        let (mut subsets, mut omissions) = (Vec::new(), sample.faults.clone());
        for (value, rows) in parts {
            match evaluate_part(&data, plan, &rows, progress) {
                Ok(evaluation) => {
                    subsets.push(Subset { column: column.into(), value: value.into(), evaluation, rows })
                }
                Err(cause) => omissions
                    .push(format!("the subset where `{column}` is `{value}` was not evaluated: {cause}")),
            }
        }
        let table = sample.table.as_ref().map(Projects::summary);
        Ok(Self {
            source: sample.name.clone(),
            unit: sample.unit.clone(),
            columns: Columns::of(&data, table.as_ref()),
            table,
            evaluation,
            subsets,
            efforts: data.effort,
            labels: sample.labels.clone(),
            omissions,
        })
    }
}

impl Columns {
    fn of(data: &Dataset, table: Option<&Summary>) -> Self {
        let sizes = data.features.iter().filter(|feature| feature.is_size());
        Self {
            effort: table.map(|table| table.effort.clone()),
            features: data.features.iter().map(|feature| feature.name.clone()).collect(),
            sizes: sizes.map(|feature| feature.name.clone()).collect(),
        }
    }
}

fn dataset(sample: &Sample, options: &Options) -> Result<Dataset> {
    let mut data = sample.data.clone();
    partition(sample, options.group_by.as_deref())?.values().for_each(|rows| data.join_groups(rows));
    Ok(if options.without_sizes { data.without_sizes() } else { data })
}

/// The indices of the projects that have each value in `column`, in any letter case.
fn partition<'a>(sample: &'a Sample, column: Option<&str>) -> Result<BTreeMap<&'a str, Vec<usize>>> {
    let values = column.map(|column| sample.values(column)).transpose()?.unwrap_or_default();
    let (mut parts, mut spellings) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for (row, value) in values.into_iter().enumerate() {
        if let Some(value) = value {
            parts.entry(*spellings.entry(value.to_lowercase()).or_insert(value)).or_default().push(row);
        }
    }
    Ok(parts)
}

fn evaluate_part(data: &Dataset, plan: &Plan, rows: &[usize], progress: &dyn Progress) -> Result<Evaluation> {
    if rows.len() < SMALLEST_SUBSET {
        return Err(Error::Invalid(format!("it has fewer than {SMALLEST_SUBSET} projects")));
    }
    let (data, plan) = (data.select(rows), plan.select(rows));
    plan.check(&data)?;
    Ok(evaluate::run(&data, &plan, progress))
}
