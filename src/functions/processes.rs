//! From routes, commands, operations, jobs and mails to elementary processes.
//!
//! Each is named by an action and what it acts on. Those with one name, or one handler, are one process.

use super::data::Tables;
use super::facts::Fact;
use super::framework::Finding;
use super::phrase::{System, judge};
use super::words::{WORDS, singular, standard, title};
use super::{Items, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a process does.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Action {
    Add,
    Edit,
    Delete,
    /// Changes data in some other way, which the word says.
    Change(String),
    View,
    List,
    Enquire(String),
    Calculate(String),
    LogIn,
    Mail,
}

#[derive(Debug, Clone)]
pub struct Process {
    pub action: Action,
    /// As they are spelt.
    pub nouns: Vec<String>,
}

impl Action {
    pub fn named(word: &str) -> Option<Self> {
        let own = || standard(word);
        let undone = word.strip_prefix("un").filter(|done| WORDS.change.has_verb(done));
        let lists = [
            (&WORDS.add, Self::Add),
            (&WORDS.edit, Self::Edit),
            (&WORDS.delete, Self::Delete),
            (&WORDS.read, if matches!(word, "list" | "ls" | "index") { Self::List } else { Self::View }),
            (&WORDS.login, Self::LogIn),
            (&WORDS.enquire, Self::Enquire(own())),
            (&WORDS.calculate, Self::Calculate(own())),
        ];
        let listed = lists.into_iter().find(|(list, _)| list.has_verb(word)).map(|(_, action)| action);
        let changes = singular(word) == word && WORDS.change.has_verb(&own());
        listed
            .or_else(|| changes.then(|| Self::Change(own())))
            .or(undone.map(|done| Self::Change(standard(done))))
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Add | Self::Edit | Self::Delete | Self::Change(_))
    }

    pub fn reads(&self) -> bool {
        matches!(self, Self::View | Self::List)
    }
}

impl Process {
    pub fn name(&self) -> String {
        let action = match &self.action {
            Action::Add => "add",
            Action::Edit => "edit",
            Action::Delete => "delete",
            Action::View => "view",
            Action::List => "list",
            Action::LogIn => "log in",
            Action::Mail => "mail",
            Action::Change(word) | Action::Enquire(word) | Action::Calculate(word) => word,
        };
        let is_one = matches!(self.action, Action::Add | Action::Edit | Action::Delete | Action::View);
        let spelt =
            |word: &String| if is_one && !WORDS.settings.has(word) { singular(word) } else { word.clone() };
        title(&[action.to_owned()].into_iter().chain(self.nouns.iter().map(spelt)).collect::<Vec<_>>())
    }

    /// What is read and is no table is taken to be derived.
    fn kind(&self, tables: &Tables, is_command: bool) -> Type {
        let is_stored = || {
            self.nouns.last().is_some_and(|noun| tables.end_with(noun))
                || (0..self.nouns.len()).any(|start| tables.have(&self.nouns[start..]))
        };
        match self.action {
            _ if self.action.writes() => Type::Input,
            Action::Calculate(_) | Action::Mail => Type::Output,
            Action::LogIn => Type::Enquiry,
            _ if WORDS.derived.has_any(&self.nouns) => Type::Output,
            Action::View | Action::Enquire(_) if is_command && !WORDS.settings.has_any(&self.nouns) => {
                Type::Output
            }
            _ if tables.is_empty()
                || WORDS.stored.has_any(&self.nouns)
                || WORDS.settings.has_any(&self.nouns)
                || is_stored() =>
            {
                Type::Enquiry
            }
            _ => Type::Output,
        }
    }
}

/// Adds each fact to its process or to what is left out, and returns the processes.
pub fn identify(facts: &[&Fact], tables: &Tables, items: &mut Items) -> Vec<Process> {
    let system = System::new(facts, tables);
    let mut judged: Vec<_> = facts.iter().map(|fact| (fact, judge(fact, &system))).collect();
    // A form takes the name of its submission.
    judged
        .sort_by_key(|(fact, _)| (fact.rule.last_resort, fact.kind != Finding::Route || fact.verb == "GET"));
    let (mut by_handler, mut by_path) = (FxHashMap::default(), FxHashMap::default());
    let (mut processes, mut maintained) = (Vec::new(), FxHashSet::default());
    for (fact, judgement) in judged {
        let judgement = judgement.and_then(|process| match fact.rule.last_resort {
            true if process.nouns.last().is_some_and(|noun| maintained.contains(&standard(noun))) => {
                Err("other screens maintain its data")
            }
            _ => Ok(process),
        });
        let mut process = match judgement {
            Ok(process) => process,
            Err(reason) => {
                items.leave_out(&fact.evidence.found, reason, [fact.evidence.clone()]);
                continue;
            }
        };
        if fact.verb == "POST" {
            by_path.entry(&fact.path).or_insert(process.clone());
        } else if let Some(submission) =
            by_path.get(&fact.path).filter(|it| fact.verb == "GET" && is_form(&process, it, tables))
        {
            process = submission.clone();
        }
        if !fact.handler.is_empty() && fact.kind == Finding::Route {
            let class = std::mem::discriminant(&process.action);
            let key = (
                &fact.evidence.path,
                &fact.handler,
                fact.verb == "GET",
                (!process.action.reads()).then_some(class),
            );
            process = by_handler.entry(key).or_insert(process).clone();
        }
        items.count(
            process.kind(tables, fact.kind == Finding::Command),
            &process.name(),
            [fact.evidence.clone()],
        );
        if process.action.writes() && !fact.rule.last_resort {
            maintained.extend(process.nouns.last().map(|noun| standard(noun)));
        }
        processes.push(process);
    }
    processes
}

/// Whether a page only holds the form that is posted to the same path.
fn is_form(page: &Process, submission: &Process, tables: &Tables) -> bool {
    let shows_data = tables.have(&page.nouns) || WORDS.settings.has_any(&page.nouns);
    page.action == Action::View
        && (!shows_data || matches!(submission.action, Action::Change(_) | Action::LogIn))
}
