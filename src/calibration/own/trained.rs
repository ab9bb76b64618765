//! A learner trained on the user's projects alone.

use super::frame::Frame;
use super::range::{self, NOISE};
use crate::cache;
use crate::calibration::trained::out_of_fold;
use crate::calibration::{EffortUnit, Prediction};
use crate::evaluate::{FEWEST_PROJECTS, Measures, Spread};
use crate::model::{Learner, Model};
use crate::progress::Silent;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

/// A fit to fewer rows and columns than this, multiplied, is made sooner than it is read from the disk.
const WORTH_CACHING: usize = 50;

#[derive(Debug, Serialize, Deserialize)]
pub struct Trained {
    model: Model,
    spread: Spread,
    pub measures: Option<Measures>,
}

impl Trained {
    /// The cached fit, or else a new one.
    pub fn fit(frame: &Frame, learner: Learner) -> Self {
        let data = &frame.data;
        if data.len() * data.features.len() < WORTH_CACHING {
            return Self::afresh(frame, learner);
        }
        let make = || Ok::<_, Infallible>(Self::afresh(frame, learner));
        let Ok(trained) = cache::Entry::new("own-fits", &(learner, data)).or_make(make);
        trained
    }

    fn afresh(frame: &Frame, learner: Learner) -> Self {
        let (data, independent) = (&frame.data, frame.independent());
        let (model, predicted) = rayon::join(|| learner.fit(data), || out_of_fold(learner, data, &Silent));
        // Only these two scale a handful of projects to another size. The rest repeat efforts that they saw.
        let scales = data.main_size().is_some() && matches!(learner, Learner::Ensemble | Learner::PowerLaw);
        let expected = if scales { NOISE } else { 2.0 * NOISE };
        Self {
            model,
            spread: range::from_errors(&data.effort, &predicted, independent, expected),
            measures: (independent >= FEWEST_PROJECTS).then(|| Measures::of(&data.effort, &predicted)),
        }
    }

    pub fn predict(&self, frame: &Frame, row: &[f64], unit: EffortUnit) -> Prediction {
        Prediction { measures: self.measures, ..Prediction::of(&self.model, row, frame, unit, self.spread) }
    }
}
