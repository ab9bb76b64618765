//! What `calibrate effort` understood, chose and wrote.

pub mod planned;

use super::listing::{first_few, some_of};
use super::number::{counted, percent, ratio, rough, whole};
use super::{Block, Cell, Document, Report, Table, import};
use crate::calibration::own::{Built, Choice, FEW_PROJECTS};
use crate::calibration::{EffortUnit, LeftOut, Method, PastProject, SizeBasis};
use crate::evaluate::{FEWEST_PROJECTS, Measures};
use crate::table::{Encoding, Summary};
use schemars::JsonSchema;
use serde::Serialize;
use std::path::Path;

/// A calibration that has been written.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct CalibrationReport {
    /// The file that was read.
    pub source: String,
    /// The file that was written.
    pub file: String,
    /// Whether it replaced an earlier calibration.
    pub replaced: bool,
    /// How many projects it has.
    pub projects: usize,
    /// How many of them we measured from their code.
    pub measured: usize,
    /// How their size was measured.
    pub size: SizeBasis,
    /// The unit in which their effort is saved.
    pub unit: EffortUnit,
    /// The hours in a day, where the table gave days or weeks.
    pub hours_per_day: Option<f64>,
    /// What was understood of a table of effort, or null for a list of repositories.
    pub table: Option<Summary>,
    /// The columns of a list that were not used.
    pub unused_columns: Vec<String>,
    /// The rows of a list that were skipped or hidden.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The repositories of a list that were left out.
    pub left_out: Vec<LeftOut>,
    /// The method, and its errors.
    #[serde(flatten)]
    pub choice: Choice,
    #[serde(skip)]
    faults: Vec<String>,
}

impl CalibrationReport {
    /// The report of `built`, which was read from `source` and written to `file`.
    pub fn new(source: &Path, file: &Path, replaced: bool, built: Built, choice: Choice) -> Self {
        let Built { calibration, table, unused_columns, notes, faults } = built;
        let latest = calibration.projects.iter().filter(|project| project.is_latest());
        Self {
            source: source.display().to_string(),
            file: file.display().to_string(),
            replaced,
            projects: latest.clone().count(),
            measured: latest.filter(|project: &&PastProject| project.facts.code.is_some()).count(),
            size: calibration.size,
            unit: calibration.unit,
            hours_per_day: calibration.hours_per_day,
            table,
            unused_columns,
            notes,
            left_out: calibration.left_out,
            choice,
            faults,
        }
    }

    fn method(&self) -> Block {
        let choice = &self.choice;
        let method = match choice.method {
            Method::Adjusted if choice.independent > FEW_PROJECTS => {
                "the bundled model, adjusted toward your projects: it beat training on them alone".into()
            }
            Method::Adjusted => "the bundled model, adjusted toward your projects".into(),
            Method::Trained(learner) => format!("the {learner} model, trained on your projects alone"),
        };
        let error = choice.measures.map_or_else(
            || format!("unknown with fewer than {FEWEST_PROJECTS} projects, so ranges stay wide"),
            |measures| errors(&measures) + ", on projects that it had not seen",
        );
        let level =
            |level| format!("your projects take about {} times the bundled model's effort", rough(level));
        let facts = [
            ("Method", Some(method)),
            ("Level", choice.level.map(level)),
            ("Error", Some(error)),
            ("With no attributes", choice.without_columns.as_ref().map(errors)),
            ("Uncalibrated", choice.bundled.as_ref().map(errors)),
            ("Size", Some(self.size_in_words())),
            ("A day", self.hours_per_day.map(|hours| format!("{hours} hours (--hours-per-day)"))),
        ];
        Block::Facts(facts.into_iter().filter_map(|(label, text)| Some((label.to_owned(), text?))).collect())
    }

    fn size_in_words(&self) -> String {
        let basis = match (self.size, self.main_size()) {
            (SizeBasis::Measured, _) if self.measured == self.projects => {
                return "measured from the code".into();
            }
            (SizeBasis::Measured, _) => "measured from the code where a row names a repository".into(),
            (SizeBasis::FunctionPoints, _) => "your own function points".into(),
            (SizeBasis::Lines, _) => "your own count of lines".into(),
            (SizeBasis::Other, Some(name)) => format!("{name}, which you give for each new project"),
            (SizeBasis::Other, None) => "none: estimates rest on the attributes alone".to_owned(),
        };
        match self.measured {
            0 => basis,
            measured => {
                format!("{basis}; we measured {} of {}", whole(measured as f64), whole(self.projects as f64))
            }
        }
    }

