//! What the words of one route, command, job or mail say that it does.

use super::data::Tables;
use super::facts::{ANY, Fact};
use super::framework::Finding;
use super::processes::{Action, Process};
use super::words::{List, WORDS, singular, split, standard};
use rustc_hash::FxHashSet;

/// What the judging of one fact needs to know of the others.
pub struct System<'a> {
    tables: &'a Tables,
    /// The paths that take a POST, and those that have a parameter under them.
    submitted: FxHashSet<&'a str>,
    collections: FxHashSet<&'a str>,
    /// Whether it has routes.
    is_served: bool,
    /// The name that all its commands start with, and a space.
    program: &'a str,
}

impl<'a> System<'a> {
    pub fn new(facts: &[&'a Fact], tables: &'a Tables) -> Self {
        let paths = |wanted: fn(&Fact) -> bool| {
            facts.iter().filter(move |fact| wanted(fact)).map(|fact| fact.path.as_str())
        };
        let commands = || paths(|fact| fact.kind == Finding::Command);
        let first_word = commands().find_map(|path| Some(&path[..=path.find(' ')?]));
        let is_shared =
            |word: &&str| commands().all(|path| path.starts_with(word) || path == word.trim_end());
        let parents = paths(|fact| fact.verb == "GET").filter_map(|path| path.rsplit_once('/'));
        Self {
            tables,
            submitted: paths(|fact| fact.verb == "POST").collect(),
            collections: parents
                .filter(|(_, last)| is_parameter(last))
                .map(|(parent, _)| parent)
                .filter(|parent| !parent.rsplit('/').next().is_some_and(is_parameter))
                .collect(),
            is_served: facts.iter().any(|fact| fact.kind == Finding::Route),
            program: first_word.filter(is_shared).unwrap_or_default(),
        }
    }
}

fn is_parameter(part: &str) -> bool {
    part.starts_with([':', '{', '<', '[', '*', '(', '$'])
}

/// The process that a fact belongs to, or why it is none.
pub fn judge(fact: &Fact, system: &System) -> Result<Process, &'static str> {
    let phrase = Phrase::new(fact, system);
    phrase.left_out().map_or_else(|| Ok(phrase.process()), Err)
}

struct Phrase<'a> {
    fact: &'a Fact,
    system: &'a System<'a>,
    /// The words of each part of its path. A parameter has none.
    parts: Vec<Vec<String>>,
    /// The words of its handler's name.
    handler: Vec<String>,
}

