//! The past projects as they compare with a new one: cut down to what both record, so that a range fits just that.

use super::Own;
use super::adjusted::Tested;
use super::columns::Row;
use super::trained::Trained;
use crate::calibration::bundled::POINTS_DEVIATION;
use crate::calibration::inputs::{Needs, points};
use crate::calibration::memo::Memo;
use crate::calibration::past::groups;
use crate::calibration::prediction::Term;
use crate::calibration::view::Size;
use crate::calibration::{
    BadCalibration, Caveat, EffortUnit, Mismatch, PastProject, Prediction, Question, SizeBasis, View,
};
use crate::measure::{Attribute, Project, Provenance, Team};
use crate::model::renumber;
use crate::model::stats::{extent, least};
use crate::model::{Dataset, Feature, Learner};
use crate::table::Encoding;
use crate::{Error, Result};
use once_cell::race::OnceBox;

/// With this many owners, repositories are a sample of teams, and each owner's are kept in one fold.
const MANY_OWNERS: usize = 10;
/// Most new projects lie a little outside a handful of old ones. Past twice as far, it is worth saying.
const MARGIN: f64 = std::f64::consts::LN_2;
/// Two counts of the same code's lines differ mostly in what they leave out, such as tests.
const LINES_DEVIATION: f64 = 0.35;

/// The inputs that a new project and the past ones both have.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overlap {
    /// How size is compared, if it is.
    pub basis: Option<SizeBasis>,
    pub view: View,
    /// Whether AI assistance is known. A view takes it for 0 where it is not.
    pub ai: bool,
    /// The other columns, by index.
    pub columns: Vec<usize>,
}

/// The past projects in those inputs, and the models fitted to them so far.
#[derive(Debug)]
pub struct Comparison {
    pub overlap: Overlap,
    /// Which of the calibration's projects the rows of `data` are.
    pub projects: Vec<usize>,
    pub data: Dataset,
    pub terms: Vec<Term>,
    pub adjusted: OnceBox<Tested>,
    pub trained: Memo<Learner, Trained>,
}

impl Overlap {
    /// What can be used of `row`. A size that cannot be compared is asked for by name.
    pub fn with(own: &Own, row: &Row, question: Question) -> Result<Self> {
        let basis =
            best_basis(own, |basis| own.columns.size_of(row, basis).map(|(_, counted)| counted == basis));
        let stated = (0..row.values.len()).filter(|&at| !row.values[at].is_nan()).collect();
        let size = if row.project.code.is_some() { Size::Code } else { Size::Points };
        let overlap =
            Self::new(own, View { question, size, ..View::everything_in(&row.project) }, basis, stated);
        if let (None, true, Some((_, size))) = (basis, has_size(row), own.columns.size(SizeBasis::Other)) {
            return Err(Mismatch::OtherSize { file: own.name.clone(), column: size.name.clone() }.into());
        }
        if overlap.is_nothing() {
            let size = if best_basis(own, |_| Some(true)).is_some() { "a size, or " } else { "" };
            let wanted = match own.columns.inputs.len() {
                0 => format!("{size}the contributors"),
                _ => format!("{size}an attribute for one of {}", own.columns.names()),
            };
            return Err(Mismatch::NothingShared { file: own.name.clone(), wanted }.into());
        }
        Ok(overlap)
    }

    /// All that the past projects record.
    pub fn everything(own: &Own) -> Self {
        Self::new(own, View::FULL, best_basis(own, |_| Some(true)), (0..own.columns.inputs.len()).collect())
    }

    fn new(own: &Own, known: View, basis: Option<SizeBasis>, mut columns: Vec<usize>) -> Self {
        let size = match basis {
            Some(SizeBasis::Measured) => known.size.min(own.usual.size),
            Some(_) => Size::Points,
            None => Size::Unknown,
        };
        let main = basis.and_then(|basis| own.columns.size(basis)).map(|(at, _)| at);
        columns.retain(|&at| Some(at) != main && !own.columns.is_team(at));
        let view = View { size, ..known }.shared_with(own.usual);
        Self { basis, view, ai: known.ai && own.usual.ai, columns }
    }

