//! Where each commit has the source's folder, which may have been moved since.

use super::changes::changed_files;
use super::{Column, Commit, Id, Log};
use crate::history::Unusable;
use crate::progress::Progress;
use crate::source::path;
use gix::Repository;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use xxhash_rust::xxh3::Xxh3Default;

/// A folder is followed across this many moves.
const MOST_MOVES: usize = 16;
/// Each move is sought in this many of the commits that create the folder, since branches may create it too.
const MOST_BIRTHS: usize = 8;

/// Where a folder is, or once was.
#[derive(Debug, Clone, Default)]
pub struct Place {
    /// From the top of the repository.
    pub folder: String,
    /// The files and folders in it that were moved, unless all were.
    pub names: Option<BTreeSet<String>>,
}

impl Place {
    /// Whether the file at `path` in it is one of the source's.
    pub fn holds(&self, path: &str) -> bool {
        self.names.as_ref().is_none_or(|names| names.contains(path.split('/').next().unwrap_or_default()))
    }

    /// Its tree under `root`, if it is there, with a digest of its `names`. `None` if a tree cannot be read.
    fn find(&self, repo: &Repository, root: Id) -> Option<Option<(Id, u64)>> {
        let mut tree = root.0;
        if !self.folder.is_empty() {
            let names = self.folder.split('/').map(|name| path::bytes(name).into_owned());
            let entry = repo.find_tree(tree).and_then(|root| root.lookup_entry(names)).ok()?;
            let Some(entry) = entry.filter(|entry| entry.mode().is_tree()) else { return Some(None) };
            tree = entry.object_id();
        }
        if self.names.is_none() {
            return Some(Some((Id(tree), 0)));
        }
        let (object, mut digest) = (repo.find_tree(tree).ok()?, None);
        for entry in
            object.decode().ok()?.entries.iter().filter(|entry| self.holds(&path::path_text(entry.filename)))
        {
            digest
                .get_or_insert_with(Xxh3Default::new)
                .update(&[entry.filename, entry.oid.as_bytes()].concat());
        }
        Some(digest.map(|digest| (Id(tree), digest.digest())))
    }
}

impl Log {
    /// Gives each commit the tree of the source's folder.
    pub(super) fn find_folder(&mut self, progress: &dyn Progress) -> Result<(), Unusable> {
        let mut next = Some((Place { folder: self.git.prefix.clone(), names: None }, self.newest_first()));
        if self.git.prefix.is_empty() {
            self.commits.iter_mut().for_each(|commit| commit.tree = Some(commit.root));
            self.places.push(Place::default());
            return Ok(());
        }
        while let Some((place, rows)) = next.filter(|_| self.places.len() <= MOST_MOVES) {
            let roots = rows.iter().map(|&row| self.commits[row].root);
            let column = Column::new(&self.git, "folders", &(&place.folder, &place.names));
            let trees = column.cells(roots, progress, |repo, root| place.find(repo, root));
            for &row in &rows {
                let commit = &mut self.commits[row];
                let found = trees.get(&commit.root).ok_or_else(|| match self.git.filters().is_empty() {
                    true => Unusable::Damaged(format!("cannot read the tree of commit {}", commit.id.0)),
                    false => Unusable::Treeless,
                })?;
                commit.tree = found.map(|(tree, _)| tree);
                (commit.place, commit.digest) = (self.places.len(), found.map_or(0, |(_, digest)| digest));
            }
            let repo = self.git.repo.to_thread_local();
            let is_birth = |commit: &&Commit| {
                commit.tree.is_some()
                    && commit.parents.iter().all(|&parent| self.commits[parent].tree.is_none())
            };
            let births = rows.iter().map(|&row| &self.commits[row]).filter(is_birth).take(MOST_BIRTHS);
            let mut steps = births.flat_map(|birth| birth.parents.iter().map(move |&parent| (birth, parent)));
            next = steps.find_map(|(birth, parent)| {
                Some((
                    former_place(&repo, &place, self.commits[parent].root, birth.root)?,
                    self.before_move(parent),
                ))
            });
            self.places.push(place);
        }
        Ok(())
    }

    /// The rows with no tree yet that are ancestors of `row`, or on the branches that left those.
    fn before_move(&self, row: usize) -> Vec<usize> {
        let (rows, mut children) = (self.newest_first(), vec![Vec::new(); self.commits.len()]);
        for &child in rows.iter().filter(|&&row| self.commits[row].tree.is_none()) {
            self.commits[child].parents.iter().for_each(|&parent| children[parent].push(child));
        }
        let mut related = self.reached(&[self.commits[row].id.0]);
        let mut pending: Vec<_> = rows.iter().copied().filter(|&row| related[row]).collect();
        while let Some(row) = pending.pop() {
            pending
                .extend(children[row].iter().filter(|&&child| !std::mem::replace(&mut related[child], true)));
        }
        rows.into_iter().filter(|&row| related[row] && self.commits[row].tree.is_none()).collect()
    }
}

/// The folder that lost most of the files that `place` gained between two root trees. Files are known by their paths
/// inside the folders, since a move often edits them, as it does a Java package's.
fn former_place(repo: &Repository, place: &Place, before: Id, after: Id) -> Option<Place> {
    let files = changed_files(repo, [Some(before), Some(after)])?;
    let inside = files.iter().filter_map(|(path, [_, new])| new.and(path::below(path, &place.folder)));
    let gained: FxHashSet<_> = inside.filter(|path| place.holds(path)).collect();
    let mut lost = BTreeMap::<_, usize>::new();
    for (path, _) in files.iter().filter(|(_, [_, new])| new.is_none()) {
        let matching = path::ancestors(path)
            .filter(|folder| path::below(path, folder).is_some_and(|rest| gained.contains(rest)));
        matching.for_each(|folder| *lost.entry(folder).or_default() += 1);
    }
    let (folder, _) =
        lost.into_iter().max_by_key(|&(_, files)| files).filter(|(_, files)| 2 * files >= gained.len())?;
    let names = gained.iter().filter_map(|path| path.split('/').next()).map(String::from).collect();
    let (whole, part) =
        (Place { folder: folder.into(), names: None }, Place { folder: folder.into(), names: Some(names) });
    let tree = repo.find_tree(whole.find(repo, before)??.0.0).ok()?;
    let is_whole = tree.iter().flatten().all(|entry| part.holds(&path::path_text(entry.filename())));
    Some(if is_whole { whole } else { part })
}
