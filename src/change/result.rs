//! The size and effort of a change, as plain data.

use crate::calibration::Caveat;
use crate::count::{Language, Problem, Role};
use crate::quantity::Effort;
use crate::settings::diff::SizeClass;
use schemars::JsonSchema;
use serde::Serialize;
use std::collections::BTreeMap;

/// What a change holds, where, and what it is likely to have taken.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The project's name.
    pub name: String,
    /// The base as it was named.
    pub base: String,
    /// The commit where the head left the base.
    pub merge_base: String,
    /// The head's commit, or null for a work tree.
    pub head: Option<String>,
    /// The class that `lines` falls in.
    pub size: SizeClass,
    /// Logical lines of code, docs and configuration that are added, modified and deleted, less those of files
    /// deleted whole.
    pub lines: u64,
    /// Logical lines of production code, tests and examples.
    pub change: Amount,
    /// The function points of the production code among them.
    pub function_points: Points,
    /// What changes of this size have taken.
    pub effort: Effort,
    /// The factor that the user's own calibration puts on the effort: 1 without one.
    pub level: f64,
    /// What is amiss with that factor.
    #[serde(skip)]
    pub(crate) level_caveat: Option<Caveat>,
    /// The limits that are set.
    pub gates: Vec<Gate>,
    /// The label that would waive a failed gate, where labels are known.
    pub waiver: Option<Waiver>,
    /// Logical lines by role. Those of `data` are configuration, and a logical line of prose is a sentence.
    pub roles: BTreeMap<Role, Amount>,
    /// Logical lines by language and role, the most first.
    pub languages: Vec<Group>,
    /// Where the work is, the heaviest first.
    pub regions: Vec<Region>,
    /// Every changed file, sorted by path.
    pub files: Vec<FileChange>,
    /// Files that could not be read. If there are any, the figures are incomplete.
    pub problems: Vec<Problem>,
    /// What a reader should know.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// Logical lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Amount {
    /// New ones.
    pub added: u64,
    /// Those that were edited, or now run at another point.
    pub modified: u64,
    /// Those that are gone.
    pub deleted: u64,
    /// Those that stand elsewhere unchanged, which costs nothing.
    pub moved: u64,
}

impl Amount {
    /// Added, modified and deleted together.
    pub fn changed(self) -> u64 {
        self.added + self.modified + self.deleted
    }
}

impl std::ops::AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.modified += other.modified;
        self.deleted += other.deleted;
        self.moved += other.moved;
    }
}

/// Function points.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
pub struct Points {
    /// Those of the added lines.
    pub added: f64,
    /// Those of the modified lines.
    pub modified: f64,
    /// Those of the deleted lines.
    pub deleted: f64,
    /// The three together, less those of files deleted whole.
    pub total: f64,
}

impl std::ops::AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.added += other.added;
        self.modified += other.modified;
        self.deleted += other.deleted;
        self.total += other.total;
    }
}

/// The changed lines that share a language and a role.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Group {
    /// Their language.
    #[schemars(with = "String")]
    pub language: Language,
    /// What they are for.
    pub role: Role,
    /// How many there are.
    #[serde(flatten)]
    pub lines: Amount,
    /// Their function points, which only production code has.
    pub function_points: Points,
}

/// Changed lines that lie together.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Region {
    /// From the top of the repository.
    pub path: String,
    /// Its first line in the new file, from 1.
    pub first_line: u64,
    /// Its last.
    pub last_line: u64,
    /// For Rust, the item that it is in, such as `fn Parser::next`.
    pub item: Option<String>,
    /// What it is for.
    pub role: Role,
    /// Its logical lines.
    #[serde(flatten)]
    pub lines: Amount,
    /// Its part of the change's work, from 0 to 1.
    pub share: f64,
}

/// One changed file.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FileChange {
    /// From the top of the repository.
    pub path: String,
    /// Its earlier path, if it was renamed.
    pub from: Option<String>,
    /// What happened to it.
    pub status: Status,
    /// Its main language, or null if it is not source.
    #[schemars(with = "Option<String>")]
    pub language: Option<Language>,
    /// The role that it is charged in, or null if it is not source.
    pub role: Option<Role>,
    /// Its logical lines. Generated and vendored files and bulk data have none.
    #[serde(flatten)]
    pub lines: Amount,
    /// Their function points.
    pub function_points: Points,
    /// Why it costs nothing, if it does not.
    pub free: Option<Free>,
    /// What it has become, if it was production code and no longer is. It is charged as production this once.
    pub left_production: Option<String>,
}

/// What happened to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It is new.
    Added,
    /// It is at the same path.
    Modified,
    /// It is at another path, perhaps with edits.
    Renamed,
    /// It is gone.
    Deleted,
}

/// Why a changed file costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Free {
    /// Only its path changed.
    Renamed,
    /// Its code only moved.
    Moved,
    /// Only its layout changed.
    Reformatted,
    /// Only its comments changed.
    Comments,
    /// It holds no statement.
    Empty,
    /// It is an exact copy of another new file.
    Duplicate,
    /// A program wrote it. Lock files are among these.
    Generated,
    /// It is other people's code.
    Vendored,
    /// It is a licence or a code of conduct.
    StandardText,
    /// It is a translation, a drawing, a table, or more docs or data than people write in one change.
    Data,
    /// The settings leave it out.
    Excluded,
    /// It is binary, or in no known language.
    NotSource,
}

/// A limit on a change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gate {
    /// What is limited.
    pub on: Measure,
    /// The most that passes.
    pub limit: f64,
    /// What the change has.
    pub value: f64,
    /// Whether that is within the limit.
    pub passed: bool,
}

/// The label that lets a change past its gates.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Waiver {
    /// Its name.
    pub label: String,
    /// Whether the change has it.
    pub applies: bool,
}

/// What a gate can limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// [`Change::lines`].
    Lines,
    /// The total of [`Change::function_points`].
    Points,
    /// The median of the hours.
    Hours,
}

/// What the gates make of a change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// No limit is set.
    Ungated,
    /// It is within every limit.
    Passed,
    /// It is past a limit, but has the label that waives them.
    Waived,
    /// It is past a limit. That holds even if some files could not be read, since they would only add to it.
    Failed,
}

impl Change {
    /// What the gates make of it.
    pub fn verdict(&self) -> Verdict {
        match &self.waiver {
            _ if self.gates.is_empty() => Verdict::Ungated,
            _ if self.gates.iter().all(|gate| gate.passed) => Verdict::Passed,
            Some(waiver) if waiver.applies => Verdict::Waived,
            _ => Verdict::Failed,
        }
    }

    /// Whether it is past a limit, and has no waiver.
    pub fn fails(&self) -> bool {
        self.verdict() == Verdict::Failed
    }

    /// Whether every changed file was read.
    pub fn is_complete(&self) -> bool {
        self.problems.is_empty()
    }
}
