//! What the rules found, with each route's and command's whole path.
//!
//! A prefix comes from the nearest of: a group that a finding lies in, a definition or file that is mounted
//! somewhere, and the router that it is called on, which may be a variable or a function's parameter.

use super::Evidence;
use super::framework::{Finding, Framework, Rule};
use super::names::{Names, Target, dotted};
use super::pattern::VERBS;
use super::reading::{Deployment, Site};
use super::values::{MOST, arguments};
use super::words::nouns;
use crate::syntax::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::ops::Range;

/// The longest chain of groups, mounts and variables that is followed.
const DEEPEST: usize = 40;

/// The method of a route that takes any.
pub const ANY: &str = "ANY";

/// A route, command, table or the like, before any judgement.
#[derive(Debug, Clone)]
pub struct Fact {
    pub kind: Finding,
    pub framework: &'static Framework,
    pub rule: &'static Rule,
    pub verb: String,
    /// A path, or a name.
    pub path: String,
    /// The name of what handles it, if it has one.
    pub handler: String,
    /// Whether it is implied, and its controller lacks the action.
    pub unhandled: bool,
    /// For a table, the names in its definition.
    pub mentions: Vec<String>,
    pub evidence: Evidence,
}

/// A site that has its tokens, and its own paths.
struct Node<'a> {
    file: usize,
    site: &'a Site,
    paths: Vec<String>,
}

#[derive(Clone, Default)]
struct Prefix {
    path: String,
    /// The nodes that gave it, the outermost first.
    through: Vec<usize>,
    /// Whether the last step was a mount of a definition.
    mounted: bool,
}

struct Graph<'a> {
    names: &'a Names<'a>,
    deployments: &'a [Deployment],
    nodes: Vec<Node<'a>>,
    /// The nodes of each file.
    by_file: Vec<Range<usize>>,
    mounts: FxHashMap<Target, Vec<usize>>,
    /// The nodes that give a whole application its prefix.
    global: Vec<usize>,
    known: RefCell<FxHashMap<Question, Vec<Prefix>>>,
}

/// What the prefixes are wanted of. The last two are asked for a framework, by its name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Node(usize),
    Value(&'static str, usize, usize),
    Parameter(&'static str, Target, usize),
}

/// In the order of files and tokens.
pub fn all<'a>(names: &'a Names<'a>, deployments: &'a [Deployment]) -> Vec<Fact> {
    let graph = Graph::new(names, deployments);
    let found: Vec<_> = (0..graph.nodes.len()).flat_map(|node| graph.facts(node)).collect();
    let parents: FxHashSet<_> =
        found.iter().flat_map(|(_, through)| through[..through.len() - 1].to_vec()).collect();
    let is_parent = |node: &usize| parents.contains(node) && graph.nodes[*node].site.rule.routes.is_empty();
    let mut seen = FxHashSet::default();
    let leaves =
        found.into_iter().filter(|(_, through)| !through.last().is_some_and(is_parent)).map(|(fact, _)| fact);
    leaves.filter(|fact| seen.insert((fact.kind, fact.evidence.clone()))).collect()
}

