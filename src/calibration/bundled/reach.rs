//! Where the bundled calibration's evidence ends.

use super::calibration;
use crate::calibration::inputs::months;
use crate::calibration::view::Size;
use crate::calibration::{Facts, View};
use once_cell::sync::Lazy;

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
    static VALUES: Lazy<Vec<[Option<f64>; 4]>> = Lazy::new(|| {
        calibration()
            .projects
            .iter()
            .map(|project| QUANTITIES.map(|(.., value)| value(&project.facts)))
            .collect()
    });
    let outside = |(at, (name, is_used, value)): (usize, &Quantity)| {
        let value = value(facts).filter(|_| is_used(view))?;
        let rows = calibration().projects.iter().zip(&*VALUES).filter(|(project, _)| view.includes(project));
        let seen = rows.filter_map(|(_, values)| values[at]);
        let limit = value.max(seen.clone().reduce(f64::min)?).min(seen.reduce(f64::max)?);
        ((value / limit).ln().abs() > MARGIN).then_some(Excess { name, value, limit })
    };
    QUANTITIES.iter().enumerate().filter_map(outside).collect()
}
