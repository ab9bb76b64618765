//! The report on a change. Its lists are bounded, so that any change fits a screen and GitHub's limits.

pub mod code_quality;
pub mod comment;
mod facts;
mod names;
pub mod outputs;
pub mod places;
mod tables;

use super::{Block, Document, Report, Table};
use crate::change::Change;
use facts::{facts, headline};
use names::{FEW, MANY, bounded, departures, free, name, short};

pub use facts::failure;

/// What every report of hours says of them.
const CAUTION: &str =
    "This sizes the change, by what changes like it have taken. It does not time its author.";
/// The headings that the report and the comment share.
const WHERE: &str = "Where to look";
const DEPARTED: &str = "No longer production code, and charged as such this once";
const FREE: &str = "Costs nothing";

impl Report for Change {
    fn document(&self) -> Document {
        let head = self.head.as_deref().map_or("the work tree", short);
        let mut document =
            Document::new(format!("{}: from {} to {head}", name(&self.name), short(&self.base)));
        document.push(Block::Lead(headline(self)));
        document.push(Block::Facts(facts(self)));
        let mut section = |title: &str, block: Block| {
            if !matches!(&block, Block::List(items) if items.is_empty())
                && !matches!(&block, Block::Table(table) if table.rows.is_empty())
            {
                document.blocks.extend([Block::Heading(title.into()), block]);
            }
        };
        let places = places::heaviest(self).take(places::SHOWN);
        section(
            WHERE,
            Block::List(
                places
                    .map(|place| format!("{} {}", places::location(place), places::detail(place)))
                    .collect(),
            ),
        );
        section(DEPARTED, Block::List(departures(self, MANY)));
        // With one row, it would repeat the facts above.
        if self.languages.len() > 1 {
            section("Logical lines by language", Block::Table(tables::languages(self)));
        }
        section("Logical lines by file", Block::Table(tables::files(self)));
        section(FREE, Block::List(free(self, if self.lists_every_file { usize::MAX } else { FEW })));
        if self.shows_hours && self.effort.hours.estimate > 0.0 {
            document.push(Block::Text(CAUTION.into()));
        }
        document
    }

    fn rows(&self) -> Option<Table> {
        Some(tables::rows(self))
    }

    fn warnings(&self) -> Vec<String> {
        let problems = self
            .problems
            .iter()
            .map(|problem| format!("{} is left out: {}", name(&problem.path), problem.cause));
        let caveat = self.level_caveat.iter().map(super::estimate::caveat);
        self.warnings.iter().cloned().chain(caveat).chain(bounded(problems.collect(), MANY)).collect()
    }
}
