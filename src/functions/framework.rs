//! What the files in `rules/` can say, and which languages each is for.

use super::pattern::Pattern;
use crate::count::{Language, Role};
use aho_corasick::AhoCorasick;
use globset::{GlobBuilder, GlobSet};
use once_cell::sync::OnceCell;
use serde::Deserialize;
use std::collections::BTreeMap;

const SCRIPTS: &str = "JavaScript, TypeScript, JSX, TSX";
const PROGRAMS: &str = "SQL, C#, Elixir, Go, Java, Kotlin, PHP, Python, Ruby, Rust, JavaScript, TypeScript";

macro_rules! rule_files {
    ($($name:literal: $languages:expr,)*) => {
        [$(RuleFile {
            languages: $languages,
            text: include_str!(concat!("rules/", $name, ".toml")),
            parsed: OnceCell::new(),
        }),*]
    };
}

/// Where two frameworks match the same tokens, the earlier has them.
pub static RULE_FILES: [RuleFile; 41] = rule_files! {
    "spring": "Java, Kotlin",
    "jax-rs": "Java, Kotlin",
    "jpa": "Java, Kotlin",
    "picocli": "Java, Kotlin",
    "aspnet": "C#",
    "entity-framework": "C#",
    "django": "Python",
    "flask": "Python",
    "python-models": "Python",
    "python-jobs": "Python",
    "click": "Python",
    "argparse": "Python",
    "rails": "Ruby",
    "active-record": "Ruby",
    "laravel": "PHP",
    "symfony": "PHP",
    "symfony-yaml": "YAML",
    "nestjs": SCRIPTS,
    "express": SCRIPTS,
    "next": SCRIPTS,
    "sveltekit": "JavaScript, TypeScript, Svelte",
    "trpc": SCRIPTS,
    "node-models": SCRIPTS,
    "commander": SCRIPTS,
    "phoenix": "Elixir",
    "go-routers": "Go",
    "go-models": "Go",
    "cobra": "Go",
    "axum": "Rust",
    "actix": "Rust",
    "rocket": "Rust",
    "rust-models": "Rust",
    "clap": "Rust",
    "prisma": "Prisma",
    "sql": PROGRAMS,
    "migrations": "Elixir, PHP, Python, Ruby, JavaScript, TypeScript",
    "graphql": "GraphQL, JavaScript, TypeScript",
    "protobuf": "Protocol Buffers",
    "openapi": "YAML, JSON",
    "mail-senders": PROGRAMS,
    "mail": "*",
};

pub struct RuleFile {
    languages: &'static str,
    text: &'static str,
    parsed: OnceCell<Framework>,
}

impl RuleFile {
    pub fn is_for(&self, language: Language) -> bool {
        self.languages.split(", ").any(|name| name == "*" || name == language.name())
    }

