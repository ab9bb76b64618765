//! POP1: the nearest of the projects that are most often another's nearest neighbour.
//!
//! The steps are numbered as in the POP1 paper.

use super::Dataset;
use super::analogy::{Analogies, is_nearer};
use super::dataset::pick;
use super::encoding::{Encoding, Scale};
use super::folds::{Folds, Split};
use super::matrix::Matrix;
use super::stats::median;

const INNER_FOLDS: usize = 10;
/// The paper's n: how many additions in a row may fail to help.
const PATIENCE: usize = 3;
/// The paper's Δ: the fall in mean relative error that counts as help.
const LEAST_GAIN: f64 = 0.1;

/// Keeps the most popular projects; predicting from the nearest of them is step 6.
pub fn fit(data: &Dataset) -> Analogies {
    let encoding = Encoding::fit(data, Scale::Range);
    let points = encoding.matrix(data);
    let folds = Folds::interleaved(&data.groups, INNER_FOLDS);
    let mut fold_of = vec![0; data.len()];
    for (fold, split) in folds.splits.iter().enumerate() {
        split.test.iter().for_each(|&row| fold_of[row] = fold);
    }
    let neighbours = closest_neighbours(&points, &fold_of);
    let needed = |(fold, split): (usize, &Split)| {
        let order = by_popularity(&split.train, |row| neighbours[row].outside(fold));
        stopping_point(hold_out_errors(&points, &data.effort, &order, &split.test)) as f64
    };
    let counts: Vec<_> = folds.splits.iter().enumerate().map(needed).collect();
    let mut kept = by_popularity(&(0..data.len()).collect::<Vec<_>>(), |row| neighbours[row].first.row);
    if !counts.is_empty() {
        kept.truncate(median(&counts).ceil() as usize);
    }
    Analogies { encoding, cases: points.select(&kept), effort: pick(&data.effort, &kept), count: 1 }
}

#[derive(Debug, Clone, Copy)]
struct Candidate {
    row: Option<usize>,
    fold: usize,
    distance: f64,
}

/// A project's closest neighbour, and its closest in any other fold than that one's.
///
/// Whichever fold is held out, one of the two is the closest left, so one pass serves every fold.
#[derive(Debug, Clone, Copy)]
struct Closest {
    first: Candidate,
    second: Candidate,
}

impl Closest {
    /// Candidates must come in row order, for the earliest to win a tie.
    fn offer(&mut self, row: usize, fold: usize, distance: f64) {
        if !is_nearer(distance, self.second.distance) {
            return;
        }
        let offered = Candidate { row: Some(row), fold, distance };
        let beaten = if is_nearer(distance, self.first.distance) {
            std::mem::replace(&mut self.first, offered)
        } else {
            offered
        };
        if beaten.fold != self.first.fold {
            self.second = beaten;
        }
    }

    fn outside(&self, fold: usize) -> Option<usize> {
        if self.first.fold == fold { self.second.row } else { self.first.row }
    }
}

/// Steps 1 to 3. Only first ranks are ever used, so the matrix of distances is not stored.
fn closest_neighbours(points: &Matrix, fold_of: &[usize]) -> Vec<Closest> {
    let none = Candidate { row: None, fold: usize::MAX, distance: f64::INFINITY };
    let mut closest = vec![Closest { first: none, second: none }; points.len];
    for row in 0..points.len {
        let (earlier, rest) = closest.split_at_mut(row);
        let distances = points.distances_to_first(row, &points.row(row));
        for (other, (distance, theirs)) in distances.into_iter().zip(earlier).enumerate() {
            rest[0].offer(other, fold_of[other], distance);
            theirs.offer(row, fold_of[row], distance);
        }
    }
    closest
}

/// Step 4: `rows`, which ascend, by how many of them have each as their closest. The earliest wins a tie.
fn by_popularity(rows: &[usize], closest: impl Fn(usize) -> Option<usize>) -> Vec<usize> {
    let mut votes = vec![0; rows.last().map_or(0, |last| last + 1)];
    rows.iter().filter_map(|&row| closest(row)).for_each(|chosen| votes[chosen] += 1);
    let mut order = rows.to_vec();
    order.sort_by_key(|&row| std::cmp::Reverse(votes[row]));
    order
}

/// Step 5: the mean relative error on `held_out` as each project in `order` joins the set.
fn hold_out_errors(
    points: &Matrix,
    effort: &[f64],
    order: &[usize],
    held_out: &[usize],
) -> impl Iterator<Item = f64> {
    let targets = points.select(held_out);
    let mut nearest = vec![(f64::INFINITY, 0.0); held_out.len()];
    order.iter().map(move |&added| {
        for (best, distance) in nearest.iter_mut().zip(targets.distances(&points.row(added))) {
            if is_nearer(distance, best.0) {
                *best = (distance, effort[added]);
            }
        }
        let errors =
            nearest.iter().zip(held_out).map(|(best, &row)| (best.1 - effort[row]).abs() / effort[row]);
        errors.sum::<f64>() / held_out.len() as f64
    })
}

/// Step 5: the size s′ of the set once its error has failed to fall by more than Δ, n times in a row.
fn stopping_point(errors: impl Iterator<Item = f64>) -> usize {
    let (mut previous, mut failures, mut size) = (f64::INFINITY, 0, 0);
    for error in errors {
        failures = if previous - error > LEAST_GAIN { 0 } else { failures + 1 };
        (previous, size) = (error, size + 1);
        if failures == PATIENCE {
            break;
        }
    }
    size
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a line: 0 → 1, 1 → 0, 3 → 1, 7 → 3 (4 beats 5), 12 → 13, 13 → 12, 15 → 13.
    fn line() -> Matrix {
        Matrix { len: 7, columns: vec![vec![0.0, 1.0, 3.0, 7.0, 12.0, 13.0, 15.0]] }
    }

    #[test]
    fn popularity_counts_closest_neighbours() {
        let closest = closest_neighbours(&line(), &[0, 1, 2, 0, 1, 2, 0]);
        assert_eq!(closest.iter().filter_map(|row| row.first.row).collect::<Vec<_>>(), [1, 0, 1, 2, 5, 4, 5]);
        // The votes are 1, 2, 1, 0, 1, 2, 0.
        assert_eq!(
            by_popularity(&[0, 1, 2, 3, 4, 5, 6], |row| closest[row].first.row),
            [1, 5, 0, 2, 4, 3, 6]
        );
        // Without 1 and 12: 0 → 3, 3 → 0, 7 → 3, 13 → 15, 15 → 13.
        assert_eq!(by_popularity(&[0, 2, 3, 5, 6], |row| closest[row].outside(1)), [2, 0, 5, 6, 3]);
    }

    #[test]
    fn hold_out_error_follows_the_nearest_member() {
        let effort = [10.0, 20.0, 30.0, 1.0, 100.0, 150.0, 1.0];
        // Rows 1 and 4 are held out. Both take 30; then row 1 takes 10; then row 4 takes 150.
        let errors: Vec<_> = hold_out_errors(&line(), &effort, &[2, 0, 5], &[1, 4]).collect();
        assert_eq!(errors, [(0.5 + 0.7) / 2.0, (0.5 + 0.7) / 2.0, (0.5 + 0.5) / 2.0]);
    }

    #[test]
    fn three_small_gains_in_a_row_stop_the_search() {
        assert_eq!(stopping_point([2.0, 1.95, 1.9, 1.0, 0.95, 1.2, 1.15, 0.1].into_iter()), 7);
        assert_eq!(stopping_point([2.0, 1.0].into_iter()), 2);
    }
}
