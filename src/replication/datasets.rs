//! The public datasets that each paper used, with its columns and subsets.

use crate::model::{Dataset, FeatureKind};
use crate::table::{Overrides, Projects, Sheet};
use crate::{Error, Result};
use std::path::Path;

/// A file, and what a paper takes from it. Lists of columns are separated by spaces.
#[derive(Debug, Clone, Copy)]
pub struct Source {
    file: &'static str,
    sizes: &'static str,
    others: &'static str,
    categories: &'static str,
    /// Whether projects with a missing value are left out.
    is_complete: bool,
    /// What the paper calls each part.
    parts: &'static [(&'static str, Rows)],
}

#[derive(Debug, Clone, Copy)]
enum Rows {
    All,
    /// Those with a value in a column.
    Where(&'static str, &'static str),
}

use Rows::{All, Where};

const fn source(
    file: &'static str,
    sizes: &'static str,
    others: &'static str,
    parts: &'static [(&str, Rows)],
) -> Source {
    Source { file, sizes, others, categories: "", is_complete: false, parts }
}

const COCOMO: &str = "rely data cplx time stor virt turn acap aexp pcap vexp lexp modp tool sced";
const COCOMO_II: &str = "prec flex resl team pmat rely data cplx ruse docu time stor pvol acap pcap pcon aexp pexp ltex tool site sced";
const MAXWELL: &str = "Nlan T01 T02 T03 T04 T05 T06 T07 T08 T09 T10 T11 T12 T13 T14 T15";

/// The 13 sets and subsets of the POP1 paper.
#[rustfmt::skip]
pub const POP1: &[Source] = &[
    source("cocomo81.csv", "loc", COCOMO, &[
        ("cocomo81", All),
        ("cocomo81e", Where("dev_mode", "embedded")),
        ("cocomo81o", Where("dev_mode", "organic")),
        ("cocomo81s", Where("dev_mode", "semidetached")),
    ]),
    source("nasa93.arff", "equivphyskloc", COCOMO, &[
        ("nasa93", All),
        ("nasa93c1", Where("center", "1")),
        ("nasa93c2", Where("center", "2")),
        ("nasa93c5", Where("center", "5")),
    ]),
    Source {
        categories: "Language",
        ..source("desharnais.arff", "PointsNonAjust PointsAdjust Transactions Entities", "TeamExp ManagerExp YearEnd Envergure", &[
            ("desharnais", All),
            ("desharnaisL1", Where("Language", "1")),
            ("desharnaisL2", Where("Language", "2")),
            ("desharnaisL3", Where("Language", "3")),
        ])
    },
    source("sdr.arff", "LOC", COCOMO_II, &[("sdr", All)]),
];

/// The public sets and subsets of the SVR paper. The file's `PointsNonAjust` holds the adjusted points.
#[rustfmt::skip]
pub const SVR: &[Source] = &[
    source("albrecht.arff", "Input Output Inquiry File", "", &[("albrecht", All)]),
    source("china.arff", "Input Output Enquiry File Interface", "", &[("china", All)]),
    Source {
        is_complete: true,
        ..source("desharnais.arff", "PointsNonAjust Transactions Entities", "TeamExp ManagerExp Envergure", &[
            ("desharnais1", Where("Language", "1")),
            ("desharnais2", Where("Language", "2")),
            ("desharnais3", Where("Language", "3")),
        ])
    },
    Source { categories: "hw at co", ..source("finnish.arff", "FP", "", &[("finnish", All)]) },
    source("kemerer.arff", "AdjFP", "", &[("kemerer", All)]),
    source("maxwell.arff", "Size", MAXWELL, &[
        ("maxwellA2", Where("App", "2")),
        ("maxwellA3", Where("App", "3")),
        ("maxwellS2", Where("Source", "2")),
        // The paper's 47 projects with code 1 have code 0 in this file.
        ("maxwellT1", Where("Telonuse", "0")),
    ]),
    source("miyazaki94.arff", "SCRN FORM", "", &[("miyazaki", All)]),
    source("telecom.arff", "CHANGES FILES", "", &[("telecom", All)]),
];

impl Source {
    /// Each part, after its name.
    pub fn load(&self, folder: &Path) -> Result<Vec<(&'static str, Dataset)>> {
        let list = |names: &str| names.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let overrides = Overrides {
            // A table's main size may not be 0, and each of china's counts sometimes is.
            numbers: list(self.sizes),
            features: [list(self.sizes), list(self.others)].concat(),
            categories: list(self.categories),
            ..Overrides::default()
        };
        let path = folder.join(self.file);
        let projects = Projects::new(Sheet::read(&path, &overrides)?, &overrides)?;
        let data = with_sizes_first(projects.dataset.clone(), &overrides.numbers);
        let part = |&(name, rows): &(&'static str, Rows)| {
            let mut kept: Vec<_> = (0..data.len()).collect();
            if let Where(column, value) = rows {
                let values = projects.raw(column)?;
                kept.retain(|&row| values[row] == Some(value));
            }
            kept.retain(|&row| !self.is_complete || data.rows[row].iter().all(|value| !value.is_nan()));
            let part = data.select(&kept);
            crate::evaluate::Plan::default()
                .check(&part)
                .map_err(|cause| Error::file(&path, format!("{name}: {cause}")))?;
            Ok((name, part))
        };
        self.parts.iter().map(part).collect()
    }
}

/// Marks `sizes` as such, and moves them to the front in that order, as a tie between splits goes to the first.
fn with_sizes_first(mut data: Dataset, sizes: &[String]) -> Dataset {
    let named = |name: &String| data.features.iter().position(|feature| feature.name == *name);
    let first: Vec<_> = sizes.iter().filter_map(named).collect();
    first.iter().for_each(|&size| data.features[size].kind = FeatureKind::Size);
    let rest = (0..data.features.len()).filter(|feature| !first.contains(feature));
    data.with_features(&first.iter().copied().chain(rest).collect::<Vec<_>>())
}
