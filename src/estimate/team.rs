//! The team's attributes, each with where it came from.

use crate::calibration::{Facts, Profile};
use crate::history::History;
use crate::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is known of the team.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Team {
    /// The mean number of people who commit in an active month.
    pub contributors: Attribute,
    /// Full-time people.
    pub team_size: Attribute,
    /// From the first commit to the last.
    pub age_years: Attribute,
    /// The share of the work done with AI assistance.
    pub ai_assistance: Attribute,
}

/// One thing about a team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attribute {
    /// `None` if it is unknown.
    pub value: Option<f64>,
    /// Where the value came from.
    pub source: Provenance,
}

/// Where an attribute came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Provenance {
    /// A flag or a setting.
    Given,
    /// Git's history.
    History,
    /// The files in the tree.
    Files,
    /// Nowhere.
    #[default]
    Unknown,
}

impl Attribute {
    fn first_known(given: Option<f64>, history: Option<f64>, files: Option<f64>) -> Self {
        let ranked = [(given, Provenance::Given), (history, Provenance::History), (files, Provenance::Files)];
        ranked
            .into_iter()
            .find(|(value, _)| value.is_some())
            .map(|(value, source)| Self { value, source })
            .unwrap_or_default()
    }
}

impl Team {
    pub(super) fn of(settings: &Settings, history: Option<&History>, code: Option<&Profile>) -> Self {
        Self {
            contributors: Attribute::first_known(
                settings.contributors.map(|n| n.get()),
                history.map(|h| h.contributors),
                None,
            ),
            team_size: Attribute::first_known(settings.team_size.map(|n| n.get()), None, None),
            age_years: Attribute::first_known(
                settings.age_years.map(|n| n.get()),
                history.map(|h| h.age_years),
                None,
            ),
            ai_assistance: Attribute::first_known(
                settings.ai_assistance.map(|n| n.get()),
                history.map(|h| h.ai_assistance),
                code.map(|code| code.upkeep.ai_assistance(settings.age_years.map(|years| years.get())))
                    .filter(|share| *share > 0.0),
            ),
        }
    }

    /// The team's part of the facts. The models read the files' signs of AI from the code itself.
    pub(super) fn facts(&self) -> Facts {
        Facts {
            contributors: self.contributors.value,
            age_years: self.age_years.value,
            ai_assistance: self
                .ai_assistance
                .value
                .filter(|_| self.ai_assistance.source != Provenance::Files),
            ..Facts::default()
        }
    }
}
