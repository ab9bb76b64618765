//! Fits the effort of a change to logged hours, and checks it. This remakes `calibration/change/`.
//!
//! `WORKLOGS` names the table of work logs, and `REPOSITORIES` a folder that holds `<owner>/<name>` for theirs. The
//! level is checked on those of `calibration/effort/repositories.tsv` that it holds too.

use super::effort::{Curve, Model, Work};
use super::{Revisions, charges, files};
use crate::count::Counter;
use crate::evaluate::{Measures, Spread, median};
use crate::history::Log;
use crate::model::least_squares::{Linear, Quadratic};
use crate::source::Source;
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The weights and bends that a fit chooses among.
const WEIGHTS: [f64; 3] = [0.25, 0.5, 1.0];
const BENDS: [f64; 3] = [10.0, 20.0, 40.0];
/// Rounds of reweighting, and the log error below which a row's weight stops growing.
const ROUNDS: usize = 25;
const SMALLEST_ERROR: f64 = 0.05;
/// The changes in a run.
const RUN: usize = 40;
/// The hours in a day recorded in git.
const HOURS_PER_DAY: f64 = crate::calibration::bundled::HOURS_PER_DAY;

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

#[test]
#[ignore = "needs the work logs and their repositories"]
fn remake_the_model() -> Result<()> {
    let worklogs = std::env::var("WORKLOGS")?;
    let repositories = &Path::new(&std::env::var("REPOSITORIES")?).to_owned();
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("calibration/change");
    let counter = Counter::new(&Default::default());
    let rows: Vec<Row> = table(&std::fs::read(worklogs)?)?;
    let issues: Vec<_> =
        rows.par_iter().map(|row| issue(row, repositories, &counter)).collect::<Result<_>>()?;
    let (model, logged) = fit(&issues)?;

    let mut pinned: Vec<Pinned> = table(include_bytes!("../../calibration/effort/repositories.tsv"))?;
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
    let work = (row.commits.split(','))
        .try_fold(Work::default(), |work, hash| with_commit(work, &source, hash.parse()?, counter))?;
    Ok(Issue {
        project: row.issue.split('-').next().unwrap_or_default().to_owned(),
        work,
        hours: row.logged_hours,
    })
}

