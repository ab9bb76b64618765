//! Which files can hold something, their trees, and where the rules match in them.

use super::framework::{Extent, Finding, Framework, RULE_FILES, Rule};
use super::names::Definition;
use super::pattern::{Match, Pattern};
use crate::count::{Count, FileCount, Language, Problem, Role, scan};
use crate::source::Source;
use crate::syntax::{Declaration, Kind, Tree};
use rayon::prelude::*;
use saphyr_parser::{Event, Parser};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A parsed file, or the parsed strings of one.
pub struct File {
    pub path: String,
    pub language: Language,
    pub tree: Tree,
    pub definitions: Vec<Definition>,
    /// In the order of their tokens, then of frameworks and rules.
    pub sites: Vec<Site>,
}

/// A place where a rule matches.
pub struct Site {
    pub framework: &'static Framework,
    pub rule: &'static Rule,
    pub found: Match<'static>,
    /// What follows the match: in brackets, or else to the end of the statement.
    pub arguments: Range<usize>,
    pub extent: Range<usize>,
    /// The name of the declaration that it extends over.
    pub declared: Option<usize>,
}

impl Site {
    pub fn captured(&self, name: &str) -> Option<usize> {
        self.found.captures.iter().find(|(capture, _)| *capture == name).map(|&(_, at)| at)
    }

    /// Whether a token is in a handler that is written in place, where nothing declares a route.
    pub fn has_handler_at(&self, at: usize) -> bool {
        let Rule { is, over, handler, mounts, .. } = self.rule;
        (*is, *over) == (Finding::Route, Extent::Call)
            && !handler.is_empty()
            && mounts.is_none()
            && self.arguments.contains(&at)
    }
}

/// Parses the files that can hold one of the frameworks which do, or do not, only describe code.
pub fn read(source: &Source, count: &Count, manifests: &str, describing: bool) -> (Vec<File>, Vec<Problem>) {
    let mut languages: Vec<_> = count.files.iter().map(|file| file.language).collect();
    languages.sort();
    languages.dedup();
    let candidates = RULE_FILES.iter().filter_map(|rules| {
        let languages: Vec<_> =
            languages.iter().copied().filter(|&language| rules.is_for(language)).collect();
        let framework = (!languages.is_empty()).then(|| rules.framework())?;
        let in_use = framework.signs.is_empty() || framework.signs.find(manifests.as_bytes()).is_some();
        (framework.describes == describing).then_some(Candidate {
            framework,
            languages,
            in_use: in_use.into(),
        })
    });
    let candidates: Vec<_> = candidates.collect();
    // A framework's sign may be in any file, so all are searched before any is parsed.
    let texts: Vec<_> = count.files.par_iter().filter_map(|file| search(source, file, &candidates)).collect();
    let parsed = texts.into_par_iter().map(|(file, found)| {
        let parsed = found.map(|(text, holds)| parse(file, &text, &holds));
        let (files, fault) = parsed.unwrap_or_else(|fault| (Vec::new(), Some(fault)));
        (files, fault.map(|cause| Problem { path: file.path.clone(), cause }))
    });
    let (files, problems): (Vec<_>, Vec<_>) = parsed.unzip();
    (files.into_iter().flatten().collect(), problems.into_iter().flatten().collect())
}

/// A prefix that a module's configuration gives all the routes of a framework.
pub struct Deployment {
    pub framework: &'static Framework,
    /// The module's folder, with a last `/`.
    pub folder: String,
    pub prefix: String,
}

pub fn deployments(source: &Source, count: &Count, files: &[File]) -> Vec<Deployment> {
    let mut frameworks: Vec<_> =
        files.iter().flat_map(|file| &file.sites).map(|site| site.framework).collect();
    frameworks.retain(|framework| !framework.configured_prefix.is_empty());
    frameworks.sort_by_key(|framework| &framework.name);
    frameworks.dedup_by_key(|framework| &framework.name);
    let own = count.files.iter().filter(|file| file.role != Role::Test).map(|file| &file.path);
    let paths = own.chain(count.uncounted_in_product());
    let pairs = paths.flat_map(|path| frameworks.iter().map(move |&framework| (path, framework)));
    let deployments = pairs.filter(|(path, framework)| framework.configuration.hold(path)).filter_map(
        |(path, framework)| {
            let bytes = source.read(path).ok()??;
            let text = crate::files::decode(&bytes);
            let found = regex::Regex::new(&framework.configured_prefix)
                .expect("a fixture has each")
                .captures(&text)?;
            let prefix = found[1].to_owned();
            Some(Deployment { framework, folder: path[..path.rfind("src/").unwrap_or(0)].to_owned(), prefix })
        },
    );
    deployments.collect()
}

