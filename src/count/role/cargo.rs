//! Rust's own way of saying what is a test: Cargo targets, and `#[cfg(test)] mod name;`.

use super::{Role, Verdict};
use crate::count::scan::Scan;
use crate::source::path;
use rustc_hash::FxHashSet;

pub const MANIFEST: &str = "Cargo.toml";

/// Manifest tables, and the role of the targets that they declare. The product's own come first.
const TABLES: [(&str, Verdict); 5] = [
    ("lib", Role::Production.by("Cargo library target")),
    ("bin", Role::Production.by("Cargo binary target")),
    ("test", Role::Test.by("Cargo test target")),
    ("bench", Role::Test.by("Cargo bench target")),
    ("example", Role::Example.by("Cargo example target")),
];

/// The targets of a package that have a `path`.
#[derive(Debug, Default)]
pub struct Targets {
    /// Each target's root file, from the root of the source.
    roots: Vec<(String, Verdict)>,
    /// The folders that hold nothing but the modules of one target.
    folders: Vec<(String, Verdict)>,
}

impl Targets {
    /// The targets of the manifest in `folder`. One that does not parse has none.
    pub fn parse(folder: &str, manifest: &str) -> Self {
        let mut targets = Self::default();
        let manifest: toml::Table =
            if manifest.contains(".rs") { manifest.parse().ok() } else { None }.unwrap_or_default();
        for (table, verdict) in TABLES {
            let Some(declared) = manifest.get(table) else { continue };
            let declared = declared.as_array().map_or(std::slice::from_ref(declared), Vec::as_slice);
            let paths =
                declared.iter().filter_map(|target| path::resolve(folder, target.get("path")?.as_str()?));
            targets.roots.extend(paths.map(|root| (root, verdict)));
        }
        let source = path::join(folder, "src");
        for (root, verdict) in &targets.roots {
            let (home, name) = path::split(root);
            let shared = targets
                .roots
                .iter()
                .any(|(other, by)| by.role != verdict.role && path::below(other, home).is_some());
            if matches!(name, "main.rs" | "mod.rs" | "lib.rs") && home != source && home != folder && !shared
            {
                targets.folders.push((home.to_owned(), *verdict));
            }
        }
        targets
    }

    /// The kind of target that the Rust file belongs to.
    pub fn verdict(&self, file: &str) -> Option<Verdict> {
        let root = self.roots.iter().find(|(root, _)| root == file);
        let module = || {
            self.folders
                .iter()
                .find(|(home, by)| by.role != Role::Production && path::below(file, home).is_some())
        };
        root.or_else(module).map(|(_, verdict)| *verdict)
    }

    pub fn is_root(&self, file: &str) -> bool {
        self.roots.iter().any(|(root, _)| root == file)
    }
}

/// Whether the modules that `file` declares lie beside it, and not in a folder of its name.
pub fn owns_folder(file: &str, is_root: bool) -> bool {
    let (folder, name) = path::split(file);
    is_root || matches!(name, "mod.rs" | "lib.rs" | "main.rs" | "build.rs") || path::split(folder).1 == "bin"
}

/// The Rust modules that exist only in tests and have files of their own.
#[derive(Debug, Default)]
pub struct TestModules {
    /// Each one's file without `.rs`, which is also the folder of its submodules.
    stems: FxHashSet<String>,
}

impl TestModules {
    /// Notes the modules that the file at `file` declares. `is_root` says that it is a declared target.
    pub fn add(&mut self, file: &str, is_root: bool, scan: &Scan) {
        let folder = path::split(file).0;
        let home = if owns_folder(file, is_root) { folder } else { file.trim_end_matches(".rs") };
        self.stems.extend(scan.test_modules.iter().map(|module| path::join(home, module)));
        let placed = scan.test_module_paths.iter().filter_map(|written| path::resolve(folder, written));
        self.stems
            .extend(placed.map(|file| file.trim_end_matches("/mod.rs").trim_end_matches(".rs").to_owned()));
    }

    pub fn contains(&self, file: &str) -> bool {
        !self.stems.is_empty()
            && file.strip_suffix(".rs").is_some_and(|stem| {
                self.stems.contains(stem) || path::ancestors(file).any(|folder| self.stems.contains(folder))
            })
    }
}