    pub fn framework(&self) -> &Framework {
        self.parsed.get_or_init(|| toml::from_str(self.text).expect("a test reads every file of rules"))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Framework {
    pub name: String,
    /// Text that some file or manifest must have, or the framework is not in use.
    pub signs: Needles,
    /// Text that a file must have to be parsed.
    pub words: Needles,
    /// The paths that can hold anything, and those of them that do not.
    pub files: Globs,
    pub skip: Globs,
    /// The paths that are parsed without any of `words`, such as those of constants.
    pub always: Globs,
    /// The roles that are read besides production.
    pub roles: Vec<Role>,
    /// Whether its files only describe the code, and so are read only where code shows little.
    pub describes: bool,
    /// The language in the strings of other languages that the rules are for.
    pub embedded: Option<Language>,
    /// Whether `@Annotation(…)` in a comment is code.
    pub commented: bool,
    /// Whether its text is put in lower case first.
    pub ignore_case: bool,
    /// Text after which a migration undoes itself.
    pub until: Needles,
    /// Whether the `a` in `a.get("/b")` gives a route its prefix.
    pub receivers: bool,
    /// How a path starts that takes no prefix.
    pub absolute: Vec<String>,
    /// The files that can give all of a module's routes a prefix, and a regular expression that captures it.
    pub configuration: Globs,
    pub configured_prefix: String,
    /// The folders under which a file's path is its route.
    pub roots: Vec<String>,
    /// Text in a finished path, and the template that takes its place.
    pub replace: BTreeMap<String, String>,
    /// The first that fits a token has it.
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rule {
    pub is: Finding,
    /// With none, the rule is about the whole file.
    #[serde(rename = "match")]
    pub pattern: Option<Pattern>,
    pub files: Globs,
    pub over: Extent,
    /// Whether it finds each member of the braces after the match, as `$name`.
    pub members: bool,
    /// What its extent must and must not hold. Of a declaration, only the annotations and the head are searched.
    pub has: Option<Pattern>,
    pub lacks: Option<Pattern>,
    /// What the body of its declaration must hold.
    pub body: Option<Pattern>,
    /// What the annotations and head of the class around it must and must not hold.
    pub class: Option<Pattern>,
    pub class_lacks: Option<Pattern>,
    /// What the chain of calls before it, from the token before that on its line, the two tokens before the bracket around it, and its file must hold.
    pub chain: Option<Pattern>,
    pub within: Option<Pattern>,
    pub file_has: Option<Pattern>,
    /// Whether the path must be plainly a URL's.
    pub slash: bool,
    /// Whether it counts only in a definition that a route names.
    pub mounted: bool,
    /// Templates from here on. The path of a route or group, or the name of anything else.
    pub path: String,
    pub verbs: String,
    pub handler: String,
    /// The arguments whose names and files lie under this path, or `all` for whatever lies under nothing else.
    pub mounts: Option<String>,
    /// The routes that it implies, each as an action, a method and a path.
    pub routes: Vec<String>,
    pub only: String,
    pub except: String,
    /// The class that must have each implied action.
    pub controller: String,
    /// Text in its path, and what takes its place.
    pub replace: BTreeMap<String, String>,
    /// Whether it is weaker evidence, which counts only where the stronger shows less than half as much.
    pub weak: bool,
    /// Whether it counts only where nothing else maintains the same data.
    pub last_resort: bool,
}

/// What a rule finds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding {
    /// Something that only looks like what later rules find.
    #[default]
    Nothing,
    /// A prefix of what lies in it or is mounted on it.
    Group,
    /// A route or command with others under it is only their prefix.
    Route,
    Command,
    /// An operation of GraphQL or RPC, whose `verbs` is `get` if it reads and `post` if it writes.
    Operation,
    Job,
    Mail,
    Table,
    /// More columns of a table.
    Alter,
    Drop,
    /// Its `handler` is the new name.
    Rename,
}

impl Finding {
    pub fn is_data(self) -> bool {
        matches!(self, Self::Table | Self::Alter | Self::Drop | Self::Rename)
    }
}

/// How far a finding extends from its match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    /// To the end of its arguments.
    #[default]
    Call,
    /// Over the calls chained to it too.
    Chain,
    /// Over its statement, and the block of that.
    Block,
    /// Over the declaration that it annotates or begins.
    Declaration,
}

/// Texts to look for. The searcher is built on first use.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Needles {
    texts: Vec<String>,
    #[serde(skip)]
    searcher: OnceCell<Option<AhoCorasick>>,
}

impl Needles {
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Where the first is.
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        let build = || {
            AhoCorasick::builder().match_kind(aho_corasick::MatchKind::LeftmostFirst).build(&self.texts).ok()
        };
        Some(self.searcher.get_or_init(build).as_ref()?.find(text)?.start())
    }
}

/// Patterns of paths, which match in any folder.
#[derive(Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Globs {
    patterns: Vec<String>,
    #[serde(skip)]
    set: OnceCell<GlobSet>,
}

impl Globs {
    /// With no patterns, it allows every path.
    pub fn allow(&self, path: &str) -> bool {
        self.patterns.is_empty() || self.hold(path)
    }

    pub fn hold(&self, path: &str) -> bool {
        let glob = |pattern| GlobBuilder::new(&format!("**/{pattern}")).literal_separator(true).build();
        let build = || GlobSet::new(self.patterns.iter().flat_map(glob)).unwrap_or_default();
        self.set.get_or_init(build).is_match(path)
    }
}
