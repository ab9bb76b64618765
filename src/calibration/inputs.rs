//! The inputs of the bundled models. Adding one is adding a row to [`INPUTS`].

use super::{Facts, Profile};
use crate::model::Feature;

/// What must be known, or unknown, for an input to be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    /// Function points, from code or given.
    Points,
    /// The code.
    Code,
    /// The contributors.
    Contributors,
    /// The age.
    Age,
    /// That the age is unknown.
    NoAge,
    /// AI assistance, stated or from history.
    Ai,
    /// That AI assistance must be judged from the files.
    NoAi,
}

/// How a value is handed to the models.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Scale {
    /// As a size, which effort never falls with.
    Size,
    /// As it is.
    Plain,
    /// As the log of itself plus this.
    Log(f64),
}

/// One number that the models see.
#[derive(Debug)]
pub struct Input {
    /// What it is, in words that can follow a number.
    pub name: &'static str,
    /// The line of an explanation that it counts toward.
    pub aspect: &'static str,
    /// When it is used.
    pub needs: &'static [Needs],
    scale: Scale,
    value: fn(&Facts) -> Option<f64>,
}

/// Every input. The first is the main size.
pub static INPUTS: &[Input] = &[
    Input {
        name: "function points",
        aspect: "size",
        needs: &[Needs::Points],
        scale: Scale::Size,
        value: Facts::points,
    },
    Input {
        name: "logical lines of tests",
        aspect: "tests",
        needs: &[Needs::Code],
        scale: Scale::Size,
        value: |facts| of_code(facts, |code| code.tests as f64 + 100.0),
    },
    Input {
        name: "contributors",
        aspect: "contributors",
        needs: &[Needs::Contributors],
        scale: Scale::Log(0.0),
        value: |facts| facts.contributors,
    },
    Input {
        name: "years of age",
        aspect: "age",
        needs: &[Needs::Age],
        scale: Scale::Log(0.003),
        value: |facts| facts.age_years,
    },
    Input {
        name: "AI assistance",
        aspect: "AI assistance",
        needs: &[Needs::Ai],
        scale: Scale::Plain,
        value: |facts| Some(facts.ai_assistance.unwrap_or(0.0)),
    },
    Input {
        name: "AI assistance by the files",
        aspect: "AI assistance",
        needs: &[Needs::NoAi],
        scale: Scale::Plain,
        value: |facts| of_code(facts, Profile::ai_assistance),
    },
];

fn of_code(facts: &Facts, value: impl FnOnce(&Profile) -> f64) -> Option<f64> {
    facts.code.as_ref().map(value)
}

impl Input {
    pub(super) fn feature(&self) -> Feature {
        if self.scale == Scale::Size { Feature::size(self.name) } else { Feature::number(self.name) }
    }

    pub(super) fn encode(&self, facts: &Facts) -> f64 {
        let value = (self.value)(facts).unwrap_or(f64::NAN);
        if let Scale::Log(offset) = self.scale { (value + offset).ln() } else { value }
    }

    pub(super) fn decode(&self, value: f64) -> f64 {
        if let Scale::Log(offset) = self.scale { value.exp() - offset } else { value }
    }
}
