//! A column of dates or years, as numbers that sort in time order.

use super::Sheet;
use super::names::words;
use crate::Result;
use jiff::civil::Date;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

impl Sheet {
    /// A number for each row that grows with its date. A column of years or other numbers stands as it is.
    pub fn times(&self, column: usize) -> Result<Vec<f64>> {
        let texts = self.texts(column);
        if !texts.iter().flatten().any(|text| is_date(text)) {
            return self.required_numbers(column);
        }
        let read = |day_first: bool| -> Result<Vec<f64>> {
            let time = |(row, text): (usize, &Option<&str>)| {
                let text = text.ok_or_else(|| self.error_at(row, column, "the date is missing"))?;
                let date = parse(text, day_first).ok_or_else(|| {
                    self.error_at(row, column, format!("`{text}` is not a date like 2024-03-31"))
                })?;
                Ok(f64::from(date.year()) + f64::from(date.day_of_year() - 1) / 366.0)
            };
            texts.iter().enumerate().map(time).collect()
        };
        match (read(true), read(false)) {
            (Ok(one), Ok(other)) if order(&one) != order(&other) => {
                let row = one.iter().zip(&other).position(|(one, other)| one != other).unwrap_or(0);
                let text = self.rows[row].raw(column);
                let doubt =
                    format!("`{text}` may have the day or the month first: write dates like 2024-03-31");
                Err(self.error_at(row, column, doubt))
            }
            (one, other) => one.or(other),
        }
    }
}

fn order(times: &[f64]) -> Vec<usize> {
    let mut rows: Vec<_> = (0..times.len()).collect();
    rows.sort_by(|a, b| times[*a].total_cmp(&times[*b]));
    rows
}

/// The values of `day_first` under which all the dates in `columns` can be read, or else both.
pub fn orders(sheet: &Sheet, columns: [Option<usize>; 2]) -> Vec<bool> {
    let texts = || columns.iter().flatten().flat_map(|column| sheet.texts(*column)).flatten();
    let fits = |day_first| texts().all(|text| parse(text, day_first).is_some() || !is_date(text));
    if fits(true) == fits(false) { vec![true, false] } else { vec![fits(true)] }
}

/// The earliest day that `text` can mean, and the latest. It is a date, a month, a quarter, a year or Excel's number
/// of a day. A spreadsheet keeps a month as its first day, so that day stands for the month.
pub fn span(text: &str, orders: &[bool]) -> Option<(Date, Date)> {
    let latest = |day: Date| if day.day() == 1 { day.last_of_month() } else { day };
    match text.parse::<f64>() {
        Ok(19_500_101.0..22_000_000.0) => return text.parse().ok().map(|day| (day, latest(day))),
        Ok(year @ 1950.0..2200.0) => {
            return Date::new(year as i16, 1, 1).ok().map(|day| (day, day.last_of_year()));
        }
        Ok(serial @ 20_000.0..110_000.0) => {
            let day = jiff::civil::date(1899, 12, 30) + jiff::Span::new().days(serial as i64);
            return Some((day, latest(day)));
        }
        _ => {}
    }
    let dates = orders.iter().filter_map(|day_first| parse(text, *day_first));
    let (first, last) = (dates.clone().min()?, dates.max()?);
    let month = if words(text).iter().any(|word| word == "q") { last.month() + 2 } else { last.month() };
    Some((first, latest(Date::new(last.year(), month, last.day()).ok()?)))
}

pub fn is_date(text: &str) -> bool {
    parse(text, true).or_else(|| parse(text, false)).is_some()
}

/// `day_first` settles `01/02/2024`. With points, the day always comes first.
fn parse(text: &str, day_first: bool) -> Option<Date> {
    if text.len() > 40 || text.parse::<f64>().is_ok() {
        return None;
    }
    let parts = words(text);
    let month_of =
        |word: &String| MONTHS.iter().position(|month| word.len() > 2 && month.starts_with(&**word));
    let named = parts.iter().find_map(month_of).map(|index| index as i16 + 1);
    let numbers: Vec<i16> = parts.iter().filter_map(|part| part.parse().ok()).take(3).collect();
    let is_long = |year: i16| (1900..2200).contains(&year);
    let leads = |part: &String| part.parse::<i16>().is_ok() || month_of(part).is_some() || part == "q";
    if !parts.iter().take(2).all(leads) {
        return None;
    }
    let (year, month, day) = match (named, numbers.as_slice()) {
        (Some(month), &[year]) => (year, month, 1),
        (Some(month), &[year, day, ..]) if is_long(year) => (year, month, day),
        (Some(month), &[day, year, ..]) => (year, month, day),
        (None, &[a, b]) if parts.iter().any(|part| part == "q") => (a.max(b), a.min(b).min(5) * 3 - 2, 1),
        (None, &[a, b]) if is_long(a.max(b)) && !text.contains([',', ' ']) => (a.max(b), a.min(b), 1),
        (None, &[year, month, day]) if is_long(year) => (year, month, day),
        (None, &[_, _, year]) if !is_long(year) && (year > 99 || !text.contains('/')) => return None,
        (None, &[day, month, year]) if day_first || text.contains('.') => (year, month, day),
        (None, &[month, day, year]) => (year, month, day),
        _ => return None,
    };
    // Two-digit years turn at 69, as in POSIX.
    let year = match year {
        0..69 => year + 2000,
        69..100 => year + 1900,
        _ => year,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_end_is_never_read_too_early() {
        let ends = ["2024-02-10", "01/06/2024", "Q1 2024", "2023", "ongoing"]
            .map(|text| super::span(text, &[true, false]));
        let ends = ends.map(|end| end.map(|end| end.1.to_string()).unwrap_or_default());
        assert_eq!(ends, ["2024-02-10", "2024-06-30", "2024-03-31", "2023-12-31", ""]);
    }
}
