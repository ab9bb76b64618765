//! A folder that already holds the repositories that a list names.

use super::Location;
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// The levels that are searched for a name: enough for `department/team/repository`.
const DEPTH: usize = 3;

/// A folder of repositories, which stands in for cloning and for paths that are not there.
#[derive(Debug, Clone)]
pub struct Copies {
    root: PathBuf,
    /// The folders under it that lie in no repository, by [`key`].
    folders: Arc<OnceLock<BTreeMap<String, Vec<PathBuf>>>>,
}

impl From<PathBuf> for Copies {
    fn from(root: PathBuf) -> Self {
        Self { root, folders: Arc::default() }
    }
}

impl Copies {
    /// `<owner>/<name>` or `<owner>/<name>.git`. Another owner's repository of that name is another project.
    pub(super) fn of_url(&self, url: &Location) -> PathBuf {
        let with_suffix = self.root.join(url.name() + ".git");
        if with_suffix.is_dir() { with_suffix } else { self.root.join(url.name()) }
    }

    /// The one folder that has the last name in `path`, whatever its case. A repository beats a plain folder.
    pub(super) fn named_like(&self, path: &Path) -> Result<Option<PathBuf>> {
        let mut found =
            self.folders.get_or_init(|| self.search()).get(&key(path)).cloned().unwrap_or_default();
        if found.iter().any(|folder| is_repository(folder)) {
            found.retain(|folder| is_repository(folder));
        }
        match &found[..] {
            [one, other, ..] => Err(Error::Remote(format!(
                "it may be {} or {}: write its path in the list",
                one.display(),
                other.display()
            ))),
            _ => Ok(found.pop()),
        }
    }

    fn search(&self) -> BTreeMap<String, Vec<PathBuf>> {
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        let walk = walkdir::WalkDir::new(&self.root).min_depth(1).max_depth(DEPTH).follow_links(true);
        let mut walk = walk.sort_by_file_name().into_iter();
        while let Some(found) = walk.next() {
            let Some(folder) = found.ok().filter(|found| found.file_type().is_dir()) else { continue };
            if is_repository(folder.path()) {
                walk.skip_current_dir();
            }
            folders.entry(key(folder.path())).or_default().push(folder.into_path());
        }
        folders
    }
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
