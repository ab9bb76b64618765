//! What follows from the hours: cost, schedule, confidence and budget.

use crate::cocomo;
use crate::evaluate::Spread;
use crate::quantity::{Forecast, HOURS_PER_MONTH};
use crate::settings::Settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Under two weeks of one person's work, dividing it among people says nothing.
const LEAST_SCHEDULED_HOURS: f64 = 80.0;

/// The hours at the user's rate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cost {
    /// Hours × rate.
    #[serde(flatten)]
    pub amount: Forecast,
    /// The cost of an hour.
    pub rate: f64,
    /// As the user wrote it.
    pub currency: Option<String>,
}

/// The calendar time for a team: people × months × availability is the effort in person-months.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Schedule {
    /// Calendar months.
    pub months: Forecast,
    /// Full-time people.
    pub people: f64,
    /// The share of their time that they give to the project.
    pub availability: f64,
    /// The shortest schedule that COCOMO II allows for this effort.
    pub shortest_months: f64,
}

/// The effort that suffices with a chosen confidence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AtConfidence {
    /// In percent.
    pub confidence: f64,
    /// The hours.
    pub hours: f64,
    /// Their cost, if there is a rate.
    pub cost: Option<f64>,
}

/// The chance of staying within a budget.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Budget {
    /// The budget in hours.
    pub hours: f64,
    /// The budget in money, if it was given so.
    pub money: Option<f64>,
    /// From 0 to 1.
    pub chance: f64,
}

impl Cost {
    /// `None` unless the settings give a rate.
    pub fn new(hours: Forecast, settings: &Settings) -> Option<Self> {
        let rate = settings.rate?.get();
        Some(Self { amount: hours.scaled(rate), rate, currency: settings.currency.clone() })
    }
}

impl Schedule {
    pub(super) fn new(hours: Forecast, settings: &Settings) -> Option<Self> {
        let people = settings.team_size.filter(|_| hours.estimate >= LEAST_SCHEDULED_HOURS)?.get();
        let availability = settings.availability.map_or(1.0, |share| share.get());
        Some(Self {
            months: hours.scaled((people * availability * HOURS_PER_MONTH).recip()),
            people,
            availability,
            shortest_months: cocomo::shortest_months(hours.estimate),
        })
    }
}

impl AtConfidence {
    pub(super) fn new(median_hours: f64, spread: &Spread, settings: &Settings) -> Option<Self> {
        let confidence = settings.confidence?.get();
        let hours = median_hours * spread.factor_at(confidence / 100.0);
        Some(Self { confidence, hours, cost: settings.rate.map(|rate| hours * rate.get()) })
    }
}

impl Budget {
    pub(super) fn new(median_hours: f64, spread: &Spread, settings: &Settings) -> Option<Self> {
        let money = settings.budget.map(|sum| sum.get());
        let hours =
            settings.budget_hours.map(|hours| hours.get()).or_else(|| Some(money? / settings.rate?.get()))?;
        Some(Self { hours, money, chance: spread.chance_under(hours / median_hours) })
    }
}
