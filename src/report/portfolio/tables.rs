//! The parts of a portfolio's total.

use super::Section;
use crate::estimate::Estimate;
use crate::portfolio::{GroupTotal, LanguageTotal, Outlier, Portfolio, Row};
use crate::quantity::Effort;
use crate::report::number::{percent, range, ratio, rough};
use crate::report::{Block, Cell, Table};

/// The rest share one row.
const LANGUAGES: usize = 12;

pub fn sections(portfolio: &Portfolio) -> [Section; 4] {
    [
        ("Projects", projects(portfolio)),
        ("By group", groups(&portfolio.groups)),
        ("By language", languages(&portfolio.languages)),
        ("Outliers", outliers(portfolio)),
    ]
}

/// A table and what explains it, or nothing if it has no rows.
fn explained(table: Table, note: &str) -> Vec<Block> {
    let note = (!note.is_empty()).then(|| Block::Text(note.into()));
    if table.rows.is_empty() { Vec::new() } else { [Block::Table(table)].into_iter().chain(note).collect() }
}

fn hours(effort: Option<Effort>) -> [Cell; 2] {
    let cells = |Effort { hours, .. }| {
        [Cell::number(hours.estimate, rough), Cell::number(hours.high, |high| range(hours.low, high))]
    };
    effort.map(cells).unwrap_or_default()
}

fn projects(portfolio: &Portfolio) -> Vec<Block> {
    let mut counted: Vec<_> = portfolio.counted().collect();
    let size = |estimate: &Estimate| estimate.effort.map_or(0.0, |effort| effort.hours.estimate);
    counted.sort_by(|a, b| size(b.1).total_cmp(&size(a.1)));
    let row = |(row, estimate): (&Row, &Estimate)| {
        let language = estimate.size.languages.first().map_or("", |part| part.language.name());
        let points = Cell::number(estimate.size.function_points.estimate, rough);
        let days = estimate.effort.map(|effort| Cell::number(effort.person_days.estimate, rough));
        let recorded = estimate.history.as_ref().map(|history| {
            let last = history.last_commit.to_string();
            let top = Cell::number(history.top_person_share, percent);
            [history.person_days.into(), history.person_days_last_year.into(), last.into(), top]
        });
        let cells = [row.name().into(), language.into(), points].into_iter().chain(hours(estimate.effort));
        cells.chain([days.unwrap_or_default()]).chain(recorded.unwrap_or_default()).collect()
    };
    let header = [
        "Project",
        "Language",
        "Points",
        "Hours",
        "80% range",
        "Days",
        "Recorded",
        "Last year",
        "Last commit",
        "Top person",
    ];
    explained(
        Table::new(header, counted.into_iter().map(row)),
        "Days are estimated person-days. Recorded ones are from git: in all, and in the year up to the project's last \
         commit. Top person is the most active person's share of them. Each estimate is a median, so the total is not \
         the sum of the column.",
    )
}

fn groups(groups: &[GroupTotal]) -> Vec<Block> {
    let row = |GroupTotal { name, total }: &GroupTotal| {
        let name = name.as_deref().unwrap_or("(no group)").to_owned()
            + if total.complete { "" } else { " (incomplete)" };
        let recorded = total.recorded.as_ref().map(|recorded| recorded.person_days.into());
        let cells = [name.into(), (total.counted as u64).into(), Cell::number(total.function_points, rough)];
        cells.into_iter().chain(hours(total.effort)).chain([recorded.unwrap_or_default()]).collect()
    };
    let header = ["Group", "Projects", "Points", "Hours", "80% range", "Recorded days"];
    // One group repeats the total, and groups of one project each repeat the projects.
    let tells = groups.len() > 1 && groups.iter().any(|group| group.total.counted > 1);
    let rows = groups.iter().filter(|_| tells).map(row);
    explained(Table::new(header, rows), "")
}

fn languages(languages: &[LanguageTotal]) -> Vec<Block> {
    let all_hours: f64 = languages.iter().map(|total| total.mean_hours).sum();
    let row = |name: String, users: Cell, totals: &[LanguageTotal]| {
        let sum = |figure: fn(&LanguageTotal) -> f64| totals.iter().map(figure).sum::<f64>();
        let share = Cell::number(sum(|it| it.mean_hours) / all_hours.max(f64::MIN_POSITIVE), percent);
        let code: u64 = totals.iter().map(|total| total.code).sum();
        vec![name.into(), users, code.into(), Cell::number(sum(|it| it.function_points), rough), share]
    };
    let (shown, others) =
        languages.split_at(if languages.len() > LANGUAGES + 1 { LANGUAGES } else { languages.len() });
    let rows = shown
        .chunks(1)
        .map(|one| row(one[0].language.name().into(), (one[0].repositories as u64).into(), one));
    let rest = (!others.is_empty()).then(|| row(format!("{} others", others.len()), Cell::default(), others));
    explained(
        Table::new(["Language", "Projects", "Lines", "Points", "Share of effort"], rows.chain(rest)),
        "",
    )
}

fn outliers(portfolio: &Portfolio) -> Vec<Block> {
    let row = |Outlier { name, recorded, estimated }: &Outlier| {
        vec![
            name.as_str().into(),
            (*recorded).into(),
            Cell::number(estimated.estimate, rough),
            Cell::number(estimated.high, |high| range(estimated.low, high)),
            Cell::number(*recorded as f64 / estimated.estimate, ratio),
        ]
    };
    let mut note =
        "Git records far more or far less work here than projects like these took. Look for imported or \
                    generated code, squashed history, or heavy rework."
            .to_owned();
    if portfolio.is_from_timesheets() {
        note += " The expected days are the estimated hours, at this portfolio's typical ratio of days in git to hours.";
    }
    let header = ["Project", "Recorded days", "Expected", "80% range", "Recorded ÷ expected"];
    explained(Table::new(header, portfolio.outliers.iter().map(row)), &note)
}
