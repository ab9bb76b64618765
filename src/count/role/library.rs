//! Libraries that were copied into a project outside any vendor folder.

use super::conventions::{Zone, folders, has, libraries};
use super::directory::Directory;
use super::folder::{Folder, Scope};
use super::project::{self, Project, without_version};
use super::{Rule, Signs};
use crate::source::path;

/// A library's file has at least this much code; a smaller file of its name only sets it up.
const LIBRARY_LINES: u64 = 150;

/// A library copied in as `child`, whose path is `lower` in lower case.
pub fn folder(above: &Folder, child: &Directory, lower: &str) -> Option<Rule> {
    let (outer, project) = (&above.scope, &above.scope.project);
    let (around, name) = path::split(lower);
    let parent = path::split(around).1;
    if outer.zone == Zone::Package || project.is_named(without_version(name)) {
        return None;
    }
    // pip leaves `yaml-6.0.dist-info` beside `yaml`.
    let mut records = above.directory.folders.iter().filter_map(|folder| folder.strip_suffix(".dist-info"));
    if records.any(|record| without_version(record).eq_ignore_ascii_case(name)) {
        return Some(Rule::InstalledPackages);
    }
    let (on_shelf, is_member) = (has(folders::SHELVES, parent), has(folders::WORKSPACES, parent));
    let is_copied = outer.is_served && on_shelf && !child.has_extension("php")
        // WordPress's directory asks this file of every plug-in.
        || around.ends_with("wp-content/plugins") && child.has_file("readme.txt")
        || has_known_name(name, on_shelf, outer)
        || has_known_file(child, outer)
        || !is_member && is_release(name, child) && (!around.is_empty() || project.has_name())
        || around.is_empty() && is_python_release(&above.directory, child, name, project);
    let is_apart = || !is_member && project.is_licensed_by_others(child, on_shelf || outer.is_served);
    is_copied.then_some(Rule::CopiedLibrary).or_else(|| is_apart().then_some(Rule::OthersLicence))
}

/// An unpacked release keeps its licence, and a name that is well known or has a version.
fn is_release(name: &str, child: &Directory) -> bool {
    let plain = without_version(name);
    let has_version = name[plain.len()..].matches('.').count() >= 2 && plain.starts_with(char::is_alphabetic);
    (has_version || has(libraries::LICENSED_FOLDERS, plain)) && project::licence(child).is_some()
}

/// A package with a version and a licence of its own, beside the scripts of a project that has neither.
fn is_python_release(root: &Directory, child: &Directory, name: &str, project: &Project) -> bool {
    project.is_informal_and_not(name)
        && (root.has_extension("py") || root.has_extension("ipynb"))
        && child.text("__init__.py").map(|text| text.to_lowercase()).is_some_and(|text| {
            ["__version__", "__author__", "license"].iter().all(|word| text.contains(word))
                && !project.is_credited_in(&text)
        })
}

fn has_known_name(name: &str, on_shelf: bool, outer: &Scope) -> bool {
    let plain = without_version(name);
    let has_version = plain != name;
    let is_placed = outer.is_served || outer.in_assets && (on_shelf || has_version);
    // GoogleTest's own folders are `gtest` and `gmock`.
    let is_one_itself =
        || libraries::FOLDERS.split_ascii_whitespace().any(|name| outer.project.is_named(name));
    outer.zone < Zone::Feature && has(libraries::FOLDERS, plain) && !is_one_itself()
        || is_placed && has(libraries::WEB, plain) && (has_version || !has(libraries::COMMON_WORDS, plain))
}

fn has_known_file(child: &Directory, outer: &Scope) -> bool {
    let is_main = |(file, library): &(&str, &str)| child.has_file(file) && !outer.project.is_named(library);
    let is_published = |chart: String| libraries::CHART_PUBLISHERS.iter().any(|name| chart.contains(name));
    // A library's file in the project's own `src` is one among many, or shows a fork.
    let is_shared =
        || child.path == "src" || has(folders::SHARED, &path::split(&child.path).1.to_lowercase());
    libraries::MAIN_FILES.iter().any(is_main) && !is_shared()
        || child.text("Chart.yaml").is_some_and(is_published)
}

/// A library copied in as single files.
pub fn file(name: &str, folder: &Folder, signs: &Signs) -> Option<Rule> {
    let is_big = signs.code >= LIBRARY_LINES;
    let is_copied = match path::split_extension(name).1 {
        "js" | "mjs" | "css" | "scss" | "less" => is_web_library(name, folder, signs, is_big),
        "c" | "h" | "cpp" | "hpp" if is_big => {
            let lower = name.to_ascii_lowercase();
            libraries::BY_NATIVE_NAME.get(&lower, false).is_some()
                && !folder.scope.project.is_named(lower.split(['.', '_']).next().unwrap_or(&lower))
        }
        _ => false,
    };
    is_copied.then_some(Rule::CopiedLibrary)
}

fn is_web_library(name: &str, folder: &Folder, signs: &Signs, is_big: bool) -> bool {
    let Scope { in_assets, ref project, .. } = folder.scope;
    let banner = signs.banner.as_deref();
    if banner.is_none() && !(in_assets && is_big) {
        return false;
    }
    let lower = name.to_ascii_lowercase();
    let stem = without_version(&lower).split('.').next().unwrap_or(&lower);
    let family = stem.split(['-', '_']).next().unwrap_or(stem);
    let is_known = has(libraries::WEB, stem) || has(libraries::FAMILIES, family);
    let is_copied = banner.map_or(is_known && !has(libraries::COMMON_WORDS, stem), |banner| {
        let is_release = banner.has_version() && (in_assets || is_big);
        let (whole_stem, extension) = path::split_extension(name);
        let has_minified_copy = folder.directory.has_file(&format!("{whole_stem}.min.{extension}"));
        let names_a_holder = in_assets && is_big && project.has_holder();
        in_assets && (is_known || has_minified_copy)
            || (is_known || is_release || names_a_holder) && !project.is_credited_in(&banner.text)
    });
    is_copied && !project.is_named(family) && !project.is_named(stem)
}

/// A component that the shadcn/ui command line copied in.
pub fn ui_kit(path: &str, scope: &Scope) -> Option<Rule> {
    let inner = scope.has_ui_kit.then(|| path.rsplit_once("/ui/"))??.1;
    let component = inner.split(['/', '.']).next()?;
    has(libraries::UI_KIT, component).then_some(Rule::UiKit)
}
