//! What a name stands for: a definition in its own file, in one that it imports, or in the nearest that has it.
//!
//! One reading of imports serves every language: the words of the module are the end of a file's path.

use super::reading::File;
use crate::syntax::{Kind, Tree};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::ops::Range;

/// A function, class, variable or constant.
#[derive(Debug)]
pub struct Definition {
    pub name: usize,
    pub whole: Range<usize>,
    /// For a variable or constant, what it is set to.
    pub value: Option<Range<usize>>,
}

impl Definition {
    pub fn all(tree: &Tree) -> Vec<Self> {
        (1..tree.len())
            .filter_map(|at| Self::variable(tree, at).or_else(|| Self::declared(tree, at)))
            .collect()
    }

    fn variable(tree: &Tree, sign: usize) -> Option<Self> {
        let is_entry =
            || tree.text(sign) == ":" && tree.is(sign + 1, Kind::Text) && tree.is(sign - 1, Kind::Word);
        let is_argument =
            |opener| tree.text(opener) != "{" && !matches!(tree.before(opener), "const" | "var");
        if !(matches!(tree.text(sign), "=" | ":=") || is_entry())
            || tree.around(sign).is_some_and(is_argument)
        {
            return None;
        }
        let name = tree.level(tree.item_start(sign)..sign).find(|&at| tree.text(at) == ":").unwrap_or(sign);
        let name = name.checked_sub(1).filter(|&name| tree.is(name, Kind::Word))?;
        let mut rest = tree.level(sign + 1..usize::MAX);
        let end = rest.find(|&at| tree.text(at) == "," || tree.has_ended(sign, at))?;
        Some(Self { name, whole: name..end, value: Some(sign + 1..end) })
    }

    fn declared(tree: &Tree, name: usize) -> Option<Self> {
        let has_body = || {
            tree.text(name + 1) == "("
                && tree.text(tree.skip(name + 1)) == "{"
                && (tree.is(name - 1, Kind::Word) || tree.leads(name))
        };
        let is_method =
            || tree.before(name) == ")" && tree.back(name).is_some_and(|at| tree.before(at) == "func");
        if !tree.is(name, Kind::Word) || !(tree.is_keyword(name - 1) || is_method() || has_body()) {
            return None;
        }
        let declaration = tree.declaration(name);
        (declaration.name == Some(name)).then_some(Self { name, whole: declaration.whole, value: None })
    }

    /// Which of its parameters has this name.
    pub fn parameter(&self, tree: &Tree, name: &str) -> Option<usize> {
        let list = Some(self.name + 1).filter(|&at| tree.text(at) == "(")?;
        let mut items =
            tree.items(tree.inside(list)).into_iter().filter(|item| tree.text(item.start) != "self");
        items.position(|mut item| item.any(|at| tree.text(at) == name))
    }
}

/// A file by its index, and one of its definitions or else all of it.
pub type Target = (usize, Option<usize>);

/// The parsed files, with an index of what they define.
pub struct Names<'a> {
    pub files: &'a [File],
    defined: FxHashMap<&'a str, Vec<(usize, usize)>>,
    /// The words of each file's path, by the last of them.
    modules: FxHashMap<&'a str, Vec<(usize, Vec<&'a str>)>>,
    /// The file and opening bracket of each call of what is defined.
    calls: OnceCell<FxHashMap<&'a str, Vec<(usize, usize)>>>,
}

impl<'a> Names<'a> {
    pub fn new(files: &'a [File]) -> Self {
        let mut names = Self {
            files,
            defined: FxHashMap::default(),
            modules: FxHashMap::default(),
            calls: OnceCell::new(),
        };
        for (index, file) in files.iter().enumerate() {
            for (place, definition) in file.definitions.iter().enumerate() {
                names.defined.entry(file.tree.text(definition.name)).or_default().push((index, place));
            }
            let words = module_words(&file.path);
            names.modules.entry(words.last().unwrap_or(&"")).or_default().push((index, words));
        }
        names
    }

    pub fn named(&self, name: &str) -> &[(usize, usize)] {
        self.defined.get(name).map_or(&[], Vec::as_slice)
    }

    /// The definition in the same file that a name has where it stands: the last before it, or else the next.
    pub fn local(&self, file: usize, at: usize) -> Option<usize> {
        let File { tree, definitions, .. } = &self.files[file];
        let is_field = tree.is_dot(at.wrapping_sub(1));
        let in_sight = |definition: &Definition| {
            let block = tree.around(definition.name).filter(|&opener| tree.text(opener) == "{");
            !definition.whole.contains(&at)
                && (is_field || block.is_none_or(|opener| tree.inside(opener).contains(&at)))
        };
        let all = self.named(tree.text(at));
        let own =
            all[all.partition_point(|found| found.0 < file)..].iter().take_while(|found| found.0 == file);
        let own = own.map(|found| found.1).filter(|&place| in_sight(&definitions[place]));
        own.min_by_key(|&place| (definitions[place].name > at, definitions[place].name.abs_diff(at)))
    }

