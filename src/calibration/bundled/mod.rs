//! The calibration that is compiled in: public repositories, with the person-days that git recorded.

pub mod fits;
mod reach;

pub use reach::{Excess, excess};

use super::prediction::Vocabulary;
use super::{Calibration, EffortUnit, Facts, Prediction, Project, Similar, View};
use crate::model::{Dataset, Learner, most_similar};
use once_cell::sync::Lazy;

/// The hours in a day on which somebody commits, from projects whose authors logged their time.
pub const HOURS_PER_DAY: f64 = 4.5;
/// The hours in a day of a full-time team.
pub const FULL_TIME_HOURS_PER_DAY: f64 = 8.0;
/// The log deviation that turning person-days into hours adds.
pub const HOURS_DEVIATION: f64 = 0.4;

/// The projects.
pub fn calibration() -> &'static Calibration {
    static BUNDLED: Lazy<Calibration> = Lazy::new(|| {
        serde_json::from_str(include_str!("../../../calibration/effort/projects.json")).expect("a test reads this file")
    });
    &BUNDLED
}

/// The projects that `view` learns from.
pub fn projects(view: View) -> Vec<&'static Project> {
    calibration().projects.iter().filter(|project| view.includes(project)).collect()
}

/// The same, as its models see them.
pub fn dataset(view: View) -> Dataset {
    view.dataset(&projects(view))
}

/// The answer of `learner`, in person-days. `view` must not be blind.
pub fn predict(view: View, learner: Learner, facts: &Facts) -> Prediction {
    let fit = fits::get(view, learner);
    let prediction = Prediction::of(&fit.model(), &view.row(facts), &view, EffortUnit::PersonDays, fit.errors.spread);
    Prediction { measures: Some(fit.errors.measures), ..prediction }
}

/// The `count` projects most like `facts`, of different owners, less those that `skip` names.
pub fn similar(view: View, facts: &Facts, count: usize, skip: impl Fn(&Project) -> bool) -> Vec<Similar> {
    let mut projects = projects(view);
    projects.retain(|project| !skip(project));
    let found = most_similar(&view.dataset(&projects), &view.row(facts), count);
    found.iter().map(|neighbour| Similar::of(projects[neighbour.row], EffortUnit::PersonDays)).collect()
}

impl Vocabulary for View {
    fn aspect(&self, feature: usize) -> String {
        self.inputs().nth(feature).map_or("", |input| input.aspect).to_owned()
    }

    fn plain(&self, feature: usize, value: f64) -> (String, f64) {
        self.inputs().nth(feature).map_or((String::new(), value), |input| (input.name.to_owned(), input.decode(value)))
    }
}
