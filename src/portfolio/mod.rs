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
pub mod hosted;
mod inventory;
mod list;
mod project;
mod result;
mod scanner;
mod shard;
mod signature;
mod stamp;
mod stated;
pub mod study;
mod totals;
mod workers;

pub use inventory::{Entry, Inventory, MAX_PROJECTS};
pub use result::*;
pub use scanner::Scanner;
pub use shard::{Shard, Slice, merge};
