//! What a project calls itself and who holds its copyright, to tell its own code from copied code.

use super::banner::{Banner, Terms, holders, names};
use super::conventions::{folders, has};
use super::directory::Directory;
use crate::count::Language;
use crate::source::path;
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

/// The files that make a folder a package.
const MANIFESTS: &[&str] = &[
    "package.json",
    "Cargo.toml",
    "go.mod",
    "pyproject.toml",
    "setup.py",
    "composer.json",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "mix.exs",
    "pubspec.yaml",
    "Gemfile",
    "package.yaml",
    "Package.swift",
    "build.sbt",
    "project.clj",
    "deps.edn",
    "rebar.config",
    "dune-project",
];

/// The endings of those that bear the package's name.
pub const NAMED_MANIFESTS: [&str; 5] = [".csproj", ".fsproj", ".vbproj", ".cabal", ".gemspec"];

/// How the lines of a manifest or README begin that say who made the project.
const BYLINES: [&str; 6] = ["author", "maintainer", "copyright", "module ", "groupid", "organization"];

/// The most licences of one folder that are read.
const LICENCES: usize = 4;

/// The lines of a list of authors that are read.
const CREDITS: usize = 300;

/// A README says what a project is within this many characters.
const INTRODUCTION: usize = 300;

/// The files whose banners show who writes a project: so many, and so many from each of so many folders.
const SAMPLE: usize = 40;
const SAMPLE_PER_FOLDER: usize = 3;
const SAMPLE_FOLDERS: usize = 300;

/// The files of the top source folder that show whether it has a principal holder.
const TOP_SAMPLE: usize = 12;

/// One file in this many makes a holder usual, or strangers unremarkable.
const USUAL: usize = 5;

/// It comes from the files alone, never from the folder's name, which differs between copies.
#[derive(Debug)]
pub struct Project<'a> {
    root: Directory<'a>,
    /// In lower case, as are the texts below.
    names: Vec<String>,
    /// The words that name the holders in its licence.
    holders: Vec<String>,
    readme: String,
    /// The text of its licences.
    pub licence: String,
    makers: OnceLock<Makers>,
}

/// Who a project's papers and files say that it is by.
#[derive(Debug)]
struct Makers {
    /// The words that could name them.
    words: FxHashSet<String>,
    /// The licences that their files state.
    terms: Terms,
    /// Whether files are commonly in yet other names, so that a strange name shows nothing.
    are_many: bool,
}

/// What the banner of one of a project's files says.
struct Sampled {
    folder: String,
    holders: Vec<String>,
    terms: Terms,
}

impl<'a> Project<'a> {
    pub fn read(root: &Directory<'a>) -> Self {
        let first = |start: &str| first_text(root, start);
        let package = first("package.json").and_then(|json| {
            let manifest: serde_json::Value = serde_json::from_str(&json).ok()?;
            Some(path::split(manifest.get("name")?.as_str()?).1.to_owned())
        });
        let readme = first("readme").unwrap_or_default();
        let names = package
            .into_iter()
            .chain(title(&readme))
            .chain(first("CMakeLists.txt").and_then(|script| cmake_name(&script)))
            .map(|name| name.trim_end_matches(".js").to_owned())
            .collect();
        let licence = licence(root).unwrap_or_default();
        Self {
            root: root.clone(),
            names,
            holders: holders(&licence),
            readme,
            licence,
            makers: OnceLock::new(),
        }
    }

