//! A portfolio: the total first, then its parts, then what it was made from.

mod appendix;
mod spreadsheet;
mod summary;
mod tables;

pub use spreadsheet::list;

use super::number::whole;
use super::{Badge, Block, Document, Figures, Report, Table};
use crate::history::Unusable;
use crate::portfolio::{Portfolio, Row, Shard};

impl Report for Portfolio {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("Portfolio of {}", projects(self.repositories.len())));
        document.blocks.extend(summary::blocks(self));
        let sections = tables::sections(self).into_iter().chain(appendix::sections(self));
        for (title, blocks) in sections.filter(|(_, blocks)| !blocks.is_empty()) {
            document.push(Block::Heading(title.into()));
            document.blocks.extend(blocks);
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        Some(spreadsheet::rows(self))
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<_> = self.repositories.iter().filter_map(fault).collect();
        if !self.total.complete {
            warnings.push("the total is incomplete".into());
        }
        if !self.leftovers.archives.is_empty() {
            warnings.push(format!("archives are not opened: {}", some_of(&self.leftovers.archives)));
        }
        warnings
    }

    fn figures(&self) -> Figures {
        super::figures::portfolio::of(self)
    }

    fn badge(&self) -> Option<Badge> {
        Some(Badge::effort(&projects(self.total.counted), self.total.effort).complete_if(self.total.complete))
    }
}

impl Report for Shard {
    fn document(&self) -> Document {
        Document::new(format!("Shard {}, with {}", self.slice, projects(self.rows().count())))
    }

    fn warnings(&self) -> Vec<String> {
        self.rows().filter_map(fault).collect()
    }
}

/// A heading, and the blocks under it. One with no blocks is not shown.
type Section = (&'static str, Vec<Block>);

fn projects(count: usize) -> String {
    super::number::counted(whole(count as f64), "project")
}

/// Why the totals lack all or some of `row`.
fn fault(row: &Row) -> Option<String> {
    Some(format!("{}: {}", row.name(), shortfall(row)?))
}

fn shortfall(row: &Row) -> Option<String> {
    let Some(estimate) = row.counted() else { return row.error().map(str::to_owned) };
    match (&estimate.problems[..], &estimate.no_history) {
        (_, Some(damage @ Unusable::Damaged(_))) => Some(damage.to_string()),
        ([], _) => None,
        ([first, others @ ..], _) => {
            let more =
                if others.is_empty() { String::new() } else { format!(", nor were {} more", others.len()) };
            Some(format!("{} was not counted ({}){more}", first.path, first.cause))
        }
    }
}

/// The first few of `names`. The JSON has them all.
fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 20;
    let shown = names[..names.len().min(SHOWN)].join(", ");
    if names.len() > SHOWN {
        format!("{shown} and {} more", whole((names.len() - SHOWN) as f64))
    } else {
        shown
    }
}
