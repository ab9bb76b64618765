//! The stages from two trees to the charge for each statement.

use super::charges::{self, Charge};
use super::files::{self, File};
use super::matter::Matter;
use super::versions::Reader;
use super::{Curve, Region, Work, compare, git, regions};
use crate::Result;
use crate::count::{Counter, Problem};
use crate::source::{Source, path};
use gix::ObjectId;
use rayon::prelude::*;

/// The changed files, and the charges of each.
pub struct Comparison {
    pub files: Vec<File>,
    pub charges: Vec<Vec<Charge>>,
    pub problems: Vec<Problem>,
}

impl Comparison {
    /// From the commit `old`, or from nothing, to `head`, by the attributes and layout of `base`.
    pub fn new(base: &Source, old: Option<ObjectId>, head: &Source, counter: &Counter) -> Result<Self> {
        let mut problems = Vec::new();
        let classifier = &counter.classifier(base);
        // Any question makes the classifier read the top folder, which every file will need.
        let (differences, _) =
            rayon::join(|| git::differences(old, head, &mut problems), || classifier.wants("a.c"));
        let reader = Reader { head, repo: &git::repository_of(head)?.repo, classifier };
        let mut files = files::load(&reader, &differences?, &mut problems);
        // Text that moves out of docs or data into code is new code.
        let (code, rest): (Vec<_>, Vec<_>) =
            files.iter_mut().partition(|file| file.matter.is_ok_and(Matter::is_code));
        for group in [code, rest] {
            compare::compare(&mut group.into_iter().map(|file| &mut file.pair).collect::<Vec<_>>());
        }
        files::free_bulk(&mut files);
        problems.sort();
        Ok(Self { charges: charges::of(&files), files, problems })
    }

    pub fn work(&self) -> Work {
        self.files.iter().zip(&self.charges).map(|(file, charges)| Work::of_file(file, charges)).sum()
    }

    /// The regions of all the files, which are in the folder `prefix`, the heaviest first.
    pub fn regions(&self, prefix: &str, curve: &Curve) -> Vec<Region> {
        let weight = |charge: &Charge| curve.size(&Work::of_charge(charge));
        let charged = self.files.par_iter().zip(&self.charges);
        let mut regions: Vec<_> =
            charged.flat_map_iter(|(file, charges)| regions::of(file, charges, weight)).collect();
        let total: f64 = regions.iter().map(|region| region.share).sum();
        for region in &mut regions {
            (region.path, region.share) = (path::join(prefix, &region.path), region.share / total);
        }
        regions.sort_by(|a, b| b.share.total_cmp(&a.share));
        regions
    }
}
