//! Projects as the trainers see them: numbers, indexed by language family and by specification.

use crate::backfire::Ratios;
use crate::backfire::calibrate::Project;
use crate::backfire::family;
use crate::count::Language;
use std::collections::BTreeMap;

/// A log error beyond this pulls no harder than this, so one odd project or typing slip moves little.
/// It is about the standard deviation among implementations of one specification.
const ORDINARY_ERROR: f64 = 0.4;

/// A project teaches the ratio of a language that has at least this share of its points at the start.
/// Otherwise a Dockerfile or a schema of fixed size would be bent to explain what all projects share.
const TEACHING_SHARE: f64 = 0.2;

/// Training stops once no step, in logs, is this large. Ratios are kept to three digits.
pub const SETTLED: f64 = 1e-4;

/// A training set.
pub struct Samples {
    /// The head of each family that occurs.
    pub families: Vec<Language>,
    /// The starting ratio of each family.
    pub start: Vec<f64>,
    /// Whether each specification has a function point count.
    pub counted: Vec<bool>,
    pub rows: Vec<Sample>,
}

/// One project.
pub struct Sample {
    /// Logical lines, by index into `families`.
    pub lines: Vec<(usize, f64)>,
    /// The part of `lines` that is large enough to learn from.
    pub major: Vec<(usize, f64)>,
    /// The log of its function points, or 0 where they are not known.
    pub log_points: f64,
    /// An index into `counted`.
    pub specification: usize,
}

impl Samples {
    pub fn new(projects: &[&Project], ratios: &Ratios) -> Self {
        let (mut families, mut jobs) = (Vec::new(), BTreeMap::new());
        let mut rows = Vec::with_capacity(projects.len());
        for project in projects {
            let number = |(&language, &lines): (&Language, &u64)| {
                let at = families.iter().position(|head| *head == family(language)).unwrap_or(families.len());
                families.extend((at == families.len()).then(|| family(language)));
                (at, lines as f64)
            };
            let (lines, next) = (project.lines.iter().map(number).collect(), jobs.len());
            let specification =
                *jobs.entry((project.job(), project.function_points.is_some())).or_insert(next);
            let log_points = project.function_points.map_or(0.0, f64::ln);
            rows.push(Sample { lines, major: Vec::new(), log_points, specification });
        }
        let start: Vec<_> = families.iter().map(|&head| ratios.ratio(head).lines_per_point).collect();
        rows.iter_mut().for_each(|row| row.find_major(&start));
        let mut counted = vec![false; jobs.len()];
        jobs.into_iter().for_each(|((_, is_counted), at)| counted[at] = is_counted);
        Self { families, start, counted, rows }
    }
}

impl Sample {
    /// Its function points under these ratios, which are by family.
    pub fn backfire(&self, ratios: &[f64]) -> f64 {
        self.lines.iter().map(|&(family, lines)| lines / ratios[family]).sum()
    }

    /// Each major family's share of `points`, which [`Self::backfire`] gave for the same ratios.
    pub fn shares(&self, ratios: &[f64], points: f64) -> impl Iterator<Item = (usize, f64)> {
        self.major.iter().map(move |&(family, lines)| (family, lines / ratios[family] / points))
    }

    fn find_major(&mut self, start: &[f64]) {
        let mut merged = BTreeMap::new();
        self.lines.iter().for_each(|&(family, lines)| *merged.entry(family).or_insert(0.0) += lines);
        let least = TEACHING_SHARE * self.backfire(start);
        self.major = merged.into_iter().filter(|&(family, lines)| lines / start[family] >= least).collect();
    }
}

/// Huber's weight: how much a project with this log error counts.
pub fn credence(error: f64) -> f64 {
    ORDINARY_ERROR / error.abs().max(ORDINARY_ERROR)
}
