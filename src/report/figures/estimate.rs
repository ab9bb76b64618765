//! The figures of one estimate.

use super::{Bar, Chart, Dot, Figures, Mark, Plot, Scale, Series, Shape, Stat, Tone, folders, shares};
use crate::calibration::inputs::points;
use crate::calibration::{Calibration, EffortUnit};
use crate::count::{Count, FileCount, Role};
use crate::estimate::Estimate;
use crate::quantity::{Effort, Forecast};
use crate::report::estimate::question;
use crate::report::number::{counted, range, rough, whole};

/// Its range, its code, and its place among past projects, given the count and the calibration that it came from.
pub fn of(estimate: &Estimate, from: Option<(&Count, &Calibration)>) -> Figures {
    let production = |file: &FileCount| {
        let regions = file.regions.iter().filter(|region| region.role == Role::Production);
        Some((file.path.clone(), regions.map(|region| region.lines.code).sum()))
            .filter(|(_, lines)| *lines > 0)
    };
    let files: Vec<_> = from.iter().flat_map(|(count, _)| &count.files).filter_map(production).collect();
    let mut charts = Vec::new();
    if let Some(effort) = &estimate.effort {
        charts.extend([hours(estimate, effort)].into_iter().chain(against_recorded(estimate, effort)));
    }
    let caption = "Lines of production code, by folder.";
    charts.push(Chart::new("Where the code is", caption, folders::treemap(&files)));
    charts.extend(make_up(estimate));
    charts.extend(
        estimate.effort.zip(from).and_then(|(effort, (_, past))| among_peers(estimate, &effort, past)),
    );
    Figures { headline: headline(estimate), charts }
}

pub(super) fn headline(estimate: &Estimate) -> Vec<Stat> {
    let Some(effort) = estimate.effort else { return Vec::new() };
    let (size, points) = (&estimate.size, estimate.size.function_points);
    let basis = match size.code {
        0 => String::new(),
        lines => format!("{} of production code", counted(whole(lines as f64), "line")),
    };
    let stats = [
        Some(Stat::ranged(question(estimate.question).0, effort.hours, "hours")),
        estimate
            .cost
            .as_ref()
            .map(|cost| Stat::ranged("Cost", cost.amount, cost.currency.as_deref().unwrap_or(""))),
        estimate.schedule.as_ref().map(|schedule| Stat::ranged("Schedule", schedule.months, "months")),
        (points.estimate > 0.0).then(|| Stat::new("Size", rough(points.estimate), "function points", basis)),
        estimate.history.as_ref().map(|history| {
            let span = format!(
                "{} to {}",
                history.first_commit.strftime("%b %Y"),
                history.last_commit.strftime("%b %Y")
            );
            Stat::new("Recorded in git", whole(history.person_days as f64), "person-days", span)
        }),
    ];
    stats.into_iter().flatten().collect()
}

/// Its languages, and the roles of all its lines.
pub(super) fn make_up(estimate: &Estimate) -> [Chart; 2] {
    let size = &estimate.size;
    let languages = size.languages.iter().map(|part| (part.language.name().to_owned(), part.function_points));
    let left_out = size.left_out.iter().map(|part| (part.role, part.lines));
    [by_language(languages.collect()), by_role(size.code, left_out.collect())]
}

/// From each language's function points, the largest first.
pub(super) fn by_language(points: Vec<(String, f64)>) -> Chart {
    Chart::new("Languages", "Each one's share of the function points.", shares(points))
}

/// From the lines of production code, and those in each other role.
pub(super) fn by_role(production: u64, mut left_out: Vec<(Role, u64)>) -> Chart {
    left_out.sort_by_key(|&(_, lines)| std::cmp::Reverse(lines));
    let bar = |(role, lines): (Role, u64)| {
        let tone = if role == Role::Production { Tone::Main } else { Tone::Muted };
        let (first, rest) = role.name().split_at(1);
        (lines > 0).then(|| Bar::new(first.to_uppercase() + rest, lines as f64, whole, tone))
    };
    let bars = [(Role::Production, production)].into_iter().chain(left_out).filter_map(bar).collect();
    Chart::new(
        "Roles",
        "Lines by what they are for. Only production code has function points.",
        Shape::Bars(bars),
    )
}

fn hours(estimate: &Estimate, effort: &Effort) -> Chart {
    let other = |label: String, hours: f64| Bar::new(label, hours, rough, Tone::Muted);
    let mut bars = vec![Bar::ranged("Estimated", effort.hours)];
    bars.extend(estimate.at_confidence.iter().map(|at| other(format!("{}% sure", at.confidence), at.hours)));
    bars.extend(estimate.budget.iter().map(|budget| other("Budget".into(), budget.hours)));
    let caption = "The line is the median. Eight projects in ten like this one lie within the band.";
    Chart::new("The range, in hours", caption, Shape::Bars(bars))
}

fn against_recorded(estimate: &Estimate, effort: &Effort) -> Option<Chart> {
    let history = estimate.history.as_ref().filter(|_| estimate.is_comparable_with_git())?;
    Some(beside_recorded("The estimate does not read these days.", effort.person_days, history.person_days))
}

/// Estimated person-days over those in git.
pub(super) fn beside_recorded(note: &str, estimated: Forecast, recorded: u64) -> Chart {
    let bars = vec![
        Bar::ranged("Estimated", estimated),
        Bar::new("Recorded", recorded as f64, whole, Tone::Recorded),
    ];
    let caption = format!("Git records the days on which each person committed. {note}");
    Chart::new("Estimated against recorded, in person-days", caption, Shape::Bars(bars))
}

fn among_peers(estimate: &Estimate, effort: &Effort, past: &Calibration) -> Option<Chart> {
    let (latest, unit) = (past.projects.iter().filter(|project| project.is_latest()), past.unit);
    let peers: Vec<_> =
        latest.filter_map(|it| Some(dot(&it.name, points(&it.facts)?, it.effort, unit))).collect();
    peers.first()?;
    let points = estimate.size.function_points.estimate;
    let (forecast, title) = match unit {
        EffortUnit::PersonDays => (effort.person_days, "Person-days"),
        EffortUnit::Hours => (effort.hours, "Hours"),
    };
    let recorded = estimate.history.iter().filter(|_| unit == EffortUnit::PersonDays);
    let recorded = recorded.map(|history| dot("Recorded in git", points, history.person_days as f64, unit));
    let ends = [forecast.low, forecast.high].map(|end| Dot::at(points, end));
    let series = vec![
        Series::new("Past projects", Mark::Dots, Tone::Muted, peers.to_vec()),
        Series::new(
            &format!("80% range, {}", range(forecast.low, forecast.high)),
            Mark::Line,
            Tone::Main,
            ends,
        ),
        Series::new(
            "This estimate",
            Mark::Spot,
            Tone::Main,
            [dot("Estimated", points, forecast.estimate, unit)],
        ),
        Series::new("Recorded in git", Mark::Spot, Tone::Recorded, recorded),
    ];
    let plot = Plot { x: (Scale::Log, "Function points".into()), y: (Scale::Log, title.into()), series };
    let caption = format!(
        "The size and recorded effort of the calibration's {}.",
        counted(whole(peers.len() as f64), "project")
    );
    Some(Chart::new("Among past projects", caption, Shape::Plot(plot)))
}

fn dot(name: &str, points: f64, effort: f64, unit: EffortUnit) -> Dot {
    let unit = if unit == EffortUnit::Hours { "hour" } else { "person-day" };
    let title = format!("{name}: {}, {}", counted(rough(points), "point"), counted(rough(effort), unit));
    Dot { x: points, y: effort, title }
}
