//! Asking a calibration about a case, and filling in the effort and all that follows from it.

use super::explanation::timesheet_hours;
use super::{
    AiAlternatives, AtConfidence, Budget, Cost, CrossChecks, Estimate, Explanation, ModelEstimate, Narrowing,
    Provenance, Schedule,
};
use crate::Result;
use crate::calibration::bundled::HOURS_DEVIATION;
use crate::calibration::{Case, EffortUnit, Evidence, Factor, Facts, Prediction, Question, View};
use crate::cocomo;
use crate::evaluate::Spread;
use crate::model::Learner;
use crate::quantity::{Effort, HOURS_PER_MONTH};

const SIMILAR_PROJECTS: usize = 3;
/// AI assistance that was worked out to lie between these shares might as well be none or all.
const UNCERTAIN_AI: std::ops::RangeInclusive<f64> = 0.1..=0.9;

/// Completes `estimate`, which has the size and the team of `case`.
pub fn answer(estimate: &mut Estimate, evidence: &dyn Evidence, case: &Case<'_>) -> Result<()> {
    let asker = Asker { evidence, case, model: estimate.model };
    let (prediction, ratings) = asker.ask(estimate.model, case)?;
    let (hours, spread) = (asker.hours(&prediction), hours_spread(&prediction));
    let effort = Effort {
        hours: spread.forecast(hours),
        person_days: prediction.spread.forecast(hours / case.hours_per_day),
        hours_per_day: case.hours_per_day,
    };
    let others =
        evidence.learners(case, estimate.explained).into_iter().filter(|&other| other != asker.model);
    let others: Vec<_> = others.map(|other| Ok((other, asker.ask(other, case)?.0))).collect::<Result<_>>()?;
    let all = others.iter().map(|(learner, other)| (*learner, other)).chain([(asker.model, &prediction)]);
    let cart_rule = all.clone().find_map(|(_, prediction)| prediction.rule.clone());
    estimate.models = all.map(|(learner, prediction)| (learner, asker.summary(prediction))).collect();
    estimate.question = View::of(&case.facts, case.question).question;
    estimate.effort = Some(effort);
    estimate.ratings = ratings;
    estimate.ai_alternatives = asker.ai_alternatives(estimate);
    estimate.cost = Cost::of(effort.hours, case.settings);
    estimate.schedule = Schedule::of(effort.hours, case.settings);
    estimate.at_confidence = AtConfidence::of(hours, &spread, case.settings);
    estimate.budget = Budget::of(hours, &spread, case.settings);
    estimate.similar = evidence.similar(case, SIMILAR_PROJECTS);
    estimate.explanation = Some(Explanation {
        baseline_hours: hours * prediction.baseline / prediction.effort(),
        cart_rule,
        narrowing: asker.narrowing(&prediction),
        cross_checks: cross_checks(estimate, case),
        factors: prediction.factors,
    });
    estimate.caveats = prediction.caveats;
    Ok(())
}

/// Hours that come from days in git are less sure than those days.
fn hours_spread(prediction: &Prediction) -> Spread {
    match prediction.unit {
        EffortUnit::PersonDays => prediction.spread.widened(HOURS_DEVIATION),
        EffortUnit::Hours => prediction.spread,
    }
}

fn cross_checks(estimate: &Estimate, case: &Case<'_>) -> CrossChecks {
    let availability = case.settings.availability.map_or(1.0, |share| share.get());
    let staffed = estimate.team.team_size.value.zip(estimate.team.age_years.value);
    CrossChecks {
        recorded_in_git: estimate
            .history
            .as_ref()
            .map(|history| history.person_days as f64 * case.hours_per_day),
        staffing: staffed.map(|(people, years)| people * availability * years * 12.0 * HOURS_PER_MONTH),
        timesheets: case.reported_points.map(|points| timesheet_hours(points.estimate)),
        cocomo: case.facts.code.as_ref().map(|code| cocomo::basic_hours(code.all_code)),
    }
}

