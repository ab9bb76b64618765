//! Sums and parts of a count.

use super::{Count, Language, Lines, Role};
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
    /// Takes in the count of another source, whose paths get `root` in front.
    pub(super) fn absorb(&mut self, root: &str, mut other: Self) {
        if !root.is_empty() {
            let files = other.files.iter_mut().map(|file| &mut file.path);
            let left_out = other.left_out.iter_mut().map(|folder| &mut folder.path);
            let problems = other.problems.iter_mut().map(|problem| &mut problem.path);
            for path in files.chain(&mut other.uncounted).chain(left_out).chain(problems) {
                *path = format!("{}/{path}", root.trim_end_matches('/'));
            }
        }
        self.files.append(&mut other.files);
        self.files.sort_by(|a, b| a.path.cmp(&b.path));
        self.uncounted.append(&mut other.uncounted);
        self.uncounted.sort();
        self.unread.append(&mut other.unread);
        self.left_out.append(&mut other.left_out);
        self.problems.append(&mut other.problems);
        self.warnings.append(&mut other.warnings);
    }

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
}
