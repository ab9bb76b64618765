//! A system's logical files and elementary processes, counted by the NESMA estimated method.
//!
//! ```no_run
//! use see_estimate::functions::{self, Request};
//! use see_estimate::{progress::Silent, source::Source};
//!
//! let source = Source::open(".".as_ref(), None)?;
//! let counted = functions::count(&source, &Request::default(), &Silent)?;
//! for function in &counted.functions {
//!     println!("{} {}: {}", function.kind.code(), function.name, function.points);
//! }
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod data;
mod facts;
mod framework;
mod items;
mod listed;
mod manifests;
mod names;
mod pattern;
mod phrase;
mod processes;
mod reading;
mod values;
mod words;

pub use crate::settings::functions::{Corrections, Type};

pub use listed::{Listed, NoFunctions};

use crate::Result;
use crate::backfire::Ratios;
use crate::count::{Count, Counter, Problem, Role};
use crate::progress::Progress;
use crate::quantity::Interval;
use crate::settings::UserSettings;
use crate::source::Source;
use facts::Fact;
use framework::Finding;
use items::Items;
use manifests::Manifests;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// With fewer routes and operations than this in the code, descriptions of an API are read too.
const FEW_ROUTES: usize = 10;

/// Applications have about 30 logical lines for each point. Past this many, what was found is not what the code is for.
const MOST_LINES_PER_POINT: u64 = 200;
/// The same where there are no tables, which few applications lack and most libraries do.
const MOST_LINES_PER_POINT_WITHOUT_DATA: u64 = 100;

/// What to count.
#[derive(Debug, Clone, Default)]
pub struct Request {
    /// The settings, whose `functions` are the corrections.
    pub settings: UserSettings,
}

/// An itemised count.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Functions {
    /// What was counted.
    pub name: String,
    /// The sum of the functions' points. Null if there is no count.
    pub points: Option<u32>,
    /// Why there is no count.
    pub no_count: Option<NoCount>,
    /// The function points that its logical lines give.
    pub backfired: Interval,
    /// Files first, then processes, each by name.
    pub functions: Vec<Function>,
    /// What was found and is not counted.
    pub left_out: Vec<LeftOut>,
    /// The frameworks and formats in which something was found.
    pub frameworks: Vec<String>,
    /// Frameworks in the manifests whose functions cannot be found.
    pub unknown_frameworks: Vec<String>,
    /// The names in the corrections that match no function.
    pub unmatched_corrections: Vec<String>,
    /// Files that could not be read or parsed. If there are any, the count is incomplete.
    pub problems: Vec<Problem>,
}

/// A logical file or an elementary process.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Function {
    /// Its type.
    #[serde(rename = "type")]
    pub kind: Type,
    /// Made from the words of its route, command or table, so it stays when code moves.
    pub name: String,
    /// The weight of its type.
    pub points: u32,
    /// Whether the settings added, merged or retyped it.
    pub corrected: bool,
    /// What shows it.
    pub evidence: Vec<Evidence>,
}

/// A place in the code that shows a function.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// From the root of the source.
    pub path: String,
    /// From 1.
    pub line: u64,
    /// The route, command or table that is there.
    pub found: String,
}

/// Something that was found and is not counted.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// Why, in a few words.
    pub reason: String,
    /// The table, route or command.
    pub name: String,
    /// Where it is.
    pub evidence: Vec<Evidence>,
}

/// Why a project has no count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoCount {
    /// It has no table, route or command of a known framework.
    NothingRecognised,
    /// What it has is too little for its size, as with the command line of a library or a compiler.
    TooLittleRecognised,
}

impl Functions {
    /// A line for each of the first files that do not parse, and for each correction that matches nothing.
    pub(crate) fn faults(&self) -> Vec<String> {
        let problems = self
            .problems
            .iter()
            .map(|problem| format!("{} could not be read whole: {}", problem.path, problem.cause));
        let mut faults = crate::listing::first_few(problems, "could not be read whole (JSON names them)");
        faults.extend(
            self.unmatched_corrections
                .iter()
                .map(|name| format!("the correction for `{name}` matches no function")),
        );
        faults
    }

