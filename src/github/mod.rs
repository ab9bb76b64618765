//! The GitHub Action: from a workflow's inputs and event to a log, a summary, outputs, a comment and a label.

mod checkout;
mod environment;
mod event;
mod pulls;
mod runner;

use crate::change::{Request, Revisions};
use crate::remote::rest::{Client, Failure, FailureKind};
use crate::report::change::{github, places};
use crate::report::{ChangeReport, Format, Report, render};
use crate::settings::{Settings, diff::SizeClass};
use crate::{Result, estimate::Estimator, progress::Silent, source::Source};
use checkout::Checkout;
use environment::Environment;
use event::{Event, Pull};
use once_cell::unsync::OnceCell;
use pulls::{Pulls, Sticky};

/// GitHub shows this many annotations of a level from one step, and drops the rest.
const MOST_ANNOTATIONS: usize = 10;

/// Why the action cannot do its job, or a part of it.
#[derive(Debug, thiserror::Error)]
enum ActionError {
    #[error("GITHUB_EVENT_NAME is not set: outside GitHub Actions, run `cargo see-estimate diff`")]
    NoRunner,
    #[error("the input `{input}` must be {wanted}, not `{given}`")]
    Input { input: &'static str, wanted: &'static str, given: String },
    #[error(
        "there is no git repository here: run actions/checkout first, on a runner with git 2.18 or later"
    )]
    NoCheckout,
    #[error(
        "cannot fetch {0:.10} and {1:.10}. If a force-push replaced either, re-run the workflow of the newest push; \
         otherwise give the job `contents: read`, or check out with `fetch-depth: 0`. {2}"
    )]
    Unfetched(String, String, crate::Error),
    #[error("with no token or no GITHUB_API_URL, the report is only in the job summary")]
    NoApi,
    #[error(
        "cannot {0}, so the report is in the job summary.{advice} {1}",
        advice = if matches!(.1.kind, FailureKind::Refused(403 | 404)) { READ_ONLY } else { "" }
    )]
    Refused(&'static str, Failure),
}

const READ_ONLY: &str = " The token is read-only on pull requests from forks, which need `pull_request_target`; \
                         others need `permissions: pull-requests: write`.";

impl crate::error::Cause for ActionError {}

/// What came of a step.
#[derive(Debug, Default)]
pub struct Outcome {
    /// For stdout: the report, and the workflow commands.
    pub log: String,
    /// Whether a gate failed.
    pub fails: bool,
    /// Whether something could not be read.
    pub is_incomplete: bool,
    /// What ended it early. The log tells the runner of it too.
    pub error: Option<crate::Error>,
    warnings: Vec<String>,
}

/// Does what the runner's variables ask for.
pub fn run() -> Outcome {
    let mut outcome = Outcome::default();
    let action = Environment::read().map(|given| Action { given, pulls: OnceCell::new() });
    outcome.error = action.and_then(|action| action.run(&mut outcome)).err();
    let warnings = outcome.warnings.iter().take(MOST_ANNOTATIONS);
    outcome.log.extend(warnings.map(|warning| runner::command("warning", &[], warning)));
    outcome.log.extend(outcome.error.iter().map(|error| runner::command("error", &[], &error.to_string())));
    outcome
}

struct Action {
    given: Environment,
    /// Made on first use, and then kept so that all requests share a connection.
    pulls: OnceCell<Pulls>,
}

impl Action {
    fn run(&self, outcome: &mut Outcome) -> Result<()> {
        let login = self.given.server_url.as_deref().zip(self.given.token.as_deref());
        let checkout = Checkout { directory: self.given.working_directory.as_ref(), login };
        match &self.given.event {
            Event::Pull(pull) => self.change(checkout.pull(pull, self.given.commit)?, outcome),
            Event::Queue { base, head, .. } => self.change(checkout.range(*base, *head, 0)?, outcome),
            Event::Push(push) => self.change(checkout.push(push, &mut outcome.warnings)?, outcome),
            Event::Whole => whole(&checkout, outcome),
            Event::Deletion => {
                outcome.log += "The branch was deleted: there is nothing to measure.\n";
                Ok(())
            }
        }
    }

