//! What holds for every file in a folder, worked out once from the folder above.

use super::attributes::{self, Stack};
use super::banner::Terms;
use super::cargo::{Targets, TestModules};
use super::conventions::{Zone, files, folders, has};
use super::directory::Directory;
use super::project::{Project, has_manifest, licence};
use super::{Rule, installed};
use crate::source::path;
use rustc_hash::FxHashSet;
use std::sync::{Arc, OnceLock};

/// What a folder passes down to the files and folders in it.
#[derive(Debug, Clone)]
pub struct Scope<'a> {
    /// The rule by which this folder or one above it gives a role.
    pub rule: Option<Rule>,
    pub is_excluded: bool,
    pub zone: Zone,
    pub attributes: Stack,
    /// Those of the nearest Cargo package.
    pub targets: Arc<Targets>,
    /// Whether that package lies where no folder gives it a role.
    pub in_product: bool,
    pub project: Arc<Project<'a>>,
    /// The nearest folder with a manifest, or else the root.
    pub package: Arc<str>,
    /// The licences of the project, and of each of its own parts that the folder lies in.
    pub terms: Terms,
    /// How the paths of the folders end that a manifest here or above says were installed.
    pub installed: Arc<[String]>,
    /// Under a folder that seldom holds anything but libraries.
    pub on_shelf: bool,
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
    pub scope: Scope<'a>,
    /// The names of the files that would be built from others here.
    pub compiled: FxHashSet<String>,
    /// Whether pip installed packages here.
    pub is_pip_target: bool,
    /// Whether strangers' files fill it. Only asked once a file in it is a stranger's.
    pub is_strangers: OnceLock<bool>,
    /// Its Rust files, each with the test modules that it declares. Only for classifying single files.
    pub rust_files: OnceLock<Vec<(String, OnceLock<TestModules>)>>,
}

impl<'a> Folder<'a> {
    pub fn root(directory: Directory<'a>) -> Self {
        let scope = Scope {
            rule: None,
            is_excluded: false,
            zone: Zone::Layout,
            attributes: Stack::above(directory.source),
            targets: Arc::default(),
            in_product: false,
            project: Arc::new(Project::read(&directory)),
            package: Arc::default(),
            terms: Terms::default(),
            installed: Arc::default(),
            on_shelf: false,
            in_assets: false,
            is_served: false,
            in_translations: false,
            has_ui_kit: false,
            in_chart: false,
        };
        Self::new(directory, scope)
    }

    /// The folder of `directory`, which lies directly in this one.
    pub fn child(&self, directory: Directory<'a>, rule: Option<Rule>, is_excluded: bool) -> Self {
        let (outer, name) = (&self.scope, &*path::split(&directory.path).1.to_lowercase());
        let is_package = has_manifest(&directory);
        // An archive unpacks into a folder of its own.
        let is_wrapped = self.directory.path.is_empty()
            && self.directory.files.is_empty()
            && self.directory.folders.len() == 1;
        let scope = Scope {
            rule,
            is_excluded,
            project: if is_wrapped { Arc::new(Project::read(&directory)) } else { outer.project.clone() },
            package: if is_package { directory.path.as_str().into() } else { outer.package.clone() },
            on_shelf: outer.on_shelf
                || has(folders::LIBRARIES, name)
                || outer.in_assets && has(folders::SHELVES, name),
            zone: self.zone_of(&directory),
            in_assets: outer.in_assets || has(folders::ASSETS, name),
            is_served: (outer.is_served || has(folders::SERVED, name))
                && name != "src"
                && !directory.has_file("__init__.py")
                && !is_package,
            in_translations: outer.in_translations || has(folders::TRANSLATIONS, name),
            in_chart: outer.in_chart || name == "templates" && self.directory.has_file("Chart.yaml"),
            ..outer.clone()
        };
        Self::new(directory, scope)
    }

    fn new(directory: Directory<'a>, mut scope: Scope<'a>) -> Self {
        if let Some(text) = directory.text(attributes::FILE).filter(|_| !directory.is_new) {
            scope.attributes.push(&directory.path, &text);
        }
        if let Some(manifest) = directory.text("Cargo.toml") {
            scope.targets = Arc::new(Targets::parse(&directory.path, &manifest));
            scope.in_product = scope.rule.is_none();
        }
        scope.has_ui_kit |=
            directory.text("components.json").is_some_and(|text| text.contains("\"aliases\""));
        if scope.rule.is_none()
            && let Some(text) = licence(&directory)
        {
            scope.terms = scope.terms.and(Terms::stated_in(&text));
        }
        let declared = installed::declared(&directory);
        if !declared.is_empty() {
            scope.installed = scope.installed.iter().cloned().chain(declared).collect();
        }
        let is_pip_target = installed::is_pip_target(&directory);
        let compiled = directory.files.iter().flat_map(|name| {
            let (stem, extension) = path::split_extension(name);
            let built = files::COMPILED.iter().filter(move |(source, _)| *source == extension);
            built.flat_map(|(_, endings)| *endings).map(move |ending| [stem, ending].concat())
        });
        Self {
            compiled: compiled.collect(),
            is_pip_target,
            directory,
            scope,
            is_strangers: OnceLock::new(),
            rust_files: OnceLock::new(),
        }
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
