//! Measuring repositories, each at several ages, with the effort that git recorded.

use super::project::REPOSITORY_LABEL;
use super::{Calibration, EffortUnit, Facts, LeftOut, Project, Reading, SizeBasis, Snapshot};
use crate::count::{Counter, Options};
use crate::history::{History, Log, SECONDS_PER_DAY, Unusable};
use crate::progress::{Progress, Silent};
use crate::remote::{Fetcher, Location};
use crate::settings::Settings;
use crate::source::Source;
use crate::table::{REPOSITORY, REVISION, Repository, Sheet};
use crate::{Error, Result, cache};
use jiff::civil::Date;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Lines per person-day fall as a project ages, so each is also measured at half a year and at two years.
const AGES_IN_DAYS: [i64; 2] = [182, 730];
/// The names of a list's columns that describe a repository.
pub const LABELS: [&str; 3] = ["language", "kind", "backing"];
/// The name of its column of hours that are kept beside the days in git, to check them.
pub const LOGGED_HOURS: &str = "logged_hours";

const NO_CODE: &str = "it has no production code";

/// How repositories are opened and counted.
#[derive(Debug, Clone, Default)]
pub struct Measuring {
    /// Where they come from.
    pub fetcher: Fetcher,
    /// The user's settings.
    pub settings: Settings,
    /// Whether each repository's own settings count too, as they will when it is estimated.
    pub trusts_projects: bool,
}

impl Measuring {
    fn open(&self, location: &Location, rev: Option<&str>) -> Result<(Source, Options)> {
        let source = self.fetcher.open(location, rev)?;
        let its_own = if self.trusts_projects { Settings::load(&source)? } else { Settings::default() };
        Ok((source, self.settings.clone().or(its_own).count_options()))
    }
}

/// A repository to measure.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Where it is.
    pub location: Location,
    /// The revision, or else its `HEAD`.
    pub rev: Option<String>,
    /// What the list says of it.
    pub labels: BTreeMap<String, String>,
    /// The hours that its authors logged up to that revision.
    pub logged_hours: Option<f64>,
}

/// What was found in one repository.
#[derive(Serialize, Deserialize)]
struct Measured {
    /// Its first commit, and the folder that was measured: two folders of one repository are no mirrors.
    root: String,
    /// The listed revision last.
    snapshots: Vec<Project>,
}

/// The entries of a list that lies in `folder`.
pub fn entries(list: &Sheet, folder: &Path) -> Result<Vec<Entry>> {
    let repository = list.require(REPOSITORY)?;
    let logged = list.find(&[LOGGED_HOURS]).map(|column| list.numbers(column)).transpose()?;
    let text = |names: &[&str], row: usize| Some(list.rows[row].get(list.find(names)?)?.to_owned());
    let entry = |row: usize| {
        let named = list.rows[row]
            .address(repository)
            .ok_or_else(|| list.error_at(row, repository, "it names no repository"))?;
        Ok(Entry {
            location: Location::parse(&named, folder),
            rev: text(REVISION, row),
            labels: LABELS.iter().filter_map(|&name| Some((name.to_owned(), text(&[name], row)?))).collect(),
            logged_hours: logged.as_ref().and_then(|hours| hours[row]),
        })
    };
    (0..list.rows.len()).map(entry).collect()
}

