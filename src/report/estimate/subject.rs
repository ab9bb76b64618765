//! What was estimated: its size, what was left out, its team, and the projects like it.

use crate::calibration::{EffortUnit, Question, Similar};
use crate::count::Role;
use crate::estimate::{Estimate, LanguageSize, RatioSource, Size};
use crate::measure::{Attribute, Provenance, Team};
use crate::report::number::{counted, percent, range, rough, significant, whole};
use crate::report::{Block, Cell, Table};

/// The languages that have a row of their own, unless the estimate is explained.
const LANGUAGE_ROWS: usize = 4;

pub fn blocks(estimate: &Estimate, explained: bool) -> Vec<Block> {
    let size = &estimate.size;
    let mut blocks = Vec::new();
    if size.function_points.estimate > 0.0 {
        blocks.push(Block::Heading(points(size)));
    }
    if !size.languages.is_empty() {
        blocks.push(Block::Table(languages(size, if explained { usize::MAX } else { LANGUAGE_ROWS })));
    }
    let rewrite = size
        .rewrite
        .as_ref()
        .map(|to| format!("about {} logical lines of {}; effort follows the functions, as the calibration shows no extra cost in wordier languages", rough(to.logical), to.language.name()));
    let estimated = |text: String| estimate.effort.map(|_| text);
    blocks.push(facts([
        ("Rewritten", rewrite),
        ("Left out", left_out(size)),
        ("Not read", unrecognised(size)),
        ("Team", estimated(team(estimate)).filter(|text| !text.is_empty())),
        (
            "Similar",
            Some(estimate.similar.iter().map(similar).collect::<Vec<_>>().join(", "))
                .filter(|text| !text.is_empty()),
        ),
        ("Method", estimated(method(estimate, explained))),
    ]));
    blocks
}

/// The facts that have a value.
pub fn facts<const N: usize>(facts: [(&str, Option<String>); N]) -> Block {
    Block::Facts(facts.into_iter().filter_map(|(label, value)| Some((label.to_owned(), value?))).collect())
}

fn points(size: &Size) -> String {
    let points = size.function_points;
    let about = counted(rough(points.estimate), "function point");
    let by =
        |ratios: &str| format!("Size: about {about} ({}), by the {ratios}", range(points.low, points.high));
    match &size.ratios {
        RatioSource::Given => {
            format!("Size: {}, as given", counted(significant(points.estimate, 6), "function point"))
        }
        RatioSource::Calibrated => by("calibrated ratios"),
        RatioSource::Classic => by("classic ratios"),
        RatioSource::File(file) => by(&format!("ratios in {file}")),
    }
}

fn languages(size: &Size, most: usize) -> Table {
    let row = |name: String, parts: &[LanguageSize]| {
        let logical: u64 = parts.iter().map(|part| part.logical).sum();
        let points: f64 = parts.iter().map(|part| part.function_points).sum();
        let per_point = if points > 0.0 {
            Cell::number(logical as f64 / points, |ratio| significant(ratio, 3))
        } else {
            Cell::default()
        };
        vec![
            name.into(),
            // Planned code has no physical lines yet.
            Some(parts.iter().map(|part| part.code).sum::<u64>())
                .filter(|&lines| lines > 0)
                .map(Cell::from)
                .unwrap_or_default(),
            logical.into(),
            per_point,
            Cell::number(points, |points| if points < 1.0 { "<1".into() } else { rough(points.round()) }),
        ]
    };
    // A row for "1 other" would take as much room as that language's own.
    let (named, others) =
        size.languages.split_at(if size.languages.len() - 1 > most { most } else { size.languages.len() });
    let name = |part: &LanguageSize| {
        let note = match (part.language.is_rough(), part.has_evidence) {
            (true, _) => " (rough)",
            (_, false) => " (ratio assumed)",
            _ => "",
        };
        format!("{}{note}", part.language.name())
    };
    let mut rows: Vec<_> = named.iter().map(|part| row(name(part), std::slice::from_ref(part))).collect();
    rows.extend((!others.is_empty()).then(|| row(format!("{} others", others.len()), others)));
    let total = (rows.len() > 1).then(|| row("Total".into(), &size.languages));
    Table { total, ..Table::new(["Production code", "Lines", "Logical", "Per point", "Points"], rows) }
}

