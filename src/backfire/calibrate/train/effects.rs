//! Why projects' lines differ from what the starting ratios expect.
//!
//! In logs, a project's error is a scale common to all, plus its languages' effects, plus its
//! specification's, plus noise. This is a mixed model, fitted by robust coordinate descent.

use super::sample::{SETTLED, Samples, credence};

const MOST_SWEEPS: usize = 60;

/// The variance between specifications ÷ the variance among implementations of one.
const SPECIFICATION_VARIANCE: f64 = 1.0;

/// A few languages do lie far from the rest. Past this log effect the pull toward the start stops
/// growing, so that such a language keeps its own ratio and does not drag the common scale along.
const ORDINARY_EFFECT: f64 = 0.7;

/// How firmly the starting ratios hold, in projects' worth of evidence.
#[derive(Debug, Clone, Copy)]
pub struct Shrinkage {
    /// On each language's own effect.
    pub language: f64,
    /// On the common scale.
    pub scale: f64,
}

/// Logs of factors on lines per point.
pub struct Effects {
    /// Common to all languages.
    pub scale: f64,
    /// By family.
    pub languages: Vec<f64>,
    /// By specification. One with no count takes whatever its implementations share.
    pub specifications: Vec<f64>,
}

/// The effects that best explain `samples`.
pub fn fit(samples: &Samples, shrinkage: Shrinkage) -> Effects {
    let start = &samples.start;
    let mut effects = Effects {
        scale: 0.0,
        languages: vec![0.0; start.len()],
        specifications: vec![0.0; samples.counted.len()],
    };
    let mut credences = vec![1.0; samples.rows.len()];
    for _ in 0..MOST_SWEEPS {
        let earlier_scale = effects.scale;
        effects.centre_languages(shrinkage);
        let ratios: Vec<_> =
            start.iter().zip(&effects.languages).map(|(ratio, own)| ratio * own.exp()).collect();
        let points: Vec<_> = samples.rows.iter().map(|row| row.backfire(&ratios)).collect();
        let errors: Vec<_> =
            samples.rows.iter().zip(&points).map(|(row, p)| p.ln() - row.log_points).collect();
        effects.fit_specifications(samples, &errors, &credences, shrinkage.scale);

        let mut steps = vec![Mean::default(); start.len()];
        for (index, row) in samples.rows.iter().enumerate() {
            let error = errors[index] - effects.scale - effects.specifications[row.specification];
            credences[index] = credence(error);
            for (family, share) in row.shares(&ratios, points[index]) {
                steps[family].add(error, share * credences[index]);
            }
        }
        let mut moved = (effects.scale - earlier_scale).abs();
        for (own, mut step) in effects.languages.iter_mut().zip(steps) {
            step.add(-*own, hold(*own, shrinkage));
            *own += step.get();
            moved = moved.max(step.get().abs());
        }
        if moved < SETTLED {
            break;
        }
    }
    effects
}

impl Effects {
    /// The best scale and specification effects for these errors.
    fn fit_specifications(&mut self, samples: &Samples, errors: &[f64], credences: &[f64], hold: f64) {
        let mut means = vec![Mean::default(); samples.counted.len()];
        for ((row, &error), &credence) in samples.rows.iter().zip(errors).zip(credences) {
            means[row.specification].add(error, credence);
        }
        // However many implementations a specification has, it says only so much about the others.
        let reliability = |mean: &Mean| mean.weight / (mean.weight + 1.0 / SPECIFICATION_VARIANCE);
        let mut scale = Mean { sum: 0.0, weight: hold };
        for (mean, _) in means.iter().zip(&samples.counted).filter(|&(_, &counted)| counted) {
            scale.add(mean.get(), reliability(mean) / SPECIFICATION_VARIANCE);
        }
        self.scale = scale.get();
        for ((own, mean), &counted) in self.specifications.iter_mut().zip(&means).zip(&samples.counted) {
            *own = (mean.get() - self.scale) * if counted { reliability(mean) } else { 1.0 };
        }
    }

    /// Moves what all languages share into the scale. No error changes, so descent alone is slow to do it.
    fn centre_languages(&mut self, shrinkage: Shrinkage) {
        let mut shared = Mean::default();
        shared.add(-self.scale, shrinkage.scale);
        self.languages.iter().for_each(|&own| shared.add(own, hold(own, shrinkage)));
        self.languages.iter_mut().for_each(|own| *own -= shared.get());
        self.scale += shared.get();
    }
}

fn hold(effect: f64, shrinkage: Shrinkage) -> f64 {
    shrinkage.language * ORDINARY_EFFECT / effect.abs().max(ORDINARY_EFFECT)
}

/// A weighted mean, which is 0 while it is empty.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64, weight: f64) {
        self.sum += value * weight;
        self.weight += weight;
    }

    pub fn get(self) -> f64 {
        if self.weight > 0.0 { self.sum / self.weight } else { 0.0 }
    }
}
