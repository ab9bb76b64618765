//! A repeat of a paper's experiment.

use crate::model::stats::mean;
use crate::replication::{Replication, Study};
use crate::report::number::whole;
use crate::report::{Block, Cell, Document, Report, Table};

impl Report for Replication {
    fn document(&self) -> Document {
        let mut document = Document::new(match self.study {
            Study::Pop1 => "Estimating without size: POP1 against 1NN and CART",
            Study::Svr => "SVR with tabu search against other methods",
        });
        document.push(Block::Heading("Standardised accuracy, in percent".into()));
        document.push(Block::Table(accuracy(self)));
        document.push(Block::Heading("Datasets won and lost".into()));
        document.push(Block::Table(comparisons(self)));
        document.push(Block::Text(
            "A dataset is won or lost when at least four of seven error measures are, by Mann-Whitney's test at 95%.".into(),
        ));
        document
    }

    fn rows(&self) -> Option<Table> {
        Some(accuracy(self))
    }
}

fn accuracy(found: &Replication) -> Table {
    let header =
        ["Dataset", "Projects"].into_iter().chain(found.methods.iter().map(|method| method.name.as_str()));
    let columns: Vec<Vec<f64>> = found
        .methods
        .iter()
        .map(|method| method.measures.iter().map(|measures| measures.sa).collect())
        .collect();
    let rows = found.datasets.iter().zip(&found.projects).enumerate().map(|(set, (&name, &projects))| {
        let scores = columns.iter().map(|column| Cell::number(column[set], whole));
        [name.into(), (projects as u64).into()].into_iter().chain(scores).collect()
    });
    let means = columns.iter().map(|column| Cell::number(mean(column), |sa| format!("{sa:.1}")));
    let total = ["Mean".into(), Cell::default()].into_iter().chain(means).collect();
    Table { total: Some(total), ..Table::new(header, rows) }
}

fn comparisons(found: &Replication) -> Table {
    let rows = found.comparisons.iter().map(|pair| {
        let counts = [pair.won, pair.records.len() - pair.won - pair.lost, pair.lost];
        let names = [&pair.method, &pair.against].map(|name| Cell::from(name.as_str()));
        names.into_iter().chain(counts.map(|count| (count as u64).into())).collect()
    });
    Table::new(["Method", "Against", "Won", "Tied", "Lost"], rows)
}
