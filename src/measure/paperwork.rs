//! The traces that years of upkeep, and agents, leave in a tree. They stand in for a history that is missing.

use crate::count::Paper;
use crate::history::agent::INSTRUCTION_PATHS;
use crate::history::assistance::unmarked_level;
use crate::source::Source;
use gix::bstr::ByteSlice;
use serde::{Deserialize, Serialize};

/// The practices that a project takes up as it matures, each by how its files' paths start, in lower case and
/// with any `.github/`, `docs/` or leading dot taken off. A changelog, a licence and a code of conduct are three more.
const PRACTICES: [&[&str]; 14] = [
    &["contributing"],
    &["security."],
    &["issue_template"],
    &["pull_request_template"],
    &["codeowners", "maintainers"],
    &["authors", "contributors", "thanks", "credits", "mailmap", "all-contributorsrc"],
    &[
        "workflows/",
        "travis",
        "circleci",
        "gitlab-ci",
        "appveyor",
        "azure-pipelines",
        "jenkinsfile",
        "buildkite",
        "cirrus",
    ],
    &["dependabot", "renovate"],
    &["editorconfig"],
    &["funding"],
    &["dockerfile", "docker-compose", "compose.y"],
    &[
        "eslint",
        "rubocop",
        "golangci",
        "clang-",
        "flake8",
        "pylint",
        "pre-commit",
        "prettier",
        "scalafmt",
        "swiftlint",
        "rustfmt",
        "clippy",
        "ruff",
        "biome",
    ],
    &["codecov", "coveralls", "coveragerc"],
    &["index.", "conf.py", "mkdocs", "book.toml"],
];
/// The endings of a file of prose, which tell `HISTORY.md` from `history.py`.
const PROSE: &[&str] = &["md", "markdown", "rst", "txt", "adoc", "org", "rdoc"];
/// A licence names its holder at the top. Further down come other people's notices.
const LICENCE_HEAD: usize = 1000;
/// The most changelogs and licences that are read.
const MOST_READ: usize = 8;
const YEARS: std::ops::RangeInclusive<u16> = 1985..=2060;
/// When agents that take instructions came into wide use.
const AGENT_ERA: f64 = 2025.0;
/// The practices that a project may have from its first weeks.
const YOUNG_PRACTICES: u64 = 4;

/// What a tree's own paperwork shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Paperwork {
    /// How many of 17 practices it has, such as a changelog, CI, or a guide for contributors.
    pub practices: u64,
    /// Its CI workflows.
    pub workflows: u64,
    /// The lines of its README.
    pub readme: u64,
    /// The lines of its changelogs.
    pub changelog: u64,
    /// The first and last year in its licences, changelogs and dated file names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub years: Option<[u16; 2]>,
    /// Whether it has instructions for AI agents.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub agents: bool,
}

impl Paperwork {
    /// The traces in `source`, whose own files are at `paths`, in order.
    pub(super) fn find<'a>(source: &Source, paths: impl Iterator<Item = &'a str>) -> Self {
        let mut found = Self::default();
        let mut practised = [false; PRACTICES.len() + 3];
        let mut unread = MOST_READ;
        for path in paths {
            found.note(migration_year(path));
            let Some(name) = practice_name(path) else { continue };
            let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
            let is_prose = !name.contains('/')
                && name.rsplit_once('.').is_none_or(|(_, ending)| PROSE.contains(&ending));
            found.agents |= INSTRUCTION_PATHS.iter().any(|known| {
                path.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
            });
            found.workflows += u64::from(name.starts_with("workflows/"));
            let paper = Paper::named(&name);
            let (is_log, is_legal) = (paper.is_some_and(Paper::is_log), paper.is_some_and(Paper::is_legal));
            // `history.py` and `index.js` only look like paperwork.
            if is_prose || !(is_log || is_legal || starts(&["index.", "security.", "authors", "credits"])) {
                let shown = [is_log, is_legal, paper == Some(Paper::CodeOfConduct)]
                    .into_iter()
                    .chain(PRACTICES.map(starts));
                practised.iter_mut().zip(shown).for_each(|(seen, is_shown)| *seen |= is_shown);
            }
            if is_prose && unread > 0 && (is_log || is_legal || starts(&["readme"]) && found.readme == 0) {
                unread -= 1;
                found.read(&name, &source.read(path).ok().flatten().unwrap_or_default());
            }
        }
        Self { practices: practised.iter().filter(|&&seen| seen).count() as u64, ..found }
    }

    /// The earliest year in its files.
    pub fn first_year(&self) -> Option<u16> {
        self.years.map(|[first, _]| first)
    }

    /// The likely share of the work done with AI assistance. Instructions speak only for the years of agents,
    /// out of the project's age if that is known, or else out of the years in its files.
    pub fn ai_assistance(&self, age_years: Option<f64>) -> f64 {
        let end = self.years.map_or(AGENT_ERA, |[_, last]| f64::from(last).max(AGENT_ERA)) + 1.0;
        let dated = self.first_year().map(|first| end - f64::from(first));
        match (self.agents, dated.into_iter().chain(age_years).reduce(f64::max)) {
            // With no date, each practice past a young project's few stands for more years without agents.
            (true, None) => (0.8 - 0.08 * self.practices.saturating_sub(YOUNG_PRACTICES) as f64).max(0.1),
            (true, Some(life)) => 0.9 * ((end - AGENT_ERA) / life).min(1.0),
            (false, _) => self.first_year().map_or(0.0, |first| unmarked_level(f64::from(first) + 0.5)),
        }
    }

    fn read(&mut self, name: &str, bytes: &[u8]) {
        let text = crate::files::decode(bytes);
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        if name.starts_with("readme") {
            self.readme = lines().count() as u64;
        } else if Paper::named(name).is_some_and(Paper::is_log) {
            self.changelog += lines().count() as u64;
            // Releases are dated in headings, which are short; a year in a sentence could be anything.
            lines()
                .filter(|line| line.len() < 60 || line.starts_with('#'))
                .flat_map(years)
                .for_each(|year| self.note(Some(year)));
        } else {
            let head = text[..text.floor_char_boundary(LICENCE_HEAD)].lines().map(str::to_lowercase);
            // The GNU licences carry the copyright of the licence's own text.
            for notice in head.filter(|line| {
                ["copyright", "(c)", "©"].iter().any(|sign| line.contains(sign))
                    && !line.contains("free software f")
            }) {
                years(&notice).for_each(|year| self.note(Some(year)));
            }
        }
    }

    fn note(&mut self, year: Option<u16>) {
        if let Some(year) = year {
            self.years =
                Some(self.years.map_or([year; 2], |[first, last]| [first.min(year), last.max(year)]));
        }
    }
}

