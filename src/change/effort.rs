//! A change as the few numbers that its effort is fitted to, and the hours that they give.

use super::Status;
use super::charges::{Act, Charge};
use super::files::File;
use crate::evaluate::Spread;
use crate::quantity::Forecast;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// The least that hours grow with size: ten times the code is 2.6 times the hours. The logs alone would have
/// small changes flatter still, since few people log less than a quarter of an hour.
const LEAST_EXPONENT: f64 = 0.42;
/// What a chore weighs beside a written line. It is set, not fitted, so that tidying up after a move is nearly free.
const CHORE_WEIGHT: f64 = 0.02;

/// How much of each sort of work a change holds. Each array has code, tests, prose and configuration.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Work {
    /// Logical lines added or modified.
    pub written: [u64; 4],
    /// Logical lines deleted from files that stay.
    pub deleted: [u64; 4],
    /// Mechanical lines, and files that were deleted or left production.
    pub chores: u64,
    /// The files in which code other than tests was written or deleted.
    pub files: u64,
}

impl Work {
    /// Whether it is more than chores.
    pub fn has_writing(&self) -> bool {
        self.written != [0; 4] || self.deleted != [0; 4]
    }

    pub fn add_file(&mut self, file: &File, charges: &[Charge]) {
        let code = |work: &Self| work.written[0] + work.deleted[0];
        let before = code(self);
        charges.iter().filter(|charge| charge.is_sized).for_each(|charge| *self = self.with(charge));
        self.files += u64::from(code(self) > before);
        let is_deleted =
            file.entry.status == Status::Deleted && charges.iter().any(|charge| charge.act == Act::Deleted);
        self.chores +=
            u64::from(file.writing.is_ok() && (is_deleted || file.entry.left_production.is_some()));
    }

    /// This and a charge that adds to the size.
    pub fn with(mut self, charge: &Charge) -> Self {
        match charge.act {
            _ if charge.is_mechanical => self.chores += 1,
            Act::Deleted => self.deleted[charge.writing as usize] += 1,
            _ => self.written[charge.writing as usize] += 1,
        }
        self
    }
}

/// The median hours of a change: a power of its weighted lines, steeper past a bend, times a power of its files.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// What a line of a test weighs beside one of production code.
    pub test_weight: f64,
    /// What a sentence of docs or a line of configuration weighs. Few logs hold docs, so the two share a weight.
    pub text_weight: f64,
    /// What a deleted line weighs beside a written one.
    pub deleted_weight: f64,
    /// The hours of one line.
    pub first_line_hours: f64,
    /// The weighted lines past which hours grow faster.
    pub bend: f64,
    /// What the exponent gains there.
    pub steepening: f64,
    /// The exponent of the number of files.
    pub files_exponent: f64,
}

/// The curve, and how far logged hours lie from it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// The median.
    pub curve: Curve,
    /// The errors on projects that were left out of the fit.
    pub spread: Spread,
    /// The hours added to the mean of each change, so that sums match the effort recorded in git. That also holds
    /// reviews and merging, which a small change needs as a large one does.
    pub overhead_hours: f64,
}

impl Model {
    /// The one fitted to the bundled work logs.
    pub fn bundled() -> Result<Self> {
        serde_json::from_str(include_str!("../../calibration/change/model.json"))
            .map_err(|cause| Error::file("calibration/change/model.json".as_ref(), cause))
    }

    /// The hours of `work`, with their range.
    pub fn hours(&self, work: &Work) -> Forecast {
        let logged = self.spread.forecast(self.curve.hours(work));
        let overhead = if work.has_writing() { self.overhead_hours } else { 0.0 };
        Forecast { mean: logged.mean + overhead, ..logged }
    }
}

impl Curve {
    /// The lines of `work`, each at its weight.
    pub fn size(&self, work: &Work) -> f64 {
        let [code, tests, prose, configuration] = std::array::from_fn(|writing| {
            work.written[writing] as f64 + self.deleted_weight * work.deleted[writing] as f64
        });
        code + self.test_weight * tests
            + self.text_weight * (prose + configuration)
            + CHORE_WEIGHT * work.chores as f64
    }

    /// The median hours of `work`.
    pub fn hours(&self, work: &Work) -> f64 {
        // Any real edit is at least a line's worth. Chores alone fall straight to nothing.
        let size = if work.has_writing() { self.size(work).max(1.0) } else { self.size(work) };
        let [past_bend, files] = self.inputs(work);
        self.first_line_hours
            * size.powf(LEAST_EXPONENT).min(size)
            * (self.steepening * past_bend + self.files_exponent * files).exp()
    }

    /// What the exponents apply to: the size past the bend, and the files.
    pub fn inputs(&self, work: &Work) -> [f64; 2] {
        [self.size(work) / self.bend, work.files as f64].map(|ratio| ratio.max(1.0).ln())
    }
}
