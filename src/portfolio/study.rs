//! How well totals hold on the bundled calibration, for repositories that the model did not see.

use crate::calibration::{View, bundled};
use crate::estimate::sum::{self, Correlation, Part};
use crate::evaluate::{Plan, median, out_of_fold, ranges};
use crate::model::Learner;
use crate::model::stats::mean;
use crate::quantity::Forecast;
use std::collections::BTreeMap;

/// Each repository as listed, with the forecast of a model that saw nothing of its owner.
#[derive(Debug, Clone)]
pub struct Study {
    repositories: Vec<Unseen>,
}

#[derive(Debug, Clone)]
struct Unseen {
    owner: String,
    /// Who paid for it: a company, a government, nobody.
    backing: String,
    recorded: f64,
    forecast: Forecast,
}

/// How the totals of many sets compared with the recorded ones.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Trial {
    /// How many sets there were.
    pub sets: usize,
    /// The share whose recorded total lay in the 80% range.
    pub coverage: f64,
    /// The median of the estimate ÷ the recorded total.
    pub bias: f64,
    /// The same for a plain sum of the rows' medians.
    pub bias_of_medians: f64,
}

impl Study {
    /// Cross-validates the default model on `view`. The errors behind each range are from other folds too.
    pub fn of(view: View) -> Self {
        let (projects, data) = (bundled::projects(view), bundled::dataset(view));
        let (folds, method) = Plan::default().folds(&data);
        let predicted = out_of_fold(Learner::Ensemble, &data, &folds);
        let forecasts = ranges(&data.effort, &predicted, &folds, method);
        let latest = projects.iter().zip(forecasts).filter(|(project, _)| project.is_latest());
        let unseen = latest.filter_map(|(project, forecast)| {
            Some(Unseen {
                owner: project.owner().to_lowercase(),
                backing: project.labels.get("backing").cloned().unwrap_or_default(),
                recorded: project.effort,
                forecast: forecast?,
            })
        });
        Self { repositories: unseen.collect() }
    }

    /// How many repositories there are, and how many pairs of them have one owner.
    pub fn size(&self) -> (usize, usize) {
        let pairs = self.by_owner().iter().map(|own| own.len() * (own.len() - 1) / 2).sum();
        (self.repositories.len(), pairs)
    }

    /// From the mean products of two repositories' log errors, and the mean square of one.
    ///
    /// Errors are not centred, since a bias that all share does not cancel either.
    pub fn correlation(&self) -> Correlation {
        let error = |one: &Unseen| (one.recorded / one.forecast.estimate).ln();
        let product = |is_paired: fn(&Unseen, &Unseen) -> bool| {
            let all = &self.repositories;
            let pairs = all.iter().enumerate().flat_map(|(at, a)| all[..at].iter().map(move |b| (a, b)));
            mean(
                &pairs.filter(|(a, b)| is_paired(a, b)).map(|(a, b)| error(a) * error(b)).collect::<Vec<_>>(),
            )
        };
        let variance = mean(&self.repositories.iter().map(|one| error(one).powi(2)).collect::<Vec<_>>());
        Correlation {
            unrelated: product(|a, b| a.owner != b.owner) / variance,
            same_owner: product(|a, b| a.owner == b.owner) / variance,
            common: product(|a, b| a.owner != b.owner && a.backing == b.backing).max(0.0).sqrt(),
        }
    }

    /// Totals of `sets` random sets of `size` repositories.
    pub fn random_sets(&self, size: usize, sets: usize, correlation: Correlation) -> Trial {
        let mut random = fastrand::Rng::with_seed(size as u64);
        let drawn: Vec<_> = (0..sets).map(|_| random.choose_multiple(&self.repositories, size)).collect();
        Trial::of(&drawn, correlation)
    }

    /// The total of each owner that has several repositories.
    pub fn owners(&self, correlation: Correlation) -> Trial {
        Trial::of(&self.by_owner().into_iter().filter(|own| own.len() > 1).collect::<Vec<_>>(), correlation)
    }

    fn by_owner(&self) -> Vec<Vec<&Unseen>> {
        let mut owners = BTreeMap::<_, Vec<_>>::new();
        self.repositories.iter().for_each(|one| owners.entry(&one.owner).or_default().push(one));
        owners.into_values().collect()
    }
}

impl Trial {
    fn of(sets: &[Vec<&Unseen>], correlation: Correlation) -> Self {
        let (mut covered, mut totals, mut medians) = (Vec::new(), Vec::new(), Vec::new());
        for set in sets {
            let parts = set.iter().map(|one| Part {
                forecast: one.forecast,
                own_deviation: sum::deviation(one.forecast),
                owner: &one.owner,
            });
            let total = sum::total(&parts.collect::<Vec<_>>(), correlation);
            let recorded: f64 = set.iter().map(|one| one.recorded).sum();
            covered.push(f64::from((total.low..=total.high).contains(&recorded)));
            totals.push(total.estimate / recorded);
            medians.push(set.iter().map(|one| one.forecast.estimate).sum::<f64>() / recorded);
        }
        Self {
            sets: sets.len(),
            coverage: mean(&covered),
            bias: median(&totals),
            bias_of_medians: median(&medians),
        }
    }
}
