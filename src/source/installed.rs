//! Folders that a package manager or a build fills, which no ignore file may be there to hide.

use std::path::Path;

/// Folders known by their own name.
const NAMES: &[&str] = &[
    "node_modules",
    "bower_components",
    "jspm_packages",
    "site-packages",
    "__pycache__",
    "Pods",
    "DerivedData",
    "elm-stuff",
    "dist-newstyle",
    ".angular",
    ".build",
    ".dart_tool",
    ".gradle",
    ".next",
    ".nox",
    ".nuxt",
    ".pnpm-store",
    ".stack-work",
    ".svelte-kit",
    ".terraform",
    ".tox",
    ".venv",
    ".zig-cache",
];

/// Folders known by a file in them.
const MARKERS: &[&str] = &["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta", "CMakeCache.txt", ".rustc_info.json"];

/// Folders known by their name and a manifest beside them.
const BESIDE: &[(&str, &[&str])] = &[
    ("target", &["Cargo.toml", "pom.xml", "build.sbt", "project.clj"]),
    ("build", &["build.gradle", "build.gradle.kts", "pubspec.yaml"]),
    ("_build", &["mix.exs", "rebar.config", "dune-project"]),
    ("deps", &["mix.exs"]),
    ("vendor", &["composer.json", "Gemfile", "go.mod"]),
];

/// Up to this many files cost too little to be worth hiding from `count --by-file`.
const FEW: usize = 500;

/// Whether the folder at `path`, which holds `names`, is such a folder and too big to be worth reading.
pub fn is_bulky<'a>(path: &Path, mut names: impl Iterator<Item = &'a str>) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let beside = |manifest: &&str| path.with_file_name(manifest).exists();
    let installed = NAMES.contains(&name)
        || names.any(|name| MARKERS.contains(&name))
        || BESIDE.iter().any(|(folder, manifests)| *folder == name && manifests.iter().any(beside));
    installed && walkdir::WalkDir::new(path).into_iter().nth(FEW).is_some()
}
