//! The texts that a rule's templates stand for at a site: from arguments, constants and the file's path.

use super::names::{Names, dotted};
use super::reading::{Site, class_around};
use super::words::split;
use crate::syntax::{Kind, Tree};
use std::ops::Range;

/// How many constants may stand for one another in a row.
const DEEPEST: usize = 6;

/// The most texts that one template gives.
pub const MOST: usize = 32;

impl Names<'_> {
    /// Every text that a template gives. `<a|b>` is `a`, or `b` if that gives none, or else nothing.
    pub fn fill(&self, file: usize, site: &Site, template: &str) -> Vec<String> {
        let Some((before, (choices, after))) =
            template.split_once('<').and_then(|(a, b)| Some((a, b.split_once('>')?)))
        else {
            return vec![template.to_owned()];
        };
        let mut values = choices.split('|').map(|choice| self.variable(file, site, choice));
        let values = values.find(|values| !values.is_empty()).unwrap_or_else(|| vec![String::new()]);
        product(&product(&[before.to_owned()], &values), &self.fill(file, site, after))
    }

    fn variable(&self, file: usize, site: &Site, name: &str) -> Vec<String> {
        let (path, tree) = (&self.files[file].path, &self.files[file].tree);
        let captured = site.captured(name);
        let word = |at: Option<usize>| at.map(|at| tree.unquoted(at).to_owned());
        let text = match name {
            _ if captured.is_some() => word(captured),
            _ if name.starts_with('\'') => {
                return name.trim_matches('\'').split(' ').map(str::to_owned).collect();
            }
            "declared" => word(site.declared),
            "class" => {
                let class = word(class_around(tree, site.found.tokens.start).and_then(|class| class.name));
                class.map(|name| name.trim_end_matches("Controller").to_owned())
            }
            "file" => path.rsplit('/').next().and_then(|name| name.split('.').next()).map(str::to_owned),
            "route" => Some(file_route(path, &site.framework.roots)),
            _ => {
                return arguments(tree, site, name)
                    .into_iter()
                    .flat_map(|range| self.texts(file, range, 0))
                    .collect();
            }
        };
        text.into_iter().collect()
    }

    /// The texts that an expression stands for. A name with no known value stands for itself.
    fn texts(&self, file: usize, range: Range<usize>, depth: usize) -> Vec<String> {
        let tree = &self.files[file].tree;
        if depth > DEEPEST || range.is_empty() {
            return Vec::new();
        }
        let joins =
            |&at: &usize| tree.text(at) == if self.files[file].language.name() == "PHP" { "." } else { "+" };
        let mut start = range.start;
        let ends = tree.level(range.clone()).filter(joins).chain([range.end]);
        let terms = ends.map(|end| self.term(file, std::mem::replace(&mut start, end + 1)..end, depth));
        terms.reduce(|left, right| product(&left, &right)).unwrap_or_default()
    }

    fn term(&self, file: usize, range: Range<usize>, depth: usize) -> Vec<String> {
        let tree = &self.files[file].tree;
        let list = |opener| {
            tree.items(tree.inside(opener)).into_iter().map(|item| self.texts(file, item, depth + 1))
        };
        let is_start = |&at: &usize| {
            let is_prefix =
                tree.text(at) == "new" || (tree.is(at + 1, Kind::Text) && tree.text(at).len() <= 2);
            let is_empty_pair = tree.skip(at) == at + 2;
            !(tree.is(at, Kind::Mark) || (tree.is(at, Kind::Word) && is_prefix) || is_empty_pair)
        };
        let Some(at) = tree.level(range.clone()).find(is_start) else {
            // An empty list is not the lack of one.
            return vec!["-".to_owned(); usize::from(tree.text(range.start) == "[")];
        };
        let text = tree.text(at);
        if tree.is(at, Kind::Open) {
            return list(at).flatten().collect();
        } else if let Some(words) = ["%i", "%w"].iter().find_map(|mark| text.strip_prefix(mark)) {
            return words
                .split(|mark: char| !mark.is_alphanumeric() && mark != '_')
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect();
        } else if tree.is(at, Kind::Text) {
            return self.interpolate(file, at, depth);
        } else if tree.before(at) == ":" && at > range.start {
            return vec![text.to_owned()];
        }
        let name = dotted(tree, at);
        let last = name.iter().rev().copied().find(|&at| tree.text(at) != "class").unwrap_or(at);
        if let Some(opener) = (last + 1..range.end.min(last + 3)).find(|&at| tree.is(at, Kind::Open)) {
            // A call such as `path("/a")` or `listOf("a", "b")` stands for its texts.
            let has_text =
                tree.inside(opener).any(|at| tree.is(at, Kind::Text)) || tree.inside(opener).len() == 1;
            return list(opener)
                .take(
                    if tree.text(last).ends_with("Of")
                        || tree.text(last) == "array"
                        || tree.text(opener) == "{"
                    {
                        MOST
                    } else {
                        usize::from(has_text)
                    },
                )
                .flatten()
                .collect();
        }
        let known = self.resolve(file, at).map(|(file, place)| self.constant(file, place, depth));
        // A prefix that is set at deployment is taken to be empty.
        let is_prefix = split(tree.text(last))
            .last()
            .is_some_and(|word| ["path", "prefix", "root", "url"].contains(&word.as_str()));
        let own = if is_prefix { "" } else { tree.text(last) };
        known.filter(|texts| !texts.is_empty()).unwrap_or_else(|| vec![own.to_owned()])
    }

    fn constant(&self, file: usize, place: Option<usize>, depth: usize) -> Vec<String> {
        let tree = &self.files[file].tree;
        let value = place.and_then(|place| self.files[file].definitions[place].value.clone());
        let is_plain =
            |value: &Range<usize>| tree.level(value.clone()).all(|at| !matches!(tree.text(at), "(" | "=>"));
        value.filter(is_plain).map_or_else(Vec::new, |value| self.texts(file, value, depth + 1))
    }

    /// A string, with the constants in `${a}`, `#{a}` and Python's `f"{a}"` filled in.
    fn interpolate(&self, file: usize, at: usize, depth: usize) -> Vec<String> {
        let tree = &self.files[file].tree;
        let is_formatted = tree.before(at) == "f" || tree.text(at).starts_with('f');
        let (mut texts, mut rest) = (vec![String::new()], tree.unquoted(at));
        while let Some((before, after)) = rest.split_once('{')
            && let Some((inner, after)) = after.split_once('}')
        {
            let marked = before.strip_suffix(['$', '#']).or(is_formatted.then_some(before));
            let named = self
                .named(inner.rsplit('.').next().unwrap_or(inner))
                .iter()
                .min_by_key(|found| found.0 != file);
            let mut values = named
                .filter(|_| marked.is_some())
                .map_or_else(Vec::new, |&(file, place)| self.constant(file, Some(place), depth));
            if values.is_empty() {
                // Spring's `${a:b}` is `b` unless it is set.
                let default = inner.rsplit_once(':').filter(|_| before.ends_with('$'));
                values.push(
                    default.map_or_else(
                        || format!("{{{}}}", inner.trim_matches('{')),
                        |(_, text)| text.to_owned(),
                    ),
                );
            }
            texts = product(&product(&texts, &[marked.unwrap_or(before).to_owned()]), &values);
            rest =
                if inner.contains('{') && marked.is_some() { after.trim_start_matches('}') } else { after };
        }
        product(&texts, &[rest.to_owned()])
    }
}

