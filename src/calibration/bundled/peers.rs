//! The little that an estimate needs of each bundled project, stored apart so that it need not read them whole.

use crate::calibration::inputs::BASICS;
use crate::calibration::project::groups;
use crate::calibration::{EffortUnit, Facts, Project, Question, Similar, View};
use crate::model::{Dataset, most_similar};
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

/// A line of JSON for each project.
pub const STORED: &str = include_str!("../../../calibration/effort/peers.jsonl");

/// Enough of a commit's hash to tell histories apart.
const ROOT_DIGITS: usize = 12;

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
    pub fn facts(&self) -> Facts {
        Facts {
            function_points: self.points,
            contributors: self.contributors,
            age_years: self.age,
            ..Facts::default()
        }
    }
}

/// The lines to store for `projects`.
pub fn lines(projects: &[Project]) -> serde_json::Result<String> {
    let short = |value: f64| (value * 1e3).round() / 1e3;
    let line = |(project, owner): (&Project, usize)| {
        let peer = Peer {
            name: &project.name,
            root: project.snapshot.as_ref().and_then(|at| at.root.get(..ROOT_DIGITS)).unwrap_or_default(),
            owner,
            backing: project.label("backing"),
            latest: project.is_latest(),
            days: project.effort,
            points: project.facts.points().map(short),
            contributors: project.facts.contributors,
            age: project.facts.age_years,
            basics: BASICS.each_ref().map(|input| short(input.encode(&project.facts))),
        };
        Ok(serde_json::to_string(&peer)? + "\n")
    };
    projects.iter().zip(groups(projects.iter().map(Project::owner))).map(line).collect()
}

/// Those that `question` learns from.
pub(super) fn of(question: Question) -> impl Iterator<Item = &'static Peer<'static>> {
    static ALL: Lazy<Vec<Peer>> = Lazy::new(|| {
        STORED.lines().map(|line| serde_json::from_str(line).expect("a test reads this file")).collect()
    });
    ALL.iter().filter(move |peer| question.learns_from(peer.age, peer.backing))
}

/// The `count` most like `facts`, of different owners, and none with the first commit `root`.
pub(super) fn similar(view: View, facts: &Facts, root: Option<&str>, count: usize) -> Vec<Similar> {
    let root = root.and_then(|hash| hash.get(..ROOT_DIGITS));
    let peers: Vec<_> = of(view.question).filter(|peer| Some(peer.root) != root).collect();
    let known: Vec<_> = (0..BASICS.len()).filter(|&at| view.knows(&BASICS[at])).collect();
    let data = Dataset {
        features: known.iter().map(|&at| BASICS[at].feature()).collect(),
        rows: peers.iter().map(|peer| known.iter().map(|&at| peer.basics[at]).collect()).collect(),
        effort: peers.iter().map(|peer| peer.days).collect(),
        groups: peers.iter().map(|peer| peer.owner).collect(),
    };
    let row: Vec<_> = known.iter().map(|&at| BASICS[at].encode(facts)).collect();
    let nearest = most_similar(&data, &row, count).into_iter().map(|neighbour| peers[neighbour.row]);
    nearest.map(|peer| Similar::of(peer.name, &peer.facts(), peer.days, EffortUnit::PersonDays)).collect()
}
