//! The two versions of each changed file: read, classified by the base's rules, and joined where it was renamed.

use super::differences::{Content, Differences};
use super::writing::Writing;
use super::{ChangeError, Free};
use crate::count::{Classifier, FileCount, Problem, Role, scan};
use crate::source::{Source, path};
use crate::syntax::Code;
use crate::{Error, Result};
use gix::Repository;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The share of the larger file's statements that the two must have in common, as in git.
const SIMILARITY: f64 = 0.5;
/// A statement in more deleted files than this says nothing of which one a new file was.
const COMMONEST: usize = 16;

/// A file at one end of the change.
#[derive(Debug)]
pub struct Version {
    pub path: String,
    pub content: Content,
    /// `None` if it is excluded or not source.
    pub count: Option<FileCount>,
    /// What it holds, or why it is no work.
    pub writing: Result<Writing, Free>,
    /// `None` if it needs no comparing.
    pub code: Option<Code>,
}

/// The old and new version of a file. At least one is there.
pub type Ends = (Option<Version>, Option<Version>);

impl Version {
    fn unread(path: &str, content: Content) -> Self {
        Self { path: path.to_owned(), content, count: None, writing: Err(Free::NotSource), code: None }
    }

    pub fn role(&self) -> Option<Role> {
        self.count.as_ref().map(|count| count.role)
    }
}

/// Whether both versions are there, with the same bytes.
pub fn are_same((old, new): &Ends) -> bool {
    old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.content == new.content)
}

/// Reads files from `head` and its repository.
pub struct Reader<'a> {
    pub head: &'a Source,
    pub repo: &'a gix::ThreadSafeRepository,
    pub classifier: &'a Classifier<'a>,
}

impl Reader<'_> {
    /// The ends of each file that differs, with renames found.
    pub fn read(&self, differences: &Differences, problems: &mut Vec<Problem>) -> Vec<Ends> {
        let (mut gone, mut fresh, mut paired) = (Vec::new(), Vec::new(), Vec::new());
        for ends in
            self.each(with_exact_renames(differences), problems, |repo, ends| self.read_ends(repo, ends))
        {
            match ends {
                (Some(old), None) => gone.push(old),
                (None, Some(new)) => fresh.push(new),
                both => paired.push(both),
            }
        }
        self.read_possible_hideouts(&gone, &mut fresh);
        paired.extend(with_edited_renames(gone, fresh));
        paired
    }

    /// Does `job` on each file in parallel. A file on which it fails is left out, and added to `problems`.
    pub fn each<T: Send>(
        &self,
        files: Vec<Ends>,
        problems: &mut Vec<Problem>,
        job: impl Fn(&Repository, Ends) -> Result<Option<T>> + Sync,
    ) -> Vec<T> {
        let attempt = |repo: &mut Repository, ends: Ends| {
            let path = ends.1.as_ref().or(ends.0.as_ref()).map(|end| end.path.clone()).unwrap_or_default();
            job(repo, ends).map_err(|cause| Problem { path, cause: cause.to_string() })
        };
        let results: Vec<_> =
            files.into_par_iter().map_init(|| self.repo.to_thread_local(), attempt).collect();
        results
            .into_iter()
            .filter_map(|result| result.map_err(|problem| problems.push(problem)).ok()?)
            .collect()
    }

    /// The statements of `version`, read in the language of `count`.
    pub fn code_as(&self, repo: &Repository, version: &Version, count: &FileCount) -> Result<Code> {
        self.bytes(repo, version).map(|bytes| code(count, &bytes))
    }

    /// `None` for a file on disk that was only touched.
    fn read_ends(&self, repo: &Repository, mut ends: Ends) -> Result<Option<Ends>> {
        if let (Some(old), Some(new)) = &ends
            && new.content == Content::Disk
            && let Ok(bytes) = self.bytes(repo, new)
            && gix::objs::compute_hash(repo.object_hash(), gix::objs::Kind::Blob, &bytes)
                .is_ok_and(|id| old.content == Content::Blob(id))
        {
            return Ok(None);
        }
        let is_compared = !are_same(&ends);
        let (old, new) = &mut ends;
        let bytes = [self.wanted(repo, old.as_mut())?, self.wanted(repo, new.as_mut())?];
        // Most changes have fewer files than there are cores.
        ([old, new], bytes).into_par_iter().for_each(|(version, bytes)| {
            if let Some((version, bytes)) = version.as_mut().zip(bytes)
                && let Some(count) = self.classifier.classify(&version.path, &bytes)
            {
                version.writing = Writing::in_file(&count, bytes.len());
                version.code = (is_compared && version.writing.is_ok()).then(|| code(&count, &bytes));
                version.count = Some(count);
            }
        });
        Ok(Some(ends))
    }

    /// The bytes of a version, unless its path alone says that it is no work.
    fn wanted(&self, repo: &Repository, version: Option<&mut Version>) -> Result<Option<Vec<u8>>> {
        match version {
            Some(version) if self.classifier.wants(&version.path) => {
                return self.bytes(repo, version).map(Some);
            }
            Some(version) if self.classifier.excludes(&version.path) => version.writing = Err(Free::Excluded),
            _ => {}
        }
        Ok(None)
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
                new.code = self.code_as(&self.repo.to_thread_local(), new, count).ok();
            }
        }
    }

    fn bytes(&self, repo: &Repository, version: &Version) -> Result<Vec<u8>> {
        match version.content {
            Content::Disk => Ok(self.head.read(&version.path)?.unwrap_or_default()),
            Content::Blob(id) => {
                let object = repo.try_find_object(id).map_err(Error::git("cannot read it"))?;
                Ok(object.ok_or_else(|| ChangeError::Unfetched(id.to_string()))?.detach().data)
            }
        }
    }
}