    /// The same without the table's other columns, as a repository is known.
    pub fn without_columns(&self) -> Self {
        Self { columns: Vec::new(), ..self.clone() }
    }

    pub fn is_nothing(&self) -> bool {
        self.view.is_blind() && !self.ai && self.columns.is_empty()
    }

    /// Whether the bundled model can be asked.
    pub fn is_comparable(&self) -> bool {
        !self.view.is_blind() && self.basis != Some(SizeBasis::Other)
    }

    /// The part of `row`'s project that is used.
    pub fn project(&self, own: &Own, row: &Row) -> Project {
        let (code, team) =
            (row.project.code.clone().filter(|_| self.view.size == Size::Code), row.project.team);
        let size = self.basis.filter(|_| code.is_none()).and_then(|basis| own.columns.size_of(row, basis));
        let team = Team {
            contributors: team.contributors.only_if(self.view.contributors),
            age_years: team.age_years.only_if(self.view.age),
            ai_assistance: team.ai_assistance.only_if(self.ai),
            ..team
        };
        Project { code, function_points: size.map(|(size, _)| size), team, ..Project::default() }
    }

    /// The values of `row` in the other columns.
    pub fn values(&self, row: &Row) -> impl Iterator<Item = f64> {
        self.columns.iter().map(|&at| row.values[at])
    }
}

impl Comparison {
    /// Of the projects that can answer: those that have a size, if one is known, and that fit the question.
    pub fn answering(own: &Own, overlap: &Overlap) -> Result<Self> {
        // Days in git go on growing with upkeep, so only young projects show what building takes.
        let is_young =
            own.calibration.unit == EffortUnit::PersonDays && overlap.view.question != Question::EffortToDate;
        let building = View { question: Question::NewProject, ..overlap.view };
        let answers = |&at: &usize| {
            overlap.basis.is_none_or(|basis| own.columns.size_of(&own.rows[at], basis).is_some())
                && (!is_young || building.includes(&own.calibration.projects[at]))
        };
        let projects: Vec<_> = (0..own.rows.len()).filter(answers).collect();
        if projects.is_empty() {
            return Err(Error::file(own.name.as_ref(), BadCalibration::NothingYoung));
        }
        Ok(Self::new(own, overlap.clone(), projects))
    }

    pub fn new(own: &Own, overlap: Overlap, projects: Vec<usize>) -> Self {
        let inputs = overlap.view.inputs().filter(|input| overlap.ai || !input.needs.contains(&Needs::Ai));
        let column = |&at: &usize| Term { feature: own.columns.inputs[at].feature(), input: None, unit: 1.0 };
        let mut terms: Vec<_> = inputs.map(Term::input).chain(overlap.columns.iter().map(column)).collect();
        if let Some((_, main)) = overlap.basis.and_then(|basis| own.columns.size(basis)) {
            terms[0].feature = Feature::size(&main.name);
            if overlap.basis == Some(SizeBasis::Lines) {
                terms[0].unit = own.columns.lines_per_point() / main.factor;
            }
        }
        let chosen: Vec<_> = projects.iter().map(|&at| &own.calibration.projects[at]).collect();
        let data = Dataset {
            features: terms.iter().map(|term| term.feature.clone()).collect(),
            rows: projects.iter().map(|&at| encode(own, &overlap, &terms, &own.rows[at])).collect(),
            effort: chosen.iter().map(|project| project.effort).collect(),
            groups: related(&chosen),
        };
        Self { overlap, projects, data, terms, adjusted: OnceBox::new(), trained: Memo::new() }
    }

    /// `row` as the models of this comparison see it.
    pub fn encode(&self, own: &Own, row: &Row) -> Vec<f64> {
        encode(own, &self.overlap, &self.terms, row)
    }

    /// How many unrelated projects there are.
    pub fn independent(&self) -> usize {
        renumber(&self.data.groups).1
    }

