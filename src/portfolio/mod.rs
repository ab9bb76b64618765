//! Many projects at once: finding them, estimating each, and adding them up.
//!
//! An [`Inventory`] names the projects. A [`Scanner`] estimates them all into a [`Portfolio`], or some of them
//! into a [`Shard`], and [`merge`] joins shards.
//!
//! ```no_run
//! use see_estimate::portfolio::{Inventory, Scanner};
//! use see_estimate::progress::Silent;
//!
//! let mut inventory = Inventory::default();
//! inventory.discover("code".as_ref(), &[])?;
//! let portfolio = Scanner::default().scan(inventory, &Silent)?;
//! println!("{} projects", portfolio.total.counted);
//! # Ok::<(), see_estimate::Error>(())
//! ```

mod discover;
mod duplicates;
#[cfg(feature = "cli")]
mod hosted;
mod inventory;
mod list;
mod result;
mod scanner;
mod shard;
mod signature;
mod stamp;
mod stated;
#[cfg(test)]
mod study;
mod totals;
mod workers;

pub use crate::remote::{Address, Fetcher, Location, RemoteError};
#[cfg(feature = "cli")]
pub(crate) use hosted::Hosted;
pub use inventory::{Inventory, Listed, MAX_PROJECTS};
pub use result::*;
pub use scanner::Scanner;
pub use shard::{Shard, Slice, merge};

/// Why there is no portfolio, or why one of its projects has no estimate.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PortfolioError {
    #[error("{0}: this is not a folder, and may be a list of repositories")]
    NotSearchable(std::path::PathBuf),
    #[error("there are more than the limit of {MAX_PROJECTS} projects in one portfolio")]
    TooMany,
    #[error(
        "found no repository, and no folder with code{}",
        if *.archives > 0 { format!("; unpack the archives first ({archives} found)") } else { String::new() }
    )]
    NoProjects { archives: usize },
    #[error("write it as I/N, with I from 1 to N, and N at most {MAX_PROJECTS}")]
    Slice,
    #[error("there are no shards to merge")]
    NoShards,
    #[error("shards {0} and {1} are mismatched: they come from different {2}")]
    MismatchedShards(Slice, Slice, &'static str),
    #[error("shard {0} does not hold the rows that it should")]
    DamagedShard(Slice),
    #[error("shard {0} is repeated")]
    RepeatedShard(Slice),
    #[error("these shards are missing: {}", crate::listing::some_of(.0))]
    MissingShards(Vec<Slice>),
    #[error("its subfolder leads outside the repository")]
    SubfolderOutside,
    #[error("it is a file, not a folder; archives are not opened")]
    NotAFolder,
    #[error("it is empty: it has no commits at HEAD")]
    NoCommits,
    #[error("it is empty: it has no files")]
    NoFiles,
    #[error("{0}")]
    Unreadable(String),
    #[error("the repository is corrupt: its HEAD, objects or refs are missing")]
    Corrupt,
    #[error("reading it timed out after {0} s")]
    TimedOut(u64),
    #[error("reading it crashed")]
    Crashed,
    #[error("cannot start a thread: {0}")]
    NoThread(Box<dyn std::error::Error + Send + Sync>),
}

impl crate::error::Cause for PortfolioError {
    fn option(&self) -> Option<&'static str> {
        matches!(self, Self::NotSearchable(_)).then_some("list")
    }
}
