//! Libraries that were copied into a project outside any vendor folder.

use super::banner::{Banner, Head, Terms, holders};
use super::conventions::{Zone, folders, has, libraries};
use super::directory::Directory;
use super::folder::{Folder, Scope};
use super::project::{self, Project, without_version};
use super::{Rule, Signs, imports, stranger};
use crate::count::Language;
use crate::source::path;

/// A library's file has at least this much code; a smaller file of its name only sets it up.
pub const LIBRARY_LINES: u64 = 150;

/// The files of a folder that are read for the name of the project, or of another holder.
const FILES_READ: usize = 6;

/// A package that a tool put in `child`, which is called `name` in lower case.
pub fn installed(above: &Folder, child: &Directory, name: &str) -> Option<Rule> {
    let is_declared = |ending: &String| child.path.ends_with(ending) || child.path == ending[1..];
    // pip leaves `yaml-6.0.dist-info` beside `yaml`.
    let mut records = above.directory.folders.iter().filter_map(|folder| folder.strip_suffix(".dist-info"));
    let is_installed = above.scope.installed.iter().any(is_declared)
        || records.any(|record| without_version(record).eq_ignore_ascii_case(name))
        || is_pips(above, name);
    (is_installed && !above.scope.project.is_named(name)).then_some(Rule::InstalledPackages)
}

/// Whether pip put the package or module called `name` in `folder`. A function's own code may lie beside them.
fn is_pips(folder: &Folder, name: &str) -> bool {
    let is_listed = |line: &str| {
        line.split(['=', '<', '>', '~', '[', ' '])
            .next()
            .is_some_and(|it| it.replace('-', "_").eq_ignore_ascii_case(name))
    };
    folder.is_pip_target
        && (has(folders::SHELVES, path::split(&folder.directory.path).1)
            || has(libraries::PYTHON, name)
            || folder.directory.text("requirements.txt").is_some_and(|text| text.lines().any(is_listed)))
}

/// A library copied in as `child`, whose path is `lower` in lower case.
pub fn folder(above: &Folder, child: &Directory, lower: &str) -> Option<Rule> {
    let (outer, project) = (&above.scope, &above.scope.project);
    let (around, name) = path::split(lower);
    let parent = path::split(around).1;
    if outer.zone == Zone::Package || project.is_named(without_version(name)) {
        return None;
    }
    let (on_shelf, is_member) = (has(folders::SHELVES, parent), has(folders::WORKSPACES, parent));
    let is_own = || imports::uses_project(child) && !has_foreign_marks(above, child);
    // Deep among a project's scripts, a folder is named for the library that it uses.
    let is_put_there =
        || !outer.in_assets || on_shelf || has(folders::ASSETS, parent) || has_foreign_marks(above, child);
    let is_copied = outer.is_served && on_shelf && !child.has_extension("php") && !is_own()
        // WordPress's directory asks this file of every plug-in.
        || around.ends_with("wp-content/plugins") && child.has_file("readme.txt")
        || has_known_name(name, on_shelf, outer) && is_put_there()
        || has_known_file(child, outer)
        || outer.in_assets && has_own_release(child, name, project)
        || !is_member && is_release(name, child) && (!around.is_empty() || project.has_name())
        || around.is_empty() && is_python_release(&above.directory, child, name, project)
        || !is_member && is_introduced_apart(child, name, project);
    let is_apart =
        || !is_member && is_licensed_apart(above, child, name, on_shelf || outer.is_served || outer.on_shelf);
    is_copied.then_some(Rule::CopiedLibrary).or_else(|| is_apart().then_some(Rule::OthersLicence))
}

/// Whether `child` has a licence that is not the project's. Less shows it where libraries are `expected`.
fn is_licensed_apart(above: &Folder, child: &Directory, name: &str, expected: bool) -> bool {
    let Some(licence) = project::licence(child) else { return false };
    let Scope { project, terms, .. } = &above.scope;
    let (theirs, is_deep) = (holders(&licence).join(" "), project.inner(&child.path).contains('/'));
    if licence == project.licence || project.is_credited_in(&theirs) || project.is_by(&theirs) {
        return false;
    }
    if !theirs.is_empty() && (expected || project.has_holder() && is_deep) {
        return true;
    }
    // With no holders to compare, it must be on other terms or from another repository, and know nothing of this one.
    let readme = project::first_text(child, "readme").unwrap_or_default();
    let has_upstream = project::repositories(&readme)
        .any(|(owner, repository)| letters(repository) == letters(name) && !project.is_by(owner));
    let departs = !terms.is_empty()
        && Terms::granted_by(&licence).depart_from(*terms)
        && !project::has_manifest(child)
        && !has(folders::PARTS, name);
    let manifests = ["package.json", "setup.py", "pyproject.toml", "Cargo.toml", "go.mod", "composer.json"];
    let manifests = manifests.iter().filter_map(|name| child.text(name));
    let is_claimed = || {
        let named =
            child.files.iter().filter(|name| project::NAMED_MANIFESTS.iter().any(|end| name.ends_with(end)));
        let claim = |text: String| {
            Some(holders(&text.split_once("<Copyright>")?.1.split('<').next()?.to_lowercase()).join(" "))
        };
        named
            .filter_map(|name| claim(child.text(name)?))
            .any(|theirs| !theirs.is_empty() && !project.is_by(&theirs) && !project.is_mentioned_in(&theirs))
    };
    (expected || departs || has_upstream && is_deep || is_claimed())
        && project.is_described()
        && !manifests
            .chain(sources(child).map(|(_, text)| text))
            .chain([readme])
            .any(|text| project.is_mentioned_in(&text.to_lowercase()))
}

