//! A cross-validation of the models.

pub mod predictions;
#[cfg(feature = "cli")]
mod replication;

use super::number::{counted, ratio, significant, whole};
use super::{Block, Cell, Document, Figures, Report, Table};
use crate::backtest::{Backtest, Subset};
use crate::evaluate::{Evaluation, Method, Score};
use crate::model::Learner;

/// Below this many tested projects, the order of the models is mostly luck.
const FEW_PROJECTS: usize = 20;

impl Report for Backtest {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Models on {}", self.source));
        document.blocks.extend(self.table.iter().flat_map(super::import::blocks));
        for Subset { column, value, evaluation, .. } in &self.subsets {
            document.push(Block::Heading(format!("Where {column} is {value}: {}", protocol(evaluation))));
            document.push(Block::Table(scores(evaluation)));
            document.push(Block::Text(recommendation(evaluation)));
        }
        let sizes = if self.columns.sizes.is_empty() { ", with no size" } else { "" };
        let all = if self.subsets.is_empty() { "" } else { "All " };
        document.push(Block::Heading(format!("{all}{}{sizes}", protocol(&self.evaluation))));
        document.push(Block::Table(scores(&self.evaluation)));
        document.push(Block::Text(legend(self.unit.as_deref())));
        document.push(Block::Lead(recommendation(&self.evaluation)));
        document
    }

    fn rows(&self) -> Option<Table> {
        let header =
            "subset,projects,model,sa,mar,mmre,mdmre,mmer,mbre,mibre,pred25,wins,ties,losses,coverage";
        let parts = self.subsets.iter().map(|subset| (subset.value.as_str(), &subset.evaluation));
        let rows = [("", &self.evaluation)].into_iter().chain(parts).flat_map(|(subset, evaluation)| {
            evaluation.models.iter().map(move |(learner, score)| {
                let record = [score.record.wins, score.record.ties, score.record.losses];
                let labels = [subset.into(), (evaluation.projects as u64).into(), learner.name().into()];
                let cells = labels
                    .into_iter()
                    .chain(measures(score))
                    .chain(record.map(|count| (count as u64).into()));
                cells.chain([coverage(score)]).collect()
            })
        });
        Some(Table::new(header.split(','), rows))
    }

    fn warnings(&self) -> Vec<String> {
        let few = (self.evaluation.tested < FEW_PROJECTS).then(|| {
            format!(
                "with only {} tested, the order of the models is largely chance",
                projects(self.evaluation.tested)
            )
        });
        self.omissions.iter().cloned().chain(few).collect()
    }

    fn figures(&self) -> Figures {
        super::figures::evaluation::of(self)
    }
}

fn legend(unit: Option<&str>) -> String {
    let unit = unit.map_or(String::new(), |unit| format!(", in {unit}"));
    format!(
        "SA: how much of the error of random guessing is removed. MAR: the mean error{unit}. MMRE, MdMRE: the \
         mean and median error as a share of actual effort; MMER, MBRE, MIBRE: the mean share of the estimate, \
         the smaller and the larger. PRED25: estimates within 25%. W/T/L: wins, ties and losses against the \
         other models, on seven measures. In range: efforts inside their 80% range."
    )
}

fn projects(count: usize) -> String {
    counted(whole(count as f64), "project")
}

fn protocol(evaluation: &Evaluation) -> String {
    let how = match (evaluation.validation, evaluation.seed) {
        (Method::LeaveOneOut, _) => "leaving one out at a time".to_owned(),
        (Method::TimeOrder, _) => format!("the latest {} predicted from earlier ones", evaluation.tested),
        (Method::KFold, Some(seed)) => format!("in {} folds shuffled with seed {seed}", evaluation.folds),
        (Method::KFold, None) => format!("in {} folds", evaluation.folds),
    };
    format!("{}, {how}", projects(evaluation.projects))
}

/// The models, from the least mean error to the greatest.
fn scores(evaluation: &Evaluation) -> Table {
    let mut models: Vec<_> = evaluation.models.iter().collect();
    models.sort_by(|a, b| a.1.measures.mar.total_cmp(&b.1.measures.mar));
    let rows = models.into_iter().map(|(learner, score)| {
        let record = format!("{}/{}/{}", score.record.wins, score.record.ties, score.record.losses);
        [learner.name().into()]
            .into_iter()
            .chain(measures(score))
            .chain([record.into(), coverage(score)])
            .collect()
    });
    Table::new("Model,SA,MAR,MMRE,MdMRE,MMER,MBRE,MIBRE,PRED25,W/T/L,In range".split(','), rows)
}

fn measures(score: &Score) -> Vec<Cell> {
    let found = score.measures;
    let ratios = [found.mmre, found.mdmre, found.mmer, found.mbre, found.mibre]
        .map(|value| Cell::number(value, ratio));
    let first = [Cell::number(found.sa, percentage), Cell::number(found.mar, |mar| significant(mar, 3))];
    first.into_iter().chain(ratios).chain([Cell::number(found.pred25, percentage)]).collect()
}

fn coverage(score: &Score) -> Cell {
    score.coverage.map_or_else(Cell::default, |share| Cell::number(share, percentage))
}

fn percentage(value: f64) -> String {
    format!("{}%", whole(value))
}

fn recommendation(evaluation: &Evaluation) -> String {
    let learner = evaluation.recommended;
    let error = |learner| significant(evaluation.models[&learner].measures.mar, 3);
    let typical = percentage(100.0 * evaluation.models[&Learner::Median].measures.mdmre);
    match learner {
        Learner::Median if evaluation.models.len() == 1 => {
            format!("Guessing the median project is typically off by {typical}.")
        }
        Learner::Median => format!(
            "No model beats the median by more than chance. Guessing the median project is typically off by \
             {typical}; more projects, or columns that bear on effort, may help."
        ),
        _ => {
            let how = if learner == Learner::Ensemble {
                "the default".into()
            } else {
                format!("--model {learner}")
            };
            format!(
                "Use {learner} ({how}). Its mean absolute error (MAR) is {}, against {} for guessing \
                 the median project.",
                error(learner),
                error(Learner::Median)
            )
        }
    }
}