    /// A path of the source, from the project's root.
    pub fn inner<'p>(&self, path: &'p str) -> &'p str {
        path::below(path, &self.root.path).unwrap_or(path)
    }

    /// Whether its root says what it is, as a folder that only holds an unpacked archive does not.
    pub fn has_name(&self) -> bool {
        !self.names.is_empty()
    }

    /// Whether it has a name or a licence, against which others' can be held.
    pub fn is_described(&self) -> bool {
        self.has_name() || !self.licence.is_empty()
    }

    /// Whether it was never packaged or licensed, and its README begins by describing something other than `name`.
    pub fn is_informal_and_not(&self, name: &str) -> bool {
        self.licence.is_empty()
            && !has_manifest(&self.root)
            && self.has_name()
            && !self.readme.chars().take(INTRODUCTION).collect::<String>().contains(name)
    }

    /// Whether this is the project called `name`, which is in lower case.
    pub fn is_named(&self, name: &str) -> bool {
        // Dear ImGui is `imgui`, and nlohmann_json is `nlohmann`.
        self.names.iter().any(|own| {
            own == name
                || own.split_once(' ').is_some_and(|(_, rest)| rest == name)
                || own.split_once('_').is_some_and(|(first, _)| first == name)
        })
    }

    /// Whether its name is that of a tool for testing, in whose source `mocks` is a feature.
    pub fn is_test_tool(&self) -> bool {
        let is_telling = |word: &str| {
            ["test", "mock", "bench"].iter().any(|start| word.starts_with(start))
                || ["test", "spec", "mock", "unit", "bench"].iter().any(|end| word.ends_with(end))
        };
        self.names
            .iter()
            .any(|name| name.split(' ').count() <= 3 && name.split([' ', '-', '_']).any(is_telling))
    }

    pub fn has_holder(&self) -> bool {
        !self.holders.is_empty()
    }

    /// Whether `text`, which is in lower case, names the project.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        // A title of several words is written as one in addresses and packages.
        let forms = |name: &String| ["", " ", "-", "_"].map(|joint| name.replace([' ', '-', '_'], joint));
        self.names.iter().filter(|name| name.len() > 2).flat_map(forms).any(|name| text.contains(&name))
    }

    /// Whether `text`, which is in lower case, names the project or a holder in its licence.
    pub fn is_credited_in(&self, text: &str) -> bool {
        self.is_mentioned_in(text) || names(text).any(|word| self.holders.iter().any(|holder| holder == word))
    }

    /// Whether `text`, which is in lower case, names one of the project's makers.
    pub fn is_by(&self, text: &str) -> bool {
        names(text).any(|word| self.makers().words.contains(word))
    }

    /// Whether `banner` names the project, or is in the name of one of its makers.
    pub fn owns(&self, banner: &Banner) -> bool {
        self.is_credited_in(&banner.text) || self.is_by(&holders(&banner.text).join(" "))
    }

    /// Whether so many people put their own names on its files that another shows nothing.
    pub fn has_many_holders(&self) -> bool {
        self.makers().are_many
    }

    /// Whether its README links to someone else's repository called `name`.
    pub fn links_to(&self, name: &str) -> bool {
        repositories(&self.readme).any(|(owner, repository)| repository == name && !self.is_by(owner))
    }

    /// The licences that its own files state.
    pub fn terms(&self) -> Terms {
        self.makers().terms
    }

    /// Whether `folder` is its root or the source folder in that.
    pub fn is_top(&self, folder: &str) -> bool {
        matches!(self.inner(folder), "" | "src" | "source" | "Source")
    }

    fn makers(&self) -> &Makers {
        self.makers.get_or_init(|| {
            let sample = self.sample();
            let named = sample.iter().flat_map(|file| &file.holders);
            let mut words: FxHashSet<_> =
                named.filter(|word| self.is_usual(word, &sample)).chain(&self.holders).cloned().collect();
            let principal = self.principal();
            words.extend(principal.iter().flatten().cloned());
            let (strange, own): (Vec<_>, Vec<_>) = sample.iter().partition(|file| {
                !file.holders.is_empty() && !file.holders.iter().any(|word| words.contains(word))
            });
            let strangers: FxHashSet<_> = strange.iter().map(|file| &file.holders).collect();
            words.extend(self.names_in_papers());
            Makers {
                words,
                terms: own.iter().fold(Terms::default(), |all, file| all.and(file.terms)),
                are_many: principal.is_none() && strangers.len() > 2 && USUAL * strange.len() >= sample.len(),
            }
        })
    }

    /// The words that name whoever holds most of a full top folder, however many libraries lie under it.
    ///
    /// There are no words if most of its files name nobody, and `None` if they are few or in many names.
    fn principal(&self) -> Option<Vec<String>> {
        let inner = self.root.folders.iter().map(|name| path::join(&self.root.path, name));
        inner.chain([self.root.path.clone()]).filter(|folder| self.is_top(folder)).find_map(|folder| {
            let top = self.root.open(&folder);
            let files = Sampled::of(&top, top.spread_sources(TOP_SAMPLE));
            let are_most =
                |test: &dyn Fn(&&Sampled) -> bool| 2 * files.iter().filter(test).count() > TOP_SAMPLE;
            let named = files.iter().flat_map(|file| &file.holders);
            let words: Vec<_> =
                named.filter(|word| are_most(&|file| file.holders.contains(word))).cloned().collect();
            // The files in a root are often only scripts.
            let is_unsigned = folder != self.root.path && are_most(&|file| file.holders.is_empty());
            (!words.is_empty() || is_unsigned).then_some(words)
        })
    }

    /// Whether `word` is on many files, and not only on those of one folder that could be a library.
    fn is_usual(&self, word: &String, sample: &[Sampled]) -> bool {
        let files: Vec<_> = sample.iter().filter(|file| file.holders.contains(word)).collect();
        let is_spread =
            files.iter().skip(1).any(|file| file.folder != files[0].folder || self.is_top(&file.folder));
        let is_most = files.len() == sample.len() || 2 * files.len() > sample.len() && !self.has_holder();
        is_most || is_spread && USUAL * files.len() >= sample.len()
    }

    /// The words in its lists of authors, in its bylines, and for the owner of its repository.
    fn names_in_papers(&self) -> Vec<String> {
        let manifests =
            MANIFESTS.iter().filter_map(|name| self.root.text(name)).collect::<String>().to_lowercase();
        let credits = ["authors", "maintainers", "copyright"].map(|start| first_text(&self.root, start));
        let bylines = manifests.lines().chain(self.readme.lines()).filter(|line| {
            let start = line.trim_start_matches(|letter: char| !letter.is_alphabetic());
            BYLINES.iter().any(|key| start.starts_with(key))
        });
        let linked = repositories(&self.readme).chain(repositories(&manifests));
        let owners = linked.filter(|(_, name)| self.is_mentioned_in(name)).map(|(owner, _)| owner);
        let papers =
            bylines.chain(owners).chain(credits.iter().flatten().flat_map(|text| text.lines().take(CREDITS)));
        papers.flat_map(names).map(str::to_owned).collect()
    }

    /// The source files nearest the root, outside the folders where libraries are put.
    fn sample(&self) -> Vec<Sampled> {
        let is_apart = |name: &str| has(folders::LIBRARIES, name) || has(folders::SERVED, name);
        let folders = self.root.clone().product_folders("").take(SAMPLE_FOLDERS);
        let own = folders.filter(|folder| !self.inner(&folder.path).split('/').any(is_apart));
        own.flat_map(|folder| Sampled::of(&folder, folder.sources().take(SAMPLE_PER_FOLDER)))
            .take(SAMPLE)
            .collect()
    }
}

