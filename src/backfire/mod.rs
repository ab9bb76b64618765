//! Function points from logical lines, by ratios that are bundled, published, or in a file that a person can edit.

pub mod calibrate;
mod family;
mod fuzzy;

pub use family::family;

use crate::count::{Kind, Language};
use crate::quantity::Interval;
use crate::settings::Linked;
use crate::{Error, Result};
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

/// The further doubt in a ratio with no evidence, as an 80% factor: about how far measured languages
/// lie from the typical one.
const UNKNOWN_LANGUAGE_FACTOR: f64 = 1.6;

/// The lines that are not blank to a logical line, which is what a rough language is counted in: the median over
/// 666 pairs of a public repository and a language that we count exactly.
const ROUGH_LINES: f64 = 1.8;

/// Logical lines per function point, for every language.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ratios {
    /// That of its file.
    ratios_version: u32,
    /// The 80% range is the estimate divided and multiplied by this.
    range_factor: f64,
    /// The ratio of a programming language with no entry.
    other_languages: f64,
    /// The network that inferred the entries, if one did.
    weights: Option<fuzzy::Weights>,
    /// By language name. A dialect with no entry takes its family's.
    languages: BTreeMap<String, StoredRatio>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRatio {
    lines_per_point: f64,
    level: Option<f64>,
    #[serde(default = "stated_by_the_user")]
    evidence: bool,
}

fn stated_by_the_user() -> bool {
    true
}

/// One language's ratio.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ratio {
    /// Logical lines per function point.
    pub lines_per_point: f64,
    /// Whether any table or measurement covers this language.
    pub has_evidence: bool,
}

impl Ratios {
    /// The default, trained on counted applications.
    pub fn calibrated() -> &'static Self {
        static CALIBRATED: Lazy<Ratios> = Lazy::new(|| {
            let text = include_str!("../../calibration/ratios/calibrated.toml");
            Ratios::parse(text, "calibrated.toml".as_ref()).expect("the tests read the bundled ratios")
        });
        &CALIBRATED
    }

    /// The ratios that the setting names.
    pub(crate) fn chosen(setting: Option<&Linked>) -> Result<Cow<'static, Self>> {
        Ok(match setting {
            Some(file) if file.name() == "classic" => Cow::Borrowed(Self::classic()),
            Some(file) if file.name() != "calibrated" => {
                Cow::Owned(Self::parse(file.text()?, file.name().as_ref())?)
            }
            _ => Cow::Borrowed(Self::calibrated()),
        })
    }

    /// The published tables.
    pub fn classic() -> &'static Self {
        static CLASSIC: Lazy<Ratios> = Lazy::new(|| {
            let entry = |lines_per_point| StoredRatio { lines_per_point, level: None, evidence: true };
            let languages = published().map(|(name, ratio)| (name.to_owned(), entry(ratio))).collect();
            Ratios {
                ratios_version: VERSION,
                range_factor: CLASSIC_RANGE,
                other_languages: UNLISTED,
                weights: None,
                languages,
            }
        });
        &CLASSIC
    }

    /// The ratio for `language`.
    pub fn ratio(&self, language: Language) -> Ratio {
        match self.entry(language) {
            Some(entry) => Ratio { lines_per_point: entry.lines_per_point, has_evidence: entry.evidence },
            None => {
                let stand_in = self.stand_in(language).map(|entry| entry.lines_per_point);
                let lines = if language.is_rough() { ROUGH_LINES } else { 1.0 };
                Ratio {
                    lines_per_point: lines * stand_in.unwrap_or(self.other_languages),
                    has_evidence: false,
                }
            }
        }
    }

    /// The points of these logical lines. The estimate is the sum of lines ÷ ratio.
    pub fn points(&self, logical: &BTreeMap<Language, u64>) -> Interval {
        let (mut estimate, mut doubtful) = (0.0, 0.0);
        for (&language, &lines) in logical {
            let ratio = self.ratio(language);
            let points = lines as f64 / ratio.lines_per_point;
            estimate += points;
            doubtful += if ratio.has_evidence { 0.0 } else { points };
        }
        if estimate == 0.0 {
            return Interval::default();
        }
        let factor = self.range_factor.ln().hypot(doubtful / estimate * UNKNOWN_LANGUAGE_FACTOR.ln()).exp();
        Interval { low: estimate / factor, estimate, high: estimate * factor }
    }

    fn entry(&self, language: Language) -> Option<&StoredRatio> {
        self.languages.get(language.name()).or_else(|| self.languages.get(family(language).name()))
    }

    /// For a language with no entry: markup, and data that a user calls production, are most like pages.
    fn stand_in(&self, language: Language) -> Option<&StoredRatio> {
        self.languages.get(family::PAGES).filter(|_| language.kind() != Kind::Programming)
    }
}

