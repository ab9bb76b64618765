//! From a location to a repository on disk: in place, in a folder of copies, or in a bare clone in the user's cache.

use super::{Address, GitProgram, Location, RemoteError};
use crate::{Result, cache, source::Source};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{sync::OnceLock, time::Duration};

/// The levels of the copies that are searched for a name: enough for `department/team/repository`.
const DEPTH: usize = 3;
/// Where a clone keeps the remote's default branch, whatever that is called today.
const DEFAULT_BRANCH: &str = "refs/see-estimate/head";

/// Opens listed repositories, cloning into the user's cache those that are not at hand.
#[derive(Debug, Clone)]
pub struct Fetcher {
    pub(crate) copies: Option<PathBuf>,
    pub(crate) timeout: Duration,
    /// Ends the message about a path that is not there. Only the caller knows how its user names the copies.
    pub(crate) advice: &'static str,
    /// The folders among the copies that lie in no repository, by [`key`].
    folders: OnceLock<BTreeMap<String, Vec<PathBuf>>>,
}

impl Default for Fetcher {
    fn default() -> Self {
        Self::new(None, Duration::from_secs(900))
    }
}

impl Fetcher {
    /// With a folder of `copies`, nothing is cloned: URLs, and paths that are not there, are looked for in it.
    /// One clone or fetch may take `timeout`.
    pub fn new(copies: Option<PathBuf>, timeout: Duration) -> Self {
        Self { copies, timeout, advice: "", folders: OnceLock::new() }
    }

    /// The repository at `location`, at `rev` if one is given.
    pub(crate) fn open(&self, location: &Location, rev: Option<&str>) -> Result<Source> {
        Source::open(&self.directory(location, rev)?, rev)
    }

    /// Where the repository is on disk. A clone is brought up to date, unless it has the commit `rev`.
    pub(crate) fn directory(&self, location: &Location, rev: Option<&str>) -> Result<PathBuf, RemoteError> {
        match (location, &self.copies) {
            (Location::Path(path), _) if !matches!(path.try_exists(), Ok(false)) => Ok(path.clone()),
            (Location::Path(path), _) => self.elsewhere(path, rev),
            (Location::Url(url), None) => self.cloned(url, location, rev),
            // Another owner's repository of that name is another project.
            (Location::Url(_), Some(copies)) => {
                let bare = copies.join(location.name() + ".git");
                Ok(if bare.is_dir() { bare } else { copies.join(location.name()) })
            }
        }
    }

    /// The one copy that has the last name in `path`, whatever its case. A repository beats a plain folder.
    fn elsewhere(&self, path: &Path, rev: Option<&str>) -> Result<PathBuf, RemoteError> {
        let folders = self.folders.get_or_init(|| self.copies.as_deref().map(search).unwrap_or_default());
        let mut found = folders.get(&key(path)).cloned().unwrap_or_default();
        if found.iter().any(|folder| is_repository(folder)) {
            found.retain(|folder| is_repository(folder));
        }
        match &found[..] {
            [only] => Ok(only.clone()),
            [one, other, ..] => Err(RemoteError::Ambiguous(one.clone(), other.clone())),
            // A folder of a bare repository, or of a revision, need not be on disk.
            [] if Source::open(path, rev).is_ok() => Ok(path.into()),
            [] => Err(RemoteError::NoFolder { path: path.into(), advice: self.advice }),
        }
    }

    /// An up-to-date clone of `url`. The URL is never stored, since it may hold a credential.
    fn cloned(&self, url: &Address, location: &Location, rev: Option<&str>) -> Result<PathBuf, RemoteError> {
        let key = xxhash_rust::xxh3::xxh3_128(location.to_string().as_bytes());
        let home = cache::directory().ok_or(RemoteError::NoCache)?.join(format!("clones/{key:032x}"));
        let clone = home.join(format!("{:.100}.git", location.name().rsplit('/').next().unwrap_or_default()));
        let mut folders = fs::DirBuilder::new();
        // Private code must not become readable by other users of the machine.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&home)?;
        let _lock = cache::claim(&home)?;

        let unfinished = home.join("unfinished");
        // Only a full hash: a branch or tag may have moved.
        let commit = rev.and_then(|rev| gix::ObjectId::from_hex(rev.as_bytes()).ok());
        if unfinished.exists() {
            sweep(&clone);
        } else if commit.is_some_and(|id| gix::open(&clone).is_ok_and(|repo| repo.has_object(id))) {
            return Ok(clone);
        }
        File::create(&unfinished)?;
        match self.fetch(url, &clone, true) {
            // A revision can be had from a server whose default branch is not there.
            Err(RemoteError::NoDefaultBranch) if rev.is_some() => self.fetch(url, &clone, false)?,
            fetched => fetched?,
        }
        fs::remove_file(&unfinished)?;
        Ok(clone)
    }

