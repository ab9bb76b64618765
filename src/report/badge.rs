//! What a badge says.

use super::number::{counted, range, rough};
use crate::estimate::Estimate;
use crate::quantity::Effort;

/// A labelled value, for a README. All strings are plain text.
#[derive(Debug, Clone, PartialEq)]
pub struct Badge {
    /// The left side.
    pub label: String,
    /// The right side.
    pub value: String,
    /// What a tooltip and a screen reader say.
    pub description: String,
}

/// What an estimate's badge shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Topic {
    /// Hours
    Effort,
    /// Function points
    Size,
    /// Lines of production code
    Lines,
}

impl Badge {
    /// One figure of `estimate`.
    pub fn of(estimate: &Estimate, topic: Topic) -> Self {
        let (name, size) = (&estimate.name, &estimate.size);
        let badge = match topic {
            Topic::Effort => Self::effort(name, estimate.effort),
            Topic::Size => {
                Self::new(name, "size", counted(rough(size.function_points.estimate), "function point"))
            }
            Topic::Lines => Self::new(name, "production code", counted(rough(size.code as f64), "line")),
        };
        badge.complete_if(estimate.is_complete())
    }

    /// Says so if part of what it counts could not be read.
    pub fn complete_if(self, complete: bool) -> Self {
        if complete { self } else { Self { value: self.value + " (incomplete)", ..self } }
    }

    /// The effort of what is called `name`.
    pub fn effort(name: &str, effort: Option<Effort>) -> Self {
        let Some(Effort { hours, .. }) = effort else { return Self::new(name, "effort", "no code".into()) };
        let mut badge =
            Self::new(name, "effort", format!("about {}", counted(rough(hours.estimate), "hour")));
        badge.description += &format!(" (80% range {})", range(hours.low, hours.high));
        badge
    }

    fn new(name: &str, label: &str, value: String) -> Self {
        Self { label: label.into(), description: format!("{name}, {label}: {value}"), value }
    }
}
