//! The neural half of NFFPB: one weight per fuzzy level, trained and kept between bounds.
//!
//! The paper adds η × (error in lines) to a weight, so the largest project decides it and no η suits
//! every table. Here the error is a log ratio, averaged over an epoch, so neither size nor order matters.
//! A project's error is shared among its languages' fuzzy levels by membership; for one language at a
//! peak, that is the paper's single binary input.

use super::effects::Mean;
use super::sample::{SETTLED, Samples, credence};
use crate::backfire::fuzzy::{self, LEVELS, PEAKS, Weights};

const MOST_EPOCHS: usize = 20;

/// The level, and the low, mean and high ratio, of each row of SPR's table as the paper quotes it.
const PUBLISHED_BOUNDS: [(f64, [f64; 3]); 7] = [
    (2.5, [21., 128., 235.]),
    (3.0, [65., 107., 170.]),
    (4.0, [45., 80., 125.]),
    (6.0, [30., 53., 125.]),
    (9.0, [20., 36., 51.]),
    (16.0, [16., 20., 24.]),
    (25.0, [8., 13., 17.]),
];

/// The weights after training from `start`, which a level with no data keeps.
///
/// `levels` are by family and `offsets`, in logs, by specification. `hold` is how many projects'
/// worth of evidence `start` counts for.
pub fn train(samples: &Samples, levels: &[f64], offsets: &[f64], start: &Weights, hold: f64) -> Weights {
    let mut weights = *start;
    let memberships: Vec<_> = levels.iter().map(|&level| fuzzy::memberships(level)).collect();
    for _ in 0..MOST_EPOCHS {
        let ratios: Vec<_> = levels.iter().map(|&level| fuzzy::infer(level, &weights)).collect();
        let mut steps = [Mean::default(); LEVELS];
        for row in &samples.rows {
            let points = row.backfire(&ratios);
            let error = points.ln() - row.log_points - offsets[row.specification];
            for (family, share) in row.shares(&ratios, points) {
                for (rule, membership) in memberships[family] {
                    steps[rule].add(error, membership * share * credence(error));
                }
            }
        }
        let earlier = weights;
        for (rule, (weight, mut step)) in weights.iter_mut().zip(steps).enumerate() {
            step.add((start[rule] / *weight).ln(), hold);
            let (low, high) = bounds(rule);
            *weight = (*weight * step.get().exp()).clamp(start[rule] * low, start[rule] * high);
        }
        if weights.iter().zip(earlier).all(|(now, then)| (now / then).ln().abs() < SETTLED) {
            break;
        }
    }
    weights
}

/// A weight's bounds as factors on its start: the proportions of the nearest published row. The
/// published bounds themselves would not follow the fitted scale.
fn bounds(rule: usize) -> (f64, f64) {
    let distance = |level: f64| (level / PEAKS[rule]).ln().abs();
    let nearer = |best: (f64, _), row: (f64, _)| if distance(row.0) < distance(best.0) { row } else { best };
    let (_, [low, mean, high]) = PUBLISHED_BOUNDS.into_iter().fold(PUBLISHED_BOUNDS[0], nearer);
    (low / mean, high / mean)
}

#[cfg(test)]
mod tests {
    use super::super::sample::Sample;
    use super::*;
    use crate::backfire::fuzzy::AVERAGES;

    /// The weights after seeing projects of these (lines, points) at level 9, which is Java's.
    fn trained(projects: &[(f64, f64)], hold: f64) -> Weights {
        let row = |&(lines, points): &(f64, f64)| Sample {
            lines: vec![(0, lines)],
            major: vec![(0, lines)],
            log_points: points.ln(),
            specification: 0,
        };
        let samples = Samples {
            families: vec![],
            start: vec![],
            counted: vec![true],
            rows: projects.iter().map(row).collect(),
        };
        train(&samples, &[9.0], &[0.0], &AVERAGES, hold)
    }

    #[test]
    fn a_huge_project_counts_no_more_than_a_small_one() {
        // 25 and 36 lines a point have a geometric mean of 30. No other level moves.
        let mut weights = trained(&[(250.0, 10.0), (3_600_000.0, 100_000.0)], 0.0);
        assert!((weights[9] - 30.0).abs() < 1e-6, "{}", weights[9]);
        weights[9] = 36.0;
        assert_eq!(weights, AVERAGES);
    }

    #[test]
    fn the_start_counts_as_evidence() {
        assert!((trained(&[(4900.0, 100.0)], 1.0)[9] - 42.0).abs() < 1e-6, "√(36 × 49) is 42");
    }

    #[test]
    fn a_weight_stops_at_its_bounds() {
        assert!((trained(&[(500.0, 100.0)], 0.0)[9] - 20.0).abs() < 1e-9);
        assert!((trained(&[(50_000.0, 100.0)], 0.0)[9] - 51.0).abs() < 1e-9);
    }
}
