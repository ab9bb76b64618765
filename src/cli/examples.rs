//! Checks that every command that the help and the manual show is one that we accept.

use super::{Cli, parse};
use clap::CommandFactory;
use std::path::Path;

/// The commands in `text`, each up to the end of its code span, or a remark, a pipe or a redirection.
fn commands(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\\\n", " ");
    let lines = text
        .lines()
        .filter_map(|line| line.trim_start_matches([' ', '$']).strip_prefix("cargo see-estimate"));
    let words = |line: &str| {
        let command =
            [" #", " |", " >", " &&"].iter().fold(line, |line, end| line.split(end).next().unwrap());
        // A quoted value becomes one word.
        let unquoted: Vec<_> = command.split(['\'', '"']).collect();
        let joined = unquoted.iter().enumerate().map(|(at, part)| part.replace(' ', [" ", "_"][at % 2]));
        joined.collect::<String>().split_whitespace().map(str::to_owned).collect()
    };
    lines.map(words).collect()
}

#[track_caller]
fn assert_accepted(words: Vec<String>) {
    let line: Vec<_> =
        ["cargo-see-estimate".to_owned()].into_iter().chain(words.clone()).map(Into::into).collect();
    if let Err(refusal) = parse(&line) {
        assert!(!refusal.use_stderr(), "{words:?}: {refusal}");
    }
}

fn check_help(command: &clap::Command) {
    if command.get_arguments().next().is_some() {
        // Two spaces set a remark apart from its example.
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines: Vec<_> = help.lines().filter_map(|line| line.trim().split("  ").next()).collect();
        let examples = commands(&lines.join("\n"));
        assert!(!examples.is_empty(), "`{}` has no example", command.get_name());
        examples.into_iter().for_each(assert_accepted);
    }
    command.get_subcommands().filter(|command| !command.is_hide_set()).for_each(check_help);
}

#[test]
fn every_command_has_examples_that_parse() {
    check_help(&Cli::command());
}

#[test]
fn the_commands_in_the_manual_parse() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain(["README.md", "calibration/README.md"].map(|page| root.join(page)));
    let found: Vec<_> = pages
        .filter(|page| page.is_file())
        .flat_map(|page| commands(&std::fs::read_to_string(page).unwrap()))
        .collect();
    assert!(found.len() > 20, "only {} commands were found", found.len());
    found.into_iter().for_each(assert_accepted);
}
