//! From settings and a project to its estimate: asking the calibration, and all that follows from its answer.

use super::breakdown::Breakdown;
use super::{
    AiAlternatives, AtConfidence, Budget, Cost, CrossChecks, Estimate, Explanation, ModelEstimate, Narrowing,
    Planned, RatioSource, Refusal, Schedule, Size,
};
use crate::Result;
use crate::backfire::Ratios;
use crate::calibration::bundled::{self, Bundled, HOURS_DEVIATION};
use crate::calibration::own::Own;
use crate::calibration::{Calibration, EffortUnit, Evidence, Factor, Prediction, Question, View};
use crate::count::Division;
use crate::count::{Kind, Language};
use crate::functions::{self, Functions};
use crate::measure::{Attribute, Project, Provenance, Team, Unusable};
use crate::model::Learner;
use crate::progress::Progress;
use crate::quantity::Effort;
use crate::settings::Settings;
use crate::source::Source;
use crate::table::Meaning;
use std::borrow::Cow;
use std::sync::Arc;

const SIMILAR_PROJECTS: usize = 3;
/// AI assistance that was worked out to lie between these shares might as well be none or all.
const UNCERTAIN_AI: std::ops::RangeInclusive<f64> = 0.1..=0.9;

/// A request for estimates: the question, and settings with the calibration and the ratios that they name.
#[derive(Debug, Clone)]
pub struct Estimator {
    settings: Settings,
    pub(crate) ratios: Cow<'static, Ratios>,
    ratio_source: RatioSource,
    pub(crate) evidence: Arc<dyn Evidence>,
    model: Learner,
    question: Question,
    target: Option<Language>,
    thorough: bool,
    division: Option<Division>,
}

impl Estimator {
    /// Checks the settings and reads the files that they name. The bundled calibration is not read until needed.
    pub fn new(settings: Settings) -> Result<Self> {
        check(&settings)?;
        let ratios = Ratios::chosen(settings.ratios.as_ref())?;
        let ratio_source = match settings.ratios.as_ref().map(|file| file.name()) {
            None | Some("calibrated") => RatioSource::Calibrated,
            Some("classic") => RatioSource::Classic,
            Some(file) => RatioSource::File(file.into()),
        };
        let evidence: Arc<dyn Evidence> = match &settings.calibration {
            Some(file) => {
                let calibration = Calibration::parse(file.text()?, file.name().as_ref())?;
                let users_ratios = if let Cow::Owned(ratios) = &ratios { Some(ratios.clone()) } else { None };
                Arc::new(Own::new(calibration, file.name(), users_ratios)?)
            }
            None => Arc::new(Bundled),
        };
        Ok(Self {
            model: settings.model.unwrap_or(evidence.default_learner()),
            settings,
            ratios,
            ratio_source,
            evidence,
            question: Question::EffortToDate,
            target: None,
            thorough: false,
            division: None,
        })
    }

    /// Asks what a new team would take to build the same functions, in the language `target` if there is one.
    pub fn rebuilding(self, target: Option<Language>) -> Self {
        Self { question: Question::Rebuild, target, ..self }
    }

    /// Also runs the slower models, to set beside the chosen one.
    pub fn explaining(self) -> Self {
        Self { thorough: true, ..self }
    }

    /// Also shares the effort out among the parts of the project.
    pub fn dividing(self, division: Option<Division>) -> Self {
        Self { division, ..self }
    }

