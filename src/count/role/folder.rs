//! What holds for every file in a folder, worked out once from the folder above.

use super::Rule;
use super::attributes::{self, Stack};
use super::cargo::{Targets, TestModules};
use super::conventions::{Zone, files, folders, has};
use super::directory::Directory;
use super::project::{Project, has_manifest};
use crate::source::path;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

/// What a folder passes down to the files and folders in it.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// The rule by which this folder or one above it gives a role.
    pub rule: Option<Rule>,
    pub is_excluded: bool,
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

#[derive(Debug)]
pub struct Folder<'a> {
    pub directory: Directory<'a>,
    pub scope: Scope,
    /// The names of the files that would be built from others here.
    pub compiled: FxHashSet<String>,
    /// Its Rust files, each with the test modules that it declares. Only for classifying single files.
    pub rust_files: OnceLock<Vec<(String, OnceLock<TestModules>)>>,
}

impl<'a> Folder<'a> {
    pub fn root(directory: Directory<'a>) -> Self {
        let (project, attributes) = (Arc::new(Project::read(&directory)), Stack::above(directory.source));
        Self::new(directory, Scope { attributes, project, ..Scope::default() })
    }

    /// The folder of `directory`, which lies directly in this one.
    pub fn child(&self, directory: Directory<'a>, rule: Option<Rule>, is_excluded: bool) -> Self {
        let (outer, name) = (&self.scope, &*path::split(&directory.path).1.to_lowercase());
        let scope = Scope {
            rule,
            is_excluded,
            zone: self.zone_of(&directory),
            in_assets: outer.in_assets || has(folders::ASSETS, name),
            is_served: (outer.is_served || has(folders::SERVED, name))
                && name != "src"
                && !directory.has_file("__init__.py")
                && !has_manifest(&directory),
            in_translations: outer.in_translations || has(folders::TRANSLATIONS, name),
            in_chart: outer.in_chart || name == "templates" && self.directory.has_file("Chart.yaml"),
            ..outer.clone()
        };
        Self::new(directory, scope)
    }

    fn new(directory: Directory<'a>, mut scope: Scope) -> Self {
        if let Some(text) = directory.text(attributes::FILE) {
            scope.attributes.push(&directory.path, &text);
        }
        if let Some(manifest) = directory.text("Cargo.toml") {
            scope.targets = Arc::new(Targets::parse(&directory.path, &manifest));
            scope.in_product = scope.rule.is_none();
        }
        scope.has_ui_kit |=
            directory.text("components.json").is_some_and(|text| text.contains("\"aliases\""));
        let compiled = directory.files.iter().flat_map(|name| {
            let (stem, extension) = path::split_extension(name);
            let built = files::COMPILED.iter().filter(move |(source, _)| *source == extension);
            built.flat_map(|(_, endings)| *endings).map(move |ending| [stem, ending].concat())
        });
        Self { compiled: compiled.collect(), directory, scope, rust_files: OnceLock::new() }
    }

    /// The zone inside `child`.
    fn zone_of(&self, child: &Directory) -> Zone {
        let (outer, lower) = (self.scope.zone, child.path.to_lowercase());
        let (parent, name) = path::split(&lower);
        let is_jvm_root = has(folders::JVM_ROOTS, name) && path::split(path::split(parent).0).1 == "src";
        let is_domain = has(folders::JVM_DOMAINS, name)
            && child.files.is_empty()
            && (has("com org", name) || has("src java kotlin", path::split(parent).1));
        if outer == Zone::Package || is_domain || is_jvm_root {
            Zone::Package
        } else if has_manifest(child) {
            Zone::Layout
        } else if has(folders::SERVED, name) {
            outer.min(Zone::Source)
        } else if has(folders::FEATURES, name) {
            Zone::Feature
        } else if has(folders::SOURCES, name) || child.has_file("__init__.py") {
            outer.max(Zone::Source)
        } else {
            outer
        }
    }
}
