//! Training NFFPB: place each language at a level by measurement, then train the levels' weights.

mod effects;
mod network;
mod sample;

use super::folds::Split;
use super::{Project, folds};
use crate::backfire::family::{PAGES, STYLES};
use crate::backfire::fuzzy::{AVERAGES, LEVELS, PEAKS};
use crate::backfire::{Ratios, StoredRatio, UNLISTED, fuzzy, published};
use crate::count::Language;
use crate::model::stats::median;
use effects::Shrinkage;
use once_cell::sync::Lazy;
use rayon::prelude::*;
use sample::Samples;
use std::collections::BTreeMap;

/// How many projects' worth of evidence a language's start may count for. Cross-validation picks one,
/// firmest first.
const HOLDS: [f64; 4] = [4.0, 1.0, 0.25, 0.0625];
/// The hold for tables with too few owners to cross-validate.
const DEFAULT_HOLD: f64 = 1.0;
const TUNING_FOLDS: usize = 5;
/// Another deal of the folds moves the loss by a few percent, so a weaker hold must gain more to be chosen.
const TUNING_NOISE: f64 = 0.05;

/// The hold on the bundled scale, as a share of that on a language. So with projects in one language,
/// the others move two thirds as far: most of a team's difference is in how it counts and what it builds.
const SCALE_HOLD: f64 = 0.5;
/// The hold on a weight, as a multiple of that on a language, whose projects have already moved its level.
const WEIGHT_HOLD: f64 = 8.0;

/// A language is measured once it makes up this many projects' worth of points.
const ENOUGH_EVIDENCE: f64 = 0.5;

/// Ratios for `projects`, with the shrinkage tuned on them alone. The range is still the start's.
pub fn train(projects: &[&Project], start: Start) -> Ratios {
    fit(projects, start, tune(projects, start))
}

fn tune(projects: &[&Project], start: Start) -> f64 {
    // Projects with no count still show how languages compare.
    let splits = folds::splits(projects, TUNING_FOLDS, Project::team, true);
    if splits.len() < 3 {
        return DEFAULT_HOLD;
    }
    let losses: Vec<f64> = HOLDS.par_iter().map(|&hold| loss(&splits, start, hold)).collect();
    let least = losses.iter().copied().fold(f64::INFINITY, f64::min);
    let good_enough = HOLDS.into_iter().zip(losses).find(|&(_, loss)| loss <= least * (1.0 + TUNING_NOISE));
    good_enough.map_or(DEFAULT_HOLD, |(hold, _)| hold)
}

/// The summed log error out of fold, less what a named specification's implementations share: no
/// language explains that, and it is large enough to drown what they do explain.
fn loss(splits: &[Split], start: Start, hold: f64) -> f64 {
    let mut jobs: BTreeMap<_, Vec<f64>> = BTreeMap::new();
    for split in splits {
        let ratios = fit(&split.train, start, hold);
        for project in &split.test {
            let error =
                (ratios.points(&project.lines).estimate / project.function_points.unwrap_or(1.0)).ln();
            jobs.entry(&project.specification).or_default().push(error);
        }
    }
    let of_job = |(specification, errors): (&Option<String>, Vec<f64>)| {
        let shared = if specification.is_some() { median(&errors) } else { 0.0 };
        errors.iter().map(|error| (error - shared).abs()).sum::<f64>()
    };
    jobs.into_iter().map(of_job).sum()
}