impl<'a> Graph<'a> {
    fn new(names: &'a Names<'a>, deployments: &'a [Deployment]) -> Self {
        let (mut nodes, mut by_file) = (Vec::new(), Vec::new());
        for (file, parsed) in names.files.iter().enumerate() {
            let first = nodes.len();
            for rivals in parsed.sites.chunk_by(|a, b| a.found.tokens.start == b.found.tokens.start) {
                let start = nodes.len();
                for own in rivals.chunk_by(|a, b| std::ptr::eq(a.framework, b.framework)) {
                    let node = own
                        .iter()
                        .find_map(|site| Some(Node { file, site, paths: own_paths(names, file, site)? }));
                    let is_free = |new: &Node| {
                        let (kind, at) = (new.site.rule.is, new.site.found.tokens.start);
                        let in_handler =
                            nodes[first..].last().is_some_and(|old: &Node| old.site.has_handler_at(at));
                        kind != Finding::Nothing
                            && !in_handler
                            && nodes[start..].iter().all(|old| old.site.rule.is != kind)
                    };
                    nodes.extend(node.filter(is_free));
                }
            }
            by_file.push(first..nodes.len());
        }
        let mut mounts = FxHashMap::<_, Vec<_>>::default();
        for (index, node) in nodes.iter().enumerate() {
            let selectors = node.site.rule.mounts.iter().flat_map(|selectors| selectors.split('|'));
            let ranges =
                selectors.flat_map(|selector| arguments(&names.files[node.file].tree, node.site, selector));
            let inner = &nodes[index + 1..by_file[node.file].end];
            let inner: Vec<_> = inner
                .iter()
                .map(|inner| &inner.site.extent)
                .take_while(|inner| inner.start < node.site.extent.end)
                .collect();
            let tokens = ranges.flatten().filter(|at| !inner.iter().any(|inner| inner.contains(at)));
            for target in tokens.flat_map(|at| targets(names, node.file, at, 0)).collect::<FxHashSet<_>>() {
                mounts.entry(target).or_default().push(index);
            }
        }
        let global =
            (0..nodes.len()).filter(|&node| nodes[node].site.rule.mounts.as_deref() == Some("all")).collect();
        Self { names, deployments, nodes, by_file, mounts, global, known: RefCell::default() }
    }

    /// What a node stands for, each with the nodes that its path came through.
    fn facts(&self, index: usize) -> Vec<(Fact, Vec<usize>)> {
        let Node { file, site, .. } = self.nodes[index];
        let (rule, tree) = (site.rule, &self.names.files[file].tree);
        if rule.is == Finding::Group && rule.routes.is_empty() {
            return Vec::new();
        }
        let fill = |template: &str| self.names.fill(file, site, template);
        let verbs: Vec<_> = rule.verbs.split(' ').flat_map(fill).filter_map(|word| verb(&word)).collect();
        let (only, except) = (fill(&rule.only), fill(&rule.except));
        let implied = rule.routes.iter().filter_map(|route| {
            let [action, verb, path] = route.split(' ').collect::<Vec<_>>()[..] else { return None };
            let lists =
                |list: &[String]| list.iter().any(|listed| action.split('|').any(|action| action == listed));
            ((only == [""] || lists(&only)) && !lists(&except)).then_some((action, verb, path))
        });
        let mut routes: Vec<_> = implied.chain(verbs.iter().map(|verb| ("", verb.as_str(), "."))).collect();
        routes.extend((rule.routes.is_empty() && verbs.is_empty()).then_some(("", ANY, ".")));
        let actions = self.actions(&fill(&rule.controller)[0]);
        let is_checked = routes.iter().any(|(action, ..)| actions.contains(action));
        let is_table = matches!(rule.is, Finding::Table | Finding::Alter);
        let names = site
            .extent
            .clone()
            .filter(|&at| is_table && (tree.is(at, Kind::Word) || tree.is(at, Kind::Text)));
        let mentions: Vec<_> = names.map(|at| tree.unquoted(at).to_owned()).collect();

        let mut facts = Vec::new();
        for prefix in self.whole(index, 0) {
            let handlers = prefix.through.iter().rev().map(|&node| self.handler(node));
            let handler = handlers.into_iter().find(|name| !name.is_empty()).unwrap_or_default();
            for &(action, verb, tail) in &routes {
                let mut path = join(&prefix.path, tail);
                for (mark, template) in &site.framework.replace {
                    path = if path.contains(mark) { path.replace(mark, &fill(template)[0]) } else { path };
                }
                // Go's `"GET /a"`.
                let stated = self.nodes[index].paths[0]
                    .split_once(' ')
                    .and_then(|(first, _)| Some((first, self::verb(first)?)));
                let (kind, verb) = match (rule.is, stated) {
                    (Finding::Group | Finding::Route, Some((first, verb))) => {
                        path = join("", &path.replace(&format!("{first} "), ""));
                        (Finding::Route, verb)
                    }
                    (Finding::Group, _) => (Finding::Route, verb.to_owned()),
                    (kind, _) => (kind, verb.to_owned()),
                };
                let path = if kind == Finding::Route { format!("/{path}") } else { path.replace('/', " ") };
                let found = if kind == Finding::Route { format!("{verb} {path}") } else { path.clone() };
                let line = tree.line(site.found.tokens.start);
                let fact = Fact {
                    kind,
                    framework: site.framework,
                    rule,
                    verb,
                    path,
                    handler: if action.is_empty() { handler.clone() } else { String::new() },
                    unhandled: is_checked && !actions.contains(&action),
                    mentions: mentions.clone(),
                    evidence: Evidence { path: self.names.files[file].path.clone(), line, found },
                };
                facts.push((fact, prefix.through.clone()));
            }
        }
        facts
    }

