//! A user's own past projects, as evidence.
//!
//! A new project is first cut down to what it and the past ones both record. A few projects then adjust the bundled
//! model, and more train one of their own; [`Own::choose`] settles which when the calibration is made.

mod adjusted;
mod build;
mod choice;
mod columns;
mod comparison;
#[cfg(test)]
mod learning_curve;
mod shift;
mod trained;

pub use build::{Built, Past, from_table};
pub use choice::Choice;

use super::bundled::FULL_TIME_HOURS_PER_DAY;
use super::inputs::points;
use super::memo::Memo;
use super::view::Size;
use super::{
    Calibration, Caveat, EffortUnit, Evidence, Method, Origin, Prediction, Question, Similar, SizeBasis, View,
};
use crate::backfire::Ratios;
use crate::evaluate::FEWEST_PROJECTS;
use crate::measure::Project;
use crate::model::{Dataset, Learner, most_similar};
use crate::table::Input;
use crate::{Error, Result};
use adjusted::{Adjusted, Tested};
use columns::{Columns, Row};
use comparison::{Comparison, Overlap};
use std::sync::Arc;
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
    calibration: Calibration,
    columns: Columns,
    /// One for each project.
    rows: Vec<Row>,
    /// What at least half of the projects record.
    usual: View,
    /// The share of them whose size was counted in each way.
    counted_in: [(SizeBasis, f64); 4],
    comparisons: Memo<Overlap, Comparison>,
}

/// Every project of a calibration, in its order, with all that they record: what `evaluate` takes.
pub fn dataset(calibration: &Calibration) -> Dataset {
    let own = Own::unchecked(calibration.clone(), "", None);
    Comparison::new(&own, Overlap::everything(&own), (0..own.rows.len()).collect()).data
}

impl Own {
    /// `name` is its file. `ratios` are the user's own, which turn code into function points as the user counts them.
    pub fn new(calibration: Calibration, name: &str, ratios: Option<Ratios>) -> Result<Self> {
        let features = calibration.columns.iter().map(Input::feature).collect();
        let outline =
            Dataset { features, rows: vec![Vec::new(); calibration.projects.len()], ..Dataset::default() };
        match calibration.fault().or_else(|| Some(outline.check_limits().err()?.to_string())) {
            Some(fault) => Err(Error::file(name.as_ref(), fault)),
            None => Ok(Self::unchecked(calibration, name, ratios)),
        }
    }

    fn unchecked(calibration: Calibration, name: &str, ratios: Option<Ratios>) -> Self {
        let columns = Columns::new(calibration.columns.clone(), ratios);
        let rows: Vec<_> =
            calibration.projects.iter().map(|past| columns.row(&past.facts, &past.values)).collect();
        let share = |has: &dyn Fn(&Row) -> bool| {
            rows.iter().filter(|row| has(row)).count() as f64 / rows.len() as f64
        };
        let is_usual = |has: fn(&Project) -> bool| share(&|row| has(&row.project)) >= 0.5;
        let usual = View {
            size: if is_usual(|it| it.code.is_some()) { Size::Code } else { Size::Points },
            contributors: is_usual(|it| it.team.contributors.value.is_some()),
            age: is_usual(|it| it.team.age_years.value.is_some()),
            ai: is_usual(|it| it.team.ai_assistance.value.is_some()),
            ..View::FULL
        };
        let counted_in = SizeBasis::ALL.map(|basis| {
            (basis, share(&|row| columns.size_of(row, basis).is_some_and(|(_, way)| way == basis)))
        });
        Self {
            name: name.to_owned(),
            calibration,
            columns,
            rows,
            usual,
            counted_in,
            comparisons: Memo::new(),
        }
    }

    /// The row of `project`, and the past projects as they compare with it.
    fn meet(&self, project: &Project, question: Question) -> Result<(Row, Arc<Comparison>)> {
        let row = self.columns.place(project)?;
        let comparison = self.compare(&Overlap::with(self, &row, question)?)?;
        Ok((row, comparison))
    }

