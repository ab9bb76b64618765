//! The parts of a source: its directories, or the members of its Cargo workspace.

use crate::source::{Source, path};
use crate::{Error, Result, files};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use toml::{Table, Value};

const MANIFEST: &str = "Cargo.toml";
const DEPENDENCY_TABLES: [&str; 5] =
    ["dependencies", "dev-dependencies", "dev_dependencies", "build-dependencies", "build_dependencies"];

/// What a part is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum By {
    /// The members of a Cargo workspace
    #[cfg_attr(feature = "cli", value(aliases = ["members", "crate", "package"]))]
    Member,
    /// Directories, down to --depth
    #[cfg_attr(feature = "cli", value(aliases = ["dir", "folder"]))]
    Directory,
}

/// How files are dealt into parts.
#[derive(Debug, Clone)]
pub enum Division {
    /// By the package that holds them.
    Members(Members),
    /// By their first so many folders.
    Directories(usize),
}

impl Division {
    /// The parts of `source`. Directories go down to `depth`, or else one level.
    pub fn new(by: By, depth: Option<NonZeroUsize>, source: &Source) -> Result<Self> {
        Ok(match by {
            By::Member => Self::Members(Members::read(source)?),
            By::Directory => Self::Directories(depth.map_or(1, NonZeroUsize::get)),
        })
    }

    /// What a part is.
    pub fn by(&self) -> By {
        if self.members().is_some() { By::Member } else { By::Directory }
    }

    /// The folders that are parts even if they hold no code.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &str> {
        let packages = self.members().into_iter().flat_map(|members| &members.packages);
        packages.filter(|(_, name)| name.is_some()).map(|(folder, _)| folder.as_str())
    }

    /// The folder of the part that holds `file`. A member's is that of the nearest manifest above it.
    pub(crate) fn folder_of<'a>(&self, file: &'a str) -> Option<&'a str> {
        match self {
            Self::Members(members) => path::ancestors(file)
                .find(|folder| members.packages.contains_key(*folder))
                .filter(|folder| members.packages[*folder].is_some()),
            Self::Directories(depth) => path::ancestors(file).rev().take(depth.saturating_add(1)).last(),
        }
    }

    pub(crate) fn name(&self, folder: Option<&str>) -> String {
        match (self.members(), folder) {
            (Some(members), _) => {
                folder.and_then(|folder| members.packages.get(folder)?.as_deref()).unwrap_or("(no member)")
            }
            (None, None | Some("")) => "(top level)",
            (None, Some(folder)) => folder,
        }
        .to_owned()
    }

    fn members(&self) -> Option<&Members> {
        if let Self::Members(members) = self { Some(members) } else { None }
    }
}

/// Members were asked of a source that is no Cargo package or workspace.
#[derive(Debug, thiserror::Error)]
#[error("{0} has no {MANIFEST} at its top: give the folder of the workspace, or divide it another way")]
pub struct NoWorkspace(String);

impl crate::error::Cause for NoWorkspace {
    fn option(&self) -> Option<&'static str> {
        Some("by directory")
    }
}

/// Which package each file belongs to, from manifests alone: Cargo needs a checkout, and may run the project's tools.
#[derive(Debug, Clone)]
pub struct Members {
    /// Each folder that has a manifest, with its package's name if that is a member.
    packages: BTreeMap<String, Option<String>>,
}

impl Members {
    /// The root package, those that `workspace.members` lists, and their path dependencies, as Cargo has it.
    pub fn read(source: &Source) -> Result<Self> {
        let root = manifest(source, "")?.ok_or_else(|| NoWorkspace(source.name().to_owned()))?;
        let listing = source.list(&|_| false)?;
        let manifests =
            listing.files.iter().map(|file| path::split(&file.path)).filter(|(_, name)| *name == MANIFEST);
        let mut packages: BTreeMap<_, _> =
            manifests.map(|(folder, _)| folder).chain([""]).map(|folder| (folder.to_owned(), None)).collect();
        let workspace = root.get("workspace").map(Workspace::of).transpose()?;
        let listed = |folder: &&String| {
            folder.is_empty() || workspace.as_ref().is_some_and(|workspace| workspace.globs.is_match(folder))
        };
        let mut pending: Vec<_> = packages.keys().filter(listed).cloned().collect();
        while let Some(folder) = pending.pop() {
            let excluded = workspace.as_ref().is_some_and(|workspace| workspace.excludes(&folder));
            let Some(slot @ None) = packages.get_mut(&folder).filter(|_| !excluded) else { continue };
            let Some(manifest) = manifest(source, &folder)? else { continue };
            *slot =
                manifest.get("package").and_then(|package| package.get("name")?.as_str()).map(str::to_owned);
            if let (Some(workspace), Some(_)) = (&workspace, slot) {
                pending.extend(workspace.path_dependencies(&folder, &manifest));
            }
        }
        Ok(Self { packages })
    }
}

/// The `[workspace]` table.
struct Workspace<'a> {
    members: Vec<String>,
    globs: globset::GlobSet,
    exclude: Vec<String>,
    dependencies: Option<&'a Value>,
}

impl<'a> Workspace<'a> {
    fn of(table: &'a Value) -> Result<Self> {
        let folders = |key| -> Vec<_> {
            let written = table.get(key).and_then(Value::as_array).into_iter().flatten();
            written.filter_map(|folder| path::resolve("", folder.as_str()?)).collect()
        };
        let members = folders("members");
        let glob = |pattern: &String| globset::GlobBuilder::new(pattern).literal_separator(true).build();
        let globs = members.iter().map(glob).collect::<Result<Vec<_>, _>>().and_then(globset::GlobSet::new);
        let globs = globs.map_err(|cause| Error::file(Path::new(MANIFEST), cause))?;
        Ok(Self { members, globs, exclude: folders("exclude"), dependencies: table.get("dependencies") })
    }

    /// A member that is spelled out wins over an exclusion, and one that a glob finds does not.
    fn excludes(&self, folder: &str) -> bool {
        let under = |parents: &[String]| parents.iter().any(|parent| path::below(folder, parent).is_some());
        !folder.is_empty() && under(&self.exclude) && !under(&self.members)
    }

    fn path_dependencies(&self, folder: &str, manifest: &Table) -> Vec<String> {
        let targets = manifest.get("target").and_then(Value::as_table).into_iter().flat_map(Table::values);
        let sections = targets.filter_map(Value::as_table).chain([manifest]);
        let tables = sections.flat_map(|section| DEPENDENCY_TABLES.map(|name| section.get(name)?.as_table()));
        let located = |(name, dependency): (&String, &Value)| match dependency.get("workspace") {
            Some(_) => path::resolve("", self.dependencies?.get(name)?.get("path")?.as_str()?),
            None => path::resolve(folder, dependency.get("path")?.as_str()?),
        };
        tables.flatten().flatten().filter_map(located).collect()
    }
}

fn manifest(source: &Source, folder: &str) -> Result<Option<Table>> {
    let file = path::join(folder, MANIFEST);
    let parse = |bytes: Vec<u8>| {
        let parsed = files::decode(&bytes).parse::<Table>();
        parsed.map_err(|cause| Error::file(Path::new(&file), cause.to_string().trim_end()))
    };
    source.read(&file)?.map(parse).transpose()
}
