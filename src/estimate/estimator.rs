//! From settings and a source, or a plan, to an estimate.

use super::answer::answer;
use super::{Estimate, Planned, Rewrite, Size, Survey, Team, check};
use crate::Result;
use crate::backfire::Ratios;
use crate::calibration::bundled::{self, Bundled};
use crate::calibration::own::Own;
use crate::calibration::{Calibration, Case, Caveat, Evidence, Facts, Profile, Question};
use crate::count::{Language, Lines};
use crate::history::History;
use crate::progress::Progress;
use crate::quantity::Interval;
use crate::settings::Settings;
use crate::source::Source;
use crate::table::Input;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Settings, with the calibration and the ratios that they name.
#[derive(Debug, Clone)]
pub struct Estimator {
    settings: Settings,
    ratios: Cow<'static, Ratios>,
    evidence: Arc<dyn Evidence>,
    question: Question,
    target: Option<Language>,
    explained: bool,
}

impl Estimator {
    /// Checks the settings and reads the files that they name. The bundled calibration is not read until needed.
    pub fn new(settings: Settings) -> Result<Self> {
        check::consistent(&settings)?;
        let ratios = match &settings.ratios {
            Some(file) if file.name() == "classic" => Cow::Borrowed(Ratios::classic()),
            Some(file) if file.name() != "calibrated" => {
                Cow::Owned(Ratios::parse(file.text()?, file.name().as_ref())?)
            }
            _ => Cow::Borrowed(Ratios::calibrated()),
        };
        let evidence: Arc<dyn Evidence> = match &settings.calibration {
            Some(file) => {
                let calibration = Calibration::parse(file.text()?, file.name().as_ref())?;
                let users_ratios = if let Cow::Owned(ratios) = &ratios { Some(ratios) } else { None };
                Arc::new(Own::new(&calibration, file.name(), users_ratios)?)
            }
            None => Arc::new(Bundled),
        };
        Ok(Self {
            settings,
            ratios,
            evidence,
            question: Question::EffortToDate,
            target: None,
            explained: false,
        })
    }

    /// Asks what a new team would take to build the same functions, in the language `target` if there is one.
    pub fn rebuilding(self, target: Option<Language>) -> Self {
        Self { question: Question::Rebuild, target, ..self }
    }

    /// Also runs the slower models, and has reports show how the estimate came about.
    pub fn explaining(self) -> Self {
        Self { explained: true, ..self }
    }

    /// The same calibration and ratios, for a project whose team and attributes are in `stated`.
    pub fn stating(&self, stated: Settings) -> Result<Self> {
        let settings = stated.or(self.settings.clone());
        check::consistent(&settings)?;
        Ok(Self { settings, ..self.clone() })
    }

