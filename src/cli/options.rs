//! Flags that several subcommands share.

use crate::Result;
use crate::cocomo::{Driver, Rating};
use crate::estimate::Estimator;
use crate::model::Learner;
use crate::quantity::{Confidence, Contributors, DayLength, Fraction, Positive, TeamSize, Years};
use crate::remote::Fetcher;
use crate::settings::{Linked, Settings, UserSettings, Value};
use crate::source::Source;
use serde::de::{DeserializeOwned, IntoDeserializer};
use std::path::PathBuf;
use std::time::Duration;

/// What is read of a code base.
#[derive(Debug, clap::Args)]
pub struct Reading {
    /// Leave out paths, in .gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Estimate from the code alone
    #[arg(long)]
    no_history: bool,
}

/// All that steers the estimate of one project, built or planned.
#[derive(Debug, clap::Args)]
pub struct Asking {
    /// Show each step, each model, and cross-checks
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    team: Team,
    #[command(flatten)]
    method: Method,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    files: SettingsFiles,
}

/// Which settings files count.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingsFiles {
    /// A settings file that overrides the project's own
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    /// Ignore the settings that the scanned code brings
    #[arg(long)]
    no_project_settings: bool,
}

/// Which calibration and ratios turn lines into hours and money.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Method")]
pub struct Method {
    /// The model that gives the estimate [default: ensemble]
    #[arg(long, value_enum, ignore_case = true)]
    model: Option<Learner>,
    /// Your own calibration, from `calibrate effort`
    #[arg(long, value_name = "FILE")]
    calibration: Option<PathBuf>,
    /// Lines per function point [default: calibrated]
    #[arg(long, value_name = "calibrated|classic|FILE")]
    ratios: Option<PathBuf>,
    /// Hours in a person-day [default: 4.5, or 8 with --team-size or --rebuild]
    #[arg(long, value_name = "HOURS", allow_negative_numbers = true)]
    hours_per_day: Option<DayLength>,
    /// The cost of an hour
    #[arg(long, allow_negative_numbers = true)]
    rate: Option<Positive>,
    /// The currency of --rate
    #[arg(long)]
    currency: Option<String>,
}

/// What the user knows of the team.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Team", allow_negative_numbers = true)]
pub struct Team {
    /// The mean number of people who commit in an active month, however little
    #[arg(long, value_name = "N")]
    contributors: Option<Contributors>,
    /// Full-time people: sets the schedule, and is never read as --contributors
    #[arg(long, value_name = "N")]
    team_size: Option<TeamSize>,
    /// Years from the first commit to the last
    #[arg(long, value_name = "YEARS")]
    age_years: Option<Years>,
    /// The share of the work done with AI assistance, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    ai_assistance: Option<Fraction>,
    /// A COCOMO II personnel rating, such as programmer_capability=high or pcon=low
    #[arg(long, value_name = "NAME=LEVEL", value_parser = pair::<Driver, Rating>)]
    rating: Vec<(Driver, Rating)>,
    /// A value for another column of your own calibration
    #[arg(long, value_name = "NAME=VALUE", value_parser = pair::<String, String>)]
    attribute: Vec<(String, String)>,
}

/// Questions about a plan.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Planning", allow_negative_numbers = true)]
pub struct Planning {
    /// The share of their working time that the --team-size people give to the project [default: 1]
    #[arg(long, value_name = "SHARE")]
    availability: Option<Fraction>,
    /// Also give the effort that suffices with this confidence
    #[arg(long, value_name = "PERCENT")]
    confidence: Option<Confidence>,
    /// Also give the chance of staying within this sum, at --rate
    #[arg(long, value_name = "MONEY")]
    budget: Option<Positive>,
    /// Also give the chance of staying within these hours
    #[arg(long, value_name = "HOURS")]
    budget_hours: Option<Positive>,
}

/// Where listed repositories come from.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Cloning")]
pub struct Cloning {
    /// Find listed repositories in DIR, and clone none: a name anywhere in it, a URL at DIR/<owner>/<name>
    #[arg(long, value_name = "DIR")]
    copies: Option<PathBuf>,
    /// Give up on a repository after this long
    #[arg(long, value_name = "SECONDS", default_value_t = Fetcher::default().timeout.as_secs())]
    timeout: u64,
}

