//! Bare clones in the user's cache.

use super::{GitProgram, without_credentials};
use crate::{Error, Result, cache};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where a clone keeps the remote's default branch, whatever that is called today.
const DEFAULT_BRANCH: &str = "refs/see-estimate/head";

/// An up-to-date clone of `url`. The URL is never stored, since it may hold a credential.
pub fn cached(url: &str, name: &str, rev: Option<&str>, timeout: Duration) -> Result<PathBuf> {
    let root = cache::directory().ok_or_else(|| {
        Error::Invalid("there is no cache directory to clone into: set SEE_ESTIMATE_CACHE".into())
    })?;
    let key = xxhash_rust::xxh3::xxh3_128(without_credentials(url).as_bytes());
    let home = root.join("clones").join(format!("{key:032x}"));
    create_private(&home).map_err(Error::io(&home))?;
    // The system drops this lock when its holder dies, so two scans take turns and a kill blocks nobody.
    let lock = File::create(home.join("lock")).map_err(Error::io(&home))?;
    lock.lock().map_err(Error::io(&home))?;

    let clone = home.join(format!("{}.git", name.rsplit('/').next().unwrap_or(name)));
    if rev.is_some_and(|rev| has_commit(&clone, rev)) {
        return Ok(clone);
    }
    let unfinished = home.join("unfinished");
    if unfinished.exists() {
        // A killed git leaves lock files that would fail every later fetch.
        let _ = std::fs::remove_dir_all(&clone);
    }
    File::create(&unfinished).map_err(Error::io(&unfinished))?;
    let fetched = fetch(url, &clone, timeout);
    std::fs::remove_file(&unfinished).map_err(Error::io(&unfinished))?;
    fetched.map(|()| clone)
}

/// Private code must not become readable by other users of the machine.
fn create_private(folder: &Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Only a full hash: a branch or tag may have moved.
fn has_commit(clone: &Path, rev: &str) -> bool {
    gix::ObjectId::from_hex(rev.as_bytes())
        .is_ok_and(|id| gix::open(clone).is_ok_and(|repo| repo.has_object(id)))
}

fn fetch(url: &str, clone: &Path, timeout: Duration) -> Result<()> {
    std::fs::create_dir_all(clone).map_err(Error::io(clone))?;
    let git = || GitProgram::new(clone, timeout).env("GIT_DIR", ".");
    git().run(["init", "--quiet", "--bare", "--template="])?;
    git().run(["symbolic-ref", "HEAD", DEFAULT_BRANCH])?;
    let head = format!("+HEAD:{DEFAULT_BRANCH}");
    let refs = [head.as_str(), "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    git()
        .run(["fetch", "--quiet", "--prune", "--no-write-fetch-head", "--", url].into_iter().chain(refs))
        .map(drop)
}
