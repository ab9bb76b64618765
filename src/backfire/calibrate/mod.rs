//! Training ratios on a table of projects, and measuring how well they do.

mod accuracy;
mod experiments;
mod folds;
mod projects;
#[cfg(test)]
mod tests;
mod train;

pub use accuracy::{Comparison, Scores};
pub use experiments::{Design, Experiment};
pub use projects::{Origin, Project, read};
pub use train::Start;

use super::Ratios;
use super::family::family;
use crate::count::Language;
use folds::Size;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

const OWNER_FOLDS: usize = 10;
/// Up to this many specifications, each is left out alone.
const SPECIFICATION_FOLDS: usize = 15;

/// Outside these lines per point, a column is in the wrong unit or the wrong place.
const PLAUSIBLE_RATIOS: std::ops::RangeInclusive<f64> = 0.2..=5000.0;
/// A project this many times from the trained ratios is worth a second look.
const SUSPECT_FACTOR: f64 = 8.0;

/// Trained ratios, and how well they size unseen projects.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Calibration {
    /// The result.
    #[serde(skip)]
    pub ratios: Ratios,
    /// How many projects it was trained on.
    pub projects: usize,
    /// The languages of those projects.
    pub languages: Vec<LanguageRatio>,
    /// The 80% range is the estimate divided and multiplied by this.
    pub range_factor: f64,
    /// The percentage of unseen specifications' projects in that range, each specification counting once.
    pub range_coverage: Option<f64>,
    /// Out of fold, grouped by owner. Null with one owner.
    pub unseen_owner: Option<Comparison>,
    /// With each specification left out whole. Null unless the table names some.
    pub unseen_specification: Option<Comparison>,
    /// The same two, for each named specification.
    pub specifications: Vec<Specification>,
    /// The paper's experiments, if they were asked for.
    pub experiments: Vec<Experiment>,
    /// Projects that lie far from the trained ratios, with their backfired ÷ counted points.
    pub outliers: Vec<(String, f64)>,
}

/// One language's logical lines per function point.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct LanguageRatio {
    /// The language, with its dialects.
    pub language: String,
    /// How many projects use it.
    pub projects: usize,
    /// As trained.
    pub trained: f64,
    /// As bundled, if training started from that.
    pub calibrated: Option<f64>,
    /// As published.
    pub classic: f64,
}

/// The error on the implementations of one specification.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Specification {
    /// As the table names it.
    pub name: String,
    /// The count of its first implementation.
    pub function_points: f64,
    /// Out of fold, grouped by owner.
    pub unseen_owner: Option<Comparison>,
    /// With the whole specification left out.
    pub unseen_specification: Option<Comparison>,
}

/// Why ratios cannot be trained on some projects.
#[derive(Debug, thiserror::Error)]
pub enum Untrainable {
    #[error(
        "{0} has {1} lines for {2} function points, outside {least} to {most} lines a point: \
         check that the columns are not swapped, and name a column in thousands of lines `kloc`",
        least = PLAUSIBLE_RATIOS.start(), most = PLAUSIBLE_RATIOS.end()
    )]
    Implausible(String, f64, f64),
    #[error("no project has function points, so nothing sets the scale")]
    NoScale,
}

/// Ratios trained on `projects`, which have lines, with a range from the errors on specifications left out.
pub fn calibrate(
    projects: &[Project],
    start: Start,
    with_experiments: bool,
) -> Result<Calibration, Untrainable> {
    let projects = checked(projects)?;
    let by_specification =
        accuracy::held_out(&folds::splits(&projects, SPECIFICATION_FOLDS, Project::job, false), start);
    let ratios = Ratios {
        range_factor: accuracy::range_factor(&by_specification, start),
        ..train::train(&projects, start)
    };
    let by_owner = accuracy::held_out(&folds::splits(&projects, OWNER_FOLDS, Project::team, false), start);
    let specifications = specifications(&by_owner, &by_specification, start);
    let sizes = projects.iter().filter_map(|project| Size::of(project, &ratios));
    let outliers = sizes.filter(|size| size.log_error().abs() > SUSPECT_FACTOR.ln());
    Ok(Calibration {
        projects: projects.len(),
        languages: languages(&projects, &ratios, start),
        range_factor: ratios.range_factor,
        range_coverage: accuracy::coverage(&by_specification, ratios.range_factor),
        unseen_owner: Comparison::of(&by_owner, start),
        unseen_specification: Comparison::of(&by_specification, start).filter(|_| !specifications.is_empty()),
        specifications,
        experiments: if with_experiments { experiments::run(&projects, start) } else { Vec::new() },
        outliers: outliers.map(|size| (size.project.name.clone(), size.backfired / size.counted)).collect(),
        ratios,
    })
}

/// The projects in an order of their own, so that sorting a table changes no fold.
fn checked(projects: &[Project]) -> Result<Vec<&Project>, Untrainable> {
    for project in projects {
        let lines: f64 = project.lines.values().map(|&lines| lines as f64).sum();
        if let Some(points) =
            project.function_points.filter(|points| !PLAUSIBLE_RATIOS.contains(&(lines / points)))
        {
            return Err(Untrainable::Implausible(project.name.clone(), lines, points));
        }
    }
    if projects.iter().all(|project| project.function_points.is_none()) {
        return Err(Untrainable::NoScale);
    }
    let mut sorted: Vec<_> = projects.iter().collect();
    sorted.sort_by_key(|&project| (project.function_points.map(f64::to_bits), &project.lines, &project.name));
    Ok(sorted)
}

fn languages(projects: &[&Project], ratios: &Ratios, start: Start) -> Vec<LanguageRatio> {
    let mut uses: BTreeMap<Language, usize> = BTreeMap::new();
    for project in projects {
        let heads: BTreeSet<_> = project.lines.keys().map(|&language| family(language)).collect();
        heads.into_iter().for_each(|head| *uses.entry(head).or_default() += 1);
    }
    let row = |(language, projects): (Language, usize)| LanguageRatio {
        language: language.name().to_owned(),
        projects,
        trained: ratios.ratio(language).lines_per_point,
        calibrated: (start == Start::Calibrated).then(|| start.ratios().ratio(language).lines_per_point),
        classic: Ratios::classic().ratio(language).lines_per_point,
    };
    let mut rows: Vec<_> = uses.into_iter().map(row).collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.projects));
    rows
}

fn specifications(by_owner: &[Size], by_specification: &[Size], start: Start) -> Vec<Specification> {
    let left_out = folds::by_job(by_specification);
    let row = |(name, sizes): (&str, Vec<Size>)| {
        let first = sizes.first().filter(|size| size.project.specification.is_some())?;
        Some(Specification {
            name: name.to_owned(),
            function_points: first.counted,
            unseen_owner: Comparison::of(&sizes, start),
            unseen_specification: left_out.get(name).and_then(|sizes| Comparison::of(sizes, start)),
        })
    };
    folds::by_job(by_owner).into_iter().filter_map(row).collect()
}