impl<'a> Phrase<'a> {
    fn new(fact: &'a Fact, system: &'a System) -> Self {
        let is_filler = |word: &str| {
            let is_version =
                word.len() < 3 && word.trim_start_matches('v').bytes().all(|byte| byte.is_ascii_digit());
            let is_mail = fact.kind == Finding::Mail && WORDS.mail_filler.has(word);
            is_version || is_mail || (WORDS.filler.has_verb(word) && !system.tables.have(&[word.to_owned()]))
        };
        let words = |name: &str| split(name).into_iter().filter(|word| !is_filler(word)).collect::<Vec<_>>();
        let part = |part: &str| {
            let fixed = part.split(['{', '<', '(', ':', '?']).next().filter(|_| fact.kind == Finding::Route);
            if is_parameter(part) {
                Some(Vec::new())
            } else {
                Some(words(fixed.unwrap_or(part))).filter(|words| !words.is_empty())
            }
        };
        let path = fact.path.strip_prefix(system.program).filter(|_| fact.kind == Finding::Command);
        let handler = fact.handler.rsplit(['.', '#', '@']).find(|name| !matches!(*name, "as_view" | "class"));
        Self {
            fact,
            system,
            parts: path.unwrap_or(&fact.path).split(['/', ' ']).filter_map(part).collect(),
            handler: words(handler.unwrap_or_default()),
        }
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &String> {
        self.parts.iter().flatten()
    }

    fn is_data(&self, word: &String) -> bool {
        self.system.tables.have(std::slice::from_ref(word))
    }

    /// Whether it has a word of the list that is not a table's name.
    fn has(&self, list: &List) -> bool {
        self.words().any(|word| list.has(word) && !self.is_data(word))
    }

    fn ends_in(&self, list: &List) -> bool {
        self.words().next_back().is_some_and(|word| list.has(word))
    }

    fn ends_in_parameter(&self) -> bool {
        self.parts.last().is_some_and(Vec::is_empty)
    }

    fn left_out(&self) -> Option<&'static str> {
        let (kind, verb) = (self.fact.kind, self.fact.verb.as_str());
        let is_only = |list: &List| self.words().all(|word| list.has(word) && !self.is_data(word));
        let logs_out = verb == "DELETE"
            && !self.ends_in_parameter()
            && (self.ends_in(&WORDS.sessions) || self.ends_in(&WORDS.login));
        let is_protocol = matches!(verb, "HEAD" | "OPTIONS") || self.fact.path.contains(".well-known");
        let is_static = self.ends_in(&WORDS.r#static) && is_only(&WORDS.r#static);
        let is_notice = kind == Finding::Route && self.ends_in(&WORDS.notices);
        let is_upkeep = matches!(kind, Finding::Command | Finding::Job) && self.has(&WORDS.upkeep);
        match kind {
            Finding::Mail => is_only(&WORDS.mail_parts).then_some("a part of other mails"),
            _ if self.fact.unhandled => Some("its controller has no such action"),
            _ if is_protocol || logs_out || self.has(&WORDS.technical) => Some("technical"),
            _ if verb != "POST" && (is_static || is_notice) => Some("static content"),
            // A tool's own `init` or `migrate` is what it is for.
            _ if is_upkeep && (self.system.is_served || self.ends_in(&WORDS.r#static)) => {
                Some("upkeep of the installation")
            }
            _ => None,
        }
    }

    fn process(mut self) -> Process {
        let is_route = self.fact.kind == Finding::Route;
        let by_provider = self.has(&WORDS.providers)
            && !self.has(&WORDS.settings)
            && !self.words().any(|word| self.is_data(word));
        if self.fact.kind == Finding::Mail {
            return Process { action: Action::Mail, nouns: self.parts.concat() };
        } else if by_provider && is_route && self.fact.verb != "DELETE" {
            return Process { action: Action::LogIn, nouns: vec!["by provider".to_owned()] };
        }
        let mut stated = self.take_action();
        // A step on the way to an action is part of it.
        if stated == Some(Action::Add) || stated == Some(Action::Change("confirm".into())) {
            stated = self.take_action().or(stated);
        }
        let mut nouns = self.subject();
        if nouns.is_empty() && is_route && !matches!(stated, Some(Action::LogIn | Action::Change(_))) {
            nouns = self.handler.iter().filter(|word| Action::named(word).is_none()).cloned().collect();
        }
        let opens_session = nouns.last().is_some_and(|word| WORDS.sessions.has(word))
            && (self.fact.verb != "GET"
                || stated.is_some()
                || (nouns.len() == 1 && self.showing() == Action::View));
        let action = match stated {
            None | Some(Action::Add) if opens_session => Action::LogIn,
            Some(Action::Change(word)) if self.only_shows() => {
                nouns.push(word);
                Action::View
            }
            Some(action) => self.stated(action),
            None => self.implied(&nouns),
        };
        if action == Action::LogIn {
            nouns.retain(|word| {
                !WORDS.sessions.has(word) && !matches!(standard(word).as_str(), "user" | "account")
            });
        } else if nouns.is_empty() && action.reads() && is_route {
            return Process { action: Action::View, nouns: vec!["home".to_owned()] };
        }
        Process { action, nouns }
    }

    /// Takes out the last verb. One that also names a table is a verb only after another word.
    fn take_action(&mut self) -> Option<Action> {
        let first = self.parts.iter().position(|part| !part.is_empty());
        for (index, part) in self.parts.iter_mut().enumerate().rev().filter(|(_, part)| !part.is_empty()) {
            let is_table = self.system.tables.have(part);
            let verb = [0, part.len() - 1].into_iter().find_map(|at| Some((at, Action::named(&part[at])?)));
            if let Some((at, action)) =
                verb.filter(|_| !is_table || (Some(index) != first && part.len() == 1))
            {
                part.remove(at);
                if part.is_empty() {
                    self.parts.remove(index);
                }
                return Some(action);
            } else if is_table {
                break;
            }
        }
        None
    }

    /// The words from the last part that names a table or a collection. What comes before only says whose it is.
    fn subject(&self) -> Vec<String> {
        let is_nested = |at: usize| {
            let is_many = |word: &String| is_plural(word) && !WORDS.derived.has(word);
            at > 0 && self.parts[at - 1].is_empty() && self.parts[at].last().is_some_and(is_many)
        };
        let start =
            (0..self.parts.len()).rfind(|&at| self.system.tables.have(&self.parts[at]) || is_nested(at));
        let mut seen = FxHashSet::default();
        self.parts[start.unwrap_or(0)..]
            .iter()
            .flatten()
            .filter(|word| seen.insert(standard(word)))
            .cloned()
            .collect()
    }

    /// What reading it is: of one thing, or of many.
    fn showing(&self) -> Action {
        let is_plural = self.parts.last().and_then(|part| part.last()).is_some_and(|word| is_plural(word));
        if is_plural || self.system.collections.contains(self.fact.path.as_str()) {
            Action::List
        } else {
            Action::View
        }
    }

    /// What its handler's name says, apart from repeating the method.
    fn handled(&self) -> Option<Action> {
        self.handler
            .iter()
            .filter(|word| !matches!(word.as_str(), "get" | "post" | "put"))
            .find_map(|word| Action::named(word))
    }

    /// Whether it is a page that nothing is posted to, with a handler that is not named for a change.
    fn only_shows(&self) -> bool {
        self.fact.verb == "GET"
            && !self.system.submitted.contains(self.fact.path.as_str())
            && self.handled().is_none_or(|action| !action.writes())
    }

    /// The action of a path with a verb in it.
    fn stated(&self, action: Action) -> Action {
        match (action, self.fact.verb.as_str()) {
            // The form fetches the record.
            (Action::Edit, "GET") => Action::View,
            (Action::View, "GET" | ANY) => self.showing(),
            (Action::View | Action::List, "PUT" | "PATCH") => Action::Change("mark read".to_owned()),
            (action, "DELETE") if !matches!(action, Action::Change(_)) => Action::Delete,
            (action, _) => action,
        }
    }

    /// The action of a path with none.
    fn implied(&self, nouns: &[String]) -> Action {
        let (shown, handled) = (self.showing(), self.handled());
        let is_whole = |action| handled == Some(action) && !self.ends_in_parameter();
        match (self.fact.kind, self.fact.verb.as_str()) {
            (_, "GET" | "QUERY") if is_whole(Action::List) => Action::List,
            (_, "GET" | "QUERY") => shown,
            (_, "DELETE") => Action::Delete,
            (_, "PUT") if is_whole(Action::Add) => Action::Add,
            (_, "PUT" | "PATCH") => Action::Edit,
            (Finding::Route, ANY) => handled.filter(Action::writes).unwrap_or(shown),
            _ if WORDS.settings.has_any(nouns) => Action::Edit,
            (Finding::Route, _) => {
                let is_one =
                    self.ends_in_parameter() || (shown == Action::View && !self.system.tables.have(nouns));
                handled.unwrap_or(if is_one { Action::Edit } else { Action::Add })
            }
            (Finding::Command, _) if shown == Action::List || WORDS.derived.has_any(nouns) => shown,
            _ => Action::Change(String::new()),
        }
    }
}

/// Settings are one thing.
fn is_plural(word: &str) -> bool {
    singular(word) != word && !WORDS.settings.has(word)
}
