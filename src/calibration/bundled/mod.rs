//! The calibration that is compiled in: public repositories, with the person-days that git recorded.

pub mod accuracy;
pub mod fits;
#[cfg(test)]
mod held_out;
mod peers;
#[cfg(test)]
mod tests;

use super::prediction::Term;
use super::view::Size;
use super::{
    Calibration, EffortUnit, Evidence, Mismatch, Origin, PastProject, Prediction, Question, Similar,
    SizeBasis, View,
};
use crate::Result;
use crate::measure::Project;
use crate::model::{Dataset, Learner};
use once_cell::sync::Lazy;

/// The hours in a day on which somebody commits, from projects whose authors logged their time.
pub const HOURS_PER_DAY: f64 = 4.5;
/// The hours in a day of a full-time team.
pub const FULL_TIME_HOURS_PER_DAY: f64 = 8.0;
/// The log deviation that turning person-days into hours adds.
pub const HOURS_DEVIATION: f64 = 0.3;
/// What it adds that a user counted the function points: backfired ones differ from counts by a log deviation
/// of 0.5, and effort rises with about the 0.8th power of size.
pub const POINTS_DEVIATION: f64 = 0.4;

/// The bundled calibration, as evidence.
#[derive(Debug, Clone, Copy)]
pub struct Bundled;

/// The projects.
pub fn calibration() -> &'static Calibration {
    static BUNDLED: Lazy<Calibration> = Lazy::new(|| {
        serde_json::from_str(include_str!("../../../calibration/effort/projects.json"))
            .expect("a test reads this file")
    });
    &BUNDLED
}

/// The projects that `view` learns from.
pub fn projects(view: View) -> Vec<&'static PastProject> {
    calibration().projects.iter().filter(|project| view.includes(project)).collect()
}

/// The same, as its models see them.
pub fn dataset(view: View) -> Dataset {
    view.dataset(&projects(view))
}

/// The answer of `learner` in person-days, with a wider range where `project` lies outside the calibration.
pub fn predict(view: View, learner: Learner, project: &Project) -> Result<Prediction> {
    if view.is_blind() {
        return Err(Mismatch::NothingKnown.into());
    }
    let (fit, terms) = (fits::get(view, learner), view.all_inputs().map(Term::input).collect::<Vec<_>>());
    let spreads = &fit.errors.spreads;
    let mut prediction =
        Prediction::new(fit.model(), &view.row(project), &terms, EffortUnit::PersonDays, spreads.usual);
    prediction.spread = spreads.at(prediction.effort());
    prediction.measures = Some(fit.errors.measures);
    peers::extrapolate(view, project, &mut prediction);
    Ok(prediction)
}

impl Evidence for Bundled {
    fn origin(&self) -> Origin {
        let projects = peers::answering(Question::EffortToDate).filter(|peer| peer.latest).count();
        Origin { file: None, projects, size: SizeBasis::Measured, unit: EffortUnit::PersonDays }
    }

    fn calibration(&self) -> &Calibration {
        calibration()
    }

    fn learners(&self, project: &Project, question: Question, thorough: bool) -> Vec<Learner> {
        let view = View::new(project, question);
        let shown =
            |learner: &Learner| fits::READY.contains(learner) || thorough && fits::is_stored(view, *learner);
        Learner::ALL.into_iter().filter(shown).collect()
    }

    fn predict(&self, project: &Project, question: Question, learner: Learner) -> Result<Prediction> {
        if let Some(name) = project.attributes.keys().next() {
            return Err(Mismatch::NoColumns(name.clone()).into());
        }
        let view = View::new(project, question);
        let mut prediction = predict(view, learner, project)?;
        if view.size == Size::Points && project.code.is_none() {
            prediction.spread = prediction.spread.widened(POINTS_DEVIATION);
        }
        Ok(prediction)
    }

    fn similar(&self, project: &Project, question: Question, count: usize) -> Vec<Similar> {
        peers::similar(View::new(project, question), project, count)
    }
}
