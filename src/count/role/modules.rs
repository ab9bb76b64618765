//! The Rust files that only tests compile: `#[cfg(test)] mod name;`.

use super::{Classifier, Role, Rule};
use crate::count::FileCount;
use crate::count::content::Content;
use crate::count::scan::Scan;
use crate::source::path;
use once_cell::sync::OnceCell;
use rustc_hash::FxHashSet;

/// Whether the modules that `file` declares lie beside it, and not in a folder of its name.
fn owns_folder(file: &str, is_root: bool) -> bool {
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
    fn add(&mut self, file: &str, is_root: bool, scan: &Scan) {
        let folder = path::split(file).0;
        let home = if owns_folder(file, is_root) { folder } else { file.trim_end_matches(".rs") };
        self.stems.extend(scan.test_modules.iter().map(|module| path::join(home, module)));
        let placed = scan.test_module_paths.iter().filter_map(|written| path::resolve(folder, written));
        self.stems
            .extend(placed.map(|file| file.trim_end_matches("/mod.rs").trim_end_matches(".rs").to_owned()));
    }

    fn contains(&self, file: &str) -> bool {
        !self.stems.is_empty()
            && file.strip_suffix(".rs").is_some_and(|stem| {
                self.stems.contains(stem) || path::ancestors(file).any(|folder| self.stems.contains(folder))
            })
    }
}

impl Classifier<'_> {
    /// Notes the test modules that the file at `path` declares.
    pub(in crate::count) fn note_modules(&self, modules: &mut TestModules, path: &str, scan: &Scan) {
        modules.add(path, self.folder(path::split(path).0).inherited.targets.is_root(path), scan);
    }

    /// Makes a test of a production file that is one of `modules`, or with `search`, of any near it.
    pub(in crate::count) fn mark_test_module(
        &self,
        modules: &TestModules,
        path: &str,
        file: &mut FileCount,
        search: bool,
    ) {
        let declares = |folder: &str| self.is_test_module_of(folder, path);
        let is_open = file.role == Role::Production && file.rule == Rule::Default && path.ends_with(".rs");
        if is_open && (modules.contains(path) || search && path::ancestors(path).any(declares)) {
            file.reassign(Role::Test.by("#[cfg(test)] module"));
        }
    }

    /// Whether a file directly in `folder` declares the one at `path`, which lies under it, a test module.
    fn is_test_module_of(&self, folder: &str, path: &str) -> bool {
        let known = self.folder(folder);
        let files = known.rust_files.get_or_init(|| {
            let names = self.tree.names(folder).files.into_iter().filter(|name| name.ends_with(".rs"));
            names.map(|name| (path::join(folder, &name), OnceCell::new())).collect()
        });
        let is_parent = |file: &str| {
            owns_folder(file, known.inherited.targets.is_root(file))
                || path::below(path, file.trim_end_matches(".rs")).is_some()
        };
        // With `#[path]` any file may declare it. Reading them all pays only for a file named like a test.
        let mut suspects = files.iter().filter(|(file, _)| path.contains("test") || is_parent(file));
        suspects.any(|(file, modules)| modules.get_or_init(|| self.modules_declared_by(file)).contains(path))
    }

    fn modules_declared_by(&self, file: &str) -> TestModules {
        let mut modules = TestModules::default();
        let bytes =
            Some(self.tree.read("", file)).filter(|bytes| memchr::memmem::find(bytes, b"test").is_some());
        if let Some(content) = bytes.and_then(|bytes| Content::of(file, &bytes, None)) {
            self.note_modules(&mut modules, file, &content.scan);
        }
        modules
    }
}
