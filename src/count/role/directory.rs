//! The names in a folder, from a listing where there is one and else from the source.

use crate::source::{Entry, Source, path};
use std::borrow::Cow;

/// A folder of a source, and what is directly in it.
#[derive(Debug)]
pub struct Directory<'a> {
    pub source: &'a Source,
    pub path: String,
    /// Sorted.
    pub files: Vec<Cow<'a, str>>,
    pub folders: Vec<Cow<'a, str>>,
}

impl<'a> Directory<'a> {
    /// `listed` is every file of the source, sorted.
    pub fn open(source: &'a Source, listed: Option<&'a [Entry]>, path: &str) -> Self {
        let mut found = Self { source, path: path.to_owned(), files: Vec::new(), folders: Vec::new() };
        let Some(listed) = listed else {
            for child in source.children(path) {
                if child.is_folder { &mut found.folders } else { &mut found.files }.push(child.name.into());
            }
            found.files.sort();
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
