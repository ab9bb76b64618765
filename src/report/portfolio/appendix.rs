//! What a portfolio's total leaves out, and what it was made from.

use super::{Section, fault, some_of};
use crate::portfolio::{Duplicate, Kinship, Leftovers, Portfolio, Row};
use crate::report::{Block, Report, Table};
use std::collections::BTreeMap;

pub fn sections(portfolio: &Portfolio) -> [Section; 5] {
    let rows = &portfolio.repositories;
    let duplicates =
        rows.iter().filter_map(|row| Some(format!("{} is {}", row.name(), kinship(row.duplicate.as_ref()?))));
    [
        ("Counted once", list(duplicates)),
        ("Not read in full", list(rows.iter().filter_map(fault))),
        ("In no project", leftovers(&portfolio.leftovers)),
        ("Notes", list(rows.iter().flat_map(|row| notes(row).map(|note| format!("{}: {note}", row.name()))))),
        ("Appendix", provenance(portfolio)),
    ]
}

fn list(items: impl Iterator<Item = String>) -> Vec<Block> {
    let items: Vec<_> = items.collect();
    if items.is_empty() { Vec::new() } else { vec![Block::List(items)] }
}

fn kinship(Duplicate { of, kind }: &Duplicate) -> String {
    let relation = match kind {
        Kinship::Mirror => "at the same commit as",
        Kinship::Earlier => "an earlier state of",
        Kinship::Fork => "a fork of",
        Kinship::Copy => "a copy of",
        Kinship::Part => "a folder of",
    };
    format!("{relation} {of}")
}

/// What the single estimate of a counted row warns of, apart from files that could not be read.
pub fn notes(row: &Row) -> impl Iterator<Item = String> {
    let whole =
        row.counted().map(|estimate| crate::estimate::Estimate { problems: Vec::new(), ..estimate.clone() });
    whole.map(|estimate| estimate.warnings()).unwrap_or_default().into_iter()
}

fn leftovers(Leftovers { archives, unassigned }: &Leftovers) -> Vec<Block> {
    let kinds = [("Unopened archives", archives), ("Unassigned", unassigned)].into_iter();
    list(
        kinds
            .filter(|(_, paths)| !paths.is_empty())
            .map(|(kind, paths)| format!("{kind}: {}", some_of(paths))),
    )
}

fn provenance(portfolio: &Portfolio) -> Vec<Block> {
    let trust = if portfolio.project_settings { "used" } else { "ignored" };
    let users = Some(settings(&portfolio.settings)).filter(|text| !text.is_empty());
    let facts = [
        ("Version", portfolio.version.clone()),
        ("Your settings", users.unwrap_or_else(|| "the defaults".into())),
        ("Projects' own settings", trust.to_owned()),
    ];
    let row = |row: &Row| {
        let estimate = row.estimate()?;
        let commit = estimate.commit.as_ref().map_or_else(|| "none".into(), |commit| format!("{commit:.12}"));
        let commit = row
            .revision
            .as_ref()
            .filter(|named| !named.starts_with(&commit))
            .map(|named| format!("{commit} ({named})"))
            .unwrap_or(commit);
        Some(vec![row.name().into(), commit.into(), settings(&row.overrides).into()])
    };
    let table = Table::new(["Project", "Commit", "Overrides"], portfolio.repositories.iter().filter_map(row));
    let table = (!table.rows.is_empty()).then_some(Block::Table(table));
    [Block::Facts(facts.map(|(label, value)| (label.into(), value)).into())]
        .into_iter()
        .chain(table)
        .collect()
}

/// On one line.
pub fn settings(stated: &BTreeMap<String, String>) -> String {
    stated.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}
