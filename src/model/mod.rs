//! Learners. They see only numbers.

mod dataset;

pub use dataset::{Dataset, Feature, FeatureKind};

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
