//! Which column is the effort, and in what unit.

use super::leaks::{DURATION, ESTIMATE, MONEY, RATE};
use crate::Result;
use crate::table::names::{Name, among};
use crate::table::unit::is_scale;
use crate::table::{Sheet, Unit};

const EFFORT: &str = "effort efforts eff aufwand esfuerzo esforço workload timespent timelogged 工数";
const PERSON: &str = "person man staff work labor labour fte people personen dev developer engineer";
const ACTUAL: &str = "actual actuals act real spent logged recorded booked worked final ist";
const PLAIN: &str = "total sum overall project in of time person man staff work labor labour fte people";
const NOT_EFFORT: &str = "ln log unit units multiplier factor adjustment daily weekly experience exp age since \
                          calendar id date type";
/// Days of work, or days on the calendar.
const BARE_DAYS: &str = "days totaldays";

/// How well a name fits effort. Later fields only break ties.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// It says effort, hours or a person's time. `Days` or `Actual` alone does not.
    explicit: bool,
    /// No other word narrows it, as `test` does in `Test effort`.
    whole: bool,
    actual: bool,
    total: bool,
}

fn fit(name: &Name) -> Option<Fit> {
    if [ESTIMATE, RATE, MONEY, DURATION, NOT_EFFORT].iter().any(|list| name.has(list))
        || name.text.contains(['%', '/'])
    {
        return None;
    }
    let unit = Unit::named_in(&name.text);
    let of_person = name.has(PERSON)
        || PERSON.split(' ').any(|who| name.key.strip_prefix(who).and_then(Unit::of_word).is_some());
    let says_effort = name.has(EFFORT) || name.ends("effort aufwand");
    let explicit = says_effort
        || unit.is_some() && of_person
        || unit == Some(Unit::Hours) && name.key.len() > 1
        || matches!(unit, Some(Unit::Seconds | Unit::Minutes))
            && (name.has("time spent logged") || name.is("seconds minutes"));
    let is_plain = |word: &String| {
        [EFFORT, ACTUAL, PLAIN].iter().any(|list| among(list, word))
            || Unit::named_in(word).is_some()
            || is_scale(word)
            || word.chars().all(char::is_numeric)
    };
    let whole = name.words.iter().all(is_plain);
    let (actual, total) = (name.has(ACTUAL), name.has("total sum overall"));
    let implied = whole && (actual || name.is(BARE_DAYS) || name.is("mm pm md pd"));
    (explicit || implied).then_some(Fit { explicit, whole, actual, total })
}

/// Whether a column of this name could be the effort.
pub fn names_effort(name: &str) -> bool {
    fit(&Name::new(name)).is_some()
}

/// The column that fits best. Columns of text count only if no column of numbers fits.
pub fn find(sheet: &Sheet, is_free: impl Fn(usize) -> bool) -> Result<usize> {
    let numeric = |column: usize| sheet.rows.iter().any(|row| row.cells[column].is_number());
    let free = sheet.header.iter().enumerate().filter(|(column, _)| is_free(*column));
    let fits =
        free.filter_map(|(column, name)| fit(&Name::new(name)).map(|fit| ((numeric(column), fit), column)));
    let fits: Vec<_> = fits.filter(|((numeric, fit), _)| *numeric || fit.explicit).collect();
    let best = fits.iter().map(|(fit, _)| fit).max();
    let columns: Vec<_> =
        fits.iter().filter(|(fit, _)| Some(fit) == best).map(|(_, column)| *column).collect();
    let doubt = match columns[..] {
        [column] if Name::new(&sheet.header[column]).is(BARE_DAYS) => {
            format!(
                "{} may be a duration: if it is in person-days, name it as the effort",
                sheet.list(columns)
            )
        }
        [column] => return Ok(column),
        [] => format!("no effort column among {}: name it", sheet.list(0..sheet.header.len())),
        _ => format!("{} are equally likely to be the effort: name one", sheet.list(columns)),
    };
    Err(sheet.error(doubt).mended_by("effort"))
}

/// Each row's effort.
pub fn values(sheet: &Sheet, column: usize) -> Result<Vec<f64>> {
    let units = sheet.units(column);
    units.time.map_or(Ok(()), |_| sheet.check_remark(column))?;
    // With no other unit beside it, `M` is months or minutes.
    let scale = if units.time.is_none() && units.scale == 1e6 { 1.0 } else { units.scale };
    let values: Vec<_> = sheet.required_numbers(column)?.into_iter().map(|value| value * scale).collect();
    match values.iter().position(|value| *value <= 0.0 || *value > 1e12) {
        None => Ok(values),
        Some(row) => {
            let text = sheet.rows[row].raw(column);
            Err(sheet.error_at(row, column, format!("effort must be above 0 (at most 1e12), not `{text}`")))
        }
    }
}

/// The unit that the header, the cells or a column of units gives. They must agree.
pub fn unit(sheet: &Sheet, column: usize) -> Result<Option<Unit>> {
    let mut unit = Unit::named_in(&sheet.header[column]);
    let in_cells = sheet.unit_in_cells(column).map(|(row, text)| (row, column, text));
    let beside =
        sheet.find(&["effort unit", "effort units", "unit", "units"]).into_iter().flat_map(|units| {
            sheet.rows.iter().enumerate().map(move |(index, row)| (index, units, row.raw(units)))
        });
    for (row, column, text) in in_cells.into_iter().chain(beside) {
        let Some(found) = Unit::named_in(text) else {
            if unit.is_some() && Some((row, column, text)) == in_cells && !is_scale(text) {
                return Err(sheet.error_at(row, column, format!("`{text}` is not a unit of effort")));
            }
            continue;
        };
        let first = *unit.get_or_insert(found);
        if first != found {
            let fault =
                format!("effort is in {} here and in {} above: use one unit", found.name(), first.name());
            return Err(sheet.error_at(row, column, fault));
        }
    }
    Ok(unit)
}