    /// The columns of the user's own calibration, which attributes can name.
    pub fn columns(&self) -> &[Input] {
        self.evidence.columns()
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The ratios for reported function points.
    pub fn ratios(&self) -> &Ratios {
        &self.ratios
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
        self.evidence.level()
    }

    /// What a report that applies [`Self::level`] should warn of.
    pub fn level_caveat(&self) -> Option<Caveat> {
        self.evidence.level_caveat()
    }

    /// Counts `source`, reads its history and estimates it.
    pub fn estimate(&self, source: &Source, progress: &dyn Progress) -> Result<Estimate> {
        // Asking for the origin reads the calibration, which is then ready when the count is.
        let (survey, _) =
            rayon::join(|| Survey::take(source, &self.settings, progress), || self.evidence.origin());
        self.assess(&survey?)
    }

    /// Estimates what has been surveyed.
    pub fn assess(&self, survey: &Survey) -> Result<Estimate> {
        self.target.iter().try_for_each(check::holds_code)?;
        let (code, history) = (&survey.profile, survey.history.as_ref().ok());
        let mut estimate = Estimate {
            commit: survey.commit.clone(),
            on_disk: survey.on_disk,
            history: history.cloned(),
            no_history: survey.history.clone().err(),
            notes: survey.count.warnings.clone(),
            problems: survey.count.problems.clone(),
            ..self.outline(
                &survey.name,
                Size {
                    unrecognised: survey.unrecognised.clone(),
                    ..Size::of_count(&survey.count, &self.ratios)
                },
                self.team(history, Some(code)),
            )
        };
        if !code.logical.is_empty() {
            let facts = Facts { code: Some(code.clone()), ..estimate.team.facts() };
            let case = self.case(facts, &estimate, history);
            answer(&mut estimate, self.evidence.as_ref(), &case)?;
        }
        Ok(estimate)
    }

    /// Estimates work that has no code yet.
    pub fn predict(&self, name: &str, planned: &Planned) -> Result<Estimate> {
        let team = self.team(None, None);
        let planned_lines = match planned {
            Planned::Lines(logical) => Some(logical.values().map(|&lines| lines as f64).sum()),
            &Planned::OwnLines(lines) => Some(check::lines_need_no_language(self.columns()).map(|()| lines)?),
            Planned::Unknown | Planned::Points(_) => None,
        };
        let (size, function_points) = match planned {
            Planned::Unknown | Planned::OwnLines(_) => (Size::default(), None),
            &Planned::Points(points) => {
                let function_points = Interval { low: points, estimate: points, high: points };
                (Size { function_points, ..Size::default() }, Some(points))
            }
            Planned::Lines(logical) => {
                logical.keys().try_for_each(check::holds_code)?;
                let lines = |(&language, &logical)| (language, Lines { logical, ..Lines::default() });
                (
                    Size::of_lines(&logical.iter().map(lines).collect(), &self.ratios),
                    Some(Ratios::calibrated().points(logical).estimate),
                )
            }
        };
        let facts = Facts { function_points, ..team.facts() };
        let mut estimate = self.outline(name, size, team);
        let case = Case { planned_lines, ..self.case(facts, &estimate, None) };
        answer(&mut estimate, self.evidence.as_ref(), &case)?;
        Ok(estimate)
    }

    /// A new team has neither the old one's history nor its agents.
    fn team(&self, history: Option<&History>, code: Option<&Profile>) -> Team {
        if self.question != Question::Rebuild {
            return Team::of(&self.settings, history, code);
        }
        Team {
            contributors: Default::default(),
            age_years: Default::default(),
            ..Team::of(&self.settings, None, None)
        }
    }

    fn case<'a>(&'a self, facts: Facts, estimate: &Estimate, history: Option<&'a History>) -> Case<'a> {
        Case {
            question: self.question,
            reported_points: facts.points().map(|_| estimate.size.function_points),
            facts,
            planned_lines: None,
            root: history.map(|history| history.root.as_str()),
            settings: &self.settings,
            hours_per_day: self.hours_per_day(),
        }
    }

    /// An estimate that has no effort yet.
    fn outline(&self, name: &str, mut size: Size, team: Team) -> Estimate {
        if !size.languages.is_empty() {
            size.ratios = self.settings.ratios.as_ref().map_or("calibrated", |file| file.name()).to_owned();
        }
        let lines_in = |language| size.function_points.estimate * self.ratios.ratio(language).lines_per_point;
        size.rewrite = self.target.map(|language| Rewrite { language, logical: lines_in(language) });
        Estimate {
            name: name.to_owned(),
            commit: None,
            question: self.question,
            effort: None,
            size,
            team,
            ratings: Vec::new(),
            history: None,
            no_history: None,
            ai_alternatives: None,
            cost: None,
            schedule: None,
            at_confidence: None,
            budget: None,
            calibration: self.evidence.origin(),
            model: self.settings.model.unwrap_or_else(|| self.evidence.default_learner()),
            models: BTreeMap::new(),
            similar: Vec::new(),
            explanation: None,
            caveats: Vec::new(),
            notes: Vec::new(),
            problems: Vec::new(),
            on_disk: false,
            explained: self.explained,
        }
    }
}
