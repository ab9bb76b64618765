//! `manual`.

use super::{Console, Status};
use crate::Result;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: &Console) -> Result<Status> {
    unimplemented!()
}
