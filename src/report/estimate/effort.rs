//! The top of an estimate: the effort, what git recorded, cost and schedule.

use crate::calibration::Question;
use crate::estimate::{Estimate, Schedule};
use crate::history::{History, Unusable};
use crate::quantity::{Effort, Forecast, HOURS_PER_MONTH};
use crate::report::Block;
use crate::report::number::{counted, percent, range, ratio, rough, significant, whole};

/// What an estimate's effort is called, and what it answers.
pub fn question(question: Question) -> (&'static str, &'static str) {
    match question {
        Question::EffortToDate => {
            ("Effort to date", "what projects like this took to get here, rework and upkeep included")
        }
        Question::NewProject => ("Effort to build", "what projects like this took in their first two years"),
        Question::Rebuild => (
            "Effort to rebuild",
            "what a new, paid team would take to build today's functions. It leaves out discovering the requirements, \
             migrating data and users, management, and upkeep",
        ),
    }
}

/// A written sum with its currency, if there is one.
pub fn money(sum: String, currency: Option<&str>) -> String {
    currency.map_or_else(|| sum.clone(), |currency| format!("{sum} {currency}"))
}

pub fn blocks(estimate: &Estimate, effort: &Effort, explained: bool) -> [Block; 2] {
    let (title, meaning) = question(estimate.question);
    // A timesheet says nothing of upkeep or of a project's first two years.
    let is_own = estimate.calibration.file.is_some() && estimate.question != Question::Rebuild;
    let meaning = if is_own { "what your own projects like this one took" } else { meaning };
    let hours = effort.hours;
    let lead = format!(
        "{title}: about {} (80% range {})",
        counted(rough(hours.estimate), "hour"),
        range(hours.low, hours.high)
    );
    let checks = estimate.explanation.as_ref().map(|explanation| &explanation.cross_checks);
    let currency = estimate.cost.as_ref().and_then(|cost| cost.currency.as_deref());
    let in_money = |sum: f64| money(rough(sum), currency);
    let facts = [
        ("Person-days", Some(days(effort))),
        (
            "Recorded in git",
            estimate
                .history
                .as_ref()
                .map(|history| recorded(estimate, history, effort))
                .or_else(|| unrecorded(estimate)),
        ),
        (
            "Stated team",
            checks.and_then(|checks| checks.staffing).and_then(|staffed| staffing(staffed, hours)),
        ),
        ("Answers", Some(meaning.to_owned())),
        (
            "Timesheets",
            checks
                .and_then(|checks| checks.timesheets)
                .filter(|_| estimate.question != Question::EffortToDate && !explained)
                .map(|other| {
                    format!(
                        "{} ({}) at the hours per point in public industry datasets",
                        counted(rough(other.estimate), "hour"),
                        range(other.low, other.high)
                    )
                }),
        ),
        (
            "AI assistance",
            estimate.ai_alternatives.map(|ai| {
                format!(
                    "uncertain: {} with none, {} with it throughout (--ai-assistance 0 to 1)",
                    counted(rough(ai.without), "hour"),
                    rough(ai.with)
                )
            }),
        ),
        ("Ratings", ratings(estimate)),
        (
            "Cost",
            estimate.cost.as_ref().map(|cost| {
                let rate = money(significant(cost.rate, 6), currency);
                format!(
                    "{} ({}) at your rate of {rate} an hour",
                    in_money(cost.amount.estimate),
                    range(cost.amount.low, cost.amount.high)
                )
            }),
        ),
        (
            "Schedule",
            estimate
                .schedule
                .as_ref()
                .map(schedule)
                .or_else(|| estimate.team.team_size.value.map(|_| "too little work to schedule".into())),
        ),
        (
            "Confidence",
            estimate.at_confidence.as_ref().map(|at| {
                let cost = at.cost.map(|sum| format!(", or {}", in_money(sum))).unwrap_or_default();
                format!("{}% that it is no more than {} hours{cost}", at.confidence, rough(at.hours))
            }),
        ),
        (
            "Budget",
            estimate.budget.as_ref().map(|budget| {
                let limit = budget.money.map_or_else(
                    || format!("{} hours", whole(budget.hours)),
                    |sum| money(whole(sum), currency),
                );
                format!("{} chance of staying within {limit}", chance(budget.chance))
            }),
        ),
    ];
    [Block::Lead(lead), super::subject::facts(facts)]
}

fn days(effort: &Effort) -> String {
    let days = effort.person_days;
    let months = effort.hours.estimate / HOURS_PER_MONTH;
    let longer = match months {
        24.0.. => format!("; about {} person-years", rough(months / 12.0)),
        2.0.. => format!("; about {} person-months", rough(months)),
        _ => String::new(),
    };
    format!(
        "{} ({}) at {} hours a day{longer}",
        rough(days.estimate),
        range(days.low, days.high),
        effort.hours_per_day
    )
}

fn recorded(estimate: &Estimate, history: &History, effort: &Effort) -> String {
    let days = history.person_days as f64;
    // Days are whole, so 1 day is not outside a range that starts at 1.2.
    let verdict = match (estimate.is_comparable_with_git(), effort.person_days) {
        (true, range) if days < range.low.round() => {
            ", which is below the range: squashed or imported work, or idle years, would explain that"
        }
        (true, range) if days > range.high.round() => ", which is above the range",
        _ if estimate.calibration.is_from_timesheets() => ", which counts only days with a commit",
        _ => "",
    };
    let people = if history.people == 1 {
        "1 person".into()
    } else {
        format!("{} people", whole(history.people as f64))
    };
    format!("{} by {people}{verdict}", counted(whole(days), "person-day"))
}

fn unrecorded(estimate: &Estimate) -> Option<String> {
    estimate.no_history.as_ref().map(|why: &Unusable| format!("unknown: {why}"))
}

/// Said only when it disagrees, since it is arithmetic that the user can do.
fn staffing(staffed: f64, hours: Forecast) -> Option<String> {
    (staffed > 0.0 && !(hours.low..=hours.high).contains(&staffed)).then(|| {
        format!(
            "{} hours if it worked here for the project's whole age, which is outside the range",
            rough(staffed)
        )
    })
}

fn ratings(estimate: &Estimate) -> Option<String> {
    let each: Vec<_> = estimate
        .ratings
        .iter()
        .map(|rating| format!("{} × {}", rating.name, ratio(rating.multiplier)))
        .collect();
    (!each.is_empty())
        .then(|| format!("{} (COCOMO II's published multipliers, included above)", each.join(", ")))
}

fn schedule(schedule: &Schedule) -> String {
    let months = schedule.months;
    let mut text = format!(
        "{} ({}) for a team of {} at {} availability",
        counted(rough(months.estimate), "month"),
        range(months.low, months.high),
        schedule.people,
        percent(schedule.availability)
    );
    if months.estimate < schedule.shortest_months && schedule.people > 1.0 {
        text += &format!("; COCOMO II expects no team to do it in under {}", rough(schedule.shortest_months));
    }
    text
}

/// The tails are too thinly measured for more than this.
fn chance(share: f64) -> String {
    match share {
        ..0.02 => "under a 2%".into(),
        0.98.. => "over a 98%".into(),
        _ => percent(share),
    }
}
