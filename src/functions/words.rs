//! Names cut into words, and the lists of words that they are judged by.

use once_cell::sync::Lazy;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The lists of `words.toml`, which says what each is for.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vocabulary {
    pub filler: List,
    pub add: List,
    pub edit: List,
    pub delete: List,
    pub read: List,
    pub change: List,
    pub enquire: List,
    pub calculate: List,
    pub derived: List,
    pub stored: List,
    pub login: List,
    pub sessions: List,
    pub providers: List,
    pub technical: List,
    pub r#static: List,
    pub notices: List,
    pub upkeep: List,
    pub settings: List,
    pub table_filler: List,
    pub technical_tables: List,
    pub codes: List,
    pub mail_filler: List,
    pub mail_parts: List,
    same: BTreeMap<String, String>,
}

pub static WORDS: Lazy<Vocabulary> =
    Lazy::new(|| toml::from_str(include_str!("words.toml")).expect("a test reads the lists of words"));

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct List(FxHashSet<String>);

impl From<String> for List {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(str::to_owned).collect())
    }
}

impl List {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word) || (word.ends_with('s') && self.0.contains(&singular(word)))
    }

    /// Whether it has the word as it stands. A plural is no verb.
    pub fn has_verb(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub fn has_any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// The words of a name, in lower case. `sign_in` and the like are one word.
pub fn split(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    for part in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<_> = part.char_indices().collect();
        let is_start = |&at: &usize| {
            let ends_capitals = at > 1 && letters.get(at + 1).is_some_and(|next| next.1.is_lowercase());
            letters[at].1.is_uppercase() && (letters[at - 1].1.is_lowercase() || ends_capitals)
        };
        let mut start = 0;
        for end in (1..letters.len()).filter(is_start).map(|at| letters[at].0).chain([part.len()]) {
            let word = part[std::mem::replace(&mut start, end)..end].to_lowercase();
            match words.last_mut() {
                Some(last)
                    if ["sign", "log"].contains(&last.as_str())
                        && ["in", "out", "up"].contains(&word.as_str()) =>
                {
                    last.push_str(&word);
                }
                _ => words.extend((!word.is_empty()).then_some(word)),
            }
        }
    }
    words
}

/// The one form of a word that its plural and its synonyms share.
pub fn standard(word: &str) -> String {
    let word = singular(word);
    WORDS.same.get(&word).cloned().unwrap_or(word)
}

pub fn nouns(name: &str) -> Vec<String> {
    split(name).iter().map(|word| standard(word)).collect()
}

pub fn singular(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    let (cut, added) = match word {
        _ if word.len() < 3 || ends(&["ss", "us", "sis", "alias", "news", "series", "sms", "dns", "tls"]) => {
            (0, "")
        }
        _ if ends(&["ookies", "ovies", "caches"]) => (1, ""),
        _ if ends(&["ies"]) => (3, "y"),
        _ if ends(&["sses", "xes", "ches", "shes", "tuses", "aliases"]) => (2, ""),
        _ => (usize::from(ends(&["s"])), ""),
    };
    format!("{}{added}", &word[..word.len() - cut])
}

/// Words as a name, with a capital first letter.
pub fn title(words: &[impl AsRef<str>]) -> String {
    let text = words.iter().map(AsRef::as_ref).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// What two spellings of one name share: their words in standard form, in any order.
pub fn identity(name: &str) -> Vec<String> {
    let mut words = nouns(name);
    words.sort();
    words.dedup();
    words
}
