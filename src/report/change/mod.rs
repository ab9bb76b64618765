//! The report on a change. Its lists are so that any change fits a screen and GitHub's limits.

mod facts;
pub mod github;
mod names;
pub mod places;
mod tables;

use super::{Block, Document, Report, Table};
use crate::change::Change;
use facts::{facts, headline};
use names::{FEW, MANY, departures, free, name, short};

/// What every report of hours says of them.
const CAUTION: &str =
    "This sizes the change, by what changes like it have taken. It does not time its author.";
/// The headings that the report and the comment share.
const WHERE: &str = "Where to look";
const DEPARTED: &str = "No longer production code, and charged as such this once";
const FREE: &str = "Costs nothing";

/// A change, and whether people are shown its hours. Its JSON always has them.
#[derive(Debug, Clone, Copy, serde::Serialize)]
#[serde(transparent)]
pub struct ChangeReport<'a> {
    /// What was measured.
    pub change: &'a Change,
    /// Whether to give hours.
    #[serde(skip)]
    pub shows_hours: bool,
}

impl std::ops::Deref for ChangeReport<'_> {
    type Target = Change;

    fn deref(&self) -> &Change {
        self.change
    }
}

impl ChangeReport<'_> {
    /// Why the change fails its gates, if it does.
    pub fn failure(&self) -> Option<String> {
        self.fails().then(|| format!("the change is too large: {}", facts::excesses(self)))
    }

    /// With `every_file`, not only the largest files are listed.
    fn listing(&self, every_file: bool) -> Document {
        let head = self.head.as_deref().map_or("the work tree", short);
        let mut document =
            Document::new(format!("{}: from {} to {head}", name(&self.name), short(&self.base)));
        document.push(Block::Lead(headline(self)));
        document.push(Block::Facts(facts(self)));
        let places = places::heaviest(self).take(places::SHOWN);
        document.section(
            WHERE,
            Block::List(
                places
                    .map(|place| format!("{} {}", places::location(place), places::detail(place)))
                    .collect(),
            ),
        );
        document.section(DEPARTED, Block::List(departures(self, MANY)));
        // With one row, it would repeat the facts above.
        if self.languages.len() > 1 {
            document.section("Logical lines by language", Block::Table(tables::languages(self)));
        }
        document.section("Logical lines by file", Block::Table(tables::files(self, every_file)));
        document.section(FREE, Block::List(free(self, if every_file { usize::MAX } else { FEW })));
        if self.shows_hours && self.effort.hours.estimate > 0.0 {
            document.push(Block::Text(CAUTION.into()));
        }
        document
    }
}

impl Report for ChangeReport<'_> {
    fn document(&self) -> Document {
        self.listing(false)
    }

    fn detailed(&self) -> Document {
        self.listing(true)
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
        self.warnings.iter().cloned().chain(caveat).chain(crate::listing::first(problems, MANY)).collect()
    }
}
