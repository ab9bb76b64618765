//! A user's own past projects, as evidence.
//!
//! A case is first cut down to what it and the projects both know. A few projects then adjust the bundled
//! model, and more train one of their own; [`Own::choose`] settles which when the calibration is made.

mod adjusted;
mod build;
mod caveats;
mod choice;
mod columns;
mod frame;
mod input;
mod known;
mod memo;
mod range;
mod shift;
mod subject;
mod table;
mod trained;

pub use build::Built;
pub use choice::{Candidate, Choice};
pub use input::Past;
pub use table::from_table;

use super::bundled::FULL_TIME_HOURS_PER_DAY;
use super::{
    Calibration, Case, Caveat, EffortUnit, Evidence, Method, Origin, Prediction, Project, Similar, SizeBasis,
};
use crate::backfire::Ratios;
use crate::evaluate::FEWEST_PROJECTS;
use crate::model::{Dataset, Learner, most_similar};
use crate::table::Input;
use crate::{Error, Result};
use adjusted::{Adjusted, Tested};
use columns::Columns;
use frame::Frame;
use known::Known;
use memo::Memo;
use std::sync::Arc;
use subject::Subject;
use trained::Trained;

/// Up to this many projects adjust the bundled model. More are enough to choose a model of their own.
pub const FEW_PROJECTS: usize = 20;
/// The largest value in a column, which keeps every square and product finite.
pub(super) const MOST_VALUE: f64 = 1e15;
/// The learners that are fitted in no time, and so answer in every estimate.
const QUICK: [Learner; 2] = [Learner::PowerLaw, Learner::Median];

/// A calibration that `calibrate effort` wrote, ready to be asked.
#[derive(Debug)]
pub struct Own {
    /// Its file, for messages.
    name: String,
    size: SizeBasis,
    unit: EffortUnit,
    hours_per_day: Option<f64>,
    method: Option<Method>,
    columns: Columns,
    projects: Vec<Project>,
    /// One for each project.
    subjects: Vec<Subject>,
    has_ratios: bool,
    frames: Memo<Known, Frame>,
    adjusted: Memo<Known, Tested>,
    trained: Memo<(Known, Learner), Trained>,
}

/// Every project of a calibration, in its order, with all that they record: what `evaluate` takes.
pub fn dataset(calibration: &Calibration) -> Dataset {
    let own = Own::of(calibration, "", None);
    Frame::of(&own, &Known::everything(&own), (0..own.projects.len()).collect()).data
}

impl Own {
    /// `name` is its file. `ratios` are the user's own, which turn code into function points as the user counts them.
    pub fn new(calibration: &Calibration, name: &str, ratios: Option<&Ratios>) -> Result<Self> {
        let features = calibration.columns.iter().map(Input::feature).collect();
        let outline =
            Dataset { features, rows: vec![Vec::new(); calibration.projects.len()], ..Dataset::default() };
        let fault = calibration.fault().or_else(|| Some(outline.check_limits().err()?.to_string()));
        fault.map_or_else(
            || Ok(Self::of(calibration, name, ratios)),
            |fault| Err(Error::file(name.as_ref(), fault)),
        )
    }

    fn of(calibration: &Calibration, name: &str, ratios: Option<&Ratios>) -> Self {
        let columns = Columns::new(calibration.columns.clone());
        let subject = |project| Subject::of_project(project, &columns, ratios);
        Self {
            name: name.to_owned(),
            size: calibration.size,
            unit: calibration.unit,
            hours_per_day: calibration.hours_per_day,
            method: calibration.method,
            projects: calibration.projects.clone(),
            subjects: calibration.projects.iter().map(subject).collect(),
            columns,
            has_ratios: ratios.is_some(),
            frames: Memo::default(),
            adjusted: Memo::default(),
            trained: Memo::default(),
        }
    }

    /// The case, and the projects as they compare with it.
    fn meet(&self, case: &Case<'_>) -> Result<(Subject, Arc<Frame>)> {
        let subject = Subject::of_case(case, &self.columns, self.has_ratios)?;
        let frame = self.frame(&Known::of(self, &subject, case.question)?)?;
        Ok((subject, frame))
    }

