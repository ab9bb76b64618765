//! Totals of rows: in all, by group and by language.

use super::{CostTotal, GroupTotal, LanguageTotal, Outlier, Recorded, Row, Total};
use crate::calibration::Question;
use crate::estimate::Estimate;
use crate::estimate::sum::{self, Correlation, Part};
use crate::model::stats::median;
use crate::quantity::{Effort, Forecast};
use std::collections::BTreeMap;

/// An outlier's recorded effort lies this many standard deviations from its estimate: 1 row in 20 by chance.
const OUTLYING: f64 = 2.0;
/// And this many person-days, since a day or two on a tiny project is no finding.
const OUTLYING_DAYS: f64 = 10.0;
/// The fewest rows that show a typical ratio of days in git to hours booked.
const FEWEST_TO_COMPARE: usize = 5;

/// A counted row that has production code.
#[derive(Clone, Copy)]
struct Counted<'a> {
    estimate: &'a Estimate,
    effort: &'a Effort,
    owner: &'a str,
}

impl<'a> Counted<'a> {
    fn new(row: &'a Row) -> Option<Self> {
        let estimate = row.counted()?;
        Some(Self { estimate, effort: estimate.effort.as_ref()?, owner: &row.owner })
    }
}

pub fn total(rows: &[&Row]) -> Total {
    let counted: Vec<_> = rows.iter().copied().filter_map(Counted::new).collect();
    let sizes = || rows.iter().filter_map(|row| row.counted()).map(|estimate| &estimate.size);
    Total {
        counted: sizes().count(),
        duplicates: rows.iter().filter(|row| row.duplicate.is_some()).count(),
        failed: rows.iter().filter(|row| row.error().is_some()).count(),
        complete: rows.iter().all(|row| row.is_complete()),
        effort: effort(&counted),
        costs: costs(&counted),
        function_points: sizes().fold(0.0, |sum, size| sum + size.function_points.estimate),
        code: sizes().map(|size| size.code).sum(),
        recorded: recorded(&counted),
    }
}

/// The sum of `figure` over the rows that have one, and how many those are.
fn add(rows: &[Counted], figure: impl Fn(&Counted) -> Option<Forecast>) -> (Forecast, usize) {
    let parts: Vec<_> =
        rows.iter().filter_map(|row| Some(Part::new(figure(row)?, row.effort, row.owner))).collect();
    let correlation = Correlation::of(rows.iter().map(|row| row.estimate));
    (sum::total(&parts, correlation), parts.len())
}

fn effort(rows: &[Counted]) -> Option<Effort> {
    let first = rows.first()?.effort.hours_per_day;
    let (hours, person_days) =
        (add(rows, |row| Some(row.effort.hours)).0, add(rows, |row| Some(row.effort.person_days)).0);
    let weighted = rows.iter().map(|row| (row.effort.hours_per_day - first) * row.effort.person_days.mean);
    Some(Effort { hours, person_days, hours_per_day: first + weighted.sum::<f64>() / person_days.mean })
}

fn costs(rows: &[Counted]) -> Vec<CostTotal> {
    let mut currencies = BTreeMap::<_, Vec<_>>::new();
    for (row, cost) in rows.iter().filter_map(|row| Some((row, row.estimate.cost.as_ref()?))) {
        currencies
            .entry(cost.currency.as_ref().map(|name| name.trim().to_uppercase()))
            .or_default()
            .push(*row);
    }
    let total = |(currency, rows): (_, Vec<_>)| {
        let (amount, repositories) = add(&rows, |row| Some(row.estimate.cost.as_ref()?.amount));
        CostTotal { currency, amount, repositories }
    };
    currencies.into_iter().map(total).collect()
}

fn recorded(rows: &[Counted]) -> Option<Recorded> {
    let (estimated, repositories) =
        add(rows, |row| row.estimate.history.as_ref().map(|_| row.effort.person_days));
    let person_days = rows.iter().filter_map(|row| Some(row.estimate.history.as_ref()?.person_days)).sum();
    (repositories > 0).then_some(Recorded { repositories, person_days, estimated })
}

pub fn by_group(rows: &[Row]) -> Vec<GroupTotal> {
    if rows.iter().all(|row| row.group.is_none()) {
        return Vec::new();
    }
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        // People type one name in several ways. The first spelling is shown.
        members.entry(row.group.as_deref().map(str::to_lowercase)).or_default().push(row);
    }
    let total = |rows: Vec<&Row>| GroupTotal { name: rows[0].group.clone(), total: self::total(&rows) };
    let mut groups: Vec<_> = members.into_values().map(total).collect();
    let hours = |group: &GroupTotal| group.total.effort.map_or(0.0, |effort| effort.hours.estimate);
    groups.sort_by(|a, b| hours(b).total_cmp(&hours(a)));
    groups
}

pub fn by_language(rows: &[Row]) -> Vec<LanguageTotal> {
    let mut totals = BTreeMap::new();
    for estimate in rows.iter().filter_map(Row::counted) {
        let points: f64 = estimate.size.languages.iter().map(|part| part.function_points).sum();
        let hours_per_point =
            estimate.effort.filter(|_| points > 0.0).map_or(0.0, |it| it.hours.mean / points);
        for part in &estimate.size.languages {
            let language = part.language;
            let none =
                LanguageTotal { language, repositories: 0, code: 0, function_points: 0.0, mean_hours: 0.0 };
            let total = totals.entry(language).or_insert(none);
            total.repositories += 1;
            total.code += part.code;
            total.function_points += part.function_points;
            total.mean_hours += part.function_points * hours_per_point;
        }
    }
    let mut languages: Vec<_> = totals.into_values().collect();
    languages.sort_by(|a, b| b.function_points.total_cmp(&a.function_points));
    languages
}

/// Git records the effort to date, so no other question has outliers.
///
/// Timesheets hold more or less than the days in git, so an estimate from them is first scaled by the typical ratio.
pub fn outliers(rows: &[Row]) -> Vec<Outlier> {
    let counted =
        rows.iter().filter_map(Counted::new).filter(|it| it.estimate.question == Question::EffortToDate);
    let pairs: Vec<_> =
        counted.filter_map(|row| Some((row, row.estimate.history.as_ref()?.person_days))).collect();
    let is_booked = |row: &Counted| row.estimate.calibration.is_from_timesheets();
    // In hours, since rows may differ in the length of their day.
    let ratios = pairs
        .iter()
        .filter(|(row, _)| is_booked(row))
        .map(|(row, days)| *days as f64 / row.effort.hours.estimate);
    let ratios: Vec<_> = ratios.collect();
    let days_per_hour = (ratios.len() >= FEWEST_TO_COMPARE).then(|| median(&ratios));

    let outlier = |&(row, recorded): &(Counted, u64)| {
        let estimated =
            if is_booked(&row) { row.effort.hours.scaled(days_per_hour?) } else { row.effort.person_days };
        let distance = (recorded as f64 / estimated.estimate).ln().abs();
        let is_far = distance > OUTLYING * sum::deviation(estimated)
            && !(estimated.low..=estimated.high).contains(&(recorded as f64))
            && (recorded as f64 - estimated.estimate).abs() >= OUTLYING_DAYS;
        is_far.then(|| (distance, Outlier { name: row.estimate.name.clone(), recorded, estimated }))
    };
    let mut found: Vec<_> = pairs.iter().filter_map(outlier).collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, outlier)| outlier).collect()
}
