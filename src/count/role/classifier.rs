//! The language and role of one file of a source.

use super::attributes::Attributes;
use super::folder::Folder;
use super::tree::Tree;
use super::{Overrides, Rule, TestModules, conventions, verdict};
use crate::count::content::Content;
use crate::count::{FileCount, Language, Region};
use crate::source::{Entry, Source, path};
use rustc_hash::FxHashMap;
use std::sync::{Arc, PoisonError, RwLock};

/// Judges files by their paths, their bytes and the folders around them, which it reads on demand.
#[derive(Debug)]
pub struct Classifier<'a> {
    pub(super) tree: Tree<'a>,
    overrides: &'a Overrides,
    folders: RwLock<FxHashMap<String, Arc<Folder>>>,
}

/// What a path alone says is to be done with a file.
pub enum Plan {
    Excluded,
    Uncounted,
    Read(Context),
}

/// What is known of a file before it is read.
pub struct Context {
    pub(super) folder: Arc<Folder>,
    pub(super) attributes: Attributes,
    /// The language that settings or attributes give it.
    pub language: Option<Language>,
}

impl<'a> Classifier<'a> {
    pub(in crate::count) fn new(
        source: &'a Source,
        listed: Option<&'a [Entry]>,
        overrides: &'a Overrides,
    ) -> Self {
        Self { tree: Tree { source, listed }, overrides, folders: RwLock::default() }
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

    pub(in crate::count) fn plan(&self, path: &str) -> Plan {
        let (folder, name) = path::split(path);
        let folder = self.folder(folder);
        if folder.excluded || self.overrides.excludes(path, false) {
            return Plan::Excluded;
        }
        let attributes = folder.inherited.attributes.of(path);
        // Projects relabel unambiguous files only to change the colour bar on GitHub.
        let is_open = || {
            !Language::is_candidate(path)
                || conventions::SHARED_EXTENSIONS.contains(&path::split_extension(name).1)
        };
        let language = self.overrides.language(name).or_else(|| attributes.language().filter(|_| is_open()));
        if attributes.in_lfs() || (language.is_none() && !Language::is_candidate(path)) {
            return Plan::Uncounted;
        }
        Plan::Read(Context { folder, attributes, language })
    }

    /// The file's count, with its path left empty, before any rule that takes other files' content.
    pub(in crate::count) fn judge(&self, path: &str, context: &Context, content: &Content) -> FileCount {
        let given = self.overrides.role(path).map(|role| role.under(Rule::Settings));
        let super::Verdict { role, rule } = given.unwrap_or_else(|| verdict::of(path, context, content));
        let regions = Vec::with_capacity(content.scan.parts.len());
        let mut file = FileCount { path: String::new(), language: content.language, role, rule, regions };
        for part in &content.scan.parts {
            let role = file.role_of(part.language, part.test);
            file.add(Region { language: part.language, role, lines: part.lines });
        }
        file
    }

    /// The folder at `path`, worked out from the root down when it is first asked for.
    pub(super) fn folder(&self, path: &str) -> Arc<Folder> {
        let known =
            |path: &str| self.folders.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
        if let Some(folder) = known(path) {
            return folder;
        }
        let keep = |path: &str, folder: Folder| {
            let mut folders = self.folders.write().unwrap_or_else(PoisonError::into_inner);
            folders.entry(path.to_owned()).or_insert_with(|| Arc::new(folder)).clone()
        };
        let root = known("").unwrap_or_else(|| keep("", Folder::root(self.tree)));
        let way = path::ancestors(path).rev().chain([path]).filter(|path| !path.is_empty());
        way.fold(root, |parent, path| {
            let excluded = || parent.excluded || self.overrides.excludes(path, true);
            known(path).unwrap_or_else(|| keep(path, parent.child(self.tree, path, excluded())))
        })
    }
}
