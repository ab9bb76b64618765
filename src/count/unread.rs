//! Text in no known language, which may be source that a count has missed.

use super::language::looks_like_data;
use super::{Count, Language, Role, scan};
use crate::source::{Source, path};
use std::collections::BTreeMap;

/// The commonest extensions are looked at, and of each a few files, evenly spread.
const KINDS: usize = 20;
const SAMPLES: usize = 8;

/// Every project has a few files with no extension, such as its licence.
const FEWEST_WITH_NO_EXTENSION: usize = 10;

/// Fewer lines than this outweigh nothing.
const FEWEST_LINES: u64 = 100;

/// The text files that share an extension which no language claims.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Unread {
    /// Without its dot. Empty for files that have none.
    pub extension: String,
    /// How many there are.
    pub files: u64,
    /// About how many of their lines are neither blank nor plainly data.
    pub lines: u64,
}

impl Count {
    /// The kinds of unread text in the product, the commonest first.
    pub(super) fn find_unread(&self, source: &Source) -> Vec<Unread> {
        let mut kinds = BTreeMap::<&str, Vec<&str>>::new();
        for path in self.uncounted_in_product().filter(|path| !path.starts_with('.') && !path.contains("/."))
        {
            kinds.entry(path::split_extension(path::split(path).1).1).or_default().push(path);
        }
        kinds.retain(|extension, paths| match *extension {
            "" => paths.len() >= FEWEST_WITH_NO_EXTENSION,
            _ => Language::could_be_missing(extension),
        });
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|(_, paths)| std::cmp::Reverse(paths.len()));
        let lines = |path: &&str| {
            let bytes = source.read(path).ok()??;
            let text = scan::text(&bytes)?;
            let lines = text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
            Some(if text.starts_with(b"<") || looks_like_data(&text) { 0 } else { lines.count() })
        };
        let unread = |(extension, paths): (&str, Vec<&str>)| {
            let mut samples = paths.iter().step_by(paths.len().div_ceil(SAMPLES)).map(lines);
            // A first file that is binary stands for its kind, so that a folder of images is not read.
            let mut sampled: Vec<_> =
                [samples.next()??].into_iter().chain(samples.map(Option::unwrap_or_default)).collect();
            sampled.sort_unstable();
            // One long file says little of the others.
            let others = sampled[(sampled.len() - 1) / 2] * (paths.len() - sampled.len());
            let lines = (sampled.iter().sum::<usize>() + others) as u64;
            Some(Unread { extension: extension.to_owned(), files: paths.len() as u64, lines })
        };
        kinds.into_iter().take(KINDS).filter_map(unread).collect()
    }

    /// Whether the unread text has more lines than the production code.
    pub fn is_mostly_unread(&self) -> bool {
        let unread: u64 = self.unread.iter().map(|kind| kind.lines).sum();
        unread >= FEWEST_LINES && unread > self.by_role()[&Role::Production].lines.code
    }

    pub(super) fn unread_warning(&self) -> Option<String> {
        let most = self.unread.iter().max_by_key(|kind| kind.lines).filter(|_| self.is_mostly_unread())?;
        let kind = if most.extension.is_empty() {
            "files with no extension".into()
        } else {
            format!(".{} files", most.extension)
        };
        Some(format!(
            "most of the source may be unread: there is more text in no known language, chiefly in {kind}, than \
             production code. If it is code, every figure is far too low: name its language in the `languages` setting"
        ))
    }

    /// The uncounted files that could be the product's code: not those among tests or others' files.
    pub(crate) fn uncounted_in_product(&self) -> impl Iterator<Item = &String> {
        // The nearest folder with counted files speaks for it, by its first and its last.
        let is_apart = |folder: &str| {
            let inside = format!("{folder}/");
            let from = &self.files[self.files.partition_point(|file| file.path < inside)..];
            let files = &from[..from.partition_point(|file| file.path.starts_with(&inside))];
            let ends = [files.first()?, files.last()?];
            Some(ends.iter().all(|file| {
                file.rule == super::Rule::Fixture
                    || matches!(file.role, Role::Test | Role::Example | Role::Generated | Role::Vendored)
            }))
        };
        self.uncounted.iter().filter(move |path| path::ancestors(path).find_map(is_apart) != Some(true))
    }
}
