//! The estimates of a table of planned projects.

use crate::estimate::{Estimate, Plans};
use crate::quantity::Forecast;
use crate::report::estimate::{COLUMNS, money, row};
use crate::report::listing::first_few;
use crate::report::number::{counted, percent, range, rough, significant, whole};
use crate::report::{Block, Cell, Document, Report, Table};

/// A column that is shown if any project has a value in it: its name, that value, and how it is written.
type Figure = (&'static str, fn(&Estimate) -> Option<f64>, fn(f64) -> String);

const FIGURES: [Figure; 9] = [
    (
        "Points",
        |e| Some(e.size.function_points.estimate).filter(|points| *points > 0.0),
        |n| if n < 100.0 { significant(n, 3) } else { whole(n) },
    ),
    ("Low", |e| Some(e.effort?.hours.low), rough),
    ("Hours", |e| Some(e.effort?.hours.estimate), rough),
    ("High", |e| Some(e.effort?.hours.high), rough),
    (MEAN, |e| Some(e.effort?.hours.mean), rough),
    (MEAN_COST, |e| Some(e.cost.as_ref()?.amount.mean), rough),
    ("Months", |e| Some(e.schedule.as_ref()?.months.estimate), rough),
    AT_CONFIDENCE,
    WITHIN_BUDGET,
];
const AT_CONFIDENCE: Figure = ("At confidence", |e| Some(e.at_confidence.as_ref()?.hours), rough);
const WITHIN_BUDGET: Figure = ("Within budget", |e| Some(e.budget.as_ref()?.chance), percent);
const MEAN: &str = "Mean hours";
const MEAN_COST: &str = "Mean cost";

impl Report for Plans {
    fn document(&self) -> Document {
        let count = counted(whole(self.projects.len() as f64), "planned project");
        let mut document = Document::new(format!("{count} in {}", self.source));
        let currency = self.projects.iter().find_map(|project| project.cost.as_ref()?.currency.as_deref());
        let cost = self.total.cost.map(|sum| format!(", or {}", money(rough(sum), currency)));
        let hours = counted(rough(self.total.hours), "hour");
        document.push(Block::Lead(format!("Expected total: about {hours}{}", cost.unwrap_or_default())));
        document.push(Block::Table(self.table()));
        document.push(Block::Text(
            "Hours is the median, and Low to High its 80% range. Overruns are larger than savings, so the mean \
             is higher than the median, and it is the means that add up."
                .into(),
        ));
        document.push(Block::Facts(self.facts()));
        document
    }

    fn detailed(&self) -> Document {
        let mut document = self.document();
        for Document { title, blocks } in self.projects.iter().map(Report::detailed) {
            document.blocks.extend([Block::Heading(title)].into_iter().chain(blocks));
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        let asked: Vec<_> =
            [("hours_at_confidence", AT_CONFIDENCE.1), ("chance_within_budget", WITHIN_BUDGET.1)]
                .into_iter()
                .filter(|(_, value)| self.projects.iter().any(|project| value(project).is_some()))
                .collect();
        let cells = |project: &Estimate| {
            let more = asked.iter().map(|(_, value)| cell(value(project), rough));
            row(project).into_iter().chain(more).collect()
        };
        let header = COLUMNS.iter().map(|(name, _)| *name).chain(asked.iter().map(|(name, _)| *name));
        Some(Table::new(header, self.projects.iter().map(cells)))
    }

    /// A warning that holds for every project is given once.
    fn warnings(&self) -> Vec<String> {
        let each: Vec<_> = self.projects.iter().map(Report::warnings).collect();
        let first = each.first().into_iter().flatten();
        let common: Vec<_> =
            first.filter(|said| each.iter().all(|all| all.contains(said))).cloned().collect();
        let mut warnings =
            first_few(self.notes.iter().cloned(), "notes on the table (--format json has them)");
        if !self.unused_columns.is_empty() {
            warnings.push(format!("these columns were not used: {}", self.unused_columns.join(", ")));
        }
        warnings.extend(common.iter().cloned());
        let its_own = self.projects.iter().zip(&each).flat_map(|(project, said)| {
            said.iter()
                .filter(|it| !common.contains(it))
                .map(|warning| format!("{}: {warning}", project.name))
        });
        warnings.extend(first_few(its_own, "warnings about single projects"));
        warnings
    }
}

impl Plans {
    fn table(&self) -> Table {
        let is_filled =
            |(_, value, _): &&Figure| self.projects.iter().any(|project| value(project).is_some());
        let figures: Vec<_> = FIGURES.iter().filter(is_filled).collect();
        let row = |name: &str, value: &dyn Fn(&Figure) -> Option<f64>| {
            [name.into()]
                .into_iter()
                .chain(figures.iter().map(|it| cell(value(it), it.2)))
                .collect::<Vec<_>>()
        };
        let total = row("Total", &|&(name, ..)| match name {
            MEAN => Some(self.total.hours),
            MEAN_COST => self.total.cost,
            _ => None,
        });
        let header = ["Project"].into_iter().chain(figures.iter().map(|(name, ..)| *name));
        let rows = self.projects.iter().map(|project| row(&project.name, &|(_, value, _)| value(project)));
        Table { total: Some(total), ..Table::new(header, rows) }
    }

    fn facts(&self) -> Vec<(String, String)> {
        let Some(first) = self.projects.first() else { return Vec::new() };
        let Forecast { low, estimate, high, .. } = self.together;
        let together =
            format!("a median of {} (80% range {})", counted(rough(estimate), "hour"), range(low, high));
        let past = match &first.calibration.file {
            Some(file) => {
                format!("your {} in {file}", counted(whole(first.calibration.projects as f64), "project"))
            }
            None => format!("{} public repositories", whole(first.calibration.projects as f64)),
        };
        let mut facts = vec![
            ("Together".to_owned(), together),
            ("Method".to_owned(), format!("the {} model, calibrated on {past}", first.model)),
        ];
        facts.extend(
            first.at_confidence.as_ref().map(|at| ("Confidence".into(), format!("{}%", at.confidence))),
        );
        facts
    }
}

fn cell(value: Option<f64>, write: fn(f64) -> String) -> Cell {
    value.map(|value| Cell::number(value, write)).unwrap_or_default()
}
