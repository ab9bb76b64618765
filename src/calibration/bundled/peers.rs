//! The little that an estimate needs of each bundled project, stored apart so that it need not read them whole.

use crate::calibration::inputs::{BASICS, months, points};
use crate::calibration::view::Size;
use crate::calibration::{EffortUnit, InputValue, Prediction, Question, Similar, View};
use crate::measure::{Project, Team};
use crate::model::stats::extent;
use crate::model::{Dataset, most_similar};
use once_cell::sync::{Lazy, OnceCell};
use serde::{Deserialize, Serialize};

/// A line of JSON for each project.
pub const STORED: &str = include_str!("../../../calibration/effort/peers.jsonl");

/// Enough of a commit's hash to tell histories apart.
const ROOT_DIGITS: usize = 12;
/// About 5% past the last project is as well known as that project itself.
const MARGIN: f64 = 0.05;

type Quantity = (&'static str, fn(View) -> bool, fn(&Project) -> Option<f64>);

/// What a project can have more or less of than any here, and the views in which that matters.
const QUANTITIES: [Quantity; 4] = [
    ("function points", |view| view.size > Size::Unknown, points),
    ("contributors", |view| view.contributors, |project| project.team.contributors.value),
    ("months of age", |view| view.age, months),
    (
        "function points per contributor and month",
        |view| view.size > Size::Unknown && view.contributors && view.age,
        |project| Some(points(project)? / (project.team.contributors.value? * months(project)?)),
    ),
];

/// One project.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Peer<'a> {
    name: &'a str,
    /// The start of its first commit's hash.
    root: &'a str,
    owner: usize,
    backing: &'a str,
    pub latest: bool,
    days: f64,
    points: Option<f64>,
    contributors: Option<f64>,
    age: Option<f64>,
    /// Each of [`BASICS`], as the models see it.
    basics: [f64; BASICS.len()],
}

impl Peer<'_> {
    /// Its size in points, and its team.
    fn project(&self) -> Project {
        Project {
            function_points: self.points,
            team: Team::with([self.contributors, self.age, None]),
            ..Project::default()
        }
    }
}

/// The lines to store for `projects`.
#[cfg(test)]
pub fn lines(projects: &[crate::calibration::PastProject]) -> serde_json::Result<String> {
    use crate::calibration::past::{PastProject, groups};
    let short = |value: f64| (value * 1e3).round() / 1e3;
    let line = |(project, owner): (&PastProject, usize)| {
        let peer = Peer {
            name: &project.name,
            root: project.snapshot.as_ref().and_then(|at| at.root.get(..ROOT_DIGITS)).unwrap_or_default(),
            owner,
            backing: project.label("backing"),
            latest: project.is_latest(),
            days: project.effort,
            points: points(&project.facts).map(short),
            contributors: project.facts.team.contributors.value,
            age: project.facts.team.age_years.value,
            basics: BASICS.each_ref().map(|input| short(input.encode(&project.facts))),
        };
        Ok(serde_json::to_string(&peer)? + "\n")
    };
    projects.iter().zip(groups(projects.iter().map(PastProject::owner))).map(line).collect()
}

/// Those that `question` learns from.
pub(super) fn answering(question: Question) -> impl Iterator<Item = &'static Peer<'static>> {
    static ALL: Lazy<Vec<Peer>> = Lazy::new(|| {
        STORED.lines().map(|line| serde_json::from_str(line).expect("a test reads this file")).collect()
    });
    ALL.iter().filter(move |peer| question.learns_from(peer.age, peer.backing))
}

/// Widens `prediction` for each input of `view` in which `project` lies outside all that the view learns from.
pub(super) fn extrapolate(view: View, project: &Project, prediction: &mut Prediction) {
    static EXTENTS: [OnceCell<[(f64, f64); 4]>; 3] = [const { OnceCell::new() }; 3];
    let extents = EXTENTS[view.question as usize].get_or_init(|| {
        let projects = answering(view.question).map(Peer::project);
        let values: Vec<_> = projects.map(|peer| QUANTITIES.map(|(.., value)| value(&peer))).collect();
        std::array::from_fn(|at| extent(&values.iter().filter_map(|row| row[at]).collect::<Vec<_>>()))
    });
    for ((name, is_used, value), &(least, most)) in QUANTITIES.into_iter().zip(extents) {
        if let Some(value) = value(project).filter(|_| is_used(view)) {
            prediction.extrapolate(
                InputValue { input: name.into(), value },
                value.clamp(least, most),
                MARGIN,
            );
        }
    }
}

/// The `count` most like `project`, of different owners, and none that shares its first commit.
pub(super) fn similar(view: View, project: &Project, count: usize) -> Vec<Similar> {
    let root = project.recorded().and_then(|history| history.root.get(..ROOT_DIGITS));
    let peers: Vec<_> = answering(view.question).filter(|peer| Some(peer.root) != root).collect();
    let known: Vec<_> = (0..BASICS.len()).filter(|&at| view.knows(&BASICS[at])).collect();
    let data = Dataset {
        features: known.iter().map(|&at| BASICS[at].feature()).collect(),
        rows: peers.iter().map(|peer| known.iter().map(|&at| peer.basics[at]).collect()).collect(),
        effort: peers.iter().map(|peer| peer.days).collect(),
        groups: peers.iter().map(|peer| peer.owner).collect(),
    };
    let row: Vec<_> = known.iter().map(|&at| BASICS[at].encode(project)).collect();
    let nearest = most_similar(&data, &row, count).into_iter().map(|neighbour| peers[neighbour.row]);
    nearest.map(|peer| Similar::new(peer.name, &peer.project(), peer.days, EffortUnit::PersonDays)).collect()
}
