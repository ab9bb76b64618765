//! Ways to split projects into those learned from and those tested on. A group is never on both sides.

use std::collections::BTreeMap;

/// The splits of one cross-validation. With fewer than two groups there are none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Folds {
    /// No row is tested twice.
    pub splits: Vec<Split>,
}

/// Row indices, in ascending order. Neither side is empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Split {
    /// The rows to learn from.
    pub train: Vec<usize>,
    /// The rows to predict.
    pub test: Vec<usize>,
}

impl Folds {
    /// Deals the groups into `count` folds as they first appear: with no groups, row i is in fold i mod `count`.
    pub fn interleaved(groups: &[usize], count: usize) -> Self {
        Self::dealt(groups, count, None)
    }

    /// Tests the later two thirds of the rows in up to `count` runs, each on strictly earlier rows.
    pub fn in_time_order(groups: &[usize], times: &[f64], count: usize) -> Self {
        let order = super::stats::sorted(times);
        let (first, count) = (order.len() / 3, count.min(order.len()));
        let mut starts: Vec<f64> =
            (0..count).map(|run| order[first + (order.len() - first) * run / count]).collect();
        // Rows that tie with the earliest have no past, so the first run starts after them.
        if let Some(&second) = order.iter().find(|&&time| time > order[0]) {
            starts.iter_mut().for_each(|start| *start = start.max(second));
        }
        starts.dedup();
        starts.push(f64::INFINITY);
        Self::of(starts.windows(2).map(|run| {
            let test: Vec<_> =
                (0..times.len()).filter(|&row| (run[0]..run[1]).contains(&times[row])).collect();
            let tested: std::collections::BTreeSet<_> = test.iter().map(|&row| groups[row]).collect();
            let train = (0..times.len()).filter(|&row| times[row] < run[0] && !tested.contains(&groups[row]));
            Split { train: train.collect(), test }
        }))
    }

    /// Deals the groups into `count` folds, in an order drawn from `seed` if there is one.
    pub fn dealt(groups: &[usize], count: usize, seed: Option<u64>) -> Self {
        let (numbers, distinct) = renumber(groups);
        let count = count.min(distinct).max(1);
        let mut folds: Vec<_> = (0..distinct).map(|group| group % count).collect();
        seed.into_iter().for_each(|seed| fastrand::Rng::with_seed(seed).shuffle(&mut folds));
        Self::of((0..count).map(|fold| {
            let (test, train) = (0..groups.len()).partition(|&row| folds[numbers[row]] == fold);
            Split { train, test }
        }))
    }

    fn of(splits: impl Iterator<Item = Split>) -> Self {
        Self { splits: splits.filter(|split| !split.train.is_empty() && !split.test.is_empty()).collect() }
    }
}

/// Each row's group, numbered from 0 as they first appear, and how many there are.
pub fn renumber(groups: &[usize]) -> (Vec<usize>, usize) {
    let mut seen = BTreeMap::new();
    let number = |&group| {
        let next = seen.len();
        *seen.entry(group).or_insert(next)
    };
    (groups.iter().map(number).collect(), seen.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tested(folds: &Folds) -> Vec<Vec<usize>> {
        folds.splits.iter().map(|split| split.test.clone()).collect()
    }

    #[test]
    fn groups_are_dealt_in_turn() {
        assert_eq!(tested(&Folds::interleaved(&[7, 3, 7, 9, 3], 2)), [vec![0, 2, 3], vec![1, 4]]);
        assert_eq!(tested(&Folds::interleaved(&[7, 3, 7, 9], usize::MAX)), [vec![0, 2], vec![1], vec![3]]);
        assert_eq!(Folds::interleaved(&[4, 4], 10), Folds::default());
    }

    #[test]
    fn a_shuffle_tests_each_row_once_and_keeps_groups_whole() {
        let groups: Vec<_> = (0..60).map(|row| row % 17).collect();
        let folds = Folds::dealt(&groups, 5, Some(1));
        assert_ne!(folds, Folds::dealt(&groups, 5, Some(2)));
        let mut rows = tested(&folds).concat();
        rows.sort_unstable();
        assert_eq!(rows, (0..60).collect::<Vec<_>>());
        for Split { train, test } in &folds.splits {
            assert!(train.iter().all(|&a| test.iter().all(|&b| groups[a] != groups[b])));
        }
    }

    #[test]
    fn time_order_learns_only_from_the_past() {
        let folds =
            Folds::in_time_order(&[0, 1, 2, 3, 4, 5], &[2003.0, 2001.0, 2001.0, 2002.0, 2001.0, 2003.0], 10);
        let expected = [
            Split { train: vec![1, 2, 4], test: vec![3] },
            Split { train: vec![1, 2, 3, 4], test: vec![0, 5] },
        ];
        assert_eq!(folds.splits, expected);
    }
}