/// A framework for a language that the project has.
struct Candidate {
    framework: &'static Framework,
    languages: Vec<Language>,
    in_use: AtomicBool,
}

/// A file's text and the frameworks that it can hold, or why it cannot be read.
type Searched<'a> = Result<(String, Vec<&'a Candidate>), String>;

fn search<'a>(
    source: &Source,
    file: &'a FileCount,
    candidates: &'a [Candidate],
) -> Option<(&'a FileCount, Searched<'a>)> {
    let fits = |Candidate { framework, languages, .. }: &&Candidate| {
        languages.contains(&file.language)
            // A file that the user names is read whatever its role.
&& (source.only().contains(&file.path) || matches!(file.role, Role::Production | Role::Duplicate)
                || framework.roles.contains(&file.role))
            && framework.files.allow(&file.path)
            && !framework.skip.hold(&file.path)
    };
    let mut holds: Vec<_> = candidates.iter().filter(fits).collect();
    holds.first()?;
    let bytes = match source.read(&file.path) {
        Ok(bytes) => bytes?,
        Err(error) => return Some((file, Err(error.to_string()))),
    };
    let text = scan::text(&bytes)?;
    holds.retain(|Candidate { framework, in_use, .. }| {
        if !in_use.load(Relaxed) && framework.signs.find(&text).is_some() {
            in_use.store(true, Relaxed);
        }
        framework.words.is_empty()
            || framework.words.find(&text).is_some()
            || framework.always.hold(&file.path)
    });
    (!holds.is_empty()).then(|| (file, Ok((String::from_utf8_lossy(&text).into_owned(), holds))))
}

/// One tree for the frameworks that read the file as it is, and one for each that reads it another way.
fn parse(file: &FileCount, text: &str, holds: &[&Candidate]) -> (Vec<File>, Option<String>) {
    let frameworks = holds.iter().filter(|held| held.in_use.load(Relaxed)).map(|held| held.framework);
    let (apart, together): (Vec<_>, Vec<_>) = frameworks.partition(|framework| framework.embedded.is_some());
    let mut fault = None;
    let groups = apart.chunks(1).chain([&together[..]]).filter(|group| !group.is_empty());
    let files = groups.filter_map(|group| {
        let mut rules = group.iter().flat_map(|framework| &framework.rules);
        let needs_tokens = rules.any(|rule| rule.pattern.is_some() && rule.files.allow(&file.path))
            || file.language.name() == "Ruby";
        let prepared = prepare(file.language, if needs_tokens { text } else { "" }, group);
        let (language, code) = prepared.map_err(|cause| fault = Some(cause)).ok()?;
        let tree = Tree::read(language, code);
        let mut sites = Vec::new();
        for framework in group {
            let undone = framework.until.find(text.as_bytes());
            let last_line = undone.map_or(u64::MAX, |at| text[..at].matches('\n').count() as u64);
            let found = find_sites(framework, &file.path, &tree).into_iter();
            sites.extend(found.filter(|site| tree.line(site.found.tokens.start) <= last_line));
        }
        sites.sort_by_key(|site| site.found.tokens.start);
        // A string may hold only a piece of a statement.
        if let Some(at) = tree.unpaired.filter(|_| language == file.language) {
            fault = Some(format!("line {}: `{}` has no partner", tree.line(at), tree.text(at)));
        }
        Some(File { path: file.path.clone(), language, definitions: Definition::all(&tree), tree, sites })
    });
    (files.collect(), fault)
}