/// The arguments that a selector names: `0` the first, `1..` the rest, `last`, `*` all, `key`, or those of a chained `.call`.
pub fn arguments(tree: &Tree, site: &Site, selector: &str) -> Vec<Range<usize>> {
    let key = |at: usize| {
        let is_key = match tree.text(at + 1) {
            "=>" => tree.is(at, Kind::Text) || tree.before(at) == ":",
            sign => sign == "=" || sign == ":",
        };
        (is_key && !tree.is(at, Kind::Mark)).then(|| tree.unquoted(at))
    };
    if let Some(at) = site.captured(selector) {
        return std::iter::once(at..at + 1).collect();
    } else if let Some(call) = selector.strip_prefix('.') {
        let chain = tree.chain_start(site.found.tokens.start)..tree.chain_end(site.extent.end);
        let calls = tree.level(chain).filter(|&at| tree.text(at) == call && tree.text(at + 1) == "(");
        return calls.flat_map(|at| tree.items(tree.inside(at + 1))).collect();
    }
    let (mut positional, mut keyed) = (Vec::new(), Vec::new());
    for item in tree.items(site.arguments.clone()) {
        let first = item.start + usize::from(tree.text(item.start) == ":");
        match key(first) {
            // Ruby's `get "a" => "b#c"`.
            Some(_)
                if first == site.arguments.start
                    && tree.is(first, Kind::Text)
                    && tree.text(first + 1) == "=>" =>
            {
                positional.extend([first..first + 1, first + 2..item.end]);
            }
            Some(_) => keyed.push(first..item.end),
            None => {
                let last = tree
                    .back(item.end)
                    .filter(|&last| last == item.start || tree.text(item.start) == "array");
                let entries = last
                    .filter(|&opener| tree.is(opener, Kind::Open))
                    .map_or_else(Vec::new, |opener| tree.items(tree.inside(opener)));
                let before = keyed.len();
                keyed.extend(entries.into_iter().filter(|entry| key(entry.start).is_some()));
                positional.extend((keyed.len() == before).then_some(item));
            }
        }
    }
    match (selector, selector.trim_end_matches('.').parse::<usize>()) {
        ("*", _) => vec![site.arguments.clone()],
        ("last", _) => positional.pop().into_iter().collect(),
        (_, Ok(first)) => {
            positional.into_iter().skip(first).take(if selector.ends_with('.') { MOST } else { 1 }).collect()
        }
        _ => keyed
            .into_iter()
            .filter(|entry| key(entry.start) == Some(selector))
            .map(|entry| entry.start + 2..entry.end)
            .collect(),
    }
}

/// The route of a file by its place under the last of the `roots`. `(group)` and `@slot` folders add nothing.
fn file_route(path: &str, roots: &[String]) -> String {
    let parts: Vec<_> =
        path.rsplit_once('.').map_or(path, |(stem, _)| stem).trim_end_matches(".cshtml").split('/').collect();
    let folders = &parts[..parts.len() - 1];
    let root = roots.iter().find_map(|root| folders.iter().position(|folder| folder == root));
    let adds = |part: &&str| {
        !part.starts_with(['(', '@', '+']) && !["index", "Index", "page", "route"].contains(part)
    };
    parts[root.map_or(0, |root| root + 1)..].iter().copied().filter(adds).collect::<Vec<_>>().join("/")
}

fn product(starts: &[String], ends: &[String]) -> Vec<String> {
    starts.iter().flat_map(|start| ends.iter().map(move |end| format!("{start}{end}"))).take(MOST).collect()
}
