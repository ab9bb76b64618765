//! Estimates the size of a code base and the effort behind it.
//!
//! Open a [`source::Source`], give it to a use case, and [`report::render`] the result or read its fields. Each
//! module starts with an example.
//!
//! | To | Use |
//! |---|---|
//! | Estimate a project, built or planned | [`estimate`] |
//! | Count its lines | [`count`] |
//! | Get its size, team and history, with no estimate | [`measure`] |
//! | Size a change | [`change`] |
//! | Add up many projects | [`portfolio`] |
//! | Follow one over time | [`trend`] |
//!
//! Every failure is an [`Error`], and [`Error::cause`] gives the typed error of the stage that refused. The default
//! `cli` feature adds the command line and an HTTP client: turn it off to use the library alone.

// Some private code serves only the command line. The default build finds what is really unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod backfire;
mod backtest;
pub mod cache;
mod calibration;
pub mod change;
#[cfg(feature = "cli")]
pub mod cli;
mod cocomo;
pub mod count;
mod error;
pub mod estimate;
mod evaluate;
mod files;
pub mod functions;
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

pub use error::{Cause, Error, Result};
#[cfg(fuzzing)]
pub use tests::targets::{ALL as FUZZ_TARGETS, Target as FuzzTarget};
