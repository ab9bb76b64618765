//! The ratios file: versioned TOML that a person can read and edit.

use super::fuzzy::Weights;
use super::{Entry, Ratios};
use crate::count::Language;
use crate::{Error, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The version that this build writes, and the newest that it reads.
const VERSION: u32 = 1;

/// Far wider than any published ratio, and narrow enough that no size overflows or vanishes.
const SANE_RATIOS: std::ops::RangeInclusive<f64> = 0.01..=100_000.0;

/// The largest `range_factor`.
pub const WIDEST_RANGE: f64 = 1000.0;

/// Read first and alone, since a newer file may differ in everything else.
#[derive(Deserialize)]
struct Versioned {
    ratios_version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "ratios_version")]
    _version: u32,
    range_factor: f64,
    other_languages: f64,
    weights: Option<Weights>,
    languages: BTreeMap<String, Entry>,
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
    const MAKE_ONE: &str = "not a ratios file (`calibrate ratios TABLE --output FILE` makes one)";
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
    let Stored { range_factor, other_languages, weights, languages: listed, .. } =
        toml::from_str(text).map_err(|cause| cause.to_string())?;
    if !(1.0..=WIDEST_RANGE).contains(&range_factor) {
        return Err(format!("`range_factor` must be from 1 to {WIDEST_RANGE}, not {range_factor}"));
    }
    check_ratio("`other_languages`", other_languages)?;
    let mut languages = BTreeMap::new();
    for (name, entry) in listed {
        let language = name.parse::<Language>().map_err(|cause| cause.to_string())?;
        check_ratio(&format!("`lines_per_point` of {name}"), entry.lines_per_point)?;
        if languages.insert(language.name().to_owned(), entry).is_some() {
            return Err(format!("{} is listed twice", language.name()));
        }
    }
    Ok(Ratios { range_factor, other_languages, weights, languages })
}

fn check_ratio(what: &str, ratio: f64) -> Result<(), String> {
    let (low, high) = SANE_RATIOS.into_inner();
    SANE_RATIOS
        .contains(&ratio)
        .then_some(())
        .ok_or(format!("{what} must be from {low} to {high}, not {ratio}"))
}
