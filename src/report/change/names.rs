//! The names of files and revisions, and bounded lists of them.

use crate::change::{Change, FileChange, Free};
use crate::count::Role;
use crate::listing::first;
use std::collections::BTreeMap;

/// The most names in a sentence, and in a list.
pub const FEW: usize = 3;
pub const MANY: usize = 20;
/// A longer name is cut at its start, since a path's end tells most.
const LONGEST_NAME: usize = 160;
/// Two paths that are no longer than this together are both written out.
const LONGEST_RENAMING: usize = 60;

/// Up to `most` of the files that left production, and what each became.
pub fn departures(change: &Change, most: usize) -> Vec<String> {
    let departure =
        |file: &FileChange| Some(format!("{}: now {}", file_name(file), file.left_production.as_ref()?));
    first(change.files.iter().filter_map(departure), most)
}

/// A line for each reason that files cost nothing, with up to `most` of their names.
pub fn free(change: &Change, most: usize) -> Vec<String> {
    let mut groups: BTreeMap<Free, Vec<String>> = BTreeMap::new();
    for (reason, file) in change.files.iter().filter_map(|file| Some((file.free?, file))) {
        groups.entry(reason).or_default().push(file_name(file));
    }
    groups
        .into_iter()
        .map(|(why, names)| format!("{}: {}", reason(why), first(names, most).join(", ")))
        .collect()
}

pub fn reason(free: Free) -> &'static str {
    match free {
        Free::Renamed => "renamed",
        Free::Moved => "moved code",
        Free::Reformatted => "reformatted",
        Free::Comments => "only comments",
        Free::Empty => "no statements",
        Free::Duplicate => "copies",
        Free::Generated => "generated or lock files",
        Free::Vendored => "vendored",
        Free::StandardText => "standard texts",
        Free::Data => "bulk data and translations",
        Free::Excluded => "excluded",
        Free::NotSource => "binary or in no known language",
    }
}

/// What the charged lines of a role are called.
pub fn role(role: Role) -> &'static str {
    if role == Role::Data { "configuration" } else { role.name() }
}

/// A file's path, with the earlier one if it was renamed.
pub fn file_name(file: &FileChange) -> String {
    file.from.as_ref().map_or_else(|| name(&file.path), |from| renaming(from, &file.path))
}

/// Where the two paths are long, the folders that they share are written once, as in git: `src/{a/ → b/}c.rs`.
fn renaming(from: &str, to: &str) -> String {
    let [old, new] = [from, to].map(|path| path.split_inclusive('/').collect::<Vec<_>>());
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    if from.len() + to.len() <= LONGEST_RENAMING || start + end == 0 {
        return format!("{} → {}", name(from), name(to));
    }
    let middle = |parts: &[&str]| parts[start..parts.len() - end].concat();
    name(&format!(
        "{}{{{} → {}}}{}",
        old[..start].concat(),
        middle(&old),
        middle(&new),
        old[old.len() - end..].concat()
    ))
}

pub fn name(text: &str) -> String {
    match text.len().checked_sub(LONGEST_NAME) {
        Some(excess @ 1..) => format!("…{}", &text[text.ceil_char_boundary(excess)..]),
        _ => text.to_owned(),
    }
}

/// A full hash cut short. Any other name is left whole.
pub fn short(revision: &str) -> &str {
    if revision.len() >= 40 && revision.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        &revision[..10]
    } else {
        revision
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_renaming_has_its_shared_folders_once() {
        let renaming =
            super::renaming("packages/shop/v3/benchmarks/cart.ts", "packages/shop/src/v3/benchmarks/cart.ts");
        assert_eq!(renaming, "packages/shop/{ → src/}v3/benchmarks/cart.ts");
    }
}