impl Sampled {
    fn of(folder: &Directory, files: impl Iterator<Item = (Language, String)>) -> Vec<Self> {
        let read = |(language, text): (_, String)| {
            let banner = Banner::of(language, &text);
            Self {
                folder: folder.path.clone(),
                holders: banner.makers(),
                terms: Terms::stated_in(&banner.text),
            }
        };
        files.map(read).collect()
    }
}

/// The owner and name of each repository on GitHub that `text` links to.
pub fn repositories(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("github.com/").skip(1).filter_map(|address| {
        let (owner, rest) = address.split_once('/')?;
        let name = rest.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter)).next()?;
        Some((owner, name.trim_end_matches('.').trim_end_matches(".git")))
    })
}

pub fn has_manifest(directory: &Directory) -> bool {
    directory.files.iter().any(|name| {
        MANIFESTS.contains(&&**name) || NAMED_MANIFESTS.iter().any(|ending| name.ends_with(ending))
    })
}

/// `jquery` of `jquery-3.1.0`.
pub fn without_version(name: &str) -> &str {
    let bytes = name.as_bytes();
    let is_version = |at: &usize| {
        matches!(bytes[*at], b'-' | b'_' | b'.' | b'@')
            && matches!(bytes[at + 1..], [b'0'..=b'9', ..] | [b'v', b'0'..=b'9', ..])
    };
    &name[..(1..bytes.len()).find(is_version).unwrap_or(name.len())]
}

/// The text, in lower case, of the first file whose name begins with `start`.
pub fn first_text(directory: &Directory, start: &str) -> Option<String> {
    let starts = |name: &str| name.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    Some(directory.text(directory.files.iter().find(|name| starts(name))?)?.to_lowercase())
}

/// The text of the folder's licences, in lower case.
pub fn licence(directory: &Directory) -> Option<String> {
    let is_licence = |name: &str| {
        let (stem, extension) = path::split_extension(name);
        (super::Paper::named(name) == Some(super::Paper::Licence) || matches!(stem, "gpl" | "lgpl"))
            && matches!(
                extension,
                "" | "md" | "txt" | "rst" | "TXT" | "MIT" | "BSD" | "GPL" | "LGPL" | "LESSER"
            )
    };
    // Of `LICENSE-APACHE` and `LICENSE-MIT`, it is the last that names the holder.
    let texts =
        directory.files.iter().rev().filter(|name| is_licence(name)).filter_map(|name| directory.text(name));
    texts.take(LICENCES).reduce(|all, text| all + "\n" + &text).map(|text| text.to_lowercase())
}

/// The first line of a README that starts with a word, up to any subtitle.
pub fn title(readme: &str) -> Option<String> {
    let mut lines = readme.lines().take(30).map(|line| line.trim_start_matches(['#', ' ', '=']));
    let line = lines.find(|line| line.starts_with(char::is_alphanumeric) && !line.starts_with("readme"))?;
    let title = line.split([':', '[', '!', '(', '—', '<', ',']).next()?.split(" - ").next()?;
    Some(title.trim().to_owned())
}

fn cmake_name(script: &str) -> Option<String> {
    let (_, arguments) = script.split_once("\nproject(").or_else(|| script.split_once("\nproject ("))?;
    Some(arguments.split([' ', '\n', '\r', ')', '"']).find(|word| !word.is_empty())?.to_owned())
}
