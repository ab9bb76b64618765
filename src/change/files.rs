//! Reading the changed files, and deciding what each is charged as.

use super::code::Code;
use super::compare::Pair;
use super::git::{Content, Differences};
use super::{Free, Status, renames};
use crate::count::{Classifier, FileCount, Problem, Role, scan};
use crate::source::{Source, path};
use crate::{Error, Result};
use gix::{ObjectId, Repository};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Larger docs and data cost nothing like the rest, and are listed without being compared.
const LARGEST_UNPRICED: usize = 1 << 20;
/// Files with fewer statements are often the same by chance.
const FEWEST_IN_COPY: usize = 3;

/// A file at one end of the change.
#[derive(Debug)]
pub struct Version {
    pub path: String,
    content: Content,
    /// `None` if it is excluded or not source.
    pub count: Option<FileCount>,
    /// `None` if it needs no comparing.
    pub code: Option<Code>,
}

/// A changed file.
#[derive(Debug)]
pub struct File {
    pub path: String,
    pub from: Option<String>,
    pub status: Status,
    /// The language and role that it is charged in.
    pub count: Option<FileCount>,
    /// Why it costs nothing, whatever its statements say.
    pub free: Option<Free>,
    pub left_production: Option<String>,
    pub pair: Pair,
}

impl Version {
    pub fn role(&self) -> Option<Role> {
        self.count.as_ref().map(|count| count.role)
    }
}

/// Whether code in this role counts as work.
pub fn is_work(role: Role) -> bool {
    matches!(role, Role::Production | Role::Test | Role::Example)
}

/// Reads files from `head` and its repository, and classifies them by the base's rules.
pub struct Loader<'a> {
    pub head: &'a Source,
    pub repo: &'a gix::ThreadSafeRepository,
    pub classifier: &'a Classifier<'a>,
}

type Ends = (Option<Version>, Option<Version>);

impl Loader<'_> {
    /// The changed files, sorted by path, with renames found.
    pub fn load(&self, differences: Differences, problems: &mut Vec<Problem>) -> Vec<File> {
        let mut ends = self.each(exact_renames(differences), problems, |repo, ends| self.read(repo, ends));
        ends.retain(|(old, new)| old.is_some() || new.is_some());
        let (mut gone, mut fresh, mut paired) = (Vec::new(), Vec::new(), Vec::new());
        for pair in ends {
            match pair {
                (Some(old), None) => gone.push(old),
                (None, Some(new)) => fresh.push(new),
                both => paired.push(both),
            }
        }
        self.read_possible_hideouts(&gone, &mut fresh);
        paired.extend(renames::pair(gone, fresh));
        let mut files = self.each(paired, problems, |repo, ends| self.file(repo, ends));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        mark_copies(&mut files);
        files
    }

    fn each<T: Send>(
        &self,
        ends: Vec<Ends>,
        problems: &mut Vec<Problem>,
        job: impl Fn(&Repository, Ends) -> Result<T> + Sync,
    ) -> Vec<T> {
        let results = ends.into_par_iter().map_init(
            || self.repo.to_thread_local(),
            |repo, ends| {
                let path = ends
                    .1
                    .as_ref()
                    .or(ends.0.as_ref())
                    .map(|version| version.path.clone())
                    .unwrap_or_default();
                job(repo, ends).map_err(|cause| Problem { path, cause: cause.to_string() })
            },
        );
        let results: Vec<_> = results.collect();
        results
            .into_iter()
            .filter_map(|result| result.map_err(|problem| problems.push(problem)).ok())
            .collect()
    }

    fn read(&self, repo: &Repository, (mut old, mut new): Ends) -> Result<Ends> {
        if let (Some(old), Some(new)) = (&old, &new)
            && new.content == Content::Disk
            && self.hash_on_disk(repo, new).is_some_and(|id| old.content == Content::Blob(id))
        {
            return Ok((None, None));
        }
        let is_same = old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.content == new.content);
        for version in old.iter_mut().chain(&mut new).filter(|version| self.classifier.wants(&version.path)) {
            let bytes = self.bytes(repo, version)?;
            version.count = self.classifier.classify(&version.path, &bytes);
            let is_compared = |count: &&FileCount| {
                is_work(count.role)
                    || (matches!(count.role, Role::Docs | Role::Data) && bytes.len() <= LARGEST_UNPRICED)
            };
            version.code = version
                .count
                .as_ref()
                .filter(|_| !is_same)
                .filter(is_compared)
                .map(|count| code(count, &bytes));
        }
        Ok((old, new))
    }

    /// Reads the new files that would go uncompared, if they have the name of deleted production code.
    fn read_possible_hideouts(&self, gone: &[Version], fresh: &mut [Version]) {
        let stem =
            |version: &Version| path::split(&version.path).1.split('.').next().unwrap_or_default().to_owned();
        let production = gone.iter().filter(|old| old.role() == Some(Role::Production));
        let named: FxHashMap<_, _> =
            production.filter_map(|old| Some((stem(old), old.count.as_ref()?))).collect();
        for new in fresh.iter_mut().filter(|new| new.code.is_none()) {
            if let Some(count) = named.get(&stem(new)) {
                new.code =
                    self.bytes(&self.repo.to_thread_local(), new).ok().map(|bytes| code(count, &bytes));
            }
        }
    }

    fn file(&self, repo: &Repository, (old, new): Ends) -> Result<File> {
        let (status, path, from) = match (&old, &new) {
            (Some(old), Some(new)) if old.path != new.path => {
                (Status::Renamed, &new.path, Some(old.path.clone()))
            }
            (Some(_), Some(new)) => (Status::Modified, &new.path, None),
            (None, Some(new)) => (Status::Added, &new.path, None),
            (Some(old), None) => (Status::Deleted, &old.path, None),
            (None, None) => return Err(Error::Invalid("it is in neither revision".into())),
        };
        let (was, is) = (old.as_ref().and_then(Version::role), new.as_ref().map(Version::role));
        let unlisted = || if self.classifier.excludes(path) { Free::Excluded } else { Free::NotSource };
        let left_production = is.filter(|&role| was == Some(Role::Production) && role != was).map(|role| {
            role.map_or_else(
                || if unlisted() == Free::Excluded { "excluded" } else { "not source" },
                Role::name,
            )
            .to_owned()
        });
        let charged = if left_production.is_some() { old.as_ref() } else { new.as_ref().or(old.as_ref()) };
        let count = charged.and_then(|version| version.count.clone());
        let free = count.as_ref().map_or_else(|| Some(unlisted()), |count| free_role(count.role));
        let is_same = old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.content == new.content);
        let is_compared =
            !is_same && (free.is_none() || old.iter().chain(&new).all(|version| version.code.is_some()));
        let path = path.clone();
        let side = |version: Option<Version>| match (version.filter(|_| is_compared), &count) {
            (Some(Version { code: Some(code), count: Some(_), .. }), _) if left_production.is_none() => {
                Ok(code)
            }
            (Some(version), Some(count)) => self.bytes(repo, &version).map(|bytes| code(count, &bytes)),
            _ => Ok(Code::default()),
        };
        let pair = Pair::new(side(old)?, side(new)?);
        Ok(File { path, from, status, count, free, left_production, pair })
    }

    fn bytes(&self, repo: &Repository, version: &Version) -> Result<Vec<u8>> {
        match version.content {
            Content::Disk => Ok(self.head.read(&version.path)?.unwrap_or_default()),
            Content::Blob(id) => match repo.try_find_object(id).map_err(Error::git("cannot read it"))? {
                Some(object) => Ok(object.detach().data),
                None => Err(Error::Git(format!(
                    "this partial clone lacks it: run `git cat-file -e {id}` to fetch it"
                ))),
            },
        }
    }

    fn hash_on_disk(&self, repo: &Repository, version: &Version) -> Option<ObjectId> {
        gix::objs::compute_hash(repo.object_hash(), gix::objs::Kind::Blob, &self.bytes(repo, version).ok()?)
            .ok()
    }
}

