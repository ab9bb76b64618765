//! Learners. They see only numbers, and the same data always gives the same fit.

mod analogy;
pub mod bayes;
mod cart;
mod dataset;
mod encoding;
mod ensemble;
mod folds;
pub mod least_squares;
mod matrix;
mod pop1;
mod power_law;
pub mod stats;
mod stepwise;
mod svr;
#[cfg(test)]
mod tests;

pub use analogy::{Design, most_similar};
pub use cart::{Condition, Limits, Side, Tree};
pub use dataset::{Dataset, Feature, FeatureKind, TooLarge, pick};
pub use ensemble::Corrector;
pub use folds::{Folds, renumber};
pub use matrix::Matrix;
pub use svr::{Search, Svr};

use serde::{Deserialize, Serialize};

/// A learner.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Learner {
    /// A log-linear baseline, corrected by the other models
    #[default]
    Ensemble,
    /// The nearest of the most popular past projects
    Pop1,
    /// A regression tree
    Cart,
    /// Support vector regression, tuned by tabu search
    Svr,
    /// The nearest past project
    #[serde(rename = "1nn")]
    #[cfg_attr(feature = "cli", value(name = "1nn"))]
    Nearest,
    /// The mean of up to three analogies
    Cbr,
    /// Stepwise regression
    Stepwise,
    /// Effort as a power of size
    PowerLaw,
    /// The median past project
    Median,
}

/// A fitted learner.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// From [`Learner::Ensemble`].
    Ensemble(ensemble::Ensemble),
    /// From [`Learner::Pop1`], [`Learner::Nearest`] or [`Learner::Cbr`].
    Analogies(analogy::Analogies),
    /// From [`Learner::Cart`]. The tree predicts log effort.
    Cart(Tree),
    /// From [`Learner::Svr`].
    Svr(Svr),
    /// From [`Learner::Stepwise`].
    Stepwise(stepwise::Stepwise),
    /// From [`Learner::PowerLaw`].
    PowerLaw(power_law::PowerLaw),
    /// From [`Learner::Median`].
    Median(f64),
}

impl Learner {
    /// Every learner, the default first and the baseline last.
    pub const ALL: [Self; 9] = [
        Self::Ensemble,
        Self::Pop1,
        Self::Cart,
        Self::Svr,
        Self::Nearest,
        Self::Cbr,
        Self::Stepwise,
        Self::PowerLaw,
        Self::Median,
    ];

    /// Its name in flags and reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ensemble => "ensemble",
            Self::Pop1 => "pop1",
            Self::Cart => "cart",
            Self::Svr => "svr",
            Self::Nearest => "1nn",
            Self::Cbr => "cbr",
            Self::Stepwise => "stepwise",
            Self::PowerLaw => "power-law",
            Self::Median => "median",
        }
    }

    /// Learns from `data`, which has at least one project. All tuning happens inside it.
    pub(crate) fn fit(self, data: &Dataset) -> Model {
        match self {
            Self::Ensemble => Model::Ensemble(ensemble::Ensemble::fit(data)),
            Self::Pop1 => Model::Analogies(pop1::fit(data)),
            Self::Cart => Model::Cart(Tree::pruned(data)),
            Self::Svr => Model::Svr(Svr::tuned(data, Search::Tabu)),
            Self::Nearest => Model::Analogies(Design::NEAREST.fit(data)),
            Self::Cbr => Model::Analogies(Design::best_for(data).fit(data)),
            Self::Stepwise => Model::Stepwise(stepwise::Stepwise::fit(data)),
            Self::PowerLaw => Model::PowerLaw(power_law::PowerLaw::fit(data)),
            Self::Median => Model::Median(stats::median(&data.effort)),
        }
    }
}

impl std::fmt::Display for Learner {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.pad(self.name())
    }
}

impl Model {
    /// The effort for `row`, which has a value or NaN per training feature. Always finite and above 0.
    pub fn predict(&self, row: &[f64]) -> f64 {
        match self {
            Self::Ensemble(model) => model.explain(row).effort(),
            Self::Analogies(model) => model.predict(row),
            Self::Cart(tree) => stats::antilog(tree.predict(row)),
            Self::Svr(model) => model.predict(row),
            Self::Stepwise(model) => model.predict(row),
            Self::PowerLaw(model) => model.predict(row),
            Self::Median(effort) => *effort,
        }
    }

    /// The factors that multiply out to an ensemble's prediction.
    pub fn explain(&self, row: &[f64]) -> Option<ensemble::Explanation> {
        let Self::Ensemble(model) = self else { return None };
        Some(model.explain(row))
    }

    /// The conditions that lead a CART model to its prediction.
    pub fn rule(&self, row: &[f64]) -> Option<cart::Rule> {
        let Self::Cart(tree) = self else { return None };
        Some(tree.rule(row))
    }
}
