//! The size and effort of one change.
//!
//! ```no_run
//! use see_estimate::change::{Request, Revisions};
//!
//! let revisions = Revisions::find(".".as_ref(), Some("main"), None)?;
//! let change = Request::new(revisions, &Default::default())?.measure()?;
//! println!("{} logical lines, about {:.1} hours", change.lines, change.effort.hours.estimate);
//! # Ok::<(), see_estimate::Error>(())
//! ```

// `differences` finds the files that differ, `versions` reads them, and `files` and `writing` say what each is
// charged as. `compare` matches their statements, `charges` says what was done to each, and `effort` gives the hours.
mod charges;
mod compare;
mod differences;
mod effort;
mod files;
mod regions;
mod result;
mod revisions;
#[cfg(test)]
mod study;
mod versions;
mod writing;

pub use result::*;
pub use revisions::Revisions;

use crate::Result;
use crate::backfire::Ratios;
use crate::count::{Counter, Role};
use crate::estimate::Estimator;
use crate::quantity::{Effort, Positive};
use crate::settings::diff::{Options, is_label};
use crate::settings::{self, Settings, UserSettings};
use crate::source::path;
use charges::Charge;
use effort::{Model, Work};
use std::collections::BTreeMap;

/// A change to measure, with the settings of its base.
pub struct Request<'a> {
    revisions: Revisions,
    settings: Settings,
    labels: Option<Box<dyn Iterator<Item = String> + 'a>>,
}

/// Why a change cannot be measured.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ChangeError {
    #[error("{}: this is a file: name a folder, and exclude what is not wanted", .0.display())]
    NotAFolder(std::path::PathBuf),
    #[error("{0} is not in a git repository, so there is nothing to compare it with")]
    NoRepository(String),
    #[error("this branch has no commit to compare with: commit first")]
    NoCommit,
    #[error("cannot tell which is the default branch: name the base, after fetching it if need be")]
    NoDefaultBranch,
    #[error(
        "the base `{name}` is not a commit of this repository: check its spelling, or fetch it with \
         `git fetch {}origin`. If a force-push replaced it, give the branch's new tip",
        if *.is_shallow { "--unshallow " } else { "" }
    )]
    UnknownBase { name: String, is_shallow: bool },
    #[error(
        "this shallow clone does not reach the commit where the change left `{0}`: \
         run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
    )]
    TooShallow(String),
    #[error(
        "`{0}` and the head have unrelated histories, with no commit in common: \
         choose another base, or rebase the branch onto it"
    )]
    Unrelated(String),
    #[error("this partial clone lacks it: run `git cat-file -e {0}` to fetch it")]
    Unfetched(String),
    #[error("the change is past the limit of {} paths", differences::MOST_PATHS)]
    TooManyPaths,
}

impl crate::error::Cause for ChangeError {
    fn option(&self) -> Option<&'static str> {
        match self {
            Self::NotAFolder(_) => Some("exclude"),
            Self::NoDefaultBranch | Self::UnknownBase { .. } => Some("base"),
            _ => None,
        }
    }
}

impl<'a> Request<'a> {
    /// The user's `settings` hold first, and then the base's, so that a change cannot alter its own measure.
    pub fn new(revisions: Revisions, settings: &UserSettings) -> Result<Self> {
        Ok(Self { settings: settings.resolve(&revisions.base)?, revisions, labels: None })
    }

    /// Adds options that the change's author could have written, and which can therefore only tighten the gates.
    pub fn tightened(mut self, options: Options) -> Self {
        self.settings.diff = self.settings.diff.tightened(options);
        self
    }

    /// Gives the change's labels, one of which may waive the gates. They are read only as far as that takes.
    pub fn labelled(self, labels: impl IntoIterator<Item = String, IntoIter: 'a>) -> Self {
        Self { labels: Some(Box::new(labels.into_iter())), ..self }
    }

    /// Whether the settings let reports for people give hours.
    pub fn shows_hours(&self) -> bool {
        self.settings.diff.show_hours.unwrap_or(true)
    }