    /// The count divided by the backfired figure, if one is more than twice the other.
    pub fn far_from_backfired(&self) -> Option<f64> {
        // A specification has next to no code.
        let share =
            f64::from(self.points?) / Some(self.backfired.estimate).filter(|&points| points >= 25.0)?;
        (!(0.5..=2.0).contains(&share)).then_some(share)
    }
}

impl Function {
    fn new(kind: Type, name: &str) -> Self {
        Self { kind, name: name.to_owned(), points: kind.points(), corrected: false, evidence: Vec::new() }
    }
}

/// Counts the functions of a source. Nothing in it is run.
pub fn count(source: &Source, request: &Request, progress: &dyn Progress) -> Result<Functions> {
    let settings = request.settings.resolve(source)?;
    let lines = Counter::new(&settings.count_options()).count(source, progress)?;
    let ratios = Ratios::chosen(settings.ratios.as_ref())?;
    Ok(itemise(source, &lines, &ratios, &settings.functions))
}

/// The functions of a source whose lines are counted.
pub(crate) fn itemise(
    source: &Source,
    lines: &Count,
    ratios: &Ratios,
    corrections: &Corrections,
) -> Functions {
    let manifests = Manifests::read(source, lines);
    let mut problems = lines.problems.clone();
    let mut find = |describing| {
        let (files, faults) = reading::read(source, lines, &manifests.text, describing);
        problems.extend(faults);
        facts::all(&names::Names::new(&files), &reading::deployments(source, lines, &files))
    };
    let mut facts = find(false);
    if facts.iter().filter(|fact| matches!(fact.kind, Finding::Route | Finding::Operation)).count()
        < FEW_ROUTES
    {
        facts.extend(find(true));
    }
    problems.sort();

    let mut items = judge(&facts);
    for (name, evidence) in manifests.outside.into_iter().filter(|_| !facts.is_empty()) {
        items.count(Type::External, &name, [evidence]);
    }
    let logical = lines.logical(Role::Production);
    let sum = |items: &Items| items.functions.iter().map(|function| function.points).sum::<u32>();
    let unmatched_corrections = items.correct(corrections);
    let has_data = facts.iter().any(|fact| fact.kind == Finding::Table);
    let most_lines = if has_data { MOST_LINES_PER_POINT } else { MOST_LINES_PER_POINT_WITHOUT_DATA };
    let no_count = match sum(&items) {
        0 => Some(NoCount::NothingRecognised),
        _ if !corrections.add.is_empty() => None,
        points => (logical.values().sum::<u64>() > u64::from(points) * most_lines)
            .then_some(NoCount::TooLittleRecognised),
    };
    for function in items.functions.extract_if(.., |_| no_count.is_some()).collect::<Vec<_>>() {
        items.leave_out(&function.name, "too little of the code to count", function.evidence);
    }
    items.functions.sort_by(|a, b| (a.kind, &a.name).cmp(&(b.kind, &b.name)));
    items.left_out.sort();
    let frameworks: BTreeSet<_> = facts.iter().map(|fact| fact.framework.name.clone()).collect();
    Functions {
        name: source.name().to_owned(),
        points: no_count.is_none().then(|| sum(&items)),
        no_count,
        backfired: ratios.points(&logical),
        functions: items.functions,
        left_out: items.left_out,
        frameworks: frameworks.into_iter().collect(),
        unknown_frameworks: manifests.unknown,
        unmatched_corrections,
        problems,
    }
}

fn judge(facts: &[Fact]) -> Items {
    let mut items = Items::default();
    let tables = data::tables(facts, &mut items);
    let number = |kind, weak| facts.iter().filter(|fact| fact.kind == kind && fact.rule.weak == weak).count();
    let kinds = [Finding::Route, Finding::Operation, Finding::Command, Finding::Job, Finding::Mail];
    let chosen = kinds.into_iter().flat_map(|kind| {
        let weak = !stronger(number(kind, false), number(kind, true));
        facts.iter().filter(move |fact| fact.kind == kind && fact.rule.weak == weak)
    });
    let names = data::Tables::new(&tables);
    let processes = processes::identify(&chosen.collect::<Vec<_>>(), &names, &mut items);
    data::identify(&tables, &processes, &mut items);
    data::implied(&tables, &processes, &mut items);
    items
}

/// Whether the stronger kind of evidence shows enough to be taken over the weaker.
fn stronger(strong: usize, weak: usize) -> bool {
    strong * 2 >= weak
}
