//! Column names, whatever their case, spacing and punctuation.

use std::borrow::Cow;

/// The names of a column of repositories, in any list or table. The first is the one that we write.
pub const REPOSITORY: &[&str] = &[
    "repository",
    "repo",
    "repository url",
    "repo url",
    "clone url",
    "git url",
    "github url",
    "gitlab url",
    "git repository",
    "git repo",
    "github repo",
    "url",
    "repository path",
    "repo path",
    "path",
    "github",
    "gitlab",
    "repository name",
    "repo name",
    "location",
];
/// The same for the names of projects.
pub const PROJECT: &[&str] = &[
    "name",
    "project",
    "project name",
    "title",
    "feature",
    "epic",
    "application",
    "projekt",
    "projet",
    "proyecto",
    "id",
    "project id",
];
/// The same for revisions, the most exact first.
pub const REVISION: &[&str] = &["revision", "rev", "commit", "sha", "ref", "tag", "branch"];

/// `text` in one spelling: accents joined to their letters, and East Asian full-width forms as ASCII.
pub fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    gix::utils::str::precompose(text.into()).chars().map(narrow).collect()
}

/// The letters and digits of `name` in lower case, so that `Team size` and `team_size` are one name.
pub fn key(name: &str) -> String {
    let key: String =
        fold(name).chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if key.is_empty() { name.trim().to_owned() } else { key }
}

/// `name` without a remark in brackets, such as a unit.
pub fn stem(name: &str) -> &str {
    name.split(['(', '[', '（']).next().filter(|stem| !stem.trim().is_empty()).unwrap_or(name)
}

/// Whether `word` is in `list`, whose words stand apart by spaces.
pub fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether the first word of `text` is in `list`.
pub fn leads(text: &str, list: &str) -> bool {
    words(&text[..text.floor_char_boundary(40)]).first().is_some_and(|word| among(list, word))
}

/// A column's name, taken apart to be matched against lists of words.
#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub key: String,
    pub words: Vec<String>,
}

impl Name {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), key: key(stem(text)), words: words(text) }
    }

    /// Whether the whole name, less a remark in brackets, is in `list`.
    pub fn is(&self, list: &str) -> bool {
        among(list, &self.key)
    }

    /// Whether a word is in `list`, or two neighbours written as one.
    pub fn has(&self, list: &str) -> bool {
        self.words.iter().any(|word| among(list, word))
            || self.words.windows(2).any(|pair| among(list, &pair.concat()))
    }

    /// Whether the name ends with a word of `list`, even with no break before it.
    pub fn ends(&self, list: &str) -> bool {
        list.split(' ').any(|end| self.key.ends_with(end))
    }

    /// Whether every word is in one of `lists`.
    pub fn only(&self, lists: &[&str]) -> bool {
        self.words.iter().all(|word| lists.iter().any(|list| among(list, word)))
    }
}

/// The words of `name` in lower case. `EffortMM`, `effort_mm` and `Effort (MM)` have the same two.
pub fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in fold(name).split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let letters: Vec<char> = run.chars().collect();
        let mut word = String::new();
        for (at, letter) in letters.iter().enumerate() {
            if at > 0 && starts_word(&letters, at) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        words.push(word);
    }
    words
}

fn starts_word(letters: &[char], at: usize) -> bool {
    let (before, here) = (letters[at - 1], letters[at]);
    // Two small letters must follow, or the plural `FPs` would split.
    let capitalised = letters.get(at + 1..at + 3).is_some_and(|next| next.iter().all(|c| c.is_lowercase()));
    // `FP` ends a word even before a small letter, as in `FPcount`.
    let fp = |end: usize| letters[..end].ends_with(&['F', 'P']);
    if fp(at + 1) || fp(at) && here != 's' {
        return fp(at);
    }
    before.is_numeric() != here.is_numeric() || here.is_uppercase() && (before.is_lowercase() || capitalised)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_split_into_words() {
        for (name, expected) in [
            ("EffortMM", "effort mm"),
            ("dev.eff.hrs. ", "dev eff hrs"),
            ("FPAdj", "fp adj"),
            ("FPs", "fps"),
            ("T01", "t 01"),
        ] {
            assert_eq!(words(name).join(" "), expected);
        }
    }
}