    fn change(&self, revisions: Revisions, outcome: &mut Outcome) -> Result<()> {
        let folder = revisions.git.prefix.clone();
        let request = Request::new(revisions, &Default::default())?.tightened(self.given.options.clone());
        let shows_hours = request.shows_hours();
        let change = &request.labelled(self.labels()).measure()?;
        (outcome.fails, outcome.is_incomplete) = (change.fails(), !change.is_complete());
        let report = ChangeReport { change, shows_hours };
        publish(&report, github::change_outputs(change), outcome)?;
        for region in places::heaviest(change).take(self.given.annotations) {
            let properties = [
                ("file", region.path.clone()),
                ("line", region.first_line.to_string()),
                ("endLine", region.last_line.to_string()),
                ("title", places::title(region)),
            ];
            outcome.log += &runner::command("notice", &properties, &places::weight(region));
        }
        outcome.log.extend(report.failure().map(|message| runner::command("error", &[], &message)));
        if let Event::Pull(pull) = &self.given.event
            && let Err(cause) = self.tell(pull, &folder, &report)
        {
            outcome.warnings.insert(0, cause.to_string());
        }
        Ok(())
    }

    /// The payload's labels, and then the API's, since a re-run is given the payload of the first run.
    fn labels(&self) -> impl Iterator<Item = String> {
        let given = if let Event::Pull(pull) = &self.given.event { pull.labels.clone() } else { Vec::new() };
        let live = std::iter::once_with(|| match &self.given.event {
            Event::Pull(Pull { number, .. }) | Event::Queue { number: Some(number), .. } => {
                self.pulls().ok()?.labels(*number).ok()
            }
            Event::Push(push) => self.pulls().ok()?.labels_of_commit(push.after).ok(),
            _ => None,
        });
        given.into_iter().chain(live.flatten().flatten())
    }

    /// Comments and labels. A failure here is only a warning, since the summary is written already.
    fn tell(&self, pull: &Pull, folder: &str, change: &ChangeReport) -> Result<()> {
        let given = &self.given;
        let mut told = Ok(());
        if given.comment {
            let is_notable = change.size >= given.comment_from
                || change.files.iter().any(|file| file.left_production.is_some());
            let page =
                given.server_url.as_ref().and_then(|url| format!("{url}/{}", given.repository).parse().ok());
            let sticky = Sticky {
                folder,
                author: given.comment_author.as_deref(),
                text: &github::comment(change, folder, page.as_ref()),
                may_create: !pull.is_quiet && (is_notable || change.fails()),
            };
            told = self
                .pulls()?
                .comment(pull.number, &sticky)
                .map_err(|cause| ActionError::Refused("comment", cause));
        }
        if let Some(prefix) = &given.label_prefix {
            let family = SizeClass::ALL.map(|class| format!("{prefix}{}", class.name()));
            let labelled = self.pulls()?.set_label(pull.number, &family[change.size as usize], &family);
            told = told.and(labelled.map_err(|cause| ActionError::Refused("label", cause)));
        }
        Ok(told?)
    }

    fn pulls(&self) -> Result<&Pulls> {
        let Environment { api_url, token, repository, .. } = &self.given;
        let (api, token) = api_url.as_ref().zip(token.as_ref()).ok_or(ActionError::NoApi)?;
        self.pulls.get_or_try_init(|| {
            Ok(Pulls { client: Client::new(api, Some(token))?, repository: repository.clone() })
        })
    }
}

fn whole(checkout: &Checkout, outcome: &mut Outcome) -> Result<()> {
    if let Err(cause) = checkout.unshallow() {
        outcome
            .warnings
            .push(format!("the estimate goes without the history, which cannot be fetched: {cause}"));
    }
    let source = Source::open(checkout.directory, None)?;
    let estimate = Estimator::new(Settings::load(&source)?)?.estimate(&source, &Silent)?;
    outcome.is_incomplete = !estimate.is_complete();
    publish(&estimate, github::estimate_outputs(&estimate), outcome)
}

/// Writes the log, the summary and the outputs.
fn publish(report: &impl Report, mut outputs: Vec<(&str, String)>, outcome: &mut Outcome) -> Result<()> {
    outcome.warnings.extend(report.warnings());
    outcome.log += &render(report, Format::Text, false)?;
    runner::add_summary(&render(report, Format::Markdown, false)?)?;
    outputs
        .push(("report", runner::keep_report(&render(report, Format::Json, false)?)?.display().to_string()));
    runner::set_outputs(&outputs)
}
