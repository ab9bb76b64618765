//! The seven experiments of the NFFPB paper.

use super::Project;
use super::accuracy::{Comparison, held_out};
use super::folds::Split;
use super::train::Start;
use crate::backfire::family;
use serde::Serialize;
use std::collections::BTreeMap;

/// One experiment's result.
#[derive(Debug, Clone, PartialEq, Serialize, schemars::JsonSchema)]
pub struct Experiment {
    /// Its number in the paper.
    pub number: u64,
    /// How its training projects are chosen.
    pub design: Design,
    /// How many projects with function points it trained on.
    pub trained_on: usize,
    /// The error on the others.
    #[serde(flatten)]
    pub comparison: Comparison,
}

/// Which projects an experiment trains on. It tests on the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Design {
    /// A random half of each language's.
    RandomHalf,
    /// The half with the most function points.
    LargerHalf,
    /// The half with the fewest.
    SmallerHalf,
    /// A random three quarters of each language's.
    RandomThreeQuarters,
    /// All of them, and it tests on the same.
    Everything,
}

/// Runs those of the seven that have something to train and test on.
pub fn run(projects: &[&Project], start: Start) -> Vec<Experiment> {
    use Design::*;
    let (counted, uncounted): (Vec<&Project>, Vec<_>) =
        projects.iter().partition(|p| p.function_points.is_some());
    let designs = [
        RandomHalf,
        RandomHalf,
        LargerHalf,
        SmallerHalf,
        RandomThreeQuarters,
        RandomThreeQuarters,
        Everything,
    ];
    let experiment = |(design, number): (Design, u64)| {
        let mut split = design.split(&counted, number);
        let trained_on = split.train.len();
        split.train.extend(&uncounted);
        let comparison = Comparison::of(&held_out(&[split], start), start)?;
        Some(Experiment { number, design, trained_on, comparison })
    };
    designs.into_iter().zip(1..).filter_map(experiment).collect()
}

impl Design {
    fn split<'a>(self, projects: &[&'a Project], seed: u64) -> Split<'a> {
        let halves = || {
            let points = |project: &Project| project.function_points.unwrap_or_default();
            let mut smaller = projects.to_vec();
            smaller.sort_by(|one, other| points(one).total_cmp(&points(other)));
            (smaller.split_off(projects.len() / 2), smaller)
        };
        let (train, test) = match self {
            Self::RandomHalf => at_random(projects, 2, seed),
            Self::RandomThreeQuarters => at_random(projects, 4, seed),
            Self::LargerHalf => halves(),
            Self::SmallerHalf => (halves().1, halves().0),
            Self::Everything => (projects.to_vec(), projects.to_vec()),
        };
        Split { train, test }
    }
}

/// Tests one in `every` of each main language's projects. The paper draws within language levels,
/// which here are not known until after training.
fn at_random<'a>(projects: &[&'a Project], every: usize, seed: u64) -> (Vec<&'a Project>, Vec<&'a Project>) {
    let mut shuffled = projects.to_vec();
    fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
    let mut strata: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for project in shuffled {
        let main =
            project.lines.iter().max_by_key(|&(_, lines)| lines).map(|(&language, _)| family(language));
        strata.entry(main).or_default().push(project);
    }
    let (mut train, mut test) = (Vec::new(), Vec::new());
    for (project, place) in strata.into_values().flatten().zip(1..) {
        if place % every == 0 { &mut test } else { &mut train }.push(project);
    }
    (train, test)
}