    fn handler(&self, node: usize) -> String {
        let Node { file, site, .. } = self.nodes[node];
        let tree = &self.names.files[file].tree;
        if site.rule.handler.is_empty() || site.rule.handler.contains('<') {
            return self.names.fill(file, site, &site.rule.handler).swap_remove(0);
        }
        // The words of an argument, unless it is a function written in place.
        let argument =
            site.rule.handler.split('|').find_map(|selector| arguments(tree, site, selector).pop());
        let is_inline = |range: &Range<usize>| {
            range.clone().any(|at| matches!(tree.text(at), "{" | "=>" | "|" | "||" | "lambda"))
        };
        let words = argument.filter(|range| !is_inline(range)).into_iter().flatten();
        words
            .filter(|&at| tree.is(at, Kind::Word) || tree.is(at, Kind::Text))
            .map(|at| tree.unquoted(at))
            .collect::<Vec<_>>()
            .join(".")
    }

    /// The names that the files of the classes called `controller` define.
    fn actions(&self, controller: &str) -> FxHashSet<&'a str> {
        let wanted = nouns(controller);
        let is_it = |path: &str| {
            !wanted.is_empty()
                && path
                    .rsplit('/')
                    .next()
                    .and_then(|name| name.split('.').next())
                    .is_some_and(|stem| stem.ends_with("ontroller") && nouns(stem) == wanted)
        };
        let files = self.names.files.iter().filter(|file| is_it(&file.path));
        files
            .flat_map(|file| file.definitions.iter().map(|definition| file.tree.text(definition.name)))
            .collect()
    }

    /// Answers each question once. One that leads back to itself gains nothing by that.
    fn once(&self, question: Question, answer: impl FnOnce() -> Vec<Prefix>) -> Vec<Prefix> {
        if let Some(known) = self.known.borrow().get(&question) {
            return known.clone();
        }
        self.known.borrow_mut().insert(question, Vec::new());
        let mut prefixes = answer();
        let mut seen = FxHashSet::default();
        prefixes.retain(|prefix| seen.insert((prefix.path.clone(), prefix.through.clone())));
        prefixes.truncate(MOST);
        self.known.borrow_mut().insert(question, prefixes.clone());
        prefixes
    }

    /// A node's own paths after each of its prefixes.
    fn whole(&self, index: usize, depth: usize) -> Vec<Prefix> {
        self.once(Question::Node(index), || self.extend(index, depth))
    }

    fn extend(&self, index: usize, depth: usize) -> Vec<Prefix> {
        let Node { site, paths, .. } = &self.nodes[index];
        let nests = matches!(site.rule.is, Finding::Group | Finding::Route | Finding::Command);
        let mut prefixes =
            if nests && depth < DEEPEST { self.prefixes(index, depth + 1) } else { Vec::new() };
        prefixes.extend(prefixes.is_empty().then(Prefix::default));
        prefixes.retain(|prefix| prefix.mounted || !site.rule.mounted);
        let extended = prefixes.iter().flat_map(|prefix| {
            paths.iter().map(move |path| {
                let absolute = site.framework.absolute.iter().find_map(|start| path.strip_prefix(start));
                let path = absolute.map_or_else(|| join(&prefix.path, path), |path| join("", path));
                Prefix { path, through: [&prefix.through[..], &[index]].concat(), mounted: prefix.mounted }
            })
        });
        extended.collect()
    }

    fn prefixes(&self, index: usize, depth: usize) -> Vec<Prefix> {
        let Node { file, site, .. } = self.nodes[index];
        let tree = &self.names.files[file].tree;
        let start = site.found.tokens.start;
        let dot = (start.saturating_sub(1)..site.found.tokens.end).find(|&at| tree.is_dot(at));
        let chain =
            dot.filter(|_| site.framework.receivers && !site.rule.mounted).map(|dot| tree.chain_start(dot));
        let chain = site.captured("on").or(chain);
        let group =
            self.groups_around(index, file, start).first().map(|&group| self.nodes[group].site.extent.start);
        let called_on = chain.filter(|&chain| group.is_none_or(|group| group < chain));
        let by_router = called_on.map(|chain| self.of_router(index, file, chain, group, depth));
        by_router
            .filter(|prefixes| !prefixes.is_empty())
            .unwrap_or_else(|| self.of_place(index, file, start, depth))
    }

    /// The innermost nodes of the same framework that hold a token. Several are several annotations of one declaration.
    fn groups_around(&self, asker: usize, file: usize, at: usize) -> Vec<usize> {
        let own = self.nodes[asker].site;
        let is_bare = |site: &Site| site.rule.verbs.is_empty() && site.rule.mounts.is_none();
        let holds = |&other: &usize| {
            let site = self.nodes[other].site;
            let is_peer =
                self.nodes[asker].file == file && site.extent == own.extent && is_bare(site) <= is_bare(own);
            site.extent.contains(&at) && other != asker && !is_peer && self.is_kin(asker, other)
        };
        let mut groups: Vec<_> = self.by_file[file].clone().filter(holds).collect();
        let innermost = groups.iter().map(|&group| self.nodes[group].site.extent.start).max();
        groups.retain(|&group| Some(self.nodes[group].site.extent.start) == innermost);
        groups
    }

    fn is_kin(&self, asker: usize, other: usize) -> bool {
        let site = self.nodes[other].site;
        std::ptr::eq(site.framework, self.nodes[asker].site.framework)
            && matches!(site.rule.is, Finding::Group | Finding::Route | Finding::Command)
            && site.rule.pattern.is_some()
    }

    fn of_mounts(&self, asker: usize, target: Target, depth: usize) -> Vec<Prefix> {
        let mounts = self
            .mounts
            .get(&target)
            .into_iter()
            .flatten()
            .filter(|&&mount| mount != asker && self.is_kin(asker, mount));
        let prefixes = mounts.flat_map(|&mount| self.whole(mount, depth));
        prefixes.map(|prefix| Prefix { mounted: target.1.is_some(), ..prefix }).collect()
    }

    /// The prefixes that a token has by where it stands.
    fn of_place(&self, asker: usize, file: usize, at: usize, depth: usize) -> Vec<Prefix> {
        let groups = self.groups_around(asker, file, at);
        let edge = groups.first().map(|&group| self.nodes[group].site.extent.start);
        let definitions = self.names.files[file].definitions.iter().enumerate().rev();
        let around = definitions
            .filter(|(_, it)| it.whole.contains(&at) && edge.is_none_or(|edge| it.whole.start > edge));
        let mounted = around
            .map(|(place, _)| self.of_mounts(asker, (file, Some(place)), depth))
            .find(|found| !found.is_empty());
        mounted.unwrap_or_else(|| match edge {
            Some(_) => groups.iter().flat_map(|&group| self.whole(group, depth)).collect(),
            None => Some(self.of_mounts(asker, (file, None), depth))
                .filter(|found| !found.is_empty())
                .unwrap_or_else(|| self.of_application(asker, file, depth)),
        })
    }

    /// The prefix of all that a file's application serves, from its configuration or else from its code.
    fn of_application(&self, asker: usize, file: usize, depth: usize) -> Vec<Prefix> {
        let applies = |it: &&Deployment| {
            std::ptr::eq(it.framework, self.nodes[asker].site.framework)
                && self.names.files[file].path.starts_with(&it.folder)
        };
        if let Some(deployment) = self.deployments.iter().filter(applies).max_by_key(|it| it.folder.len()) {
            return vec![Prefix { path: deployment.prefix.clone(), ..Prefix::default() }];
        }
        let own = self.global.iter().filter(|&&node| self.is_kin(asker, node));
        let nearest = own.max_by_key(|&&node| self.names.nearness(file, self.nodes[node].file));
        nearest.map_or_else(Vec::new, |&node| self.whole(node, depth))
    }

    /// The prefixes of the router that the chain at `start` is called on, unless it is from outside the group at `edge`.
    fn of_router(
        &self,
        asker: usize,
        file: usize,
        start: usize,
        edge: Option<usize>,
        depth: usize,
    ) -> Vec<Prefix> {
        let parsed = &self.names.files[file];
        let mut words = dotted(&parsed.tree, start);
        words.pop_if(|last| parsed.tree.text(*last + 1) == "(");
        let Some(&name) = words.last().filter(|_| depth < DEEPEST) else { return Vec::new() };
        let local = self.names.local(file, name);
        let functions =
            parsed.definitions.iter().enumerate().rev().filter(|(_, it)| it.whole.contains(&name));
        let parameter = functions.into_iter().find_map(|(place, it)| {
            Some((place, it.name, it.parameter(&parsed.tree, parsed.tree.text(name))?))
        });
        let defined_at = local.map(|place| parsed.definitions[place].name);
        let target = match parameter {
            _ if edge > defined_at.max(parameter.map(|found| found.1)) => None,
            Some((function, at, position)) if words.len() == 1 && defined_at < Some(at) => {
                let question = Question::Parameter(
                    &self.nodes[asker].site.framework.name,
                    (file, Some(function)),
                    position,
                );
                return self.once(question, || {
                    self.of_parameter(asker, (file, Some(function)), position, depth + 1)
                });
            }
            _ => local.map(|place| (file, Some(place))).or_else(|| self.names.resolve(file, start)),
        };
        let Some((file, Some(place))) = target else { return Vec::new() };
        let definition = &self.names.files[file].definitions[place];
        let value = definition.value.clone().unwrap_or(definition.whole.start..definition.name);
        let mounts = self.of_mounts(asker, (file, Some(place)), depth + 1);
        if mounts.is_empty() || self.group_in(asker, file, value.clone()).is_some() {
            self.of_value(asker, file, value, depth + 1)
        } else {
            mounts
        }
    }

    /// The last group that an expression makes.
    fn group_in(&self, asker: usize, file: usize, value: Range<usize>) -> Option<usize> {
        let tree = &self.names.files[file].tree;
        self.by_file[file].clone().rfind(|&node| {
            let site = self.nodes[node].site;
            let start = site.found.tokens.start;
            value.contains(&start)
                && tree.around(start) == tree.around(value.start)
                && site.rule.is != Finding::Route
                && self.is_kin(asker, node)
        })
    }

    fn of_value(&self, asker: usize, file: usize, value: Range<usize>, depth: usize) -> Vec<Prefix> {
        if let Some(group) = self.group_in(asker, file, value.clone()) {
            return self.whole(group, depth);
        }
        let edge = self
            .groups_around(asker, file, value.start)
            .first()
            .map(|&group| self.nodes[group].site.extent.start);
        let start = value.start + usize::from(self.names.files[file].tree.is(value.start, Kind::Mark));
        let question = Question::Value(&self.nodes[asker].site.framework.name, file, start);
        let aliased = self.once(question, || self.of_router(asker, file, start, edge, depth));
        if aliased.is_empty() { self.of_place(asker, file, value.start, depth) } else { aliased }
    }

    /// The prefixes of what the callers of a function pass it.
    fn of_parameter(&self, asker: usize, function: Target, position: usize, depth: usize) -> Vec<Prefix> {
        let home = &self.names.files[function.0];
        let name = function.1.map_or("", |place| home.tree.text(home.definitions[place].name));
        let calls =
            self.names.calls(name).filter(|(file, at)| self.names.resolve(*file, at.start) == Some(function));
        let passed = calls.filter_map(|(file, at)| {
            let tree = &self.names.files[file].tree;
            // A call with one argument too few is on the first parameter, as in C#.
            let argument =
                tree.items(tree.inside(at.end)).into_iter().nth(position).unwrap_or(at.start..at.end - 1);
            Some(self.of_value(asker, file, Some(argument).filter(|argument| !argument.is_empty())?, depth))
        });
        passed.flatten().collect()
    }
}