fn code(count: &FileCount, bytes: &[u8]) -> Code {
    // Code that has only now turned binary, by one stray NUL, is still charged.
    Code::read(count.language, scan::text(bytes).map_or_else(|| bytes.to_vec(), |text| text.into_owned()))
}

fn free_role(role: Role) -> Option<Free> {
    match role {
        Role::Production | Role::Test | Role::Example => None,
        Role::Generated => Some(Free::Generated),
        Role::Vendored => Some(Free::Vendored),
        Role::Duplicate => Some(Free::Duplicate),
        Role::Docs => Some(Free::Docs),
        Role::Data => Some(Free::Data),
    }
}

/// The unread ends of each difference, with a deleted blob joined to the path where it turns up.
fn exact_renames(differences: Differences) -> Vec<Ends> {
    let version = |path: &String, content| Version { path: path.clone(), content, count: None, code: None };
    let mut gone: FxHashMap<Content, Vec<Version>> = FxHashMap::default();
    for (path, versions) in differences.iter().rev().filter(|(_, versions)| versions.new.is_none()) {
        if let Some(content) = versions.old.map(Content::Blob) {
            gone.entry(content).or_default().push(version(path, content));
        }
    }
    let mut ends = Vec::new();
    for (path, versions) in &differences {
        let Some(new) = versions.new else { continue };
        let old =
            versions.old.map(|id| version(path, Content::Blob(id))).or_else(|| gone.get_mut(&new)?.pop());
        ends.push((old, Some(version(path, new))));
    }
    let mut deleted: Vec<_> = gone.into_values().flatten().collect();
    deleted.sort_by(|a, b| a.path.cmp(&b.path));
    ends.extend(deleted.into_iter().map(|old| (Some(old), None)));
    ends
}

/// Of several equal new files, only the first was written.
fn mark_copies(files: &mut [File]) {
    let mut seen = FxHashSet::default();
    for file in files.iter_mut().filter(|file| file.status == Status::Added && file.free.is_none()) {
        let code = &file.pair.new.code;
        if code.units.len() >= FEWEST_IN_COPY
            && !seen.insert((code.hash(), file.count.as_ref().map(|count| count.role)))
        {
            (file.free, file.pair) = (Some(Free::Duplicate), Pair::default());
        }
    }
}
