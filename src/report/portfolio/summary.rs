//! The top of a portfolio: its total.

use super::projects;
use crate::portfolio::{CostTotal, Portfolio, Recorded, Total};
use crate::quantity::{Effort, HOURS_PER_MONTH};
use crate::report::Block;
use crate::report::estimate::{money, question};
use crate::report::number::{counted, range, rough, significant, whole};
use std::collections::BTreeSet;

pub fn blocks(portfolio: &Portfolio) -> [Block; 2] {
    let total = &portfolio.total;
    let (title, meaning) = question(portfolio.question);
    let mark = if total.complete { "" } else { " (incomplete)" };
    let lead = match total.effort.map(|effort| effort.hours) {
        Some(hours) => {
            let about = counted(rough(hours.estimate), "hour");
            format!("{title}{mark}: about {about} (80% range {})", range(hours.low, hours.high))
        }
        None => format!("No production code was counted{mark}, so no effort is estimated."),
    };
    let mut facts = Vec::new();
    if let Some(effort) = &total.effort {
        facts.push(("Person-days", days(effort)));
        facts.extend(total.recorded.as_ref().map(|it| ("Recorded in git", recorded(it, portfolio))));
        facts.push(("Answers", meaning.to_owned()));
        facts.extend(total.costs.iter().map(|it| ("Cost", cost(it, total))));
        let (points, code) = (rough(total.function_points), whole(total.code as f64));
        facts.push(("Size", format!("about {points} function points in {code} lines of production code")));
    }
    facts.extend(calibrations(portfolio).map(|files| ("Calibration", files)));
    facts.push(("Counted", coverage(portfolio)));
    [Block::Lead(lead), Block::Facts(facts.into_iter().map(|(label, text)| (label.into(), text)).collect())]
}

/// The user's own calibrations, if any row has one.
fn calibrations(portfolio: &Portfolio) -> Option<String> {
    let origins = portfolio.counted().map(|(_, estimate)| &estimate.calibration);
    let files: BTreeSet<_> = origins
        .filter_map(|origin| Some(format!("your {} in {}", projects(origin.projects), origin.file.as_ref()?)))
        .collect();
    (!files.is_empty()).then(|| super::some_of(&Vec::from_iter(files)))
}

fn days(effort: &Effort) -> String {
    let days = effort.person_days;
    let years = effort.hours.estimate / HOURS_PER_MONTH / 12.0;
    let longer = if years >= 2.0 { format!("; about {} person-years", rough(years)) } else { String::new() };
    let length = significant(effort.hours_per_day, 3);
    format!("{} ({}) at {length} hours a day{longer}", rough(days.estimate), range(days.low, days.high))
}

fn recorded(recorded: &Recorded, portfolio: &Portfolio) -> String {
    let (days, range_of_those) = (recorded.person_days as f64, recorded.estimated);
    let mut text = counted(whole(days), "person-day");
    if recorded.repositories < portfolio.counted().filter(|(_, estimate)| estimate.effort.is_some()).count() {
        text += &format!(
            " in the {} with a usable history, estimated at {} ({})",
            projects(recorded.repositories),
            rough(range_of_those.estimate),
            range(range_of_those.low, range_of_those.high)
        );
    }
    text + match portfolio.is_comparable_with_git() {
        _ if portfolio.is_from_timesheets() => {
            "; it counts only days with a commit, and the estimate is of time booked"
        }
        true if days < range_of_those.low.round() => "; the record is below the range",
        true if days > range_of_those.high.round() => "; the record is above the range",
        _ => "",
    }
}

fn cost(cost: &CostTotal, total: &Total) -> String {
    let amount = cost.amount;
    let sum = money(rough(amount.estimate), cost.currency.as_deref());
    let scope = if cost.repositories < total.counted {
        format!(" for {}", projects(cost.repositories))
    } else {
        String::new()
    };
    format!("{sum} ({}){scope}", range(amount.low, amount.high))
}

fn coverage(portfolio: &Portfolio) -> String {
    let total = &portfolio.total;
    let owners: BTreeSet<_> = portfolio.counted().map(|(row, _)| &row.owner).collect();
    let partial = portfolio.counted().filter(|(_, estimate)| !estimate.is_complete()).count();
    let mut text = projects(total.counted);
    if !owners.is_empty() {
        text += &format!(" of {}", counted(whole(owners.len() as f64), "owner"));
    }
    for (count, what) in [
        (partial, "read only in part"),
        (
            total.duplicates,
            if total.duplicates == 1 {
                "more left out as a duplicate"
            } else {
                "more left out as duplicates"
            },
        ),
        (total.failed, "more could not be read"),
    ] {
        if count > 0 {
            text += &format!("; {} {what}", whole(count as f64));
        }
    }
    text
}
