//! The team's attributes, each with where it came from.

use crate::history::History;
use crate::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What is known of the team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    pub(crate) fn given(value: Option<f64>) -> Self {
        Self::default().or(value, Provenance::Given)
    }

    /// Itself if it is known, or else `value`, which is from `source`.
    pub(crate) fn or(self, value: Option<f64>, source: Provenance) -> Self {
        if self.value.is_none() && value.is_some() { Self { value, source } } else { self }
    }

    /// Itself if `wanted`, or else unknown.
    pub(crate) fn only_if(self, wanted: bool) -> Self {
        if wanted { self } else { Self::default() }
    }
}

impl Team {
    /// What the settings state.
    pub(super) fn stated(settings: &Settings) -> Self {
        Self {
            contributors: Attribute::given(settings.contributors.map(|it| it.get())),
            team_size: Attribute::given(settings.team_size.map(|it| it.get())),
            age_years: Attribute::given(settings.age_years.map(|it| it.get())),
            ai_assistance: Attribute::given(settings.ai_assistance.map(|it| it.get())),
        }
    }

    /// Fills in what is unknown from `history`. Only these three attributes are taken: others, such as the number of
    /// commits, would give the recorded effort away.
    pub(super) fn or_recorded(self, history: Option<&History>) -> Self {
        Self {
            contributors: self.contributors.or(history.map(|it| it.contributors), Provenance::History),
            age_years: self.age_years.or(history.map(|it| it.age_years), Provenance::History),
            ai_assistance: self.ai_assistance.or(history.map(|it| it.ai_assistance), Provenance::History),
            ..self
        }
    }

    /// A team with these contributors, years of age and share of AI assistance.
    pub(crate) fn with(values: [Option<f64>; 3]) -> Self {
        let [contributors, age_years, ai_assistance] = values.map(Attribute::given);
        Self { contributors, age_years, ai_assistance, ..Self::default() }
    }
}

/// A team in a calibration file: the values alone.
pub(super) mod stored {
    use super::Team;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use std::collections::BTreeMap;

    const KEYS: [&str; 3] = ["contributors", "age_years", "ai_assistance"];

    pub fn serialize<S: Serializer>(team: &Team, out: S) -> Result<S::Ok, S::Error> {
        let values = KEYS.into_iter().zip([team.contributors, team.age_years, team.ai_assistance]);
        out.collect_map(values.filter_map(|(key, attribute)| Some((key, attribute.value?))))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Team, D::Error> {
        let values = BTreeMap::<String, serde_json::Value>::deserialize(input)?;
        let value = |key| Option::deserialize(values.get(key).unwrap_or_default()).map_err(D::Error::custom);
        Ok(Team::with([value(KEYS[0])?, value(KEYS[1])?, value(KEYS[2])?]))
    }
}
