//! What each changed file is charged as.

use super::compare::{Fate, Pair};
use super::git::Differences;
use super::matter::Matter;
use super::versions::{Ends, Reader, Version, are_same};
use super::{Free, Status};
use crate::count::{FileCount, Problem, Role};
use crate::source::path;
use crate::syntax::Code;
use crate::{Error, Result};
use gix::Repository;
use rustc_hash::{FxHashMap, FxHashSet};

/// Files with fewer statements are often the same by chance.
const FEWEST_IN_COPY: usize = 3;

/// A changed file.
#[derive(Debug)]
pub struct File {
    pub path: String,
    pub from: Option<String>,
    pub status: Status,
    /// The language and role that it is charged in.
    pub count: Option<FileCount>,
    /// What it holds, or why it costs nothing whatever its statements say.
    pub matter: Result<Matter, Free>,
    pub left_production: Option<String>,
    /// Empty if it costs nothing.
    pub pair: Pair,
}

/// The changed files, sorted by path.
pub fn load(reader: &Reader, differences: &Differences, problems: &mut Vec<Problem>) -> Vec<File> {
    let ends = reader.read(differences, problems);
    let mut files = reader.each(ends, problems, |repo, ends| File::of(reader, repo, ends));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    free_copies(&mut files);
    files
}

impl File {
    fn of(reader: &Reader, repo: &Repository, ends: Ends) -> Result<Self> {
        let (status, last, from) = match &ends {
            (Some(old), Some(new)) if old.path != new.path => (Status::Renamed, new, Some(old.path.clone())),
            (Some(_), Some(new)) => (Status::Modified, new, None),
            (None, Some(new)) => (Status::Added, new, None),
            (Some(old), None) => (Status::Deleted, old, None),
            (None, None) => return Err(Error::Invalid("it is in neither revision".into())),
        };
        let is_production = |version: &Version| version.role() == Some(Role::Production);
        let departed = ends.0.as_ref().filter(|old| is_production(old) && !is_production(last));
        let left_production = departed.map(|_| fate_outside_production(last).to_owned());
        let charged = departed.unwrap_or(last);
        let (path, count, matter) = (last.path.clone(), charged.count.clone(), charged.matter);

        let is_same = are_same(&ends);
        let matter = if is_same && departed.is_none() { Err(Free::Renamed) } else { matter };
        let is_compared = matter.is_ok() && !is_same;
        let side = |version: Option<Version>| match (version.filter(|_| is_compared), &count) {
            (Some(Version { code: Some(code), count: Some(_), .. }), _) if left_production.is_none() => {
                Ok(code)
            }
            (Some(version), Some(count)) => reader.code_as(repo, &version, count),
            _ => Ok(Code::default()),
        };
        let pair = Pair::new(side(ends.0)?, side(ends.1)?);
        Ok(Self { path, from, status, count, matter, left_production, pair })
    }

    fn free(&mut self, why: Free) {
        (self.matter, self.pair) = (Err(why), Pair::default());
    }
}

fn fate_outside_production(version: &Version) -> &'static str {
    let unlisted = if version.matter == Err(Free::Excluded) { "excluded" } else { "not source" };
    version.role().map_or(unlisted, Role::name)
}

/// Of several equal new files, only the first was written.
fn free_copies(files: &mut [File]) {
    let mut seen = FxHashSet::default();
    for file in files.iter_mut().filter(|file| file.status == Status::Added && file.matter.is_ok()) {
        let code = &file.pair.new.code;
        if code.units.len() >= FEWEST_IN_COPY
            && !seen.insert((code.hash(), file.count.as_ref().map(|count| count.role)))
        {
            file.free(Free::Duplicate);
        }
    }
}

/// Frees compared docs and data where more has changed than people write: a file, or else a folder's files.
pub fn free_bulk(files: &mut [File]) {
    let changed = |file: &File| {
        let written =
            file.pair.new.fates.iter().filter(|fate| matches!(fate, Fate::Unmatched | Fate::Edited(_)));
        if file.status == Status::Deleted {
            0
        } else {
            written.count().max(file.pair.old.unmatched().count())
        }
    };
    let mut folders: FxHashMap<_, Vec<&mut File>> = FxHashMap::default();
    for file in files {
        let Some((matter, count)) = file.matter.ok().zip(file.count.as_ref()) else { continue };
        let Some(limit) = matter.limit(count) else { continue };
        if changed(file) > limit {
            file.free(Free::Data);
        } else {
            let folder = path::split(&file.path).0.to_owned();
            folders.entry((folder, count.language, limit)).or_default().push(file);
        }
    }
    for ((.., limit), files) in folders {
        if files.iter().map(|file| changed(file)).sum::<usize>() > limit {
            files.into_iter().for_each(|file| file.free(Free::Data));
        }
    }
}
