//! What each row of a table of planned projects states.

use crate::Result;
use crate::count::Language;
use crate::estimate::Planned;
use crate::quantity::Positive;
use crate::settings::rating::{Driver, Rating};
use crate::settings::{Settings, Value};
use crate::table::{Encoding, Input, Meaning, Sheet};

const NAME: &[&str] = &["name", "project", "project name", "title", "feature", "epic", "id", "project id"];
const POINTS: &[&str] = &["function points", "function point", "fp", "fps", "afp", "ufp"];
const LINES: &[&str] = &["logical lines", "lines", "lines of code", "lloc", "loc", "sloc"];
const THOUSAND_LINES: &[&str] = &["kloc", "ksloc"];
const TEAM_SIZE: &[&str] = &["team size", "people", "developers", "fte"];

/// One row.
#[derive(Debug)]
pub struct Plan {
    pub name: String,
    pub size: Planned,
    /// Its team and attributes.
    pub stated: Settings,
}

/// The rows, and the names of the columns that were not used. `inputs` are the calibration's columns.
pub fn read(sheet: &Sheet, inputs: &[Input], language: Option<Language>) -> Result<(Vec<Plan>, Vec<String>)> {
    let plan = |row: &crate::table::Row| Plan {
        name: format!("row {}", row.number),
        size: Planned::Unknown,
        stated: Settings::default(),
    };
    let plans = sheet.rows.iter().map(plan).collect();
    let mut reader = Reader { sheet, plans, taken: vec![false; sheet.header.len()] };
    let own = |meaning| inputs.iter().find(|input| input.meaning == Some(meaning)).map(|input| &*input.name);
    let names = |meaning, usual: &[&'static str]| {
        own(meaning).into_iter().chain(usual.iter().copied()).collect::<Vec<_>>()
    };

    reader.numbers(&names(Meaning::FunctionPoints, POINTS), |plan, points: Positive| {
        plan.size = Planned::Points(points.get());
    })?;
    reader
        .numbers(&names(Meaning::TeamSize, TEAM_SIZE), |plan, people| plan.stated.team_size = Some(people))?;
    inputs.iter().try_for_each(|input| reader.attribute(input))?;
    reader.lines(language)?;
    reader.team()?;
    reader.names();

    let Reader { plans, taken, .. } = reader;
    let unused = sheet.header.iter().zip(taken).filter(|(_, is_taken)| !is_taken);
    Ok((plans, unused.map(|(name, _)| name.clone()).collect()))
}

struct Reader<'a> {
    sheet: &'a Sheet,
    plans: Vec<Plan>,
    /// Whether each column has been read. None is read twice, except the language.
    taken: Vec<bool>,
}

impl Reader<'_> {
    fn take(&mut self, names: &[&str]) -> Option<usize> {
        let column = names.iter().filter_map(|name| self.sheet.find(&[name])).find(|&at| !self.taken[at])?;
        self.taken[column] = true;
        Some(column)
    }

    /// Hands each value of a column of checked numbers to `set`, with its row's plan.
    fn numbers<T: TryFrom<f64, Error = String>>(
        &mut self,
        names: &[&str],
        set: impl Fn(&mut Plan, T),
    ) -> Result<()> {
        let Some(column) = self.take(names) else { return Ok(()) };
        for (row, value) in self.sheet.numbers(column)?.into_iter().enumerate() {
            if let Some(value) = value {
                set(
                    &mut self.plans[row],
                    value.try_into().map_err(|fault| self.sheet.error_at(row, column, fault))?,
                );
            }
        }
        Ok(())
    }

    fn attribute(&mut self, input: &Input) -> Result<()> {
        let stem = input.name.split(['(', '[']).next().unwrap_or_default();
        let Some(column) = self.take(&[&input.name, stem]) else { return Ok(()) };
        for (plan, value) in self.plans.iter_mut().zip(input.encode_column(self.sheet, column)?) {
            let value = match &input.encoding {
                _ if value.is_nan() => continue,
                Encoding::Size | Encoding::Number => Value::Number(value),
                Encoding::Rating { levels } | Encoding::Category { levels } => {
                    Value::Text(levels[value as usize].clone())
                }
            };
            plan.stated.attributes.insert(input.name.clone(), value);
        }
        Ok(())
    }

    fn lines(&mut self, usual: Option<Language>) -> Result<()> {
        let sheet = self.sheet;
        let found =
            self.take(LINES).map(|at| (at, 1.0)).or_else(|| Some((self.take(THOUSAND_LINES)?, 1000.0)));
        let Some((column, factor)) = found else { return Ok(()) };
        let languages = sheet.find(&["language"]).inspect(|&at| self.taken[at] = true);
        for (row, lines) in sheet.numbers(column)?.into_iter().enumerate() {
            let Some(lines) = lines else { continue };
            if self.plans[row].size != Planned::Unknown {
                return Err(sheet.error_at(row, column, "the row has function points too: give one size"));
            }
            let named = languages.and_then(|at| {
                let found = Planned::language(sheet.rows[row].get(at)?);
                Some(found.map_err(|fault| sheet.error_at(row, at, fault)))
            });
            let size = Planned::lines([(named.transpose()?.or(usual), lines * factor)]);
            self.plans[row].size = size.map_err(|fault| sheet.error_at(row, column, fault))?;
        }
        Ok(())
    }

    fn team(&mut self) -> Result<()> {
        self.numbers(&["contributors"], |plan, value| plan.stated.contributors = Some(value))?;
        self.numbers(&["age years"], |plan, value| plan.stated.age_years = Some(value))?;
        self.numbers(&["ai assistance", "ai"], |plan, value| plan.stated.ai_assistance = Some(value))?;
        self.numbers(&["availability"], |plan, value| plan.stated.availability = Some(value))?;
        let in_hours =
            self.sheet.find(&["budget hours", "budget h"]).map(|at| self.sheet.header[at].as_str());
        self.numbers(in_hours.as_slice(), |plan, value| plan.stated.budget_hours = Some(value))?;
        self.numbers(&["budget"], |plan, value| plan.stated.budget = Some(value))?;
        Driver::ALL.into_iter().try_for_each(|driver| self.ratings(driver))
    }

    fn ratings(&mut self, driver: Driver) -> Result<()> {
        let Some(column) = self.take(driver.column_names()) else { return Ok(()) };
        // With all six of COCOMO's levels, a column is read in every spelling that past projects may use.
        let levels =
            ["very low", "low", "nominal", "high", "very high", "extra high"].map(String::from).into();
        let input =
            Input { name: String::new(), encoding: Encoding::Rating { levels }, meaning: None, factor: 1.0 };
        for (plan, rank) in self.plans.iter_mut().zip(input.encode_column(self.sheet, column)?) {
            plan.stated.ratings.extend((!rank.is_nan()).then(|| (driver, Rating::nearest(rank))));
        }
        Ok(())
    }

    /// From a column of names, or else from a first column of text that nothing else has read.
    fn names(&mut self) {
        let sheet = self.sheet;
        let first = (sheet.numbers(0).is_err()).then_some(sheet.header[0].as_str());
        let Some(column) = self.take(NAME).or_else(|| self.take(first.as_slice())) else { return };
        for (plan, name) in self.plans.iter_mut().zip(sheet.texts(column)) {
            name.into_iter().for_each(|name| name.clone_into(&mut plan.name));
        }
    }
}