    /// What the string, or the name with its qualifiers, at `at` stands for.
    pub fn resolve(&self, file: usize, at: usize) -> Option<Target> {
        let tree = &self.files[file].tree;
        if tree.is(at, Kind::Text) {
            let words = module_words(tree.unquoted(at));
            return if words.is_empty() { None } else { Some((self.module(file, &words)?, None)) };
        }
        let tokens = dotted(tree, at);
        let member = tokens.get(1).map(|&member| tree.text(member));
        let local = self.local(file, tokens[0]);
        if let Some(place) = local {
            let whole = &self.files[file].definitions[place].whole;
            let within = |found: &&(usize, usize)| {
                found.0 == file && whole.contains(&self.files[file].definitions[found.1].name)
            };
            let found = member.and_then(|member| self.named(member).iter().find(within));
            // The member of an object may be defined with the object's class.
            let elsewhere = || {
                member
                    .filter(|_| self.files[file].definitions[place].value.is_some())
                    .and_then(|member| self.nearest(file, member, at))
            };
            return found.map(|found| (file, Some(found.1))).or_else(elsewhere).or(Some((file, local)));
        }
        let names = tokens.iter().map(|&at| tree.text(at));
        let imported = import(tree, tree.text(tokens[0]));
        let known = imported.as_ref().map_or(0, |words| words.len().saturating_sub(1));
        let words: Vec<_> = match imported {
            Some(module) => module.into_iter().chain(names.skip(1)).collect(),
            None => names.collect(),
        };
        // A bare name that is not imported is no module.
        let longest = words.len()
            - usize::from(known == 0 && tokens.len() == 1 && import(tree, tree.text(at)).is_none());
        let in_module = (known.max(1)..=longest)
            .rev()
            .find_map(|length| Some((self.module(file, &words[..length])?, length)));
        let Some((module, length)) = in_module else {
            return words[known..].iter().rev().find_map(|name| self.nearest(file, name, at));
        };
        let defined = words[length..]
            .iter()
            .rev()
            .find_map(|name| self.named(name).iter().rfind(|found| found.0 == module));
        let passed_on = || words.get(length).and_then(|name| self.nearest(module, name, usize::MAX));
        let passes_on = self.files[module].sites.is_empty()
            || words.get(length).is_some_and(|name| import(&self.files[module].tree, name).is_some());
        defined
            .map(|found| (module, Some(found.1)))
            .or_else(|| passed_on().filter(|_| passes_on))
            .or(Some((module, None)))
    }

    /// The file that a symbol such as Ruby's `:admin` names.
    pub fn symbol(&self, file: usize, at: usize) -> Option<Target> {
        Some((self.module(file, &[self.files[file].tree.text(at)])?, None))
    }

