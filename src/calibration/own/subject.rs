//! A past project or a new one, as the user's calibration knows it: its sizes, its team and its columns.

use super::columns::Columns;
use crate::backfire::Ratios;
use crate::calibration::{Case, Facts, Project, SizeBasis};
use crate::settings::Value;
use crate::table::{Encoding, Input, Meaning};
use crate::{Error, Result};

/// What is known of one project.
#[derive(Debug, Clone, Default)]
pub struct Subject {
    /// Its code and team. The size is in the fields below.
    pub facts: Facts,
    /// A value or NaN for each of the calibration's columns.
    pub values: Vec<f64>,
    /// Function points by the calibrated ratios.
    measured: Option<f64>,
    /// Function points as the user counts them: stated, or from code by the user's own ratios.
    points: Option<f64>,
    /// Lines as the user counts them.
    lines: Option<f64>,
}

/// A size on the scale of function points, which is what the models take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Points {
    pub value: f64,
    /// How it was counted. If that is not the basis asked for, it has been converted.
    pub counted: SizeBasis,
}

impl Subject {
    /// `ratios` are the user's own, if there are any.
    pub fn of_project(project: &Project, columns: &Columns, ratios: Option<&Ratios>) -> Self {
        let code = project.facts.code.as_ref();
        let mut subject = Self {
            facts: Facts { function_points: None, ..project.facts.clone() },
            values: project.values.iter().map(|value| value.unwrap_or(f64::NAN)).collect(),
            measured: code.map(|code| Ratios::calibrated().points(&code.logical).estimate),
            points: project.facts.function_points,
            lines: None,
        };
        subject.take_meanings(columns);
        let bridged = || Some(ratios?.points(&code?.logical).estimate);
        Self { points: subject.points.or_else(bridged), ..subject }
    }

    /// `has_ratios` says that the case's reported points are by the user's own ratios.
    pub fn of_case(case: &Case<'_>, columns: &Columns, has_ratios: bool) -> Result<Self> {
        let is_counted = case.facts.code.is_some() || case.planned_lines.is_some();
        let mut subject = Self {
            facts: Facts { function_points: None, ..case.facts.clone() },
            values: stated_values(case, columns)?,
            measured: case.facts.points().filter(|_| is_counted),
            points: case.facts.function_points.filter(|_| !is_counted),
            lines: case.planned_lines.filter(|_| columns.meaning(Meaning::LinesOfCode).is_some()),
        };
        let planned = [(Meaning::FunctionPoints, subject.points), (Meaning::LinesOfCode, subject.lines)];
        for (meaning, size) in planned {
            if let Some(((size, stated), (_, input))) =
                size.zip(subject.quantity(columns, meaning)).zip(columns.meaning(meaning))
                && (size / stated - 1.0).abs() > 1e-6
            {
                let name = &input.name;
                return Err(Error::Invalid(format!(
                    "the size {size} contradicts the attribute `{name}`, which makes it {stated}: give one"
                )));
            }
        }
        subject.take_meanings(columns);
        let bridged = case.reported_points.filter(|_| has_ratios).map(|points| points.estimate);
        Ok(Self { points: subject.points.or(bridged), ..subject })
    }

    /// Whether it has a size that a flag or our counter could supply.
    pub fn has_size(&self) -> bool {
        self.measured.or(self.points).or(self.lines).is_some()
    }

    /// Its function points, the user's before ours.
    pub fn points(&self) -> Option<f64> {
        self.points.or(self.measured)
    }

    /// Its size in `basis`, or else the nearest that can be converted to it.
    pub fn size(&self, basis: SizeBasis, columns: &Columns) -> Option<Points> {
        let counted = |counted, value: Option<f64>| value.map(|value| Points { value, counted });
        let from_lines = |lines: f64| lines / columns.lines_per_point();
        let measured = || counted(SizeBasis::Measured, self.measured);
        let points = || counted(SizeBasis::FunctionPoints, self.points);
        let lines = || counted(SizeBasis::Lines, self.lines.map(from_lines));
        let our_lines = || {
            let lines = self.facts.code.as_ref().map(|code| columns.lines_of(code));
            counted(SizeBasis::Measured, lines.map(from_lines))
        };
        let found = match basis {
            SizeBasis::Measured => measured().or_else(points).or_else(lines),
            SizeBasis::FunctionPoints => points().or_else(measured).or_else(lines),
            SizeBasis::Lines if columns.meaning(Meaning::LinesOfCode).is_none() => None,
            SizeBasis::Lines => lines().or_else(our_lines).or_else(points).or_else(measured),
            SizeBasis::Other => counted(basis, columns.size(basis).map(|(at, _)| self.values[at])),
        };
        found.filter(|size| size.value > 0.0)
    }

    /// Takes sizes and the team from the columns that hold them.
    fn take_meanings(&mut self, columns: &Columns) {
        let above_zero = |meaning| self.quantity(columns, meaning).filter(|value| *value > 0.0);
        let from_zero = |meaning| self.quantity(columns, meaning).filter(|value| *value >= 0.0);
        let (points, lines) = (above_zero(Meaning::FunctionPoints), above_zero(Meaning::LinesOfCode));
        let (contributors, age) = (above_zero(Meaning::Contributors), from_zero(Meaning::AgeYears));
        let ai = from_zero(Meaning::AiAssistance).map(|share| share.min(1.0));
        (self.points, self.lines) = (points.or(self.points), lines.or(self.lines));
        self.facts.contributors = contributors.or(self.facts.contributors);
        self.facts.age_years = age.or(self.facts.age_years);
        self.facts.ai_assistance = ai.or(self.facts.ai_assistance);
    }

    fn quantity(&self, columns: &Columns, meaning: Meaning) -> Option<f64> {
        let (at, input) = columns.meaning(meaning)?;
        Some(self.values[at] * input.factor).filter(|value| !value.is_nan())
    }
}

/// Each column's value: the attribute of its name, or else the setting that means the same.
fn stated_values(case: &Case<'_>, columns: &Columns) -> Result<Vec<f64>> {
    let settings = case.settings;
    let from_settings = |input: &Input| match input.meaning? {
        Meaning::TeamSize => settings.team_size.map(|people| input.encode_quantity(people.get())),
        Meaning::Rating(driver) => settings.ratings.get(&driver).map(|&rating| f64::from(rating as u8)),
        Meaning::Multiplier(driver) => settings.ratings.get(&driver).map(|&rating| driver.multiplier(rating)),
        _ => None,
    };
    let mut values: Vec<_> =
        columns.inputs.iter().map(|input| from_settings(input).unwrap_or(f64::NAN)).collect();
    for (name, value) in &settings.attributes {
        let (at, input) = columns.named(name)?;
        let stated = match value {
            Value::Number(number) if matches!(input.encoding, Encoding::Number | Encoding::Size) => *number,
            value => input.encode(&value.to_string())?,
        };
        let is_count = columns.sizes_main(at)
            || matches!(input.meaning, Some(Meaning::TeamSize | Meaning::Contributors));
        let is_negative_size = input.encoding == Encoding::Size && stated < 0.0;
        if stated.abs() > super::MOST_VALUE || is_count && stated <= 0.0 || is_negative_size {
            return Err(Error::Invalid(format!("`{}` cannot be {value}", input.name)));
        }
        if !stated.is_nan() {
            values[at] = stated;
        }
    }
    Ok(values)
}
