//! The rules that give a whole folder a role, strongest first.

use super::conventions::files::{self, Name};
use super::conventions::{Zone, folders, has};
use super::directory::Directory;
use super::folder::Folder;
use super::project::has_manifest;
use super::{Role, Rule, imports, library};
use crate::source::path;

/// The most files that are searched for an import of a folder among the sources, and of one beside them.
const IMPORTERS_AMONG_SOURCES: usize = 200;
const IMPORTERS_BESIDE_SOURCES: usize = 12;

/// Words in the names of files whose imports show nothing, as they serve the tests or the database.
const HELPERS: [&str; 7] = ["test", "spec", "mock", "fixture", "helper", "seed", "migrat"];
/// Those in the names of the scripts beside the sources that run what is not the product.
const RUNNERS: [&str; 7] = ["bench", "eval", "demo", "example", "run", "setup", "doc"];

/// The rule for `child`, which lies directly in `parent`.
pub fn judge(parent: &Folder, child: &Directory) -> Option<Rule> {
    let inherited = parent.scope.rule;
    if inherited.is_some_and(Rule::is_foreign) {
        return inherited;
    }
    let lower = child.path.to_lowercase();
    let name = path::split(&lower).1;
    let own = library::installed(parent, child, name)
        .or_else(|| by_neighbour(parent, name))
        .or_else(|| by_content(parent, child, name))
        .or_else(|| {
            by_name(parent, child, &lower).filter(|&rule| {
                !is_own_code(parent, child, name, rule) && !is_in_use(parent, child, name, rule)
            })
        })
        .or_else(|| library::folder(parent, child, &lower));
    // Whose code it is outweighs what it is for, so `tests/vendor` adds nothing to the tests.
    own.filter(|rule| rule.is_foreign()).or(inherited).or(own)
}

fn by_neighbour(parent: &Folder, name: &str) -> Option<Rule> {
    let found = folders::BESIDE.iter().find(|(folder, beside, _)| {
        *folder == name && beside.split_ascii_whitespace().any(|file| parent.directory.has_file(file))
    });
    found.map(|&(.., rule)| rule)
}

fn by_content(parent: &Folder, child: &Directory, name: &str) -> Option<Rule> {
    let (above, mut names) = (&parent.directory, child.files.iter().chain(&child.folders));
    // The `website` of a package for others to use only presents it.
    let is_of_library = || {
        above.path.is_empty()
            && has_manifest(above)
            && !above.folders.iter().any(|name| has(folders::BACK_ENDS, name))
    };
    let is_site = parent.scope.zone == Zone::Layout
        && has(folders::SITES, name)
        && (names.clone().any(|inner| has(folders::SITE_FILES, inner))
            || child.has_file("package.json") && is_of_library());
    names.find_map(|inner| folders::BY_MARKER.get(&**inner).copied()).or(is_site.then_some(Rule::DocsSite))
}

fn by_name(parent: &Folder, child: &Directory, lower: &str) -> Option<Rule> {
    let conventions = folders::BY_NAME.matches(lower, true).map(|(_, convention)| convention);
    let found = conventions.chain(folders::BY_EXACT_NAME.get(&child.path, true)).find(|&&(rule, deepest)| {
        // A package of its own starts afresh, even under `src` or `app`.
        let starts_afresh = parent.scope.zone < Zone::Package && has_manifest(child);
        let zone = if starts_afresh { Zone::Layout } else { parent.scope.zone };
        zone <= deepest
            || zone < Zone::Package
                && rule.role() == Role::Test
                && (holds_tests(child) || path::split(lower).1 == "test" && child.files.is_empty())
    });
    found.map(|&(rule, _)| rule)
}

/// Whether a folder with a conventional name is a part of the product after all.
fn is_own_code(parent: &Folder, child: &Directory, name: &str, rule: Rule) -> bool {
    let (project, is_deep) = (&parent.scope.project, parent.scope.zone > Zone::Layout);
    let is_python_module = child.has_file("__init__.py") && !holds_tests(child);
    match rule.role() {
        // `django/test` and `numpy/testing` are there for users' tests.
        Role::Test
            if is_python_module && parent.directory.has_file("__init__.py") && has("test testing", name) =>
        {
            true
        }
        Role::Test if is_deep && project.is_test_tool() => {
            has("test mocks fixtures benchmarks", name) && !holds_tests(child) && !child.files.is_empty()
        }
        Role::Vendored | Role::Example if is_deep && child.has_extension("java") => true,
        Role::Vendored => is_python_module && has("deps dependencies external", name),
        _ => project.is_named(name) && name.contains(['-', '_', '.']),
    }
}

/// Whether imports show that a folder with a conventional name is a part of the product.
fn is_in_use(parent: &Folder, child: &Directory, name: &str, rule: Rule) -> bool {
    if parent.scope.rule.is_some() || !has(folders::AMBIGUOUS, name) || has_manifest(child) {
        return false;
    }
    let has_any = |words: &[&str], file: &str| {
        let name = path::split(file).1.to_lowercase();
        words.iter().any(|word| name.contains(word))
    };
    let is_imported = || match parent.scope.zone {
        Zone::Layout => {
            let counts = |file: &str| !has_any(&HELPERS, file) && !has_any(&RUNNERS, file);
            !has("test spec mocks fixtures", name)
                && imports::is_imported(child, &parent.directory.path, IMPORTERS_BESIDE_SOURCES, counts)
        }
        _ => imports::is_imported(child, &parent.scope.package, IMPORTERS_AMONG_SOURCES, |file| {
            !has_any(&HELPERS, file)
        }),
    };
    if rule.role() != Role::Vendored {
        return is_imported();
    }
    // A library is imported too. `vendor` says more plainly than `bundled` that it is one.
    let is_vague = !name.starts_with("vendor") && parent.scope.zone > Zone::Layout && !child.files.is_empty();
    !library::has_foreign_marks(parent, child) && (imports::uses_project(child) || is_vague && is_imported())
}

/// Whether any file here is named as a test.
fn holds_tests(directory: &Directory) -> bool {
    let mut names = directory.files.iter().filter_map(|name| files::BY_NAME.get(name, false));
    names.any(|name| matches!(name, Name::Surely(Rule::TestName) | Name::LikelyTest))
}
