//! An itemised count, as a document.

use super::figures::{Figures, Stat};
use super::number::{counted, range, ratio, rough, whole};
use super::{Block, Cell, Document, Report, Table};
use crate::functions::{Evidence, Function, Functions, NoCount, Type};

/// The places that a row of a table names. JSON and CSV have all.
const PLACES: usize = 2;

impl Report for Functions {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Functions of {}", self.name));
        document.push(Block::Lead(lead(self)));
        let backfired = self.backfired;
        let mut facts = vec![(
            "Backfired from lines".to_owned(),
            format!("{} (80% range {})", rough(backfired.estimate), range(backfired.low, backfired.high)),
        )];
        facts.extend(
            (!self.frameworks.is_empty()).then(|| ("Found in".to_owned(), self.frameworks.join(", "))),
        );
        document.push(Block::Facts(facts));
        document.blocks.extend(tables(self));
        if !self.left_out.is_empty() {
            let rows = self.left_out.iter().map(|item| {
                vec![item.name.as_str().into(), item.reason.as_str().into(), places(&item.evidence, PLACES)]
            });
            document.push(Block::Heading("Left out".into()));
            document.push(Block::Table(Table::new(["What", "Why", "Where"], rows)));
        }
        document.blocks.extend(self.points.map(|_| {
            Block::Text("Counted by the NESMA estimated method, from names and without following calls. Correct it under [functions] in see-estimate.toml.".into())
        }));
        document
    }

    fn rows(&self) -> Option<Table> {
        let rows = self.functions.iter().map(|function| row(function, usize::MAX));
        Some(Table::new(["type", "name", "points", "evidence"], rows))
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.faults();
        if !self.unknown_frameworks.is_empty() {
            let names = self.unknown_frameworks.join(", ");
            warnings.push(format!("the manifests name {names}, whose functions cannot be found"));
        }
        warnings.extend(self.far_from_backfired().map(|share| {
            let cause =
                if share < 1.0 { "functions may be missing" } else { "some functions may be twins or stubs" };
            format!("the count is far from the backfired figure, at {} times it: {cause}", ratio(share))
        }));
        warnings
    }

    fn figures(&self) -> Figures {
        let stat = |label: &str, value, note| Stat {
            label: label.into(),
            value,
            unit: "function points".into(),
            note,
        };
        let number = counted(whole(self.functions.len() as f64), "function");
        let itemised = self.points.map(|points| stat("Itemised", whole(points.into()), number));
        let within = format!("80% range {}", range(self.backfired.low, self.backfired.high));
        let headline =
            itemised.into_iter().chain([stat("Backfired", rough(self.backfired.estimate), within)]);
        Figures { headline: headline.collect(), ..Figures::default() }
    }
}

/// The part of an estimate that says what is in it.
pub(super) fn section(count: &Functions) -> Vec<Block> {
    let beside =
        count.points.map(|_| ", by the NESMA estimated method. The estimate uses the backfired figure.");
    let mut blocks =
        vec![Block::Heading("What is in it".into()), Block::Text(lead(count) + beside.unwrap_or_default())];
    blocks.extend(Some(count.warnings()).filter(|warnings| !warnings.is_empty()).map(Block::List));
    blocks.extend(tables(count));
    blocks
}

fn lead(count: &Functions) -> String {
    let reason = match count.no_count {
        None => {
            let points = counted(whole(count.points.unwrap_or(0).into()), "function point");
            return format!("{points} in {}", counted(whole(count.functions.len() as f64), "function"));
        }
        Some(NoCount::NothingRecognised) => "it has no table, route or command that is recognised",
        Some(NoCount::TooLittleRecognised) => "its tables, routes and commands are too few for its size",
    };
    format!("No count: {reason}, as with a library or a compiler. The backfired figure stands.")
}

/// The sum of each type, and then every function.
fn tables(count: &Functions) -> Vec<Block> {
    let Some(points) = count.points else { return Vec::new() };
    let meanings =
        ["Data that it maintains", "Outside data that it reads", "Inputs", "Calculated outputs", "Enquiries"];
    let sum = |(kind, meaning): (Type, &str)| {
        let number = count.functions.iter().filter(|function| function.kind == kind).count() as u64;
        vec![kind.code().into(), meaning.into(), number.into(), (number * u64::from(kind.points())).into()]
    };
    let total = vec![
        "Total".into(),
        Cell::default(),
        (count.functions.len() as u64).into(),
        u64::from(points).into(),
    ];
    let sums =
        Table::new(["Type", "Meaning", "Number", "Points"], Type::ALL.into_iter().zip(meanings).map(sum));
    let rows = count.functions.iter().map(|function| row(function, PLACES));
    [Table { total: Some(total), ..sums }, Table::new(["Type", "Function", "Points", "Shown by"], rows)]
        .map(Block::Table)
        .into()
}

fn row(function: &Function, most: usize) -> Vec<Cell> {
    let shown =
        if function.evidence.is_empty() { "the settings".into() } else { places(&function.evidence, most) };
    vec![function.kind.code().into(), function.name.as_str().into(), u64::from(function.points).into(), shown]
}

fn places(evidence: &[Evidence], most: usize) -> Cell {
    let mut places: Vec<_> = evidence.iter().map(|place| format!("{}:{}", place.path, place.line)).collect();
    places.dedup();
    let more = places.len().checked_sub(most).filter(|&more| more > 0);
    places.truncate(most);
    places.extend(more.map(|more| format!("{more} more")));
    places.join("; ").into()
}
