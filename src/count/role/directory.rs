//! The names in a folder, from a listing where there is one and else from the source.

use super::conventions::{files, folders};
use crate::count::{Kind, Language};
use crate::source::{Entry, Source, path};
use std::borrow::Cow;
use std::collections::VecDeque;

/// A folder of a source, and what is directly in it.
#[derive(Debug, Clone)]
pub struct Directory<'a> {
    pub source: &'a Source,
    /// Every file of the source, sorted.
    pub listed: Option<&'a [Entry]>,
    pub path: String,
    /// Whether the change that is being measured adds it. Its attributes then have no say.
    pub is_new: bool,
    /// Sorted.
    pub files: Vec<Cow<'a, str>>,
    pub folders: Vec<Cow<'a, str>>,
}

impl<'a> Directory<'a> {
    /// `listed` is every file of the source, sorted.
    pub fn read(source: &'a Source, listed: Option<&'a [Entry]>, path: &str) -> Self {
        let mut found = Self {
            source,
            listed,
            path: path.to_owned(),
            is_new: false,
            files: Vec::new(),
            folders: Vec::new(),
        };
        let Some(listed) = listed else {
            for child in source.children(path).into_iter().filter(|child| child.name != ".git") {
                if child.is_folder { &mut found.folders } else { &mut found.files }.push(child.name.into());
            }
            found.files.sort();
            found.folders.sort_by(|a, b| a.bytes().chain(*b"/").cmp(b.bytes().chain(*b"/")));
            return found;
        };
        let start = if path.is_empty() { String::new() } else { format!("{path}/") };
        let mut rest = &listed[listed.partition_point(|entry| entry.path < start)..];
        while let Some(inner) = rest.first().and_then(|entry| entry.path.strip_prefix(&start)) {
            if let Some((name, _)) = inner.split_once('/') {
                let subtree = &rest[0].path[..=start.len() + name.len()];
                rest = &rest[rest.partition_point(|entry| entry.path.starts_with(subtree))..];
                found.folders.push(name.into());
            } else {
                found.files.push(inner.into());
                rest = &rest[1..];
            }
        }
        found
    }

    /// Another folder of the same source.
    pub fn open(&self, path: &str) -> Self {
        Self::read(self.source, self.listed, path)
    }

    /// This folder and those under it, nearest first, other than `skipped` and any with a conventional name.
    pub fn product_folders(self, skipped: &str) -> impl Iterator<Item = Self> {
        let is_product = move |path: &String| {
            path != skipped
                && folders::BY_NAME.get(&path.to_lowercase(), true).is_none()
                && folders::BY_EXACT_NAME.get(path, true).is_none()
        };
        let (source, listed, mut first) = (self.source, self.listed, Some(self));
        let mut waiting = VecDeque::new();
        std::iter::from_fn(move || {
            let next = first.take().or_else(|| {
                let path = std::iter::from_fn(|| waiting.pop_front()).find(is_product)?;
                Some(Self::read(source, listed, &path))
            })?;
            let inner = next.folders.iter().filter(|name| !name.starts_with('.'));
            waiting.extend(inner.map(|name| path::join(&next.path, name)));
            Some(next)
        })
    }

    /// The files here that have no conventional name.
    pub fn product_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|name| &**name).filter(|name| files::BY_NAME.get(name, false).is_none())
    }

    /// The language and text of each of those that is a program.
    pub fn sources(&self) -> impl Iterator<Item = (Language, String)> {
        self.programs().filter_map(|(language, name)| Some((language, self.text(name)?)))
    }

    /// At most so many of them, from all through the alphabet.
    pub fn spread_sources(&self, most: usize) -> impl Iterator<Item = (Language, String)> {
        let programs: Vec<_> = self.programs().collect();
        let taken = programs.len().min(most);
        let spread = (0..taken).map(move |at| programs[at * programs.len() / taken]);
        spread.filter_map(|(language, name)| Some((language, self.text(name)?)))
    }

    fn programs(&self) -> impl Iterator<Item = (Language, &str)> {
        let detected = self.product_files().filter_map(|name| Some((Language::detect(name, b"")?, name)));
        detected.filter(|(language, _)| language.kind() == Kind::Programming)
    }

    pub fn has_file(&self, name: &str) -> bool {
        self.files.binary_search_by(|file| (**file).cmp(name)).is_ok()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.files.iter().any(|file| path::split_extension(file).1 == extension)
    }

    /// The text of a file here that steers roles. One that cannot be read steers nothing.
    pub fn text(&self, name: &str) -> Option<String> {
        let bytes = self.has_file(name).then(|| self.source.read(&path::join(&self.path, name)))?;
        Some(crate::files::decode(&bytes.ok()??).into_owned())
    }
}