impl Asking {
    /// The estimator for the settings that `resolve` makes of these flags and files.
    pub fn estimator(
        self,
        resolve: impl FnOnce(Settings, &SettingsFiles) -> Result<Settings>,
    ) -> Result<Estimator> {
        let flags = Settings::from(self.team).or(self.method.into()).or(self.planning.into());
        let estimator = Estimator::new(resolve(flags, &self.files)?)?;
        Ok(if self.explain { estimator.explaining() } else { estimator })
    }
}

impl SettingsFiles {
    /// `flags`, then the file named by `--settings`.
    pub fn users(&self, flags: Settings) -> Result<Settings> {
        Ok(flags.or(self.settings.as_deref().map(Settings::open).transpose()?.unwrap_or_default()))
    }

    /// Whether the scanned code's own settings count.
    pub fn trusts_project(&self) -> bool {
        !self.no_project_settings
    }

    /// Whether neither flag was given, so that the user may expect any settings file at hand to count.
    pub fn are_implicit(&self) -> bool {
        self.settings.is_none() && self.trusts_project()
    }

    /// `flags`, then the file named by `--settings`, then the source's own.
    pub fn resolve(&self, flags: Settings, source: &Source) -> Result<Settings> {
        self.with(flags)?.resolve(source)
    }

    /// What a use case takes: `flags`, the file named by `--settings`, and whether a project's own count.
    pub fn with(&self, flags: Settings) -> Result<UserSettings> {
        Ok(UserSettings { settings: self.users(flags)?, ignore_project: self.no_project_settings })
    }

    /// The same, for commands that scan no code: the project is the current directory.
    pub fn resolve_here(&self, flags: Settings) -> Result<Settings> {
        self.resolve(flags, &Source::open(".".as_ref(), None)?)
    }
}

impl From<Reading> for Settings {
    fn from(Reading { exclude, no_history }: Reading) -> Self {
        Self { exclude, history: no_history.then_some(false), ..Self::default() }
    }
}

impl From<Method> for Settings {
    fn from(flags: Method) -> Self {
        Self {
            model: flags.model,
            calibration: flags.calibration.as_deref().map(Linked::open),
            ratios: flags.ratios.as_deref().map(Linked::open),
            hours_per_day: flags.hours_per_day,
            rate: flags.rate,
            currency: flags.currency,
            ..Self::default()
        }
    }
}

impl From<Team> for Settings {
    fn from(flags: Team) -> Self {
        Self {
            contributors: flags.contributors,
            team_size: flags.team_size,
            age_years: flags.age_years,
            ai_assistance: flags.ai_assistance,
            ratings: flags.rating.into_iter().collect(),
            attributes: flags.attribute.into_iter().map(|(name, value)| (name, Value::Text(value))).collect(),
            ..Self::default()
        }
    }
}

impl From<Planning> for Settings {
    fn from(Planning { availability, confidence, budget, budget_hours }: Planning) -> Self {
        Self { availability, confidence, budget, budget_hours, ..Self::default() }
    }
}

impl From<Cloning> for Fetcher {
    fn from(flags: Cloning) -> Self {
        let mut fetcher = Self::new(flags.copies, Duration::from_secs(flags.timeout));
        fetcher.advice = match fetcher.copies {
            Some(_) => ", nor one of that name under --copies",
            None => " (--copies DIR finds it by name in DIR)",
        };
        fetcher
    }
}

/// A name, read as a settings file would.
pub fn word<T: DeserializeOwned>(text: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(text.trim().into_deserializer())
}

/// `NAME=VALUE`, each side a [`word`].
pub fn pair<K: DeserializeOwned, V: DeserializeOwned>(text: &str) -> Result<(K, V), serde::de::value::Error> {
    let (name, value) =
        text.split_once('=').ok_or_else(|| serde::de::Error::custom("write it as NAME=VALUE"))?;
    Ok((word(name)?, word(value)?))
}
