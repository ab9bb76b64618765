//! What a calibration says of one project.

use super::inputs::{Input, points};
use super::{EffortUnit, SizeBasis};
use crate::cocomo::Driver;
use crate::evaluate::{Measures, Spread};
use crate::measure::Project;
use crate::model::{Condition, Corrector, Feature, FeatureKind, Model, Side};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The log deviation that each factor of e outside a calibration adds: about how well its exponents are known.
const EXTRAPOLATION: f64 = 0.25;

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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Factor {
    /// What it is for.
    pub name: String,
    /// What it multiplies the effort by.
    pub multiplier: f64,
    /// The input that it owes most to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chiefly: Option<InputValue>,
    #[serde(skip)]
    pub(crate) aspect: Option<Aspect>,
}

/// A line of an explanation that several inputs count toward.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Size,
    Tests,
    Contributors,
    Age,
    Ai,
    Pace,
    Structure,
    TeamAndAge,
    Languages,
    Upkeep,
    Dates,
}

impl Aspect {
    fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Tests => "tests",
            Self::Contributors => "contributors",
            Self::Age => "age",
            Self::Ai => "AI assistance",
            Self::Pace => "size for its age",
            Self::Structure => "structure",
            Self::TeamAndAge => "contributors and age together",
            Self::Languages => "languages",
            Self::Upkeep => "signs of upkeep",
            Self::Dates => "dates in the files",
        }
    }
}

/// A project's value of one input.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct InputValue {
    /// What it is.
    pub input: String,
    /// In the input's own unit.
    pub value: f64,
}

/// The path to a leaf of a regression tree.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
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
#[non_exhaustive]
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

/// One of a model's features, and how to speak of it.
#[derive(Debug)]
pub(super) struct Term {
    pub feature: Feature,
    /// `None` for a column of the user's table.
    pub input: Option<&'static Input>,
    /// How many of the user's units make one of the model's.
    pub unit: f64,
}

impl Term {
    pub fn input(input: &'static Input) -> Self {
        Self { feature: input.feature(), input: Some(input), unit: 1.0 }
    }

    /// `value` in the user's own unit.
    pub fn plain(&self, value: f64) -> InputValue {
        let value = self.input.map_or(value, |input| input.decode(value)) * self.unit;
        InputValue { input: self.feature.name.clone(), value }
    }

    fn clause(&self, test: &Condition) -> Clause {
        let InputValue { input, value } = self.plain(test.threshold);
        let level = match &self.feature.kind {
            FeatureKind::Category { levels } => levels.get(value as usize).cloned().unwrap_or_default(),
            _ => value.to_string(),
        };
        match test.side {
            Side::AtMost => Clause::AtMost { input, value },
            Side::Above => Clause::Above { input, value },
            Side::Is => Clause::Is { input, value: level },
            Side::IsNot => Clause::IsNot { input, value: level },
        }
    }
}

impl Factor {
    pub(crate) fn new(name: &str, multiplier: f64) -> Self {
        Self { name: name.to_owned(), multiplier, chiefly: None, aspect: None }
    }
}

impl Prediction {
    /// The answer of `model` for `row`, taken apart where the model allows.
    pub(super) fn new(model: &Model, row: &[f64], terms: &[Term], unit: EffortUnit, spread: Spread) -> Self {
        let rule = model.rule(row).map(|rule| Rule {
            clauses: rule.conditions.iter().map(|test| terms[test.feature].clause(test)).collect(),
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
        let Some(explanation) = model.explain(row) else { return prediction };
        prediction.baseline = explanation.baseline;
        let aspect_of = |at: usize| terms[at].input.map(|input| input.aspect);
        for (at, &multiplier) in explanation.features.iter().enumerate().filter(|(_, by)| **by != 1.0) {
            let aspect = aspect_of(at);
            match prediction.factors.iter_mut().find(|factor| aspect.is_some() && factor.aspect == aspect) {
                Some(factor) => factor.multiplier *= multiplier,
                None => {
                    let name = aspect.map_or(&*terms[at].feature.name, |aspect| aspect.name());
                    prediction.factors.push(Factor { aspect, ..Factor::new(name, multiplier) });
                }
            }
        }
        for factor in prediction.factors.iter_mut().filter(|factor| factor.aspect.is_some()) {
            let pull = |at: &usize| explanation.features[*at].ln() * factor.multiplier.ln();
            let members = (0..explanation.features.len()).filter(|&at| aspect_of(at) == factor.aspect);
            let strongest = members.max_by(|a, b| pull(a).total_cmp(&pull(b)));
            factor.chiefly =
                strongest.map(|at| terms[at].plain(row[at])).filter(|read| read.value.is_finite());
        }
        for (corrector, multiplier) in explanation.corrections {
            let name = match corrector {
                Corrector::Pop1 => "similar teams (POP1)",
                Corrector::Cart => "similar teams (CART)",
                Corrector::Kernel => "similar teams (smoothed)",
            };
            prediction.multiply(name, multiplier);
        }
        prediction
    }

    /// The median effort: the baseline times every factor.
    pub fn effort(&self) -> f64 {
        self.factors.iter().fold(self.baseline, |effort, factor| effort * factor.multiplier)
    }

    /// Adds a factor, unless it changes nothing.
    pub fn multiply(&mut self, name: &str, multiplier: f64) {
        self.factors.extend((multiplier != 1.0).then(|| Factor::new(name, multiplier)));
    }

    /// Widens the range by a log deviation, and says why.
    pub(super) fn doubt(&mut self, caveat: Caveat, deviation: f64) {
        self.spread = self.spread.widened(deviation);
        self.caveats.push(caveat);
    }

    /// Widens the range if an input lies further from `limit`, the calibration's nearest value, than the log `margin`.
    pub(super) fn extrapolate(&mut self, InputValue { input, value }: InputValue, limit: f64, margin: f64) {
        let distance = (value / limit).ln().abs();
        if distance.is_finite() && distance > margin {
            self.doubt(Caveat::Extrapolating { input, value, limit }, EXTRAPOLATION * distance);
        }
    }
}

impl Similar {
    pub(super) fn new(name: &str, project: &Project, effort: f64, unit: EffortUnit) -> Self {
        let (contributors, age_years) = (project.team.contributors.value, project.team.age_years.value);
        Self {
            name: name.to_owned(),
            function_points: points(project),
            contributors,
            age_years,
            effort,
            unit,
        }
    }
}
