//! What each row of a table of planned projects states.

use crate::Result;
use crate::calibration::bundled::FULL_TIME_HOURS_PER_DAY;
use crate::cocomo::{Driver, Rating};
use crate::count::Language;
use crate::estimate::{Estimator, Planned};
use crate::quantity::Positive;
use crate::settings::{Settings, Value};
use crate::table::{Encoding, Input, Meaning, PROJECT, Picker, Sheet, Units, name_key, name_stem};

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

/// `language` is that of lines in a row that names none.
pub fn read(sheet: &Sheet, estimator: &Estimator, language: Option<Language>) -> Result<Rows> {
    let (inputs, settings) = (estimator.evidence.columns(), estimator.settings());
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
    let day = settings.hours_per_day.map(|hours| hours.get()).or(estimator.evidence.hours_per_day());
    reader.budgets(settings.currency.as_deref(), day.unwrap_or(FULL_TIME_HOURS_PER_DAY))?;
    reader.names();
    reader.check_sizes(inputs, settings)?;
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
            Encoding::Rating { .. } => input.encoding.encode_column(self.sheet, column)?,
            Encoding::Size | Encoding::Number => self.columns.quantities_as(column, input)?,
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
        Driver::ALL.into_iter().try_for_each(|driver| self.ratings(driver))
    }

    /// Budgets of time or of money, as their units say. `currency` is that of the rate.
    fn budgets(&mut self, currency: Option<&str>, hours_per_day: f64) -> Result<()> {
        let sheet = self.sheet;
        for name in sheet.header.iter().filter(|name| Units::read(name_stem(name)).unknown == ["budget"]) {
            let Some(column) = self.columns.take(&[name]) else { continue };
            let units = sheet.known_units(column)?;
            if units.is_rate || units.time.is_some() && units.currency.is_some() {
                return Err(sheet.wrong_unit(column, "must be one sum of money or of effort"));
            }
            if let Some(currency) = currency.filter(|currency| units.conflicts_with(currency)) {
                return Err(sheet.wrong_unit(column, &format!("is not in {currency}, as the rate is")));
            }
            let factor = units.scale * units.time.map_or(1.0, |unit| unit.hours(hours_per_day));
            for (row, value) in sheet.numbers(column)?.into_iter().enumerate() {
                let Some(value) = value else { continue };
                let value =
                    Positive::try_from(value * factor).map_err(|it| sheet.error_at(row, column, it))?;
                let plan = &mut self.plans[row];
                match units.time {
                    Some(_) => plan.stated.budget_hours = Some(value),
                    None => plan.stated.budget = Some(value),
                }
                if currency.is_none() && units.currency.is_some() {
                    plan.stated.currency.clone_from(&units.currency);
                }
            }
        }
        Ok(())
    }

    /// Beside sized projects, one that is estimated from its team alone would pass for as sound as they are.
    fn check_sizes(&self, inputs: &[Input], settings: &Settings) -> Result<()> {
        let sizes: Vec<_> = inputs.iter().filter(|input| input.encoding == Encoding::Size).collect();
        let is_main = |at: usize| at == 0 || sizes[at].meaning.is_some();
        for only_main in [true, false] {
            let is_sized = |plan: &Plan| {
                let mut names =
                    (0..sizes.len()).filter(|at| is_main(*at) || !only_main).map(|at| &sizes[at].name);
                plan.size != Planned::Unknown
                    || names.any(|name| {
                        plan.stated.attributes.contains_key(name)
                            || settings.attributes.keys().any(|stated| name_key(stated) == name_key(name))
                    })
            };
            if self.plans.iter().any(is_sized) {
                let rows = self.sheet.rows.iter().zip(&self.plans).filter(|(_, plan)| !is_sized(plan));
                let Some(rows) = self.sheet.describe(rows.map(|(row, _)| row)) else { return Ok(()) };
                let fault = format!(
                    "{rows}: the size is missing, though other rows have one: give it, or remove the row"
                );
                return Err(self.sheet.error(fault));
            }
        }
        Ok(())
    }

    fn ratings(&mut self, driver: Driver) -> Result<()> {
        let Some(column) = self.columns.take(driver.column_names()) else { return Ok(()) };
        // With all six of COCOMO's levels, a column is read in every spelling that past projects may use.
        let levels =
            ["very low", "low", "nominal", "high", "very high", "extra high"].map(String::from).into();
        for (plan, rank) in
            self.plans.iter_mut().zip(Encoding::Rating { levels }.encode_column(self.sheet, column)?)
        {
            plan.stated.ratings.extend((!rank.is_nan()).then(|| (driver, Rating::nearest(rank))));
        }
        Ok(())
    }

    /// From a column of names, or else from a first column of text that nothing else has read.
    fn names(&mut self) {
        let sheet = self.sheet;
        let first = (sheet.numbers(0).is_err()).then_some(sheet.header[0].as_str());
        let Some(column) = self.columns.take(PROJECT).or_else(|| self.columns.take(first.as_slice())) else {
            return;
        };
        for (plan, name) in self.plans.iter_mut().zip(sheet.texts(column)) {
            name.into_iter().for_each(|name| name.clone_into(&mut plan.name));
        }
    }
}
