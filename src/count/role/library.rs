//! Libraries that were copied into a project outside any vendor folder.

use super::conventions::folders::{self, Zone};
use super::conventions::{has, libraries};
use super::folder::Inherited;
use super::project::without_version;
use super::tree::{Names, Tree};
use super::verdict::File;
use super::{Role, Verdict};
use crate::source::path;

/// A library's file has at least this much code; a smaller file of its name only sets it up.
const LIBRARY_LINES: u64 = 150;

/// A library copied in as the folder at `path`, which is `lower` in lower case and lies in `outer`.
pub fn folder(tree: Tree, path: &str, lower: &str, names: &Names, outer: &Inherited) -> Option<Verdict> {
    let (parent, name) = path::split(lower);
    let (parent, project) = (path::split(parent).1, &outer.project);
    if outer.zone == Zone::Package || project.is_named(without_version(name)) {
        return None;
    }
    let on_shelf = has(folders::SHELVES, parent);
    let is_served_library = outer.is_served && on_shelf && !names.has_extension("php");
    if is_served_library || has_known_name(name, on_shelf, outer) || has_known_file(tree, path, names, outer)
    {
        return Some(Role::Vendored.by("copied library"));
    }
    let is_apart = !has(folders::WORKSPACES, parent)
        && project.is_licensed_by_others(tree, path, names, on_shelf || outer.is_served);
    is_apart.then_some(Role::Vendored.by("another holder's licence"))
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
    let is_main = |file: &&str| {
        names.has_file(file) && !outer.project.is_named(&path::split_extension(file).0.to_lowercase())
    };
    let is_published = |chart: String| libraries::CHART_PUBLISHERS.iter().any(|name| chart.contains(name));
    libraries::MAIN_FILES.iter().any(is_main) && !has(folders::SHARED, &path::split(path).1.to_lowercase())
        || names.has_file("Chart.yaml") && is_published(tree.text(path, "Chart.yaml"))
}

/// A library copied in as single files.
pub fn file(file: &File) -> Option<Verdict> {
    let is_big = file.content.scan.parts.iter().map(|part| part.lines.code).sum::<u64>() >= LIBRARY_LINES;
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
