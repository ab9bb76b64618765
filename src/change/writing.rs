//! What sort of writing a file is, and so whether a change to it is work.

use super::Free;
use crate::count::{FileCount, Kind, Paper, Role, Rule};
use crate::source::path;

/// Larger docs and data are a program's output, and are not compared.
const LARGEST_WRITTEN: usize = 1 << 20;

/// The logical lines that one change may write in one folder before they are taken for a program's output.
const MOST_PROSE: usize = 3000;
const MOST_CONFIGURATION: usize = 1000;
/// Formats that programs write about as often as people do have lower limits.
const MIXED_FORMATS: [(&str, usize); 3] = [("JSON", 200), ("XML", 500), ("Plain Text", 500)];
/// The other data formats that people write. The rest, such as SVG, come from tools.
const WRITTEN_FORMATS: [&str; 11] = [
    "YAML",
    "TOML",
    "INI",
    "Properties",
    "Configuration",
    "JSON with Comments",
    "MSBuild",
    "NuGet Config",
    "Xcode Config",
    "Cabal",
    "Edn",
];

/// The sorts of writing that are work. A line of each has its own weight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Writing {
    /// Production code and examples.
    Code,
    Test,
    Prose,
    /// Settings, fixtures, and the pages and scripts of a manual.
    Configuration,
}

impl Writing {
    /// What a file of `length` bytes holds, or why it is no work.
    pub fn in_file(count: &FileCount, length: usize) -> Result<Self, Free> {
        let (format, kind) = (count.language.name(), count.language.kind());
        let is_written = WRITTEN_FORMATS.contains(&format) || mixed_limit(format).is_some();
        match (count.role, kind) {
            (Role::Generated, _) => Err(Free::Generated),
            (Role::Vendored, _) => Err(Free::Vendored),
            (Role::Duplicate, _) => Err(Free::Duplicate),
            (Role::Production, _) | (Role::Example, Kind::Programming | Kind::Markup) => Ok(Self::Code),
            (Role::Test, Kind::Programming | Kind::Markup) => Ok(Self::Test),
            (_, Kind::Prose) if is_standard(&count.path) => Err(Free::StandardText),
            _ if length > LARGEST_WRITTEN => Err(Free::Data),
            // The other rules find translations, seeds and tables.
            (Role::Data, _)
                if !matches!(count.rule, Rule::DataLanguage | Rule::ToolConfiguration | Rule::Fixture) =>
            {
                Err(Free::Data)
            }
            (_, Kind::Data) if !is_written => Err(Free::Data),
            (_, Kind::Prose) => Ok(Self::Prose),
            _ => Ok(Self::Configuration),
        }
    }

    /// That of a line in `role`, in a file of this writing.
    pub fn of_line(self, role: Role) -> Self {
        match (self, role) {
            (Self::Code, Role::Test) => Self::Test,
            (Self::Code, Role::Docs) => Self::Prose,
            (Self::Code, Role::Data) => Self::Configuration,
            _ => self,
        }
    }

    pub fn is_code(self) -> bool {
        matches!(self, Self::Code | Self::Test)
    }

    /// The most logical lines that people write in a folder's files of this sort in one change. Code has no limit.
    pub fn limit(self, count: &FileCount) -> Option<usize> {
        let usual = match self {
            Self::Code | Self::Test => return None,
            Self::Prose => MOST_PROSE,
            Self::Configuration => MOST_CONFIGURATION,
        };
        Some(mixed_limit(count.language.name()).unwrap_or(usual))
    }
}

/// Whether the document at `path` is a changelog, whose entries are mostly copied from commits.
pub fn is_changelog(path: &str) -> bool {
    paper(path) == Some(Paper::Changelog)
}

fn mixed_limit(format: &str) -> Option<usize> {
    MIXED_FORMATS.iter().find(|(name, _)| *name == format).map(|&(_, limit)| limit)
}

fn paper(path: &str) -> Option<Paper> {
    Paper::named(path::split(path).1)
}

/// Whether projects copy the document at `path` from each other.
fn is_standard(path: &str) -> bool {
    matches!(paper(path), Some(Paper::Licence | Paper::Dedication | Paper::CodeOfConduct))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Language;

    #[test]
    fn every_format_is_a_language() {
        for name in WRITTEN_FORMATS.into_iter().chain(MIXED_FORMATS.map(|(name, _)| name)) {
            assert_eq!(Language::from_name(name).map(Language::name), Some(name));
        }
    }
}
