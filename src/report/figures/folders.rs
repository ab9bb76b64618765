//! A tree of files, as the two levels of a treemap.

use super::{Shape, Tile};
use crate::report::number::{counted, whole};
use crate::source::path;
use std::collections::BTreeMap;

/// A folder with more than this share of the whole gives way to its own folders, as `src/main/java` should.
const DOMINANT: f64 = 0.6;
/// A folder with more than this share is not one tile, but a tile for each thing in it.
const LARGEST_TILE: f64 = 0.06;

/// A path, and its lines.
type File<'a> = (&'a str, u64);

/// Folders as groups, and their files and folders as tiles.
pub fn treemap(files: &[(String, u64)]) -> Shape {
    let mut open: Vec<File> = files.iter().map(|(path, lines)| (path.as_str(), *lines)).collect();
    let [limit, largest] = [DOMINANT, LARGEST_TILE].map(|share| share * lines(&open) as f64);
    let (mut groups, mut folder) = (Vec::new(), "");
    while !open.is_empty() {
        let (loose, nested): (Vec<_>, Vec<_>) =
            std::mem::take(&mut open).into_iter().partition(|(file, _)| path::split(file).0 == folder);
        groups.push(group(folder, &loose, largest));
        for (child, inside) in children(folder, &nested) {
            if lines(&inside) as f64 > limit {
                (folder, open) = (child, inside);
            } else {
                groups.push(group(child, &inside, largest));
            }
        }
    }
    Shape::Treemap(groups)
}

fn lines(files: &[File]) -> u64 {
    files.iter().map(|(_, lines)| lines).sum()
}

/// The files under each entry of `folder`, by that entry's path.
fn children<'a>(folder: &str, files: &[File<'a>]) -> BTreeMap<&'a str, Vec<File<'a>>> {
    let start = if folder.is_empty() { 0 } else { folder.len() + 1 };
    let mut children = BTreeMap::<_, Vec<_>>::new();
    for &(file, lines) in files {
        let end = file[start..].find('/').map_or(file.len(), |slash| start + slash);
        children.entry(&file[..end]).or_default().push((file, lines));
    }
    children
}

fn group(folder: &str, files: &[File], largest: f64) -> (Tile, Vec<Tile>) {
    let (mut tiles, mut pending) = (Vec::new(), vec![(folder, files.to_vec())]);
    while let Some((parent, files)) = pending.pop() {
        let entries = children(parent, &files);
        let is_alone = entries.len() == 1;
        for (child, inside) in entries {
            let is_folder = inside[0].0 != child;
            if is_folder && (is_alone || lines(&inside) as f64 > largest) {
                pending.push((child, inside));
            } else {
                tiles.push(tile(
                    format!("{}{}", path::split(child).1, if is_folder { "/" } else { "" }),
                    &inside,
                ));
            }
        }
    }
    (tile(if folder.is_empty() { "(top level)" } else { folder }.into(), files), tiles)
}

fn tile(label: String, files: &[File]) -> Tile {
    let value = lines(files) as f64;
    Tile { label, text: counted(whole(value), "line"), value }
}