    /// Fetches the branches and tags. Git tells its failures apart only by its words, which the locale C fixes.
    fn fetch(&self, url: &Address, clone: &Path, with_default_branch: bool) -> Result<(), RemoteError> {
        let git = || GitProgram::new(clone, self.timeout).env("GIT_DIR", ".");
        let init = |hash: &str| {
            fs::create_dir_all(clone)?;
            git().env("GIT_DEFAULT_HASH", hash).run(["init", "--quiet", "--bare", "--template="])?;
            git().run(["symbolic-ref", "HEAD", DEFAULT_BRANCH])
        };
        if !clone.join(DEFAULT_BRANCH).exists() {
            let begun = fs::read_to_string(clone.join("config")).unwrap_or_default();
            init(if begun.contains("sha256") { "sha256" } else { "sha1" })?;
        }
        let head = with_default_branch.then(|| format!("+HEAD:{DEFAULT_BRANCH}"));
        let refs =
            head.as_deref().into_iter().chain(["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]);
        // A reflog would keep the command, and so the URL. One pack is whole or absent, where loose objects are many.
        let command = "-c core.logAllRefUpdates=false -c fetch.unpackLimit=1 \
                       fetch --quiet --prune --no-write-fetch-head --no-recurse-submodules --";
        let fetch = || match git().run(command.split(' ').chain([url.exposed()]).chain(refs.clone())) {
            Err(RemoteError::GitFailed(words)) if words.contains("couldn't find remote ref HEAD") => {
                Err(RemoteError::NoDefaultBranch)
            }
            Err(RemoteError::GitFailed(words)) => Err(RemoteError::GitFailed(url.censor(&words))),
            fetched => fetched.map(drop),
        };
        match fetch() {
            // Only the server can tell which hash it uses, and asking first would cost every clone a round trip.
            Err(RemoteError::GitFailed(words)) if words.contains("server sha256") => {
                fs::remove_dir_all(clone)?;
                init("sha256").and_then(|_| fetch())
            }
            fetched => fetched,
        }
    }
}

/// Removes what a killed git leaves: locks, which would fail every later fetch, and unfinished packs.
fn sweep(clone: &Path) {
    for file in walkdir::WalkDir::new(clone).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let name = file.file_name().to_string_lossy();
        if name.ends_with(".lock")
            || name.starts_with("tmp_") && file.path().starts_with(clone.join("objects"))
        {
            let _ = fs::remove_file(file.path());
        }
    }
}

fn search(copies: &Path) -> BTreeMap<String, Vec<PathBuf>> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    let mut walk = walkdir::WalkDir::new(copies)
        .min_depth(1)
        .max_depth(DEPTH)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    while let Some(found) = walk.next() {
        let Some(folder) = found.ok().filter(|found| found.file_type().is_dir()) else { continue };
        if is_repository(folder.path()) {
            walk.skip_current_dir();
        }
        folders.entry(key(folder.path())).or_default().push(folder.into_path());
    }
    folders
}

/// Whether `folder` is meant as a repository, even a damaged one.
pub fn is_repository(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let is_named = folder.extension().is_some_and(|extension| extension == "git");
    let signs =
        || ["HEAD", "objects/pack", "refs/heads", "packed-refs"].into_iter().filter(|name| has(name)).count();
    has(".git")
        || has("objects") && has("HEAD")
        || (has("objects") || has("HEAD")) && signs() + usize::from(is_named) > 1
}

fn key(path: &Path) -> String {
    Location::Path(path.to_owned()).short_name().to_lowercase()
}
