//! How well totals hold on the bundled calibration, for repositories that the model did not see.

use crate::calibration::{View, bundled};
use crate::estimate::sum::{self, BUNDLED, Correlation, Part};
use crate::evaluate::{Plan, median, out_of_fold, ranges};
use crate::model::Learner;
use crate::model::stats::mean;
use crate::quantity::Forecast;
use std::collections::BTreeMap;

/// Each repository as listed, with the forecast of a model that saw nothing of its owner.
#[derive(Debug, Clone)]
struct Study {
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
struct Trial {
    /// How many sets there were.
    sets: usize,
    /// The share whose recorded total lay in the 80% range.
    coverage: f64,
    /// The median of the estimate ÷ the recorded total.
    bias: f64,
    /// The same for a plain sum of the rows' medians.
    bias_of_medians: f64,
}

impl Study {
    /// Cross-validates the default model on `view`. The errors behind each range are from other folds too.
    fn of(view: View) -> Self {
        let (projects, data) = (bundled::projects(view), bundled::dataset(view));
        let (folds, method) = Plan::default().folds(&data);
        let predicted = out_of_fold(Learner::Ensemble, &data, &folds, &crate::progress::Silent);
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
    fn size(&self) -> (usize, usize) {
        let pairs = self.by_owner().iter().map(|own| own.len() * (own.len() - 1) / 2).sum();
        (self.repositories.len(), pairs)
    }

    /// From the mean products of two repositories' log errors, and the mean square of one.
    ///
    /// Errors are not centred, since a bias that all share does not cancel either.
    fn correlation(&self) -> Correlation {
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
    fn random_sets(&self, size: usize, sets: usize, correlation: Correlation) -> Trial {
        let mut random = fastrand::Rng::with_seed(size as u64);
        let drawn: Vec<_> = (0..sets).map(|_| random.choose_multiple(&self.repositories, size)).collect();
        Trial::of(&drawn, correlation)
    }

    /// The total of each owner that has several repositories.
    fn owners(&self, correlation: Correlation) -> Trial {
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

#[test]
#[ignore = "trains the default model in every fold; .ci/checks/portfolio.sh runs it in a release build"]
fn the_correlations_in_use_are_the_measured_ones_and_totals_hold() {
    let study = Study::of(View::FULL);
    let found = study.correlation();
    assert!((found.unrelated - BUNDLED.unrelated).abs() < 0.02, "{found:?}");
    assert!((found.same_owner - BUNDLED.same_owner).abs() < 0.05, "{found:?}");
    assert!((0.5..1.5).contains(&(BUNDLED.common / found.common)), "{found:?}");
    for size in [10, 50] {
        let trial = study.random_sets(size, 5_000, BUNDLED);
        assert!((0.7..=0.9).contains(&trial.coverage) && (trial.bias - 1.0).abs() < 0.1, "{size}: {trial:?}");
    }
}

#[test]
#[ignore = "prints the table in docs/portfolio.md"]
fn table() {
    const SETS: usize = 5_000;
    println!("In use: {BUNDLED:?}");
    for (name, view) in [("With history", View::FULL), ("Code alone", View::CODE_ALONE)] {
        let study = Study::of(view);
        let ((repositories, pairs), found) = (study.size(), study.correlation());
        println!("\n{name}: {repositories} repositories, and {pairs} pairs with one owner");
        println!("Correlation: {:.3} unrelated, {:.3} with one owner", found.unrelated, found.same_owner);
        println!("Deviation shared by projects with one kind of backing: {:.3}\n", found.common);
        println!(
            "| Sets | Coverage | If independent | If bounds were added | Total ÷ recorded | Sum of medians ÷ recorded |"
        );
        println!("|---|---:|---:|---:|---:|---:|");
        for size in [Some(10), Some(50), None] {
            let trial =
                |with| size.map_or_else(|| study.owners(with), |size| study.random_sets(size, SETS, with));
            let percent_at =
                |all| 100.0 * trial(Correlation { unrelated: all, same_owner: all, common: 0.0 }).coverage;
            let ours = trial(BUNDLED);
            let kind = size.map_or("one owner's".to_owned(), |size| format!("{size} at random"));
            println!(
                "| {} of {kind} | {:.0}% | {:.0}% | {:.0}% | {:.2} | {:.2} |",
                ours.sets,
                100.0 * ours.coverage,
                percent_at(0.0),
                percent_at(1.0),
                ours.bias,
                ours.bias_of_medians
            );
        }
    }
}
