//! What Cargo compiles for the product, and what only for tests and examples.

use super::{Role, Rule};
use crate::count::scan::Scan;
use crate::source::path;
use rustc_hash::FxHashSet;

/// Manifest tables, and the rule for the targets that they declare. The product's own come first.
const TABLES: [(&str, Rule); 5] = [
    ("lib", Rule::CargoLibrary),
    ("bin", Rule::CargoBinary),
    ("test", Rule::CargoTest),
    ("bench", Rule::CargoBench),
    ("example", Rule::CargoExample),
];

/// The targets of a package that have a `path`.
#[derive(Debug, Default)]
pub struct Targets {
    /// Each target's root file, from the root of the source.
    roots: Vec<(String, Rule)>,
    /// The folders that hold nothing but the modules of tests or of examples.
    folders: Vec<(String, Rule)>,
}

impl Targets {
    /// The targets of the manifest in `folder`. One that does not parse has none.
    pub fn parse(folder: &str, manifest: &str) -> Self {
        let manifest: toml::Table =
            if manifest.contains(".rs") { manifest.parse().ok() } else { None }.unwrap_or_default();
        let mut roots = Vec::new();
        for (table, rule) in TABLES {
            let Some(declared) = manifest.get(table) else { continue };
            let declared = declared.as_array().map_or(std::slice::from_ref(declared), Vec::as_slice);
            roots
                .extend((declared.iter()).filter_map(|target| {
                    Some((path::resolve(folder, target.get("path")?.as_str()?)?, rule))
                }));
        }
        let folders = roots.iter().filter_map(|(root, rule)| {
            let (home, name) = path::split(root);
            let is_apart = rule.role() != Role::Production
                && matches!(name, "main.rs" | "mod.rs" | "lib.rs")
                && home != folder
                && home != path::join(folder, "src")
                && roots
                    .iter()
                    .all(|(other, by)| by.role() == rule.role() || path::below(other, home).is_none());
            is_apart.then(|| (home.to_owned(), *rule))
        });
        Self { folders: folders.collect(), roots }
    }

    /// The kind of target that the Rust file belongs to.
    pub fn rule(&self, file: &str) -> Option<Rule> {
        let module = || self.folders.iter().find(|(home, _)| path::below(file, home).is_some());
        self.roots.iter().find(|(root, _)| root == file).or_else(module).map(|&(_, rule)| rule)
    }

    /// The folder of the modules that `file` declares: its own, or one of its name.
    pub fn modules_folder<'a>(&self, file: &'a str) -> &'a str {
        let (folder, name) = path::split(file);
        let owns_folder = matches!(name, "mod.rs" | "lib.rs" | "main.rs" | "build.rs")
            || path::split(folder).1 == "bin"
            || self.roots.iter().any(|(root, _)| root == file);
        if owns_folder { folder } else { file.trim_end_matches(".rs") }
    }
}

/// The Rust modules that have files of their own, and that only tests compile: `#[cfg(test)] mod name;`.
#[derive(Debug, Default)]
pub struct TestModules {
    /// Each one's file without `.rs`, which is also the folder of its submodules.
    stems: FxHashSet<String>,
}

impl TestModules {
    /// Notes the modules that `file` declares.
    pub(super) fn add(&mut self, file: &str, targets: &Targets, scan: &Scan) {
        self.stems
            .extend(scan.test_modules.iter().map(|name| path::join(targets.modules_folder(file), name)));
        let placed = scan.test_module_paths.iter().filter_map(|way| path::resolve(path::split(file).0, way));
        self.stems
            .extend(placed.map(|file| file.trim_end_matches("/mod.rs").trim_end_matches(".rs").to_owned()));
    }

    /// Whether the Rust file is one of them, or a submodule of one.
    pub(super) fn contains(&self, file: &str) -> bool {
        path::ancestors(file).chain(file.strip_suffix(".rs")).any(|stem| self.stems.contains(stem))
    }
}
