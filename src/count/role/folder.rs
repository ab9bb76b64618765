//! What holds for every file in a folder, worked out once from the folder above.

use super::attributes::{self, Stack};
use super::cargo::{self, Targets};
use super::conventions::folders::{self as known, Zone};
use super::conventions::{files, has};
use super::modules::TestModules;
use super::project::{self, Project};
use super::tree::{Names, Tree};
use super::{Role, Verdict, library};
use crate::source::path;
use once_cell::sync::OnceCell;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// What a folder passes down to the files and folders in it.
#[derive(Debug, Clone, Default)]
pub struct Inherited {
    /// The role that this folder or one above it gives.
    pub verdict: Option<Verdict>,
    pub zone: Zone,
    pub attributes: Stack,
    /// Those of the nearest Cargo package.
    pub targets: Arc<Targets>,
    /// Whether that package lies where no folder gives it a role.
    pub in_product: bool,
    pub project: Arc<Project>,
    /// Under a folder of scripts and styles for browsers.
    pub in_assets: bool,
    /// Under a folder that a web server serves as it is.
    pub is_served: bool,
    /// Under a folder of translations.
    pub in_translations: bool,
    /// Under a project that the shadcn/ui command line manages.
    pub has_ui_kit: bool,
    /// Among the templates of a Helm chart.
    pub in_chart: bool,
}

#[derive(Debug, Default)]
pub struct Folder {
    pub inherited: Inherited,
    pub excluded: bool,
    /// The names of the files that would be built from others here.
    pub compiled: FxHashSet<String>,
    /// The names of the files that have a minified copy here.
    pub released: FxHashSet<String>,
    /// The names of the Python packages that pip installed here.
    pub installed: Vec<String>,
    /// Whether it is the root, and holds Python scripts or notebooks.
    pub has_scripts: bool,
    /// Its Rust files, each with the test modules that it declares. Only for classifying single files.
    pub rust_files: OnceCell<Vec<(String, OnceCell<TestModules>)>>,
    /// The folders in it that a file beside them marks.
    marked: Vec<(&'static str, Verdict)>,
    is_python_package: bool,
    is_chart: bool,
    /// Whether it is a package for others to use, whose `website` then only presents it.
    is_library: bool,
}

impl Folder {
    pub fn root(tree: Tree) -> Self {
        let names = tree.names("");
        let project = Arc::new(Project::of(tree, &names));
        let inherited = Inherited { attributes: Stack::above(tree.source), project, ..Inherited::default() };
        Self::new(tree, "", &names, inherited)
    }

    /// The folder at `path`, which lies directly in this one.
    pub fn child(&self, tree: Tree, path: &str, excluded: bool) -> Self {
        let names = tree.names(path);
        let lower = path.to_lowercase();
        let name = path::split(&lower).1;
        let outer = &self.inherited;
        let zone = self.zone_of(&lower, &names);
        // Whose code it is outweighs what it is for, so `tests/vendor` adds nothing to the tests.
        let is_foreign = |verdict: &Verdict| matches!(verdict.role, Role::Vendored | Role::Generated);
        let own = || self.verdict_of(tree, path, &lower, &names, zone);
        let verdict = match outer.verdict {
            Some(settled) if is_foreign(&settled) => Some(settled),
            Some(inherited) => own().filter(is_foreign).or(Some(inherited)),
            None => own(),
        };
        let inherited = Inherited {
            verdict,
            zone,
            in_assets: outer.in_assets || has(known::ASSETS, name),
            is_served: (outer.is_served || has(known::SERVED, name))
                && name != "src"
                && !names.has_file("__init__.py")
                && !project::has_manifest(&names),
            in_translations: outer.in_translations || has(known::TRANSLATIONS, name),
            in_chart: outer.in_chart || self.is_chart && name == "templates",
            ..outer.clone()
        };
        Self { excluded, ..Self::new(tree, path, &names, inherited) }
    }

    fn new(tree: Tree, path: &str, names: &Names, mut inherited: Inherited) -> Self {
        if names.has_file(attributes::FILE) {
            inherited.attributes = inherited.attributes.within(path, &tree.read(path, attributes::FILE));
        }
        if names.has_file(cargo::MANIFEST) {
            inherited.targets = Arc::new(Targets::parse(path, &tree.text(path, cargo::MANIFEST)));
            inherited.in_product = inherited.verdict.is_none();
        }
        if names.has_file("components.json") {
            inherited.has_ui_kit |= tree.text(path, "components.json").contains("\"aliases\"");
        }
        let is_marked = |folder: &str, beside: &str| {
            names.folders.iter().any(|name| name.eq_ignore_ascii_case(folder))
                && beside.split_ascii_whitespace().any(|file| names.has_file(file))
        };
        let marked = known::BESIDE.iter().filter(|(folder, beside, _)| is_marked(folder, beside));
        let minified = names.files.iter().filter_map(|name| {
            let (stem, extension) = path::split_extension(name);
            Some((stem.strip_suffix(".min")?, extension))
        });
        Self {
            inherited,
            compiled: compiled(names),
            released: minified.map(|(stem, extension)| format!("{stem}.{extension}")).collect(),
            installed: names.folders.iter().filter_map(|name| library::distribution(name)).collect(),
            has_scripts: path.is_empty() && (names.has_extension("py") || names.has_extension("ipynb")),
            marked: marked.map(|&(folder, _, verdict)| (folder, verdict)).collect(),
            is_python_package: names.has_file("__init__.py"),
            is_chart: names.has_file("Chart.yaml"),
            is_library: path.is_empty()
                && project::has_manifest(names)
                && !names.folders.iter().any(|name| has(known::BACK_ENDS, name)),
            ..Self::default()
        }
    }

