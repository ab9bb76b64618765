//! The experiments of the POP1 and SVR papers, on the public datasets.

mod datasets;

use crate::Result;
use crate::evaluate::{Measures, Plan, Record, out_of_fold_with};
use crate::model::{Dataset, Design, Learner, Limits, Model, Search, Svr, Tree};
use crate::progress::{Progress, Silent};
use serde::Serialize;
use std::path::Path;

/// The POP1 paper does not give its tree's limits. This is an unpruned tree of the usual coarseness.
const PAPERS_TREE: Limits = Limits { split: 10, leaf: 1 };
/// The POP1 paper counts a dataset as lost when this many of the seven measures are.
const MAJORITY: usize = 4;

/// An experiment.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[derive(clap::ValueEnum)]
pub enum Study {
    /// 1NN and CART without size against themselves with it, then POP1 without size against both
    Pop1,
    /// SVR with tabu search against random search, stepwise regression and case-based reasoning
    Svr,
}

/// What an experiment found.
#[derive(Debug, Clone, Serialize)]
pub struct Replication {
    /// Which experiment.
    pub study: Study,
    /// The datasets' names, in the order of every list of results.
    pub datasets: Vec<&'static str>,
    /// How many projects each has.
    pub projects: Vec<usize>,
    /// Each method's errors.
    pub methods: Vec<MethodResults>,
    /// The comparisons that the paper makes, and those with the median.
    pub comparisons: Vec<Comparison>,
}

/// One method on every dataset.
#[derive(Debug, Clone, Serialize)]
pub struct MethodResults {
    /// What it is called.
    pub name: String,
    /// Its errors on each dataset.
    pub measures: Vec<Measures>,
}

/// One method against another on every dataset.
#[derive(Debug, Clone, Serialize)]
pub struct Comparison {
    /// The method whose record this is.
    pub method: String,
    /// Its opponent.
    pub against: String,
    /// The record on each dataset, over seven measures.
    pub records: Vec<Record>,
    /// The datasets on which it won most of the measures.
    pub won: usize,
    /// The datasets on which it lost most of them.
    pub lost: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Method {
    Learner(Learner),
    /// CART as the paper describes it: leaves hold the mean of effort itself.
    PapersCart,
    Svr(Search),
    Cbr(Design),
}

/// A method, and whether it sees the sizes.
type Entrant = (Method, bool);

/// Runs `study` on the datasets in `folder`.
pub fn run(study: Study, folder: &Path, progress: &dyn Progress) -> Result<Replication> {
    let sources = if study == Study::Pop1 { datasets::POP1 } else { datasets::SVR };
    let sets = sources.iter().map(|source| source.load(folder)).collect::<Result<Vec<_>>>()?.concat();
    let (entrants, pairs) = study.design();
    progress.start("Cross-validating", (entrants.len() * sets.len()) as u64);
    let of_entrant = |&entrant| {
        sets.iter().map(|(_, data)| predict(entrant, data)).inspect(|_| progress.advance(1)).collect()
    };
    let predicted: Vec<Vec<_>> = entrants.iter().map(of_entrant).collect();
    let results = |(&entrant, predicted): (&Entrant, &Vec<Vec<f64>>)| MethodResults {
        name: name(entrant),
        measures: sets
            .iter()
            .zip(predicted)
            .map(|((_, data), predicted)| Measures::of(&data.effort, predicted))
            .collect(),
    };
    let compare = |(ours, theirs): (usize, usize)| {
        let record = |set: usize| {
            Record::against(&sets[set].1.effort, &predicted[ours][set], [&predicted[theirs][set]])
        };
        let records: Vec<_> = (0..sets.len()).map(record).collect();
        Comparison {
            method: name(entrants[ours]),
            against: name(entrants[theirs]),
            won: records.iter().filter(|record| record.wins >= MAJORITY).count(),
            lost: records.iter().filter(|record| record.losses >= MAJORITY).count(),
            records,
        }
    };
    Ok(Replication {
        study,
        datasets: sets.iter().map(|(name, _)| *name).collect(),
        projects: sets.iter().map(|(_, data)| data.len()).collect(),
        methods: entrants.iter().zip(&predicted).map(results).collect(),
        comparisons: pairs.into_iter().map(compare).collect(),
    })
}

impl Study {
    /// The entrants, and the indices of the pairs to compare.
    fn design(self) -> (Vec<Entrant>, Vec<(usize, usize)>) {
        let [nearest, pop1, stepwise, median] =
            [Learner::Nearest, Learner::Pop1, Learner::Stepwise, Learner::Median].map(Method::Learner);
        match self {
            Self::Pop1 => {
                let cart = Method::PapersCart;
                let entrants = vec![
                    (nearest, true),
                    (nearest, false),
                    (cart, true),
                    (cart, false),
                    (pop1, false),
                    (median, true),
                ];
                (entrants, vec![(1, 0), (3, 2), (4, 0), (4, 2), (4, 5), (5, 0), (5, 2)])
            }
            Self::Svr => {
                let first = [Method::Svr(Search::Tabu), Method::Svr(Search::Random), stepwise];
                let methods = first.into_iter().chain(Design::all().map(Method::Cbr)).chain([median]);
                let entrants: Vec<_> = methods.map(|method| (method, true)).collect();
                let pairs = (1..entrants.len()).map(|rival| (0, rival)).collect();
                (entrants, pairs)
            }
        }
    }
}

fn name((method, has_size): Entrant) -> String {
    let name = match method {
        Method::Learner(learner) => learner.name().to_owned(),
        Method::PapersCart => "cart".to_owned(),
        Method::Svr(Search::Tabu) => "svr-tabu".to_owned(),
        Method::Svr(Search::Random) => "svr-random".to_owned(),
        Method::Cbr(design) => {
            format!("cbr{}{}", design.analogies, if design.select_features { "-fs" } else { "" })
        }
    };
    if has_size { name } else { name + "-no-size" }
}

fn predict((method, has_size): Entrant, data: &Dataset) -> Vec<f64> {
    let data = &if has_size { data.clone() } else { data.without_sizes() };
    out_of_fold_with(data, &Plan::default().folds(data).0, &Silent, |train| {
        let model = match method {
            Method::Learner(learner) => learner.fit(train),
            Method::PapersCart => Model::Cart(Tree::grown(train, &train.effort, PAPERS_TREE, Some(0.0))),
            Method::Svr(search) => Model::Svr(Svr::tuned(train, search)),
            Method::Cbr(design) => Model::Analogies(design.fit(train)),
        };
        move |row| {
            if let Model::Cart(of_effort) = &model { of_effort.predict(row) } else { model.predict(row) }
        }
    })
}