/// The text as the rules read it, on the same lines, and its language.
fn prepare(language: Language, text: &str, frameworks: &[&Framework]) -> Result<(Language, String), String> {
    let (first, script) = (frameworks[0], "JavaScript".parse().unwrap_or(language));
    let spans = || scan::outline(language, text.as_bytes());
    let (language, text) = match first.embedded {
        _ if language.name() == "JSON" && !text.is_empty() => {
            serde_json::from_str::<serde::de::IgnoredAny>(text).map_err(|cause| cause.to_string())?;
            (script, text.to_owned())
        }
        _ if language.name() == "YAML" => (script, yaml_as_json(text)?),
        Some(inner) if inner != language => {
            let strings = spans().strings.into_iter().filter_map(|string| {
                let start = string.start + first.words.find(&text.as_bytes()[string.clone()])?;
                let content = text.get(start..string.end)?.trim_end_matches('#');
                Some(
                    start
                        ..start
                            + content.strip_suffix(content.chars().last()?)?.trim_end_matches("\"\"").len(),
                )
            });
            let mut kept = String::new();
            let mut end = 0;
            for string in strings {
                kept.extend(text[end..string.start].matches('\n'));
                kept.extend([&text[string.clone()].replace("\\\"", "\""), ";"]);
                end = string.end;
            }
            (inner, kept)
        }
        _ if frameworks.iter().any(|framework| framework.commented) => {
            (language, uncomment(text, &spans().comments))
        }
        _ => (language, text.to_owned()),
    };
    Ok((language, if first.ignore_case { text.to_ascii_lowercase() } else { text }))
}

/// Replaces each comment with the `@Annotation(…)` in it.
fn uncomment(text: &str, comments: &[Range<usize>]) -> String {
    let mut code = String::with_capacity(text.len());
    let mut end = 0;
    for comment in comments {
        code.push_str(&text[end..comment.start]);
        let mut depth = 0;
        let is_doc = text[comment.start..].starts_with("/**");
        for line in text[comment.clone()].split_inclusive('\n') {
            let content = line.trim_start_matches([' ', '\t', '/', '*']).trim_end().trim_end_matches("*/");
            let starts = content.strip_prefix('@').is_some_and(|name| name.starts_with(char::is_uppercase));
            if is_doc && (starts || depth > 0) {
                depth += content.matches('(').count() as isize - content.matches(')').count() as isize;
                code.push_str(content);
            }
            code.push(if line.ends_with('\n') { '\n' } else { ' ' });
        }
        end = comment.end;
    }
    code + &text[end..]
}

/// Keys and values as JSON would bracket them, each on its own line. Every value is a string.
fn yaml_as_json(text: &str) -> Result<String, String> {
    let (mut json, mut line) = (String::new(), 1);
    // For each open mapping, whether a key comes next. A sequence has `None`.
    let mut open = Vec::new();
    for event in Parser::new_from_str(text) {
        let (event, span) =
            event.map_err(|cause| format!("line {}: {}", cause.marker().line(), cause.info()))?;
        json.push_str(&"\n".repeat(span.start.line().saturating_sub(line)));
        line = line.max(span.start.line());
        match event {
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                json.push(if is_mapping { '{' } else { '[' });
                open.push(is_mapping.then_some(true));
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                json.push(if open.pop().flatten().is_some() { '}' } else { ']' })
            }
            Event::Scalar(value, ..) => json.push_str(&serde_json::Value::from(value).to_string()),
            Event::Alias(_) => json.push_str("null"),
            _ => continue,
        }
        let was_key =
            open.last_mut().and_then(Option::as_mut).is_some_and(|key| std::mem::replace(key, !*key));
        json.push(if was_key { ':' } else { ',' });
    }
    Ok(json)
}

fn find_sites(framework: &'static Framework, path: &str, tree: &Tree) -> Vec<Site> {
    let rules: Vec<_> = framework.rules.iter().filter(|rule| rule.files.allow(path)).collect();
    let mut sites = Vec::new();
    // The rules that can start with each byte, found when a token first does.
    let mut by_byte = [const { None::<Vec<(&Rule, &Pattern)>> }; 256];
    for at in (0..tree.len()).filter(|&at| !tree.is_in_test(at)) {
        let byte = tree.text(at).bytes().next().unwrap_or(0);
        let starting = by_byte[usize::from(byte)].get_or_insert_with(|| {
            let patterns = rules.iter().filter_map(|&rule| Some((rule, rule.pattern.as_ref()?)));
            patterns.filter(|(_, pattern)| pattern.can_start_with(byte)).collect()
        });
        for (rule, pattern) in starting {
            match pattern.match_at(tree, at).and_then(|found| site(framework, rule, tree, found)) {
                Some(site) if rule.members => sites.extend(members(&site, tree)),
                site => sites.extend(site),
            }
        }
    }
    let whole_file = rules.iter().filter(|rule| rule.pattern.is_none());
    sites.extend(whole_file.filter_map(|rule| site(framework, rule, tree, Match::default())));
    sites
}

