//! Every model, cross-validated on a sample of past projects and on its subsets.

use crate::calibration::repositories::Measuring;
use crate::calibration::{Sample, View};
use crate::evaluate::{self, Evaluation, Plan, Validation};
use crate::model::Feature;
use crate::progress::Progress;
use crate::source::Source;
use crate::table::{Overrides, Summary};
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A subset with fewer projects says nothing about any model.
const SMALLEST_SUBSET: usize = 5;
/// More subsets than this are a sign that the column holds measurements, not kinds.
const MOST_SUBSETS: usize = 50;

/// What to try, and on which projects.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// A table, a list or a calibration. Without one, it is the calibration in use.
    pub file: Option<PathBuf>,
    /// Without a file, the bundled calibration from the code alone.
    pub no_history: bool,
    /// How to read a table, over what the current folder's settings say.
    pub import: Overrides,
    /// How to measure the repositories that the file names.
    pub measuring: Measuring,
    /// The models and the folds.
    pub plan: Plan,
    /// Whether the folds follow the projects' dates instead.
    pub in_time_order: bool,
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
    /// Whether every repository could be measured.
    #[serde(skip)]
    pub is_complete: bool,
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
    pub fn run(request: &Request, progress: &dyn Progress) -> Result<Self> {
        let (sample, mut plan) = (request.sample(progress)?, request.plan.clone());
        if request.in_time_order {
            plan.validation = Validation::TimeOrder(sample.times()?);
        }
        let mut data = if request.without_sizes { sample.data.without_sizes() } else { sample.data.clone() };
        partition(&sample, request.group_by.as_deref())?.values().for_each(|rows| data.join_groups(rows));
        plan.check(&data).map_err(|cause| Error::file(sample.name.as_ref(), cause))?;
        let column = request.split_by.as_deref().unwrap_or_default();
        let parts = partition(&sample, request.split_by.as_deref())?;
        if parts.len() > MOST_SUBSETS {
            let fault =
                format!("`{column}` has {} values, and makes at most {MOST_SUBSETS} subsets", parts.len());
            return Err(Error::file(sample.name.as_ref(), fault));
        }

        let evaluation = evaluate::run(&data, &plan, progress);
        let (mut subsets, mut omissions) = (Vec::new(), sample.faults.clone());
        for (value, rows) in parts {
            let (data, plan) = (data.select(&rows), plan.select(&rows));
            let too_few = (rows.len() < SMALLEST_SUBSET)
                .then(|| format!("it has fewer than {SMALLEST_SUBSET} projects"));
            match too_few.or_else(|| Some(plan.check(&data).err()?.to_string())) {
                Some(cause) => omissions
                    .push(format!("the subset where `{column}` is `{value}` was not evaluated: {cause}")),
                None => {
                    let evaluation = evaluate::run(&data, &plan, progress);
                    subsets.push(Subset { column: column.into(), value: value.into(), evaluation, rows });
                }
            }
        }
        let table = sample.table.map(|table| table.summary);
        let names = |wanted: fn(&&Feature) -> bool| {
            data.features.iter().filter(wanted).map(|it| it.name.clone()).collect()
        };
        let effort = table.as_ref().map(|table| table.effort.clone());
        Ok(Self {
            source: sample.name,
            unit: sample.unit,
            columns: Columns { effort, features: names(|_| true), sizes: names(|feature| feature.is_size()) },
            table,
            evaluation,
            subsets,
            efforts: data.effort,
            labels: sample.labels,
            omissions,
            is_complete: sample.faults.is_empty(),
        })
    }
}

impl Request {
    fn sample(&self, progress: &dyn Progress) -> Result<Sample> {
        let settings = self.measuring.user.resolve(&Source::open(".".as_ref(), None)?)?;
        match (&self.file, &settings.calibration) {
            (Some(file), _) => {
                Sample::read(file, &self.import.clone().over(&settings.import), &self.measuring, progress)
            }
            _ if self.no_history => Ok(Sample::bundled(View::CODE_ALONE)),
            (None, Some(saved)) => Sample::saved(saved.text()?, saved.name().as_ref()),
            (None, None) => Ok(Sample::bundled(View::FULL)),
        }
    }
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
