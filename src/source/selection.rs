//! Several paths at once, which may overlap.

use super::open::{Place, not_in_revision};
use super::{Source, path, revision};
use crate::Result;
use gix::bstr::ByteSlice;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

impl Source {
    /// Sources that together hold all of `paths`, each with its root as a user would write it.
    ///
    /// Paths of one project become one source, rooted at the folder that they share. So `src tests` has
    /// tests, and a file that two paths hold is there once.
    pub fn open_all(paths: &[PathBuf], rev: Option<&str>) -> Result<Vec<(String, Self)>> {
        let mut places = paths.iter().map(|path| Place::find(path, rev)).collect::<Result<Vec<_>>>()?;
        places.sort_by(|a, b| a.path.cmp(&b.path));
        places.dedup_by(|a, b| a.path == b.path);
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let mut projects: BTreeMap<&Path, Vec<&Place>> = BTreeMap::new();
        let mut outer: Option<&Place> = None;
        for place in &places {
            // A folder with no git takes in whatever lies in it, repositories too.
            let holder = outer.filter(|outer| place.path.starts_with(&outer.path)).unwrap_or(place);
            outer = holder.top.is_none().then_some(holder);
            let nearby =
                if holder.path.starts_with(&here) { Some(here.as_path()) } else { holder.path.parent() };
            projects.entry(holder.top.as_deref().or(nearby).unwrap_or(&holder.path)).or_default().push(place);
        }
        projects.values().map(|places| open_together(places, rev, &here)).collect()
    }
}

fn open_together(places: &[&Place], rev: Option<&str>, here: &Path) -> Result<(String, Source)> {
    let first = places[0];
    let holds_all = |folder: &&Path| places.iter().all(|place| place.path.starts_with(folder));
    let shared = first.path.ancestors().find(holds_all).unwrap_or(&first.path);
    if places.len() == 1 {
        let source = Source::open(&first.given, rev)?;
        let root = if source.only.is_empty() { &first.given } else { first.given.parent().unwrap_or(here) };
        return Ok((label(root), source));
    }
    let only =
        places.iter().map(|place| path::from_native(place.path.strip_prefix(shared).unwrap_or(shared)));
    let source = Source { only: only.collect(), ..Source::open(shared, rev)? };
    if let Some(git) = source.git().filter(|_| !first.is_on_disk(rev)) {
        for (place, path) in places.iter().zip(&source.only) {
            revision::find(git, path)?.ok_or_else(|| not_in_revision(&place.given, rev))?;
        }
    }
    Ok((label(shared.strip_prefix(here).unwrap_or(shared)), source))
}

fn label(root: &Path) -> String {
    let plain: PathBuf = root.components().filter(|part| *part != std::path::Component::CurDir).collect();
    path::path_text(&plain.as_os_str().as_encoded_bytes().replace(std::path::MAIN_SEPARATOR_STR, "/"))
        .into_owned()
}
