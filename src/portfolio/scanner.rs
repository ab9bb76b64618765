//! From an inventory to its rows, each from the cache if nothing that its estimate read has changed.

use super::shard::{Scan, Scanned};
use super::stamp::{self, Stamp};
use super::{Inventory, Listed, Outcome, Portfolio, PortfolioError, Row, Shard, Slice, merge, stated};
use super::{signature::Signature, workers::Workers};
use crate::estimate::{Estimate, Estimator};
use crate::history::{self, Log, Unusable};
use crate::remote::{Address, Fetcher, Location, is_repository, without_credentials};
use crate::settings::{Settings, UserSettings};
use crate::{Error, Result, cache, calibration::Question, progress::Progress, source::Source};
use crate::{count::Counter, measure::Project};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::{collections::BTreeMap, num::NonZeroUsize, sync::Arc, time::SystemTime};

/// Clones wait on the network, so this many go on beside the estimates.
const CLONES_AT_ONCE: usize = 6;

/// A request for a portfolio: how to estimate each project.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Scanner {
    /// The user's settings. They override each project's own, and a list's entry overrides them.
    pub user: UserSettings,
    /// Whether to ask what new teams would take to build the same functions.
    pub rebuild: bool,
    /// How URLs are reached. Its timeout bounds the reading of each project too.
    pub fetcher: Fetcher,
    /// The projects that are estimated at once, or else one for each core.
    pub jobs: Option<NonZeroUsize>,
}

/// What all the projects of one scan share. A worker may outlive the scan.
struct Shared {
    scanner: Scanner,
    /// For the projects that add nothing to the user's settings.
    usual: Estimator,
    user_ignores: Option<PathBuf>,
}

/// A project has one cache entry for each set of settings, which a change to the project replaces.
#[derive(Serialize, Deserialize)]
struct Stored {
    repository: u64,
    files: Option<Stamp>,
    estimate: Estimate,
    signature: Signature,
}

impl Scanner {
    /// Estimates every project. One that fails becomes a row with its cause.
    pub fn scan(&self, inventory: Inventory, progress: &dyn Progress) -> Result<Portfolio> {
        merge(vec![self.scan_slice(inventory, Slice::WHOLE, progress)?])
    }

    /// Estimates the projects in `slice`, for a later [`merge`]. Settings that would fail every row are refused.
    pub fn scan_slice(&self, inventory: Inventory, slice: Slice, progress: &dyn Progress) -> Result<Shard> {
        let Inventory { projects, leftovers, .. } = inventory.settled()?;
        let shared = Arc::new(Shared {
            scanner: self.clone(),
            usual: self.estimator(self.user.settings.clone())?,
            user_ignores: ignore::gitignore::gitconfig_excludes_path(),
        });
        let ours: Vec<_> = slice.pick(&projects).collect();
        let cores = rayon::current_num_threads();
        let workers = Workers::new(self.jobs.map_or(cores, NonZeroUsize::get).min(ours.len()), cores);
        let clones =
            self.fetcher.copies.is_none() && ours.iter().any(|it| matches!(it.location, Location::Url(_)));

        progress.start("Estimating", ours.len() as u64);
        let rows = workers.feed(&ours, if clones { CLONES_AT_ONCE } else { 0 }, |&listed| {
            let scanned = self.fetch_and_assess(listed, &shared, &workers).unwrap_or_else(|cause| {
                let failure =
                    Outcome::Failed { name: listed.name.clone(), error: without_credentials(&cause) };
                Scanned { row: row(listed, failure, BTreeMap::new(), None), signature: Signature::default() }
            });
            progress.advance(1);
            scanned
        })?;
        let scan = Scan {
            version: cache::BUILD.to_owned(),
            question: if self.rebuild { Question::Rebuild } else { Question::EffortToDate },
            settings: stated::beyond(&self.user.settings, &Settings::default()),
            project_settings: !self.user.ignore_project,
            projects: projects.len(),
            list: Scan::sum_of(&projects),
        };
        Ok(Shard { slice, scan, leftovers, rows })
    }

    fn estimator(&self, settings: Settings) -> Result<Estimator> {
        Estimator::new(settings).map(|plain| if self.rebuild { plain.rebuilding(None) } else { plain })
    }

    /// A failure is worded in terms of the list, and not of this machine.
    fn fetch_and_assess(
        &self,
        listed: &Listed,
        shared: &Arc<Shared>,
        workers: &Workers,
    ) -> Result<Scanned, String> {
        let directory = self.fetcher.directory(&listed.location, listed.revision.as_deref());
        let directory = directory.map_err(|cause| cause.to_string())?;
        let job = (shared.clone(), listed.clone(), directory.clone());
        workers.run(self.fetcher.timeout, move |progress| job.0.assess(&job.1, &job.2, progress)).map_err(
            |cause| {
                let real = directory.canonicalize().or_else(|_| std::path::absolute(&directory));
                let spellings = real.iter().chain([&directory]).filter(|path| path.is_absolute());
                let place = listed.location.to_string();
                spellings.fold(cause.to_string(), |text, path| text.replace(&*path.to_string_lossy(), &place))
            },
        )
    }
}

