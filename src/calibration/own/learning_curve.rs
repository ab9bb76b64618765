//! How the error falls with 1, 3, 5, 10 and 20 projects of one's own.
//!
//! The tables are not part of the project, so `.ci/checks/learning-curve.sh` runs this. A main size that is not lines
//! is taken for function points.
//!
//! It fails if the calibration is ever worse than both the bundled model and the projects alone.

use crate::calibration::own::{Own, from_table};
use crate::calibration::repositories::Measuring;
use crate::calibration::{Calibration, Evidence, PastProject, Question, View, bundled};
use crate::evaluate::median;
use crate::measure::Project;
use crate::model::{Dataset, Learner};
use crate::progress::Silent;
use crate::settings::{Settings, Value};
use crate::table::{Encoding, Input, Meaning, Projects, Sheet};
use rayon::prelude::*;
use std::error::Error;

/// Each public dataset whose size is in function points or lines, with the hours in its unit of effort.
#[rustfmt::skip]
const TABLES: [(&str, f64); 11] = [
    ("albrecht.arff", 1000.0), ("china.arff", 1.0), ("cocomo81.csv", 152.0), ("desharnais.arff", 1.0),
    ("finnish.arff", 1.0), ("kemerer.arff", 152.0), ("kitchenham.arff", 1.0), ("maxwell.arff", 1.0),
    ("miyazaki94.arff", 160.0), ("nasa93.arff", 152.0), ("sdr.arff", 152.0),
];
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

#[test]
#[ignore = "needs ../shared"]
fn a_few_own_projects_are_never_worse_than_both_alternatives() -> Result<(), Box<dyn Error>> {
    let tables = TABLES.into_iter().map(Table::read).collect::<Result<Vec<_>, _>>()?;
    let mut is_sound = true;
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
    assert!(
        is_sound,
        "the calibration was worse than both alternatives, or its ranges held under 75% or over 85%"
    );
    Ok(())
}

impl Table {
    fn read((file, hours): (&str, f64)) -> Result<Self, Box<dyn Error>> {
        let shared = std::env::var("SHARED").unwrap_or("../shared".into());
        let path = std::path::Path::new(&shared).join("datasets").join(file);
        let projects = Projects::new(Sheet::read(&path, &Default::default())?, &Default::default())?;
        let (mut all, _) = from_table(&projects, hours, &Measuring::default(), &Silent);
        all.columns
            .first_mut()
            .ok_or("the table has no size")?
            .meaning
            .get_or_insert(Meaning::FunctionPoints);
        let data = Dataset {
            effort: all.projects.iter().map(|project| project.effort).collect(),
            ..projects.dataset.clone()
        };
        let per_unit =
            points_per_unit(&all.columns).ok_or("the main size is neither function points nor lines")?;
        let hours = |size: f64| {
            let facts = Project { function_points: Some(size * per_unit), ..Project::default() };
            let days = bundled::predict(View::new(&facts, Question::NewProject), Learner::Ensemble, &facts)?;
            Ok(days.effort() * bundled::HOURS_PER_DAY)
        };
        let bundled = data.column(0).map(hours).collect::<crate::Result<_>>()?;
        Ok(Self { name: path.file_stem().unwrap_or_default().to_string_lossy().into(), all, data, bundled })
    }

    /// Draws `count` projects to learn from, and tests on others.
    fn trials(&self, count: usize, seed: u64) -> crate::Result<Vec<Trial>> {
        let mut rows: Vec<_> = (0..self.data.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut rows);
        let (past, new) = rows.split_at(count);
        let projects = past.iter().map(|&row| self.all.projects[row].clone()).collect();
        let own = Own::new(Calibration { projects, ..self.all.clone() }, &self.name, None)?;
        let alone = Learner::Ensemble.fit(&self.data.select(past));
        let trial = |&row: &usize| {
            let (settings, actual) =
                (stated(&self.all.columns, &self.all.projects[row]), self.data.effort[row]);
            let project = Project { attributes: settings.attributes, ..Project::default() };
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
        Some(project.facts.code.as_ref()?.code as f64 / crate::calibration::inputs::points(&project.facts)?)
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
