//! Sums and parts of a count.

use super::{Count, Language, Lines, Region, Role, Rule};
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
    pub fn uncounted_in_product(&self) -> impl Iterator<Item = &String> {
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

    /// The part that lies in `folder`. Paths and roles stay as they are, and warnings stay behind.
    pub fn within(&self, folder: &str) -> Self {
        let inside = |path: &str| path::below(path, folder.trim_matches('/')).is_some();
        Self {
            files: self.files.iter().filter(|file| inside(&file.path)).cloned().collect(),
            uncounted: self.uncounted.iter().filter(|path| inside(path)).cloned().collect(),
            left_out: self.left_out.iter().filter(|folder| inside(&folder.path)).cloned().collect(),
            problems: self.problems.iter().filter(|problem| inside(&problem.path)).cloned().collect(),
            warnings: Vec::new(),
        }
    }

    /// Keeps the regions whose language and role `keep` accepts, and the files that have any or are empty.
    pub fn retain(&mut self, keep: impl Fn(Language, Role) -> bool) {
        self.files.retain_mut(|file| {
            file.regions.retain(|region| keep(region.language, region.role));
            if keep(file.language, file.role) {
                return true;
            }
            let Some(&Region { language, role, .. }) = file.regions.first() else { return false };
            if role != file.role {
                file.rule = Rule::Part(role);
            }
            (file.language, file.role) = (language, role);
            true
        });
    }

    /// Takes in the count of another source, whose paths get `root` in front.
    pub fn absorb(&mut self, root: &str, mut other: Self) {
        if !root.is_empty() {
            let files = other.files.iter_mut().map(|file| &mut file.path);
            let left_out = other.left_out.iter_mut().map(|folder| &mut folder.path);
            let problems = other.problems.iter_mut().map(|problem| &mut problem.path);
            for path in files.chain(&mut other.uncounted).chain(left_out).chain(problems) {
                *path = format!("{}/{path}", root.trim_end_matches('/'));
            }
        }
        if *self == Self::default() {
            *self = other;
            return;
        }
        self.files.append(&mut other.files);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.uncounted.append(&mut other.uncounted);
        self.uncounted.sort();
        self.left_out.append(&mut other.left_out);
        self.problems.append(&mut other.problems);
        self.warnings.append(&mut other.warnings);
    }
}