    fn main_size(&self) -> Option<&str> {
        let main = self.table.as_ref()?.inputs.first()?;
        (main.encoding == Encoding::Size).then_some(&main.name)
    }

    fn candidates(&self) -> Table {
        let rows = self.choice.candidates.iter().map(|candidate| {
            let name = match candidate.method {
                Method::Adjusted => "bundled, adjusted",
                Method::Trained(learner) => learner.name(),
            };
            let mark = if candidate.method == self.choice.method { " (chosen)" } else { "" };
            let Measures { mdmre, within_2x, .. } = candidate.measures;
            let share = |share| Cell::number(share, percent);
            vec![
                format!("{name}{mark}").into(),
                Cell::number(candidate.factor, |factor| ratio(factor) + "×"),
                share(mdmre),
                share(within_2x / 100.0),
            ]
        });
        Table::new(["Method", "Off on average", "Median error", "Within 2×"], rows)
    }

    fn list(&self) -> Vec<Block> {
        let mut lines = vec![
            "Effort is the person-days recorded in git. Each repository is also measured at half a year and at two years of age."
                .to_owned(),
        ];
        lines.extend(self.notes.iter().cloned());
        lines.extend(self.left_out.iter().map(|left| format!("Left out {}: {}.", left.name, left.reason)));
        vec![Block::Heading("How the list was read".into()), Block::List(lines)]
    }

    fn uses(&self) -> Block {
        let with = format!("--calibration {}", quoted(&self.file));
        let stated = |name: &str| format!("--attribute {}", quoted(&format!("{name}=VALUE")));
        let first_column = self.table.as_ref().and_then(|table| table.features.first());
        let (of_code, of_plan) = match (self.size, first_column) {
            (SizeBasis::Other, Some(name)) => (format!(" {}", stated(name)), stated(name)),
            (SizeBasis::Other, None) => (String::new(), "--contributors N".into()),
            (SizeBasis::Measured, _) => (String::new(), "--lines N --language NAME".into()),
            (SizeBasis::FunctionPoints, _) => (String::new(), "--function-points N".into()),
            (SizeBasis::Lines, _) => (String::new(), "--lines N".into()),
        };
        let mut uses = vec![
            ("New work".into(), format!("cargo see-estimate predict {with} {of_plan}")),
            ("Code".into(), format!("cargo see-estimate {with}{of_code}")),
            (
                "Always".into(),
                format!("calibration = {} in see-estimate.toml", toml::Value::from(&*self.file)),
            ),
        ];
        if of_code.is_empty() {
            uses.insert(2, ("Portfolio".into(), format!("cargo see-estimate portfolio DIR {with}")));
        }
        Block::Facts(uses)
    }
}

impl Report for CalibrationReport {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Calibration from {}", self.source));
        let verb = if self.replaced { "Replaced" } else { "Wrote" };
        let projects = counted(whole(self.projects as f64), "project");
        document.push(Block::Lead(format!("{verb} {}, with {projects}", self.file)));
        document.push(self.method());
        if self.choice.candidates.len() > 1 {
            document.push(Block::Table(self.candidates()));
        }
        document.blocks.extend(self.table.as_ref().map_or_else(|| self.list(), import::blocks));
        document.blocks.extend([Block::Heading("To use it".into()), self.uses()]);
        document
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = first_few(self.faults.iter().cloned(), "repositories were not measured in full");
        if !self.unused_columns.is_empty() {
            warnings.push(format!(
                "effort was taken from git, and these columns were not used: {}; if one is the effort, name it with --effort",
                some_of(&self.unused_columns)
            ));
        }
        if !self.choice.without_size.is_empty() {
            warnings.push(format!(
                "these projects have no size, so they count only where a new one has none: {}",
                some_of(&self.choice.without_size)
            ));
        }
        if self.choice.beats_median == Some(false) {
            warnings.push(
                "no model clearly beats the median project: these columns say little about effort".into(),
            );
        }
        if let Some(level) = self.choice.level.filter(|level| !(0.02..=50.0).contains(level)) {
            warnings.push(format!(
                "{} times the bundled effort is unusual: check the units of effort and size",
                ratio(level)
            ));
        }
        warnings
    }
}

fn errors(measures: &Measures) -> String {
    format!(
        "a median {} off; {} within a factor of 2",
        percent(measures.mdmre),
        percent(measures.within_2x / 100.0)
    )
}

/// One word for a POSIX shell.
fn quoted(text: &str) -> String {
    match text.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