/// `work` and that between a commit of `source` and its first parent.
fn with_commit(mut work: Work, source: &Source, commit: gix::ObjectId, counter: &Counter) -> Result<Work> {
    let head = source.at(commit)?;
    let git = head.git().ok_or("not a repository")?.clone();
    let parent = git.repo.to_thread_local().find_commit(commit)?.parent_ids().next().map(|id| id.detach());
    let merge_base = parent.unwrap_or(gix::ObjectId::empty_tree(commit.kind()));
    let base = source.at(parent.unwrap_or(commit))?;
    let revisions = Revisions {
        base_name: String::new(),
        base,
        merge_base,
        head,
        git,
        is_cut_short: false,
        is_behind: false,
    };
    for (charges, file) in charges::charged(files::compared(&revisions, counter, &mut Vec::new())?) {
        work.add_file(&file, &charges);
    }
    Ok(work)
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
    let works =
        commits[1..].iter().map(|&(commit, _)| with_commit(Work::default(), &source, commit, counter));
    let works: Vec<_> = works.collect::<Result<_>>().map_err(|cause| format!("{}: {cause}", pin.repo))?;
    let summed = works.iter().map(|work| model.hours(work).mean).sum();
    let written = works.iter().filter(|work| work.has_writing()).count() as f64;
    let days = log
        .history_since(
            &source.at(commits[RUN].0)?,
            counter,
            &[],
            Some(commits[0].0),
            &crate::progress::Silent,
        )
        .map_or(0, |it| it.person_days);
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

impl Model {
    /// The overhead for runs whose summed means, taken with none, fall short by these hours a change.
    ///
    /// It never lifts the mean out of the range, even for one line.
    fn overhead_for(&self, shortfalls: &[f64]) -> f64 {
        let least = self.spread.forecast(self.curve.first_line_hours);
        if shortfalls.is_empty() { 0.0 } else { median(shortfalls).min(least.high - least.mean).max(0.0) }
    }
}

impl Curve {
    /// The curve with the least absolute error in the logarithm, which makes it a median.
    ///
    /// Changes with no line written or deleted say nothing of it. `None` if there are no others.
    fn fit(logs: &[(Work, f64)]) -> Option<Self> {
        let logs: Vec<_> = logs.iter().filter(|(work, _)| work.has_writing()).collect();
        let error = |curve: &Self| {
            logs.iter().map(|(work, hours)| (hours / curve.hours(work)).ln().abs()).sum::<f64>()
        };
        let curves = Self::shapes().filter(|_| !logs.is_empty()).map(|shape| shape.solved(&logs));
        curves.map(|curve| (error(&curve), curve)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, curve)| curve)
    }

    /// A flat curve for each choice of weights and bend.
    fn shapes() -> impl Iterator<Item = Self> {
        let weights = WEIGHTS.into_iter().flat_map(|test| WEIGHTS.map(|text| (test, text)));
        let weights = weights.flat_map(|(test, text)| WEIGHTS.map(|deleted| (test, text, deleted)));
        weights.flat_map(|(test_weight, text_weight, deleted_weight)| {
            BENDS.map(|bend| Self {
                test_weight,
                text_weight,
                deleted_weight,
                bend,
                first_line_hours: 1.0,
                steepening: 0.0,
                files_exponent: 0.0,
            })
        })
    }

    /// This flat curve with its level and exponents set, by iteratively reweighted least squares.
    fn solved(self, logs: &[&(Work, f64)]) -> Self {
        let rows: Vec<_> = logs.iter().map(|(work, _)| self.inputs(work).to_vec()).collect();
        let targets: Vec<_> = logs.iter().map(|(work, hours)| (hours / self.hours(work)).ln()).collect();
        let mut line = Linear::fit(&crate::model::Matrix::from_rows(&rows), &targets, 0.0);
        for _ in 0..ROUNDS {
            let errors = rows.iter().zip(&targets).map(|(row, target)| (target - line.predict(row)).abs());
            line = weighted_fit(
                &rows,
                &targets,
                &errors.map(|error| error.max(SMALLEST_ERROR).recip()).collect::<Vec<_>>(),
            );
        }
        Self {
            first_line_hours: line.intercept.exp(),
            steepening: line.slopes[0],
            files_exponent: line.slopes[1],
            ..self
        }
    }
}

/// No slope is below 0, so that hours never fall as a change grows.
fn weighted_fit(rows: &[Vec<f64>], targets: &[f64], weights: &[f64]) -> Linear {
    let inputs =
        DMatrix::from_fn(rows.len(), 3, |row, column| if column == 0 { 1.0 } else { rows[row][column - 1] });
    let weighted = DMatrix::from_fn(3, rows.len(), |column, row| inputs[(row, column)] * weights[row]);
    let problem =
        Quadratic { curvature: &weighted * &inputs, pull: &weighted * DVector::from_column_slice(targets) };
    let mut slopes = problem.minimum_above(&[f64::NEG_INFINITY, 0.0, 0.0]);
    Linear { intercept: slopes.remove(0), slopes }
}

#[test]
fn a_fit_finds_the_curve_behind_its_logs_despite_wild_ones() {
    let logs: Vec<_> = (1..60u64)
        .map(|step| {
            let (lines, files) = ((step * step) as f64, step % 4 + 1);
            let hours =
                0.3 * lines.powf(0.42) * (lines / 20.0).max(1.0).powf(0.35) * (files as f64).powf(0.2);
            (
                Work { written: [step * step, 0, 0, 0], files, ..Work::default() },
                if step % 9 == 0 { hours * 50.0 } else { hours },
            )
        })
        .collect();
    let curve = Curve::fit(&logs).unwrap();
    let misses = [
        curve.first_line_hours - 0.3,
        curve.bend - 20.0,
        curve.steepening - 0.35,
        curve.files_exponent - 0.2,
    ];
    assert!(misses.iter().all(|miss| miss.abs() < 0.02), "{curve:?}");
}