fn fit(projects: &[&Project], start: Start, hold: f64) -> Ratios {
    let before = start.ratios();
    let samples = Samples::new(projects, before);
    let scale = if start == Start::Scratch { 0.0 } else { hold * SCALE_HOLD };
    let effects = effects::fit(&samples, Shrinkage { language: hold, scale });

    // A level is inversely proportional to lines per point.
    let levels: Vec<_> = (samples.families.iter().zip(&effects.languages))
        .map(|(&head, effect)| (level(before, head) / effect.exp()).clamp(PEAKS[0], PEAKS[LEVELS - 1]))
        .collect();
    let scaled = before.weights.unwrap_or(AVERAGES).map(|weight| weight * effects.scale.exp());
    let weights = network::train(&samples, &levels, &effects.specifications, &scaled, hold * WEIGHT_HOLD);
    let weights = weights.map(rounded);

    let entry = |level, evidence| {
        let level = rounded(level);
        StoredRatio { lines_per_point: rounded(fuzzy::infer(level, &weights)), level: Some(level), evidence }
    };
    let mut languages = before.languages.clone();
    languages.values_mut().for_each(|old| *old = entry(old.level.unwrap_or(TYPICAL_LEVEL), old.evidence));
    for ((&head, level), measured) in samples.families.iter().zip(levels).zip(evidence(&samples)) {
        let evidence = before.ratio(head).has_evidence || measured >= ENOUGH_EVIDENCE;
        languages.insert(head.name().to_owned(), entry(level, evidence));
    }
    let other_languages = entry(TYPICAL_LEVEL, false).lines_per_point;
    Ratios { other_languages, weights: Some(weights), languages, ..*before }
}

fn level(ratios: &Ratios, language: Language) -> f64 {
    let entry = ratios.entry(language).or_else(|| ratios.stand_in(language));
    let typical =
        if language.is_rough() { TYPICAL_LEVEL / crate::backfire::ROUGH_LINES } else { TYPICAL_LEVEL };
    entry.and_then(|entry| entry.level).unwrap_or(typical)
}

/// How many projects' worth of points each family makes up.
fn evidence(samples: &Samples) -> Vec<f64> {
    let ratios = &samples.start;
    let mut totals = vec![0.0; ratios.len()];
    for row in &samples.rows {
        row.shares(ratios, row.backfire(ratios)).for_each(|(family, share)| totals[family] += share);
    }
    totals
}

/// To three significant digits, which keeps the file readable and is far finer than the data.
pub fn rounded(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

/// The level of a typical language. The fuzzy levels are densest here, and reach 3.5 times more
/// lines on one side and 6 times fewer on the other.
const TYPICAL_LEVEL: f64 = 9.0;

/// A judgement, until measurements move it: markup and styles describe a function's look and not
/// the function, so a point takes twice the typical lines.
const MARKUP_LEVEL: f64 = TYPICAL_LEVEL / 2.0;

/// A published ratio above this, that of SPR's "3rd generation", marks a low-level language.
const LOW_LEVEL_RATIO: f64 = 80.0;

/// What training starts from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// The bundled ratios, which a few projects adjust and many override.
    Calibrated,
    /// The paper's untrained network. Only the projects set the scale.
    Scratch,
}

impl Start {
    pub(in crate::backfire) fn ratios(self) -> &'static Ratios {
        static UNTRAINED: Lazy<Ratios> = Lazy::new(untrained);
        match self {
            Self::Calibrated => Ratios::calibrated(),
            Self::Scratch => &UNTRAINED,
        }
    }
}

/// The published levels of modern languages say little, so those start at the typical level. The low-level
/// ones (assembly, C, COBOL, Fortran) start halfway to their published place, in logs.
fn untrained() -> Ratios {
    let verbosity = |ratio: f64| if ratio > LOW_LEVEL_RATIO { ratio / UNLISTED } else { 1.0 };
    let listed = published().map(|(name, ratio)| (name, TYPICAL_LEVEL / verbosity(ratio).sqrt(), true));
    let markup = [PAGES, STYLES].map(|name| (name, MARKUP_LEVEL, false));
    let entry = |(name, level, evidence): (&str, f64, bool)| {
        (
            name.to_owned(),
            StoredRatio { lines_per_point: fuzzy::infer(level, &AVERAGES), level: Some(level), evidence },
        )
    };
    Ratios {
        other_languages: fuzzy::infer(TYPICAL_LEVEL, &AVERAGES),
        weights: Some(AVERAGES),
        languages: listed.chain(markup).map(entry).collect(),
        ..*Ratios::classic()
    }
}
