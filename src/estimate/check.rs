//! Settings that contradict each other.

use crate::count::{Kind, Language};
use crate::settings::Settings;
use crate::table::{Input, Meaning};
use crate::{Error, Result};

/// Refuses them by name.
pub fn consistent(settings: &Settings) -> Result<()> {
    let refuse = |message: String| Err(Error::Invalid(message));
    // Twice leaves room for the people on a team who never commit.
    if let (Some(team), Some(contributors)) = (settings.team_size, settings.contributors)
        && team.get() > 2.0 * contributors.get()
    {
        let (team, contributors) = (team.get(), contributors.get());
        return refuse(format!(
            "team_size {team} contradicts contributors {contributors}: full-time developers commit every month, so they are all contributors"
        ));
    }
    if settings.availability.is_some_and(|share| share.get() < 0.01) {
        return refuse("availability must be at least 0.01".into());
    }
    if settings.budget.is_some() && settings.budget_hours.is_some() {
        return refuse("budget and budget_hours are both set: give one".into());
    }
    if settings.budget.is_some() && settings.rate.is_none() {
        return refuse(
            "budget is a sum of money, so it needs a rate (--rate); for hours, use --budget-hours".into(),
        );
    }
    Ok(())
}

/// Refuses lines in no stated language, unless the calibration has a column of lines to compare them with.
pub fn lines_need_no_language(columns: &[Input]) -> Result<()> {
    if columns.iter().any(|column| column.meaning == Some(Meaning::LinesOfCode)) {
        return Ok(());
    }
    Err(Error::Invalid(
        "lines need a language to become function points: give --language, such as Rust".into(),
    ))
}

/// Refuses to plan work in a language that has no function points.
pub fn holds_code(language: &Language) -> Result<()> {
    match language.kind() {
        Kind::Programming | Kind::Markup => Ok(()),
        Kind::Data | Kind::Prose => {
            Err(Error::Invalid(format!("{language} is not a language that programs are written in")))
        }
    }
}
