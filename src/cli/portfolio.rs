//! `portfolio`: many projects, and their total.

use super::{Console, Status, import, options};
use crate::Result;
use crate::portfolio::{self, Hosted, Inventory, Scanner, Shard, Slice};
use crate::remote::rest::Client;
use crate::report::{self, Format};
use crate::settings::Settings;
use crate::table::Overrides;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Examples:
  cargo see-estimate portfolio ~/code
  cargo see-estimate portfolio --github acme --write-list acme.csv
  cargo see-estimate portfolio --list acme.csv --rate 90 --currency EUR -o acme.html
  cargo see-estimate portfolio --list acme.csv --shard 1/2 -o 1.json
  cargo see-estimate portfolio --merge 1.json 2.json";

/// Estimate many repositories, with one total and its range
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    projects: Projects,
    /// Write the projects to a CSV file, to edit and pass to --list, and estimate nothing
    #[arg(long, value_name = "FILE", conflicts_with = "shard", help_heading = "Projects")]
    write_list: Option<PathBuf>,
    /// Estimate only part I of N, and write it as JSON for --merge
    #[arg(long, value_name = "I/N", help_heading = "Shards")]
    shard: Option<Slice>,
    /// Join the files that --shard wrote into one report
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Shards")]
    #[arg(conflicts_with_all = ["Projects", "Scanning", "Method", "SettingsFiles", "write_list", "shard"])]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    scanning: Scanning,
    #[command(flatten)]
    method: options::Method,
    #[command(flatten)]
    settings: options::SettingsFiles,
    #[command(flatten)]
    cloning: options::Cloning,
    #[command(flatten)]
    sheet: import::SheetArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Projects")]
