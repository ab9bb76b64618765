//! Estimates against the hours that authors logged, which no model is trained on.

use super::{Score, Trial};
use crate::calibration::bundled::{FULL_TIME_HOURS_PER_DAY, HOURS_PER_DAY};
use crate::evaluate::quantile;
use crate::quantity::{Forecast, Interval};
use serde::Serialize;

/// The standard normal score of the 90th percentile.
const SCORE_90: f64 = 1.281_551_6;

/// What the time logs show.
#[derive(Debug, Clone, Serialize)]
pub struct Logs {
    /// All the logged hours ÷ all the person-days in git.
    pub pooled_hours_per_day: f64,
    /// The 10th, 50th and 90th percentiles of each project's own ratio.
    pub hours_per_day: Interval,
    /// The log deviation that widens the range in person-days until it holds 80% of the logged hours.
    pub hours_deviation: f64,
    /// The errors in hours. Each range is widened by a deviation fitted to the other projects.
    pub cases: Vec<Score>,
}

impl Logs {
    pub(super) fn of(full: &Trial, alone: &Trial, cocomo: &Trial) -> Self {
        let rows = full.rows(|project| project.logged_hours.is_some());
        let logged: Vec<_> = rows.iter().filter_map(|&row| full.projects[row].logged_hours).collect();
        let days: Vec<_> = rows.iter().map(|&row| full.projects[row].effort).collect();
        let ratios: Vec<_> = logged.iter().zip(&days).map(|(hours, days)| hours / days).collect();
        let ranges = |trial: &Trial| {
            rows.iter()
                .map(|&row| trial.ranges[row].map(|days| days.scaled(HOURS_PER_DAY)))
                .collect::<Vec<_>>()
        };
        let needed: Vec<_> = ranges(full)
            .iter()
            .zip(&logged)
            .map(|(range, &hours)| range.map_or(0.0, |range| reaching(range, hours)))
            .collect();
        let score = |case: &str, trial: &Trial, hours_per_day: f64| {
            let predicted: Vec<_> = rows.iter().map(|&row| trial.predicted[row] * hours_per_day).collect();
            let widen = |(at, range): (usize, &Option<Forecast>)| {
                range.map(|range| widened(range, quantile(&[&needed[..at], &needed[at + 1..]].concat(), 0.8)))
            };
            Score::of(
                case,
                &logged,
                &predicted,
                &ranges(trial).iter().enumerate().map(widen).collect::<Vec<_>>(),
            )
        };
        let recorded: Vec<_> = days.iter().map(|days| days * HOURS_PER_DAY).collect();
        Self {
            pooled_hours_per_day: logged.iter().sum::<f64>() / days.iter().sum::<f64>(),
            hours_per_day: Interval {
                low: quantile(&ratios, 0.1),
                estimate: quantile(&ratios, 0.5),
                high: quantile(&ratios, 0.9),
            },
            hours_deviation: quantile(&needed, 0.8),
            cases: vec![
                score("Code and history (the default)", full, HOURS_PER_DAY),
                score("Code alone", alone, HOURS_PER_DAY),
                Score::of("The days recorded in git themselves", &logged, &recorded, &[]),
                score("COCOMO as in scc", cocomo, FULL_TIME_HOURS_PER_DAY),
            ],
        }
    }
}

/// The least deviation that makes [`widened`] reach `hours`.
fn reaching(range: Forecast, hours: f64) -> f64 {
    let end = if hours < range.estimate { range.low } else { range.high };
    ((hours / range.estimate).ln().powi(2) - (end / range.estimate).ln().powi(2)).max(0.0).sqrt() / SCORE_90
}

/// Each end moved as [`crate::evaluate::Spread::widened`] moves it.
fn widened(range: Forecast, deviation: f64) -> Forecast {
    let stretch = |end: f64| (end / range.estimate).ln().hypot(deviation * SCORE_90).exp();
    Forecast { low: range.estimate / stretch(range.low), high: range.estimate * stretch(range.high), ..range }
}