struct Asker<'a> {
    evidence: &'a dyn Evidence,
    case: &'a Case<'a>,
    model: Learner,
}

impl Asker<'_> {
    /// A prediction, and the published multipliers that it includes for ratings that the model did not use.
    fn ask(&self, learner: Learner, case: &Case<'_>) -> Result<(Prediction, Vec<Factor>)> {
        let mut prediction = self.evidence.predict(learner, case)?;
        let unused = case.settings.ratings.iter().filter(|(driver, _)| !prediction.rated.contains(driver));
        let published: Vec<_> = unused
            .map(|(driver, rating)| Factor {
                name: driver.name().into(),
                multiplier: driver.multiplier(*rating),
                chiefly: None,
            })
            .collect();
        prediction.multiply("COCOMO II ratings", published.iter().map(|factor| factor.multiplier).product());
        Ok((prediction, published))
    }

    fn hours(&self, prediction: &Prediction) -> f64 {
        prediction.effort() * prediction.unit.hours(self.case.hours_per_day)
    }

    fn summary(&self, prediction: &Prediction) -> ModelEstimate {
        ModelEstimate {
            hours: self.hours(prediction),
            mdmre: prediction.measures.map(|measures| measures.mdmre),
        }
    }

    /// The chosen model's prediction if the facts were a little different.
    fn supposing(&self, change: impl FnOnce(&mut Facts)) -> Option<Prediction> {
        let mut case = self.case.clone();
        change(&mut case.facts);
        self.ask(self.model, &case).ok().map(|(prediction, _)| prediction)
    }

    fn ai_alternatives(&self, estimate: &Estimate) -> Option<AiAlternatives> {
        let ai = estimate.team.ai_assistance;
        let uncertain = match ai.source {
            Provenance::Given => false,
            Provenance::History => ai.value.is_some_and(|share| UNCERTAIN_AI.contains(&share)),
            Provenance::Files | Provenance::Unknown => !self.predates_ai(),
        };
        let at = |share| {
            self.supposing(|facts| facts.ai_assistance = Some(share))
                .map(|prediction| self.hours(&prediction))
        };
        let (without, with) = uncertain.then(|| at(0.0).zip(at(1.0)))??;
        (without != with).then_some(AiAlternatives { without, with })
    }

    /// Whether the files date the project to before AI assistance, and show no sign of it since.
    fn predates_ai(&self) -> bool {
        let upkeep = self.case.facts.code.as_ref().map(|code| &code.upkeep);
        self.case.question == Question::EffortToDate
            && upkeep.is_some_and(|found| found.first_year().is_some() && found.ai_assistance(None) == 0.0)
    }

    /// The width of a range depends on which attributes are known, so any ordinary value stands in for one.
    fn narrowing(&self, prediction: &Prediction) -> Option<Narrowing> {
        type Field = fn(&mut Facts) -> &mut Option<f64>;
        let attributes: [(&str, Field, f64); 3] = [
            ("contributors", |facts| &mut facts.contributors, 3.0),
            ("age_years", |facts| &mut facts.age_years, 2.0),
            ("ai_assistance", |facts| &mut facts.ai_assistance, 0.0),
        ];
        let width =
            |prediction: &Prediction| prediction.spread.factor_at(0.9) / prediction.spread.factor_at(0.1);
        let from = width(prediction);
        // Planned work has no age to state: its duration is what the user is asking for.
        let statable = |name: &str| {
            name != "age_years" || self.case.facts.code.is_some() && self.case.question != Question::Rebuild
        };
        let narrowed =
            attributes.into_iter().filter(|(name, ..)| statable(name)).filter_map(|(name, field, usual)| {
                let to = width(&self.supposing(|facts| *field(facts) = field(facts).or(Some(usual)))?);
                (to < from).then(|| Narrowing { attribute: name.into(), from, to })
            });
        narrowed.min_by(|a, b| a.to.total_cmp(&b.to))
    }
}
