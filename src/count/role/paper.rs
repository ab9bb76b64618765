//! The documents that most projects have, by their names.

/// A licence, a changelog or the like.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    /// A licence, which may name its holder.
    Licence,
    /// A licence that has no holder.
    Dedication,
    /// A notice of copyright.
    Notice,
    CodeOfConduct,
    Changelog,
    /// Named as some projects name their changelog, and others an ordinary page.
    News,
}

/// How each one's name begins. The first match wins.
const NAMES: [(Paper, &[&str]); 6] = [
    (Paper::Licence, &["license", "licence", "copying", "mit-license"]),
    (Paper::Dedication, &["unlicense"]),
    (Paper::Notice, &["copyright", "notice"]),
    (Paper::CodeOfConduct, &["code_of_conduct", "code-of-conduct"]),
    (Paper::Changelog, &["changelog", "changes."]),
    (
        Paper::News,
        &["changes", "news", "history", "releases", "release-notes", "release_notes", "releasenotes"],
    ),
];

impl Paper {
    /// What a document called `name` is, in any letter case. Its ending is not looked at.
    pub fn named(name: &str) -> Option<Self> {
        let begins =
            |start: &&str| name.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
        NAMES.iter().find(|(_, starts)| starts.iter().any(begins)).map(|&(paper, _)| paper)
    }

    /// Whether it says who may do what with the code.
    pub fn is_legal(self) -> bool {
        matches!(self, Self::Licence | Self::Dedication | Self::Notice)
    }

    /// Whether it is likely to list releases.
    pub fn is_log(self) -> bool {
        matches!(self, Self::Changelog | Self::News)
    }
}
