//! Estimation by analogy: 1NN (ABE0), case-based reasoning, and the search for similar projects.

use super::Dataset;
use super::dataset::pick;
use super::encoding::{Encoding, Scale};
use super::folds::Folds;
use super::matrix::Matrix;
use super::stats::{correlation, is_significant, least, mean};
use serde::{Deserialize, Serialize};

const INNER_FOLDS: usize = 10;
const MOST_ANALOGIES: usize = 3;

/// Past projects, of which the nearest few give the estimate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Analogies {
    pub(super) encoding: Encoding,
    pub(super) cases: Matrix,
    pub(super) effort: Vec<f64>,
    pub(super) count: usize,
}

/// One way to reason from cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Design {
    /// How many of the nearest projects are averaged.
    pub analogies: usize,
    /// Whether to use only features that correlate with effort, by Pearson's test at 5%.
    pub select_features: bool,
}

/// A past project and how far it lies from a new one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// Its index in the dataset.
    pub row: usize,
    /// The root mean square difference over the known columns, in standard deviations.
    pub distance: f64,
}

impl Analogies {
    /// The mean effort of the nearest.
    pub fn predict(&self, row: &[f64]) -> f64 {
        mean(&self.nearest_efforts(row))
    }

    fn nearest_efforts(&self, row: &[f64]) -> Vec<f64> {
        pick(&self.effort, &nearest(&self.cases.distances(&self.encoding.row(row)), self.count))
    }
}

impl Design {
    /// ABE0 with one analogy.
    pub const NEAREST: Self = Self { analogies: 1, select_features: false };

    /// One to three analogies, without and then with feature selection.
    pub fn all() -> impl Iterator<Item = Self> {
        let counts =
            |select_features| (1..=MOST_ANALOGIES).map(move |analogies| Self { analogies, select_features });
        [false, true].into_iter().flat_map(counts)
    }

    /// The design with the least absolute log error in a cross-validation of `data`.
    pub fn best_for(data: &Dataset) -> Self {
        let mut errors = [[0.0; MOST_ANALOGIES]; 2];
        for split in Folds::interleaved(&data.groups, INNER_FOLDS).splits {
            let train = data.select(&split.train);
            for (select_features, errors) in [false, true].into_iter().zip(&mut errors) {
                let model = Self { analogies: MOST_ANALOGIES, select_features }.fit(&train);
                for &row in &split.test {
                    let efforts = model.nearest_efforts(&data.rows[row]);
                    for (extra, error) in errors.iter_mut().enumerate() {
                        let estimate = mean(&efforts[..efforts.len().min(extra + 1)]);
                        *error += (estimate / data.effort[row]).ln().abs();
                    }
                }
            }
        }
        Self::all().nth(least(errors.concat())).unwrap_or(Self::NEAREST)
    }

    /// Keeps every project. Where no feature passes the selection, all are used.
    pub fn fit(self, data: &Dataset) -> Analogies {
        let mut encoding = Encoding::fit(data, Scale::Range);
        if self.select_features {
            let mut kept = encoding.columns.clone();
            let freedom = data.len().saturating_sub(2);
            kept.retain(|column| is_significant(correlation(&column.values(data), &data.effort), freedom));
            if !kept.is_empty() {
                encoding.columns = kept;
            }
        }
        Analogies {
            cases: encoding.matrix(data),
            encoding,
            effort: data.effort.clone(),
            count: self.analogies,
        }
    }
}

/// The `count` projects most like `row`, nearest first and at most one from each group.
///
/// Sizes are compared by ratio, and what `row` does not know is ignored.
pub fn most_similar(data: &Dataset, row: &[f64], count: usize) -> Vec<Neighbour> {
    let mut encoding = Encoding::fit(data, Scale::Standard);
    encoding.columns.retain(|column| column.is_known(row));
    let distances = encoding.matrix(data).distances(&encoding.row(row));
    let mut order: Vec<_> = (0..data.len()).collect();
    order.sort_by(|&a, &b| distances[a].total_cmp(&distances[b]));
    let mut seen = std::collections::BTreeSet::new();
    let width = encoding.columns.len().max(1) as f64;
    let distinct = order.into_iter().filter(|&row| seen.insert(data.groups[row]));
    distinct.take(count).map(|row| Neighbour { row, distance: (distances[row] / width).sqrt() }).collect()
}

/// Whether squared distance `new` is less than `old` at ten decimals, so that rounding error breaks no tie.
pub(super) fn is_nearer(new: f64, old: f64) -> bool {
    new < old && (old - new > 2e-10 || (new * 1e10).round_ties_even() < (old * 1e10).round_ties_even())
}

/// The indices of the `count` least distances, nearest first. The earliest wins a tie.
fn nearest(distances: &[f64], count: usize) -> Vec<usize> {
    let mut best: Vec<usize> = Vec::with_capacity(count + 1);
    let mut bar = f64::INFINITY;
    for (row, &distance) in distances.iter().enumerate() {
        if is_nearer(distance, bar) {
            let place = best.iter().position(|&other| is_nearer(distance, distances[other]));
            best.insert(place.unwrap_or(best.len()), row);
            best.truncate(count);
            bar = best.last().filter(|_| best.len() == count).map_or(bar, |&last| distances[last]);
        }
    }
    best
}
