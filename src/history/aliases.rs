//! Which identities are one person.
//!
//! A full name, an address and a name of one word each join the identities that share it. An address or a word
//! joins nobody where the history shows that several people use it.

use super::identity::Identity;
use crate::count::has;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Names that tools fill in, with their words run together.
const PLACEHOLDER_NAMES: &str = "yourname name unknown unknownuser root admin administrator systemadministrator user \
    username ubuntu debian vagrant pi ec2user ec2defaultuser noauthor none null anonymous owner dev developer test \
    johndoe git github githubuser ghost";
/// Mailboxes that are nobody's at any domain.
const NOBODYS_MAILBOXES: &str =
    "noreply no-reply none you devnull nobody unknown anonymous email youremail your.email";
/// Accounts that a machine comes with, which are nobody's at a domain that git or a manual made up.
const MACHINE_ACCOUNTS: &str =
    "root admin administrator user ubuntu debian vagrant pi ec2-user dev developer git test";
/// Mailboxes that a team shares, or that say nothing of the owner of their domain.
const ROLE_MAILBOXES: &str = "admin build code commits contact dev developer developers development devs engineering \
    git github hello info it lab mail me office ops pair pairing root service shared software staff student students \
    support svn team tech test user web webmaster work";

/// For each identity, the first one that is the same person. Their order does not change who is joined.
pub fn merge(identities: &[Identity]) -> Vec<usize> {
    let aliases: Vec<_> = identities.iter().map(Alias::new).collect();
    let mut people = People((0..aliases.len()).collect());
    let full_names = sharing(&aliases, Alias::spellings);
    // `adanorth` is a spelling of `Ada North`.
    for sharers in full_names.values().filter(|sharers| sharers.iter().any(|&at| aliases[at].words.len() > 1))
    {
        people.join(sharers);
    }
    let has_own_address: FxHashSet<_> =
        (0..aliases.len()).filter(|&at| aliases[at].owns_address()).map(|at| people.leader(at)).collect();
    let is_established: Vec<_> =
        (0..aliases.len()).map(|at| has_own_address.contains(&people.leader(at))).collect();
    for sharers in sharing(&aliases, Alias::addresses).values() {
        at_one_address(&aliases, sharers, &is_established).iter().for_each(|same| people.join(same));
    }
    by_one_word(&aliases, &mut people).iter().for_each(|same| people.join(same));
    (0..aliases.len()).map(|at| people.leader(at)).collect()
}

/// The sets of one person among the aliases that share an address.
fn at_one_address(aliases: &[Alias], sharers: &[usize], is_established: &[bool]) -> Vec<Vec<usize>> {
    let owners = sharers.iter().map(|&at| &aliases[at]).filter(|alias| alias.is_full && alias.owns_address());
    let owners_words: FxHashSet<_> = owners.flat_map(|alias| &alias.words).collect();
    let is_stranger = |at: &usize| {
        aliases[*at].is_full && !aliases[*at].words.iter().any(|word| owners_words.contains(word))
    };
    let (strangers, mut rest): (Vec<_>, Vec<_>) = sharers.iter().copied().partition(is_stranger);
    let (address, names) = (&aliases[sharers[0]], strangers.iter().map(|&at| &aliases[at].words));
    // One person's address may see a change of surname or of spelling, but hardly of initial too.
    let initials: FxHashSet<_> = names.clone().map(|words| words[0].chars().next()).collect();
    let surnames: FxHashSet<_> = names.clone().map(|words| words.last()).collect();
    let is_shared =
        differ(names) && (has(ROLE_MAILBOXES, &address.mailbox) || initials.len() > 1 || surnames.len() > 2);
    if !address.is_nobodys() && !is_shared {
        // Someone with an address of their own has only borrowed this one's machine.
        rest.extend(strangers.iter().filter(|&&at| owners_words.is_empty() || !is_established[at]));
        return vec![rest];
    }
    let mut by_first_word = BTreeMap::<_, Vec<_>>::new();
    sharers.iter().for_each(|&at| by_first_word.entry(aliases[at].words.first()).or_default().push(at));
    let names =
        |same: &[usize]| differ(same.iter().filter(|&&at| aliases[at].is_full).map(|&at| &aliases[at].words));
    let alike = by_first_word.into_values().filter(|same| !names(same));
    alike.chain([sharers.iter().copied().filter(|&at| aliases[at].owns_address()).collect()]).collect()
}

