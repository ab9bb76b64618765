//! The columns of the user's table, and a project's place in them: its values, its sizes and its team.

use super::MOST_VALUE;
use crate::Result;
use crate::backfire::Ratios;
use crate::calibration::inputs::{backfired, points};
use crate::calibration::{Mismatch, SizeBasis, bundled};
use crate::cocomo::Driver;
use crate::measure::{Attribute, Code, Project};
use crate::model::stats::median;
use crate::settings::Value;
use crate::table::{Encoding, Input, Meaning, name_key, name_stem};
use std::sync::OnceLock;

/// A column of lines with one of these in its name counts statements. Any other counts lines of code.
const LOGICAL: [&str; 5] = ["logical", "lloc", "ncss", "dsi", "statement"];

#[derive(Debug)]
pub struct Columns {
    /// The sizes, the main one first, then the rest.
    pub inputs: Vec<Input>,
    /// The user's own ratios, which turn code into function points as the user counts them.
    ratios: Option<Ratios>,
    lines_per_point: OnceLock<f64>,
}

/// A project, past or new, with a value or NaN for each column.
#[derive(Debug)]
pub struct Row {
    pub project: Project,
    pub values: Vec<f64>,
}

impl Columns {
    pub fn new(inputs: Vec<Input>, ratios: Option<Ratios>) -> Self {
        Self { inputs, ratios, lines_per_point: OnceLock::new() }
    }

    /// The row of a new project. Each value is the attribute of the column's name, or else what means the same.
    pub fn place(&self, project: &Project) -> Result<Row> {
        let rating = |driver| project.ratings.get(&driver).copied();
        let implied = |input: &Input| match input.meaning? {
            Meaning::TeamSize => project.team.team_size.value.map(|people| input.encode_quantity(people)),
            Meaning::Rating(driver) => rating(driver).map(|rating| f64::from(rating as u8)),
            Meaning::Multiplier(driver) => rating(driver).map(|rating| driver.multiplier(rating)),
            _ => None,
        };
        let mut values: Vec<_> = self.inputs.iter().map(implied).collect();
        for (name, value) in &project.attributes {
            let (at, input) = self.named(name)?;
            let stated = match value {
                Value::Number(number) if matches!(input.encoding, Encoding::Number | Encoding::Size) => {
                    *number
                }
                value => input.encode(&value.to_string())?,
            };
            let is_count = SizeBasis::ALL.into_iter().any(|basis| self.size(basis) == Some((at, input)))
                || matches!(input.meaning, Some(Meaning::TeamSize | Meaning::Contributors));
            let is_negative_size = input.encoding == Encoding::Size && stated < 0.0;
            if stated.abs() > MOST_VALUE || is_count && stated <= 0.0 || is_negative_size {
                return Err(Mismatch::ImpossibleValue {
                    column: input.name.clone(),
                    value: value.to_string(),
                }
                .into());
            }
            values[at] = Some(stated).filter(|value| !value.is_nan()).or(values[at]);
        }
        for (meaning, size) in
            [(Meaning::FunctionPoints, project.function_points), (Meaning::LinesOfCode, project.lines)]
        {
            if let (Some(size), Some((at, input))) = (size, self.meaning(meaning))
                && let Some(stated) = values[at].map(|value| value * input.factor)
                && (size / stated - 1.0).abs() > 1e-6
            {
                return Err(Mismatch::TwoSizes { size, column: input.name.clone(), stated }.into());
            }
        }
        Ok(self.row(project, &values))
    }

    /// `project` with `values`, from which it takes the sizes and the team that they hold.
    pub fn row(&self, project: &Project, values: &[Option<f64>]) -> Row {
        let quantity =
            |meaning| self.meaning(meaning).and_then(|(at, input)| Some(values[at]? * input.factor));
        let above_zero = |meaning| quantity(meaning).filter(|value| *value > 0.0);
        let from_zero = |meaning| quantity(meaning).filter(|value| *value >= 0.0);
        let bridged = || Some(self.ratios.as_ref()?.points(project.logical()?).estimate);
        let mut row = project.clone();
        row.function_points =
            above_zero(Meaning::FunctionPoints).or(project.function_points).or_else(bridged);
        row.lines =
            self.meaning(Meaning::LinesOfCode).and(above_zero(Meaning::LinesOfCode).or(project.lines));
        for (attribute, value) in [
            (&mut row.team.contributors, above_zero(Meaning::Contributors)),
            (&mut row.team.age_years, from_zero(Meaning::AgeYears)),
            (&mut row.team.ai_assistance, from_zero(Meaning::AiAssistance).map(|share| share.min(1.0))),
        ] {
            *attribute = Attribute::given(value).or(attribute.value, attribute.source);
        }
        Row { project: row, values: values.iter().map(|value| value.unwrap_or(f64::NAN)).collect() }
    }

    /// The size of `row` on the scale of function points, and how it was counted: in `basis`, or else in the
    /// nearest way that can be converted to it.
    pub fn size_of(&self, row: &Row, basis: SizeBasis) -> Option<(f64, SizeBasis)> {
        let project = &row.project;
        let from_lines = |lines: f64| lines / self.lines_per_point();
        let measured = || backfired(project).zip(Some(SizeBasis::Measured));
        let points = || project.function_points.zip(Some(SizeBasis::FunctionPoints));
        let lines = || project.lines.map(from_lines).zip(Some(SizeBasis::Lines));
        let our_lines = || Some((from_lines(self.lines_of(project.code.as_ref()?)), SizeBasis::Measured));
        let found = match basis {
            SizeBasis::Measured => measured().or_else(points).or_else(lines),
            SizeBasis::FunctionPoints => points().or_else(measured).or_else(lines),
            SizeBasis::Lines if self.meaning(Meaning::LinesOfCode).is_none() => None,
            SizeBasis::Lines => lines().or_else(our_lines).or_else(points).or_else(measured),
            SizeBasis::Other => self.size(basis).map(|(at, _)| (row.values[at], basis)),
        };
        found.filter(|(size, _)| *size > 0.0)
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

    /// Whether the column at `index` reaches the models as an attribute of the team.
    pub fn is_team(&self, index: usize) -> bool {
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
        let unknown = || Mismatch::UnknownColumn { name: name.to_owned(), columns: self.names() }.into();
        forms.into_iter().find_map(by).ok_or_else(unknown)
    }

    /// Every name, for a message.
    pub fn names(&self) -> String {
        let names = self.inputs.iter().map(|input| format!("`{}`", input.name));
        names.reduce(|list, name| format!("{list}, {name}")).unwrap_or("none".into())
    }

    /// The personnel rating that the column at `index` holds.
    pub fn driver(&self, index: usize) -> Option<Driver> {
        match self.inputs[index].meaning? {
            Meaning::Rating(driver) | Meaning::Multiplier(driver) => Some(driver),
            _ => None,
        }
    }

    /// The lines of `code`, counted as the column of lines most likely counts them.
    pub fn lines_of(&self, code: &Code) -> f64 {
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
                Some(self.lines_of(project.facts.code.as_ref()?) / points(&project.facts)?)
            });
            median(&ratios.collect::<Vec<_>>())
        })
    }
}
