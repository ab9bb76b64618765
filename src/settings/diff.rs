//! The `[diff]` table of the settings: size classes and gates.

use crate::quantity::Positive;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings for changes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Where each size class begins.
    pub sizes: Sizes,
    /// The most logical lines that a change may have.
    #[serde(alias = "max-lines")]
    pub max_lines: Option<Positive>,
    /// The most function points.
    #[serde(alias = "max-points")]
    pub max_points: Option<Positive>,
    /// The most hours, at the median.
    #[serde(alias = "max-hours")]
    pub max_hours: Option<Positive>,
    /// The label that waives the gates of a pull request.
    #[serde(alias = "waiver-label")]
    pub waiver_label: Option<String>,
    /// `false` keeps hours out of reports for people.
    #[serde(alias = "show-hours")]
    pub show_hours: Option<bool>,
}

impl Options {
    /// These, with `weaker` filling in what they leave out.
    pub(super) fn or(self, weaker: Self) -> Self {
        Self {
            sizes: if self.sizes == Sizes::default() { weaker.sizes } else { self.sizes },
            max_lines: self.max_lines.or(weaker.max_lines),
            max_points: self.max_points.or(weaker.max_points),
            max_hours: self.max_hours.or(weaker.max_hours),
            waiver_label: self.waiver_label.or(weaker.waiver_label),
            show_hours: self.show_hours.or(weaker.show_hours),
        }
    }

    /// The label that waives the gates.
    pub fn waiver_label(&self) -> &str {
        self.waiver_label.as_deref().unwrap_or("large-change")
    }

    /// These with `own` on top, which can lower their limits, but neither raise nor waive them.
    pub(crate) fn tightened(self, own: Self) -> Self {
        let lower = |a: Option<Positive>, b: Option<Positive>| {
            a.into_iter().chain(b).min_by(|a, b| a.get().total_cmp(&b.get()))
        };
        let has_gate = self.max_lines.or(self.max_points).or(self.max_hours).is_some();
        Self {
            sizes: self.sizes,
            max_lines: lower(self.max_lines, own.max_lines),
            max_points: lower(self.max_points, own.max_points),
            max_hours: lower(self.max_hours, own.max_hours),
            waiver_label: self.waiver_label.or(own.waiver_label.filter(|_| !has_gate)),
            show_hours: own.show_hours.or(self.show_hours),
        }
    }
}

/// GitHub ignores the case of labels.
pub(crate) fn is_label(name: &str, label: &str) -> bool {
    name.to_lowercase() == label.to_lowercase()
}

/// How big a change is, in a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum SizeClass {
    /// Extra small
    Xs,
    /// Small
    S,
    /// Medium
    M,
    /// Large
    L,
    /// Extra large
    Xl,
}

impl SizeClass {
    /// Every class, the smallest first.
    pub const ALL: [Self; 5] = [Self::Xs, Self::S, Self::M, Self::L, Self::Xl];

    /// Its name in reports and labels.
    pub fn name(self) -> &'static str {
        ["XS", "S", "M", "L", "XL"][self as usize]
    }
}

/// The logical lines at which S, M, L and XL begin.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<u64>")]
pub struct Sizes([u64; 4]);

impl Default for Sizes {
    fn default() -> Self {
        Self([10, 30, 100, 300])
    }
}

impl TryFrom<Vec<u64>> for Sizes {
    type Error = &'static str;

    fn try_from(starts: Vec<u64>) -> Result<Self, Self::Error> {
        let starts = <[u64; 4]>::try_from(starts).ok().filter(|starts| starts.is_sorted_by(|a, b| a < b));
        starts.map(Self).ok_or("must be four rising numbers: the logical lines at which S, M, L and XL begin")
    }
}

impl Sizes {
    /// The class of a change of this many logical lines.
    pub fn class(self, lines: u64) -> SizeClass {
        SizeClass::ALL[self.0.partition_point(|&start| start <= lines)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_begins_at_its_number() {
        assert_eq!(
            [0, 9, 10, 99, 100, 300].map(|lines| Sizes::default().class(lines).name()),
            ["XS", "XS", "S", "M", "L", "XL"]
        );
    }

    #[test]
    fn sizes_must_rise() {
        assert!(toml::from_str::<Options>("sizes = [1, 2, 3, 4]").is_ok());
        assert!(toml::from_str::<Options>("sizes = [1, 3, 3, 4]").unwrap_err().message().contains("rising"));
    }
}