/// The sets of one person among the aliases whose name or GitHub login is the same single word.
fn by_one_word(aliases: &[Alias], people: &mut People) -> Vec<Vec<usize>> {
    let leaders: Vec<_> = (0..aliases.len()).map(|at| people.leader(at)).collect();
    let (mut of_person, mut by_first_name) =
        (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, FxHashSet<_>>::default());
    for (alias, &leader) in aliases.iter().zip(&leaders) {
        of_person.entry(leader).or_default().push(alias);
        if alias.is_full {
            by_first_name.entry(&alias.words[0]).or_default().insert(leader);
        }
    }
    let mut sets = Vec::new();
    for (word, sharers) in sharing(aliases, Alias::single_words) {
        // Each person's longest name that has the word.
        let named = |at: &usize| {
            let names = of_person[&leaders[*at]].iter().filter_map(|alias| alias.full_name());
            names
                .filter(|words| words.iter().any(|it| it.starts_with(&word)))
                .max_by_key(|words| (words.len(), *words))
        };
        let bearers = by_first_name.get(&word).map_or(0, FxHashSet::len);
        // Unrelated mailboxes at one domain are two people's.
        let mut at_domains: Vec<_> = (sharers.iter().map(|&at| (&aliases[at], leaders[at])))
            .filter(|(alias, _)| bearers > 0 || alias.is_capitalised)
            .filter_map(|(alias, leader)| Some((&alias.domain, alias.mailbox_beyond(&word)?, leader)))
            .collect();
        at_domains.sort();
        let has_colleagues = at_domains
            .array_windows()
            .any(|[a, b]| a.0 == b.0 && a.2 != b.2 && !a.1.contains(&b.1) && !b.1.contains(&a.1));
        if bearers < 2 && !has_colleagues && !differ(sharers.iter().filter_map(named)) {
            sets.push(sharers);
            continue;
        }
        // Only a mailbox that says more than the word can vouch for it.
        let mut by_mailbox = BTreeMap::<_, Vec<_>>::new();
        for person in sharers.iter().map(|&at| leaders[at]).collect::<FxHashSet<_>>() {
            let mailboxes = of_person[&person].iter().filter_map(|alias| alias.mailbox_beyond(&word));
            mailboxes
                .filter(|rest| rest.len() > 2)
                .for_each(|rest| by_mailbox.entry(rest).or_default().push(person));
        }
        sets.extend(by_mailbox.into_values());
    }
    sets
}

/// The aliases that have each key.
fn sharing(aliases: &[Alias], keys: fn(&Alias) -> Vec<String>) -> BTreeMap<String, Vec<usize>> {
    let mut sharers = BTreeMap::<_, Vec<_>>::new();
    for (at, alias) in aliases.iter().enumerate() {
        keys(alias).into_iter().for_each(|key| sharers.entry(key).or_default().push(at));
    }
    sharers
}

/// Whether some of these full names are not forms of the longest.
fn differ<'a>(names: impl Iterator<Item = &'a Vec<String>> + Clone) -> bool {
    let Some(longest) = names.clone().max_by_key(|words| (words.len(), words.concat().len(), *words)) else {
        return false;
    };
    let is_form = |words: &Vec<String>| {
        let similar = |a: &String, b: &String| {
            a.starts_with(b) || b.starts_with(a) || strsim::normalized_levenshtein(a, b) >= 0.75
        };
        let has_surname = words.last().zip(longest.last()).is_some_and(|(a, b)| similar(a, b));
        // A name in another script cannot be compared.
        words[0].is_ascii() != longest[0].is_ascii()
            || has_surname && words[0].chars().take(2).eq(longest[0].chars().take(2))
            || words.iter().all(|word| longest.iter().any(|other| similar(word, other)))
    };
    !names.into_iter().all(is_form)
}

/// An identity, in the forms that are compared.
struct Alias {
    /// Its name, first name first. A placeholder has no words.
    words: Vec<String>,
    /// The same as a German spells it with no umlauts, run together.
    transcribed: String,
    /// Whether the name has a first name and a surname, as a login such as `night-owl` has not.
    is_full: bool,
    /// Whether the name is written as a first name is, and not as a login.
    is_capitalised: bool,
    /// Without a tag such as `+git`, or the number that GitHub puts before a login.
    mailbox: String,
    mailbox_words: Vec<String>,
    domain: String,
    github_number: Option<String>,
}

