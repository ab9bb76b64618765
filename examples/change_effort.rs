//! Fits the effort of a change to logged hours, and checks it. This remakes `calibration/change/`.
//!
//! `cargo run --release --example change_effort -- WORKLOGS.tsv REPOSITORIES calibration/change`
//!
//! REPOSITORIES holds `<owner>/<name>` for those of the work logs. The level is checked on those of
//! `calibration/effort/repositories.tsv` that it holds too.

use rayon::prelude::*;
use see_estimate::change::{Curve, Model, Work, work_of_commit};
use see_estimate::count::Counter;
use see_estimate::evaluate::{Measures, Spread, median};
use see_estimate::history::Log;
use see_estimate::source::Source;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The changes in a run.
const RUN: usize = 40;
/// The hours in a day recorded in git.
const HOURS_PER_DAY: f64 = see_estimate::calibration::bundled::HOURS_PER_DAY;

#[derive(Deserialize)]
struct Row {
    repo: String,
    issue: String,
    commits: String,
    logged_hours: f64,
}

#[derive(Deserialize)]
struct Pinned {
    repo: String,
    commit: String,
}

/// An issue with its Jira project.
struct Issue {
    project: String,
    work: Work,
    hours: f64,
}

/// The hours of consecutive changes: recorded in git, and the sum of their means.
struct Run {
    owner: String,
    recorded: f64,
    summed: f64,
    /// The changes that are more than chores.
    written: f64,
}

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [worklogs, repositories, output] = &arguments[..] else {
        return Err("usage: change_effort WORKLOGS.tsv REPOSITORIES OUTPUT_FOLDER".into());
    };
    let counter = Counter::new(&Default::default());
    let rows: Vec<Row> = table(&std::fs::read(worklogs)?)?;
    let issues: Vec<_> =
        rows.par_iter().map(|row| issue(row, repositories, &counter)).collect::<Result<_>>()?;
    let (model, logged) = fit(&issues)?;

    let mut pinned: Vec<Pinned> = table(include_bytes!("../calibration/effort/repositories.tsv"))?;
    pinned.retain(|pin| repositories.join(&pin.repo).exists());
    let runs: Vec<_> =
        pinned.par_iter().map(|pin| run(pin, repositories, &counter, &model)).collect::<Result<_>>()?;
    let runs: Vec<_> = runs.into_iter().flatten().collect();
    let (model, runs) = level(model, &runs);
    std::fs::write(output.join("model.json"), format!("{:#}\n", json!(model)))?;
    let accuracy = format!("{:#}\n", json!({ "logged_hours": logged, "runs": runs }));
    print!("{:#?}\n{accuracy}", model.curve);
    Ok(std::fs::write(output.join("accuracy.json"), accuracy)?)
}

fn table<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<Vec<T>> {
    Ok(csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .from_reader(bytes)
        .deserialize()
        .collect::<csv::Result<_>>()?)
}

/// An issue's commits are not consecutive, so each is measured alone and they are summed.
fn issue(row: &Row, repositories: &Path, counter: &Counter) -> Result<Issue> {
    let source = Source::open(&repositories.join(&row.repo), None)?;
    let work = row
        .commits
        .split(',')
        .map(|hash| Ok(work_of_commit(&source, hash.parse()?, counter)?))
        .sum::<Result<Work>>()?;
    Ok(Issue {
        project: row.issue.split('-').next().unwrap_or_default().to_owned(),
        work,
        hours: row.logged_hours,
    })
}