/// Measures the repositories in parallel. Each is cached when it is done, so that a stopped run resumes.
///
/// Imports, squashed histories and mirrors are left out. So are those that cannot be read, which are also
/// returned on their own, since the calibration is then incomplete.
pub fn repositories(
    entries: &[Entry],
    measuring: &Measuring,
    progress: &dyn Progress,
) -> (Calibration, Vec<LeftOut>) {
    progress.start("Measuring repositories", entries.len() as u64);
    let measure = |entry: &Entry| {
        let opened = measuring.open(&entry.location, entry.rev.as_deref());
        let found = opened.and_then(|(source, options)| cached(&source, &options));
        progress.advance(1);
        found
    };
    let results: Vec<_> = entries.par_iter().with_max_len(1).map(measure).collect();

    let (mut projects, mut left_out, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    let mut first_with_root = BTreeMap::new();
    for (entry, result) in entries.iter().zip(results) {
        let name = entry.location.name();
        let reason = match result {
            Ok(Ok(Measured { root, snapshots })) => match first_with_root.get(&root) {
                Some(original) => format!("it shares its history with {original}"),
                None => {
                    projects.extend(snapshots.into_iter().map(|project| entry.label(project)));
                    first_with_root.insert(root, name);
                    continue;
                }
            },
            Ok(Err(reason)) => reason,
            Err(cause) => {
                failed.push(LeftOut { name: name.clone(), reason: cause.to_string() });
                "it could not be read".to_owned()
            }
        };
        left_out.push(LeftOut { name, reason });
    }
    (
        Calibration { left_out, ..Calibration::new(SizeBasis::Measured, EffortUnit::PersonDays, projects) },
        failed,
    )
}

/// Gives `project`, whose effort is known already, the code and team of a repository that a table in `folder` names.
///
/// If only some files cannot be read, it has the rest, and the error names the first.
pub fn once(project: &mut Project, named: &Repository, folder: &Path, measuring: &Measuring) -> Result<()> {
    let location = Location::parse(&named.location, folder);
    let (mut source, options) = measuring.open(&location, named.revision.as_deref())?;
    if let Some(day) = named.until {
        source = as_of(&source, day)?.unwrap_or(source);
    }
    let counter = Counter::new(&options);
    let Reading { count, profile, history } =
        match named.since.map(|day| since(&source, day, &counter)).transpose()?.flatten() {
            Some(change) => change,
            None => Reading::take(&source, &counter, &Silent, || History::read(&source, &options))?,
        };
    if profile.logical.is_empty() {
        let when = named.since.map(|day| format!(" that was written since {day}")).unwrap_or_default();
        return Err(Error::Invalid(format!("{NO_CODE}{when}")));
    }
    let history = history.ok();
    project.snapshot = source
        .git()
        .and_then(|git| git.commit)
        .zip(history.as_ref())
        .map(|(commit, history)| Snapshot::of(commit, None, history));
    project.facts = Facts::measured(profile, history.as_ref());
    project.labels.insert(REPOSITORY_LABEL.into(), location.name());
    count.problems.first().map_or(Ok(()), |problem| {
        Err(Error::Invalid(format!("{} was not counted ({})", problem.path, problem.cause)))
    })
}

/// `source` as it stood when `day` ended, if it has commits both up to then and after.
fn as_of(source: &Source, day: Date) -> Result<Option<Source>> {
    let Some((git, tip)) = source.git().and_then(|git| Some((git, git.commit?))) else { return Ok(None) };
    let mainline = Log::read(git, &[tip]).map(|log| log.mainline(tip)).unwrap_or_default();
    earlier_commit(&mainline, day, 1).map(|commit| source.at(commit)).transpose()
}

/// What was written in `source` since `day` began, and by whom, if it has commits before then.
fn since(source: &Source, day: Date, counter: &Counter) -> Result<Option<Reading>> {
    let Some((git, tip)) = source.git().and_then(|git| Some((git, git.commit?))) else { return Ok(None) };
    let Ok(log) = Log::read(git, &[tip]) else { return Ok(None) };
    let limit = day.duration_since(jiff::civil::date(1970, 1, 1)).as_secs();
    let Some((start, _)) = log.mainline(tip).into_iter().rfind(|(_, time)| *time < limit) else {
        return Ok(None);
    };
    let count = super::written::since(&source.at(start)?, source, counter)?;
    let (profile, history) =
        (super::Profile::of(source, &count), log.history_since(source, counter, Some(start)));
    Ok(Some(Reading { count, profile, history }))
}

/// The last commit of `mainline` up to `days` after `start` began, unless that is its tip.
fn earlier_commit(mainline: &[(gix::ObjectId, i64)], start: Date, days: i64) -> Option<gix::ObjectId> {
    let limit = start.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() + days * SECONDS_PER_DAY;
    let at = mainline.iter().rposition(|(_, time)| *time <= limit)?;
    (at + 1 < mainline.len()).then_some(mainline[at].0)
}

impl Snapshot {
    fn of(commit: gix::ObjectId, at_days: Option<i64>, history: &History) -> Self {
        Self { commit: commit.to_string(), at_days, begun: history.first_commit, root: history.root.clone() }
    }
}

impl Entry {
    fn label(&self, project: Project) -> Project {
        let logged_hours = self.logged_hours.filter(|_| project.is_latest());
        Project { name: self.location.name(), labels: self.labels.clone(), logged_hours, ..project }
    }
}

/// The measurements, or the reason why the rules leave the repository out.
fn cached(source: &Source, options: &Options) -> Result<Result<Measured, String>> {
    let Some((git, tip)) = source.git().and_then(|git| Some((git, git.commit?))) else {
        return Err(Error::Git(
            source.git_fault().unwrap_or("it has no git history to take effort from").into(),
        ));
    };
    let entry = cache::Entry::new("snapshots", &(tip.to_string(), &git.prefix, options));
    if let Some(measured) = entry.load() {
        return Ok(Ok(measured));
    }
    let mut measurer =
        Measurer { log: Log::read(git, &[tip])?, counter: Counter::new(options), complete: true };
    let measured = measurer.at_each_age(source, tip)?;
    if let (Ok(measured), true) = (&measured, measurer.complete) {
        entry.store(measured);
    }
    Ok(measured)
}

struct Measurer {
    log: Log,
    counter: Counter,
    /// Whether every file could be read.
    complete: bool,
}

impl Measurer {
    fn at_each_age(&mut self, source: &Source, tip: gix::ObjectId) -> Result<Result<Measured, String>> {
        let (latest, history) = match self.snapshot(source, tip, None)? {
            Ok(found) => found,
            Err(reason) => return Ok(Err(reason)),
        };
        let mainline = self.log.mainline(tip);
        let mut snapshots = Vec::<Project>::new();
        for days in AGES_IN_DAYS {
            if let Some(commit) = earlier_commit(&mainline, history.first_commit, days) {
                snapshots.extend(self.snapshot(source, commit, Some(days))?.ok().map(|(project, _)| project));
            }
        }
        snapshots.push(latest);
        // With no work between two ages, the later one stands for both.
        snapshots.reverse();
        snapshots.dedup_by(|earlier, later| earlier.effort == later.effort);
        snapshots.reverse();
        let folder = source.git().map_or("", |git| &git.prefix);
        Ok(Ok(Measured { root: format!("{}:{folder}", history.root), snapshots }))
    }

    fn snapshot(
        &mut self,
        source: &Source,
        commit: gix::ObjectId,
        at_days: Option<i64>,
    ) -> Result<Result<(Project, History), String>> {
        let source = source.at(commit)?;
        let Reading { count, profile, history } =
            Reading::take(&source, &self.counter, &Silent, || self.log.history(&source, &self.counter))?;
        self.complete &= count.problems.is_empty();
        if profile.logical.is_empty() {
            return Ok(Err(NO_CODE.into()));
        }
        let history = match history {
            Ok(history) => history,
            Err(unusable @ (Unusable::Shallow | Unusable::Damaged(_))) => {
                return Err(Error::Git(unusable.to_string()));
            }
            Err(unusable) => return Ok(Err(unusable.to_string())),
        };
        let project = Project {
            snapshot: Some(Snapshot::of(commit, at_days, &history)),
            effort: history.person_days as f64,
            facts: Facts::measured(profile, Some(&history)),
            ..Project::default()
        };
        Ok(Ok((project, history)))
    }
}