    /// The zone inside the child folder at `lower`.
    fn zone_of(&self, lower: &str, names: &Names) -> Zone {
        let (parent, name) = path::split(lower);
        let outer = self.inherited.zone;
        let in_source_set = path::split(path::split(parent).0).1 == "src";
        let is_domain = has(known::JVM_DOMAINS, name)
            && names.files.is_empty()
            && (has("com org", name) || has("src java kotlin", path::split(parent).1));
        if outer == Zone::Package || is_domain || in_source_set && has(known::JVM_ROOTS, name) {
            Zone::Package
        } else if project::has_manifest(names) {
            Zone::Layout
        } else if has(known::SERVED, name) {
            outer.min(Zone::Source)
        } else {
            let is_module = names.has_file("__init__.py").then_some(Zone::Source);
            known::ZONE.get(name, true).copied().or(is_module).map_or(outer, |zone| zone.max(outer))
        }
    }

    /// What the child folder at `path` is by its own name and content.
    fn verdict_of(&self, tree: Tree, path: &str, lower: &str, names: &Names, zone: Zone) -> Option<Verdict> {
        let name = path::split(lower).1;
        // A package of its own starts afresh, even under `src` or `app`.
        let around = if zone == Zone::Layout { zone } else { self.inherited.zone };
        let beside = || self.marked.iter().find(|(folder, _)| *folder == name).map(|&(_, verdict)| verdict);
        let named = || {
            let rules = known::BY_NAME.matches(lower, true).map(|&(_, rule)| rule);
            let exact = known::BY_EXACT_NAME.get(path, true).copied();
            let holds = |&(verdict, reach): &(Verdict, Zone)| {
                around <= reach
                    || around < Zone::Package
                        && verdict.role == Role::Test
                        && (holds_tests(names) || name == "test" && names.files.is_empty())
            };
            let (verdict, _) = rules.chain(exact).find(holds)?;
            (!self.is_own_code(name, names, verdict)).then_some(verdict)
        };
        beside()
            .or_else(|| self.marked_within(name, names))
            .or_else(named)
            .or_else(|| library::folder(tree, path, lower, names, self))
    }

    /// Whether a folder with a conventional name is a part of the product after all.
    fn is_own_code(&self, name: &str, names: &Names, verdict: Verdict) -> bool {
        let is_python_module = names.has_file("__init__.py") && !holds_tests(names);
        match verdict.role {
            // `django/test` and `numpy/testing` are there for users' tests.
            Role::Test if is_python_module && self.is_python_package && has("test testing", name) => true,
            Role::Test if self.inherited.zone > Zone::Layout && self.inherited.project.is_test_tool() => {
                has("test mocks fixtures benchmarks", name) && !holds_tests(names) && !names.files.is_empty()
            }
            Role::Vendored | Role::Example
                if self.inherited.zone > Zone::Layout && names.has_extension("java") =>
            {
                true
            }
            Role::Vendored => is_python_module && has("deps dependencies external", name),
            _ => self.inherited.project.is_named(name) && name.contains(['-', '_', '.']),
        }
    }

    /// What a child folder is by the names in it.
    fn marked_within(&self, name: &str, names: &Names) -> Option<Verdict> {
        let all = || names.files.iter().chain(&names.folders);
        let is_site = self.inherited.zone == Zone::Layout
            && has(known::SITES, name)
            && (all().any(|inner| has(known::SITE_FILES, inner))
                || self.is_library && names.has_file("package.json"));
        let site = is_site.then_some(Role::Docs.by("docs site"));
        all().find_map(|inner| known::BY_MARKER.get(&**inner).copied()).or(site)
    }
}

/// Whether any file here is named as a test.
fn holds_tests(names: &Names) -> bool {
    names.files.iter().any(|name| match files::BY_NAME.get(name, false) {
        Some(files::Name::Surely(verdict)) => verdict.role == Role::Test,
        Some(files::Name::LikelyTest) => true,
        Some(files::Name::PerhapsTest) | None => false,
    })
}

fn compiled(names: &Names) -> FxHashSet<String> {
    let mut compiled = FxHashSet::default();
    for name in &names.files {
        let (stem, extension) = path::split_extension(name);
        if let Some((_, endings)) = files::COMPILED.iter().find(|(known, _)| *known == extension) {
            compiled.extend(endings.iter().map(|ending| [stem, ending].concat()));
        } else if extension == "map" {
            compiled.insert(stem.to_owned());
        }
    }
    compiled
}
