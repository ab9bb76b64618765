//! Size by language, and what was left out of it.

use crate::backfire::Ratios;
use crate::count::{Language, Lines, Role};
use crate::measure::{Project, Unrecognised};
use crate::quantity::Interval;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How big the production code is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Size {
    /// Its function points.
    pub function_points: Interval,
    /// The ratios that gave them: `calibrated`, `classic` or a file. Empty if the points were given.
    #[schemars(with = "String")]
    pub ratios: RatioSource,
    /// Its physical lines of code.
    pub code: u64,
    /// Its logical lines.
    pub logical: u64,
    /// Its languages, the largest first.
    pub languages: Vec<LanguageSize>,
    /// What is not production code, the largest first.
    pub left_out: Vec<LeftOutLines>,
    /// Kinds of text file in no known language, where there are enough to matter, the commonest first.
    pub unrecognised: Vec<Unrecognised>,
    /// Whether such files have more lines than the production code, so that the size may be far too low.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mostly_unread: bool,
    /// The same functions in the language that `--to` names.
    pub rewrite: Option<Rewrite>,
}

/// Where the ratios of a size come from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RatioSource {
    /// None were needed, as the user gave the function points.
    #[default]
    #[serde(rename = "")]
    Given,
    /// The bundled ones.
    Calibrated,
    /// The published tables.
    Classic,
    /// The user's file of this name.
    #[serde(untagged)]
    File(String),
}

/// The production code in one language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LanguageSize {
    /// The language.
    #[schemars(with = "String")]
    pub language: Language,
    /// Physical lines of code.
    pub code: u64,
    /// Logical lines.
    pub logical: u64,
    /// Logical lines per function point.
    pub lines_per_point: f64,
    /// Logical lines ÷ that ratio.
    pub function_points: f64,
    /// Whether any table or measurement gives that ratio.
    pub has_evidence: bool,
}

/// The lines in one role other than production.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOutLines {
    /// The role.
    pub role: Role,
    /// Lines of code, or for docs, of text.
    pub lines: u64,
}

/// A code base in another language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rewrite {
    /// That language.
    #[schemars(with = "String")]
    pub language: Language,
    /// The logical lines to expect.
    pub logical: f64,
}

impl Size {
    /// The size of `project` by `ratios`, which come from `source`.
    pub(super) fn new(
        project: &Project,
        ratios: &Ratios,
        source: &RatioSource,
        rewrite: Option<Language>,
    ) -> Self {
        let counted =
            project.count.by_language(Role::Production).into_iter().map(|(of, total)| (of, total.lines));
        let planned =
            project.planned.iter().map(|(&of, &logical)| (of, Lines { logical, ..Lines::default() }));
        let size = |(language, lines): (Language, Lines)| {
            let ratio = ratios.ratio(language);
            LanguageSize {
                language,
                code: lines.code,
                logical: lines.logical,
                lines_per_point: ratio.lines_per_point,
                function_points: lines.logical as f64 / ratio.lines_per_point,
                has_evidence: ratio.has_evidence,
            }
        };
        let mut languages: Vec<_> =
            counted.chain(planned).filter(|(_, lines)| lines.code + lines.logical > 0).map(size).collect();
        languages.sort_by(|a, b| b.function_points.total_cmp(&a.function_points));
        let left_out = project.count.by_role().into_iter().map(|(role, total)| LeftOutLines {
            role,
            lines: total.lines.code + if role == Role::Docs { total.lines.comments } else { 0 },
        });
        let mut left_out: Vec<_> =
            left_out.filter(|part| part.role != Role::Production && part.lines > 0).collect();
        left_out.sort_by_key(|part| std::cmp::Reverse(part.lines));
        let given =
            project.function_points.map(|points| Interval { low: points, estimate: points, high: points });
        let function_points =
            given.or(project.logical().map(|lines| ratios.points(lines))).unwrap_or_default();
        let lines_in = |language| function_points.estimate * ratios.ratio(language).lines_per_point;
        Self {
            function_points,
            ratios: if languages.is_empty() { RatioSource::Given } else { source.clone() },
            code: languages.iter().map(|part| part.code).sum(),
            logical: languages.iter().map(|part| part.logical).sum(),
            languages,
            left_out,
            unrecognised: project.unrecognised.clone(),
            mostly_unread: project.count.is_mostly_unread(),
            rewrite: rewrite.map(|language| Rewrite { language, logical: lines_in(language) }),
        }
    }
}