/// The model of all issues, and its errors when each project in turn is left out of all fitting and tuning.
fn fit(issues: &[Issue]) -> Result<(Model, Value)> {
    let projects: BTreeSet<_> = issues.iter().map(|issue| &issue.project).collect();
    let (mut tested, mut predicted, mut constant, mut covered) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for &project in &projects {
        let (left_out, rest): (Vec<_>, Vec<_>) = issues.iter().partition(|issue| &issue.project == project);
        let curve = curve(&rest)?;
        let model = Model {
            overhead_hours: 0.0,
            curve,
            spread: spread(&rest, rest.iter().map(|issue| curve.hours(&issue.work)))?,
        };
        let usual = median(&rest.iter().map(|issue| issue.hours).collect::<Vec<_>>());
        for issue in left_out {
            let hours = model.hours(&issue.work);
            covered += usize::from((hours.low..=hours.high).contains(&issue.hours));
            tested.push(issue);
            predicted.push(hours.estimate);
            constant.push(usual);
        }
    }
    let logged: Vec<_> = tested.iter().map(|issue| issue.hours).collect();
    let measures = Measures::of(&logged, &predicted);
    let figures = json!({
        "issues": issues.len(), "projects": projects.len(), "mdmre": measures.mdmre, "median_ratio": measures.median_ratio,
        "within_2x": measures.within_2x, "range_covers": 100.0 * covered as f64 / issues.len() as f64,
        "constant_mdmre": Measures::of(&logged, &constant).mdmre,
    });
    Ok((
        Model {
            overhead_hours: 0.0,
            curve: curve(&tested)?,
            spread: spread(&tested, predicted.into_iter())?,
        },
        figures,
    ))
}

fn curve(issues: &[&Issue]) -> Result<Curve> {
    Ok(Curve::fit(&issues.iter().map(|issue| (issue.work, issue.hours)).collect::<Vec<_>>())
        .ok_or("no issue changes any code")?)
}

/// Issues of only chores or comments are priced at next to nothing by rule, and do not set the range.
fn spread(issues: &[&Issue], predicted: impl Iterator<Item = f64>) -> Result<Spread> {
    let priced = issues.iter().zip(predicted).filter(|(issue, _)| issue.work.has_writing());
    let errors: Vec<_> = priced.map(|(issue, hours)| (issue.hours / hours).ln()).collect();
    Ok(Spread::from_log_errors(&errors).ok_or("no issue changes any code")?)
}

/// The run of first-parent commits in the middle of a repository's history.
fn run(pin: &Pinned, repositories: &Path, counter: &Counter, model: &Model) -> Result<Option<Run>> {
    let source = Source::open(&repositories.join(&pin.repo), Some(&pin.commit))?;
    let log = Log::read(source.git().ok_or("not a repository")?, &[pin.commit.parse()?])?;
    let mainline = log.mainline(pin.commit.parse()?);
    let Some(spare) = mainline.len().checked_sub(RUN + 1) else { return Ok(None) };
    let commits = &mainline[spare / 2..][..=RUN];
    let works = commits[1..].iter().map(|&(commit, _)| work_of_commit(&source, commit, counter));
    let works: Vec<_> =
        works.collect::<see_estimate::Result<_>>().map_err(|cause| format!("{}: {cause}", pin.repo))?;
    let summed = works.iter().map(|work| model.hours(work).mean).sum();
    let written = works.iter().filter(|work| work.has_writing()).count() as f64;
    let days = log.person_days_since(&source.at(commits[RUN].0)?, commits[0].0).unwrap_or_default();
    // A run of bots' commits records no effort to compare with.
    let owner = pin.repo.split('/').next().unwrap_or_default().to_owned();
    Ok((days > 0).then_some(Run { owner, recorded: days as f64 * HOURS_PER_DAY, summed, written }))
}

/// The model with the overhead of all runs, and its errors when each owner in turn is left out of that.
fn level(model: Model, runs: &[Run]) -> (Model, Value) {
    let overhead = |without: &str| {
        let others = runs.iter().filter(|run| run.owner != without && run.written > 0.0);
        model.overhead_for(&others.map(|run| (run.recorded - run.summed) / run.written).collect::<Vec<_>>())
    };
    let recorded: Vec<_> = runs.iter().map(|run| run.recorded).collect();
    let score = |predict: &dyn Fn(&Run) -> f64| {
        let measures = Measures::of(&recorded, &runs.iter().map(predict).collect::<Vec<_>>());
        json!({ "within_2x": measures.within_2x, "median_ratio": measures.median_ratio })
    };
    let figures = json!({
        "count": runs.len(),
        "changes_with_writing": 100.0 * runs.iter().map(|run| run.written).sum::<f64>() / (RUN * runs.len()) as f64,
        "with_overhead": score(&|run| run.summed + run.written * overhead(&run.owner)),
        "without_overhead": score(&|run| run.summed),
        "constant": score(&|_| median(&recorded)),
    });
    (Model { overhead_hours: overhead(""), ..model }, figures)
}
