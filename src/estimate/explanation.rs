//! How an estimate came about, and what other methods say.

use super::Size;
use crate::calibration::{Factor, Rule};
use crate::cocomo;
use crate::measure::Project;
use crate::quantity::{Fraction, HOURS_PER_MONTH, Interval};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Hours per function point in the 864 projects of seven public timesheet datasets: the 10th, 50th and 90th
/// percentiles. `docs/method.md` credits them.
const TIMESHEET_HOURS_PER_POINT: Interval = Interval { low: 2.5, estimate: 8.8, high: 26.0 };

/// The steps from size to hours.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// The hours of a project of this size that is typical in every other way.
    pub baseline_hours: f64,
    /// The baseline times all of these is the estimate.
    pub factors: Vec<Factor>,
    /// The rule behind CART's own estimate.
    pub cart_rule: Option<Rule>,
    /// The unknown attribute that would narrow the range most.
    pub narrowing: Option<Narrowing>,
    /// What other methods say.
    pub cross_checks: CrossChecks,
}

/// What stating one more attribute would do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Narrowing {
    /// The attribute.
    pub attribute: String,
    /// The high end ÷ the low end of the range in person-days, as it is.
    pub from: f64,
    /// The same if the attribute were known.
    pub to: f64,
}

/// Other figures for the same work, in hours.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CrossChecks {
    /// The person-days recorded in git, times the hours per day.
    pub recorded_in_git: Option<f64>,
    /// The stated full-time team, working for the project's whole age.
    pub staffing: Option<f64>,
    /// The function points at the rates in public timesheet datasets.
    pub timesheets: Option<Interval>,
    /// Basic organic COCOMO on every line of code in any role, as scc computes it.
    pub cocomo: Option<f64>,
}

impl CrossChecks {
    pub(super) fn new(
        project: &Project,
        size: &Size,
        hours_per_day: f64,
        availability: Option<Fraction>,
    ) -> Self {
        let (points, Interval { low, estimate, high }) =
            (size.function_points.estimate, TIMESHEET_HOURS_PER_POINT);
        let availability = availability.map_or(1.0, Fraction::get);
        let staffed = project.team.team_size.value.zip(project.team.age_years.value);
        Self {
            recorded_in_git: project.recorded().map(|history| history.person_days as f64 * hours_per_day),
            staffing: staffed.map(|(people, years)| people * availability * years * 12.0 * HOURS_PER_MONTH),
            timesheets: (points > 0.0).then_some(Interval {
                low: low * points,
                estimate: estimate * points,
                high: high * points,
            }),
            cocomo: project.code.as_ref().map(|code| cocomo::basic_hours(code.all_code)),
        }
    }
}
