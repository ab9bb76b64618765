//! How the error falls with 1, 3, 5, 10 and 20 projects of one's own.
//!
//! `cargo run --release --example learning_curve -- TABLE=HOURS...`, where HOURS are those in one unit of the
//! table's effort. A main size that is not lines is taken for function points.
//!
//! It fails if the calibration is ever worse than both the bundled model and the projects alone.

use rayon::prelude::*;
use see_estimate::calibration::own::{Own, from_table};
use see_estimate::calibration::repositories::Measuring;
use see_estimate::calibration::{Calibration, Evidence, PastProject, Question, View, bundled};
use see_estimate::evaluate::median;
use see_estimate::measure::Project;
use see_estimate::model::{Dataset, Learner};
use see_estimate::progress::Silent;
use see_estimate::settings::{Settings, Value};
use see_estimate::table::{self, Encoding, Input, Meaning};
use std::error::Error;
use std::process::ExitCode;

const COUNTS: [usize; 5] = [1, 3, 5, 10, 20];
const REPEATS: u64 = 25;
/// Each draw is tested on this many of the other projects: at least the first, and at most the second.
const TESTED: (usize, usize) = (4, 30);

/// One test project: log(actual ÷ estimate) by each method, and whether the calibration's range held it.
struct Trial {
    /// The bundled model, the ensemble on the own projects alone, and the calibration.
    errors: [f64; 3],
    is_covered: bool,
}

/// The geometric mean of the factor that each method is off by, the calibration's MdMRE, and its coverage.
type Score = [f64; 5];

struct Table {
    name: String,
    all: Calibration,
    data: Dataset,
    /// The bundled model's hours for each project.
    bundled: Vec<f64>,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let tables =
        std::env::args().skip(1).map(|argument| Table::read(&argument)).collect::<Result<Vec<_>, _>>()?;
    let mut is_sound = !tables.is_empty();
    println!(
        "{:<18} {:>3} {:>8} {:>6} {:>11} {:>6} {:>9}",
        "table", "own", "bundled", "alone", "calibrated", "MdMRE", "in range"
    );
    for count in COUNTS {
        let mut scores = Vec::new();
        for table in tables.iter().filter(|table| table.data.len() >= count + TESTED.0) {
            let trials = (0..REPEATS).into_par_iter().map(|seed| table.trials(count, seed));
            let score =
                score(&trials.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect::<Vec<_>>());
            is_sound &= score[2] <= score[0].max(score[1]);
            print(&table.name, count, score);
            scores.push(score);
        }
        let mean =
            std::array::from_fn(|at| scores.iter().map(|score| score[at]).sum::<f64>() / scores.len() as f64);
        print(&format!("mean of {}", scores.len()), count, mean);
        println!();
        is_sound &= scores.is_empty() || (0.75..=0.85).contains(&mean[4]);
    }
    if !is_sound {
        eprintln!(
            "the calibration was worse than both alternatives, or its ranges held under 75% or over 85%"
        );
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Table {
    fn read(argument: &str) -> Result<Self, Box<dyn Error>> {
        let (path, hours) = argument.rsplit_once('=').ok_or("write each table as TABLE=HOURS")?;
        let path = std::path::Path::new(path);
        let projects = table::import(path, &Default::default())?;
        let (mut all, _) = from_table(&projects, hours.parse()?, &Measuring::default(), &Silent);
        all.columns
            .first_mut()
            .ok_or("the table has no size")?
            .meaning
            .get_or_insert(Meaning::FunctionPoints);
        let data = Dataset {
            effort: all.projects.iter().map(|project| project.effort).collect(),
            ..projects.dataset()
        };
        let per_unit =
            points_per_unit(&all.columns).ok_or("the main size is neither function points nor lines")?;
        let hours = |size: f64| {
            let mut facts = Project::default();
            facts.function_points = Some(size * per_unit);
            let days = bundled::predict(View::new(&facts, Question::NewProject), Learner::Ensemble, &facts)?;
            Ok(days.effort() * bundled::HOURS_PER_DAY)
        };
        let bundled = data.column(0).map(hours).collect::<see_estimate::Result<_>>()?;
        Ok(Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), all, data, bundled })
    }

    /// Draws `count` projects to learn from, and tests on others.
    fn trials(&self, count: usize, seed: u64) -> see_estimate::Result<Vec<Trial>> {
        let mut rows: Vec<_> = (0..self.data.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut rows);
        let (past, new) = rows.split_at(count);
        let projects = past.iter().map(|&row| self.all.projects[row].clone()).collect();
        let own = Own::new(Calibration { projects, ..self.all.clone() }, &self.name, None)?;
        let alone = Learner::Ensemble.fit(&self.data.select(past));
        let trial = |&row: &usize| {
            let (settings, actual) =
                (stated(&self.all.columns, &self.all.projects[row]), self.data.effort[row]);
            let mut project = Project::default();
            project.attributes = settings.attributes;
            let prediction = own.predict(&project, Question::NewProject, own.default_learner())?;
            let hours = prediction.spread.forecast(prediction.effort());
            let estimates = [self.bundled[row], alone.predict(&self.data.rows[row]), hours.estimate];
            Ok(Trial {
                errors: estimates.map(|estimate| (actual / estimate).ln()),
                is_covered: (hours.low..=hours.high).contains(&actual),
            })
        };
        new.iter().take(TESTED.1).map(trial).collect()
    }
}

/// The function points in one unit of the main size. Lines take the bundled projects' median ratio.
fn points_per_unit(columns: &[Input]) -> Option<f64> {
    let main = columns.first()?;
    let latest = bundled::calibration().projects.iter().filter(|project| project.is_latest());
    let ratios = latest.filter_map(|project| {
        Some(
            project.facts.code.as_ref()?.code as f64
                / see_estimate::calibration::inputs::points(&project.facts)?,
        )
    });
    match main.meaning? {
        Meaning::FunctionPoints => Some(main.factor),
        Meaning::LinesOfCode => Some(main.factor / median(&ratios.collect::<Vec<_>>())),
        _ => None,
    }
}

/// A project's values as a user would give them.
fn stated(columns: &[Input], project: &PastProject) -> Settings {
    let attribute = |(column, value): (&Input, &Option<f64>)| {
        let value = match &column.encoding {
            Encoding::Size | Encoding::Number => Value::Number((*value)?),
            Encoding::Rating { levels } | Encoding::Category { levels } => {
                Value::Text(levels[(*value)? as usize].clone())
            }
        };
        Some((column.name.clone(), value))
    };
    Settings {
        attributes: columns.iter().zip(&project.values).filter_map(attribute).collect(),
        ..Settings::default()
    }
}

fn score(trials: &[Trial]) -> Score {
    let mean = |value: &dyn Fn(&Trial) -> f64| trials.iter().map(value).sum::<f64>() / trials.len() as f64;
    let [bundled, alone, calibrated] = [0, 1, 2].map(|at| mean(&|trial| trial.errors[at].abs()).exp());
    let relative: Vec<_> = trials.iter().map(|trial| ((-trial.errors[2]).exp() - 1.0).abs()).collect();
    [bundled, alone, calibrated, median(&relative), mean(&|trial| f64::from(trial.is_covered))]
}

fn print(name: &str, count: usize, [bundled, alone, calibrated, mdmre, covered]: Score) {
    let covered = 100.0 * covered;
    println!(
        "{name:<18} {count:>3} {bundled:>7.2}× {alone:>5.2}× {calibrated:>10.2}× {mdmre:>6.2} {covered:>8.0}%"
    );
}
