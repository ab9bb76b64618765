//! Reading the two versions of each changed file, and classifying them by the base's rules.

use super::git::{Content, Differences};
use super::matter::Matter;
use super::{Free, renames};
use crate::count::{Classifier, FileCount, Problem, Role, scan};
use crate::source::{Source, path};
use crate::syntax::Code;
use crate::{Error, Result};
use gix::{ObjectId, Repository};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A file at one end of the change.
#[derive(Debug)]
pub struct Version {
    pub path: String,
    pub content: Content,
    /// `None` if it is excluded or not source.
    pub count: Option<FileCount>,
    /// What it holds, or why it is no work.
    pub matter: Result<Matter, Free>,
    /// `None` if it needs no comparing.
    pub code: Option<Code>,
}

/// The old and new version of a file. At least one is there.
pub type Ends = (Option<Version>, Option<Version>);

impl Version {
    pub fn unread(path: &str, content: Content) -> Self {
        Self { path: path.to_owned(), content, count: None, matter: Err(Free::NotSource), code: None }
    }

    pub fn role(&self) -> Option<Role> {
        self.count.as_ref().map(|count| count.role)
    }

    fn take_in(&mut self, classifier: &Classifier, bytes: &[u8], is_compared: bool) {
        let Some(count) = classifier.classify(&self.path, bytes) else { return };
        self.matter = Matter::of(&count, bytes.len());
        self.code = (is_compared && self.matter.is_ok()).then(|| code(&count, bytes));
        self.count = Some(count);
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
        for ends in self.each(renames::exact(differences), problems, |repo, ends| self.read_ends(repo, ends))
        {
            match ends {
                None => {}
                Some((Some(old), None)) => gone.push(old),
                Some((None, Some(new))) => fresh.push(new),
                Some(both) => paired.push(both),
            }
        }
        self.read_possible_hideouts(&gone, &mut fresh);
        paired.extend(renames::edited(gone, fresh));
        paired
    }

    /// Does `job` on each file in parallel. A file on which it fails is left out, and added to `problems`.
    pub fn each<T: Send>(
        &self,
        files: Vec<Ends>,
        problems: &mut Vec<Problem>,
        job: impl Fn(&Repository, Ends) -> Result<T> + Sync,
    ) -> Vec<T> {
        let attempt = |repo: &mut Repository, ends: Ends| {
            let path = ends.1.as_ref().or(ends.0.as_ref()).map(|end| end.path.clone()).unwrap_or_default();
            job(repo, ends).map_err(|cause| Problem { path, cause: cause.to_string() })
        };
        let results: Vec<_> =
            files.into_par_iter().map_init(|| self.repo.to_thread_local(), attempt).collect();
        results
            .into_iter()
            .filter_map(|result| result.map_err(|problem| problems.push(problem)).ok())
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
            && self.hash(repo, new).is_some_and(|id| old.content == Content::Blob(id))
        {
            return Ok(None);
        }
        let is_compared = !are_same(&ends);
        let (old, new) = &mut ends;
        let bytes = [self.wanted(repo, old.as_mut())?, self.wanted(repo, new.as_mut())?];
        // Most changes have fewer files than there are cores.
        ([old, new], bytes).into_par_iter().for_each(|(version, bytes)| {
            if let Some((version, bytes)) = version.as_mut().zip(bytes) {
                version.take_in(self.classifier, &bytes, is_compared);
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
            Some(version) if self.classifier.excludes(&version.path) => version.matter = Err(Free::Excluded),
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
            Content::Blob(id) => match repo.try_find_object(id).map_err(Error::git("cannot read it"))? {
                Some(object) => Ok(object.detach().data),
                None => Err(Error::Git(format!(
                    "this partial clone lacks it: run `git cat-file -e {id}` to fetch it"
                ))),
            },
        }
    }

    fn hash(&self, repo: &Repository, version: &Version) -> Option<ObjectId> {
        let bytes = self.bytes(repo, version).ok()?;
        gix::objs::compute_hash(repo.object_hash(), gix::objs::Kind::Blob, &bytes).ok()
    }
}

fn code(count: &FileCount, bytes: &[u8]) -> Code {
    // Code that has only now turned binary, by one stray NUL, is still charged.
    Code::read(count.language, scan::text(bytes).map_or_else(|| bytes.to_vec(), |text| text.into_owned()))
}
