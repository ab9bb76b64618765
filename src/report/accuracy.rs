//! The bundled calibration's accuracy, as a document.

use super::number::{ratio, rough};
use super::{Block, Cell, Document, Report, Table};
use crate::calibration::bundled::accuracy::{Accuracy, Score, Slice};

impl Report for Accuracy {
    fn document(&self) -> Document {
        let logs = &self.logs;
        let day = logs.hours_per_day;
        let conversion = format!(
            "A day in git holds {} logged hours when all are pooled; for one project the median is {}, and 80% lie from {} to {}. \
             A log deviation of {} widens the range in person-days to one in hours.",
            rough(logs.pooled_hours_per_day),
            rough(day.estimate),
            rough(day.low),
            rough(day.high),
            ratio(logs.hours_deviation)
        );
        let blocks = vec![
            Block::Heading("Against person-days recorded in git".into()),
            Block::Table(scores(&self.cases)),
            Block::Heading("Against logged hours".into()),
            Block::Table(scores(&logs.cases)),
            Block::Text(conversion),
            Block::Heading("By slice".into()),
            Block::Table(slices(&self.slices)),
        ];
        Document { title: "Out-of-fold accuracy, grouped by owner".into(), blocks }
    }
}

fn scores(scores: &[Score]) -> Table {
    let percent = |value: f64| Cell::number(value, |value| format!("{value:.0}%"));
    let row = |score: &Score| {
        let measures = score.measures;
        vec![
            score.case.as_str().into(),
            (score.rows as u64).into(),
            Cell::number(measures.mdmre, |error| format!("{error:.3}")),
            Cell::number(measures.median_ratio, ratio),
            percent(measures.within_2x),
            score.coverage.map(percent).unwrap_or_default(),
        ]
    };
    Table::new(
        ["Case", "Snapshots", "MdMRE", "Estimate ÷ truth", "Within 2×", "In 80% range"],
        scores.iter().map(row),
    )
}

fn slices(slices: &[Slice]) -> Table {
    let row = |slice: &Slice| {
        let [low, high] = slice.median_ratio_interval.map(ratio);
        vec![
            slice.name.as_str().into(),
            (slice.repositories as u64).into(),
            Cell::number(slice.with_history.mdmre, ratio),
            Cell::number(slice.with_history.median_ratio, |median| {
                format!("{} ({low} to {high})", ratio(median))
            }),
            Cell::number(slice.code_alone.mdmre, ratio),
            Cell::number(slice.code_alone.median_ratio, ratio),
        ]
    };
    Table::new(
        ["Slice", "Repositories", "MdMRE", "Estimate ÷ recorded (90%)", "Code alone: MdMRE", "÷ recorded"],
        slices.iter().map(row),
    )
}
