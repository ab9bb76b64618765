//! The inputs of the bundled models. Adding one is adding a row to a table here.

use super::{Facts, Profile};
use crate::backfire::family::family;
use crate::count::Kind;
use crate::model::Feature;

/// Tests take about as many logical lines a function point as production code does.
const TEST_LINES_PER_POINT: f64 = 10.0;
/// A project that grows by well over this many points a month is seldom idle.
const FULL_PACE: f64 = 15.0;
/// The line of an explanation that AI assistance counts toward.
pub const AI_ASPECT: &str = "AI assistance";

/// What must be known, or unknown, for an input to be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Function points, from code or given.
    Points,
    /// The code.
    Code,
    /// That there is no code.
    NoCode,
    /// The contributors.
    Contributors,
    /// The age.
    Age,
    /// That the age is unknown.
    NoAge,
    /// That the contributors or the age are unknown.
    NoTeam,
    /// AI assistance, stated or from history.
    Ai,
    /// That AI assistance must be judged from the files.
    NoAi,
}

/// How a value is handed to the models.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    /// Itself plus this, as a size, which effort never falls with.
    Size(f64),
    /// As a size that stops mattering well above this.
    Capped(f64),
    /// As it is.
    Plain,
    /// The log of itself plus this.
    Log(f64),
    /// From 0 to 1, reaching a half at this.
    Saturating(f64),
}

/// One number that the models see.
#[derive(Debug)]
pub struct Input {
    /// What it is.
    pub name: &'static str,
    /// The line of an explanation that it counts toward.
    pub aspect: &'static str,
    /// When it is used.
    pub needs: &'static [Needs],
    scale: Scale,
    value: fn(&Facts) -> Option<f64>,
}

const fn input(
    name: &'static str,
    aspect: &'static str,
    needs: &'static [Needs],
    scale: Scale,
    value: fn(&Facts) -> Option<f64>,
) -> Input {
    Input { name, aspect, needs, scale, value }
}

use Needs::{Age, Ai, Code, Contributors, NoAge, NoAi, NoCode, NoTeam, Points};
use Scale::{Capped, Log, Plain, Saturating, Size};

/// What makes two projects similar, and all that a few dozen projects can teach. The first is the main size.
pub static BASICS: [Input; 6] = [
    input("function points", "size", &[Points], Size(0.0), Facts::points),
    input("logical lines of tests", "tests", &[Code], Size(100.0), |facts| counted(facts, |code| code.tests)),
    input("contributors", "contributors", &[Contributors], Log(0.0), |facts| facts.contributors),
    input("years of age", "age", &[Age], Log(0.003), |facts| facts.age_years),
    input("AI assistance", AI_ASPECT, &[Ai], Plain, |facts| Some(facts.ai_assistance.unwrap_or(0.0))),
    input("AI assistance by the files", AI_ASPECT, &[NoAi], Plain, |facts| {
        Some(facts.code.as_ref()?.upkeep.ai_assistance(facts.age_years))
    }),
];

