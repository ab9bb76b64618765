//! Opening a repository that we do not trust, and saying why one cannot be read.

use super::{SourceError, reftable, revision};
use crate::files::MAX_FILE_BYTES;
use crate::{Error, Result};
use gix::discover::path::{from_gitdir_file, from_plain_file};
use gix::{ObjectId, Repository};
use std::{path::Path, sync::Arc};
use walkdir::WalkDir;

/// What gix reads whole from a repository's folder. It would wait for ever on a pipe there, or on `/dev/zero`.
const CONTROLS: &str =
    "HEAD commondir config config.worktree index shallow packed-refs refs objects/info objects/pack";
/// How much of each folder among those is looked at, so that thousands of refs slow nothing down.
const MOST_CHECKED: usize = 200;

/// Where a source lies in a git repository.
#[derive(Debug, Clone)]
pub struct Git {
    pub repo: gix::ThreadSafeRepository,
    /// The revision asked for, or else `HEAD`. `None` before the first commit.
    pub commit: Option<ObjectId>,
    /// The source's folder from the top of the repository, with no `/` at either end.
    pub prefix: String,
    pub(super) trees: Arc<revision::Trees>,
    /// Where `repo` reads its refs, if git keeps them in a reftable.
    _refs: Arc<Option<tempfile::TempDir>>,
}

impl Git {
    /// The repository whose `.git` or bare folder is at `path`, at `rev` or else `HEAD`.
    pub(super) fn open(path: &Path, rev: Option<&str>) -> Result<Self> {
        let opened = open(path).and_then(|mut repo| Ok((reftable::adopt(&mut repo)?.into(), repo)));
        let (_refs, repo) =
            opened.map_err(Error::git(format_args!("cannot read the repository {}", path.display())))?;
        let local = repo.to_thread_local();
        let commit = rev.map_or_else(|| head(&local, path), |rev| resolve(&local, path, rev).map(Some))?;
        Ok(Self { repo, commit, prefix: String::new(), trees: Arc::default(), _refs })
    }

    pub(super) fn at(&self, commit: ObjectId) -> Self {
        Self { commit: Some(commit), trees: Default::default(), ..self.clone() }
    }

    /// The same commit, from another folder.
    pub(super) fn within(self, prefix: &str) -> Self {
        Self { prefix: prefix.to_owned(), ..self }
    }

    /// What a partial clone leaves out, such as `blob:none`. A whole one has no filters.
    pub fn filters(&self) -> Vec<String> {
        let repo = self.repo.to_thread_local();
        let config = repo.config_snapshot();
        let remotes = config.sections_by_name("remote").into_iter().flatten();
        remotes.filter_map(|remote| Some(remote.value("partialCloneFilter")?.to_string())).collect()
    }
}

fn open(path: &Path) -> Result<gix::ThreadSafeRepository, String> {
    let own = if path.is_file() { from_gitdir_file(path).ok() } else { None };
    let own = own.as_deref().unwrap_or(path);
    check_folder(own)?;
    if let Some(Ok(common)) = from_plain_file(&own.join("commondir")) {
        check_folder(&own.join(common))?;
    }
    // Reduced trust makes gix drop each command and path in the repository's configuration,
    // whoever owns it. Isolation keeps out the environment and included files.
    let options = gix::open::Options::isolated()
        .with_enforced_trust(gix::sec::Trust::Reduced)
        .open_path_as_is(true)
        .config_overrides([format!("gitoxide.objects.allocLimit={MAX_FILE_BYTES}")]);
    options.open(path).map(Repository::into_sync).map_err(|cause| cause.probable_cause().to_string())
}

fn check_folder(folder: &Path) -> Result<(), String> {
    let is_plain = |kind: std::fs::FileType| kind.is_file() || kind.is_dir();
    let mut controls = CONTROLS
        .split(' ')
        .flat_map(|name| WalkDir::new(folder.join(name)).into_iter().take(MOST_CHECKED))
        .flatten();
    let odd = controls.find(|found| {
        !is_plain(found.file_type())
            && found.path().metadata().is_ok_and(|target| !is_plain(target.file_type()))
    });
    odd.map_or(Ok(()), |found| Err(format!("its `{}` is not a regular file", found.file_name().display())))
}

fn head(repo: &Repository, path: &Path) -> Result<Option<ObjectId>> {
    let doing = format!("cannot read HEAD of {}", path.display());
    Ok(repo.head().map_err(Error::git(doing))?.id().map(gix::Id::detach))
}

fn resolve(repo: &Repository, path: &Path, rev: &str) -> Result<ObjectId> {
    let Ok(id) = repo.rev_parse_single(rev) else {
        // In a damaged repository no revision resolves, however it is spelt.
        if let Some(head) = head(repo, path)? {
            revision::root_tree(repo, head)?;
        }
        return Err(SourceError::UnknownRevision(rev.into(), repo.is_shallow().unwrap_or_default()).into());
    };
    let commit = id.object().and_then(gix::Object::peel_to_commit);
    Ok(commit.map_err(Error::git(format!("revision `{rev}` is not a readable commit")))?.id)
}
