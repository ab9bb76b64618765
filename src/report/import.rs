//! What was understood of a table of past projects, for the reports of the commands that read one.

use super::Block;
use super::number::{counted, whole};
use crate::table::{Column, Encoding, Input, Meaning, Role, Summary};

/// The labels of the roles that are listed by name alone.
const LISTED: [(Role, &str); 4] = [
    (Role::Repository, "Repository"),
    (Role::Revision, "Revision"),
    (Role::Id, "Ids"),
    (Role::Date, "Dates"),
];

/// A section that shows what each column was taken for, and what was left out and why.
pub fn blocks(summary: &Summary) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("How the table was read".into()), Block::Facts(facts(summary))];
    let lines: Vec<_> = left_out(summary).into_iter().chain(summary.notes.iter().cloned()).collect();
    if !lines.is_empty() {
        blocks.push(Block::List(lines));
    }
    blocks
}

fn facts(summary: &Summary) -> Vec<(String, String)> {
    let unit = summary.effort_unit.map_or("unit not stated".into(), |unit| format!("person-{}", unit.name()));
    let inputs = |wanted: fn(&Encoding) -> bool| {
        let chosen = summary.inputs.iter().filter(|input| wanted(&input.encoding));
        chosen.map(|input| describe(input, &summary.columns)).collect::<Vec<_>>().join(", ")
    };
    let names = |role: Role| {
        let chosen = summary.columns.iter().filter(|column| column.role == role);
        chosen.map(|column| &*column.name).collect::<Vec<_>>().join(", ")
    };
    let sizes = Some(inputs(|encoding| *encoding == Encoding::Size)).filter(|sizes| !sizes.is_empty());
    let no_size = if names(Role::Repository).is_empty() { "none found; --size names one" } else { "" };
    let facts = [
        ("Projects", whole(summary.rows as f64)),
        ("Effort", format!("{} ({unit})", summary.effort)),
        ("Size", sizes.unwrap_or_else(|| no_size.into())),
        ("Numbers", inputs(|encoding| *encoding == Encoding::Number)),
        ("Ordered ratings", inputs(|encoding| matches!(encoding, Encoding::Rating { .. }))),
        ("Categories", inputs(|encoding| matches!(encoding, Encoding::Category { .. }))),
    ];
    let all = facts.into_iter().chain(LISTED.map(|(role, label)| (label, names(role))));
    all.filter(|(_, value)| !value.is_empty()).map(|(label, value)| (label.to_owned(), value)).collect()
}

/// A column's name, with what its name alone does not tell.
fn describe(input: &Input, columns: &[Column]) -> String {
    let reading = match (&input.encoding, input.meaning) {
        (Encoding::Category { levels }, _) => Some(counted(whole(levels.len() as f64), "level")),
        (_, Some(Meaning::FunctionPoints)) => Some("function points".into()),
        (_, Some(Meaning::LinesOfCode)) if input.factor == 1e3 => Some("thousands of lines".into()),
        (_, Some(Meaning::LinesOfCode)) if input.factor > 1.0 => {
            Some(format!("{} lines each", whole(input.factor)))
        }
        (_, Some(Meaning::LinesOfCode)) => Some("lines".into()),
        _ => None,
    };
    let missing = columns.iter().find(|column| column.name == input.name && column.missing > 0);
    let missing = missing.map(|column| format!("{} missing", whole(column.missing as f64)));
    let remarks: Vec<_> = reading.into_iter().chain(missing).collect();
    if remarks.is_empty() { input.name.clone() } else { format!("{} ({})", input.name, remarks.join("; ")) }
}

/// A line for each reason to leave columns out.
fn left_out(summary: &Summary) -> Vec<String> {
    let mut groups: Vec<(&Column, Vec<&str>)> = Vec::new();
    for column in summary.columns.iter().filter(|column| !column.reason.is_empty()) {
        match groups.iter_mut().find(|(first, _)| first.reason == column.reason) {
            Some((_, names)) => names.push(&column.name),
            None => groups.push((column, vec![&column.name])),
        }
    }
    let line = |(first, names): (&Column, Vec<&str>)| {
        let how = if first.role == Role::Leak { " as a leak" } else { "" };
        format!("Left out {}{how}: {}.", names.join(", "), first.reason)
    };
    groups.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use crate::table::{Projects, Sheet};

    #[test]
    fn the_report_says_what_was_left_out() {
        let past = "Project,KLOC,Duration,Actual hours\nAtlas,4.5,5,900\nBirch,20,11,5200\nCedar,n/a,3,400\n";
        let projects = Projects::new(Sheet::parse(past, "past.csv").unwrap(), &Default::default()).unwrap();
        let shown = format!("{:?}", super::blocks(&projects.summary));
        for part in [
            "Actual hours (person-hours)",
            "KLOC (thousands of lines; 1 missing)",
            "Left out Duration as a leak",
        ] {
            assert!(shown.contains(part), "{shown}");
        }
    }
}
