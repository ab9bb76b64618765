//! A tree of files, as the two levels of a treemap.

use super::{Shape, Tile};
use crate::report::number::{counted, whole};
use crate::source::path;
use std::collections::BTreeMap;

/// A folder with more than this share of the whole gives way to its own folders, as `src/main/java` should.
const DOMINANT: f64 = 0.6;

/// A path, and its lines.
type File<'a> = (&'a str, u64);

/// Folders as groups, and their files and folders as tiles.
pub fn treemap(files: &[(String, u64)]) -> Shape {
    let mut open: Vec<File> = files.iter().map(|(path, lines)| (path.as_str(), *lines)).collect();
    let limit = DOMINANT * lines(&open) as f64;
    let (mut groups, mut folder) = (Vec::new(), "");
    while !open.is_empty() {
        let (loose, nested): (Vec<_>, Vec<_>) =
            std::mem::take(&mut open).into_iter().partition(|(file, _)| path::split(file).0 == folder);
        groups.push(group(folder, &loose));
        for (child, inside) in children(folder, &nested) {
            if lines(&inside) as f64 > limit {
                (folder, open) = (child, inside);
            } else {
                groups.push(group(child, &inside));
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

fn group(folder: &str, files: &[File]) -> (Tile, Vec<Tile>) {
    let tile = |label: String, files: &[File]| {
        let value = lines(files) as f64;
        Tile { label, text: counted(whole(value), "line"), value }
    };
    let entries = children(folder, files);
    if let (1, Some((child, inside))) = (entries.len(), entries.first_key_value())
        && inside[0].0 != *child
    {
        return group(child, inside);
    }
    let entry = |(child, inside): (&str, Vec<File>)| {
        tile(format!("{}{}", path::split(child).1, if inside[0].0 == child { "" } else { "/" }), &inside)
    };
    let label = if folder.is_empty() { "(top level)" } else { folder };
    (tile(label.into(), files), entries.into_iter().map(entry).collect())
}