impl Alias {
    fn new(Identity { name, email }: &Identity) -> Self {
        let email = email.to_lowercase();
        let (mailbox, domain) = email.rsplit_once('@').unwrap_or((&email, ""));
        let numbered = mailbox.split_once('+').filter(|_| domain == GITHUB);
        let untagged = mailbox.split('+').next().filter(|base| !has(ROLE_MAILBOXES, base)).unwrap_or(mailbox);
        let mailbox = numbered.map_or(untagged, |(_, login)| login);
        // What follows in brackets is a department, a machine or a nickname.
        let name = name.split(['(', '[']).find(|part| !part.trim().is_empty()).unwrap_or_default().trim();
        let name: String = match name.split_once(',') {
            Some((whole, title)) if has("jr sr ii iii phd md", &words(title).concat()) => {
                whole.nfkc().collect()
            }
            Some((last, first)) => format!("{first} {last}").nfkc().collect(),
            None => name.nfkc().collect(),
        };
        let name = if has(PLACEHOLDER_NAMES, &words(&name).concat()) { "" } else { &name };
        Self {
            words: words(name),
            transcribed: words(&name.to_lowercase().replace('ä', "ae").replace('ö', "oe").replace('ü', "ue"))
                .concat(),
            is_full: words(name).len() > 1 && name.contains([' ', '.']),
            is_capitalised: name.starts_with(char::is_uppercase)
                && name.chars().skip(1).all(char::is_lowercase),
            mailbox: mailbox.into(),
            mailbox_words: words(mailbox),
            domain: domain.into(),
            github_number: numbered.map(|(number, _)| number.into()),
        }
    }

    /// Its name, or else a mailbox such as `ada.north` beside the name `Ada`.
    fn full_name(&self) -> Option<&Vec<String>> {
        let in_mailbox = self.mailbox_words.len() > 1 && self.mailbox_words.first() == self.words.first();
        self.is_full.then_some(&self.words).or(in_mailbox.then_some(&self.mailbox_words))
    }

    fn login(&self) -> Option<String> {
        Some(self.mailbox_words.concat())
            .filter(|login| self.domain == GITHUB && !has(PLACEHOLDER_NAMES, login))
    }

    fn spellings(&self) -> Vec<String> {
        let names = [
            self.words.concat(),
            self.transcribed.clone(),
            self.full_name().map_or_else(String::new, |words| words.concat()),
        ]
        .into_iter()
        .chain(self.login());
        names.filter(|name| !name.is_empty()).collect()
    }

    fn single_words(&self) -> Vec<String> {
        self.words
            .first()
            .filter(|_| self.words.len() == 1)
            .cloned()
            .into_iter()
            .chain(self.login())
            .collect()
    }

    /// An account on GitHub keeps its number when its login changes.
    fn addresses(&self) -> Vec<String> {
        [format!("{}@{}", self.mailbox, self.domain)].into_iter().chain(self.github_number.clone()).collect()
    }

    /// Whether its address is a placeholder.
    fn is_nobodys(&self) -> bool {
        let is_made_up = !self.domain.contains('.')
            || self
                .domain
                .split('.')
                .any(|label| has("localhost local localdomain (none) internal example", label));
        self.mailbox_words.is_empty()
            || has(NOBODYS_MAILBOXES, &self.mailbox)
            || is_made_up && has(MACHINE_ACCOUNTS, &self.mailbox)
    }

    /// Whether its address spells a part of its name.
    fn owns_address(&self) -> bool {
        let (mailbox, telling) = (self.mailbox_words.concat(), |word: &&String| word.chars().count() > 2);
        !self.is_nobodys()
            && (self.words.iter().filter(telling).any(|word| mailbox.contains(word))
                || self.words.first().filter(telling).is_some_and(|word| self.domain.starts_with(word)))
    }

    /// The letters of its mailbox, less `word`, if it is personal and has more.
    fn mailbox_beyond(&self, word: &str) -> Option<String> {
        let rest = self
            .mailbox_words
            .concat()
            .replacen(word, "", 1)
            .replace(|letter: char| letter.is_ascii_digit(), "");
        Some(rest)
            .filter(|rest| !rest.is_empty() && !self.is_nobodys() && !has(ROLE_MAILBOXES, &self.mailbox))
    }
}

const GITHUB: &str = "users.noreply.github.com";

/// The words of `text`, in lower case and without accents.
fn words(text: &str) -> Vec<String> {
    const ACCENTS: std::ops::Range<char> = '\u{300}'..'\u{370}';
    // Letters whose stroke is no accent to Unicode.
    const PLAIN: [(char, &str); 9] = [
        ('ł', "l"),
        ('ø', "o"),
        ('đ', "d"),
        ('ð', "d"),
        ('ı', "i"),
        ('ß', "ss"),
        ('æ', "ae"),
        ('œ', "oe"),
        ('þ', "th"),
    ];
    let bare: String =
        text.nfkd().flat_map(char::to_lowercase).filter(|letter| !ACCENTS.contains(letter)).collect();
    let plain = |word: &str| match word.is_ascii() {
        true => word.to_owned(),
        false => PLAIN.iter().fold(word.to_owned(), |word, (letter, plain)| word.replace(*letter, plain)),
    };
    let is_gap =
        |letter: char| !letter.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(letter);
    bare.split(is_gap).filter(|word| !word.is_empty()).map(plain).collect()
}

/// Disjoint sets: for each alias, an earlier one of the same person, or itself.
struct People(Vec<usize>);