/// The paths that a site gives, unless they rule it out.
fn own_paths(names: &Names, file: usize, site: &Site) -> Option<Vec<String>> {
    let mut paths = names.fill(file, site, &site.rule.path);
    let is_url = |path: &String| {
        let rooted = path
            .split_once(' ')
            .filter(|(first, _)| verb(first).is_some())
            .map_or(path.as_str(), |(_, rest)| rest);
        rooted == "*" || (rooted.starts_with(['/', '{']) && rooted.contains('/') && !rooted.contains(' '))
    };
    let is_written_empty = matches!(names.files[file].tree.text(site.arguments.start), "\"\"" | "''");
    paths.retain(|path| !site.rule.slash || is_written_empty || is_url(path));
    let nests = matches!(site.rule.is, Finding::Group | Finding::Route | Finding::Nothing);
    paths.retain(|path| nests || !path.is_empty());
    for path in &mut paths {
        if site.rule.is == Finding::Command {
            // A usage line starts with the command's name.
            path.truncate(path.find(' ').unwrap_or(path.len()));
        }
        *path = without_brackets(path);
        *path = site.rule.replace.iter().fold(path.clone(), |path, (old, new)| path.replace(old, new));
    }
    (!paths.is_empty()).then_some(paths)
}

/// A path without the parts that Rails makes optional, and with `{name}` for a regular expression's `(?P<name>…)`.
fn without_brackets(path: &str) -> String {
    let (mut plain, mut depth) = (String::new(), 0);
    for (at, letter) in path.char_indices() {
        let rest = &path[at..];
        let name = rest.strip_prefix("(?P<").and_then(|rest| rest.split('>').next());
        match letter {
            '(' if depth > 0 || name.is_some() || rest.starts_with("(/") || rest.starts_with("(.") => {
                plain.extend(name.filter(|_| depth == 0).map(|name| format!("{{{name}}}")));
                depth += 1;
            }
            ')' if depth > 0 => depth -= 1,
            _ => plain.extend((depth == 0).then_some(letter)),
        }
    }
    plain
}