    /// The same calibration and ratios, for a project whose team and attributes are in `stated`.
    pub(crate) fn stating(&self, stated: Settings) -> Result<Self> {
        let settings = stated.or(self.settings.clone());
        check(&settings)?;
        Ok(Self { settings, ..self.clone() })
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The hours in a person-day.
    pub fn hours_per_day(&self) -> f64 {
        let full_time = self.settings.team_size.is_some() || self.question == Question::Rebuild;
        let usual = if full_time { bundled::FULL_TIME_HOURS_PER_DAY } else { bundled::HOURS_PER_DAY };
        self.settings
            .hours_per_day
            .map(|hours| hours.get())
            .or(self.evidence.hours_per_day())
            .unwrap_or(usual)
    }

    /// How many times the bundled calibration's hours the user's own projects took: 1 if there are none.
    pub fn level(&self) -> Result<f64> {
        Ok(self.evidence.level()?.0)
    }

    /// Counts `source`, reads its history and estimates it.
    pub fn estimate(&self, source: &Source, progress: &dyn Progress) -> Result<Estimate> {
        self.assess(&self.measure(source, progress)?)
    }

    /// Counts `source` and reads its history, by this estimator's settings.
    pub fn measure(&self, source: &Source, progress: &dyn Progress) -> Result<Project> {
        // Asking for the origin reads the calibration, which is then ready when the count is.
        rayon::join(|| Project::measure(source, &self.settings, progress), || self.evidence.origin()).0
    }

    /// What is in a project that was measured from `source`. Its estimate does not depend on this.
    pub fn itemise(&self, source: &Source, project: &Project) -> Functions {
        functions::itemise(source, &project.count, &self.ratios, &self.settings.functions)
    }

    /// Estimates work that has no code yet.
    pub fn predict(&self, name: &str, size: &Planned) -> Result<Estimate> {
        let mut project = Project::stated(name, &self.settings);
        let counts_lines = self.evidence.columns().iter().any(|it| it.meaning == Some(Meaning::LinesOfCode));
        match *size {
            Planned::Unknown => {}
            Planned::Points(points) => project.function_points = Some(points),
            Planned::OwnLines(lines) if counts_lines => project.lines = Some(lines),
            Planned::OwnLines(_) => return Err(Refusal::NoLanguage.into()),
            Planned::Lines(ref logical) => {
                project.lines = Some(logical.values().map(|&lines| lines as f64).sum());
                project.planned = logical.clone();
            }
        }
        self.assess(&project)
    }

    /// Estimates a project that has been measured.
    pub fn assess(&self, project: &Project) -> Result<Estimate> {
        let mut languages = self.target.iter().chain(project.planned.keys());
        if let Some(&language) = languages.find(|it| matches!(it.kind(), Kind::Data | Kind::Prose)) {
            return Err(Refusal::NotCode(language).into());
        }
        let (mut project, is_rebuild) = (project.clone(), self.question == Question::Rebuild);
        let team = &mut project.team;
        if is_rebuild {
            // A new team has neither the old one's history nor its agents.
            let ai_assistance = team.ai_assistance.only_if(team.ai_assistance.source == Provenance::Given);
            *team = Team { team_size: team.team_size, ai_assistance, ..Team::default() };
        }
        // The models read the files' signs of AI from the code itself, so this share is only shown.
        let by_files = project.code.as_ref().map(|code| code.paperwork.ai_assistance(team.age_years.value));
        let by_files = by_files.filter(|share| *share > 0.0 && !is_rebuild);
        let mut estimate = Estimate {
            team: Team { ai_assistance: team.ai_assistance.or(by_files, Provenance::Files), ..*team },
            name: project.name.clone(),
            commit: project.commit.clone(),
            question: self.question,
            effort: None,
            size: Size::new(&project, &self.ratios, &self.ratio_source, self.target),
            ratings: Vec::new(),
            history: project.recorded().cloned(),
            no_history: project.history.clone().and_then(Result::err),
            ai_alternatives: None,
            cost: None,
            schedule: None,
            at_confidence: None,
            budget: None,
            calibration: self.evidence.origin(),
            model: self.model,
            models: Default::default(),
            similar: Vec::new(),
            explanation: None,
            caveats: Vec::new(),
            notes: project.count.warnings.clone(),
            problems: project.count.problems.clone(),
            breakdown: None,
            functions: None,
            on_disk: project.on_disk,
            lost_history: project.damaged && project.history == Some(Err(Unusable::NoGit)),
        };
        if project.code.is_none() || project.logical().is_some() {
            self.answer(&project, &mut estimate)?;
        }
        estimate.breakdown = self.division.as_ref().map(|by| Breakdown::of(&estimate, &project.count, by));
        Ok(estimate)
    }

    /// Fills in the effort of `estimate`, and all that follows from it.
    fn answer(&self, project: &Project, estimate: &mut Estimate) -> Result<()> {
        let (prediction, hours_per_day) = (self.ask(project, self.model)?, self.hours_per_day());
        // Hours that come from days in git are less sure than those days.
        let spread = match prediction.unit {
            EffortUnit::PersonDays => prediction.spread.widened(HOURS_DEVIATION),
            EffortUnit::Hours => prediction.spread,
        };
        let median = self.hours(&prediction);
        let (hours, person_days) =
            (spread.forecast(median), prediction.spread.forecast(median / hours_per_day));
        let mut cart_rule = None;
        for learner in
            self.evidence.learners(project, self.question, self.thorough).into_iter().chain([self.model])
        {
            let other = if learner == self.model { prediction.clone() } else { self.ask(project, learner)? };
            let mdmre = other.measures.map(|measures| measures.mdmre);
            estimate.models.insert(learner, ModelEstimate { hours: self.hours(&other), mdmre });
            cart_rule = cart_rule.or(other.rule);
        }
        estimate.question = View::new(project, self.question).question;
        estimate.effort = Some(Effort { hours, person_days, hours_per_day });
        estimate.ratings = published_ratings(project, &prediction);
        estimate.ai_alternatives = self.ai_alternatives(project);
        estimate.cost = Cost::new(hours, &self.settings);
        estimate.schedule = Schedule::new(hours, &self.settings);
        estimate.at_confidence = AtConfidence::new(median, &spread, &self.settings);
        estimate.budget = Budget::new(median, &spread, &self.settings);
        estimate.similar = self.evidence.similar(project, self.question, SIMILAR_PROJECTS);
        estimate.explanation = Some(Explanation {
            baseline_hours: median * prediction.baseline / prediction.effort(),
            cart_rule,
            narrowing: self.narrowing(project, &prediction),
            cross_checks: CrossChecks::new(
                project,
                &estimate.size,
                hours_per_day,
                self.settings.availability,
            ),
            factors: prediction.factors,
        });
        estimate.caveats = prediction.caveats;
        Ok(())
    }

    /// A model's prediction, with the published multipliers for the ratings that it did not use.
    fn ask(&self, project: &Project, learner: Learner) -> Result<Prediction> {
        let mut prediction = self.evidence.predict(project, self.question, learner)?;
        let ratings =
            published_ratings(project, &prediction).iter().map(|factor| factor.multiplier).product();
        prediction.multiply("COCOMO II ratings", ratings);
        Ok(prediction)
    }

    fn hours(&self, prediction: &Prediction) -> f64 {
        prediction.effort() * prediction.unit.hours(self.hours_per_day())
    }

    /// The chosen model's prediction if the team were a little different.
    fn supposing(&self, project: &Project, change: impl FnOnce(&mut Team)) -> Option<Prediction> {
        let mut project = project.clone();
        change(&mut project.team);
        self.ask(&project, self.model).ok()
    }

    fn ai_alternatives(&self, project: &Project) -> Option<AiAlternatives> {
        let ai = project.team.ai_assistance;
        // The files date the project to before AI assistance, and show no sign of it since.
        let paperwork =
            project.code.as_ref().map(|code| &code.paperwork).filter(|_| self.question != Question::Rebuild);
        let predates_ai =
            paperwork.is_some_and(|it| it.first_year().is_some() && it.ai_assistance(None) == 0.0);
        let uncertain = ai
            .value
            .map_or(!predates_ai, |share| ai.source == Provenance::History && UNCERTAIN_AI.contains(&share));
        let at =
            |share| {
                Some(self.hours(
                    &self.supposing(project, |team| team.ai_assistance = Attribute::given(Some(share)))?,
                ))
            };
        let (without, with) = uncertain.then(|| at(0.0).zip(at(1.0)))??;
        (without != with).then_some(AiAlternatives { without, with })
    }

    /// The width of a range depends on which attributes are known, so any ordinary value stands in for one.
    fn narrowing(&self, project: &Project, prediction: &Prediction) -> Option<Narrowing> {
        type Field = fn(&mut Team) -> &mut Attribute;
        // Planned work has no age to state: its duration is what the user is asking for.
        let has_age = project.code.is_some() && self.question != Question::Rebuild;
        let attributes: [(&str, Field, Option<f64>); 3] = [
            ("contributors", |team| &mut team.contributors, Some(3.0)),
            ("age_years", |team| &mut team.age_years, has_age.then_some(2.0)),
            ("ai_assistance", |team| &mut team.ai_assistance, Some(0.0)),
        ];
        let width =
            |prediction: &Prediction| prediction.spread.factor_at(0.9) / prediction.spread.factor_at(0.1);
        let from = width(prediction);
        let narrowed = attributes.into_iter().filter_map(|(name, field, usual)| {
            let to = width(
                &self.supposing(project, |team| *field(team) = field(team).or(usual, Provenance::Given))?,
            );
            (to < from).then(|| Narrowing { attribute: name.into(), from, to })
        });
        narrowed.min_by(|a, b| a.to.total_cmp(&b.to))
    }
}

fn published_ratings(project: &Project, prediction: &Prediction) -> Vec<Factor> {
    let unused = project.ratings.iter().filter(|(driver, _)| !prediction.rated.contains(driver));
    unused.map(|(driver, rating)| Factor::new(driver.name(), driver.multiplier(*rating))).collect()
}

/// Refuses settings that contradict each other.
fn check(settings: &Settings) -> Result<(), Refusal> {
    let people = settings.team_size.zip(settings.contributors).map(|(team, all)| (team.get(), all.get()));
    Err(match (people, settings.budget) {
        // Twice leaves room for the people on a team who never commit.
        (Some((team, contributors)), _) if team > 2.0 * contributors => {
            Refusal::TeamSize { team, contributors }
        }
        _ if settings.availability.is_some_and(|share| share.get() < 0.01) => Refusal::Availability,
        (_, Some(_)) if settings.budget_hours.is_some() => Refusal::TwoBudgets,
        (_, Some(_)) if settings.rate.is_none() => Refusal::NoRate,
        _ => return Ok(()),
    })
}