    fn compare(&self, overlap: &Overlap) -> Result<Arc<Comparison>> {
        self.comparisons.try_get(overlap.clone(), || Comparison::answering(self, overlap))
    }

    fn adjusted<'a>(&self, comparison: &'a Comparison) -> &'a Tested {
        comparison
            .adjusted
            .get_or_init(|| Adjusted::fit(self, comparison).tested(comparison.independent()).into())
    }
}

impl Evidence for Own {
    fn origin(&self) -> Origin {
        let Calibration { ref projects, size, unit, .. } = self.calibration;
        let projects = projects.iter().filter(|project| project.is_latest()).count();
        Origin { file: Some(self.name.clone()), projects, size, unit }
    }

    fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    fn default_learner(&self) -> Learner {
        match self.calibration.method {
            Some(Method::Trained(learner)) => learner,
            Some(Method::Adjusted) | None => Learner::Ensemble,
        }
    }

    fn learners(&self, project: &Project, question: Question, thorough: bool) -> Vec<Learner> {
        match self.meet(project, question).is_ok_and(|(_, it)| it.independent() >= FEWEST_PROJECTS) {
            true if thorough => Learner::ALL.to_vec(),
            true => QUICK.to_vec(),
            false => Vec::new(),
        }
    }

    fn predict(&self, project: &Project, question: Question, learner: Learner) -> Result<Prediction> {
        let (row, comparison) = self.meet(project, question)?;
        let (overlap, method) = (&comparison.overlap, self.calibration.method);
        let adjusts = method.map_or(comparison.independent() <= FEW_PROJECTS, |it| it == Method::Adjusted);
        // The adjusted bundled model is an ensemble.
        let mut prediction = if adjusts && learner == Learner::Ensemble && overlap.is_comparable() {
            self.adjusted(&comparison).predict(self, overlap, &row)?
        } else {
            Trained::fit(&comparison, learner).predict(
                &comparison.encode(self, &row),
                &comparison.terms,
                self.calibration.unit,
            )
        };
        prediction.rated = overlap.columns.iter().filter_map(|&at| self.columns.driver(at)).collect();
        comparison.add_caveats(self, &row, project.team, &mut prediction);
        Ok(prediction)
    }

    fn similar(&self, project: &Project, question: Question, count: usize) -> Vec<Similar> {
        let Ok((row, comparison)) = self.meet(project, question) else { return Vec::new() };
        let root = project.recorded().map(|history| &history.root);
        // One more is sought, as the project itself may be among them.
        let found = most_similar(&comparison.data, &comparison.encode(self, &row), count + 1);
        let describe = |at: usize| {
            let past = &self.calibration.projects[at];
            past.snapshot.as_ref().is_none_or(|snapshot| Some(&snapshot.root) != root).then(|| Similar {
                function_points: points(&self.rows[at].project),
                ..Similar::new(&past.name, &past.facts, past.effort, self.calibration.unit)
            })
        };
        found
            .iter()
            .filter_map(|neighbour| describe(comparison.projects[neighbour.row]))
            .take(count)
            .collect()
    }

    fn level(&self) -> Result<(f64, Option<Caveat>)> {
        let overlap = Overlap::everything(self).without_columns();
        let level = if overlap.is_comparable() {
            Adjusted::fit(self, &*self.compare(&overlap)?).shift.level()
        } else {
            1.0
        };
        let caveat = match overlap.basis.filter(|_| overlap.is_comparable()) {
            None => Some(Caveat::NoLevel),
            Some(SizeBasis::Measured) => None,
            Some(past) => Some(Caveat::LevelByOtherSize { past }),
        };
        Ok((level, caveat))
    }

    /// Timesheets are in full days.
    fn hours_per_day(&self) -> Option<f64> {
        let Calibration { hours_per_day, unit, .. } = self.calibration;
        hours_per_day.or((unit == EffortUnit::Hours).then_some(FULL_TIME_HOURS_PER_DAY))
    }

    fn columns(&self) -> &[Input] {
        &self.columns.inputs
    }
}
