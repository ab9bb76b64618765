//! An estimate shared out among the parts of its source.
//!
//! Effort does not grow in proportion to size, so separate estimates of the parts would not add up. Each part gets
//! the share of the whole's effort that it has of the function points.

use super::Estimate;
use crate::count::{By, Count, Division, Role};
use crate::quantity::Effort;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Parts that add up to the whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Breakdown {
    /// What a part is.
    pub by: By,
    /// Every member, and every other part that has production code or tests, the largest first.
    pub parts: Vec<Part>,
}

/// One part of a source.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Part {
    /// The member's name or the directory's path; `(no member)` or `(top level)` for the rest.
    pub name: String,
    /// Its folder, which is `.` for the top. Null for the files of no member.
    pub path: Option<String>,
    /// Physical lines of production code.
    pub code: u64,
    /// Logical lines of production code.
    pub logical: u64,
    /// Physical lines of tests.
    pub test_code: u64,
    /// Its function points.
    pub function_points: f64,
    /// Its share of the function points, from 0 to 1.
    pub share: f64,
    /// That share of each of the whole's figures. The part alone is less certain than this range.
    pub effort: Option<Effort>,
    /// That share of the median cost, if there is a rate.
    pub cost: Option<f64>,
}

impl Breakdown {
    /// Shares out `estimate`, which was made from `count`.
    pub fn of(estimate: &Estimate, count: &Count, division: &Division) -> Self {
        let ratios: BTreeMap<_, _> =
            estimate.size.languages.iter().map(|part| (part.language, part.lines_per_point)).collect();
        let mut parts: BTreeMap<_, _> =
            division.folders().map(|folder| (Some(folder), Part::default())).collect();
        for file in &count.files {
            let folder = division.folder_of(&file.path);
            for region in file.regions.iter().filter(|region| region.lines.code > 0) {
                match (region.role, ratios.get(&region.language)) {
                    (Role::Test, _) => parts.entry(folder).or_default().test_code += region.lines.code,
                    (Role::Production, Some(ratio)) => {
                        let part = parts.entry(folder).or_default();
                        part.code += region.lines.code;
                        part.logical += region.lines.logical;
                        part.function_points += region.lines.logical as f64 / ratio;
                    }
                    _ => {}
                }
            }
        }
        let points: f64 = parts.values().map(|part| part.function_points).sum();
        let completed = |(folder, part): (Option<&str>, Part)| {
            let share = if points > 0.0 { part.function_points / points } else { 0.0 };
            Part {
                name: division.name(folder),
                path: folder.map(|folder| if folder.is_empty() { "." } else { folder }.to_owned()),
                share,
                effort: estimate.effort.map(|whole| Effort {
                    hours: whole.hours.scaled(share),
                    person_days: whole.person_days.scaled(share),
                    ..whole
                }),
                cost: estimate.cost.as_ref().map(|cost| cost.amount.estimate * share),
                ..part
            }
        };
        let mut parts: Vec<_> = parts.into_iter().map(completed).collect();
        parts.sort_by(|a, b| b.share.total_cmp(&a.share));
        Self { by: division.by(), parts }
    }
}
