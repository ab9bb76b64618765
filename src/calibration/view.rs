//! Which past projects, and which of their facts, answer a question.
//!
//! A model is trained for each view, so that a range reflects exactly what was known.

use super::PastProject;
use super::inputs::{BASICS, Input, Needs, REFINEMENTS};
use super::past::groups;
use crate::measure::Project;
use crate::model::Dataset;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Projects up to this age were still mostly being built, and not kept up.
const YOUNG_YEARS: f64 = 2.05;

/// What an estimate answers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// What projects like this one took to get here, rework and upkeep included.
    #[default]
    EffortToDate,
    /// What a project that has not begun will take in its first two years.
    NewProject,
    /// What a new, paid team would take to build today's functions.
    Rebuild,
}

impl Question {
    /// Whether it is about projects of this age and backing.
    pub(super) fn learns_from(self, age_years: Option<f64>, backing: &str) -> bool {
        let young = age_years.is_some_and(|age| age <= YOUNG_YEARS);
        match self {
            Self::EffortToDate => true,
            Self::NewProject => young,
            Self::Rebuild => young && matches!(backing, "company" | "government"),
        }
    }
}

/// How much is known of size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    /// Nothing.
    Unknown,
    /// Only the function points.
    Points,
    /// The code itself.
    Code,
}

/// A question, and what is known for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct View {
    /// The question.
    pub question: Question,
    /// How much is known of size.
    pub size: Size,
    /// Whether the contributors are known.
    pub contributors: bool,
    /// Whether the age is known.
    pub age: bool,
    /// Whether AI assistance is stated or from history, and not judged from the files.
    pub ai: bool,
}

impl View {
    /// A repository with its history.
    pub const FULL: Self =
        Self { question: Question::EffortToDate, size: Size::Code, contributors: true, age: true, ai: true };
    /// A tree with no history.
    pub const CODE_ALONE: Self = Self { contributors: false, age: false, ai: false, ..Self::FULL };

    /// The view that uses all that is known of `project` and bears on the question.
    pub fn new(project: &Project, question: Question) -> Self {
        Self { question, ..Self::everything_in(project) }.settled()
    }

    /// What is known of `project`, before any question.
    pub(super) fn everything_in(project: &Project) -> Self {
        let size = match (project.function_points, &project.code, project.logical()) {
            (None, Some(_), _) => Size::Code,
            (None, None, None) => Size::Unknown,
            _ => Size::Points,
        };
        let team = project.team;
        let [contributors, age, ai] =
            [team.contributors, team.age_years, team.ai_assistance].map(|it| it.value.is_some());
        Self { size, contributors, age, ai, ..Self::FULL }
    }

    /// What both views know, for this one's question.
    pub fn shared_with(self, other: Self) -> Self {
        let (contributors, age, ai) =
            (self.contributors && other.contributors, self.age && other.age, self.ai && other.ai);
        Self { size: self.size.min(other.size), contributors, age, ai, ..self }.settled()
    }

    /// Whether it knows too little to estimate anything.
    pub fn is_blind(self) -> bool {
        self.size == Size::Unknown && !self.contributors && !self.age
    }

    /// The basic inputs that it knows, in order.
    pub fn inputs(self) -> impl Iterator<Item = &'static Input> {
        BASICS.iter().filter(move |input| self.knows(input))
    }

    /// The inputs of its bundled models, in order: the basic ones, then the refinements.
    pub fn all_inputs(self) -> impl Iterator<Item = &'static Input> {
        self.inputs().chain(REFINEMENTS.iter().filter(move |input| self.knows(input)))
    }

    /// `project` as its models see them.
    pub fn row(self, project: &Project) -> Vec<f64> {
        self.all_inputs().map(|input| input.encode(project)).collect()
    }

    /// Whether `project` is of the kind that the question is about.
    pub fn includes(self, project: &PastProject) -> bool {
        self.question.learns_from(project.facts.team.age_years.value, project.label("backing"))
    }

    /// The projects as its bundled models see them, with each owner's in one group.
    pub fn dataset(self, projects: &[&PastProject]) -> Dataset {
        Dataset {
            features: self.all_inputs().map(Input::feature).collect(),
            rows: projects.iter().map(|project| self.row(&project.facts)).collect(),
            effort: projects.iter().map(|project| project.effort).collect(),
            groups: groups(projects.iter().map(|project| project.owner())),
        }
    }

    pub(super) fn knows(self, input: &Input) -> bool {
        input.needs.iter().all(|need| match need {
            Needs::Points => self.size >= Size::Points,
            Needs::Code => self.size == Size::Code,
            Needs::NoCode => self.size != Size::Code,
            Needs::Contributors => self.contributors,
            Needs::Age => self.age,
            Needs::NoAge => !self.age,
            Needs::NoTeam => !(self.contributors && self.age),
            Needs::Ai => self.ai,
            Needs::NoAi => !self.ai,
        })
    }

    /// A rebuild ignores the old team, age and structure. Work with neither code nor an age has not begun.
    pub(super) fn settled(self) -> Self {
        match self.question {
            Question::Rebuild => {
                Self { size: self.size.min(Size::Points), contributors: false, age: false, ai: true, ..self }
            }
            _ if self.size == Size::Code => Self { question: Question::EffortToDate, ..self },
            _ if self.age => Self { question: Question::EffortToDate, ai: true, ..self },
            _ => Self { question: Question::NewProject, ai: true, ..self },
        }
    }
}
