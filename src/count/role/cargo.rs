//! The roles that a Cargo manifest gives to its targets.

use super::{Role, Verdict};
use crate::source::path;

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
