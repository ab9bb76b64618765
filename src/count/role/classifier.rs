//! The language and role of one file of a source.

use super::attributes::Attributes;
use super::directory::Directory;
use super::folder::Folder;
use super::{Overrides, Rule, TestModules, conventions, file_rules, folder_rules};
use crate::count::{FileCount, Language, Region, content::Content, scan::Scan};
use crate::source::{Entry, Source, path};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// Judges files by their paths, their bytes and the folders around them, which it reads on demand.
#[derive(Debug)]
pub struct Classifier<'a> {
    source: &'a Source,
    /// Every file of the source, sorted.
    listed: Option<&'a [Entry]>,
    /// Where the folders are read that `source` lacks.
    head: Option<&'a Source>,
    overrides: &'a Overrides,
    folders: RwLock<FxHashMap<String, Arc<Folder<'a>>>>,
}

/// What a path alone says is to be done with a file.
pub enum Plan<'a> {
    Excluded,
    Uncounted,
    Read(Context<'a>),
}

/// What is known of a file before it is read.
pub struct Context<'a> {
    folder: Arc<Folder<'a>>,
    attributes: Attributes,
    /// The language that settings or attributes give it.
    pub language: Option<Language>,
}

impl<'a> Classifier<'a> {
    pub(in crate::count) fn new(
        source: &'a Source,
        listed: Option<&'a [Entry]>,
        overrides: &'a Overrides,
    ) -> Self {
        Self { source, listed, head: None, overrides, folders: RwLock::default() }
    }

    /// Judges the folders that `head` adds by what they hold there, such as a library's licence.
    pub(crate) fn with_folders_added_in(self, head: &'a Source) -> Self {
        Self { head: Some(head), ..self }
    }

    /// Whether the file at `path` could count. If not, it need not be read.
    pub fn wants(&self, path: &str) -> bool {
        matches!(self.plan(path), Plan::Read(_))
    }

    /// Whether the settings leave the file at `path` out.
    pub fn excludes(&self, path: &str) -> bool {
        matches!(self.plan(path), Plan::Excluded)
    }

    /// The file at `path` as a count would have it, except that it is never a duplicate.
    ///
    /// `None` if it is excluded, binary, in Git LFS or in no language.
    pub fn classify(&self, path: &str, bytes: &[u8]) -> Option<FileCount> {
        let Plan::Read(context) = self.plan(path) else { return None };
        let mut file = self.judge(path, &context, &Content::of(path, bytes, context.language)?);
        self.mark_test_module(&TestModules::default(), path, &mut file, true);
        Some(FileCount { path: path.to_owned(), ..file })
    }

    pub(in crate::count) fn plan(&self, path: &str) -> Plan<'a> {
        let (folder, name) = path::split(path);
        let folder = self.folder(folder);
        if folder.scope.is_excluded || self.overrides.excludes(path, false) {
            return Plan::Excluded;
        }
        let attributes = folder.scope.attributes.attributes(path);
        // Projects relabel unambiguous files only to change the colour bar on GitHub.
        let is_open = || {
            !Language::is_settled(path)
                || conventions::SHARED_EXTENSIONS.contains(&path::split_extension(name).1)
        };
        let language = self.overrides.language(name).or_else(|| attributes.language.filter(|_| is_open()));
        if attributes.in_lfs || (language.is_none() && !Language::is_candidate(path)) {
            return Plan::Uncounted;
        }
        Plan::Read(Context { folder, attributes, language })
    }

    /// The file's count, with its path left empty, before any rule that takes other files' content.
    pub(in crate::count) fn judge(&self, path: &str, context: &Context, content: &Content) -> FileCount {
        let rule = (self.overrides.role(path).map(Rule::Settings))
            .unwrap_or_else(|| file_rules::judge(path, &context.folder, &context.attributes, content));
        let (language, regions) = (content.language, Vec::with_capacity(content.scan.parts.len()));
        let mut file = FileCount {
            path: String::new(),
            language,
            is_guess: content.is_guess,
            role: rule.role(),
            rule,
            regions,
        };
        for part in &content.scan.parts {
            let role = file.role_of(part.language, part.test);
            file.add(Region { language: part.language, role, lines: part.lines });
        }
        file
    }

    /// Notes the test modules that the file at `path` declares.
    pub(in crate::count) fn note_modules(&self, modules: &mut TestModules, path: &str, scan: &Scan) {
        modules.add(path, &self.folder(path::split(path).0).scope.targets, scan);
    }

    /// Makes a test of a production file that is one of `modules`, or with `search`, of any near it.
    pub(in crate::count) fn mark_test_module(
        &self,
        modules: &TestModules,
        path: &str,
        file: &mut FileCount,
        search: bool,
    ) {
        let declares = |folder: &str| self.declares_test_module(&self.folder(folder), path);
        if file.rule == Rule::SourceCode
            && path.ends_with(".rs")
            && (modules.contains(path) || search && path::ancestors(path).any(declares))
        {
            file.reassign(Rule::TestModule);
        }
    }

    /// Whether a file directly in `folder` declares the one at `path`, which lies under it, a test module.
    fn declares_test_module(&self, folder: &Folder, path: &str) -> bool {
        let Folder { directory, scope, .. } = folder;
        let files = folder.rust_files.get_or_init(|| {
            let names = directory.files.iter().filter(|name| name.ends_with(".rs"));
            names.map(|name| (path::join(&directory.path, name), OnceLock::new())).collect()
        });
        let declared_by = |file: &str| {
            let mut modules = TestModules::default();
            let text = directory.text(path::split(file).1).filter(|text| text.contains("test"));
            if let Some(content) = text.and_then(|text| Content::of(file, text.as_bytes(), None)) {
                modules.add(file, &scope.targets, &content.scan);
            }
            modules
        };
        files.iter().any(|(file, modules)| {
            // With `#[path]` any file may declare it. Reading them all pays only for a file named like a test.
            (path.contains("test") || path::below(path, scope.targets.modules_folder(file)).is_some())
                && modules.get_or_init(|| declared_by(file)).contains(path)
        })
    }

    /// The folder at `path`, worked out from the root down when it is first asked for.
    fn folder(&self, path: &str) -> Arc<Folder<'a>> {
        let known =
            |path: &str| self.folders.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
        let work_out = |path: &str, parent: Option<&Folder<'a>>| {
            let mut directory = Directory::read(self.source, self.listed, path);
            if let Some(head) = self
                .head
                .filter(|_| !path.is_empty() && directory.files.is_empty() && directory.folders.is_empty())
            {
                directory = Directory { is_new: true, ..Directory::read(head, None, path) };
            }
            let folder = match parent {
                None => Folder::root(directory),
                Some(parent) => {
                    let rule = folder_rules::judge(parent, &directory);
                    parent.child(
                        directory,
                        rule,
                        parent.scope.is_excluded || self.overrides.excludes(path, true),
                    )
                }
            };
            let mut folders = self.folders.write().unwrap_or_else(PoisonError::into_inner);
            folders.entry(path.to_owned()).or_insert_with(|| Arc::new(folder)).clone()
        };
        known(path).unwrap_or_else(|| {
            let way = path::ancestors(path).rev().chain([path]).filter(|path| !path.is_empty());
            way.fold(known("").unwrap_or_else(|| work_out("", None)), |parent, path| {
                known(path).unwrap_or_else(|| work_out(path, Some(&parent)))
            })
        })
    }
}
