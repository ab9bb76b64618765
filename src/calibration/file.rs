//! A calibration as it is saved: JSON with a project on each line.

use super::own::MOST_VALUE;
use super::{BadCalibration, PastProject};
use crate::model::Learner;
use crate::quantity::DayLength;
use crate::table::{Encoding, Input};
use crate::{Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The newest format that this build reads, and the one that it writes.
const VERSION: u32 = 1;
/// The key that holds the version, and that marks a file as a calibration.
const MARK: &str = "\"see_estimate_calibration\"";

/// A set of past projects. It holds measurements and no fit, so that later versions can learn from it afresh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// How the projects' size was measured.
    pub size: SizeBasis,
    /// The unit of their effort.
    pub unit: EffortUnit,
    /// The hours in a day, where the table gave effort in days or weeks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hours_per_day: Option<f64>,
    /// How to estimate from them. Without one, their number decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// The table's columns that models learn from, the main size first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<Input>,
    /// Listed repositories that the rules left out.
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    /// The projects.
    pub projects: Vec<PastProject>,
}

/// How a user's projects give an estimate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// They move the bundled model toward themselves.
    Adjusted,
    /// This learner is trained on them alone.
    Trained(Learner),
}

/// How size was measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SizeBasis {
    /// By our own counter, from the code.
    Measured,
    /// In function points that the user counted.
    FunctionPoints,
    /// In lines of code that the user counted.
    Lines,
    /// In some other unit, or not at all.
    Other,
}

impl SizeBasis {
    /// Every basis. Where several serve as well, the first is used.
    pub const ALL: [Self; 4] = [Self::Other, Self::Measured, Self::FunctionPoints, Self::Lines];
}

/// What effort is counted in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EffortUnit {
    /// Days on which a person committed.
    PersonDays,
    /// Hours, as on a timesheet.
    Hours,
}

impl EffortUnit {
    /// The hours in one.
    pub fn hours(self, hours_per_day: f64) -> f64 {
        match self {
            Self::PersonDays => hours_per_day,
            Self::Hours => 1.0,
        }
    }
}

/// A repository that is not in a calibration.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LeftOut {
    /// Its name.
    pub name: String,
    /// Why.
    pub reason: String,
}

#[derive(Deserialize)]
struct Header {
    see_estimate_calibration: u32,
}

impl Calibration {
    /// Projects with no columns, and no method chosen yet.
    pub fn new(size: SizeBasis, unit: EffortUnit, projects: Vec<PastProject>) -> Self {
        Self {
            size,
            unit,
            hours_per_day: None,
            method: None,
            columns: Vec::new(),
            left_out: Vec::new(),
            projects,
        }
    }

    /// Whether `text` is meant as a calibration, however damaged or new.
    pub fn is_one(text: &str) -> bool {
        text.trim_start().starts_with('{') && text.contains(MARK)
    }

    /// Reads the text of a saved calibration. `path` is for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        if !Self::is_one(text) {
            return Err(Error::file(path, BadCalibration::NotOne));
        }
        let damaged =
            |cause: serde_json::Error| Error::file(path, BadCalibration::Damaged(cause.to_string()));
        let Header { see_estimate_calibration: version } = serde_json::from_str(text).map_err(damaged)?;
        if version > VERSION {
            return Err(Error::file(path, BadCalibration::Newer { found: version, known: VERSION }));
        }
        let calibration: Self = serde_json::from_str(text).map_err(damaged)?;
        calibration.fault().map_or(Ok(calibration), |fault| Err(Error::file(path, fault)))
    }

    /// The text that [`Self::parse`] reads.
    pub fn to_json(&self) -> String {
        let fields = serde_json::json!(self);
        let mut lines = vec![format!("{MARK}: {VERSION}")];
        lines.extend(fields.as_object().into_iter().flatten().map(|(name, value)| {
            match value.as_array().filter(|items| !items.is_empty()) {
                Some(items) => format!(
                    "\"{name}\": [\n{}\n]",
                    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",\n")
                ),
                None => format!("\"{name}\": {value}"),
            }
        }));
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// What an edit by hand has broken, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        if self.projects.is_empty() {
            return Some("it has no projects".into());
        }
        if let Some(Err(cause)) = self.hours_per_day.map(DayLength::try_from) {
            return Some(format!("hours_per_day {cause}"));
        }
        if let Some(column) = self.columns.iter().find(|column| !(1e-6..=1e6).contains(&column.factor)) {
            return Some(format!("the factor of column `{}` cannot be {}", column.name, column.factor));
        }
        self.projects.iter().find_map(|project| {
            self.fault_in(project).map(|fault| format!("project `{}`: {fault}", project.name))
        })
    }

    fn fault_in(&self, project: &PastProject) -> Option<String> {
        let (facts, least) = (&project.facts, MOST_VALUE.recip());
        let lines = facts.code.as_ref().map(|code| code.logical.values().map(|&lines| lines as f64).sum());
        let bounded = [
            ("effort", Some(project.effort), least..=1e3 * MOST_VALUE),
            ("function_points", facts.function_points, least..=MOST_VALUE),
            ("the sum of `logical`", lines, 1.0..=MOST_VALUE),
            ("contributors", facts.team.contributors.value, least..=MOST_VALUE),
            ("age_years", facts.team.age_years.value, 0.0..=MOST_VALUE),
            ("ai_assistance", facts.team.ai_assistance.value, 0.0..=1.0),
        ];
        for (name, value, allowed) in bounded {
            if let Some(value) = value.filter(|value| !allowed.contains(value)) {
                return Some(format!("{name} cannot be {value}"));
            }
        }
        if project.values.len() != self.columns.len() {
            let (values, columns) = (project.values.len(), self.columns.len());
            return Some(format!("it has {values} values for {columns} columns"));
        }
        self.columns.iter().zip(&project.values).find_map(|(column, value)| {
            let value = value.filter(|&value| !fits(&column.encoding, value))?;
            Some(format!("`{}` cannot be {value}", column.name))
        })
    }
}

fn fits(encoding: &Encoding, value: f64) -> bool {
    match encoding {
        Encoding::Size => (0.0..=MOST_VALUE).contains(&value),
        Encoding::Number => value.abs() <= MOST_VALUE,
        Encoding::Rating { levels } | Encoding::Category { levels } => {
            value.fract() == 0.0 && (0.0..levels.len() as f64).contains(&value)
        }
    }
}
