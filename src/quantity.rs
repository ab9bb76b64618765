//! Numbers that are checked when they are read, and figures with a range.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! checked_number {
    ($(#[$doc:meta])* $name:ident, $wanted:literal, $valid:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(f64);

        impl $name {
            /// The number.
            pub fn get(self) -> f64 {
                self.0
            }
        }

        impl TryFrom<f64> for $name {
            type Error = String;

            fn try_from(value: f64) -> Result<Self, String> {
                let valid: fn(f64) -> bool = $valid;
                if valid(value) { Ok(Self(value)) } else { Err(format!("must be {}, not {value}", $wanted)) }
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                text.trim().parse::<f64>().map_err(|_| format!("must be {}, not `{text}`", $wanted))?.try_into()
            }
        }
    };
}

checked_number!(
    /// A number above 0, and at most 10¹² so that no product of a few of them overflows.
    Positive, "a number above 0 (at most 1e12)", |value| value > 0.0 && value <= 1e12
);
checked_number!(
    /// A share from 0 to 1.
    Fraction, "a number from 0 to 1", |value| (0.0..=1.0).contains(&value)
);
checked_number!(
    /// A number of full-time people, which may be fractional.
    TeamSize, "a number of people from 0.01 to 100000", |value| (0.01..=1e5).contains(&value)
);
checked_number!(
    /// The mean number of people who commit in an active month, which has at least one.
    Contributors, "a number of people from 1 to 100000", |value| (1.0..=1e5).contains(&value)
);
checked_number!(
    /// The age of a project.
    Years, "a number of years from 0 to 80", |value| (0.0..=80.0).contains(&value)
);
checked_number!(
    /// The hours of work in a day.
    DayLength, "a number of hours above 0 and at most 24", |value| value > 0.0 && value <= 24.0
);
checked_number!(
    /// A confidence in percent. The calibration cannot support the tails beyond these bounds.
    Confidence, "a percentage from 5 to 99", |value| (5.0..=99.0).contains(&value)
);

/// A median with its 80% range.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Interval {
    /// One case in ten lies below this.
    pub low: f64,
    /// The median.
    pub estimate: f64,
    /// One case in ten lies above this.
    pub high: f64,
}

/// A median with its 80% range, and the mean, which is the figure that adds up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Forecast {
    /// One case in ten lies below this.
    pub low: f64,
    /// The median.
    pub estimate: f64,
    /// One case in ten lies above this.
    pub high: f64,
    /// The mean.
    pub mean: f64,
}

impl Forecast {
    /// The same forecast in a unit `factor` times smaller.
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            low: self.low * factor,
            estimate: self.estimate * factor,
            high: self.high * factor,
            mean: self.mean * factor,
        }
    }
}

/// Effort in both units.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Effort {
    /// Hours of work.
    pub hours: Forecast,
    /// Days on which a person worked.
    pub person_days: Forecast,
    /// The conversion between the two.
    pub hours_per_day: f64,
}

/// The hours in a person-month, as COCOMO defines it.
pub const HOURS_PER_MONTH: f64 = 152.0;
