//! The bundled calibration's models, trained ahead of time: a line of JSON for each view and learner.

use super::dataset;
use crate::cache;
use crate::calibration::trained::Errors;
use crate::calibration::{Project, View};
use crate::model::{Dataset, Learner, Model};
use crate::progress::{Progress, Silent};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The stored lines.
pub const STORED: &str = include_str!("../../../calibration/effort/fits.jsonl");

/// The learners whose models are small enough to store, and so answer in every estimate.
pub const READY: [Learner; 6] =
    [Learner::Ensemble, Learner::Pop1, Learner::Cart, Learner::Stepwise, Learner::PowerLaw, Learner::Median];

/// One learner on one view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fit {
    view: View,
    learner: Learner,
    /// How it did out of fold.
    pub errors: Errors,
    /// `None` for the learners that keep every project.
    model: Option<Model>,
    #[serde(skip)]
    trained_late: OnceLock<Model>,
}

impl Fit {
    /// Cross-validates and trains `learner` on `data`, which is the view's dataset.
    pub fn train(view: View, learner: Learner, data: &Dataset) -> Self {
        let model = READY.contains(&learner).then(|| learner.fit(data));
        Self {
            view,
            learner,
            errors: Errors::of(learner, data, &Silent),
            model,
            trained_late: OnceLock::new(),
        }
    }

    /// The stored model, or else one that is trained now and cached.
    pub fn model(&self) -> Cow<'_, Model> {
        if let Some(model) = self.model.as_ref().or(self.trained_late.get()) {
            return Cow::Borrowed(model);
        }
        // Training runs on the thread pool, so no lock may be held meanwhile.
        let train = || Ok::<_, Infallible>(self.learner.fit(&dataset(self.view)));
        let Ok(model) = cache::Entry::new("models", &(self.view, self.learner)).or_make(train);
        Cow::Borrowed(self.trained_late.get_or_init(|| model))
    }
}

/// Whether the errors of `learner` on `view` are stored. The slow learners' are, for the two commonest views.
pub fn is_stored(view: View, learner: Learner) -> bool {
    READY.contains(&learner) || [View::FULL, View::CODE_ALONE].contains(&view)
}

/// The stored fit, or else one that is made now and cached.
pub fn get(view: View, learner: Learner) -> Arc<Fit> {
    static READ: Mutex<BTreeMap<(View, Learner), Arc<Fit>>> = Mutex::new(BTreeMap::new());
    let read = || READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(fit) = read().get(&(view, learner)) {
        return fit.clone();
    }
    let fit = stored(view, learner).unwrap_or_else(|| {
        let train = || Ok::<_, Infallible>(Fit::train(view, learner, &dataset(view)));
        let Ok(fit) = cache::Entry::new("fits", &(view, learner)).or_make(train);
        fit
    });
    read().entry((view, learner)).or_insert(Arc::new(fit)).clone()
}

/// Parses only the line that is wanted.
fn stored(view: View, learner: Learner) -> Option<Fit> {
    let start = format!("{{\"view\":{},\"learner\":\"{learner}\"", serde_json::to_string(&view).ok()?);
    let at = memchr::memmem::find(STORED.as_bytes(), start.as_bytes())?;
    serde_json::from_str(STORED[at..].lines().next()?).ok()
}

/// The lines to store for `projects`.
pub fn train_all(projects: &[Project], progress: &dyn Progress) -> serde_json::Result<String> {
    let pairs = View::all().into_iter().flat_map(|view| Learner::ALL.map(|learner| (view, learner)));
    let wanted: Vec<_> = pairs.filter(|&(view, learner)| is_stored(view, learner)).collect();
    progress.start("Training", wanted.len() as u64);
    let line = |&(view, learner): &(View, Learner)| {
        let included: Vec<_> = projects.iter().filter(|project| view.includes(project)).collect();
        let fit = Fit::train(view, learner, &view.dataset(&included));
        progress.advance(1);
        Ok(serde_json::to_string(&fit)? + "\n")
    };
    wanted.par_iter().map(line).collect()
}