/// The version that this build writes, and the newest that it reads.
const VERSION: u32 = 1;

/// Far wider than any published ratio, and narrow enough that no size overflows or vanishes.
const SANE_RATIOS: std::ops::RangeInclusive<f64> = 0.01..=100_000.0;

/// The largest `range_factor`.
const WIDEST_RANGE: f64 = 1000.0;

/// Read first and alone, since a newer file may differ in everything else.
#[derive(Deserialize)]
struct Versioned {
    ratios_version: Option<u32>,
}

impl Ratios {
    /// A team's own, from the text of a file that `calibrate ratios` wrote. `path` is for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        read(text).map_err(|message| Error::file(path, message))
    }

    /// The text of the file that [`Ratios::parse`] reads.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# Logical lines per function point, for `cargo see-estimate --ratios FILE`.\n\
             ratios_version = {VERSION}\n\n\
             # The 80% range runs from the estimate divided by this to the estimate multiplied by it.\n\
             range_factor = {:?}\n\n\
             # Lines per point in a programming language that is not listed below.\n\
             other_languages = {:?}\n\n",
            self.range_factor, self.other_languages
        );
        if let Some(weights) = self.weights {
            text +=
                "# The trained network. Sizes use only `lines_per_point`, which it inferred from `level`.\n";
            text += &format!("weights = {weights:?}\n\n");
        }
        text += "[languages]\n";
        for (name, entry) in &self.languages {
            let level = entry.level.map(|level| format!(", level = {level:?}")).unwrap_or_default();
            let evidence = if entry.evidence { "" } else { ", evidence = false" };
            text +=
                &format!("{name:?} = {{ lines_per_point = {:?}{level}{evidence} }}\n", entry.lines_per_point);
        }
        text
    }
}

fn read(text: &str) -> Result<Ratios, String> {
    const MAKE_ONE: &str = "not a ratios file (`calibrate ratios` makes one)";
    match toml::from_str(text).map_err(|cause| format!("{MAKE_ONE}: {cause}"))? {
        Versioned { ratios_version: Some(VERSION) } => {}
        Versioned { ratios_version: None } => return Err(format!("{MAKE_ONE}: it has no `ratios_version`")),
        Versioned { ratios_version: Some(found) } => {
            return Err(format!(
                "`ratios_version` is {found}, and this build reads version {VERSION}: \
                 upgrade cargo-see-estimate, or run `calibrate ratios` again"
            ));
        }
    }
    let mut ratios: Ratios = toml::from_str(text).map_err(|cause| cause.to_string())?;
    let range_factor = ratios.range_factor;
    if !(1.0..=WIDEST_RANGE).contains(&range_factor) {
        return Err(format!("`range_factor` must be from 1 to {WIDEST_RANGE}, not {range_factor}"));
    }
    check_ratio("`other_languages`", ratios.other_languages)?;
    for (name, entry) in std::mem::take(&mut ratios.languages) {
        let language = name.parse::<Language>().map_err(|cause| cause.to_string())?;
        check_ratio(&format!("`lines_per_point` of {name}"), entry.lines_per_point)?;
        if ratios.languages.insert(language.name().to_owned(), entry).is_some() {
            return Err(format!("{} is listed twice", language.name()));
        }
    }
    Ok(ratios)
}

fn check_ratio(what: &str, ratio: f64) -> Result<(), String> {
    let (low, high) = SANE_RATIOS.into_inner();
    SANE_RATIOS
        .contains(&ratio)
        .then_some(())
        .ok_or(format!("{what} must be from {low} to {high}, not {ratio}"))
}

/// A language's level is this ÷ its ratio: basic assembly, at level 1, takes 320 statements a point.
const LEVEL_ONE: f64 = 320.0;

/// The ratio of a language that no table lists: level 6, where the tables put most modern ones.
const UNLISTED: f64 = LEVEL_ONE / 6.0;

/// SPR's low and high ratios for Java, C++ and COBOL lie about this factor either side of the mean.
const CLASSIC_RANGE: f64 = 1.75;

/// The classic table, SPR 2006 or else Jones 2017: each listed language with its lines per point.
fn published() -> impl Iterator<Item = (&'static str, f64)> {
    include_str!("../../calibration/ratios/published.tsv").lines().skip(1).filter_map(|row| {
        let mut cells = row.split('\t');
        Some((cells.next()?, cells.next()?.parse().ok()?))
    })
}
