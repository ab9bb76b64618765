//! A calibration as it is saved: JSON with a project on each line.

use super::Project;
use crate::{Error, Result, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The newest format that this build reads, and the one that it writes.
const VERSION: u32 = 1;

/// A set of past projects. It holds measurements and no fit, so that later versions can learn from it afresh.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// How the projects' size was measured.
    pub size: SizeBasis,
    /// The unit of their effort.
    pub unit: EffortUnit,
    /// Listed repositories that the rules left out.
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    /// The projects.
    pub projects: Vec<Project>,
}

/// How size was measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    /// Reads the text of a saved calibration. `path` is for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let Header { see_estimate_calibration: version } = serde_json::from_str(text).map_err(|cause| {
            Error::file(
                path,
                format!("this is not a calibration ({cause}); `calibrate effort` makes one from a table"),
            )
        })?;
        if version > VERSION {
            let message = format!(
                "its format is version {version}, which is newer than this program's {VERSION}: upgrade cargo-see-estimate"
            );
            return Err(Error::file(path, message));
        }
        let calibration: Self = serde_json::from_str(text).map_err(|cause| Error::file(path, cause))?;
        calibration.fault().map_or(Ok(calibration), |fault| Err(Error::file(path, fault)))
    }

    /// Writes it to `path` in one step.
    pub fn save(&self, path: &Path) -> Result<()> {
        let serde_json::Value::Object(fields) =
            serde_json::to_value(self).map_err(|cause| Error::file(path, cause))?
        else {
            return Err(Error::file(path, "a calibration must be an object"));
        };
        let mut lines = vec![format!("\"see_estimate_calibration\": {VERSION}")];
        lines.extend(fields.iter().map(|(name, value)| {
            match value.as_array().filter(|items| !items.is_empty()) {
                Some(items) => format!(
                    "\"{name}\": [\n{}\n]",
                    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",\n")
                ),
                None => format!("\"{name}\": {value}"),
            }
        }));
        files::write_atomically(path, format!("{{\n{}\n}}\n", lines.join(",\n")).as_bytes())
    }

    /// What an edit by hand has broken, if anything.
    fn fault(&self) -> Option<String> {
        if self.projects.is_empty() {
            return Some("it has no projects".into());
        }
        let broken = self.projects.iter().find(|project| {
            project.effort <= 0.0 || project.facts.function_points.is_some_and(|points| points <= 0.0)
        })?;
        Some(format!("the effort and size of project `{}` must be above 0", broken.name))
    }
}
