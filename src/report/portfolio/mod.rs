//! A portfolio: the total first, then its parts, then what it was made from.

mod appendix;
mod spreadsheet;
mod summary;
mod tables;

pub use spreadsheet::list;

use super::listing::{first_few, some_of};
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
        let mut warnings = faults(&self.repositories);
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
        faults(self.rows())
    }
}

/// A heading, and the blocks under it. One with no blocks is not shown.
type Section = (&'static str, Vec<Block>);

fn projects(count: usize) -> String {
    super::number::counted(whole(count as f64), "project")
}

fn faults<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<String> {
    first_few(rows.into_iter().filter_map(fault), "projects were not read in full (the report names them)")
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
        ([only], _) => Some(format!("{} was not counted ({})", only.path, only.cause)),
        (all @ [first, ..], _) => Some(format!(
            "{} files were not counted, such as {} ({})",
            whole(all.len() as f64),
            first.path,
            first.cause
        )),
    }
}