struct Projects {
    /// Folders to search for repositories, and for folders of code [default: .]
    #[arg(value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// A path or URL on each line, or a CSV or Excel table with a `repository` column
    #[arg(long, value_name = "FILE")]
    list: Vec<PathBuf>,
    /// A GitHub organisation or user. The token comes from GITHUB_TOKEN or GH_TOKEN
    #[arg(long, value_name = "OWNER", value_parser = owner)]
    github: Vec<String>,
    /// A GitLab group, with its subgroups. The token comes from GITLAB_TOKEN
    #[arg(long, value_name = "GROUP", value_parser = owner)]
    gitlab: Vec<String>,
    /// GitHub's API [default: GITHUB_API_URL, or https://api.github.com]
    #[arg(long, value_name = "URL", requires = "github")]
    github_api: Option<String>,
    /// GitLab's API [default: CI_API_V4_URL, or https://gitlab.com/api/v4]
    #[arg(long, value_name = "URL", requires = "gitlab")]
    gitlab_api: Option<String>,
    /// Take an organisation's or group's forks too
    #[arg(long)]
    forks: bool,
    /// Take its archived repositories too
    #[arg(long)]
    archived: bool,
    /// Clone them over ssh, and not https
    #[arg(long)]
    ssh: bool,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Scanning")]
struct Scanning {
    /// Ask what new teams would take to build today's functions
    #[arg(long)]
    rebuild: bool,
    /// Estimate from the code alone
    #[arg(long)]
    no_history: bool,
    /// Leave out paths in every project, in .gitignore syntax
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// The share of the work done with AI assistance, from 0 to 1
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    ai_assistance: Option<crate::quantity::Fraction>,
    /// Projects to estimate at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args, console: &Console) -> Result<Status> {
    if !args.merge.is_empty() {
        let shards = args.merge.iter().map(|path| Shard::read(path)).collect::<Result<_>>()?;
        return finish(&portfolio::merge(shards)?, console);
    }
    if args.shard.is_some() && !matches!(console.format(), Format::Text | Format::Json) {
        return Err(super::Usage::ShardFormat.into());
    }
    let Scanning { rebuild, no_history, exclude, ai_assistance, jobs } = args.scanning;
    let flags =
        Settings { exclude, ai_assistance, history: no_history.then_some(false), ..args.method.into() };
    let scanner = Scanner { user: args.settings.with(flags)?, rebuild, fetcher: args.cloning.into(), jobs };
    let folders = [args.projects.folders.as_slice(), &[".".into()]].concat();
    let inventory = args.projects.inventory(&(&args.sheet).into(), console.output())?;
    inventory.notes.iter().for_each(|note| console.note(note));
    if args.settings.are_implicit() && args.write_list.is_none() {
        for file in inventory.unread_settings(&folders) {
            let file = file.display();
            console.warn(&format!(
                "{file} belongs to none of the projects, and is ignored: pass `--settings {file}` to apply it to all"
            ));
        }
    }
    match (args.write_list, args.shard) {
        (Some(path), _) => write_list(inventory, &path, console),
        (None, Some(slice)) => {
            let shard = scanner.scan_slice(inventory, slice, console)?;
            console.emit_to(&shard, Format::Json, console.output())?;
            Ok(Status::complete_if(shard.is_complete()))
        }
        (None, None) => finish(&scanner.scan(inventory, console)?, console),
    }
}

fn finish(portfolio: &portfolio::Portfolio, console: &Console) -> Result<Status> {
    console.emit(portfolio)?;
    Ok(Status::complete_if(portfolio.total.complete))
}

fn write_list(inventory: Inventory, path: &Path, console: &Console) -> Result<Status> {
    let leftovers = inventory.leftovers.clone();
    let (header, rows) = inventory.into_list(path)?;
    let count = rows.len();
    console.save_table(path, &report::portfolio::list(header, rows))?;
    leftovers
        .archives
        .iter()
        .for_each(|archive| console.warn(&format!("{archive} is an archive, and is not listed")));
    console.note(&format!("wrote {} with {count} projects", path.display()));
    Ok(Status::Done)
}

impl Projects {
    fn inventory(mut self, layout: &Overrides, output: Option<&Path>) -> Result<Inventory> {
        if self.folders.len() + self.list.len() + self.github.len() + self.gitlab.len() == 0 {
            self.folders.push(".".into());
        }
        let ours: Vec<_> = self.list.iter().map(PathBuf::as_path).chain(output).collect();
        let mut inventory = Inventory::default();
        self.folders.iter().try_for_each(|folder| inventory.discover(folder, &ours))?;
        self.list.iter().try_for_each(|list| inventory.read_list(list, layout))?;
        let github = || {
            client(
                &self.github_api,
                "GITHUB_API_URL",
                "https://api.github.com",
                &["GITHUB_TOKEN", "GH_TOKEN"],
            )
        };
        let gitlab =
            || client(&self.gitlab_api, "CI_API_V4_URL", "https://gitlab.com/api/v4", &["GITLAB_TOKEN"]);
        for owner in &self.github {
            self.add(Hosted::github(&github()?, owner)?, owner, &mut inventory)?;
        }
        for group in &self.gitlab {
            self.add(Hosted::gitlab(&gitlab()?, group)?, group, &mut inventory)?;
        }
        Ok(inventory)
    }

    fn add(&self, mut hosted: Hosted, owner: &str, inventory: &mut Inventory) -> Result<()> {
        let left_out = [
            ("forks", "--forks", if self.forks { 0 } else { hosted.drop_forks() }),
            ("archived repositories", "--archived", if self.archived { 0 } else { hosted.drop_archived() }),
        ];
        for (kind, flag, count) in left_out.into_iter().filter(|(.., count)| *count > 0) {
            inventory.notes.push(format!("{owner}: {kind} left out: {count} ({flag} takes them)"));
        }
        hosted.projects(self.ssh).try_for_each(|project| inventory.push(project))
    }
}

/// The API that a flag or else a variable names, with the first of the `tokens` that is set.
fn client(flag: &Option<String>, address: &str, usual: &str, tokens: &[&str]) -> Result<Client> {
    let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let token = tokens.iter().copied().find_map(variable);
    Client::new(flag.clone().or_else(|| variable(address)).as_deref().unwrap_or(usual), token.as_deref())
}

/// People paste an owner's URL here, with its token.
fn owner(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(portfolio::Address::from(text).to_string())
}
