//! The projects to scan, wherever they were found.

use super::{Leftovers, PortfolioError};
use crate::{Result, remote::Location, settings::Settings};
use std::collections::{BTreeMap, BTreeSet};

/// The most projects in one portfolio. Every row stays in memory until the report is written.
pub const MAX_PROJECTS: usize = 20_000;

/// A project to scan.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    /// What reports call it.
    pub name: String,
    /// Where its repository or folder is.
    pub location: Location,
    /// The folder in that repository, if it is not the whole.
    pub subfolder: Option<String>,
    /// The revision, or else the work tree or `HEAD`.
    pub revision: Option<String>,
    /// The group that it is totalled in.
    pub group: Option<String>,
    /// Its organisation, where its address does not tell.
    pub owner: Option<String>,
    /// These override both the user's settings and its own.
    pub settings: Settings,
}

/// The projects to scan, and what lay beside them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inventory {
    pub(crate) projects: Vec<Listed>,
    pub(crate) leftovers: Leftovers,
    /// What was skipped in reading a list or searching a folder, as sentences for the user.
    pub notes: Vec<String>,
}

impl Listed {
    /// An entry that states nothing but its place.
    pub fn new(name: impl Into<String>, location: Location) -> Self {
        let (subfolder, revision, group, owner) = Default::default();
        Self { name: name.into(), location, subfolder, revision, group, owner, settings: Settings::default() }
    }

    /// Its path or URL, and its folder there.
    pub(super) fn place(&self) -> String {
        match &self.subfolder {
            Some(folder) => format!("{}/{folder}", self.location),
            None => self.location.to_string(),
        }
    }
}

impl Inventory {
    /// Adds a project, unless there are [`MAX_PROJECTS`] already.
    pub fn push(&mut self, entry: Listed) -> Result<()> {
        if self.projects.len() == MAX_PROJECTS {
            return Err(PortfolioError::TooMany.into());
        }
        self.projects.push(entry);
        Ok(())
    }

    /// Refuses an empty inventory, and lengthens names until no two are the same.
    pub(super) fn settled(mut self) -> Result<Self> {
        if self.projects.is_empty() {
            return Err(PortfolioError::NoProjects { archives: self.leftovers.archives.len() }.into());
        }
        self.rename_clashes(|entry| Some(format!("{}@{}", entry.name, entry.revision.as_ref()?)));
        self.rename_clashes(|entry| entry.revision.is_none().then(|| entry.place()));
        let mut taken = BTreeSet::new();
        for (number, entry) in (1..).zip(&mut self.projects) {
            while !taken.insert(entry.name.clone()) {
                entry.name += &format!(" ({number})");
            }
        }
        Ok(self)
    }

    fn rename_clashes(&mut self, longer: impl Fn(&Listed) -> Option<String>) {
        let mut uses = BTreeMap::<String, usize>::new();
        self.projects.iter().for_each(|entry| *uses.entry(entry.name.clone()).or_default() += 1);
        for entry in self.projects.iter_mut().filter(|entry| uses[&entry.name] > 1) {
            if let Some(name) = longer(entry) {
                entry.name = name;
            }
        }
    }
}
