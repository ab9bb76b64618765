//! Searches for C, ε and γ on a lattice of their base-2 logarithms.

use super::solver::Parameters;
use crate::model::stats::least;
use std::ops::RangeInclusive;

/// How many sets of parameters a search tries.
const BUDGET: usize = 40;

/// log₂ of C, of ε, and of γ times the number of columns.
type Point = [i32; 3];

const BOUNDS: [RangeInclusive<i32>; 3] = [-3..=6, -6..=0, -8..=2];
/// The nearest point to scikit-learn's defaults.
const START: Point = [0, -3, 0];
/// Moves go this far until one finds nothing better than the best so far, and one step after that.
const FIRST_STRIDE: i32 = 2;

/// A way to spend the [`BUDGET`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Search {
    /// Always moves to the best neighbour, even uphill. Every point tried is tabu.
    Tabu,
    /// Distinct points drawn evenly, from a fixed seed.
    Random,
}

impl Search {
    /// The parameters with the least `error` of those tried. The earliest wins a tie.
    pub(super) fn run(self, columns: usize, mut error: impl FnMut(Parameters) -> f64) -> Parameters {
        let parameters = |point: Point| {
            let [cost, epsilon, gamma] = point.map(|log| 2f64.powi(log));
            Parameters { cost, epsilon, gamma: gamma / columns.max(1) as f64 }
        };
        let score = |point| (point, error(parameters(point)));
        let tried = match self {
            Self::Tabu => tabu(score),
            Self::Random => random_points().into_iter().map(score).collect(),
        };
        parameters(best(&tried))
    }
}

fn tabu(mut score: impl FnMut(Point) -> (Point, f64)) -> Vec<(Point, f64)> {
    let mut tried = vec![score(START)];
    let (mut here, mut stride) = (START, FIRST_STRIDE);
    while tried.len() < BUDGET {
        let before = tried.len();
        let is_free = |point: &Point| tried.iter().all(|(tabu, _)| tabu != point);
        let free: Vec<_> = neighbours(here, stride).filter(is_free).take(BUDGET - before).collect();
        if free.is_empty() {
            // Boxed in: go on from the best point that still has a free neighbour.
            let open: Vec<_> = tried
                .iter()
                .copied()
                .filter(|&(point, _)| neighbours(point, 1).any(|next| is_free(&next)))
                .collect();
            (here, stride) = (best(&open), 1);
            continue;
        }
        tried.extend(free.into_iter().map(&mut score));
        here = best(&tried[before..]);
        if here != best(&tried) && stride > 1 {
            (here, stride) = (best(&tried), 1);
        }
    }
    tried
}

/// One parameter up or down, or C and γ in opposite ways, which is how the valley of good fits runs.
fn neighbours(point: Point, stride: i32) -> impl Iterator<Item = Point> {
    const MOVES: [Point; 8] =
        [[0, -1, 0], [0, 1, 0], [-1, 0, 0], [1, 0, 0], [1, 0, -1], [0, 0, -1], [0, 0, 1], [-1, 0, 1]];
    let moved = MOVES.into_iter().map(move |step| [0, 1, 2].map(|axis| point[axis] + stride * step[axis]));
    moved.filter(|point| BOUNDS.iter().zip(point).all(|(bounds, log)| bounds.contains(log)))
}

fn random_points() -> Vec<Point> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut points = Vec::new();
    while points.len() < BUDGET {
        let point = BOUNDS.map(|bounds| random.i32(bounds));
        if !points.contains(&point) {
            points.push(point);
        }
    }
    points
}

fn best(tried: &[(Point, f64)]) -> Point {
    tried[least(tried.iter().map(|(_, error)| *error))].0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabu_search_finds_the_bottom_of_a_bowl() {
        let bowl = |at: Parameters| {
            (at.cost.log2() - 3.0).powi(2)
                + (at.epsilon.log2() + 3.0).powi(2)
                + (at.gamma.log2() + 4.0).powi(2)
        };
        assert_eq!(Search::Tabu.run(1, bowl), Parameters { cost: 8.0, epsilon: 0.125, gamma: 0.0625 });
    }

    #[test]
    fn on_any_landscape_the_budget_goes_to_distinct_points() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let tried = tabu(|point| (point, random.f64()));
            assert_eq!(
                tried.iter().map(|(point, _)| point).collect::<std::collections::BTreeSet<_>>().len(),
                BUDGET
            );
        }
    }
}
