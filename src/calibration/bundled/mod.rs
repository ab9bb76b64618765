//! The calibration that is compiled in: public repositories, with the person-days that git recorded.

pub mod accuracy;
pub mod fits;
pub mod peers;
mod reach;

use super::prediction::Vocabulary;
use super::view::Size;
use super::{
    Calibration, Case, Caveat, EffortUnit, Evidence, Facts, InputValue, Origin, Prediction, Project,
    Question, Similar, SizeBasis, View,
};
use crate::model::{Dataset, Learner};
use crate::progress::Progress;
use crate::{Error, Result, files};
use once_cell::sync::Lazy;
use std::path::Path;

/// The hours in a day on which somebody commits, from projects whose authors logged their time.
pub const HOURS_PER_DAY: f64 = 4.5;
/// The hours in a day of a full-time team.
pub const FULL_TIME_HOURS_PER_DAY: f64 = 8.0;
/// The log deviation that turning person-days into hours adds.
pub const HOURS_DEVIATION: f64 = 0.3;
/// What it adds that a user counted the function points: backfired ones differ from counts by a log deviation
/// of 0.76, and effort rises with about the 0.8th power of size.
pub const POINTS_DEVIATION: f64 = 0.6;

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

/// Writes what is compiled in beside the measurements of `projects`: their fits and peers, into `folder`.
pub fn derive(projects: &[Project], folder: &Path, progress: &dyn Progress) -> Result<()> {
    for (name, lines) in
        [("fits.jsonl", fits::train_all(projects, progress)), ("peers.jsonl", peers::lines(projects))]
    {
        let path = folder.join(name);
        files::write_atomically(&path, lines.map_err(|cause| Error::file(&path, cause))?.as_bytes())?;
    }
    Ok(())
}

/// The projects that `view` learns from.
pub fn projects(view: View) -> Vec<&'static Project> {
    calibration().projects.iter().filter(|project| view.includes(project)).collect()
}

/// The same, as its models see them.
pub fn dataset(view: View) -> Dataset {
    view.dataset(&projects(view))
}

/// The answer of `learner` in person-days, with a wider range where `facts` lie outside the calibration.
pub fn predict(view: View, learner: Learner, facts: &Facts) -> Result<Prediction> {
    if view.is_blind() {
        return Err(Error::Invalid(
            "there is nothing to estimate from: give a size (--function-points or --lines), or --contributors".into(),
        ));
    }
    let fit = fits::get(view, learner);
    let mut prediction = Prediction::of(
        &fit.model(),
        &view.row(facts),
        &view,
        EffortUnit::PersonDays,
        fit.errors.spreads.usual,
    );
    prediction.spread = fit.errors.spreads.at(prediction.effort());
    prediction.measures = Some(fit.errors.measures);
    for excess in reach::excess(view, facts) {
        prediction.spread = prediction.spread.widened(excess.deviation());
        prediction.caveats.push(Caveat::Extrapolating {
            input: excess.name.into(),
            value: excess.value,
            limit: excess.limit,
        });
    }
    Ok(prediction)
}

impl Evidence for Bundled {
    fn origin(&self) -> Origin {
        let projects = peers::of(Question::EffortToDate).filter(|peer| peer.latest).count();
        Origin { file: None, projects, size: SizeBasis::Measured, unit: EffortUnit::PersonDays }
    }

    fn learners(&self, case: &Case<'_>, thorough: bool) -> Vec<Learner> {
        let view = View::of(&case.facts, case.question);
        let shown =
            |learner: &Learner| fits::READY.contains(learner) || thorough && fits::is_stored(view, *learner);
        Learner::ALL.into_iter().filter(shown).collect()
    }

    fn predict(&self, learner: Learner, case: &Case<'_>) -> Result<Prediction> {
        if let Some(name) = case.settings.attributes.keys().next() {
            return Err(Error::Invalid(format!(
                "the attribute `{name}` needs a calibration of your own that has that column"
            )));
        }
        let view = View::of(&case.facts, case.question);
        let mut prediction = predict(view, learner, &case.facts)?;
        if view.size == Size::Points && case.facts.code.is_none() {
            prediction.spread = prediction.spread.widened(POINTS_DEVIATION);
        }
        Ok(prediction)
    }

    fn similar(&self, case: &Case<'_>, count: usize) -> Vec<Similar> {
        peers::similar(View::of(&case.facts, case.question), &case.facts, case.root, count)
    }
}

impl Vocabulary for View {
    fn aspect(&self, feature: usize) -> String {
        self.all_inputs().nth(feature).map_or("", |input| input.aspect).to_owned()
    }

    fn input_value(&self, feature: usize, value: f64) -> Option<InputValue> {
        let (input, value) = self.plain(feature, value);
        Some(InputValue { input, value }).filter(|_| value.is_finite())
    }

    fn plain(&self, feature: usize, value: f64) -> (String, f64) {
        self.all_inputs()
            .nth(feature)
            .map_or((String::new(), value), |input| (input.name.to_owned(), input.decode(value)))
    }
}