fn code(count: &FileCount, bytes: &[u8]) -> Code {
    // Code that has only now turned binary, by one stray NUL, is still charged.
    Code::read(count.language, scan::text(bytes).map_or_else(|| bytes.to_vec(), |text| text.into_owned()))
}

/// The unread ends of each difference, with a deleted blob joined to the path where it turns up.
fn with_exact_renames(differences: &Differences) -> Vec<Ends> {
    let mut gone: FxHashMap<Content, Vec<Version>> = FxHashMap::default();
    for (path, versions) in differences.iter().rev().filter(|(_, versions)| versions.new.is_none()) {
        if let Some(content) = versions.old.map(Content::Blob) {
            gone.entry(content).or_default().push(Version::unread(path, content));
        }
    }
    let mut ends = Vec::new();
    for (path, versions) in differences {
        let Some(new) = versions.new else { continue };
        let old = versions.old.map(|id| Version::unread(path, Content::Blob(id)));
        ends.push((old.or_else(|| gone.get_mut(&new)?.pop()), Some(Version::unread(path, new))));
    }
    let mut deleted: Vec<_> = gone.into_values().flatten().collect();
    deleted.sort_by(|a, b| a.path.cmp(&b.path));
    ends.extend(deleted.into_iter().map(|old| (Some(old), None)));
    ends
}

/// Joins each deleted file to the added file most like it, and leaves the rest alone.
fn with_edited_renames(gone: Vec<Version>, fresh: Vec<Version>) -> Vec<Ends> {
    let mut candidates =
        if gone.is_empty() || fresh.is_empty() { Vec::new() } else { candidates(&gone, &fresh) };
    let same_name =
        |from: usize, to: usize| path::split(&gone[from].path).1 == path::split(&fresh[to].path).1;
    candidates.sort_by(|&(a, from_a, to_a), &(b, from_b, to_b)| {
        b.total_cmp(&a)
            .then_with(|| same_name(from_b, to_b).cmp(&same_name(from_a, to_a)))
            .then((from_a, to_a).cmp(&(from_b, to_b)))
    });
    let [mut gone, mut fresh] =
        [gone, fresh].map(|versions| versions.into_iter().map(Some).collect::<Vec<_>>());
    let mut pairs = Vec::new();
    for (_, from, to) in candidates {
        if gone[from].is_some() && fresh[to].is_some() {
            pairs.push((gone[from].take(), fresh[to].take()));
        }
    }
    pairs.extend(gone.into_iter().flatten().map(|old| (Some(old), None)));
    pairs.extend(fresh.into_iter().flatten().map(|new| (None, Some(new))));
    pairs
}

/// The similarity of each pair that is alike enough, with its places in `gone` and `fresh`.
fn candidates(gone: &[Version], fresh: &[Version]) -> Vec<(f64, usize, usize)> {
    let old: Vec<_> = gone.iter().map(fingerprints).collect();
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (from, prints) in old.iter().enumerate() {
        prints.iter().for_each(|&print| holders.entry(print).or_default().push(from));
    }
    let mut found = Vec::new();
    for (to, new) in fresh.iter().map(fingerprints).enumerate() {
        let telling =
            new.iter().filter_map(|print| holders.get(print)).filter(|files| files.len() <= COMMONEST);
        for from in telling.flatten().copied().collect::<FxHashSet<_>>() {
            let similarity =
                new.intersection(&old[from]).count() as f64 / new.len().max(old[from].len()) as f64;
            found.extend((similarity >= SIMILARITY).then_some((similarity, from, to)));
        }
    }
    found
}

fn fingerprints(version: &Version) -> FxHashSet<u64> {
    version
        .code
        .iter()
        .flat_map(|code| &code.units)
        .filter(|unit| unit.counts)
        .map(|unit| unit.fingerprint)
        .collect()
}
