//! The estimate of one project, from the cache if nothing that it read has changed.

use super::signature::Signature;
use super::stamp::{self, Stamp};
use super::{Entry, Scanner, stated};
use crate::count::Counter;
use crate::estimate::{Estimate, Estimator};
use crate::history::{History, Log, Unusable};
use crate::measure::Project;
use crate::progress::Silent;
use crate::remote::{Location, is_repository};
use crate::settings::Settings;
use crate::source::Source;
use crate::{Error, Result, cache};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What all the projects of one scan share.
#[derive(Debug)]
pub struct Context {
    scanner: Scanner,
    /// For the projects that add nothing to the user's settings.
    usual: Estimator,
    user_ignores: Option<PathBuf>,
}

/// A project that could be read.
#[derive(Debug)]
pub struct Assessed {
    pub estimate: Estimate,
    pub signature: Signature,
    pub overrides: BTreeMap<String, String>,
    /// The owner in the address of its remote.
    pub owner: Option<String>,
}

/// A project has one cache entry for each set of settings, which a change to the project replaces.
#[derive(Serialize, Deserialize)]
struct Stored {
    repository: u64,
    files: Stamp,
    estimate: Estimate,
    signature: Signature,
}

impl Context {
    /// Refuses settings that would fail every row.
    pub fn new(scanner: &Scanner) -> Result<Self> {
        Ok(Self {
            usual: scanner.estimator(scanner.settings.clone())?,
            scanner: scanner.clone(),
            user_ignores: ignore::gitignore::gitconfig_excludes_path(),
        })
    }

    /// Estimates `entry`, whose repository or folder is at `directory`.
    pub fn assess(&self, entry: &Entry, directory: &Path) -> Result<Assessed> {
        let began = SystemTime::now();
        let source = open(entry, directory)?;
        let own = if self.scanner.project_settings { Settings::load(&source)? } else { Settings::default() };
        let settings = (*entry.settings).clone().or(self.scanner.settings.clone()).or(own);
        let place = std::path::absolute(directory).map_err(Error::io(directory))?;
        let place = (place.as_os_str().as_encoded_bytes(), &entry.subfolder, &entry.revision);
        let slot = cache::Entry::new("portfolio", &(place, &settings, self.scanner.rebuild));
        let repository = stamp::of_repository(&source, self.user_ignores.as_deref());

        let stored =
            slot.load::<Stored>().filter(|it| it.repository == repository && it.files.holds(&source));
        let (estimate, signature) = match stored {
            Some(stored) => (stored.estimate, stored.signature),
            None => {
                let (estimate, signature) = self.estimate(&source, &settings)?;
                if let Some(files) = is_lasting(&estimate).then(|| Stamp::take(&source, began)).flatten() {
                    slot.store(&Stored {
                        repository,
                        files,
                        estimate: estimate.clone(),
                        signature: signature.clone(),
                    });
                }
                (estimate, signature)
            }
        };
        let overrides = stated::beyond(&settings, &self.scanner.settings);
        Ok(Assessed { estimate, signature, overrides, owner: remote_owner(&source) })
    }

    fn estimate(&self, source: &Source, settings: &Settings) -> Result<(Estimate, Signature)> {
        let special = (*settings != self.scanner.settings).then(|| self.scanner.estimator(settings.clone()));
        let special = special.transpose()?;
        let counter = Counter::new(&settings.count_options());
        let mut mainline = Vec::new();
        let history = || history(source, &counter, &mut mainline);
        let project = Project::measure_with(source, settings, &counter, &Silent, history)?;
        let count = &project.count;
        if count.files.len() + count.uncounted.len() + count.problems.len() == 0
            && settings.exclude.is_empty()
        {
            let lacks = if source.git().is_some_and(|git| git.commit.is_none()) {
                "commits at HEAD"
            } else {
                "files"
            };
            return Err(Error::Invalid(format!("it is empty: it has no {lacks}")));
        }
        let estimate = special.as_ref().unwrap_or(&self.usual).assess(&project)?;
        Ok((estimate, Signature::of(source, count, &mainline)))
    }
}

/// A damaged repository is a fault here, where a single estimate warns and goes on without its history.
fn open(entry: &Entry, directory: &Path) -> Result<Source> {
    let path = entry.subfolder.as_ref().map(|folder| directory.join(folder));
    if entry.subfolder.as_ref().is_some_and(|folder| folder.split(['/', '\\']).any(|name| name == "..")) {
        return Err(Error::Invalid("its subfolder leads outside the repository".into()));
    }
    let source = Source::open(path.as_deref().unwrap_or(directory), entry.revision.as_deref())?;
    if !source.only().is_empty() {
        return Err(Error::Invalid("it is a file, not a folder; archives are not opened".into()));
    }
    let is_whole = source.git().is_some_and(|git| git.prefix.is_empty());
    if let Some(cause) = source.git_fault() {
        return Err(Error::Git(cause.to_owned()));
    }
    if path.is_none() && !is_whole && is_repository(directory) {
        return Err(Error::Git("the repository is corrupt: its HEAD, objects or refs are missing".into()));
    }
    Ok(source)
}

/// The history, and from the same walk the first-parent line, by which duplicates are found.
fn history(
    source: &Source,
    counter: &Counter,
    mainline: &mut Vec<gix::ObjectId>,
) -> Result<History, Unusable> {
    let git = source.git().ok_or(Unusable::NoGit)?;
    let tip = git.commit.ok_or(Unusable::NoCommits)?;
    let log = Log::read(git, &[tip])?;
    mainline.extend(log.mainline(tip).iter().map(|(id, _)| *id));
    log.history(source, counter)
}

/// Whether a rerun would give the same. Missing objects are in the repository's stamp; a failed read may pass.
fn is_lasting(estimate: &Estimate) -> bool {
    !matches!(estimate.no_history, Some(Unusable::Damaged(_)))
        && estimate.problems.iter().all(|problem| problem.cause.contains("is missing"))
}

fn remote_owner(source: &Source) -> Option<String> {
    let url = source.git()?.repo.to_thread_local().config_snapshot().string("remote.origin.url")?.to_string();
    Location::url(&url)?.owner()
}
