//! A scan in parts, which any number of machines can make and one can join.

use super::signature::Signature;
use super::{Entry, Leftovers, Portfolio, Row, duplicates, totals};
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
    pub(super) plan: Plan,
    pub(super) leftovers: Leftovers,
    pub(super) rows: Vec<Scanned>,
}

/// What all the shards of one scan have in common.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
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

    pub(super) fn of<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().skip(self.number - 1).step_by(self.count)
    }
}

impl std::str::FromStr for Slice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |part: &str| part.trim().parse().ok();
        let parts = text.split_once('/').and_then(|(number, count)| parse(number).zip(parse(count)));
        parts
            .filter(|&(number, count)| (1..=count).contains(&number) && count <= super::MAX_PROJECTS)
            .map(|(number, count)| Self { number, count })
            .ok_or_else(|| {
                format!("write it as I/N, with I from 1 to N, and N at most {}", super::MAX_PROJECTS)
            })
    }
}

impl TryFrom<String> for Slice {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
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

impl Plan {
    pub fn sum_of(entries: &[Entry]) -> String {
        let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
        for entry in entries {
            let stated =
                (&entry.name, entry.place(), &entry.revision, &entry.group, &entry.owner, &entry.settings);
            hasher.update(&serde_json::to_vec(&stated).unwrap_or_default());
        }
        format!("{:032x}", hasher.digest128())
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.version != other.version {
            Some("versions of this program")
        } else if (self.projects, &self.list) != (other.projects, &other.list) {
            Some("lists of projects")
        } else {
            (self != other).then_some("settings")
        }
    }
}

impl Shard {
    /// Reads the JSON of a shard.
    pub fn read(path: &Path) -> Result<Self> {
        serde_json::from_str(&files::read_text(path)?)
            .map_err(|cause| Error::file(path, format!("this is not a whole shard from `--shard`: {cause}")))
    }

    /// Its rows. None is marked as a duplicate yet.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().map(|scanned| &scanned.row)
    }
}

/// The portfolio that one scan of the whole list gives. Refuses missing, repeated and mismatched shards.
pub fn merge(mut shards: Vec<Shard>) -> Result<Portfolio> {
    shards.sort_by_key(|shard| shard.slice.number);
    let first = check(&shards).map_err(Error::Invalid)?;
    let (plan, leftovers) = (first.plan.clone(), first.leftovers.clone());
    let mut parts: Vec<_> = shards.into_iter().map(|shard| shard.rows.into_iter()).collect();
    let count = parts.len();
    let dealt = (0..plan.projects).filter_map(|at| parts[at % count].next());
    let (mut rows, signatures): (Vec<_>, Vec<_>) = dealt.map(|it| (it.row, it.signature)).unzip();
    let found = duplicates::find(&rows, &signatures);
    rows.iter_mut().zip(found).for_each(|(row, duplicate)| row.duplicate = duplicate);
    Ok(Portfolio {
        question: plan.question,
        total: totals::of(&rows.iter().collect::<Vec<_>>()),
        groups: totals::by_group(&rows),
        languages: totals::by_language(&rows),
        outliers: totals::outliers(&rows),
        repositories: rows,
        leftovers,
        version: plan.version,
        settings: plan.settings,
        project_settings: plan.project_settings,
    })
}

/// The first of `shards`, which are in order, if they make one whole.
fn check(shards: &[Shard]) -> Result<&Shard, String> {
    let first = shards.first().ok_or("there are no shards to merge")?;
    for Shard { slice, plan, rows, .. } in shards {
        let split = (slice.count != first.slice.count).then_some("numbers of shards");
        if let Some(what) = split.or_else(|| plan.difference(&first.plan)) {
            return Err(format!(
                "shards {} and {slice} are mismatched: they come from different {what}",
                first.slice
            ));
        }
        if plan.projects > super::MAX_PROJECTS || rows.len() != slice.of(0..plan.projects).count() {
            return Err(format!("shard {slice} does not hold the rows that it should"));
        }
    }
    if let Some(pair) = shards.windows(2).find(|pair| pair[0].slice == pair[1].slice) {
        return Err(format!("shard {} is repeated", pair[0].slice));
    }
    let is_there = |number: &usize| shards.binary_search_by_key(number, |shard| shard.slice.number).is_ok();
    let count = first.slice.count;
    let missing: Vec<_> = (1..=count).filter(|it| !is_there(it)).map(|it| format!("{it}/{count}")).collect();
    if missing.is_empty() {
        Ok(first)
    } else {
        Err(format!("these shards are missing: {}", missing.join(", ")))
    }
}
