//! From models, migrations and DDL to today's tables, and from those to logical files.

use super::facts::Fact;
use super::framework::Finding;
use super::processes::{Action, Process};
use super::words::{WORDS, nouns, standard, title};
use super::{Evidence, Items, Type, stronger};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Table {
    /// The words of its name, in standard form.
    words: Vec<String>,
    /// The same for each name in its definition, without a last `id`.
    mentions: FxHashSet<Vec<String>>,
    evidence: Vec<Evidence>,
}

/// The names of all tables.
pub struct Tables(FxHashSet<Vec<String>>);

impl Tables {
    pub fn new(tables: &[Table]) -> Self {
        Self(tables.iter().map(|table| table.words.clone()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn have(&self, name: &[String]) -> bool {
        self.0.contains(&table_words(&name.join(" ")))
    }

    pub fn end_with(&self, word: &str) -> bool {
        let word = standard(word);
        self.0.iter().any(|name| name.last() == Some(&word))
    }
}

fn table_words(name: &str) -> Vec<String> {
    let all = nouns(name);
    let telling: Vec<_> = all.iter().filter(|word| !WORDS.table_filler.has(word)).cloned().collect();
    if telling.is_empty() && all != ["base"] { all.last().into_iter().cloned().collect() } else { telling }
}

/// The tables that there are today: the models, or else what the migrations leave. A table with no model is left out.
pub fn tables(facts: &[Fact], items: &mut Items) -> Vec<Table> {
    let (models, mut stored) = (replay(facts, false), replay(facts, true));
    if !stronger(models.len(), stored.len()) {
        return stored;
    }
    let mut models = models;
    for table in &mut stored {
        let evidence = std::mem::take(&mut table.evidence);
        let fitting = models.iter_mut().filter(|model| table.words.concat().ends_with(&model.words.concat()));
        match fitting.max_by_key(|model| model.words.len()) {
            Some(model) => {
                model.evidence.extend(evidence);
                model.mentions.extend(table.mentions.drain());
            }
            None => items.leave_out(&title(&table.words), "a table that no model has", evidence),
        }
    }
    models
}

/// Applies what is created, renamed and dropped, in the order of the numbers in the files' paths.
fn replay(facts: &[Fact], weak: bool) -> Vec<Table> {
    let mut steps: Vec<_> =
        facts.iter().filter(|fact| fact.rule.weak == weak && fact.kind.is_data()).collect();
    steps.sort_by_cached_key(|fact| {
        let runs = fact.evidence.path.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run.to_vec()))
            .collect::<Vec<_>>()
    });
    let mut tables = Vec::<Table>::new();
    for fact in steps {
        let words = table_words(&fact.path);
        let place = tables.iter().position(|table| table.words == words);
        let mentions = fact.mentions.iter().map(|name| {
            let mut words = table_words(name);
            words.pop_if(|last| last == "id");
            words
        });
        match (fact.kind, place) {
            (Finding::Table, None) if !words.is_empty() => {
                tables.push(Table {
                    words,
                    mentions: mentions.collect(),
                    evidence: vec![fact.evidence.clone()],
                });
            }
            (Finding::Table | Finding::Alter, Some(place)) => tables[place].mentions.extend(mentions),
            (Finding::Drop, Some(place)) => drop(tables.remove(place)),
            (Finding::Rename, Some(place)) => {
                let renamed = Table { words: table_words(&fact.handler), ..tables.remove(place) };
                tables.retain(|table| table.words != renamed.words);
                tables.push(renamed);
            }
            _ => {}
        }
    }
    // A prefix that nearly all share is the application's name.
    let first = |table: &Table| table.words.first().filter(|_| table.words.len() > 1).cloned();
    let shared = tables.get(tables.len() / 2).and_then(first).filter(|prefix| {
        let sharing = tables.iter().filter(|table| first(table).as_ref() == Some(prefix)).count();
        sharing >= 3
            && sharing * 5 >= tables.len() * 4
            && tables.iter().all(|table| table.words != [prefix.clone()])
    });
    tables
        .iter_mut()
        .filter(|table| shared.is_some() && first(table) == shared)
        .for_each(|table| drop(table.words.remove(0)));
    tables
}

/// Adds each table to its logical file, or to what is left out.
pub fn identify(tables: &[Table], processes: &[Process], items: &mut Items) {
    let is_table = |words: &[String]| tables.iter().any(|table| table.words == words);
    // What is done to each subject, and to each end of one, with its words run together.
    let mut done = FxHashMap::<_, Vec<_>>::default();
    for process in processes.iter().filter(|process| process.action != Action::Mail) {
        let words: Vec<_> = process.nouns.iter().map(|word| standard(word)).collect();
        (0..words.len())
            .for_each(|start| done.entry(words[start..].concat()).or_default().push(&process.action));
    }
    // A table also goes by an end of its name, unless another table has that.
    let about = |table: &Table| {
        let ends = (0..table.words.len()).filter(|&start| start == 0 || !is_table(&table.words[start..]));
        ends.filter_map(|start| done.get(&table.words[start..].concat()))
            .flatten()
            .copied()
            .collect::<Vec<_>>()
    };
    let fates: Vec<_> = tables
        .iter()
        .map(|table| {
            let actions = about(table);
            let is_maintained = actions.iter().any(|action| matches!(action, Action::Add | Action::Edit));
            let others = || tables.iter().enumerate().filter(|(_, other)| other.words != table.words);
            let by_name = others()
                .filter(|(_, other)| table.words.starts_with(&other.words))
                .max_by_key(|(_, other)| other.words.len());
            let joins = by_name.is_some_and(|(_, parent)| is_table(&table.words[parent.words.len()..]));
            let referred = || {
                others()
                    .filter(|(_, other)| table.mentions.contains(&other.words) && !about(other).is_empty())
                    .min_by_key(|(_, other)| other.words == ["user"])
            };
            if WORDS.technical_tables.has_any(&table.words) && !is_maintained {
                Err("a technical table")
            } else if joins || actions.is_empty() && by_name.is_some() {
                Ok(by_name.map(|(parent, _)| parent))
            } else if table.words.last().is_some_and(|word| WORDS.codes.has(word)) && !is_maintained {
                Err("a list of codes")
            } else if actions.is_empty() && table.words != ["user"] {
                let holder = || {
                    others()
                        .find(|(_, other)| other.mentions.contains(&table.words) && other.words != ["user"])
                };
                Ok(referred().or_else(holder).map(|(parent, _)| parent))
            } else if !actions.contains(&&Action::Add) && by_name.is_some() {
                Ok(by_name.map(|(parent, _)| parent))
            } else {
                Ok(None)
            }
        })
        .collect();
    for (index, table) in tables.iter().enumerate() {
        let line = std::iter::successors(Some(index), |&child| fates[child].ok().flatten());
        // Tables that hold each other are one file, named after the first.
        let line: Vec<_> = line.take(2 * tables.len()).collect();
        let root = line
            .get(tables.len()..)
            .and_then(|circle| circle.iter().min())
            .or(line.last())
            .map_or(index, |&root| root);
        match fates[root] {
            Ok(_) => items.count(Type::Internal, &title(&tables[root].words), table.evidence.clone()),
            Err(reason) => items.leave_out(&title(&table.words), reason, table.evidence.clone()),
        }
    }
}

/// The files that processes imply where no table shows them: settings, and with no tables at all, what is added.
pub fn implied(tables: &[Table], processes: &[Process], items: &mut Items) {
    let writers: Vec<_> = processes.iter().filter(|process| process.action.writes()).collect();
    let (setters, writers): (Vec<_>, Vec<_>) =
        writers.into_iter().partition(|process| WORDS.settings.has_any(&process.nouns));
    let mut files = Vec::new();
    if !tables.iter().any(|table| WORDS.settings.has_any(&table.words)) {
        files.extend(setters.first().map(|process| ("Settings".to_owned(), *process)));
    }
    if tables.is_empty() {
        let is_read = |noun: &str| {
            processes
                .iter()
                .any(|other| !other.action.writes() && other.nouns.iter().any(|word| standard(word) == noun))
        };
        let added = writers.iter().filter(|process| process.action == Action::Add);
        let named = added
            .filter_map(|process| Some((standard(process.nouns.last()?), *process)))
            .filter(|(noun, _)| is_read(noun));
        let named: Vec<_> = named.map(|(noun, process)| (title(&[noun]), process)).collect();
        files.extend(
            writers.first().filter(|_| named.is_empty()).map(|process| ("Stored data".to_owned(), *process)),
        );
        files.extend(named);
    }
    for (name, process) in files {
        let evidence = items.find(&process.name()).map(|place| items.functions[place].evidence[0].clone());
        items.count(Type::Internal, &name, evidence);
    }
}