/// What lowers the error further over hundreds of projects.
pub static REFINEMENTS: [Input; 17] = [
    // A small project that is old has been idle for most of its life.
    input("points of code and tests a month", "size for its age", &[Code, Age], Capped(FULL_PACE), pace),
    // Less so with more contributors, since each of them stands for at least a day's work.
    input("pace for its team (0 to 1)", "size for its age", &[Code, Contributors, Age], Size(0.0), |facts| {
        let pace = pace(facts)?;
        Some((pace / (pace + FULL_PACE)).powf(facts.contributors?.sqrt().recip()))
    }),
    input("function points a month", "size for its age", &[Points, NoCode, Age], Capped(10.0), |facts| {
        Some(facts.points()? / months(facts)?)
    }),
    input("production files", "structure", &[Code, Contributors, Age], Size(0.0), |facts| {
        counted(facts, |code| code.files.max(1))
    }),
    input("months of age", "age", &[Age], Log(0.0), months),
    input("contributors a month", "contributors", &[Contributors], Saturating(1.0), |facts| {
        facts.contributors
    }),
    input("contributor-months", "contributors and age together", &[Contributors, Age], Log(20.0), |facts| {
        Some(facts.contributors? * months(facts)?)
    }),
    input("share of Python, Ruby, PHP and Elixir", "languages", &[Code, Contributors, Age], Plain, |facts| {
        share(facts, &["Python", "Ruby", "PHP", "Elixir"])
    }),
    input("share of JavaScript and TypeScript", "languages", &[Code, Contributors, Age], Plain, |facts| {
        share(facts, &["JavaScript", "TypeScript"])
    }),
    input("share of Java, Kotlin, C# and Swift", "languages", &[Code, Contributors, Age], Plain, |facts| {
        share(facts, &["Java", "Kotlin", "C#", "Swift"])
    }),
    input("share of Go", "languages", &[Code, Contributors, Age], Plain, |facts| share(facts, &["Go"])),
    input("logical lines outside pages and styles", "languages", &[Code, NoTeam], Size(20.0), |facts| {
        counted(facts, |code| {
            code.logical
                .iter()
                .filter(|(language, _)| language.kind() != Kind::Markup)
                .map(|(_, lines)| lines)
                .sum()
        })
    }),
    input("signs of upkeep", "signs of upkeep", &[Code, NoTeam], Plain, |facts| {
        counted(facts, |code| code.upkeep.practices)
    }),
    input("CI workflows", "signs of upkeep", &[Code, NoTeam], Log(1.0), |facts| {
        counted(facts, |code| code.upkeep.workflows.min(20))
    }),
    input("lines of README", "signs of upkeep", &[Code, NoTeam], Log(10.0), |facts| {
        counted(facts, |code| code.upkeep.readme.min(500))
    }),
    input("lines of changelog", "signs of upkeep", &[Code, NoTeam], Log(25.0), |facts| {
        counted(facts, |code| code.upkeep.changelog.min(5000))
    }),
    input("first year in the files", "dates in the files", &[Code, NoAge], Plain, |facts| {
        facts.code.as_ref()?.upkeep.first_year().map(|first| f64::from(first.clamp(2012, 2026)))
    }),
];

/// The age in months, plus one, so that a project of one day has a ratio to the others.
pub(super) fn months(facts: &Facts) -> Option<f64> {
    facts.age_years.map(|years| years * 12.0 + 1.0)
}

fn pace(facts: &Facts) -> Option<f64> {
    Some((facts.points()? + facts.code.as_ref()?.tests as f64 / TEST_LINES_PER_POINT) / months(facts)?)
}

fn counted(facts: &Facts, number: impl FnOnce(&Profile) -> u64) -> Option<f64> {
    facts.code.as_ref().map(|code| number(code) as f64)
}

/// The share of the logical lines that are in these languages or their dialects.
fn share(facts: &Facts, families: &[&str]) -> Option<f64> {
    let logical = &facts.code.as_ref()?.logical;
    let inside = logical.iter().filter(|(language, _)| families.contains(&family(**language).name()));
    Some(inside.map(|(_, lines)| lines).sum::<u64>() as f64 / logical.values().sum::<u64>().max(1) as f64)
}

impl Input {
    pub(super) fn feature(&self) -> Feature {
        match self.scale {
            Size(_) | Capped(_) => Feature::size(self.name),
            Plain | Log(_) | Saturating(_) => Feature::number(self.name),
        }
    }

    pub(super) fn encode(&self, facts: &Facts) -> f64 {
        let value = (self.value)(facts).unwrap_or(f64::NAN);
        match self.scale {
            Size(offset) => value + offset,
            Plain => value,
            Log(offset) => (value + offset).ln(),
            Capped(half) | Saturating(half) => value / (value + half),
        }
    }

    pub(super) fn decode(&self, value: f64) -> f64 {
        match self.scale {
            Size(offset) => value - offset,
            Plain => value,
            Log(offset) => value.exp() - offset,
            Capped(half) | Saturating(half) => half * value / (1.0 - value),
        }
    }
}