impl Shared {
    /// Estimates `listed`, whose repository or folder is at `directory`.
    fn assess(&self, listed: &Listed, directory: &Path, progress: &dyn Progress) -> Result<Scanned> {
        let began = SystemTime::now();
        let source = open(listed, directory)?;
        let settings = listed.settings.clone().or(self.scanner.user.resolve(&source)?);
        let place = std::path::absolute(directory).map_err(Error::io(directory))?;
        let place = (place.as_os_str().as_encoded_bytes(), &listed.subfolder, &listed.revision);
        let slot = cache::Entry::new("portfolio", &(place, &settings, self.scanner.rebuild));
        let repository = stamp::of_repository(&source, self.user_ignores.as_deref());
        let holds = |it: &Stored| {
            it.repository == repository && it.files.as_ref().is_some_and(|it| it.holds(&source))
        };
        let afresh = || -> Result<_> {
            let (estimate, signature) = self.estimate(&source, &settings, progress)?;
            let files = is_lasting(&estimate, &source).then(|| Stamp::take(&source, began)).flatten();
            let stored = Stored { repository, files, estimate, signature };
            if stored.files.is_some() {
                slot.store(&stored);
            }
            Ok(stored)
        };
        let Stored { estimate, signature, .. } = slot.load().filter(holds).map_or_else(afresh, Ok)?;
        let outcome = Outcome::Estimated(Box::new(Estimate { name: listed.name.clone(), ..estimate }));
        let overrides = stated::beyond(&settings, &self.scanner.user.settings);
        Ok(Scanned { row: row(listed, outcome, overrides, remote_owner(&source)), signature })
    }

    fn estimate(
        &self,
        source: &Source,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<(Estimate, Signature)> {
        let special = (settings != self.usual.settings())
            .then(|| self.scanner.estimator(settings.clone()))
            .transpose()?;
        let (counter, mut mainline) = (Counter::new(&settings.count_options()), Vec::new());
        // One walk gives the history, and the first-parent line by which duplicates are found.
        let history = || {
            let (git, tip) = history::tip(source)?;
            let log = Log::read_with_progress(git, &[tip], progress)?;
            mainline.extend(log.mainline(tip).iter().map(|(id, _)| *id));
            log.history_since(source, &counter, &settings.exclude_authors, None, progress)
        };
        let project = Project::measure_with(source, settings, &counter, progress, history)?;
        let count = &project.count;
        if count.files.len() + count.uncounted.len() + count.problems.len() == 0
            && settings.exclude.is_empty()
        {
            let is_unborn = source.git().is_some_and(|git| git.commit.is_none());
            return Err(if is_unborn { PortfolioError::NoCommits } else { PortfolioError::NoFiles }.into());
        }
        Ok((
            special.as_ref().unwrap_or(&self.usual).assess(&project)?,
            Signature::new(source, count, &mainline),
        ))
    }
}

/// A damaged repository is a fault here, where a single estimate warns and goes on without its history.
fn open(listed: &Listed, directory: &Path) -> Result<Source> {
    let folder = listed.subfolder.as_deref();
    if folder.is_some_and(|folder| folder.split(['/', '\\']).any(|name| name == "..")) {
        return Err(PortfolioError::SubfolderOutside.into());
    }
    let path = folder.map_or_else(|| directory.to_owned(), |folder| directory.join(folder));
    let source = Source::open(&path, listed.revision.as_deref())?;
    let is_whole = source.git().is_some_and(|git| git.prefix.is_empty());
    match source.git_fault() {
        _ if !source.only().is_empty() => Err(PortfolioError::NotAFolder.into()),
        Some(cause) => Err(PortfolioError::Unreadable(cause.to_owned()).into()),
        None if folder.is_none() && !is_whole && is_repository(directory) => {
            Err(PortfolioError::Corrupt.into())
        }
        None => Ok(source),
    }
}

/// Whether a rerun would give the same. A failed read may pass, but an object's absence is in the repository's stamp.
fn is_lasting(estimate: &Estimate, source: &Source) -> bool {
    let absent = || {
        let repo = source.git()?.repo.to_thread_local();
        let files = source.list(&|_| false).ok()?.files.into_iter();
        let absent = files.filter(|file| file.blob().is_some_and(|blob| !repo.has_object(blob)));
        Some(absent.map(|file| file.path).collect::<std::collections::BTreeSet<_>>())
    };
    let problems = &estimate.problems;
    !matches!(estimate.no_history, Some(Unusable::Damaged(_)))
        && (problems.is_empty()
            || absent().is_some_and(|absent| problems.iter().all(|it| absent.contains(&it.path))))
}

/// The owner in the address of its remote.
fn remote_owner(source: &Source) -> Option<String> {
    let url = source.git()?.repo.to_thread_local().config_snapshot().string("remote.origin.url")?.to_string();
    Location::Url(Some(Address::from(url.as_str())).filter(Address::is_url)?).owner()
}

fn row(
    listed: &Listed,
    outcome: Outcome,
    overrides: BTreeMap<String, String>,
    remote_owner: Option<String>,
) -> Row {
    let remote_owner = remote_owner.filter(|_| matches!(listed.location, Location::Path(_)));
    let owner = listed.owner.clone().or(remote_owner).or_else(|| listed.location.owner());
    Row {
        outcome,
        location: listed.place(),
        revision: listed.revision.clone(),
        group: listed.group.clone(),
        owner: owner.map_or_else(|| ".".into(), |owner| owner.to_lowercase()),
        overrides,
        duplicate: None,
    }
}
