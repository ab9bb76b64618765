//! The inputs of the bundled models. Adding one is adding a row to a table here.

use super::Aspect;
use crate::backfire::Ratios;
use crate::backfire::family;
use crate::count::Kind;
use crate::measure::{self, Project};
use crate::model::Feature;

/// Tests take about as many logical lines a function point as production code does.
const TEST_LINES_PER_POINT: f64 = 26.0;
/// A project that grows by well over this many points a month is seldom idle.
const FULL_PACE: f64 = 5.8;
/// The same without its tests.
const FULL_PACE_OF_CODE: f64 = 3.8;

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
    pub aspect: Aspect,
    /// When it is used.
    pub needs: &'static [Needs],
    scale: Scale,
    value: fn(&Project) -> Option<f64>,
}

const fn input(
    name: &'static str,
    aspect: Aspect,
    needs: &'static [Needs],
    scale: Scale,
    value: fn(&Project) -> Option<f64>,
) -> Input {
    Input { name, aspect, needs, scale, value }
}

use Needs::{Age, Ai, Code, Contributors, NoAge, NoAi, NoCode, NoTeam, Points};
use Scale::{Capped, Log, Plain, Saturating, Size};

/// What makes two projects similar, and all that a few dozen projects can teach. The first is the main size.
pub static BASICS: [Input; 6] = [
    input("function points", Aspect::Size, &[Points], Size(0.0), points),
    input("logical lines of tests", Aspect::Tests, &[Code], Size(100.0), |project| {
        counted(project, |code| code.tests)
    }),
    input("contributors", Aspect::Contributors, &[Contributors], Log(0.0), |project| {
        project.team.contributors.value
    }),
    input("years of age", Aspect::Age, &[Age], Log(0.003), |project| project.team.age_years.value),
    input("AI assistance", Aspect::Ai, &[Ai], Plain, |project| {
        Some(project.team.ai_assistance.value.unwrap_or(0.0))
    }),
    input("AI assistance by the files", Aspect::Ai, &[NoAi], Plain, |project| {
        Some(project.code.as_ref()?.paperwork.ai_assistance(project.team.age_years.value))
    }),
];

/// What lowers the error further over hundreds of projects.
pub static REFINEMENTS: [Input; 17] = [
    // A small project that is old has been idle for most of its life.
    input("points of code and tests a month", Aspect::Pace, &[Code, Age], Capped(FULL_PACE), pace),
    // Less so with more contributors, since each of them stands for at least a day's work.
    input("pace for its team (0 to 1)", Aspect::Pace, &[Code, Contributors, Age], Size(0.0), |project| {
        let pace = pace(project)?;
        Some((pace / (pace + FULL_PACE)).powf(project.team.contributors.value?.sqrt().recip()))
    }),
    input(
        "function points a month",
        Aspect::Pace,
        &[Points, NoCode, Age],
        Capped(FULL_PACE_OF_CODE),
        |project| Some(points(project)? / months(project)?),
    ),
    input("production files", Aspect::Structure, &[Code, Contributors, Age], Size(0.0), |project| {
        counted(project, |code| code.files.max(1))
    }),
    input("months of age", Aspect::Age, &[Age], Log(0.0), months),
    input("contributors a month", Aspect::Contributors, &[Contributors], Saturating(1.0), |project| {
        project.team.contributors.value
    }),
    input("contributor-months", Aspect::TeamAndAge, &[Contributors, Age], Log(20.0), |project| {
        Some(project.team.contributors.value? * months(project)?)
    }),
    input(
        "share of Python, Ruby, PHP and Elixir",
        Aspect::Languages,
        &[Code, Contributors, Age],
        Plain,
        |project| share(project, &["Python", "Ruby", "PHP", "Elixir"]),
    ),
    input(
        "share of JavaScript and TypeScript",
        Aspect::Languages,
        &[Code, Contributors, Age],
        Plain,
        |project| share(project, &["JavaScript", "TypeScript"]),
    ),
    input(
        "share of Java, Kotlin, C# and Swift",
        Aspect::Languages,
        &[Code, Contributors, Age],
        Plain,
        |project| share(project, &["Java", "Kotlin", "C#", "Swift"]),
    ),
    input("share of Go", Aspect::Languages, &[Code, Contributors, Age], Plain, |project| {
        share(project, &["Go"])
    }),
    input(
        "logical lines outside pages and styles",
        Aspect::Languages,
        &[Code, NoTeam],
        Size(20.0),
        |project| {
            counted(project, |code| {
                code.logical
                    .iter()
                    .filter(|(language, _)| language.kind() != Kind::Markup)
                    .map(|(_, lines)| lines)
                    .sum()
            })
        },
    ),
    input("signs of upkeep", Aspect::Upkeep, &[Code, NoTeam], Plain, |project| {
        counted(project, |code| code.paperwork.practices)
    }),
    input("CI workflows", Aspect::Upkeep, &[Code, NoTeam], Log(1.0), |project| {
        counted(project, |code| code.paperwork.workflows.min(20))
    }),
    input("lines of README", Aspect::Upkeep, &[Code, NoTeam], Log(10.0), |project| {
        counted(project, |code| code.paperwork.readme.min(500))
    }),
    input("lines of changelog", Aspect::Upkeep, &[Code, NoTeam], Log(25.0), |project| {
        counted(project, |code| code.paperwork.changelog.min(5000))
    }),
    input("first year in the files", Aspect::Dates, &[Code, NoAge], Plain, |project| {
        project.code.as_ref()?.paperwork.first_year().map(|first| f64::from(first.clamp(2012, 2026)))
    }),
];

/// Function points from its lines. These are always by the calibrated ratios, as the calibration's own are, so that
/// choosing other ratios cannot shift effort.
pub(super) fn backfired(project: &Project) -> Option<f64> {
    project.logical().map(|lines| Ratios::calibrated().points(lines).estimate)
}

/// The size that the models see: the user's own count, or else ours.
pub fn points(project: &Project) -> Option<f64> {
    project.function_points.or_else(|| backfired(project))
}

/// The age in months, plus one, so that a project of one day has a ratio to the others.
pub(super) fn months(project: &Project) -> Option<f64> {
    project.team.age_years.value.map(|years| years * 12.0 + 1.0)
}

fn pace(project: &Project) -> Option<f64> {
    Some((points(project)? + project.code.as_ref()?.tests as f64 / TEST_LINES_PER_POINT) / months(project)?)
}

fn counted(project: &Project, number: impl FnOnce(&measure::Code) -> u64) -> Option<f64> {
    project.code.as_ref().map(|code| number(code) as f64)
}

/// The share of the logical lines that are in these languages or their dialects.
fn share(project: &Project, families: &[&str]) -> Option<f64> {
    let logical = &project.code.as_ref()?.logical;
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

    pub(super) fn encode(&self, project: &Project) -> f64 {
        let value = (self.value)(project).unwrap_or(f64::NAN);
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
