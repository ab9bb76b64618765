//! `--explain`: from the baseline to the estimate, each model, and other methods.

use crate::calibration::{Clause, Rule};
use crate::estimate::{CrossChecks, Estimate, Explanation};
use crate::quantity::Effort;
use crate::report::number::{counted, percent, range, ratio, rough, significant, whole};
use crate::report::{Block, Cell, Table};

pub fn blocks(estimate: &Estimate, explanation: &Explanation, effort: &Effort) -> Vec<Block> {
    let mut blocks =
        vec![Block::Heading("From size to hours".into()), Block::Table(steps(estimate, explanation, effort))];
    blocks.extend(explanation.narrowing.as_ref().map(|best| {
        let (flag, from, to) = (best.attribute.replace('_', "-"), rough(best.from), rough(best.to));
        Block::Text(format!(
            "Stating --{flag} would narrow the range most: its ends would be {to} times apart, not {from}."
        ))
    }));
    blocks.extend([Block::Heading("Each model".into()), Block::Table(models(estimate))]);
    blocks.extend(explanation.cart_rule.as_ref().map(|found| Block::Text(rule(found))));
    if explanation.cross_checks != CrossChecks::default() {
        blocks
            .extend([Block::Heading("Cross-checks".into()), cross_checks(&explanation.cross_checks, effort)]);
    }
    blocks
}

fn steps(estimate: &Estimate, explanation: &Explanation, effort: &Effort) -> Table {
    let precise = |hours| Cell::number(hours, |hours| significant(hours, 3));
    let start = match (explanation.factors.is_empty(), estimate.size.function_points.estimate > 0.0) {
        (true, _) => format!("The {} model", estimate.model),
        (false, true) => "A typical project of this size".into(),
        (false, false) => "A typical project".into(),
    };
    let mut hours = explanation.baseline_hours;
    let mut rows = vec![vec![start.into(), Cell::default(), precise(hours), Cell::default()]];
    for factor in &explanation.factors {
        hours *= factor.multiplier;
        let name = factor
            .name
            .get(..1)
            .map_or_else(|| factor.name.clone(), |first| first.to_uppercase() + &factor.name[1..]);
        rows.push(vec![
            name.into(),
            Cell::number(factor.multiplier, |by| format!("× {}", ratio(by))),
            precise(hours),
            factor
                .chiefly
                .as_ref()
                .map(|read| format!("{}: {}", read.input, threshold(read.value)))
                .unwrap_or_default()
                .into(),
        ]);
    }
    let total = vec!["Estimate".into(), Cell::default(), precise(effort.hours.estimate), Cell::default()];
    let has_inputs = explanation.factors.iter().any(|factor| factor.chiefly.is_some());
    let header = ["Step", "Factor", "Hours", if has_inputs { "Chiefly from" } else { "" }];
    Table { total: Some(total), ..Table::new(header, rows) }
}

fn models(estimate: &Estimate) -> Table {
    let rows = estimate.models.iter().map(|(learner, model)| {
        let name = format!("{learner}{}", if *learner == estimate.model { " (used)" } else { "" });
        vec![
            name.into(),
            Cell::number(model.hours, rough),
            model.mdmre.map(|error| Cell::number(error, percent)).unwrap_or_default(),
        ]
    });
    let is_tested = estimate.models.values().any(|model| model.mdmre.is_some());
    Table::new(["Model", "Hours", if is_tested { "Median error on unseen projects" } else { "" }], rows)
}

fn rule(rule: &Rule) -> String {
    let mut bounds = Vec::<(&str, Vec<String>)>::new();
    for clause in &rule.clauses {
        let (input, bound) = match clause {
            Clause::AtMost { input, value } => (input, format!("at most {}", threshold(*value))),
            Clause::Above { input, value } => (input, format!("over {}", threshold(*value))),
            Clause::Is { input, value } => (input, value.clone()),
            Clause::IsNot { input, value } => (input, format!("other than {value}")),
        };
        match bounds.iter_mut().find(|(known, _)| known == input) {
            Some((_, others)) if matches!(clause, Clause::Above { .. }) => others.insert(0, bound),
            Some((_, others)) => others.push(bound),
            None => bounds.push((input, vec![bound])),
        }
    }
    let clauses: Vec<_> =
        bounds.iter().map(|(input, bounds)| format!("{input} {}", bounds.join(" and "))).collect();
    let past = counted(whole(rule.projects as f64), "past project");
    if clauses.is_empty() {
        format!("CART found no useful split, and takes the typical effort of all {past}.")
    } else {
        format!("CART takes the typical effort of the {past} with {}.", clauses.join("; "))
    }
}

/// Three digits, but four with no comma where it may be a year.
fn threshold(value: f64) -> String {
    if (1000.0..10_000.0).contains(&value) { format!("{value:.0}") } else { significant(value, 3) }
}

fn cross_checks(checks: &CrossChecks, effort: &Effort) -> Block {
    let hours = |hours: f64| counted(rough(hours), "hour");
    super::subject::facts([
        (
            "Recorded in git",
            checks.recorded_in_git.map(|sum| {
                format!("{} at {} a day; the estimate does not read this", hours(sum), effort.hours_per_day)
            }),
        ),
        (
            "Stated team",
            checks
                .staffing
                .map(|sum| format!("{} if it worked here for the project's whole age", hours(sum))),
        ),
        (
            "Timesheets",
            checks.timesheets.map(|sum| {
                format!(
                    "{} ({}) at the hours per point in public industry datasets",
                    hours(sum.estimate),
                    range(sum.low, sum.high)
                )
            }),
        ),
        (
            "COCOMO 1981",
            checks.cocomo.map(|sum| format!("{} for every line in any role, as scc computes it", hours(sum))),
        ),
    ])
}
