//! A scan in parts, which any number of machines can make and one can join.

use super::signature::Signature;
use super::{Leftovers, Listed, MAX_PROJECTS, Portfolio, PortfolioError, Row, duplicates, totals};
use crate::calibration::Question;
use crate::{Error, Result, files};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

/// One of the equal parts of a list: every `count`th entry, from the `number`th.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Slice {
    number: usize,
    count: usize,
}

/// The rows of one slice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    /// Which slice.
    #[serde(rename = "shard")]
    pub slice: Slice,
    #[serde(rename = "plan")]
    pub(super) scan: Scan,
    pub(super) leftovers: Leftovers,
    pub(super) rows: Vec<Scanned>,
}

/// What all the shards of one scan have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Scan {
    pub version: String,
    pub question: Question,
    pub settings: BTreeMap<String, String>,
    pub project_settings: bool,
    pub projects: usize,
    /// A hash of the entries.
    pub list: String,
}

/// A row, before it is compared with the others.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Scanned {
    pub row: Row,
    pub signature: Signature,
}

impl Slice {
    /// The whole list.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub(super) fn pick<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.number - 1).step_by(self.count)
    }
}

impl std::str::FromStr for Slice {
    type Err = PortfolioError;

    fn from_str(text: &str) -> Result<Self, PortfolioError> {
        let parse = |part: &str| part.trim().parse().ok();
        match text.split_once('/').and_then(|(number, count)| parse(number).zip(parse(count))) {
            Some((number, count @ ..=MAX_PROJECTS)) if (1..=count).contains(&number) => {
                Ok(Self { number, count })
            }
            _ => Err(PortfolioError::Slice),
        }
    }
}

impl TryFrom<String> for Slice {
    type Error = PortfolioError;

    fn try_from(text: String) -> Result<Self, PortfolioError> {
        text.parse()
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.count)
    }
}

impl From<Slice> for String {
    fn from(slice: Slice) -> Self {
        slice.to_string()
    }
}

impl Scan {
    pub fn sum_of(projects: &[Listed]) -> String {
        let stated = projects
            .iter()
            .map(|it| (&it.name, it.place(), &it.revision, &it.group, &it.owner, &it.settings));
        let json = serde_json::to_vec(&stated.collect::<Vec<_>>()).unwrap_or_default();
        format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&json))
    }
}

impl Shard {
    /// Reads the JSON of a shard.
    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_str(&files::read_text(path)?)
            .map_err(|cause| Error::file(path, format!("this is not a whole shard: {cause}")))
    }

    /// Its rows. None is marked as a duplicate yet.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().map(|scanned| &scanned.row)
    }

    /// Whether every row could be read in full.
    pub fn is_complete(&self) -> bool {
        self.rows().all(Row::is_complete)
    }
}

/// The portfolio that one scan of the whole list gives. Refuses missing, repeated and mismatched shards.
pub fn merge(mut shards: Vec<Shard>) -> Result<Portfolio> {
    shards.sort_by_key(|shard| shard.slice.number);
    let first = check(&shards)?;
    let (scan, leftovers) = (first.scan.clone(), first.leftovers.clone());
    let mut parts: Vec<_> = shards.into_iter().map(|shard| shard.rows.into_iter()).collect();
    let count = parts.len();
    let dealt = (0..scan.projects).filter_map(|at| parts[at % count].next());
    let (mut rows, signatures): (Vec<_>, Vec<_>) = dealt.map(|it| (it.row, it.signature)).unzip();
    let found = duplicates::find(&rows, &signatures);
    rows.iter_mut().zip(found).for_each(|(row, duplicate)| row.duplicate = duplicate);
    Ok(Portfolio {
        question: scan.question,
        total: totals::total(&rows.iter().collect::<Vec<_>>()),
        groups: totals::by_group(&rows),
        languages: totals::by_language(&rows),
        outliers: totals::outliers(&rows),
        repositories: rows,
        leftovers,
        version: scan.version,
        settings: scan.settings,
        project_settings: scan.project_settings,
    })
}

/// The first of `shards`, which are in order, if they make one whole.
fn check(shards: &[Shard]) -> Result<&Shard, PortfolioError> {
    let first = shards.first().ok_or(PortfolioError::NoShards)?;
    for &Shard { slice, ref scan, ref rows, .. } in shards {
        let differences = [
            (slice.count != first.slice.count, "numbers of shards"),
            (scan.version != first.scan.version, "versions of this program"),
            ((scan.projects, &scan.list) != (first.scan.projects, &first.scan.list), "lists of projects"),
            (*scan != first.scan, "settings"),
        ];
        if let Some((_, what)) = differences.into_iter().find(|(differs, _)| *differs) {
            return Err(PortfolioError::MismatchedShards(first.slice, slice, what));
        }
        if scan.projects > MAX_PROJECTS || rows.len() != slice.pick(0..scan.projects).count() {
            return Err(PortfolioError::DamagedShard(slice));
        }
    }
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].slice == pair[1].slice) {
        return Err(PortfolioError::RepeatedShard(pair[0].slice));
    }
    let is_missing =
        |slice: &Slice| shards.binary_search_by_key(&slice.number, |it| it.slice.number).is_err();
    let all = (1..=first.slice.count).map(|number| Slice { number, ..first.slice });
    let missing: Vec<_> = all.filter(is_missing).collect();
    if missing.is_empty() { Ok(first) } else { Err(PortfolioError::MissingShards(missing)) }
}
