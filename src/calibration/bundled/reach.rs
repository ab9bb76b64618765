//! Where the bundled calibration's evidence ends.

use super::peers;
use crate::calibration::inputs::months;
use crate::calibration::view::Size;
use crate::calibration::{Facts, Question, View};
use crate::model::stats::extent;
use once_cell::sync::OnceCell;

/// About 5% past the last project is as well known as that project itself.
const MARGIN: f64 = 0.05;

/// An input outside what the calibration has seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Excess {
    /// What it is.
    pub name: &'static str,
    /// Its value.
    pub value: f64,
    /// The nearest value in the calibration.
    pub limit: f64,
}

impl Excess {
    /// The log deviation to add: the exponents are known to about this much for each factor of e.
    pub fn deviation(&self) -> f64 {
        0.25 * (self.value / self.limit).ln().abs()
    }
}

type Quantity = (&'static str, fn(View) -> bool, fn(&Facts) -> Option<f64>);

const QUANTITIES: [Quantity; 4] = [
    ("function points", |view| view.size > Size::Unknown, Facts::points),
    ("contributors", |view| view.contributors, |facts| facts.contributors),
    ("months of age", |view| view.age, months),
    (
        "function points per contributor and month",
        |view| view.size > Size::Unknown && view.contributors && view.age,
        |facts| Some(facts.points()? / (facts.contributors? * months(facts)?)),
    ),
];

/// The inputs of `view` for which `facts` lie outside every project that it learns from.
pub fn excess(view: View, facts: &Facts) -> Vec<Excess> {
    let outside = |((name, is_used, value), &(least, most)): (&Quantity, &(f64, f64))| {
        let value = value(facts).filter(|_| is_used(view))?;
        let limit = value.clamp(least, most);
        ((value / limit).ln().abs() > MARGIN).then_some(Excess { name, value, limit })
    };
    QUANTITIES.iter().zip(extents(view.question)).filter_map(outside).collect()
}

/// The least and the most of each quantity, among the projects that `question` learns from.
fn extents(question: Question) -> &'static [(f64, f64); 4] {
    static EXTENTS: [OnceCell<[(f64, f64); 4]>; 3] = [const { OnceCell::new() }; 3];
    let seen = |(.., value): Quantity| {
        extent(&peers::of(question).filter_map(|peer| value(&peer.facts())).collect::<Vec<_>>())
    };
    EXTENTS[question as usize].get_or_init(|| QUANTITIES.map(seen))
}