/// The name that [`PRACTICES`] go by, for a path near enough the top to be paperwork.
fn practice_name(path: &str) -> Option<String> {
    let inner = [".github/", "docs/", "doc/"].iter().find_map(|folder| path.strip_prefix(folder));
    let is_near = inner.is_some_and(|inner| inner.as_bytes().find_iter("/").count() < 2)
        || path.starts_with('.')
        || !path.contains('/');
    let name = is_near.then(|| inner.unwrap_or(path).trim_start_matches('.').to_lowercase())?;
    // GitHub runs only the YAML in its own folder. A manual has pages on workflows too.
    let is_run = path.starts_with(".github/") && (name.ends_with(".yml") || name.ends_with(".yaml"));
    (is_run || !name.starts_with("workflows/")).then_some(name)
}

/// The years that stand alone in `line`, and not as part of a version, a hash or an issue's number.
fn years(line: &str) -> impl Iterator<Item = u16> {
    let words = line
        .split(|c: char| !c.is_alphanumeric() && !"#./!".contains(c))
        .map(|word| word.trim_end_matches('.'));
    // `2020/01/31` and `31.01.2020` are dates; `1.2020` and `pull/2020` are not.
    let year_of = |word: &str| {
        let parts: Vec<_> =
            word.split(['.', '/']).map(|part| part.parse::<u16>().ok()).collect::<Option<_>>()?;
        match parts[..] {
            [year] | [year, 1..=12, 1..=31] | [1..=31, 1..=31, year] => Some(year),
            _ => None,
        }
    };
    words
        .filter(|word| word.len() >= 4 && word.starts_with(|c: char| c.is_ascii_digit()))
        .filter_map(year_of)
        .filter(|year| YEARS.contains(year))
}

/// The year of a database migration named for its time, such as `20200131120000_add_users.rb`.
fn migration_year(path: &str) -> Option<u16> {
    let (_, after) = path.split_at(memchr::memmem::find(path.as_bytes(), b"igrat")?);
    let stamp = after
        .split('/')
        .map(|name| name.trim_start_matches(['V', 'v']))
        .find(|name| name.starts_with("20"))?;
    let digits: String =
        stamp.chars().filter(|c| !"-_".contains(*c)).take_while(char::is_ascii_digit).collect();
    // Laravel ships migrations dated 2014 and 2019 in every new project.
    digits
        .get(..4)?
        .parse()
        .ok()
        .filter(|year| digits.len() >= 8 && YEARS.contains(year) && !digits.ends_with("00000"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dates_are_years() {
        let found = |line| years(line).collect::<Vec<_>>();
        assert_eq!(found("## [1.2.0] - 2019-03-01"), [2019]);
        assert_eq!(found("Copyright 2014-2021."), [2014, 2021]);
        assert_eq!(found("31.01.2020, 2018/01/31"), [2020, 2018]);
        assert!(found("fix #2015, pull/2016, v1.2017, abc2018, 20190").is_empty());
        assert_eq!(
            ["db/migrate/20200131120512_add.rb", "src/2020_01_31.rs"].map(migration_year),
            [Some(2020), None]
        );
    }

    #[test]
    fn only_what_github_runs_is_a_workflow() {
        for path in
            ["docs/workflows/a.md", "doc/workflows/a.yml", ".workflows/a.yml", ".github/workflows/README.md"]
        {
            assert_eq!(practice_name(path), None, "{path}");
        }
        assert_eq!(practice_name(".github/workflows/ci.yaml").as_deref(), Some("workflows/ci.yaml"));
    }

    #[test]
    fn instructions_speak_only_for_recent_years() {
        let since = |first| {
            Paperwork { agents: true, years: Some([first, 2026]), ..Paperwork::default() }.ai_assistance(None)
        };
        assert_eq!(since(2025), 0.9);
        assert!((since(2007) - 0.9 * 2.0 / 20.0).abs() < 1e-12);
        assert_eq!(Paperwork { agents: true, ..Paperwork::default() }.ai_assistance(Some(8.0)), 0.9 / 8.0);
        let undated =
            |practices| Paperwork { agents: true, practices, ..Paperwork::default() }.ai_assistance(None);
        assert_eq!([undated(2), undated(17)], [0.8, 0.1]);
    }
}
