//! The columns of the user's table, found by name or by what they measure.

use crate::calibration::{Profile, SizeBasis, bundled};
use crate::cocomo::Driver;
use crate::model::stats::median;
use crate::table::{Encoding, Input, Meaning, name_key, name_stem};
use crate::{Error, Result};
use std::sync::OnceLock;

/// A column of lines with one of these in its name counts statements. Any other counts lines of code.
const LOGICAL: [&str; 5] = ["logical", "lloc", "ncss", "dsi", "statement"];

#[derive(Debug, Clone, Default)]
pub struct Columns {
    /// The sizes, the main one first, then the rest.
    pub inputs: Vec<Input>,
    lines_per_point: OnceLock<f64>,
}

impl Columns {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self { inputs, lines_per_point: OnceLock::new() }
    }

    /// The first column that measures `meaning`.
    pub fn meaning(&self, meaning: Meaning) -> Option<(usize, &Input)> {
        self.inputs.iter().enumerate().find(|(_, input)| input.meaning == Some(meaning))
    }

    /// The column that holds sizes in `basis`.
    pub fn size(&self, basis: SizeBasis) -> Option<(usize, &Input)> {
        match basis {
            SizeBasis::Measured => None,
            SizeBasis::FunctionPoints => self.meaning(Meaning::FunctionPoints),
            SizeBasis::Lines => self.meaning(Meaning::LinesOfCode),
            SizeBasis::Other => {
                let main = self.inputs.first();
                main.filter(|main| main.encoding == Encoding::Size && main.meaning.is_none())
                    .map(|main| (0, main))
            }
        }
    }

    /// Whether the column at `index` can be the main size.
    pub fn sizes_main(&self, index: usize) -> bool {
        SizeBasis::ALL.into_iter().any(|basis| self.size(basis).is_some_and(|(at, _)| at == index))
    }

    /// Whether the column at `index` reaches the models as one of the [`crate::calibration::Facts`].
    pub fn is_fact(&self, index: usize) -> bool {
        [Meaning::Contributors, Meaning::AgeYears, Meaning::AiAssistance]
            .into_iter()
            .any(|meaning| self.meaning(meaning).is_some_and(|(at, _)| at == index))
    }

    /// The column that an attribute names, whatever its case, spacing or remark in brackets.
    pub fn named(&self, name: &str) -> Result<(usize, &Input)> {
        let forms: [fn(&str) -> String; 3] = [str::to_owned, name_key, |name| name_key(name_stem(name))];
        let by = |form: fn(&str) -> String| {
            self.inputs.iter().enumerate().find(|(_, input)| form(&input.name) == form(name))
        };
        forms.into_iter().find_map(by).ok_or_else(|| {
            let known = match self.inputs.len() {
                0 => "it has none".to_owned(),
                _ => format!("its columns are {}", self.names()),
            };
            Error::Invalid(format!("the attribute `{name}` is not a column of the calibration: {known}"))
        })
    }

    /// Every name, for a message.
    pub fn names(&self) -> String {
        self.inputs.iter().map(|input| format!("`{}`", input.name)).collect::<Vec<_>>().join(", ")
    }

    /// The personnel rating that the column at `index` holds.
    pub fn driver(&self, index: usize) -> Option<Driver> {
        match self.inputs[index].meaning? {
            Meaning::Rating(driver) | Meaning::Multiplier(driver) => Some(driver),
            _ => None,
        }
    }

    /// The lines of `code`, counted as the column of lines most likely counts them.
    pub fn lines_of(&self, code: &Profile) -> f64 {
        let name = self.size(SizeBasis::Lines).map(|(_, input)| name_key(&input.name)).unwrap_or_default();
        match LOGICAL.iter().any(|word| name.contains(word)) {
            true => code.logical.values().map(|&lines| lines as f64).sum(),
            false => code.code as f64,
        }
    }

    /// How many such lines make a function point in the median bundled project.
    pub fn lines_per_point(&self) -> f64 {
        *self.lines_per_point.get_or_init(|| {
            let latest = bundled::calibration().projects.iter().filter(|project| project.is_latest());
            let ratios = latest.filter_map(|project| {
                Some(self.lines_of(project.facts.code.as_ref()?) / project.facts.points()?)
            });
            median(&ratios.collect::<Vec<_>>())
        })
    }
}
