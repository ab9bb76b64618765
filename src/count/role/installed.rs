//! The folders into which a manifest or lock file says that a tool put packages.

use super::conventions::{has, libraries};
use super::directory::Directory;
use crate::source::path;
use serde_json::Value;

/// A folder with this many of the packages that others depend on is one that pip installed into.
const PIP_PACKAGES: usize = 3;

/// The endings of the paths of the folders that the files in `directory` declare. Each begins with `/`.
pub fn declared(directory: &Directory) -> Vec<String> {
    let json = |name: &str| directory.text(name).and_then(|text| serde_json::from_str::<Value>(&text).ok());
    let place = |way: &Value| path::resolve(&directory.path, way.as_str()?);
    let mut found = Vec::new();
    for lock in ["skills-lock.json", ".skill-lock.json"].into_iter().filter_map(json) {
        let skills = lock["skills"].as_object().into_iter().flatten();
        let fetched = skills.filter(|(_, skill)| skill["sourceType"] != "local");
        found.extend(fetched.map(|(name, _)| path::join("skills", name)));
    }
    if let Some(composer) = json("composer.json")
        && let Some(home) = place(&composer["config"]["vendor-dir"])
    {
        let packages = composer["require"].as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        let packages = packages.filter(|name| name.contains('/')).chain(["composer"]);
        found.extend(packages.map(|name| path::join(&home, name)));
    }
    if let Some(libman) = json("libman.json") {
        let libraries = libman["libraries"].as_array().into_iter().flatten();
        // A library may be put among the project's own scripts, and only its own folder has its name.
        found.extend(libraries.filter_map(|library| {
            let name = library["library"].as_str()?.rsplit_once('@')?.0;
            place(&library["destination"])
                .filter(|home| name.contains(path::split(home).1) && path::split(home).1.len() > 3)
        }));
    }
    found.into_iter().map(|ending| format!("/{ending}")).collect()
}

/// Whether pip installed packages into `directory`, though it may have left no record.
pub fn is_pip_target(directory: &Directory) -> bool {
    let modules = directory.files.iter().filter_map(|name| name.strip_suffix(".py"));
    let names = directory.folders.iter().map(|name| &**name).chain(modules);
    names.filter(|name| has(libraries::PYTHON, name)).nth(PIP_PACKAGES - 1).is_some()
}
