//! Bare clones in the user's cache.

use super::{Address, GitProgram};
use crate::{Error, Result, cache};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Where a clone keeps the remote's default branch, whatever that is called today.
const DEFAULT_BRANCH: &str = "refs/see-estimate/head";

/// An up-to-date clone of `url`. The URL is never stored, since it may hold a credential.
pub fn cached(url: &Address, name: &str, rev: Option<&str>, timeout: Duration) -> Result<PathBuf> {
    let root = cache::directory().ok_or_else(|| {
        Error::Invalid("there is no cache directory to clone into: set SEE_ESTIMATE_CACHE".into())
    })?;
    let key = xxhash_rust::xxh3::xxh3_128(url.bare_url().as_bytes());
    let home = root.join("clones").join(format!("{key:032x}"));
    let folder = name.rsplit('/').next().unwrap_or(name);
    let clone = home.join(format!("{folder:.100}.git"));
    update(url.exposed(), &home, &clone, rev, timeout).map(|()| clone).map_err(|cause| match cause {
        // The cache's path would make a report differ between machines.
        Error::Io { source, .. } => Error::Remote(format!("cannot write its clone to the cache: {source}")),
        _ if lacks_head(&cause) => Error::Remote("it is empty: it has no commits on a default branch".into()),
        _ => Error::Remote(url.censor(&cause.to_string())),
    })
}

fn update(url: &str, home: &Path, clone: &Path, rev: Option<&str>, timeout: Duration) -> Result<()> {
    create_private(home).map_err(Error::io(home))?;
    let _lock = cache::claim(home).map_err(Error::io(home))?;

    let unfinished = home.join("unfinished");
    if unfinished.exists() {
        sweep(clone);
    } else if rev.is_some_and(|rev| has_commit(clone, rev)) {
        return Ok(());
    }
    File::create(&unfinished).map_err(Error::io(&unfinished))?;
    match fetch(url, clone, Some(DEFAULT_BRANCH), timeout) {
        // A revision can be had from a server whose default branch is not there.
        Err(cause) if rev.is_some() && lacks_head(&cause) => fetch(url, clone, None, timeout)?,
        fetched => fetched?,
    }
    std::fs::remove_file(&unfinished).map_err(Error::io(&unfinished))
}

fn lacks_head(cause: &Error) -> bool {
    cause.to_string().contains("couldn't find remote ref HEAD")
}

/// Removes what a killed git leaves: locks, which would fail every later fetch, and unfinished packs.
fn sweep(clone: &Path) {
    for file in walkdir::WalkDir::new(clone).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let name = file.file_name().to_string_lossy();
        if name.ends_with(".lock")
            || name.starts_with("tmp_") && file.path().starts_with(clone.join("objects"))
        {
            let _ = std::fs::remove_file(file.path());
        }
    }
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

/// Fetches the branches and tags, and the default branch into the ref `head`.
fn fetch(url: &str, clone: &Path, head: Option<&str>, timeout: Duration) -> Result<()> {
    let git = || GitProgram::new(clone, timeout).env("GIT_DIR", ".");
    let init = |hash: &str| {
        std::fs::create_dir_all(clone).map_err(Error::io(clone))?;
        git().env("GIT_DEFAULT_HASH", hash).run(["init", "--quiet", "--bare", "--template="])?;
        git().run(["symbolic-ref", "HEAD", DEFAULT_BRANCH])
    };
    if !clone.join(DEFAULT_BRANCH).exists() {
        let begun = std::fs::read_to_string(clone.join("config")).unwrap_or_default();
        init(if begun.contains("sha256") { "sha256" } else { "sha1" })?;
    }
    let head = head.map(|name| format!("+HEAD:{name}"));
    let refs = head.as_deref().into_iter().chain(["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"]);
    // A reflog would keep the command, and so the URL. One pack is whole or absent, where loose objects are many.
    let settings = ["-c", "core.logAllRefUpdates=false", "-c", "fetch.unpackLimit=1"];
    let command =
        ["fetch", "--quiet", "--prune", "--no-write-fetch-head", "--no-recurse-submodules", "--", url];
    let fetch = || git().run(settings.into_iter().chain(command).chain(refs.clone())).map(drop);
    match fetch() {
        // Only the server can tell which hash it uses, and asking first would cost every clone a round trip.
        Err(cause) if cause.to_string().contains("server sha256") => {
            std::fs::remove_dir_all(clone).map_err(Error::io(clone))?;
            init("sha256").and_then(|_| fetch())
        }
        fetched => fetched,
    }
}
