//! The past projects as numbers, cut down to what is [`Known`].

use super::Own;
use super::known::Known;
use super::subject::Subject;
use crate::calibration::inputs::{Input, Needs};
use crate::calibration::prediction::Vocabulary;
use crate::calibration::project::groups;
use crate::calibration::{EffortUnit, Facts, Project, Question, SizeBasis, View};
use crate::model::folds::renumber;
use crate::model::{Dataset, Feature, FeatureKind};
use crate::{Error, Result};

/// With this many owners, repositories are a sample of teams, and each owner's are kept in one fold.
const MANY_OWNERS: usize = 10;

#[derive(Debug)]
pub struct Frame {
    pub known: Known,
    /// Which of the calibration's projects the rows are.
    pub projects: Vec<usize>,
    pub data: Dataset,
    slots: Vec<Slot>,
    /// How many of the main size's own unit make one in `data`.
    size_unit: f64,
}

/// Where a feature comes from.
#[derive(Debug, Clone, Copy)]
enum Slot {
    Fact(&'static Input),
    Column(usize),
}

impl Frame {
    /// The projects that can answer: those that have a size, if one is known, and that fit the question.
    pub fn answering(own: &Own, known: &Known) -> Result<Self> {
        // Days in git go on growing with upkeep, so only young projects show what building takes.
        let is_young = own.unit == EffortUnit::PersonDays && known.view.question != Question::EffortToDate;
        let building = View { question: Question::NewProject, ..known.view };
        let answers = |&at: &usize| {
            known.basis.is_none_or(|basis| own.subjects[at].size(basis, &own.columns).is_some())
                && (!is_young || building.includes(&own.projects[at]))
        };
        let projects: Vec<_> = (0..own.projects.len()).filter(answers).collect();
        if projects.is_empty() {
            let message =
                "no project in it was measured in its first two years, so it cannot say what new work takes";
            return Err(Error::file(own.name.as_ref(), message));
        }
        Ok(Self::of(own, known, projects))
    }

    pub fn of(own: &Own, known: &Known, projects: Vec<usize>) -> Self {
        let facts = known.view.inputs().filter(|input| known.ai || !input.needs.contains(&Needs::Ai));
        let slots: Vec<_> =
            facts.map(Slot::Fact).chain(known.columns.iter().copied().map(Slot::Column)).collect();
        let feature = |slot: &Slot| match *slot {
            Slot::Fact(input) => input.feature(),
            Slot::Column(at) => own.columns.inputs[at].feature(),
        };
        let mut features: Vec<_> = slots.iter().map(feature).collect();
        let mut size_unit = 1.0;
        if let Some((_, main)) = known.basis.and_then(|basis| own.columns.size(basis)) {
            features[0] = Feature::size(&main.name);
            if known.basis == Some(SizeBasis::Lines) {
                size_unit = own.columns.lines_per_point() / main.factor;
            }
        }
        let chosen: Vec<_> = projects.iter().map(|&at| &own.projects[at]).collect();
        let effort = chosen.iter().map(|project| project.effort).collect();
        let data = Dataset { features, rows: Vec::new(), effort, groups: related(&chosen) };
        let mut frame = Self { known: known.clone(), projects, data, slots, size_unit };
        frame.data.rows = frame.projects.iter().map(|&at| frame.row(own, &own.subjects[at])).collect();
        frame
    }

    /// `subject` as the models of this frame see it.
    pub fn row(&self, own: &Own, subject: &Subject) -> Vec<f64> {
        let facts: Facts = self.known.facts(own, subject);
        let value = |slot: &Slot| match *slot {
            Slot::Fact(input) => input.encode(&facts),
            Slot::Column(at) => subject.values[at],
        };
        self.slots.iter().map(value).collect()
    }

    /// How many unrelated projects there are.
    pub fn independent(&self) -> usize {
        renumber(&self.data.groups).1
    }

    /// The features that are amounts, such as the size or the people, and so can lie outside the calibration.
    pub fn amounts(&self) -> impl Iterator<Item = usize> {
        let is_amount = |&at: &usize| match self.slots[at] {
            Slot::Fact(input) => {
                matches!(input.needs, [Needs::Contributors | Needs::Age])
                    || at == 0 && self.known.basis.is_some()
            }
            Slot::Column(_) => !matches!(self.data.features[at].kind, FeatureKind::Category { .. }),
        };
        (0..self.slots.len()).filter(is_amount)
    }
}

impl Vocabulary for Frame {
    fn aspect(&self, feature: usize) -> String {
        match self.slots[feature] {
            Slot::Fact(input) => input.aspect.to_owned(),
            Slot::Column(_) => self.data.features[feature].name.clone(),
        }
    }

    fn plain(&self, feature: usize, value: f64) -> (String, f64) {
        let value = match self.slots[feature] {
            Slot::Fact(input) => input.decode(value) * if feature == 0 { self.size_unit } else { 1.0 },
            Slot::Column(_) => value,
        };
        (self.data.features[feature].name.clone(), value)
    }

    fn level(&self, feature: usize, level: f64) -> String {
        match &self.data.features[feature].kind {
            FeatureKind::Category { levels } => levels.get(level as usize).cloned().unwrap_or_default(),
            _ => level.to_string(),
        }
    }
}

/// A group for each repository, however often it was measured, and for each other project.
fn related(projects: &[&Project]) -> Vec<usize> {
    let listed = projects.iter().filter(|project| project.repository() == Some(&project.name));
    let by_owner = renumber(&groups(listed.map(|project| project.owner()))).1 >= MANY_OWNERS;
    let key = |(at, project): (usize, &&Project)| match project.repository() {
        Some(name) if by_owner && name == project.name => project.owner().to_owned(),
        Some(name) => name.to_owned(),
        None => format!("\n{at}"),
    };
    groups(projects.iter().enumerate().map(key).collect::<Vec<_>>().iter().map(String::as_str))
}
