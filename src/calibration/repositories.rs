//! Measuring repositories, each at several ages, with the effort that git recorded.

use super::past::REPOSITORY_LABEL;
use super::{Calibration, EffortUnit, LeftOut, PastProject, SizeBasis};
use crate::count::Counter;
use crate::error::Cause;
use crate::history::{Log, SECONDS_PER_DAY, Unusable, object_state};
use crate::measure::{Code, Project};
use crate::progress::{Progress, Silent};
use crate::remote::{Fetcher, Location};
use crate::settings::{Settings, UserSettings};
use crate::source::{Source, SourceError};
use crate::table::{REPOSITORY, REVISION, Repository, Sheet};
use crate::{Result, cache};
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

/// Why a repository, or some of it, is not in a calibration.
#[derive(Debug, thiserror::Error)]
enum Unmeasured {
    #[error("it has no production code")]
    NoCode,
    #[error("it has no production code that was written since {0}")]
    NoCodeSince(Date),
    #[error("it has no git history to take effort from")]
    NoHistory,
    #[error(transparent)]
    History(Unusable),
    #[error("{path} was not counted ({cause})")]
    File { path: String, cause: String },
}

impl Cause for Unmeasured {}

impl Unmeasured {
    /// Whether the rules leave it out, as against its being unreadable.
    fn is_by_rule(&self) -> bool {
        !matches!(
            self,
            Self::NoHistory | Self::History(Unusable::Shallow | Unusable::Treeless | Unusable::Damaged(_))
        )
    }
}

/// How repositories are opened and counted.
#[derive(Debug, Clone, Default)]
pub struct Measuring {
    /// Where they come from.
    pub fetcher: Fetcher,
    /// The user's settings. Each repository's own count too, as they will when it is estimated.
    pub user: UserSettings,
}

impl Measuring {
    /// A stated team is dropped: a calibration records the team that git shows.
    fn open(&self, location: &Location, rev: Option<&str>) -> Result<(Source, Settings)> {
        let source = self.fetcher.open(location, rev)?;
        let Settings { exclude, exclude_authors, languages, roles, .. } = self.user.resolve(&source)?;
        Ok((source, Settings { exclude, exclude_authors, languages, roles, ..Settings::default() }))
    }
}

/// A repository to measure.
#[derive(Debug, Clone)]
pub struct Listed {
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
    snapshots: Vec<PastProject>,
}

