//! The files around a file, from a listing where there is one and else from the source.

use crate::source::{Entry, Source, path};
use std::borrow::Cow;

/// The names in a folder.
#[derive(Debug, Default)]
pub struct Names<'a> {
    pub files: Vec<Cow<'a, str>>,
    pub folders: Vec<Cow<'a, str>>,
}

impl Names<'_> {
    pub fn has_file(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.files.iter().any(|file| path::split_extension(file).1 == extension)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Tree<'a> {
    pub source: &'a Source,
    /// Every file of the source, sorted.
    pub listed: Option<&'a [Entry]>,
}

impl<'a> Tree<'a> {
    pub fn names(&self, folder: &str) -> Names<'a> {
        let mut names = Names::default();
        let Some(listed) = self.listed else {
            for child in self.source.children(folder) {
                if child.is_folder { &mut names.folders } else { &mut names.files }.push(child.name.into());
            }
            return names;
        };
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut rest = &listed[listed.partition_point(|entry| entry.path < start)..];
        while let Some(inner) = rest.first().and_then(|entry| entry.path.strip_prefix(&start)) {
            let mut skip = 1;
            if let Some((name, _)) = inner.split_once('/') {
                let subtree = &rest[0].path[..=start.len() + name.len()];
                skip = rest.partition_point(|entry| entry.path.starts_with(subtree));
                names.folders.push(name.into());
            } else {
                names.files.push(inner.into());
            }
            rest = &rest[skip..];
        }
        names
    }

    /// The bytes of a file that steers roles. One that cannot be read steers nothing.
    pub fn read(&self, folder: &str, name: &str) -> Vec<u8> {
        self.source.read(&path::join(folder, name)).ok().flatten().unwrap_or_default()
    }

    pub fn text(&self, folder: &str, name: &str) -> String {
        crate::files::decode(&self.read(folder, name)).into_owned()
    }
}