    /// Whether `learner` stands for the adjusted bundled model, which is an ensemble.
    fn adjusts(&self, learner: Learner, frame: &Frame) -> bool {
        let is_chosen =
            self.method.map_or(frame.independent() <= FEW_PROJECTS, |method| method == Method::Adjusted);
        is_chosen && learner == Learner::Ensemble && frame.known.is_comparable()
    }

    fn level_of(&self) -> Result<Option<f64>> {
        let known = Known::everything(self).without_columns();
        let level = || Ok(Adjusted::fit(self, &*self.frame(&known)?).shift.level());
        known.is_comparable().then(level).transpose()
    }

    fn frame(&self, known: &Known) -> Result<Arc<Frame>> {
        self.frames.try_get(known.clone(), || Frame::answering(self, known))
    }

    fn adjusted(&self, frame: &Frame) -> Arc<Tested> {
        let make = || Adjusted::fit(self, frame).tested(frame.independent());
        self.adjusted.get(frame.known.clone(), make)
    }

    fn trained(&self, frame: &Frame, learner: Learner) -> Arc<Trained> {
        self.trained.get((frame.known.clone(), learner), || Trained::fit(frame, learner))
    }
}

impl Evidence for Own {
    fn origin(&self) -> Origin {
        let projects = self.projects.iter().filter(|project| project.is_latest()).count();
        Origin { file: Some(self.name.clone()), projects, size: self.size, unit: self.unit }
    }

    fn default_learner(&self) -> Learner {
        match self.method {
            Some(Method::Trained(learner)) => learner,
            Some(Method::Adjusted) | None => Learner::Ensemble,
        }
    }

    fn learners(&self, case: &Case<'_>, thorough: bool) -> Vec<Learner> {
        match self.meet(case).is_ok_and(|(_, frame)| frame.independent() >= FEWEST_PROJECTS) {
            true if thorough => Learner::ALL.to_vec(),
            true => QUICK.to_vec(),
            false => Vec::new(),
        }
    }

    fn predict(&self, learner: Learner, case: &Case<'_>) -> Result<Prediction> {
        let (subject, frame) = self.meet(case)?;
        let mut prediction = match self.adjusts(learner, &frame) {
            true => self.adjusted(&frame).predict(self, &frame.known, &subject)?,
            false => self.trained(&frame, learner).predict(&frame, &frame.row(self, &subject), self.unit),
        };
        prediction.rated = frame.known.columns.iter().filter_map(|&at| self.columns.driver(at)).collect();
        caveats::add(&mut prediction, self, &frame, &subject, case.settings);
        Ok(prediction)
    }

    fn similar(&self, case: &Case<'_>, count: usize) -> Vec<Similar> {
        let Ok((subject, frame)) = self.meet(case) else { return Vec::new() };
        // One more is sought, as the case itself may be among them.
        let found = most_similar(&frame.data, &frame.row(self, &subject), count + 1);
        let others = found.iter().map(|neighbour| frame.projects[neighbour.row]).filter(|&at| {
            self.projects[at]
                .snapshot
                .as_ref()
                .is_none_or(|snapshot| Some(snapshot.root.as_str()) != case.root)
        });
        let describe = |at: usize| Similar {
            function_points: self.subjects[at].points(),
            ..Similar::of(
                &self.projects[at].name,
                &self.projects[at].facts,
                self.projects[at].effort,
                self.unit,
            )
        };
        others.take(count).map(describe).collect()
    }

    fn level(&self) -> Result<f64> {
        Ok(self.level_of()?.unwrap_or(1.0))
    }

    fn level_caveat(&self) -> Option<Caveat> {
        let known = Known::everything(self);
        match known.basis.filter(|_| known.is_comparable()) {
            None => Some(Caveat::NoLevel),
            Some(SizeBasis::Measured) => None,
            Some(past) => Some(Caveat::LevelByOtherSize { past }),
        }
    }

    /// Timesheets are in full days.
    fn hours_per_day(&self) -> Option<f64> {
        self.hours_per_day.or((self.unit == EffortUnit::Hours).then_some(FULL_TIME_HOURS_PER_DAY))
    }

    fn columns(&self) -> &[Input] {
        &self.columns.inputs
    }
}