/// The entries of a list that lies in `folder`.
pub fn listed(list: &Sheet, folder: &Path) -> Result<Vec<Listed>> {
    let repository = list.require(REPOSITORY)?;
    let logged = list.find(&[LOGGED_HOURS]).map(|column| list.numbers(column)).transpose()?;
    let text = |names: &[&str], row: usize| Some(list.rows[row].get(list.find(names)?)?.to_owned());
    let entry = |row: usize| {
        let named = list.rows[row]
            .address(repository)
            .ok_or_else(|| list.error_at(row, repository, "it names no repository"))?;
        Ok(Listed {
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
pub fn measure_all(
    entries: &[Listed],
    measuring: &Measuring,
    progress: &dyn Progress,
) -> (Calibration, Vec<LeftOut>) {
    progress.start("Measuring repositories", entries.len() as u64);
    let measure = |entry: &Listed| {
        let opened = measuring.open(&entry.location, entry.rev.as_deref());
        let found = opened.and_then(|(source, settings)| cached(&source, &settings));
        progress.advance(1);
        found
    };
    let results: Vec<_> = entries.par_iter().with_max_len(1).map(measure).collect();

    let (mut projects, mut left_out, mut failed) = (Vec::new(), Vec::new(), Vec::new());
    let mut first_with_root = BTreeMap::new();
    for (entry, result) in entries.iter().zip(results) {
        let name = entry.location.name();
        let reason = match result {
            Ok(Measured { root, snapshots }) => match first_with_root.get(&root) {
                Some(original) => format!("it shares its history with {original}"),
                None => {
                    projects.extend(snapshots.into_iter().map(|project| entry.label(project)));
                    first_with_root.insert(root, name);
                    continue;
                }
            },
            Err(cause) if cause.cause().is_some_and(Unmeasured::is_by_rule) => cause.to_string(),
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
pub fn measure_once(
    past: &mut PastProject,
    named: &Repository,
    folder: &Path,
    measuring: &Measuring,
) -> Result<()> {
    let location = Location::parse(&named.location, folder);
    let (source, settings) = measuring.open(&location, named.revision.as_deref())?;
    let project = match named.since.or(named.until).and_then(|_| log_of(&source)) {
        Some((log, tip)) => between(source, named, &log, tip, &settings)?,
        None => Project::measure(&source, &settings, &Silent)?,
    };
    project.logical().ok_or(named.since.map_or(Unmeasured::NoCode, Unmeasured::NoCodeSince))?;
    past.record(&project, None);
    past.labels.insert(REPOSITORY_LABEL.into(), location.name());
    project.count.problems.first().map_or(Ok(()), |problem| {
        Err(Unmeasured::File { path: problem.path.clone(), cause: problem.cause.to_string() }.into())
    })
}

fn log_of(source: &Source) -> Option<(Log, gix::ObjectId)> {
    let (git, tip) = source.git().and_then(|git| Some((git, git.commit?)))?;
    Some((Log::read(git, &[tip]).ok()?, tip))
}

/// `source` as it stood when the last day of `named` ended, less what was written before its first day began.
/// A day counts only if there are commits on both sides of it.
fn between(
    source: Source,
    named: &Repository,
    log: &Log,
    tip: gix::ObjectId,
    settings: &Settings,
) -> Result<Project> {
    let end = named.until.and_then(|day| earlier_commit(&log.mainline(tip), day, 1));
    let source = end.map(|commit| source.at(commit)).transpose()?.unwrap_or(source);
    let limit = named.since.map(|day| day.duration_since(jiff::civil::date(1970, 1, 1)).as_secs());
    let counter = Counter::new(&settings.count_options());
    let Some((start, _)) =
        log.mainline(end.unwrap_or(tip)).into_iter().rfind(|(_, time)| Some(*time) < limit)
    else {
        return Project::measure_with(&source, settings, &counter, &Silent, || {
            log.history(&source, &counter, &settings.exclude_authors)
        });
    };
    let count = super::written::since(&source.at(start)?, &source, &counter)?;
    let (code, history) = (
        Code::measure(&source, &count),
        log.history_since(&source, &counter, &settings.exclude_authors, Some(start), &Silent),
    );
    Ok(Project::default().counted(&source, count, code, history))
}

/// The last commit of `mainline` up to `days` after `start` began, unless that is its tip.
fn earlier_commit(mainline: &[(gix::ObjectId, i64)], start: Date, days: i64) -> Option<gix::ObjectId> {
    let limit = start.duration_since(jiff::civil::date(1970, 1, 1)).as_secs() + days * SECONDS_PER_DAY;
    let at = mainline.iter().rposition(|(_, time)| *time <= limit)?;
    (at + 1 < mainline.len()).then_some(mainline[at].0)
}

impl Listed {
    fn label(&self, project: PastProject) -> PastProject {
        let logged_hours = self.logged_hours.filter(|_| project.is_latest());
        PastProject { name: self.location.name(), labels: self.labels.clone(), logged_hours, ..project }
    }
}

/// A repository at each age, from the cache if it is there.
fn cached(source: &Source, settings: &Settings) -> Result<Measured> {
    let Some((git, tip)) = source.git().and_then(|git| Some((git, git.commit?))) else {
        return Err(source
            .git_fault()
            .map_or(Unmeasured::NoHistory.into(), |fault| SourceError::Damaged(fault.into()).into()));
    };
    let options = settings.count_options();
    let entry = cache::Entry::new(
        "snapshots",
        &(tip.to_string(), object_state(git), &git.prefix, &options, &settings.exclude_authors),
    );
    if let Some(measured) = entry.load() {
        return Ok(measured);
    }
    let (log, counter, mut is_complete) = (Log::read(git, &[tip])?, Counter::new(&options), true);
    let mut snapshot = |commit, at_days| -> Result<_> {
        let source = source.at(commit)?;
        let project = Project::measure_with(&source, settings, &counter, &Silent, || {
            log.history(&source, &counter, &settings.exclude_authors)
        })?;
        is_complete &= project.count.problems.is_empty();
        project.logical().ok_or(Unmeasured::NoCode)?;
        let history = project.history.clone().unwrap_or(Err(Unusable::NoGit)).map_err(Unmeasured::History)?;
        is_complete &= !history.opening.incomplete;
        let mut past = PastProject { effort: history.person_days as f64, ..PastProject::default() };
        past.record(&project, at_days);
        Ok((past, history))
    };
    let (latest, history) = snapshot(tip, None)?;
    let (mainline, mut snapshots) = (log.mainline(tip), vec![latest]);
    for days in AGES_IN_DAYS.into_iter().rev() {
        match earlier_commit(&mainline, history.first_commit, days).map(|commit| snapshot(commit, Some(days)))
        {
            Some(Ok((earlier, _))) => snapshots.push(earlier),
            Some(Err(cause)) if !cause.cause().is_some_and(Unmeasured::is_by_rule) => return Err(cause),
            _ => {}
        }
    }
    // With no work between two ages, the later one stands for both.
    snapshots.dedup_by(|earlier, later| earlier.effort == later.effort);
    snapshots.reverse();
    let measured = Measured { root: format!("{}:{}", history.root, git.prefix), snapshots };
    if is_complete {
        entry.store(&measured);
    }
    Ok(measured)
}
