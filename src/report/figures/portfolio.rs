//! The figures of a portfolio.

use super::estimate::{beside_recorded, by_language, by_role};
use super::{Bar, Chart, Figures, MOST_BARS, Shape, Stat, Tile, agreement};
use crate::count::Role;
use crate::portfolio::{Portfolio, Total};
use crate::report::estimate::question;
use crate::report::number::{counted, rough, whole};
use std::collections::BTreeMap;

const NO_GROUP: &str = "(no group)";

/// The total's range, where the effort lies, and each project against its history.
pub fn of(portfolio: &Portfolio) -> Figures {
    let total = &portfolio.total;
    let Some(effort) = total.effort else { return Figures::default() };
    let groups = portfolio.groups.iter().take(MOST_BARS).filter_map(|group| {
        Some(Bar::ranged(group.name.as_deref().unwrap_or(NO_GROUP), group.total.effort?.hours))
    });
    let ranges = [Bar::ranged("Total", effort.hours)].into_iter().chain(groups).collect();
    let caption = "The line is the median, and the band is the 80% range.";
    let mut charts = vec![Chart::new("The range, in hours", caption, Shape::Bars(ranges))];
    let is_comparable = portfolio.is_comparable_with_git();
    let recorded = total.recorded.as_ref().filter(|_| is_comparable);
    charts.extend(recorded.map(|recorded| {
        let note = format!(
            "{} of the {} have a history.",
            whole(recorded.repositories as f64),
            whole(total.counted as f64)
        );
        beside_recorded(&note, recorded.estimated, recorded.person_days)
    }));
    charts.push(treemap(portfolio, effort.hours.mean));

    let languages =
        portfolio.languages.iter().map(|part| (part.language.name().to_owned(), part.function_points));
    charts.push(by_language(languages.collect()));
    let mut left_out = BTreeMap::<Role, u64>::new();
    for part in portfolio.counted().flat_map(|(_, estimate)| &estimate.size.left_out) {
        *left_out.entry(part.role).or_default() += part.lines;
    }
    charts.push(by_role(total.code, left_out.into_iter().collect()));

    let pairs = portfolio.counted().filter_map(|(_, estimate)| {
        let recorded = estimate.history.as_ref()?.person_days as f64;
        Some((estimate.name.clone(), recorded, estimate.effort?.person_days.estimate))
    });
    let caption = "One below the band took far more days than projects like it, and one above it far fewer.";
    charts.extend(
        recorded.map(|_| {
            Chart::new("Each project against its history", caption, agreement("person-days", pairs))
        }),
    );

    let effort = Stat::ranged(question(portfolio.question).0, effort.hours, "hours");
    Figures { headline: [effort].into_iter().chain(headline(total)).collect(), charts }
}

fn headline(total: &Total) -> impl Iterator<Item = Stat> {
    let costs = total
        .costs
        .iter()
        .map(|cost| Stat::ranged("Cost", cost.amount, cost.currency.as_deref().unwrap_or("")));
    let lines = format!("{} of production code", counted(whole(total.code as f64), "line"));
    let apart = [(total.duplicates, "counted under another"), (total.failed, "could not be read")];
    let apart = apart
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, why)| format!("{} more {why}", whole(*count as f64)));
    costs.chain([
        Stat::new("Size", rough(total.function_points), "function points", lines),
        Stat::new("Projects", whole(total.counted as f64), "", apart.collect::<Vec<_>>().join(", ")),
    ])
}

fn treemap(portfolio: &Portfolio, mean_hours: f64) -> Chart {
    let grouped = !portfolio.groups.is_empty();
    let tile = |label: &str, value: f64| Tile {
        label: label.into(),
        text: format!("{}%", rough(100.0 * value / mean_hours)),
        value,
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (row, estimate) in portfolio.counted() {
        let (Some(effort), Some(main)) = (estimate.effort, estimate.size.languages.first()) else { continue };
        let group = if grouped { row.group.as_deref().unwrap_or(NO_GROUP) } else { main.language.name() };
        let name = estimate.name.strip_prefix(group).and_then(|rest| rest.strip_prefix('/'));
        groups.entry(group).or_default().push(tile(name.unwrap_or(&estimate.name), effort.hours.mean));
    }
    let group =
        |(name, tiles): (&str, Vec<Tile>)| (tile(name, tiles.iter().map(|tile| tile.value).sum()), tiles);
    let by = if grouped { "group" } else { "main language" };
    let caption = format!("Each project's share of the hours, by {by}.");
    Chart::new("Where the effort is", caption, Shape::Treemap(groups.into_iter().map(group).collect()))
}
