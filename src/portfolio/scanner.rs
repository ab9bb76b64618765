//! From an inventory to its rows.

use super::project::{Assessed, Context};
use super::shard::{Plan, Scanned};
use super::signature::Signature;
use super::workers::{Workers, in_order};
use super::{Entry, Inventory, Outcome, Portfolio, Row, Shard, Slice, merge, stated};
use crate::Result;
use crate::calibration::Question;
use crate::estimate::{Estimate, Estimator};
use crate::progress::Progress;
use crate::remote::{Fetcher, Location, without_credentials};
use crate::settings::Settings;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

/// Clones wait on the network, so this many go on beside the estimates.
const CLONES_AT_ONCE: usize = 6;

/// How to estimate each project of a portfolio.
#[derive(Debug, Clone)]
pub struct Scanner {
    /// The user's settings. They override each project's own, and a list's entry overrides them.
    pub settings: Settings,
    /// Whether the projects' own settings count.
    pub project_settings: bool,
    /// Whether to ask what new teams would take to build the same functions.
    pub rebuild: bool,
    /// How URLs are reached. Its timeout bounds the reading of each project too.
    pub fetcher: Fetcher,
    /// The projects that are estimated at once, or else one for each core.
    pub jobs: Option<NonZeroUsize>,
}

impl Default for Scanner {
    fn default() -> Self {
        let (settings, fetcher) = Default::default();
        Self { settings, project_settings: true, rebuild: false, fetcher, jobs: None }
    }
}

impl Scanner {
    /// Estimates every project. One that fails becomes a row with its cause.
    pub fn scan(&self, inventory: Inventory, progress: &dyn Progress) -> Result<Portfolio> {
        merge(vec![self.scan_slice(inventory, Slice::WHOLE, progress)?])
    }

    /// Estimates the projects in `slice`, for a later [`merge`].
    pub fn scan_slice(&self, inventory: Inventory, slice: Slice, progress: &dyn Progress) -> Result<Shard> {
        let inventory = inventory.settled()?;
        let context = Arc::new(Context::new(self)?);
        let entries: Vec<_> = slice.of(&inventory.entries).collect();
        let cores = rayon::current_num_threads();
        let jobs = self.jobs.map_or(cores, NonZeroUsize::get).min(entries.len());
        let workers = Workers::new(jobs, cores);
        let clones =
            self.fetcher.copies.is_none() && entries.iter().any(|it| matches!(it.location, Location::Url(_)));

        progress.start("Estimating", entries.len() as u64);
        let rows = in_order(&entries, jobs + if clones { CLONES_AT_ONCE } else { 0 }, |&entry| {
            let assessed = self.assess(entry, &context, &workers);
            progress.advance(1);
            scanned(entry, assessed)
        });
        let plan = Plan {
            version: crate::cache::BUILD.to_owned(),
            question: if self.rebuild { Question::Rebuild } else { Question::EffortToDate },
            settings: stated::beyond(&self.settings, &Settings::default()),
            project_settings: self.project_settings,
            projects: inventory.entries.len(),
            list: Plan::sum_of(&inventory.entries),
        };
        Ok(Shard { slice, plan, leftovers: inventory.leftovers, rows })
    }

    pub(super) fn estimator(&self, settings: Settings) -> Result<Estimator> {
        let estimator = Estimator::new(settings)?;
        Ok(if self.rebuild { estimator.rebuilding(None) } else { estimator })
    }

    fn assess(&self, entry: &Entry, context: &Arc<Context>, workers: &Workers) -> Result<Assessed, String> {
        let directory = self.fetcher.directory(&entry.location, entry.revision.as_deref());
        let directory = directory.map_err(|cause| cause.to_string())?;
        let job = (context.clone(), entry.clone(), directory.clone());
        let assessed = workers.run(self.fetcher.timeout, move || job.0.assess(&job.1, &job.2));
        assessed.map_err(|cause| as_listed(&cause.to_string(), &directory, &entry.location))
    }
}

/// `message` about the folder at `directory`, in terms of the list and not of this machine.
fn as_listed(message: &str, directory: &Path, location: &Location) -> String {
    let real = directory.canonicalize().or_else(|_| std::path::absolute(directory));
    let spellings =
        real.iter().map(|real| real.as_path()).chain([directory]).filter(|path| path.is_absolute());
    spellings
        .fold(message.to_owned(), |text, path| text.replace(&*path.to_string_lossy(), &location.to_string()))
}

fn scanned(entry: &Entry, assessed: Result<Assessed, String>) -> Scanned {
    let name = entry.name.clone();
    let (outcome, signature, overrides, remote_owner) = match assessed {
        Ok(Assessed { estimate, signature, overrides, owner }) => {
            (Outcome::Estimated(Box::new(Estimate { name, ..estimate })), signature, overrides, owner)
        }
        Err(cause) => {
            let error = without_credentials(&cause);
            (Outcome::Failed { name, error }, Signature::default(), Default::default(), None)
        }
    };
    let remote_owner = remote_owner.filter(|_| matches!(entry.location, Location::Path(_)));
    let owner = entry.owner.clone().or(remote_owner).or_else(|| entry.location.owner());
    let row = Row {
        outcome,
        location: entry.place(),
        revision: entry.revision.clone(),
        group: entry.group.clone(),
        owner: owner.map_or_else(|| ".".into(), |owner| owner.to_lowercase()),
        overrides,
        duplicate: None,
    };
    Scanned { row, signature }
}
