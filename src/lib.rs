//! Estimates the size of a code base and the effort behind it.

// Some private code serves only the command line. The default build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod backfire;
mod backtest;
pub mod cache;
pub mod calibration;
pub mod change;
#[cfg(feature = "cli")]
pub mod cli;
pub mod cocomo;
pub mod count;
pub mod error;
pub mod estimate;
mod evaluate;
mod files;
#[cfg(feature = "cli")]
mod github;
mod history;
mod listing;
pub mod measure;
mod model;
pub mod portfolio;
pub mod progress;
pub mod quantity;
mod remote;
#[cfg(feature = "cli")]
mod replication;
pub mod report;
pub mod settings;
pub mod source;
mod syntax;
mod table;
#[cfg(any(test, fuzzing))]
mod tests;
pub mod trend;

pub use error::{Error, Result};
#[cfg(fuzzing)]
pub use tests::targets::{ALL as FUZZ_TARGETS, Target as FuzzTarget};
