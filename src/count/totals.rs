//! Sums and parts of a count.

use super::{Count, Language, Lines, Role};
use crate::source::path;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Some files, and some lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Total {
    /// Each file counts once, under its main language and role.
    pub files: u64,
    /// Each line counts under the language and role of its region.
    #[serde(flatten)]
    pub lines: Lines,
}

impl std::ops::AddAssign for Total {
    fn add_assign(&mut self, other: Self) {
        self.files += other.files;
        self.lines += other.lines;
    }
}

impl Count {
    /// Totals for each role and language that occur together.
    pub fn totals(&self) -> BTreeMap<(Role, Language), Total> {
        let mut totals = rustc_hash::FxHashMap::<_, Total>::default();
        for file in &self.files {
            totals.entry((file.role, file.language)).or_default().files += 1;
            for region in &file.regions {
                totals.entry((region.role, region.language)).or_default().lines += region.lines;
            }
        }
        totals.into_iter().collect()
    }

    /// Totals for every role, those with nothing included.
    pub fn by_role(&self) -> BTreeMap<Role, Total> {
        let mut sums = BTreeMap::from(Role::ALL.map(|role| (role, Total::default())));
        self.totals().into_iter().for_each(|((role, _), total)| *sums.entry(role).or_default() += total);
        sums
    }

    /// Totals for each language that has files or lines of `role`.
    pub fn by_language(&self, role: Role) -> BTreeMap<Language, Total> {
        let of_role = self.totals().into_iter().filter(|(key, _)| key.0 == role);
        of_role.map(|((_, language), total)| (language, total)).collect()
    }

    /// The logical lines of `role`, for each language that has any.
    pub fn logical(&self, role: Role) -> BTreeMap<Language, u64> {
        let logical =
            self.by_language(role).into_iter().map(|(language, total)| (language, total.lines.logical));
        logical.filter(|&(_, lines)| lines > 0).collect()
    }

    /// The uncounted files that could be the product's code: not those among tests or others' files.
    pub(crate) fn uncounted_in_product(&self) -> impl Iterator<Item = &String> {
        // The nearest folder with counted files speaks for it, by its first and its last.
        let is_apart =
            |folder: &str| {
                let inside = format!("{folder}/");
                let from = &self.files[self.files.partition_point(|file| file.path < inside)..];
                let files = &from[..from.partition_point(|file| file.path.starts_with(&inside))];
                let ends = [files.first()?.role, files.last()?.role];
                Some(ends.iter().all(|role| {
                    matches!(role, Role::Test | Role::Example | Role::Generated | Role::Vendored)
                }))
            };
        self.uncounted.iter().filter(move |path| path::ancestors(path).find_map(is_apart) != Some(true))
    }
}
