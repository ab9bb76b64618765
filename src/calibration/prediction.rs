//! What a calibration says of one project.

use super::{EffortUnit, Facts, SizeBasis};
use crate::cocomo::Driver;
use crate::evaluate::{Measures, Spread};
use crate::model::{Corrector, Model, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One model's answer.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The effort of a project of this size that is typical in every other way.
    pub baseline: f64,
    /// What the baseline is multiplied by.
    pub factors: Vec<Factor>,
    /// The unit of the baseline.
    pub unit: EffortUnit,
    /// How far the truth lies from such answers.
    pub spread: Spread,
    /// The model's out-of-fold errors, where there are enough projects to measure them.
    pub measures: Option<Measures>,
    /// The rule that gave the answer, if the model is CART.
    pub rule: Option<Rule>,
    /// The personnel ratings that the model has taken into account, whose published multipliers must not apply too.
    pub rated: Vec<Driver>,
    /// What weakens the answer.
    pub caveats: Vec<Caveat>,
}

/// A reason to trust a prediction less.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Caveat {
    /// An input lies outside the calibration, and the range was widened for it.
    Extrapolating {
        /// What it is.
        input: String,
        /// Its value.
        value: f64,
        /// The nearest value in the calibration.
        limit: f64,
    },
    /// Sizes that were counted in two ways were compared, and the range was widened for it.
    MixedSizes {
        /// How this project's was counted.
        this: SizeBasis,
        /// How past projects' were.
        past: SizeBasis,
        /// The share of the past projects that were counted otherwise, from 0 to 1.
        share: f64,
    },
    /// Something that the user gave was not used, since the past projects do not record it.
    NotRecorded {
        /// What it is.
        input: String,
    },
    /// The calibration's level against the bundled one takes sizes that the user counted for ours.
    LevelByOtherSize {
        /// How they were counted.
        past: SizeBasis,
    },
    /// The calibration has no size that compares with the bundled one's, and so no level against it.
    NoLevel,
}

/// One step from the baseline to the estimate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Factor {
    /// What it is for.
    pub name: String,
    /// What it multiplies the effort by.
    pub multiplier: f64,
    /// The input that it owes most to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chiefly: Option<InputValue>,
}

/// A project's value of one input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct InputValue {
    /// What it is.
    pub input: String,
    /// In the input's own unit.
    pub value: f64,
}

/// The path to a leaf of a regression tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rule {
    /// What the leaf's projects have in common.
    pub clauses: Vec<Clause>,
    /// How many there are.
    pub projects: usize,
}

/// One condition of a [`Rule`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "test", rename_all = "snake_case")]
#[allow(missing_docs, reason = "`input` is compared with `value`, in the input's own unit")]
pub enum Clause {
    AtMost { input: String, value: f64 },
    Above { input: String, value: f64 },
    Is { input: String, value: String },
    IsNot { input: String, value: String },
}

/// A past project that resembles the one at hand.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Similar {
    /// Its name.
    pub name: String,
    /// Its size, if that is in function points.
    pub function_points: Option<f64>,
    /// Its contributors.
    pub contributors: Option<f64>,
    /// Its age when it was measured.
    pub age_years: Option<f64>,
    /// The effort that it took.
    pub effort: f64,
    /// The unit of that effort.
    pub unit: EffortUnit,
}

/// How to speak of a model's features, by their index.
pub(super) trait Vocabulary {
    /// The line of an explanation that the feature counts toward.
    fn aspect(&self, feature: usize) -> String;
    /// The feature's name, and `value` in its own unit.
    fn plain(&self, feature: usize, value: f64) -> (String, f64);
    /// What to show beside a factor that owes most to this value of the feature.
    fn input_value(&self, _feature: usize, _value: f64) -> Option<InputValue> {
        None
    }
    /// The name of a category's level.
    fn level(&self, _feature: usize, level: f64) -> String {
        level.to_string()
    }
}

impl Prediction {
    /// The answer of `model` for `row`, taken apart where the model allows.
    pub(super) fn of(
        model: &Model,
        row: &[f64],
        words: &impl Vocabulary,
        unit: EffortUnit,
        spread: Spread,
    ) -> Self {
        let rule = model.rule(row).map(|rule| Rule {
            clauses: rule.conditions.iter().map(|test| Clause::of(test, words)).collect(),
            projects: rule.projects,
        });
        let mut prediction = Self {
            baseline: model.predict(row),
            factors: Vec::new(),
            unit,
            spread,
            measures: None,
            rule,
            rated: Vec::new(),
            caveats: Vec::new(),
        };
        if let Some(explanation) = model.explain(row) {
            prediction.baseline = explanation.baseline;
            for (feature, &multiplier) in explanation.features.iter().enumerate() {
                prediction.multiply(&words.aspect(feature), multiplier);
            }
            for factor in &mut prediction.factors {
                let pull = |feature: &usize| explanation.features[*feature].ln() * factor.multiplier.ln();
                let members = (0..explanation.features.len()).filter(|&at| words.aspect(at) == factor.name);
                let strongest = members.max_by(|a, b| pull(a).total_cmp(&pull(b)));
                factor.chiefly = strongest.and_then(|at| words.input_value(at, *row.get(at)?));
            }
            for (corrector, multiplier) in explanation.corrections {
                let name = match corrector {
                    Corrector::Pop1 => "similar teams (POP1)",
                    Corrector::Cart => "similar teams (CART)",
                    Corrector::Kernel => "similar teams (smoothed)",
                };
                prediction.multiply(name, multiplier);
            }
        }
        prediction
    }

    /// The median effort: the baseline times every factor.
    pub fn effort(&self) -> f64 {
        self.factors.iter().fold(self.baseline, |effort, factor| effort * factor.multiplier)
    }

    /// Multiplies the factor called `name`, which is added if it is new.
    pub fn multiply(&mut self, name: &str, multiplier: f64) {
        match self.factors.iter_mut().find(|factor| factor.name == name) {
            Some(factor) => factor.multiplier *= multiplier,
            None if multiplier == 1.0 => {}
            None => self.factors.push(Factor { name: name.to_owned(), multiplier, chiefly: None }),
        }
    }
}

impl Clause {
    fn of(test: &crate::model::Condition, words: &impl Vocabulary) -> Self {
        let (input, value) = words.plain(test.feature, test.threshold);
        let level = || words.level(test.feature, test.threshold);
        match test.side {
            Side::AtMost => Self::AtMost { input, value },
            Side::Above => Self::Above { input, value },
            Side::Is => Self::Is { input, value: level() },
            Side::IsNot => Self::IsNot { input, value: level() },
        }
    }
}

impl Similar {
    pub(super) fn of(name: &str, facts: &Facts, effort: f64, unit: EffortUnit) -> Self {
        let (contributors, age_years) = (facts.contributors, facts.age_years);
        Self { name: name.to_owned(), function_points: facts.points(), contributors, age_years, effort, unit }
    }
}