    /// Measures the change, and sets it against the gates.
    pub fn measure(self) -> Result<Change> {
        let Self { revisions, settings, labels } = self;
        let (options, counter) = (settings.diff.clone(), Counter::new(&settings.count_options()));
        let (estimator, model) = (Estimator::new(settings)?, Model::bundled()?);
        let (mut problems, mut work, mut totals) = (Vec::new(), Work::default(), Totals::default());
        let mut charged = charges::charged(files::compared(&revisions, &counter, &mut problems)?);
        for (charges, file) in &mut charged {
            work.add_file(file, charges);
            totals.add(&mut file.entry, charges, &estimator.ratios);
            file.entry.free = file.why_free();
        }
        let regions = regions::find(&charged, &model.curve);
        let files: Vec<_> = charged.into_iter().map(|(_, file)| file.entry).collect();

        let ((level, level_caveat), hours_per_day) = (estimator.evidence.level()?, estimator.hours_per_day());
        let hours = model.hours(&work).scaled(level);
        let Totals { lines, change, points, roles, mut languages } = totals;
        languages.sort_by_key(|group| {
            (!is_code(group.role), std::cmp::Reverse(group.lines.changed()), group.language, group.role)
        });
        let gate = |(on, limit, value): (_, Option<Positive>, f64)| {
            limit.map(Positive::get).map(|limit| Gate { on, limit, value, passed: value <= limit })
        };
        let limits = [
            (Measure::Lines, options.max_lines, lines as f64),
            (Measure::Points, options.max_points, points.total),
            (Measure::Hours, options.max_hours, hours.estimate),
        ];
        let gates: Vec<_> = limits.into_iter().filter_map(gate).collect();
        let label = options.waiver_label();
        let waiver = labels.filter(|_| gates.iter().any(|gate| !gate.passed)).map(|mut labels| Waiver {
            label: label.to_owned(),
            applies: labels.any(|name| is_label(name.trim(), label)),
        });
        Ok(Change {
            warnings: warnings(&revisions, &files),
            name: revisions.head.name().to_owned(),
            base: revisions.base_name,
            merge_base: revisions.merge_base.to_string(),
            head: revisions
                .git
                .commit
                .filter(|_| revisions.head.directory().is_none())
                .map(|id| id.to_string()),
            size: options.sizes.class(lines),
            lines,
            change,
            function_points: points,
            effort: Effort { hours, person_days: hours.scaled(hours_per_day.recip()), hours_per_day },
            level,
            level_caveat,
            gates,
            waiver,
            roles,
            languages,
            regions,
            files,
            problems,
        })
    }
}

/// The running totals of a change.
#[derive(Default)]
struct Totals {
    lines: u64,
    change: Amount,
    points: Points,
    roles: BTreeMap<Role, Amount>,
    languages: Vec<Group>,
}

impl Totals {
    /// Adds the charges of `file`, to its own totals too.
    fn add(&mut self, file: &mut FileChange, charges: &[Charge], ratios: &Ratios) {
        for charge in charges {
            let (Charge { language, role, is_sized, .. }, lines) = (*charge, charge.amount());
            let each =
                if role == Role::Production { ratios.ratio(language).lines_per_point.recip() } else { 0.0 };
            let [added, modified, deleted] =
                [lines.added, lines.modified, lines.deleted].map(|lines| lines as f64 * each);
            let function_points =
                Points { added, modified, deleted, total: if is_sized { each } else { 0.0 } };
            file.lines += lines;
            file.function_points += function_points;
            match self.languages.iter_mut().find(|group| (group.language, group.role) == (language, role)) {
                Some(group) => {
                    group.lines += lines;
                    group.function_points += function_points;
                }
                None => self.languages.push(Group { language, role, lines, function_points }),
            }
            *self.roles.entry(role).or_default() += lines;
            self.change += if is_code(role) { lines } else { Amount::default() };
            self.lines += u64::from(is_sized);
        }
        self.points += file.function_points;
    }
}

fn is_code(role: Role) -> bool {
    matches!(role, Role::Production | Role::Test | Role::Example)
}

fn warnings(revisions: &Revisions, files: &[FileChange]) -> Vec<String> {
    let is_rule =
        |file: &&FileChange| matches!(path::split(&file.path).1, settings::FILE_NAME | ".gitattributes");
    let rules = files
        .iter()
        .find(is_rule)
        .map(|file| format!("the change edits {}, but is measured by the base's rules", file.path));
    let shallow = "this shallow clone may hide a later merge base: run `git fetch --unshallow`";
    let merged = (files.is_empty() && revisions.is_behind).then(|| {
        format!(
            "the head is already part of the base `{}`, so it adds nothing: the base should be the older revision",
            revisions.base_name
        )
    });
    rules.into_iter().chain(merged).chain(revisions.is_cut_short.then(|| shallow.to_owned())).collect()
}
