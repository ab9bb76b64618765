//! Uncommitted work: what is staged, what differs from the index, and what is not tracked yet.

use super::trees::{self, Node};
use super::{Content, Differences, Versions, repository_of};
use crate::source::{Problem, Source, path, path_text};
use crate::{Error, Result};
use gix::Repository;
use gix::index::entry::{Flags, Mode, Stage, Stat, stat};
use gix::index::{Entry, State};
use rayon::prelude::*;
use std::path::Path;

/// Compares `old` with the files of `source`, whose root on disk is `root`.
pub fn differences(
    repo: &Repository,
    old: Node,
    source: &Source,
    root: &Path,
    problems: &mut Vec<Problem>,
) -> Result<Differences> {
    let prefix = &repository_of(source)?.prefix;
    let index = repo.index_or_load_from_head_or_empty().map_err(Error::git("cannot read git's index"))?;
    let index: &State = &index;
    let mut found = trees::differences(repo, old, Node::of_index(repo, index, prefix)?)?;
    let (listing, touched) = rayon::join(|| source.list(&|_| false), || touched(index, prefix, root));
    let listing = listing?;
    problems.extend(listing.problems);

    let is_listed = |path: &str| listing.files.binary_search_by(|file| file.path.as_str().cmp(path)).is_ok();
    for (path, entry) in touched {
        let new = is_listed(&path).then_some(Content::Disk);
        found.entry(path).or_insert(Versions { old: Some(entry.id), new }).new = new;
    }
    let is_tracked =
        |path: &str| index.entry_index_by_path((*path::bytes(&path::join(prefix, path))).into()).is_ok();
    let is_new = |file: &&crate::source::Entry| file.blob().is_none() && !is_tracked(&file.path);
    for file in listing.files.par_iter().filter(is_new).collect::<Vec<_>>() {
        found.entry(file.path.clone()).or_default().new = Some(Content::Disk);
    }
    found.retain(|_, versions| versions.old.is_some() || versions.new.is_some());
    Ok(found)
}

/// The tracked files whose size or times say that they may differ from the index.
fn touched<'a>(index: &'a State, prefix: &str, root: &Path) -> Vec<(String, &'a Entry)> {
    let is_on_disk = |entry: &&Entry| {
        matches!(entry.mode, Mode::FILE | Mode::FILE_EXECUTABLE)
            && !entry.flags.contains(Flags::SKIP_WORKTREE)
    };
    let entries = index.entries().par_iter().filter(is_on_disk).filter_map(|entry| {
        let path = path_text(entry.path(index));
        let path = path::below(&path, prefix)?;
        (!is_untouched(index, entry, &root.join(path::native(path)))).then(|| (path.to_owned(), entry))
    });
    entries.collect()
}

fn is_untouched(index: &State, entry: &Entry, file: &Path) -> bool {
    let options = stat::Options::default();
    let found =
        gix::index::fs::Metadata::from_path_no_follow(file).ok().and_then(|found| Stat::from_fs(&found).ok());
    entry.stage() == Stage::Unconflicted
        && found.is_some_and(|found| found.matches(&entry.stat, options))
        // A file written in the same second as the index may have changed with no trace.
        && !entry.stat.is_racy(index.timestamp(), options)
}
