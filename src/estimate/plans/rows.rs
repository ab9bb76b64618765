//! What each row of a table of planned projects states.

use crate::Result;
use crate::cocomo::{Driver, Rating};
use crate::count::Language;
use crate::estimate::Planned;
use crate::quantity::Positive;
use crate::settings::{Settings, Value};
use crate::table::{Encoding, Input, Meaning, Picker, Sheet, name_stem};

const NAME: &[&str] = &["name", "project", "project name", "title", "feature", "epic", "id", "project id"];

/// One row.
#[derive(Debug)]
pub struct Plan {
    pub name: String,
    pub size: Planned,
    /// Its team and attributes.
    pub stated: Settings,
}

/// A table of planned projects, read.
pub struct Rows {
    pub plans: Vec<Plan>,
    pub unused_columns: Vec<String>,
    /// The values that were not used, as sentences for the user.
    pub notes: Vec<String>,
}

/// `inputs` are the calibration's columns, and `language` is that of lines in a row that names none.
pub fn read(sheet: &Sheet, inputs: &[Input], language: Option<Language>) -> Result<Rows> {
    let plan = |row: &crate::table::Row| Plan {
        name: format!("row {}", row.number),
        size: Planned::Unknown,
        stated: Settings::default(),
    };
    let plans = sheet.rows.iter().map(plan).collect();
    let mut reader = Reader { sheet, columns: Picker::new(sheet), plans, notes: Vec::new() };
    let own = |meaning| inputs.iter().find(|input| input.meaning == Some(meaning)).map(|input| &*input.name);

    let points = [own(Meaning::FunctionPoints).as_slice(), &["function points", "fp"]].concat();
    reader.numbers(&points, Some(Meaning::FunctionPoints), |plan, points: Positive| {
        plan.size = Planned::Points(points.get());
    })?;
    let people = [own(Meaning::TeamSize).as_slice(), &["team size"]].concat();
    reader.numbers(&people, Some(Meaning::TeamSize), |plan, people| plan.stated.team_size = Some(people))?;
    inputs.iter().try_for_each(|input| reader.attribute(input))?;
    reader.lines(language)?;
    reader.team()?;
    reader.names();
    Ok(Rows { unused_columns: reader.columns.unused(), plans: reader.plans, notes: reader.notes })
}

struct Reader<'a> {
    sheet: &'a Sheet,
    columns: Picker<'a>,
    plans: Vec<Plan>,
    notes: Vec<String>,
}

impl Reader<'_> {
    /// Hands each checked number of the column with one of `names` or with `meaning` to `set`, with its row's plan.
    fn numbers<T: TryFrom<f64, Error = String>>(
        &mut self,
        names: &[&str],
        meaning: Option<Meaning>,
        set: impl Fn(&mut Plan, T),
    ) -> Result<()> {
        let Some(column) = self.columns.take_or(names, meaning) else { return Ok(()) };
        for (row, value) in self.columns.quantities(column)?.into_iter().enumerate() {
            let value =
                value.map(T::try_from).transpose().map_err(|it| self.sheet.error_at(row, column, it))?;
            value.into_iter().for_each(|value| set(&mut self.plans[row], value));
        }
        Ok(())
    }

    fn attribute(&mut self, input: &Input) -> Result<()> {
        let Some(column) = self.columns.take(&[&input.name, name_stem(&input.name)]) else { return Ok(()) };
        let values = match input.encoding {
            Encoding::Category { .. } => self.category(input, column),
            _ => input.encode_column(self.sheet, column)?,
        };
        for (plan, value) in self.plans.iter_mut().zip(values) {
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

    /// New work often has a new team or client, of which the past says nothing.
    fn category(&mut self, input: &Input, column: usize) -> Vec<f64> {
        let level = |row: &crate::table::Row| {
            input.encode(row.raw(column)).unwrap_or_else(|fault| {
                self.notes.push(format!("row {} is estimated without {fault}", row.number));
                f64::NAN
            })
        };
        self.sheet.rows.iter().map(level).collect()
    }

    fn lines(&mut self, usual: Option<Language>) -> Result<()> {
        let sheet = self.sheet;
        let found =
            self.columns.take_or(&["logical lines", "lines", "lloc", "loc"], Some(Meaning::LinesOfCode));
        let Some(column) = found else { return Ok(()) };
        // The calibration may have taken it as an attribute too.
        let languages = self.columns.take(&["language"]).or(sheet.find(&["language"]));
        for (row, lines) in self.columns.quantities(column)?.into_iter().enumerate() {
            let Some(lines) = lines else { continue };
            if self.plans[row].size != Planned::Unknown {
                return Err(sheet.error_at(row, column, "the row has function points too: give one size"));
            }
            let named = languages.and_then(|at| {
                let found = sheet.rows[row].get(at)?.parse::<Language>();
                Some(found.map_err(|fault| sheet.error_at(row, at, fault)))
            });
            let size = Planned::lines([(named.transpose()?.or(usual), lines)]);
            self.plans[row].size = size.map_err(|fault| sheet.error_at(row, column, fault))?;
        }
        Ok(())
    }

    fn team(&mut self) -> Result<()> {
        use Meaning::{AgeYears, AiAssistance, Contributors};
        self.numbers(&["contributors"], Some(Contributors), |plan, it| plan.stated.contributors = Some(it))?;
        self.numbers(&["age years"], Some(AgeYears), |plan, it| plan.stated.age_years = Some(it))?;
        let ai = ["ai assistance", "ai"];
        self.numbers(&ai, Some(AiAssistance), |plan, it| plan.stated.ai_assistance = Some(it))?;
        self.numbers(&["availability"], None, |plan, it| plan.stated.availability = Some(it))?;
        let hours = ["budget hours", "budget hrs", "budget h"];
        self.numbers(&hours, None, |plan, it| plan.stated.budget_hours = Some(it))?;
        self.numbers(&["budget"], None, |plan, it| plan.stated.budget = Some(it))?;
        Driver::ALL.into_iter().try_for_each(|driver| self.ratings(driver))
    }

    fn ratings(&mut self, driver: Driver) -> Result<()> {
        let Some(column) = self.columns.take(driver.column_names()) else { return Ok(()) };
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
        let Some(column) = self.columns.take(NAME).or_else(|| self.columns.take(first.as_slice())) else {
            return;
        };
        for (plan, name) in self.plans.iter_mut().zip(sheet.texts(column)) {
            name.into_iter().for_each(|name| name.clone_into(&mut plan.name));
        }
    }
}
