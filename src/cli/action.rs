//! `action`: what `action.yml` runs. Its inputs are environment variables.

use super::{Console, Status};
use crate::change::{Request, Revisions};
use crate::estimate::Estimator;
use crate::github::checkout::Checkout;
use crate::github::event::{Event, Pull};
use crate::github::inputs::Inputs;
use crate::github::pulls::{Pulls, Sticky};
use crate::github::runner::{self, MOST_ANNOTATIONS, Runner};
use crate::progress::Silent;
use crate::remote::rest::{Client, Failure, FailureKind};
use crate::report::change::{github, places};
use crate::report::{ChangeReport, Format, Report, render};
use crate::settings::Settings;
use crate::settings::diff::SizeClass;
use crate::source::Source;
use crate::{Error, Result};
use once_cell::unsync::OnceCell;

/// Run as the GitHub Action
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_: Args, console: &Console) -> Result<Status> {
    let mut warnings = Vec::new();
    let status = Job::new(console).and_then(|job| job.run(&mut warnings));
    for warning in warnings.iter().take(MOST_ANNOTATIONS) {
        console.show(&runner::command("warning", &[], warning))?;
    }
    if let Err(error) = &status {
        console.show(&runner::command("error", &[], &error.to_string()))?;
    }
    status
}

struct Job<'a> {
    inputs: Inputs,
    runner: Runner,
    /// Made on first use, and then kept so that all requests share a connection.
    pulls: OnceCell<Pulls>,
    console: &'a Console,
}

impl<'a> Job<'a> {
    fn new(console: &'a Console) -> Result<Self> {
        Ok(Self {
            inputs: Inputs::from_environment()?,
            runner: Runner::from_environment()?,
            pulls: OnceCell::new(),
            console,
        })
    }

    fn run(&self, warnings: &mut Vec<String>) -> Result<Status> {
        let login = self.runner.server_url.as_deref().zip(self.inputs.token.as_deref());
        let checkout = Checkout { directory: &self.inputs.working_directory, login };
        let revisions = match &self.runner.event {
            Event::Pull(pull) => checkout.pull(pull, self.runner.commit)?,
            Event::Queue { base, head, .. } => checkout.range(*base, *head, 0)?,
            Event::Push(push) => checkout.push(push, warnings)?,
            Event::Deletion => {
                return self
                    .console
                    .show("The branch was deleted: there is nothing to measure.\n")
                    .map(|()| Status::Done);
            }
            Event::Whole => return self.whole(&checkout, warnings),
        };
        self.change(revisions, warnings)
    }

    fn whole(&self, checkout: &Checkout, warnings: &mut Vec<String>) -> Result<Status> {
        if let Err(cause) = checkout.unshallow() {
            warnings.push(format!("the estimate goes without the history, which cannot be fetched: {cause}"));
        }
        let source = Source::open(checkout.directory, None)?;
        let estimate = Estimator::new(Settings::load(&source)?)?.estimate(&source, &Silent)?;
        self.publish(&estimate, github::estimate_outputs(&estimate), warnings)?;
        Ok(Status::complete_if(estimate.is_complete()))
    }

    fn change(&self, revisions: Revisions, warnings: &mut Vec<String>) -> Result<Status> {
        let folder = revisions.git.prefix.clone();
        let request = Request::new(revisions, &Default::default())?.tightened(self.inputs.options.clone());
        let shows_hours = request.shows_hours();
        let change = &request.labelled(self.labels()).measure()?;
        let report = ChangeReport { change, shows_hours };
        self.publish(&report, github::change_outputs(change), warnings)?;
        self.annotate(&report)?;
        if let Event::Pull(pull) = &self.runner.event {
            warnings.splice(..0, self.tell(pull, &folder, &report).err().map(|cause| cause.to_string()));
        }
        Ok(change.into())
    }

    /// Writes the log, the summary and the outputs.
    fn publish(
        &self,
        report: &impl Report,
        mut outputs: Vec<(&str, String)>,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        warnings.extend(report.warnings());
        self.console.show(&render(report, Format::Text, false)?)?;
        runner::add_summary(&render(report, Format::Markdown, false)?)?;
        outputs.push((
            "report",
            runner::keep_report(&render(report, Format::Json, false)?)?.display().to_string(),
        ));
        runner::set_outputs(&outputs)
    }

    fn annotate(&self, change: &ChangeReport) -> Result<()> {
        let mut commands = String::new();
        for region in places::heaviest(change).take(self.inputs.annotations) {
            let properties = [
                ("file", region.path.clone()),
                ("line", region.first_line.to_string()),
                ("endLine", region.last_line.to_string()),
                ("title", places::title(region)),
            ];
            commands += &runner::command("notice", &properties, &places::weight(region));
        }
        commands.extend(change.failure().map(|message| runner::command("error", &[], &message)));
        self.console.show(&commands)
    }

    /// The payload's labels, and then the API's, since a re-run is given the payload of the first run.
    fn labels(&self) -> impl Iterator<Item = String> {
        let given = if let Event::Pull(pull) = &self.runner.event { pull.labels.clone() } else { Vec::new() };
        let live = std::iter::once_with(|| match &self.runner.event {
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
        let inputs = &self.inputs;
        let commented = if inputs.comment {
            let is_notable = change.size >= inputs.comment_from
                || change.files.iter().any(|file| file.left_production.is_some());
            let sticky = Sticky {
                folder,
                author: inputs.comment_author.as_deref(),
                text: &github::comment(change, folder, self.runner.repository_url().as_ref()),
                may_create: !pull.is_quiet && (is_notable || change.fails()),
            };
            self.pulls()?.comment(pull.number, &sticky).map_err(|cause| refusal("comment", &cause))
        } else {
            Ok(())
        };
        let Some(prefix) = &inputs.label_prefix else { return commented };
        let family = SizeClass::ALL.map(|class| format!("{prefix}{}", class.name()));
        let labelled = self.pulls()?.set_label(pull.number, &family[change.size as usize], &family);
        commented.and(labelled.map_err(|cause| refusal("label", &cause)))
    }

    fn pulls(&self) -> Result<&Pulls> {
        let (Some(api), Some(token)) = (&self.runner.api_url, &self.inputs.token) else {
            return Err(Error::Invalid(
                "with no token or no GITHUB_API_URL, the report is only in the job summary".into(),
            ));
        };
        let repository = self.runner.repository.clone();
        self.pulls.get_or_try_init(|| Ok(Pulls { client: Client::new(api, Some(token))?, repository }))
    }
}

fn refusal(verb: &str, cause: &Failure) -> Error {
    let advice = match cause.kind {
        FailureKind::Refused(403 | 404) => {
            " The token is read-only on pull requests from forks, which need `pull_request_target`; \
             others need `permissions: pull-requests: write`."
        }
        _ => "",
    };
    Error::Remote(format!("cannot {verb}, so the report is in the job summary.{advice} {cause}"))
}
