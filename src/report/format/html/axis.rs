//! A scale's extent and its round ticks.

use super::Share;
use crate::report::figures::{EPOCH, Scale};
use crate::report::number::significant;
use jiff::{SignedDuration, ToSpan};

/// As many labels as fit across a phone.
const MOST_TICKS: usize = 6;

pub struct Axis {
    scale: Scale,
    /// The ends, after the scale's transformation.
    from: f64,
    to: f64,
    pub ticks: Vec<(Share, String)>,
}

impl Axis {
    /// One that holds all of `values`, unless there are none.
    pub fn over(scale: Scale, values: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?);
        let (from, to, ticks) = match scale {
            Scale::Linear => linear(most),
            Scale::Log => logarithmic(least, most),
            Scale::Days => calendar(least, most),
        };
        let mut axis = Self { scale, from, to, ticks: Vec::new() };
        axis.ticks = ticks.into_iter().map(|(value, label)| (axis.place(value), label)).collect();
        Some(axis)
    }

    pub fn place(&self, value: f64) -> Share {
        let value = if self.scale == Scale::Log { value.log10() } else { value };
        Share((value - self.from) / (self.to - self.from))
    }
}

/// Whether `value` has a place on `scale`.
pub fn admits(scale: Scale, value: f64) -> bool {
    value.is_finite() && (scale != Scale::Log || value > 0.0)
}

type Extent = (f64, f64, Vec<(f64, String)>);

fn linear(most: f64) -> Extent {
    let most = if most > 0.0 { most } else { 1.0 };
    let least_step = most / (MOST_TICKS - 1) as f64;
    let power = 10f64.powf(least_step.log10().floor());
    let step = [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= least_step);
    let step = step.unwrap_or(10.0 * power);
    let steps = (most / step).ceil();
    (0.0, steps * step, (0..=steps as usize).map(|index| tick(index as f64 * step)).collect())
}

fn logarithmic(least: f64, most: f64) -> Extent {
    let margin = ((most / least).log10() * 0.03).max(0.05);
    let (from, to) = (least.log10() - margin, most.log10() + margin);
    let multiples: &[f64] = match to - from {
        ..1.8 => &[1.0, 2.0, 5.0],
        ..3.0 => &[1.0, 3.0],
        _ => &[1.0],
    };
    let powers = (from.floor() as i32..=to.ceil() as i32).map(|exponent| 10f64.powi(exponent));
    let round = powers.flat_map(|power| multiples.iter().map(move |times| times * power));
    let inside: Vec<_> = round.filter(|value| (from..=to).contains(&value.log10())).collect();
    let every = inside.len().div_ceil(MOST_TICKS).max(1);
    (from, to, inside.into_iter().step_by(every).map(tick).collect())
}

fn calendar(least: f64, most: f64) -> Extent {
    // A month on each side of a short span, so that it has ticks.
    let margin = if most - least < 62.0 { 31.0 } else { 0.0 };
    let (from, to) = (least - margin, most + margin);
    let months = (to - from) / 30.4 / (MOST_TICKS - 1) as f64;
    let step =
        [1, 2, 3, 6, 12, 24, 36, 60, 120].into_iter().find(|&step| f64::from(step) >= months).unwrap_or(240);
    let first = EPOCH.saturating_add(SignedDuration::from_hours(24 * from as i64)).first_of_month();
    let starts =
        first.series(1.month()).map(|date| (date, (date.duration_since(EPOCH).as_hours() / 24) as f64));
    let round = starts.take_while(|&(_, day)| day <= to).filter(|&(date, day)| {
        day >= from && (i32::from(date.year()) * 12 + i32::from(date.month()) - 1) % step == 0
    });
    let pattern = if step >= 12 { "%Y" } else { "%Y-%m" };
    (from, to, round.map(|(date, day)| (day, date.strftime(pattern).to_string())).collect())
}

fn tick(value: f64) -> (f64, String) {
    let (unit, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|(unit, _)| value >= *unit)
        .unwrap_or((1.0, ""));
    (value, significant(value / unit, 3) + suffix)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: [f64; 2]) -> Vec<String> {
        Axis::over(scale, values.into_iter()).unwrap().ticks.into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(Scale::Linear, [3.0, 1700.0]), ["0", "500", "1k", "1.5k", "2k"]);
        assert_eq!(labels(Scale::Log, [4.0, 20_000.0]), ["10", "100", "1k", "10k"]);
        // 19 July 2016 to 4 October 2024.
        assert_eq!(labels(Scale::Days, [17_001.0, 20_000.0]), ["2018", "2020", "2022", "2024"]);
    }
}
