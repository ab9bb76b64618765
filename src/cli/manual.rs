//! `manual`: the man page and shell completions.

use super::{Cli, Console, Status};
use crate::{Error, Result, files};
use clap::CommandFactory;
use std::path::Path;

/// Print the man page, or completions for a shell
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print completions of `cargo-see-estimate` for this shell instead
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let mut command = Cli::command();
    let mut page = Vec::new();
    match args.completions {
        Some(shell) => clap_complete::generate(shell, &mut command, "cargo-see-estimate", &mut page),
        None => {
            clap_mangen::Man::new(command).render(&mut page).map_err(Error::io(Path::new("the man page")))?
        }
    }
    console.write(&files::decode(&page))?;
    Ok(Status::Done)
}