/// What the name or string that starts at `at` stands for, and what that is only another name for.
fn targets(names: &Names, file: usize, at: usize, depth: usize) -> Vec<Target> {
    let tree = &names.files[file].tree;
    let is_reference = match tree.is(at, Kind::Text) {
        true => {
            tree.before(at) == "(" || tree.unquoted(at).contains('.') || !tree.unquoted(at).starts_with('/')
        }
        false => {
            tree.is(at, Kind::Word)
                && !(tree.is_dot(at.wrapping_sub(1)) && tree.is(at.wrapping_sub(2), Kind::Word))
        }
    };
    let found = match tree.before(at) {
        _ if !is_reference || depth > 3 => None,
        ":" if tree.is(at, Kind::Word) && !tree.is(at.wrapping_sub(2), Kind::Word)
            || tree.text(at.wrapping_sub(2)) == "draw" =>
        {
            names.symbol(file, at)
        }
        _ => names.resolve(file, at),
    };
    let Some((home, place)) = found else { return Vec::new() };
    let parsed = &names.files[home];
    let value = place.and_then(|place| parsed.definitions[place].value.clone()).unwrap_or(0..0);
    let has_sites = parsed
        .sites
        .iter()
        .any(|site| value.contains(&site.found.tokens.start) && site.rule.is != Finding::Route);
    let named = value
        .clone()
        .take(if has_sites { 1 } else { 8 })
        .filter(|&at| at == value.start || parsed.tree.before(at) == "(" || parsed.tree.before(at) == "new");
    let is_import = !value.is_empty() && parsed.tree.text(value.start) == "require";
    named.flat_map(|at| targets(names, home, at, depth + 1)).chain(found.filter(|_| !is_import)).collect()
}

/// The method that a word such as `GetMapping` or `MethodPost` names.
fn verb(word: &str) -> Option<String> {
    let upper = word.to_uppercase();
    VERBS.iter().map(|verb| verb.to_uppercase()).find(|verb| upper.contains(verb))
}

/// Two paths as one, with no `/` at either end. `..` goes up.
fn join(prefix: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in prefix.split('/').chain(path.trim_start_matches('^').trim_end_matches('$').split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