fn left_out(size: &Size) -> Option<String> {
    let parts: Vec<_> = size
        .left_out
        .iter()
        .map(|part| format!("{} {}", whole(part.lines as f64), part.role.name()))
        .collect();
    let is_prose = size.left_out.iter().any(|part| part.role == Role::Docs && part.lines > 2 * size.code);
    let remark = if is_prose { ". Most of this project is prose, which is not sized" } else { "" };
    (!parts.is_empty()).then(|| format!("{} lines{remark}", parts.join(", ")))
}

fn unrecognised(size: &Size) -> Option<String> {
    let kinds: Vec<_> = size
        .unrecognised
        .iter()
        .map(|kind| format!("{} .{}", whole(kind.files as f64), kind.extension))
        .collect();
    (!kinds.is_empty())
        .then(|| format!("{} files are not counted; the `languages` setting can map them", kinds.join(", ")))
}

fn team(estimate: &Estimate) -> String {
    let Team { contributors, team_size, age_years, ai_assistance } = &estimate.team;
    let known = |attribute: &Attribute, write: fn(f64) -> String| {
        let source = match attribute.source {
            Provenance::Given => "given",
            Provenance::History => "history",
            Provenance::Files | Provenance::Unknown => "files",
        };
        attribute.value.map(|value| format!("{} ({source})", write(value)))
    };
    let mut parts: Vec<_> = [
        known(team_size, |people| format!("{people} full-time")),
        known(contributors, |people| counted(rough(people), "contributor") + " a month"),
        known(age_years, |years| age(years) + " old"),
        known(ai_assistance, |share| percent(share) + " AI-assisted"),
    ]
    .into_iter()
    .flatten()
    .collect();
    let statable = [(contributors, "contributors", "--contributors"), (age_years, "age", "--age-years")];
    let (names, flags): (Vec<_>, Vec<_>) = statable
        .iter()
        .filter(|(attribute, ..)| attribute.value.is_none())
        .map(|&(_, name, flag)| (name, flag))
        .unzip();
    if estimate.question == Question::EffortToDate && !names.is_empty() {
        let narrows =
            estimate.explanation.as_ref().is_some_and(|explanation| explanation.narrowing.is_some());
        let advice =
            if narrows { format!(": {} would narrow the range", flags.join(" and ")) } else { String::new() };
        parts.push(format!("{} unknown{advice}", names.join(" and ")));
    } else if team_size.value.is_none() && estimate.question != Question::EffortToDate {
        parts.push("--team-size would give a schedule".into());
    }
    parts.join(", ")
}

pub fn age(years: f64) -> String {
    match years {
        1.0.. => counted(rough(years), "year"),
        0.17.. => counted(whole(years * 12.0), "month"),
        _ => counted(whole((years * crate::history::DAYS_PER_YEAR).max(1.0)), "day"),
    }
}

fn similar(project: &Similar) -> String {
    let unit = match project.unit {
        EffortUnit::PersonDays => "day",
        EffortUnit::Hours => "hour",
    };
    let at = project.age_years.map(|years| format!(" at {} old", age(years))).unwrap_or_default();
    format!("{} ({}{at})", project.name, counted(whole(project.effort), unit))
}

fn method(estimate: &Estimate, explained: bool) -> String {
    let projects = whole(estimate.calibration.projects as f64);
    let past = match &estimate.calibration.file {
        Some(file) => format!("your {} in {file}", counted(projects, "project")),
        None => format!("{projects} public repositories"),
    };
    let more = if explained { "" } else { "; --explain shows each step" };
    format!("the {} model, calibrated on {past}{more}", estimate.model)
}