/// The site of a match, if the rule's conditions hold there.
fn site(
    framework: &'static Framework,
    rule: &'static Rule,
    tree: &Tree,
    found: Match<'static>,
) -> Option<Site> {
    let Range { start, end } = found.tokens;
    let is_call = |&at: &usize| match tree.text(at) {
        "(" => tree.skip(at) > end,
        "{" => at < end && tree.skip(at) > end,
        text => text == "[" && at + 1 == end,
    };
    let opener = (start..=end).find(is_call);
    let (arguments, call_end) = match opener {
        _ if rule.pattern.is_none() => (0..0, tree.len()),
        Some(opener) => (tree.inside(opener), tree.skip(opener)),
        None if rule.over == Extent::Declaration => (end..end, end),
        None => {
            let stop = tree.statement_end(end - 1);
            (end..tree.level(end..stop).find(|&at| matches!(tree.text(at), "do" | "{")).unwrap_or(stop), stop)
        }
    };
    let declaration = (rule.over == Extent::Declaration).then(|| tree.declaration(start));
    let extent = match (&declaration, rule.over) {
        (Some(declaration), _) => declaration.whole.clone(),
        (_, Extent::Chain) => start..tree.chain_end(call_end),
        (_, Extent::Block) => start..tree.block_end(start),
        _ => start..call_end,
    };
    let body = declaration.as_ref().map_or(extent.end, |declaration| declaration.body);
    let class = once_cell::unsync::Lazy::new(|| {
        class_around(tree, start).map_or(0..0, |class| class.whole.start..class.body)
    });
    let is = |wanted, pattern: &Option<Pattern>, range: &dyn Fn() -> Range<usize>| {
        pattern.as_ref().is_none_or(|pattern| pattern.occurs_in(tree, range()) == wanted)
    };
    let holds = is(true, &rule.has, &|| extent.start..body)
        && is(false, &rule.lacks, &|| extent.start..body)
        && is(true, &rule.body, &|| body..extent.end)
        && rule.chain.as_ref().is_none_or(|pattern| {
            pattern.occurs_in(
                tree,
                (tree.chain_start(start).checked_sub(1).filter(|&at| !tree.leads(at + 1)).into_iter())
                    .chain(tree.level(tree.chain_start(start)..start)),
            )
        })
        && is(true, &rule.within, &|| {
            tree.around(start).map_or(0..0, |opener| opener.saturating_sub(2)..opener)
        })
        && is(true, &rule.file_has, &|| 0..tree.len())
        && is(true, &rule.class, &|| class.clone())
        && is(false, &rule.class_lacks, &|| class.clone());
    let declared = declaration.and_then(|declaration| declaration.name);
    holds.then_some(Site { framework, rule, found, arguments, extent, declared })
}

/// The nearest class whose body holds a token.
pub fn class_around(tree: &Tree, at: usize) -> Option<Declaration> {
    let classes =
        (0..at).rev().filter(|&at| matches!(tree.text(at), "class" | "interface") && tree.is_keyword(at));
    classes.map(|at| tree.declaration(at)).find(|class| (class.body..class.whole.end).contains(&at))
}

/// A site for each member of the first braces in `whole`: the first word of an item or a line.
fn members(whole: &Site, tree: &Tree) -> Vec<Site> {
    let braces = tree.level(whole.found.tokens.start..whole.extent.end).find(|&at| tree.text(at) == "{");
    let inside = braces.map_or(0..0, |opener| tree.inside(opener));
    let is_first = |&at: &usize| {
        tree.is(at, Kind::Word)
            && (tree.leads(at) || !matches!(tree.before(at), ":" | "@" | "." | "=" | "=>" | "async"))
            && (tree.leads(at) || matches!(tree.before(at), "{" | "," | "]") || tree.text(at + 1) == ":")
    };
    let names: Vec<_> = tree
        .level(inside.clone())
        .filter(is_first)
        .map(|at| at + usize::from(tree.text(at) == "async"))
        .collect();
    let ends = names.iter().skip(1).copied().chain([inside.end]);
    let member = |(&name, end): (&usize, usize)| Site {
        found: Match {
            tokens: name..name + 1,
            captures: [&whole.found.captures[..], &[("name", name)]].concat(),
        },
        arguments: name + 1..end,
        extent: name..end,
        declared: None,
        ..*whole
    };
    names.iter().zip(ends).map(member).collect()
}
