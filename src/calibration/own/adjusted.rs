//! The bundled model, moved toward the user's projects.

use super::columns::Row;
use super::comparison::{Comparison, Overlap};
use super::shift::{Prior, Shift};
use super::trained::{NOISE, Student};
use super::{FEW_PROJECTS, Own};
use crate::Result;
use crate::calibration::bundled::{self, HOURS_DEVIATION, HOURS_PER_DAY, fits};
use crate::calibration::{Aspect, EffortUnit, Prediction, SizeBasis, View};
use crate::evaluate::{FEWEST_PROJECTS, Measures, Plan, Spread, out_of_fold_with};
use crate::model::{Dataset, Feature, Learner};
use crate::progress::Silent;
use crate::table::Meaning;

/// The bundled model's error is partly an organisation's level and partly noise around it. Each is taken to
/// be this share of it, which leaves a little room for a team unlike any in the bundle.
const SHARE_OF_ERROR: f64 = 0.8;
/// The further log deviation of the level where the user counts size. The public timesheet datasets take from
/// about 0.7 to 11 times the bundled model's hours for the sizes that they state.
const COUNTING_DEVIATION: f64 = 1.2;

#[derive(Debug)]
pub struct Adjusted {
    /// The bundled estimate and then the known columns, for the projects that the bundled model can be asked about.
    pub data: Dataset,
    pub shift: Shift,
    prior: Prior,
}

/// An adjusted model, with its out-of-fold errors.
#[derive(Debug)]
pub struct Tested {
    pub model: Adjusted,
    /// For each row of the model's data.
    pub predicted: Vec<f64>,
    pub measures: Option<Measures>,
    /// `None` with few projects, where the regression's own range is better.
    spread: Option<Spread>,
    student: Student,
}

impl Adjusted {
    /// What is known must be comparable with the bundled calibration.
    pub fn fit(own: &Own, comparison: &Comparison) -> Self {
        let overlap = &comparison.overlap;
        let column = |&at: &usize| match &own.columns.inputs[at] {
            input if input.meaning == Some(Meaning::TeamSize) => Feature::size(&input.name),
            input => input.feature(),
        };
        let features =
            [Feature::size("bundled")].into_iter().chain(overlap.columns.iter().map(column)).collect();
        let mut data = Dataset { features, ..Dataset::default() };
        for (row, &at) in comparison.projects.iter().enumerate() {
            let past = &own.rows[at];
            let project = overlap.project(own, past);
            let view = overlap.view.shared_with(View::new(&project, overlap.view.question));
            if !view.is_blind() {
                let days = fits::get(view, Learner::Ensemble).model().predict(&view.row(&project));
                data.rows.push([days * day(own)].into_iter().chain(overlap.values(past)).collect());
                data.effort.push(comparison.data.effort[row]);
                data.groups.push(comparison.data.groups[row]);
            }
        }
        let prior = prior(own, overlap);
        Self { shift: Shift::fit(&data, prior), data, prior }
    }

    pub fn tested(self, independent: usize) -> Tested {
        let (folds, _) = Plan::default().folds(&self.data);
        let predicted = out_of_fold_with(&self.data, &folds, &Silent, |train| {
            let shift = Shift::fit(train, self.prior);
            move |row| shift.predict(row)
        });
        Tested {
            measures: (independent >= FEWEST_PROJECTS).then(|| Measures::of(&self.data.effort, &predicted)),
            spread: Spread::of(&self.data.effort, &predicted).filter(|_| independent > FEW_PROJECTS),
            student: Student::new(self.shift.posterior.freedom),
            predicted,
            model: self,
        }
    }
}

impl Tested {
    pub fn predict(&self, own: &Own, overlap: &Overlap, new: &Row) -> Result<Prediction> {
        let Adjusted { shift, data, .. } = &self.model;
        let mut prediction = bundled::predict(overlap.view, Learner::Ensemble, &overlap.project(own, new))?;
        prediction.baseline *= day(own);
        if !overlap.ai {
            // The past projects do not record it, so it is the same for all of them and explains nothing.
            let unused = prediction.factors.extract_if(.., |factor| factor.aspect == Some(Aspect::Ai));
            prediction.baseline *= unused.map(|factor| factor.multiplier).product::<f64>();
        }
        let row: Vec<_> = [prediction.effort()].into_iter().chain(overlap.values(new)).collect();
        let multipliers = shift.multipliers(&row);
        prediction.multiply("your projects' level", multipliers[0]);
        for (feature, multiplier) in data.features.iter().zip(multipliers).skip(1) {
            prediction.multiply(&feature.name, multiplier);
        }
        Ok(Prediction {
            unit: own.calibration.unit,
            spread: self.spread.unwrap_or_else(|| self.student.spread(shift.doubt(&row))),
            measures: self.measures,
            caveats: Vec::new(),
            ..prediction
        })
    }
}

/// One of the bundled model's person-days in the calibration's unit. Hours from a timesheet must not move
/// with the day that a report is asked to use, so this is the measured one.
fn day(own: &Own) -> f64 {
    HOURS_PER_DAY / own.calibration.unit.hours(HOURS_PER_DAY)
}

/// The level also takes up the doubt in the hours of a day, and in how the user counts size.
fn prior(own: &Own, overlap: &Overlap) -> Prior {
    let error =
        SHARE_OF_ERROR * fits::get(overlap.view, Learner::Ensemble).errors.spreads.usual.log_deviation();
    let hours = if own.calibration.unit == EffortUnit::Hours { HOURS_DEVIATION } else { 0.0 };
    let size = if overlap.basis.is_some_and(|basis| basis != SizeBasis::Measured) {
        COUNTING_DEVIATION
    } else {
        0.0
    };
    let noise = error.hypot(hours * SHARE_OF_ERROR);
    Prior {
        level: error.hypot(hours).hypot(size),
        noise: if overlap.basis.is_some() { noise.min(NOISE) } else { noise },
    }
}
