//! A past project.

use crate::measure::{History, Project, Team};
use crate::model::renumber;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The label that names the repository of a row of a table.
pub(super) const REPOSITORY_LABEL: &str = "repository";

/// One row of a calibration: a project, or a repository at one age.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PastProject {
    /// `owner/name` for a repository.
    pub name: String,
    /// Which revision was measured, for a repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub snapshot: Option<Snapshot>,
    /// What the list said of it, such as its `language`, `kind` and `backing`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub labels: BTreeMap<String, String>,
    /// In the calibration's unit.
    pub effort: f64,
    /// The hours that its authors logged, where effort is person-days in git.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logged_hours: Option<f64>,
    /// Its size and team, as far as we measured them.
    #[serde(default, skip_serializing_if = "is_unknown")]
    pub facts: Project,
    /// A value for each of the calibration's columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Option<f64>>,
}

/// A measured revision.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Its hash.
    pub commit: String,
    /// The age in days that it stands for, or `None` for the listed revision itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at_days: Option<i64>,
    /// The date of the repository's first commit.
    pub begun: Date,
    /// That commit's hash.
    pub root: String,
}

impl PastProject {
    /// Keeps what a calibration stores of `measured`, which stands for the age `at_days`.
    pub(super) fn record(&mut self, measured: &Project, at_days: Option<i64>) {
        let history = measured.recorded();
        self.snapshot = measured.commit.clone().zip(history).map(|(commit, history)| Snapshot {
            commit,
            at_days,
            begun: history.first_commit,
            root: history.root.clone(),
        });
        let rounded =
            |value: fn(&History) -> f64| history.map(|history| (value(history) * 1e4).round() / 1e4);
        self.facts = Project {
            code: measured.code.clone(),
            team: Team::with([
                rounded(|it| it.contributors),
                rounded(|it| it.age_years),
                rounded(|it| it.ai_assistance),
            ]),
            ..Project::default()
        };
    }

    /// One of its labels, or `""`.
    pub fn label(&self, name: &str) -> &str {
        self.labels.get(name).map_or("", String::as_str)
    }

    /// Whether it stands for the repository as listed, and not for an earlier age.
    pub fn is_latest(&self) -> bool {
        self.snapshot.as_ref().is_none_or(|snapshot| snapshot.at_days.is_none())
    }

    /// The repository that was measured, if one was.
    pub fn repository(&self) -> Option<&str> {
        self.labels.get(REPOSITORY_LABEL).or(self.snapshot.as_ref().map(|_| &self.name)).map(String::as_str)
    }

    /// The owner in `owner/name`.
    pub fn owner(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }
}

fn is_unknown(facts: &Project) -> bool {
    *facts == Project::default()
}

/// A number for each key, the same for keys that differ only in letter case.
pub fn groups<'a>(keys: impl Iterator<Item = &'a str>) -> Vec<usize> {
    let hashes: Vec<_> =
        keys.map(|key| xxhash_rust::xxh3::xxh3_64(key.to_lowercase().as_bytes()) as usize).collect();
    renumber(&hashes).0
}
