//! Size by language, and what was left out of it.

use crate::backfire::Ratios;
use crate::count::{Count, Language, Lines, Role, scan};
use crate::quantity::Interval;
use crate::source::Source;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

/// How big the production code is.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Size {
    /// Its function points.
    pub function_points: Interval,
    /// The ratios that gave them: `calibrated`, `classic` or a file. Empty if the points were given.
    pub ratios: String,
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
    /// The same functions in the language that `--to` names.
    pub rewrite: Option<Rewrite>,
}

/// The production code in one language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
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
pub struct LeftOutLines {
    /// The role.
    pub role: Role,
    /// Lines of code, or for docs, of text.
    pub lines: u64,
}

/// The text files that share an extension which no language claims.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Unrecognised {
    /// Without its dot.
    pub extension: String,
    /// How many there are.
    pub files: u64,
}

/// A code base in another language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rewrite {
    /// That language.
    #[schemars(with = "String")]
    pub language: Language,
    /// The logical lines to expect.
    pub logical: f64,
}

impl Unrecognised {
    /// The extensions with at least three files, and a fifth as many as there are of production code.
    pub(super) fn of(source: &Source, count: &Count, production_files: u64) -> Vec<Self> {
        let mut kinds = BTreeMap::<&str, (u64, &str)>::new();
        for path in count.uncounted_in_product().filter(|path| !path.starts_with('.')) {
            let extension = Path::new(path).extension().and_then(OsStr::to_str);
            if let Some(extension) = extension.filter(|extension| Language::could_be_missing(extension)) {
                kinds.entry(extension).or_insert((0, path)).0 += 1;
            }
        }
        let mut common: Vec<_> =
            kinds.into_iter().filter(|(_, (files, _))| *files >= (production_files / 5).max(3)).collect();
        common.sort_by_key(|(_, (files, _))| std::cmp::Reverse(*files));
        // One file stands for its kind, so that a folder of images is not read.
        let is_text =
            |path: &str| source.read(path).ok().flatten().is_some_and(|bytes| scan::text(&bytes).is_some());
        let texts = common.into_iter().take(5).filter(|(_, (_, first))| is_text(first));
        texts.map(|(extension, (files, _))| Self { extension: extension.to_owned(), files }).collect()
    }
}

impl Size {
    pub(super) fn of_count(count: &Count, ratios: &Ratios) -> Self {
        let mut production = BTreeMap::<Language, Lines>::new();
        let mut others = BTreeMap::<Role, u64>::new();
        for region in count.files.iter().flat_map(|file| &file.regions) {
            match region.role {
                Role::Production => *production.entry(region.language).or_default() += region.lines,
                Role::Docs => {
                    *others.entry(Role::Docs).or_default() += region.lines.code + region.lines.comments
                }
                role => *others.entry(role).or_default() += region.lines.code,
            }
        }
        let mut left_out: Vec<_> = others
            .into_iter()
            .filter(|(_, lines)| *lines > 0)
            .map(|(role, lines)| LeftOutLines { role, lines })
            .collect();
        left_out.sort_by_key(|part| std::cmp::Reverse(part.lines));
        Self { left_out, ..Self::of_lines(&production, ratios) }
    }

    pub(super) fn of_lines(production: &BTreeMap<Language, Lines>, ratios: &Ratios) -> Self {
        let size = |(&language, lines): (&Language, &Lines)| {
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
            production.iter().filter(|(_, lines)| lines.code + lines.logical > 0).map(size).collect();
        languages.sort_by(|a, b| b.function_points.total_cmp(&a.function_points));
        Self {
            function_points: ratios
                .points(&languages.iter().map(|part| (part.language, part.logical)).collect()),
            code: languages.iter().map(|part| part.code).sum(),
            logical: languages.iter().map(|part| part.logical).sum(),
            languages,
            ..Self::default()
        }
    }
}
