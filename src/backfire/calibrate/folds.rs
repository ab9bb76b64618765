//! Holding projects out of training.

use super::Project;
use crate::backfire::Ratios;
use std::collections::{BTreeMap, BTreeSet};

/// Projects to train on, and projects to test on.
pub struct Split<'a> {
    pub train: Vec<&'a Project>,
    pub test: Vec<&'a Project>,
}

/// A project's counted and backfired function points.
#[derive(Debug, Clone, Copy)]
pub struct Size<'a> {
    pub project: &'a Project,
    pub counted: f64,
    pub backfired: f64,
}

impl<'a> Size<'a> {
    /// `None` for a project with no count.
    pub fn of(project: &'a Project, ratios: &Ratios) -> Option<Self> {
        Some(Self {
            project,
            counted: project.function_points?,
            backfired: ratios.points(&project.lines).estimate,
        })
    }

    pub fn log_error(&self) -> f64 {
        (self.backfired / self.counted).ln()
    }
}

/// The sizes of each specification. A project with none is alone.
pub fn by_job<'a>(sizes: &[Size<'a>]) -> BTreeMap<&'a str, Vec<Size<'a>>> {
    let mut jobs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    sizes.iter().for_each(|size| jobs.entry(size.project.job()).or_default().push(*size));
    jobs
}

/// At most `folds` splits, in which no `group` and no owner is on both sides. The groups are dealt out in the order in
/// which they first come. Projects with no count are tested only `with_uncounted`.
pub fn splits<'a>(
    projects: &[&'a Project],
    folds: usize,
    group: fn(&Project) -> &str,
    with_uncounted: bool,
) -> Vec<Split<'a>> {
    let tested =
        || projects.iter().copied().filter(|project| with_uncounted || project.function_points.is_some());
    let mut fold_of = BTreeMap::new();
    for project in tested() {
        let next = fold_of.len() % folds;
        fold_of.entry(group(project)).or_insert(next);
    }
    let split = |fold| {
        let test: Vec<_> = tested().filter(|project| fold_of[group(project)] == fold).collect();
        let owners: BTreeSet<_> = test.iter().map(|project| project.team()).collect();
        let train = projects.iter().copied().filter(|project| !owners.contains(project.team())).collect();
        Split { train, test }
    };
    (0..folds.min(fold_of.len())).map(split).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_owner_is_on_both_sides_and_each_counted_project_is_tested_once() {
        let project = |index: usize| Project {
            name: index.to_string(),
            owner: Some((index % 7).to_string()),
            specification: Some((index / 10).to_string()),
            function_points: (index < 30).then_some(10.0),
            ..Project::default()
        };
        let projects: Vec<_> = (0..35).map(project).collect();
        let projects: Vec<_> = projects.iter().collect();
        for splits in [splits(&projects, 4, Project::team, false), splits(&projects, 20, Project::job, false)]
        {
            assert_eq!(splits.iter().map(|split| split.test.len()).sum::<usize>(), 30);
            for Split { train, test } in splits {
                assert!(train.iter().all(|seen| test.iter().all(|unseen| seen.owner != unseen.owner)));
            }
        }
    }
}