impl People {
    fn leader(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, same: &[usize]) {
        for pair in same.windows(2) {
            let (a, b) = (self.leader(pair[0]), self.leader(pair[1]));
            self.0[a.max(b)] = a.min(b);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line is one person's identities, between semicolons. They must be joined so in any order.
    #[track_caller]
    fn assert_people(text: &str) {
        let of_line = |(person, line): (usize, &'_ str)| -> Vec<_> {
            let parts = line.split(';').map(|who| who.trim().trim_end_matches('>').split_once(" <").unwrap());
            parts.map(|(name, email)| (person, Identity { name: name.into(), email: email.into() })).collect()
        };
        let mut all: Vec<_> = text.lines().enumerate().flat_map(of_line).collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5 {
            let leaders = merge(&all.iter().map(|(_, who)| who.clone()).collect::<Vec<_>>());
            for ((person, who), leader) in all.iter().zip(leaders) {
                assert_eq!(Some(leader), all.iter().position(|(other, _)| other == person), "{who:?}");
            }
            random.shuffle(&mut all);
        }
    }

    #[test]
    fn aliases_merge_through_a_chain_but_not_through_placeholders() {
        assert_people("A One <a@x>; ao <a@y>; a one <A@Y>\nroot <b@x>\nroot <c@x>");
    }

    #[test]
    fn a_name_is_the_same_however_it_is_spaced_and_as_a_github_login() {
        assert_people("A One <a@x>; a.one <b@x>; AOne <1+ao1@users.noreply.github.com>; ao1 <c@x>");
        assert_people("kit <7+old@users.noreply.github.com>; KM <7+new@users.noreply.github.com>");
    }

    #[test]
    fn accents_forms_and_order_split_nobody() {
        assert_people(
            "Zoé Exémple <a@x.org>; Zoe\u{301} Exe\u{301}mple <b@x.org>; ZOE EXEMPLE <c@x.org>; Ｚｏｅ Exemple <d@x.org>
             Jörg Müller <e@x.org>; Joerg Mueller <f@x.org>; Muller, Jorg (Sales) <g@x.org>
             Łukasz Søndergård <h@x.org>; Lukasz Sondergard, PhD <i@x.org>
             Xue Li <j@x.org>
             Xu Li <k@x.org>
             김 민준 <l@x.org>; \u{1100}\u{1175}\u{11b7} 민준 <m@x.org>
             김 서준 <n@x.org>",
        );
    }

    #[test]
    fn an_address_that_several_people_use_joins_nobody() {
        assert_people(
            "Ada Test <root@localhost>; Ada <root@localhost>; Ada Test <ada@x.org>
             Ben Test <root@localhost>
             carol <root@localhost>
             dave <root@localhost>
             Eve East <team@corp.org>
             Eve West <team@corp.org>
             Hal Hill <workshop@corp.org>
             Ida Isle <workshop@corp.org>
             joy <dev+joy@corp.org>
             kim <dev+kim@corp.org>
             Finn <>
             Gus <>",
        );
    }

    #[test]
    fn an_address_of_ones_own_joins_ones_names_but_not_a_borrower() {
        assert_people(
            "Ada North <ada@x.org>; Ada South <ada@x.org>; Countess of Code <ada@x.org>; root <ada@x.org>
             Ben West <bwest@x.org>; Ben West <bwest@y.org>; bw <bwest@y.org>
             Nick Solovev <n7@x.org>; Nikolay Soloviev <n7@x.org>; Николай Соловьёв <n7@x.org>
             Dana Roe <owl9@x.org>; Dana Poe <owl9@x.org>; owl9 <owl9+git@x.org>; night-owl <owl9@x.org>; Dana Roe <dana@y.org>
             Cy East <admin@cy.dev>; ceast99 <admin@cy.dev>",
        );
        assert_people("Ada North <ada@x.org>\nBen West <ben@x.org>; Ben West <ada@x.org>");
    }

    #[test]
    fn a_first_name_joins_nobody_where_two_people_have_it() {
        assert_people(
            "Alex Reed <r@x.org>; Alex <r@x.org>\nAlex Stone <s@y.org>; Alex <s@y.org>\nAlex <t@z.org>",
        );
        assert_people("Alex <alex.reed@x.org>\nAlex <alex.stone@y.org>");
        assert_people("Alex <reed@x.org>\nAlex <stone@x.org>");
        assert_people("Alex Reed <reed@x.org>; Alex <reed@x.org>; Alex <alex@laptop.local>");
        assert_people(
            "Alex Reed <r@x.org>; Alex <alex.reed@y.org>
             Alex Stone <astone7@x.org>; Alex <astone7@x.org>; Alex <1+astone@users.noreply.github.com>
             Alex <alex@y.org>
             Alex <alex@z.org>
             zorp <a@y.org>; zorp <b@z.org>",
        );
    }
}
