//! What `calibrate ratios` learnt, and the measurements that it can save.

use super::number::{counted, percent, ratio, rough, significant, whole};
use super::{Block, Cell, Document, Report, Table};
use crate::backfire::calibrate::{
    Calibration, Comparison, Design, Experiment, Origin, Project, Scores, Specification,
};
use serde::Serialize;

/// A calibration that has been saved.
#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct RatiosReport {
    /// Where the ratios were written.
    pub file: String,
    /// What was learnt.
    #[serde(flatten)]
    pub calibration: Calibration,
    /// What reading the table and counting its repositories had to say.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Report for RatiosReport {
    fn document(&self) -> Document {
        let found = &self.calibration;
        let mut document = Document::new("Function point ratios");
        let projects = counted(whole(found.projects as f64), "project");
        document.push(Block::Lead(format!("Trained on {projects}. Use them with --ratios {}", self.file)));
        document.push(Block::Text(
            "Lines are logical lines of production code: statements and declarations, as `count` reports them. \
             Physical lines would give ratios that are too high."
                .into(),
        ));
        document.push(Block::Heading("Logical lines per function point".into()));
        document.push(Block::Table(languages(found)));
        document.push(Block::Heading("Error in function points, on projects left out of training".into()));
        document.push(accuracy(found));
        let coverage = found.range_coverage.map(|covered| percent(covered / 100.0));
        let coverage =
            coverage.map(|share| format!(" It held {share} of the counts left out.")).unwrap_or_default();
        let factor = significant(found.range_factor, 3);
        document
            .push(Block::Text(format!("The 80% range is the estimate ÷ {factor} to × {factor}.{coverage}")));
        if !found.specifications.is_empty() {
            document.push(Block::Heading("MdMRE by specification".into()));
            document.push(Block::Table(specifications(&found.specifications)));
        }
        if !found.experiments.is_empty() {
            document.push(Block::Heading("The NFFPB paper's experiments: trained / classic".into()));
            document.push(Block::Table(experiments(&found.experiments)));
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        Some(languages(&self.calibration))
    }

    fn warnings(&self) -> Vec<String> {
        let outlier = |(name, factor): &(String, f64)| {
            let (times, side) = if *factor > 1.0 { (*factor, "more") } else { (1.0 / factor, "fewer") };
            format!("{name} has {} times {side} lines than its function points suggest", rough(times))
        };
        self.notes.iter().cloned().chain(self.calibration.outliers.iter().map(outlier)).collect()
    }
}

fn languages(found: &Calibration) -> Table {
    let adjusted = found.languages.iter().any(|row| row.calibrated.is_some());
    let header =
        ["Language", "Projects", "Trained", "Classic"].into_iter().chain(adjusted.then_some("Bundled"));
    let rows = found.languages.iter().map(|row| {
        let ratios = [row.trained, row.classic].into_iter().chain(row.calibrated);
        let ratios = ratios.map(|value| Cell::number(value, |value| format!("{value:.1}")));
        [row.language.as_str().into(), (row.projects as u64).into()].into_iter().chain(ratios).collect()
    });
    Table::new(header, rows)
}

fn accuracy(found: &Calibration) -> Block {
    let mut rows = Vec::new();
    let unseen = if found.specifications.is_empty() { "Project" } else { "Owner" };
    for (left_out, comparison) in
        [(unseen, &found.unseen_owner), ("Specification", &found.unseen_specification)]
    {
        let Some(Comparison { projects, trained, calibrated, classic }) = comparison else { continue };
        for (name, scores) in
            [("trained", Some(*trained)), ("bundled", *calibrated), ("classic", Some(*classic))]
        {
            let Some(scores) = scores else { continue };
            let labels = [left_out.into(), name.into(), (*projects as u64).into()];
            let errors = [scores.median_ratio, scores.mdmre, scores.mmre, scores.mmer]
                .map(|error| Cell::number(error, ratio));
            let hits = [scores.pred25, scores.pred50].map(|hits| Cell::number(hits / 100.0, percent));
            rows.push(labels.into_iter().chain(errors).chain(hits).collect());
        }
    }
    if rows.is_empty() {
        return Block::Text("Not measured: that takes projects of at least two owners.".into());
    }
    Block::Table(Table::new(
        [
            "Left out",
            "Ratios",
            "Projects",
            "Backfired ÷ counted",
            "MdMRE",
            "MMRE",
            "MMER",
            "PRED 25",
            "PRED 50",
        ],
        rows,
    ))
}

fn specifications(all: &[Specification]) -> Table {
    let row =
        |Specification { name, function_points, unseen_owner, unseen_specification }: &Specification| {
            let cell = |comparison: &Option<Comparison>, pick: fn(&Comparison) -> f64| {
                comparison.as_ref().map(|found| Cell::number(pick(found), ratio)).unwrap_or_default()
            };
            vec![
                name.as_str().into(),
                Cell::number(*function_points, whole),
                (unseen_owner.as_ref().map_or(0, |found| found.projects) as u64).into(),
                cell(unseen_owner, |found| found.trained.mdmre),
                cell(unseen_specification, |found| found.trained.mdmre),
                cell(unseen_owner, |found| found.classic.mdmre),
                cell(unseen_specification, |found| found.trained.median_ratio),
            ]
        };
    let header =
        ["Specification", "Points", "Projects", "Owner out", "All out", "Classic", "All out ÷ count"];
    Table::new(header, all.iter().map(row))
}

fn experiments(all: &[Experiment]) -> Table {
    let row = |Experiment { number, design, trained_on, comparison }: &Experiment| {
        let both = |write: fn(Scores) -> String| {
            Cell::from(format!("{} / {}", write(comparison.trained), write(comparison.classic)))
        };
        let design = match design {
            Design::RandomHalf => "random 50%",
            Design::LargerHalf => "larger 50%",
            Design::SmallerHalf => "smaller 50%",
            Design::RandomThreeQuarters => "random 75%",
            Design::Everything => "all",
        };
        vec![
            (*number).into(),
            design.into(),
            (*trained_on as u64).into(),
            (comparison.projects as u64).into(),
            both(|scores| ratio(scores.mmre)),
            both(|scores| ratio(scores.mmer)),
            both(|scores| percent(scores.pred25 / 100.0)),
            both(|scores| percent(scores.pred50 / 100.0)),
        ]
    };
    Table::new(
        ["No.", "Trained on", "Train", "Test", "MMRE", "MMER", "PRED 25", "PRED 50"],
        all.iter().map(row),
    )
}

/// A row per project and language, which `calibrate ratios` reads back without counting again.
pub fn measurements(projects: &[Project]) -> Table {
    let text = |value: &Option<String>| Cell::from(value.clone().unwrap_or_default());
    let rows = projects.iter().flat_map(|project| {
        let Origin { repository, commit, folder, .. } = project.origin.clone().unwrap_or_default();
        // With an origin, the name is only worth a column's width if the user chose it.
        let named = project.origin.as_ref().is_none_or(|origin| origin.name() != project.name);
        project.lines.iter().map(move |(language, &lines)| {
            vec![
                text(&project.specification),
                project.function_points.map(|points| Cell::number(points, whole)).unwrap_or_default(),
                language.name().into(),
                lines.into(),
                text(&project.owner),
                repository.to_string().into(),
                text(&commit),
                folder.as_str().into(),
                text(&named.then(|| project.name.clone())),
            ]
        })
    });
    let header =
        "specification function_points language logical_lines owner repository commit folder project";
    Table::new(header.split(' '), rows)
}
