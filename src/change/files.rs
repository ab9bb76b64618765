//! The changed files, with the fate of each statement, and what each file is charged as.

use super::compare::{self, Fate, Pair};
use super::versions::{Ends, Reader, Version, are_same};
use super::writing::Writing;
use super::{FileChange, Free, Revisions, Status, differences};
use crate::Result;
use crate::count::{Counter, FileCount, Problem, Role};
use crate::source::path;
use crate::syntax::Code;
use gix::Repository;
use rustc_hash::{FxHashMap, FxHashSet};

/// Files with fewer statements are often the same by chance.
const FEWEST_IN_COPY: usize = 3;

/// A changed file.
#[derive(Debug)]
pub struct File {
    /// What the result says of it, but for its lines and whether it is free.
    pub entry: FileChange,
    /// The language and role that it is charged in.
    pub count: Option<FileCount>,
    /// What it holds, or why it costs nothing whatever its statements say.
    pub writing: Result<Writing, Free>,
    /// Empty if it costs nothing.
    pub pair: Pair,
}

/// The files that changed, sorted by path, by the attributes and layout of the base.
pub fn compared(revisions: &Revisions, counter: &Counter, problems: &mut Vec<Problem>) -> Result<Vec<File>> {
    let Revisions { base, merge_base, head, git, .. } = revisions;
    let classifier = &counter.classifier(base).with_folders_added_in(head);
    // Any question makes the classifier read the top folder, which every file will need.
    let (differences, _) =
        rayon::join(|| differences::find(git, *merge_base, head, problems), || classifier.wants("a.c"));
    let reader = Reader { head, repo: &git.repo, classifier };
    let ends = reader.read(&differences?, problems);
    let mut files = reader.each(ends, problems, |repo, ends| File::new(&reader, repo, &git.prefix, ends));
    files.sort_by(|a, b| a.entry.path.cmp(&b.entry.path));
    problems.sort();
    free_copies(&mut files);
    // Text that moves out of docs or data into code is new code.
    let (code, rest): (Vec<_>, Vec<_>) =
        files.iter_mut().partition(|file| file.writing.is_ok_and(Writing::is_code));
    for group in [code, rest] {
        compare::compare(&mut group.into_iter().map(|file| &mut file.pair).collect::<Vec<_>>());
    }
    free_bulk(&mut files);
    Ok(files)
}

impl File {
    fn new(reader: &Reader, repo: &Repository, prefix: &str, ends: Ends) -> Result<Option<Self>> {
        let (status, last, from) = match &ends {
            (Some(old), Some(new)) if old.path != new.path => (Status::Renamed, new, Some(&old.path)),
            (Some(_), Some(new)) => (Status::Modified, new, None),
            (None, Some(new)) => (Status::Added, new, None),
            (Some(old), None) => (Status::Deleted, old, None),
            (None, None) => return Ok(None),
        };
        let is_production = |version: &Version| version.role() == Some(Role::Production);
        let departed = ends.0.as_ref().filter(|old| is_production(old) && !is_production(last));
        let unlisted = if last.writing == Err(Free::Excluded) { "excluded" } else { "not source" };
        let charged = departed.unwrap_or(last);
        let entry = FileChange {
            path: path::join(prefix, &last.path),
            from: from.map(|from| path::join(prefix, from)),
            status,
            language: charged.count.as_ref().map(|count| count.language),
            role: charged.role(),
            lines: Default::default(),
            function_points: Default::default(),
            free: None,
            left_production: departed.map(|_| last.role().map_or(unlisted, Role::name).to_owned()),
        };

        let (count, is_same) = (charged.count.clone(), are_same(&ends));
        let writing = if is_same && departed.is_none() { Err(Free::Renamed) } else { charged.writing };
        let side = |version: Option<Version>| match (version.filter(|_| writing.is_ok() && !is_same), &count)
        {
            (Some(Version { code: Some(code), count: Some(_), .. }), _)
                if entry.left_production.is_none() =>
            {
                Ok(code)
            }
            (Some(version), Some(count)) => reader.code_as(repo, &version, count),
            _ => Ok(Code::default()),
        };
        let pair = Pair::new(side(ends.0)?, side(ends.1)?);
        Ok(Some(Self { entry, count, writing, pair }))
    }

    /// Why it costs nothing, if it does not. Its lines must have been added up.
    pub fn why_free(&self) -> Option<Free> {
        let Pair { old, new, .. } = &self.pair;
        Some(match (self.writing, self.entry.status) {
            (Err(why), _) => why,
            _ if self.entry.lines.changed() > 0 || self.entry.left_production.is_some() => return None,
            (_, Status::Renamed) => Free::Renamed,
            _ if old.has_moves() || new.has_moves() => Free::Moved,
            (_, Status::Added | Status::Deleted) => Free::Empty,
            _ if old.code.comments != new.code.comments => Free::Comments,
            _ => Free::Reformatted,
        })
    }

    fn free(&mut self, why: Free) {
        (self.writing, self.pair) = (Err(why), Pair::default());
    }
}

/// Of several equal new files, only the first was written.
fn free_copies(files: &mut [File]) {
    let mut seen = FxHashSet::default();
    for file in files.iter_mut().filter(|file| file.entry.status == Status::Added && file.writing.is_ok()) {
        let code = &file.pair.new.code;
        if code.units.len() >= FEWEST_IN_COPY && !seen.insert((code.hash(), file.entry.role)) {
            file.free(Free::Duplicate);
        }
    }
}

/// Frees compared docs and data where more has changed than people write: a file, or else a folder's files.
fn free_bulk(files: &mut [File]) {
    let changed = |file: &File| {
        let written =
            file.pair.new.fates.iter().filter(|fate| matches!(fate, Fate::Unmatched | Fate::Edited(_)));
        if file.entry.status == Status::Deleted {
            0
        } else {
            written.count().max(file.pair.old.unmatched().count())
        }
    };
    let mut folders: FxHashMap<_, Vec<&mut File>> = FxHashMap::default();
    for file in files {
        let Some((writing, count)) = file.writing.ok().zip(file.count.as_ref()) else { continue };
        let Some(limit) = writing.limit(count) else { continue };
        if changed(file) > limit {
            file.free(Free::Data);
        } else {
            let folder = path::split(&file.entry.path).0.to_owned();
            folders.entry((folder, count.language, limit)).or_default().push(file);
        }
    }
    for ((.., limit), files) in folders {
        if files.iter().map(|file| changed(file)).sum::<usize>() > limit {
            files.into_iter().for_each(|file| file.free(Free::Data));
        }
    }
}
