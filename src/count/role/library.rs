//! Libraries that were copied into a project outside any vendor folder.

use super::conventions::folders::{self, Zone};
use super::conventions::{has, libraries};
use super::folder::{Folder, Inherited};
use super::project::{self, Project, without_version};
use super::tree::{Names, Tree};
use super::verdict::File;
use super::{Role, Verdict};
use crate::source::path;

/// A library's file has at least this much code; a smaller file of its name only sets it up.
const LIBRARY_LINES: u64 = 150;

/// A library copied in as the folder at `path`, which is `lower` in lower case and lies in `above`.
pub fn folder(tree: Tree, path: &str, lower: &str, names: &Names, above: &Folder) -> Option<Verdict> {
    let (outer, project) = (&above.inherited, &above.inherited.project);
    let (around, name) = path::split(lower);
    let parent = path::split(around).1;
    if outer.zone == Zone::Package || project.is_named(without_version(name)) {
        return None;
    }
    if above.installed.iter().any(|package| package == name) {
        return Some(Role::Vendored.by("installed packages"));
    }
    let (on_shelf, is_member) = (has(folders::SHELVES, parent), has(folders::WORKSPACES, parent));
    let is_copied = outer.is_served && on_shelf && !names.has_extension("php")
        // WordPress's directory asks this file of every plug-in.
        || around.ends_with("wp-content/plugins") && names.has_file("readme.txt")
        || has_known_name(name, on_shelf, outer)
        || has_known_file(tree, path, names, outer)
        || !is_member && is_release(name, names) && (!around.is_empty() || project.has_name())
        || above.has_scripts && is_python_release(tree, path, name, names, project);
    if is_copied {
        return Some(Role::Vendored.by("copied library"));
    }
    let is_apart =
        !is_member && project.is_licensed_by_others(tree, path, names, on_shelf || outer.is_served);
    is_apart.then_some(Role::Vendored.by("another holder's licence"))
}

/// `yaml` of `yaml-6.0.dist-info`, the record that pip leaves beside a package.
pub fn distribution(folder: &str) -> Option<String> {
    Some(without_version(folder.strip_suffix(".dist-info")?).to_lowercase())
}

/// An unpacked release keeps its licence, and a name that is well known or has a version.
fn is_release(name: &str, names: &Names) -> bool {
    let plain = without_version(name);
    let has_version = name[plain.len()..].matches('.').count() >= 2 && plain.starts_with(char::is_alphabetic);
    (has_version || has(libraries::LICENSED_FOLDERS, plain)) && project::licence(names).is_some()
}

/// A package with a version and a licence of its own, beside the scripts of a project that has neither.
fn is_python_release(tree: Tree, path: &str, name: &str, names: &Names, project: &Project) -> bool {
    project.is_informal_and_not(name) && names.has_file("__init__.py") && {
        let text = tree.text(path, "__init__.py").to_lowercase();
        ["__version__", "__author__", "license"].iter().all(|word| text.contains(word))
            && !project.is_credited_in(&text)
    }
}

fn has_known_name(name: &str, on_shelf: bool, outer: &Inherited) -> bool {
    let plain = without_version(name);
    let has_version = plain != name;
    let is_placed = outer.is_served || outer.in_assets && (on_shelf || has_version);
    // GoogleTest's own folders are `gtest` and `gmock`.
    let is_one_itself =
        || libraries::FOLDERS.split_ascii_whitespace().any(|name| outer.project.is_named(name));
    outer.zone < Zone::Feature && has(libraries::FOLDERS, plain) && !is_one_itself()
        || is_placed && has(libraries::WEB, plain) && (has_version || !has(libraries::COMMON_WORDS, plain))
}

fn has_known_file(tree: Tree, path: &str, names: &Names, outer: &Inherited) -> bool {
    let is_main = |(file, library): &(&str, &str)| names.has_file(file) && !outer.project.is_named(library);
    let is_published = |chart: String| libraries::CHART_PUBLISHERS.iter().any(|name| chart.contains(name));
    // A library's file in the project's own `src` is one among many, or shows a fork.
    let is_shared = || path == "src" || has(folders::SHARED, &path::split(path).1.to_lowercase());
    libraries::MAIN_FILES.iter().any(is_main) && !is_shared()
        || names.has_file("Chart.yaml") && is_published(tree.text(path, "Chart.yaml"))
}

/// A library copied in as single files.
pub fn file(file: &File) -> Option<Verdict> {
    let is_big = file.content.signs.code >= LIBRARY_LINES;
    let is_copied = match path::split_extension(file.name).1 {
        "js" | "mjs" | "css" | "scss" | "less" => is_web_library(file, is_big),
        "c" | "h" | "cpp" | "hpp" if is_big => {
            let lower = file.name.to_ascii_lowercase();
            libraries::BY_NATIVE_NAME.get(&lower, false).is_some()
                && !file.folder.inherited.project.is_named(lower.split(['.', '_']).next().unwrap_or(&lower))
        }
        _ => false,
    };
    is_copied.then_some(Role::Vendored.by("copied library"))
}

fn is_web_library(file: &File, is_big: bool) -> bool {
    let Inherited { in_assets, ref project, .. } = file.folder.inherited;
    let banner = file.content.signs.banner.as_deref();
    let could_be = banner.is_some() || in_assets && is_big;
    if !could_be {
        return false;
    }
    let lower = file.name.to_ascii_lowercase();
    let stem = without_version(&lower).split('.').next().unwrap_or(&lower);
    let family = stem.split(['-', '_']).next().unwrap_or(stem);
    let is_known = has(libraries::WEB, stem) || has(libraries::FAMILIES, family);
    let is_copied = banner.map_or(is_known && !has(libraries::COMMON_WORDS, stem), |banner| {
        let is_release = banner.has_version && (in_assets || is_big);
        let names_a_holder = in_assets && is_big && project.has_holder();
        in_assets && (is_known || file.folder.released.contains(file.name))
            || (is_known || is_release || names_a_holder) && !project.is_credited_in(&banner.text)
    });
    is_copied && !project.is_named(family) && !project.is_named(stem)
}

/// A component that the shadcn/ui command line copied in.
pub fn ui_kit(file: &File) -> Option<Verdict> {
    let inner = file.folder.inherited.has_ui_kit.then(|| file.path.rsplit_once("/ui/"))??.1;
    let component = inner.split(['/', '.']).next()?;
    has(libraries::UI_KIT, component).then_some(Role::Vendored.by("scaffolded UI kit"))
}
