//! What the past projects and a case both know. Models are fitted to just that, so that their range fits it.

use super::Own;
use super::subject::Subject;
use crate::calibration::view::Size;
use crate::calibration::{Facts, Profile, Question, SizeBasis, View};
use crate::model::stats::least;
use crate::{Error, Result};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Known {
    /// How size is compared, if it is.
    pub basis: Option<SizeBasis>,
    pub view: View,
    /// Whether AI assistance is known. A view takes it for 0 where it is not.
    pub ai: bool,
    /// The other columns, by index.
    pub columns: Vec<usize>,
}

impl Known {
    /// What can be used of `case`. A size that cannot be compared is asked for by name.
    pub fn of(own: &Own, case: &Subject, question: Question) -> Result<Self> {
        let has = |basis| case.size(basis, &own.columns).map(|size| size.counted == basis);
        let basis = own.basis(has);
        let stated: Vec<_> = (0..case.values.len()).filter(|&at| !case.values[at].is_nan()).collect();
        let known = Self::shared(own, &case.facts, question, basis, stated);
        if let (None, true, Some((_, size))) = (basis, case.has_size(), own.columns.size(SizeBasis::Other)) {
            let (file, name) = (&own.name, &size.name);
            return Err(Error::Invalid(format!(
                "{file} measures size in `{name}`, which cannot be worked out from code, lines or function \
                 points: give it with --attribute '{name}=VALUE'"
            )));
        }
        if known.is_nothing() {
            let columns = match own.columns.names() {
                names if names.is_empty() => "--contributors".to_owned(),
                names => format!("--attribute NAME=VALUE for one of {names}"),
            };
            let size = if own.basis(|_| Some(true)).is_some() { "a size, or " } else { "" };
            let file = &own.name;
            return Err(Error::Invalid(format!(
                "there is nothing to compare with the projects in {file}: give {size}{columns}"
            )));
        }
        Ok(known)
    }

    /// All that the projects record.
    pub fn everything(own: &Own) -> Self {
        let facts = Facts {
            code: Some(Profile::default()),
            contributors: Some(1.0),
            age_years: Some(1.0),
            ai_assistance: Some(0.0),
            ..Facts::default()
        };
        let columns = (0..own.columns.inputs.len()).collect();
        Self::shared(own, &facts, Question::EffortToDate, own.basis(|_| Some(true)), columns)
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

    /// The facts of `subject` that are used.
    pub fn facts(&self, own: &Own, subject: &Subject) -> Facts {
        let all = &subject.facts;
        let code = all.code.as_ref().filter(|_| self.view.size == Size::Code).cloned();
        let size = self.basis.filter(|_| code.is_none()).and_then(|basis| subject.size(basis, &own.columns));
        Facts {
            code,
            function_points: size.map(|size| size.value),
            contributors: all.contributors.filter(|_| self.view.contributors),
            age_years: all.age_years.filter(|_| self.view.age),
            ai_assistance: all.ai_assistance.filter(|_| self.ai),
        }
    }

    /// A fact is used if at least half the projects have it.
    fn shared(
        own: &Own,
        facts: &Facts,
        question: Question,
        basis: Option<SizeBasis>,
        mut columns: Vec<usize>,
    ) -> Self {
        let is_usual = |has: fn(&Facts) -> bool| own.share(|subject| has(&subject.facts)) >= 0.5;
        let is_code = basis == Some(SizeBasis::Measured) && is_usual(|facts| facts.code.is_some());
        let code = facts.code.as_ref().filter(|_| is_code).map(|_| Profile::default());
        let shared = Facts {
            function_points: basis.filter(|_| code.is_none()).map(|_| 1.0),
            code,
            contributors: facts.contributors.filter(|_| is_usual(|facts| facts.contributors.is_some())),
            age_years: facts.age_years.filter(|_| is_usual(|facts| facts.age_years.is_some())),
            ai_assistance: facts.ai_assistance.filter(|_| is_usual(|facts| facts.ai_assistance.is_some())),
        };
        let main = basis.and_then(|basis| own.columns.size(basis)).map(|(at, _)| at);
        columns.retain(|&at| Some(at) != main && !own.columns.is_fact(at));
        Self { basis, view: View::of(&shared, question), ai: shared.ai_assistance.is_some(), columns }
    }
}

impl Own {
    /// The basis that needs the fewest conversions. `has` says whether the case has a size that was counted
    /// in a basis, or only one that converts to it.
    fn basis(&self, has: impl Fn(SizeBasis) -> Option<bool>) -> Option<SizeBasis> {
        let cost = |basis| {
            let is_exact = has(basis)?;
            let exact = self.share(|subject| {
                subject.size(basis, &self.columns).is_some_and(|size| size.counted == basis)
            });
            // Converting the case is worth it once most projects would have to be converted instead.
            (exact > 0.0).then_some((basis, 1.0 - exact + if is_exact { 0.0 } else { 0.5 }))
        };
        let costs: Vec<_> = SizeBasis::ALL.into_iter().filter_map(cost).collect();
        costs.get(least(costs.iter().map(|(_, cost)| *cost))).map(|(basis, _)| *basis)
    }

    fn share(&self, has: impl Fn(&Subject) -> bool) -> f64 {
        self.subjects.iter().filter(|subject| has(subject)).count() as f64 / self.subjects.len() as f64
    }
}