    /// Each call of a function with this name: the file, and the tokens of the name with its qualifiers.
    pub fn calls(&self, name: &str) -> impl Iterator<Item = (usize, Range<usize>)> + '_ {
        let calls = self.calls.get_or_init(|| {
            let mut calls = FxHashMap::<_, Vec<_>>::default();
            for (file, File { tree, .. }) in self.files.iter().enumerate() {
                for opener in (1..tree.len())
                    .filter(|&at| tree.text(at) == "(" && self.defined.contains_key(tree.before(at)))
                {
                    calls.entry(tree.before(opener)).or_default().push((file, opener));
                }
            }
            calls
        });
        calls.get(name).into_iter().flatten().filter_map(|&(file, opener)| {
            let File { tree, definitions, .. } = &self.files[file];
            let qualifier = |&at: &usize| {
                at.checked_sub(2).filter(|&word| tree.is_dot(at - 1) && tree.is(word, Kind::Word))
            };
            let start = std::iter::successors(Some(opener - 1), qualifier).last()?;
            definitions
                .iter()
                .all(|definition| definition.name != opener - 1)
                .then_some((file, start..opener))
        })
    }

    /// The nearest file whose path ends with these words.
    fn module(&self, from: usize, words: &[&str]) -> Option<usize> {
        let fitting = self
            .modules
            .get(words.last()?)?
            .iter()
            .filter(|(file, path)| *file != from && path.ends_with(words));
        fitting
            .max_by_key(|(file, path)| (self.nearness(from, *file), std::cmp::Reverse(path.len())))
            .map(|found| found.0)
    }

    /// Of the definitions of a name, the one whose folder and head share most words with the chain at `at`.
    fn nearest(&self, from: usize, name: &str, at: usize) -> Option<Target> {
        let tree = &self.files[from].tree;
        let before = |at| {
            tree.back(at)
                .and_then(|at| tree.back(at))
                .filter(|_| tree.is_dot(at - 1) && tree.before(at - 1) == "}")
        };
        let chain = if at < tree.len() {
            before(at).map_or(tree.item_start(at), |braces: usize| braces.saturating_sub(1))
                ..tree.chain_end(at + 1)
        } else {
            0..0
        };
        let hints: Vec<_> = chain.filter(|&at| tree.is(at, Kind::Word)).map(|at| tree.text(at)).collect();
        let score = |&&(file, place): &&(usize, usize)| {
            let (other, definition) = (&self.files[file], &self.files[file].definitions[place]);
            let head = (definition.whole.start..definition.name).map(|at| other.tree.text(at));
            let shared =
                head.chain(other.path.rsplit(['/', '.']).take(3)).filter(|word| hints.contains(word));
            (shared.count(), self.nearness(from, file))
        };
        let is_shared = |&&(file, place): &&(usize, usize)| {
            let (other, definition) = (&self.files[file], &self.files[file].definitions[place]);
            let is_local = || {
                other.definitions.iter().any(|outer| {
                    outer.name < definition.name
                        && outer.whole.contains(&definition.name)
                        && other.tree.text(outer.name + 1) == "("
                        && other.tree.before(outer.name) != "class"
                })
            };
            definition.value.is_none() || !is_local()
        };
        self.named(name).iter().filter(is_shared).max_by_key(score).map(|&(file, place)| (file, Some(place)))
    }

    /// How many parts two paths start with in common.
    pub fn nearness(&self, a: usize, b: usize) -> usize {
        self.files[a].path.split('/').zip(self.files[b].path.split('/')).take_while(|(a, b)| a == b).count()
    }
}

/// The words of a name with its qualifiers, such as `a.b.c`, from the first.
pub fn dotted(tree: &Tree, at: usize) -> Vec<usize> {
    let next = |&at: &usize| (tree.is_dot(at + 1) && tree.is(at + 2, Kind::Word)).then_some(at + 2);
    let is_own = |&at: &usize| is_self(tree.text(at)) && next(&at).is_some();
    std::iter::successors(Some(at), next).skip_while(is_own).collect()
}

fn is_self(word: &str) -> bool {
    matches!(word, "self" | "this" | "$this" | "crate" | "super")
}

/// The words of a path or module, without its ending or what only says that it is its folder's main file.
fn module_words(path: &str) -> Vec<&str> {
    let mut words: Vec<_> =
        path.split(['/', '.']).filter(|word| !matches!(*word, "" | "@" | "~" | "#")).collect();
    words.pop_if(|word| {
        matches!(*word, "js" | "mjs" | "cjs" | "ts" | "tsx" | "jsx" | "py" | "rb" | "php" | "rs")
    });
    words.pop_if(|word| matches!(*word, "index" | "mod" | "__init__"));
    words
}

/// The words of the module that a name is imported from, and then its own name there.
fn import<'a>(tree: &'a Tree, name: &str) -> Option<Vec<&'a str>> {
    let starts = tree.level(0..tree.len()).filter(|&at| match tree.text(at) {
        "import" | "from" => tree.leads(at),
        "const" | "var" | "let" => tree.text(at + 1) == "{",
        word => word == "use",
    });
    starts.into_iter().find_map(|start| {
        let statement = start + 1..tree.statement_end(start);
        let at = statement.clone().rfind(|&at| {
            tree.text(at) == name && !tree.is_dot(at + 1) && !matches!(tree.text(at + 1), "import" | "(")
        })?;
        let own = if tree.before(at) == "as" { at - 2 } else { at };
        let mut words = match statement.clone().find(|&text| text > at && tree.is(text, Kind::Text)) {
            // The default of a module has no name there.
            Some(module) if tree.around(at).is_none() => return Some(module_words(tree.unquoted(module))),
            Some(module) => module_words(tree.unquoted(module)),
            None => {
                let from = statement
                    .clone()
                    .find(|&at| tree.text(at) == "import")
                    .map_or(0..0, |end| start + 1..end);
                let mut path: Vec<_> = (tree.chain_start(own)..own).collect();
                for opener in std::iter::successors(tree.around(own), |&inner| tree.around(inner)) {
                    path.splice(0..0, tree.chain_start(opener)..opener);
                }
                let is_module = |&at: &usize| {
                    at > start
                        && tree.is(at, Kind::Word)
                        && tree.text(at) != "import"
                        && !is_self(tree.text(at))
                };
                from.chain(path).filter(is_module).map(|at| tree.text(at)).collect()
            }
        };
        words.push(tree.text(own));
        Some(words)
    })
}
