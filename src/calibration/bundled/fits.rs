//! The bundled calibration's models, trained ahead of time: a line of JSON for each view and learner.

use super::dataset;
use crate::cache;
use crate::calibration::View;
use crate::calibration::memo::Memo;
use crate::evaluate::{Measures, Plan, Spread, Spreads, out_of_fold};
use crate::model::{Dataset, Learner, Model};
use crate::progress::Silent;
use once_cell::race::OnceBox;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The stored lines.
pub const STORED: &str = include_str!("../../../calibration/effort/fits.jsonl");

/// The learners whose models are small enough to store, and so answer in every estimate.
pub const READY: [Learner; 6] =
    [Learner::Ensemble, Learner::Pop1, Learner::Cart, Learner::Stepwise, Learner::PowerLaw, Learner::Median];

/// The log deviation of a guess, for data too small to have any out-of-fold error: a factor of 3.6 at 80%.
const UNTESTED_DEVIATION: f64 = 1.0;

/// One learner on one view.
#[derive(Debug, Serialize, Deserialize)]
pub struct Fit {
    view: View,
    learner: Learner,
    /// How it did out of fold.
    pub errors: Errors,
    /// `None` for the learners that keep every project.
    model: Option<Model>,
    /// Training runs on the thread pool, so no lock may be held meanwhile.
    #[serde(skip)]
    trained_late: OnceBox<Model>,
}

/// How a learner did on projects that it had not seen.
#[derive(Debug, Serialize, Deserialize)]
pub struct Errors {
    /// Their distribution.
    pub spreads: Spreads,
    /// Their measures.
    pub measures: Measures,
}

impl Fit {
    /// Cross-validates and trains `learner` on `data`, which is the view's dataset.
    pub fn train(view: View, learner: Learner, data: &Dataset) -> Self {
        let predicted = out_of_fold(learner, data, &Plan::default().folds(data).0, &Silent);
        let spreads = Spreads::of(&data.effort, &predicted)
            .unwrap_or_else(|| Spread::log_normal(UNTESTED_DEVIATION).into());
        let errors = Errors { spreads, measures: Measures::of(&data.effort, &predicted) };
        let model = READY.contains(&learner).then(|| learner.fit(data));
        Self { view, learner, errors, model, trained_late: OnceBox::new() }
    }

    /// The stored model, or else one that is trained now and cached.
    pub fn model(&self) -> &Model {
        let train =
            || cache::made("models", &(self.view, self.learner), || self.learner.fit(&dataset(self.view)));
        self.model.as_ref().unwrap_or_else(|| self.trained_late.get_or_init(|| train().into()))
    }
}

/// Whether the errors of `learner` on `view` are stored. The slow learners' are, for the two commonest views.
pub fn is_stored(view: View, learner: Learner) -> bool {
    READY.contains(&learner) || [View::FULL, View::CODE_ALONE].contains(&view)
}

/// The stored fit, or else one that is made now and cached.
pub fn get(view: View, learner: Learner) -> Arc<Fit> {
    static READ: Memo<(View, Learner), Fit> = Memo::new();
    let train = || cache::made("fits", &(view, learner), || Fit::train(view, learner, &dataset(view)));
    READ.get((view, learner), || stored(view, learner).unwrap_or_else(train))
}

/// Parses only the line that is wanted.
fn stored(view: View, learner: Learner) -> Option<Fit> {
    let start = format!("{{\"view\":{},\"learner\":\"{learner}\"", serde_json::to_string(&view).ok()?);
    let at = memchr::memmem::find(STORED.as_bytes(), start.as_bytes())?;
    serde_json::from_str(STORED[at..].lines().next()?).ok()
}
