//! `replicate`.

use super::{Console, Status};
use crate::Result;
use crate::replication::{self, Study};
use std::path::PathBuf;

/// Repeat a paper's experiment on the public datasets
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The experiment
    #[arg(value_enum, ignore_case = true)]
    study: Study,
    /// The folder that holds the datasets, under the names in docs/replication.md
    #[arg(value_name = "DIR")]
    datasets: PathBuf,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    console.emit(&replication::run(args.study, &args.datasets, console)?)?;
    Ok(Status::Done)
}
