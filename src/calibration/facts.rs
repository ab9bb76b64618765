//! What is known of a project whose effort is wanted.

use super::Profile;
use crate::backfire::Ratios;
use crate::history::History;
use serde::{Deserialize, Serialize};

/// A project's size and team. Any of it may be unknown.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    /// Its code, as we measured it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<Profile>,
    /// Its function points as the user gave them, where there is no code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function_points: Option<f64>,
    /// The mean number of people who commit in an active month.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contributors: Option<f64>,
    /// From the first commit to the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub age_years: Option<f64>,
    /// The share of the work done with AI assistance, as stated or as history shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ai_assistance: Option<f64>,
}

impl Facts {
    /// A measured project. Of its history only these three attributes are taken: others, such as the number of
    /// commits, would give the recorded effort away.
    pub fn measured(code: Profile, history: Option<&History>) -> Self {
        let attribute =
            |value: fn(&History) -> f64| history.map(|history| (value(history) * 1e4).round() / 1e4);
        Self {
            code: Some(code),
            function_points: None,
            contributors: attribute(|history| history.contributors),
            age_years: attribute(|history| history.age_years),
            ai_assistance: attribute(|history| history.ai_assistance),
        }
    }

    /// The size that the models see. Code is always backfired with the calibrated ratios, as the calibration's
    /// own is, so that choosing other ratios cannot shift effort.
    pub fn points(&self) -> Option<f64> {
        let measured = |code: &Profile| Ratios::calibrated().points(&code.logical).estimate;
        self.function_points.or_else(|| self.code.as_ref().map(measured))
    }
}
