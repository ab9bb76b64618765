//! `manual`: the man page and shell completions.

use super::{Cli, Console, Status, Syntax};
use crate::{Error, Result, files};
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use std::io::Write;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  cargo see-estimate manual -o ~/.local/share/man/man1/cargo-see-estimate.1
  cargo see-estimate manual --completions zsh -o ~/.zfunc/_cargo-see-estimate";

/// Print the man page, or completions for a shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print completions of `cargo-see-estimate` for this shell instead
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    let mut command = Cli::command();
    let mut text = Vec::new();
    match args.completions {
        Some(shell) => clap_complete::generate(shell, &mut command, "cargo-see-estimate", &mut text),
        None => page(command, &mut text).map_err(Error::io(Path::new("the man page")))?,
    }
    console.write(&files::decode(&text), args.completions.map_or(Syntax::ManPage, |_| Syntax::Script))?;
    Ok(Status::Done)
}

/// One page for every command, since `cargo install` puts no pages where they could refer to each other.
fn page(command: Command, out: &mut Vec<u8>) -> std::io::Result<()> {
    let man = Man::new(command.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    usage(&command, out)?;
    subcommands(&command, command.get_bin_name().unwrap_or_default(), out)?;
    man.render_version_section(out)
}

fn subcommands(parent: &Command, words: &str, out: &mut Vec<u8>) -> std::io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let words = format!("{words} {}", command.get_name());
        if command.has_subcommands() {
            subcommands(command, &words, out)?;
            continue;
        }
        let mut sections = Vec::new();
        usage(&command.clone().bin_name(&words), &mut sections)?;
        writeln!(out, ".SH \"{}\"", words.to_uppercase())?;
        write!(out, "{}", files::decode(&sections).replace("\n.SH ", "\n.SS "))?;
    }
    Ok(())
}

fn usage(command: &Command, out: &mut Vec<u8>) -> std::io::Result<()> {
    let man = Man::new(command.clone());
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;
    let Some(examples) = command.get_after_help() else { return Ok(()) };
    let examples = examples.to_string().replacen("Examples:\n", "", 1);
    let mut section = clap_mangen::roff::Roff::new();
    section.control("SH", ["EXAMPLES"]).control("nf", []).text([clap_mangen::roff::roman(examples)]);
    section.control("fi", []).to_writer(out)
}