    /// Adds what weakens a prediction for `row`, and widens its range for that. `given` is the team as stated.
    pub fn add_caveats(&self, own: &Own, row: &Row, given: Team, prediction: &mut Prediction) {
        if let Some((caveat, deviation)) = self.mixed_sizes(own, row) {
            prediction.doubt(caveat, deviation);
        }
        for (at, (term, value)) in self.terms.iter().zip(self.encode(own, row)).enumerate() {
            let is_amount = match term.input {
                Some(input) => {
                    matches!(input.needs, [Needs::Contributors | Needs::Age])
                        || at == 0 && self.overlap.basis.is_some()
                }
                None => {
                    let column = self.overlap.columns[at + self.overlap.columns.len() - self.terms.len()];
                    matches!(own.columns.inputs[column].encoding, Encoding::Size | Encoding::Number)
                }
            };
            let seen: Vec<_> = self.data.column(at).filter(|value| !value.is_nan()).collect();
            if is_amount && !seen.is_empty() {
                let (least, most) = extent(&seen);
                prediction.extrapolate(
                    term.plain(value),
                    term.plain(value.max(least).min(most)).value,
                    MARGIN,
                );
            }
        }
        let is_given = |attribute: Attribute| attribute.source == Provenance::Given;
        let unused = [
            ("size", has_size(row) && self.overlap.basis.is_none()),
            ("contributors", is_given(given.contributors) && !self.overlap.view.contributors),
            ("age", is_given(given.age_years) && !self.overlap.view.age),
            ("AI assistance", is_given(given.ai_assistance) && !self.overlap.ai),
        ];
        let unused = unused.into_iter().filter(|(_, is_unused)| *is_unused);
        prediction.caveats.extend(unused.map(|(input, _)| Caveat::NotRecorded { input: input.into() }));
    }

    /// Says so if any past project's size was counted in another way than that of `row`.
    fn mixed_sizes(&self, own: &Own, row: &Row) -> Option<(Caveat, f64)> {
        let basis = self.overlap.basis?;
        let counted = |row: &Row| own.columns.size_of(row, basis).map(|(_, counted)| counted);
        let this = counted(row)?;
        let others: Vec<_> =
            self.projects.iter().filter_map(|&at| counted(&own.rows[at])).filter(|it| *it != this).collect();
        let (past, share) = (*others.first()?, others.len() as f64 / self.projects.len() as f64);
        let is_lines = basis == SizeBasis::Lines && ![this, past].contains(&SizeBasis::FunctionPoints);
        let deviation =
            if is_lines && row.project.code.is_some() { LINES_DEVIATION } else { POINTS_DEVIATION };
        Some((Caveat::MixedSizes { this, past, share }, deviation * share.sqrt()))
    }
}

fn encode(own: &Own, overlap: &Overlap, terms: &[Term], row: &Row) -> Vec<f64> {
    let project = overlap.project(own, row);
    terms.iter().filter_map(|term| Some(term.input?.encode(&project))).chain(overlap.values(row)).collect()
}

/// Whether it has a size that the user or our counter could supply.
fn has_size(row: &Row) -> bool {
    points(&row.project).or(row.project.lines).is_some()
}

/// The basis that needs the fewest conversions. `is_exact` says whether the new project has a size that was counted
/// in a basis, or only one that converts to it.
fn best_basis(own: &Own, is_exact: impl Fn(SizeBasis) -> Option<bool>) -> Option<SizeBasis> {
    // Converting the new project is worth it once most past ones would have to be converted instead.
    let cost = |&(basis, share): &(SizeBasis, f64)| {
        Some((basis, 1.0 - share + if is_exact(basis)? { 0.0 } else { 0.5 }))
    };
    let costs: Vec<_> = own.counted_in.iter().filter(|(_, share)| *share > 0.0).filter_map(cost).collect();
    costs.get(least(costs.iter().map(|(_, cost)| *cost))).map(|(basis, _)| *basis)
}

/// A group for each repository, however often it was measured, and for each other project.
fn related(projects: &[&PastProject]) -> Vec<usize> {
    let listed = projects.iter().filter(|project| project.repository() == Some(&project.name));
    let by_owner = renumber(&groups(listed.map(|project| project.owner()))).1 >= MANY_OWNERS;
    let key = |(at, project): (usize, &&PastProject)| match project.repository() {
        Some(name) if by_owner && name == project.name => project.owner().to_owned(),
        Some(name) => name.to_owned(),
        None => format!("\n{at}"),
    };
    groups(projects.iter().enumerate().map(key).collect::<Vec<_>>().iter().map(String::as_str))
}