/// Whether `child` has a README that presents it as a work of its own, and its files or its links are a stranger's.
fn is_introduced_apart(child: &Directory, name: &str, project: &Project) -> bool {
    let is_open = project.inner(&child.path).contains('/') && !has(folders::PARTS, name);
    let Some(readme) = is_open.then(|| project::first_text(child, "readme")).flatten() else { return false };
    let is_titled = project::title(&readme).is_some_and(|title| letters(&title).ends_with(&letters(name)));
    if !is_titled || !project.has_name() || project.is_mentioned_in(&readme) || project.has_many_holders() {
        return false;
    }
    let sends_users_away = project::repositories(&readme).any(|(owner, repository)| {
        letters(repository) == letters(name)
            && !project.is_by(owner)
            && readme.contains(&format!("{owner}/{repository}/issues"))
    });
    let inner = child.folders.iter().filter(|name| has(folders::SOURCES, &name.to_lowercase()));
    let mut with_code = inner.map(|name| child.open(&path::join(&child.path, name))).chain([child.clone()]);
    sends_users_away && !sources(child).any(|(_, text)| project.is_mentioned_in(&text.to_lowercase()))
        || with_code.any(|folder| stranger::fill(&folder, project))
}

fn letters(name: &str) -> String {
    name.replace(|letter: char| !letter.is_alphanumeric(), "")
}

/// Whether `child` has a licence, or files that are built, named like a library or in another's name.
pub fn has_foreign_marks(above: &Folder, child: &Directory) -> bool {
    let project = &above.scope.project;
    let is_library = |name: &str| {
        name.contains(".min.") || has(libraries::WEB, without_version(name).split('.').next().unwrap_or(name))
    };
    project::licence(child).is_some()
        || child.files.iter().any(|name| is_library(name))
        || sources(child)
            .map(|(language, text)| Banner::of(language, &text))
            .any(|banner| banner.admits_copying() || banner.is_legal() && !project.owns(&banner))
}

/// A few of the source files in or under `directory`.
fn sources<'a>(directory: &Directory<'a>) -> impl Iterator<Item = (Language, String)> + use<'a> {
    let texts = |folder: Directory| folder.sources().take(FILES_READ).collect::<Vec<_>>();
    directory.clone().product_folders("").take(10 * FILES_READ).flat_map(texts).take(FILES_READ)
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

/// Whether the folder is named for a minified script in it that opens with someone else's release banner.
fn has_own_release(child: &Directory, name: &str, project: &Project) -> bool {
    let mut releases =
        child.files.iter().filter(|file| file.ends_with(".min.js") && file.to_lowercase().starts_with(name));
    let head = |file: &str| Head::keep(Language::detect(file, b"")?, child.text(file)?.as_bytes(), true);
    !has(folders::ASSETS, name)
        && !has(folders::PARTS, name)
        && releases
            .next()
            .and_then(|file| head(file))
            .map(|head| head.banner())
            .is_some_and(|banner| banner.is_legal() && !project.owns(&banner))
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
    let (stem, extension) = path::split_extension(name);
    let is_copied = match extension {
        "py" if is_pips(folder, stem) => return Some(Rule::InstalledPackages),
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
    if in_assets
        && is_big
        && project.links_to(&name.to_lowercase())
        && !project.is_named(path::split_extension(name).0)
    {
        return true;
    }
    if signs.head.is_none() && !(in_assets && is_big) {
        return false;
    }
    let lower = name.to_ascii_lowercase();
    let stem = without_version(&lower).split('.').next().unwrap_or(&lower);
    let family = stem.split(['-', '_']).next().unwrap_or(stem);
    let is_known = has(libraries::WEB, stem) || has(libraries::FAMILIES, family);
    let banner = signs
        .head
        .as_ref()
        .map(Head::banner)
        .filter(|banner| banner.is_legal() || is_known && banner.has_version());
    let is_copied =
        banner.map_or(in_assets && is_big && is_known && !has(libraries::COMMON_WORDS, stem), |banner| {
            let is_release = banner.has_version() && (in_assets || is_big);
            let (whole_stem, extension) = path::split_extension(name);
            let has_minified_copy = folder.directory.has_file(&format!("{whole_stem}.min.{extension}"));
            let names_a_holder = in_assets && is_big && project.has_holder();
            in_assets && (is_known || has_minified_copy)
                || (is_known || is_release || names_a_holder) && !project.owns(&banner)
        });
    is_copied && !project.is_named(family) && !project.is_named(stem)
}

/// A component that the shadcn/ui command line copied in.
pub fn ui_kit(path: &str, scope: &Scope) -> Option<Rule> {
    let hook = || path.rsplit_once("hooks/").filter(|(_, name)| name.starts_with("use-"));
    let inner = scope.has_ui_kit.then(|| path.rsplit_once("/ui/").or_else(hook))??.1;
    let component = inner.split(['/', '.']).next()?;
    has(libraries::UI_KIT, component).then_some(Rule::UiKit)
}
